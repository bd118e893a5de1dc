"""Which files of a source folder are held back from the site and the history."""

import posixpath
from collections.abc import Callable, Iterable

from rulekeeper.model.document import Document
from rulekeeper.model.source import INDEX_NAMES

_DRAFT_FOLDERS = {"_drafts", "_draft"}


def held_back(documents: Iterable[Document]) -> Callable[[str], bool]:
    """Returns a test of whether a path in the documents' folder is held back, be it a document or not.

    A path is held back if it is a draft, or is inside `_drafts` or a folder whose own page is a draft.
    """
    is_draft = {document.path: document.front.draft for document in documents}
    pages: dict[str, bool] = {}
    for path, draft in is_draft.items() if any(is_draft.values()) else ():
        stem = posixpath.splitext(path)[0].lower()
        pages[stem] = draft or pages.get(stem, False)

    def hides_all_inside(folder: str) -> bool:
        if posixpath.basename(folder) in _DRAFT_FOLDERS:
            return True
        own_pages = [*(posixpath.join(folder, name) for name in (*INDEX_NAMES, "_index")), folder]
        return next((pages[stem] for stem in own_pages if stem in pages), False)

    folders: dict[str, bool] = {"": hides_all_inside("")}

    def is_hidden(folder: str) -> bool:
        if folder not in folders:
            folders[folder] = is_hidden(posixpath.dirname(folder)) or hides_all_inside(folder)
        return folders[folder]

    return lambda path: is_draft.get(path, False) or is_hidden(path.lower().rpartition("/")[0].strip("/"))
