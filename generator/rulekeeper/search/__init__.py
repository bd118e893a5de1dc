"""The search index: a manifest, and small files of which the browser fetches only what a query needs.

Python only counts words. All that takes judgement (word forms, typos, scoring) is in web/search/, whose
`index.js` describes the files from the reader's side.
"""

from rulekeeper.search.index import index_files, write_index

__all__ = ["index_files", "write_index"]
