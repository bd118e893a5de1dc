"""What one rule's entries show of another's withdrawn titles and words."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from rulekeeper.model.history import Entry
from rulekeeper.model.names import name_key

WIKI_LINK = re.compile(r"\[\[([^\[\]|#]*)([^\[\]|]*)(?:\|([^\[\]]*))?\]\]")  # name, fragment, label


class Copies:
    def __init__(self, entries: Sequence[tuple[Entry, Entry]], mark: str) -> None:
        """`entries` holds each entry of the ledger, and what is left of it. `mark` stands for what is not."""
        self._mark = mark
        left = {name_key(after.title) for _, after in entries}
        self._titles = {name_key(before.title) for before, after in entries if not after.title} - left - {""}

    def removed_from(self, entry: Entry) -> Entry:
        if "[[" not in entry.wording:
            return entry
        clauses = tuple(map(self._without_references, entry.clauses))
        return replace(entry, wording=self._without_references(entry.wording), clauses=clauses)

    def _without_references(self, text: str) -> str:
        def shown(link: re.Match[str]) -> str:
            names = {name_key(link[1].rstrip("\\")), name_key(link[2].strip("#\\"))}
            if names.isdisjoint(self._titles):
                return link[0]
            return link[3] if link[3] and name_key(link[3]) not in self._titles else self._mark

        return WIKI_LINK.sub(shown, text)
