"""What one rule's entries show of another's withdrawn titles and words."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from rulekeeper.model.ledger import Entry, Mark, Mention, StoredClause, Words
from rulekeeper.model.names import clean, name_key

_WIKI_LINK = re.compile(r"!?\[\[([^\[\]|#]*)([^\[\]|]*)(?:\|([^\[\]]*))?\]\]")  # name, fragment, label


class Copies:
    def __init__(self, entries: Sequence[tuple[Entry, Entry]], mark: str) -> None:
        """`entries` holds each entry of the ledger, and what is left of it. `mark` stands for what is not."""
        self._mark = mark
        self._emptied = {after.lineage for _, after in entries if after.redacted}
        self._titles: defaultdict[str | None, set[str]] = defaultdict(set)  # the withdrawn ones, by lineage
        self._left: defaultdict[str | None, list[Entry]] = defaultdict(list)
        self._words: dict[str | None, str] = {}
        for before, after in entries:
            self._left[after.lineage].append(after)
            if before.title != after.title:
                self._titles[after.lineage].add(name_key(before.title))
        # Where a reference is stored as typed, a title that is still to be seen may mean another rule.
        titles_left = {name_key(after.title) for _, after in entries}
        self._names = {title for titles in self._titles.values() for title in titles} - titles_left
        self._pages = withdrawn_pages(after for _, after in entries)

    def removed_from(self, entry: Entry) -> Entry:
        secret = [mention for mention in entry.mentions if self._is_secret(mention)]
        if not secret and "[[" not in entry.wording and not self._borrows(entry):
            return entry
        titles = sorted({mention.title for mention in secret}, key=len, reverse=True)
        typed = {mention.typed for mention in secret}

        def without_titles(text: str) -> str:
            text = _WIKI_LINK.sub(lambda link: self._reference(link, typed), text)
            for title in titles:
                text = text.replace(title, self._mark)
            return text

        return replace(
            entry,
            wording=without_titles(entry.wording),
            clauses=tuple(
                without_titles(c) if isinstance(c, str) else _with_words(self._clause(c), without_titles)
                for c in entry.clauses
            ),
            calculators=tuple(c for c in entry.calculators if not self._is_withdrawn([c.origin], c.text)),
            mentions=tuple(mention for mention in entry.mentions if mention not in secret),
        )

    def _is_secret(self, mention: Mention) -> bool:
        if mention.address in self._pages:
            return True
        title = name_key(mention.title)
        return title in (self._titles.get(mention.lineage, ()) if mention.lineage else self._names) or (
            name_key(mention.typed.partition("#")[0]) in self._names
        )

    def _borrows(self, entry: Entry) -> bool:
        clauses = (c for c in (*entry.clauses, *entry.calculators) if isinstance(c, StoredClause))
        return any(not self._emptied.isdisjoint((c.origin, *c.changed_by)) for c in clauses)

    def _is_withdrawn(self, authors: Iterable[str | None], text: str) -> bool:
        """Whether an author has lost a wording, and the text is in none that the first author has left."""
        first, *others = authors
        has_lost = not self._emptied.isdisjoint((first, *others))
        return has_lost and clean(text) not in self._words_left(first)

    def _words_left(self, lineage: str | None) -> str:
        """Returns all that is left of a rule's own words, without those of its withdrawn amendments."""
        if lineage not in self._words:
            self._words[lineage] = ""  # in case two rules have amended each other
            own = [c for e in self._left[lineage] for c in (*e.numbered(), *e.calculators) if not c.origin]
            texts = (text for c in map(self._clause, own) for text in (c.text, *(c.headings or ())))
            self._words[lineage] = "\n".join(map(clean, texts))
        return self._words[lineage]

    def _clause(self, clause: StoredClause) -> StoredClause:
        marks = [
            run for part in clause.parts if not isinstance(part, str) for run in part if isinstance(run, Mark)
        ]
        if clause.origin:
            # A row that an amendment adds has its cells in another order there, so each is looked for.
            texts = [mark.text for mark in marks] or [clause.text]
            if any(self._is_withdrawn([clause.origin, *clause.changed_by], text) for text in texts):
                return StoredClause(self._mark, clause.number, origin=clause.origin)
            authors = [clause.origin, *clause.changed_by]
            headings = clause.headings and tuple(
                self._mark if self._is_withdrawn(authors, heading) else heading for heading in clause.headings
            )
            return replace(clause, headings=headings)
        hidden = {mark for mark in marks if not mark.struck and self._is_withdrawn([mark.by], mark.text)}
        if not hidden:
            return clause
        text = clause.text
        for mark in hidden:
            text = text.replace(clean(mark.text), self._mark)
        parts = tuple(
            part
            if isinstance(part, str)
            else tuple(
                replace(r, text=self._mark) if isinstance(r, Mark) and r in hidden else r for r in part
            )
            for part in clause.parts
        )
        return replace(clause, text=text, parts=parts)

    def _reference(self, link: re.Match[str], typed: set[str]) -> str:
        names = {name_key(link[1].rstrip("\\")), name_key(link[2].strip("#\\"))}
        if names.isdisjoint(self._names) and (link[3] or link[1] + link[2] not in typed):
            return link[0]
        return link[3] if link[3] and name_key(link[3]) not in self._names else self._mark


def withdrawn_pages(entries: Iterable[Entry]) -> set[str]:
    """Returns the addresses of the files and folders in which no rule has a title left."""
    pages = {(entry.address, bool(entry.title)) for entry in entries}

    def with_folders(*, titled: bool) -> set[str]:
        addresses = (address for address, has_title in pages if has_title == titled)
        return {address[: slash.end()] for address in addresses for slash in re.finditer("/", address)}

    untitled = with_folders(titled=False)
    return untitled and untitled - with_folders(titled=True)


def _with_words(clause: StoredClause, change: Callable[[str], str]) -> StoredClause:
    def words(part: Words) -> Words:
        if isinstance(part, str):
            return change(part)
        return tuple(
            change(run) if isinstance(run, str) else replace(run, text=change(run.text)) for run in part
        )

    headings = clause.headings and tuple(map(change, clause.headings))
    return replace(clause, text=change(clause.text), parts=tuple(map(words, clause.parts)), headings=headings)
