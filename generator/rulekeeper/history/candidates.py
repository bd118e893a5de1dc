"""The rules in the sources, described as the ledger describes them, before they are recognised."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from rulekeeper.history.digest import digest_of
from rulekeeper.model.ledger import Entry, Reason
from rulekeeper.model.outline import Chapter
from rulekeeper.model.source import Section

_parents_digest = lru_cache(maxsize=1 << 14)(digest_of)


class Candidate(Struct, frozen=True, gc=False):
    chapter: Chapter
    index: int  # into chapter.sections
    above: tuple[str, ...]  # the chapter's title, then those of the headings above it
    entry: Entry  # with no id, lineage, hash or clauses yet

    @property
    def section(self) -> Section:
        return self.chapter.sections[self.index]


@lru_cache(maxsize=4096)  # for a preview, where a save leaves nearly every chapter as it was
def find_rules(chapter: Chapter, wordless: frozenset[tuple[str, str]]) -> tuple[Candidate, ...]:
    """Returns the chapter's rules. `wordless` holds the title and wording of those that show nothing."""
    return tuple(_candidates(chapter, wordless))


def _candidates(chapter: Chapter, wordless: frozenset[tuple[str, str]]) -> Iterator[Candidate]:
    trails: list[tuple[str, ...]] = []
    fragments: tuple[str, ...] = ()
    for index, section in enumerate(chapter.sections):
        above = (chapter.title,) if section.parent is None else trails[section.parent]
        trails.append((*above, section.title))
        # A bare heading has no entry, so its fragments are remembered with the rule that follows it.
        fragments = section.slugs + section.anchors + fragments
        if not section.is_rule and (section.title, section.wording) not in wordless:
            continue
        entry = Entry(
            id="",
            lineage="",
            title=section.title,
            status=chapter.statuses[index],
            path=chapter.path,
            address=chapter.address,
            fragments=fragments,
            parents=_parents_digest(*above),
            hash="",
            wording=section.wording,
            clauses=(),
            reasons=tuple([Reason(change.date, change.reason) for change in section.details.changes]),
        )
        yield Candidate(chapter, index, above, entry)
        fragments = ()
