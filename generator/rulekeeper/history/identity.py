"""Gives each rule its id and its lineage, by recognising it in the ledger."""

from collections.abc import Mapping, Sequence
from itertools import count
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from rulekeeper.history.candidates import Candidate, find_rules
from rulekeeper.history.digest import characters, digest_of
from rulekeeper.history.drafts import drafted_paths
from rulekeeper.history.format_1 import wordless_rules
from rulekeeper.history.former import Past, former_places, former_titles
from rulekeeper.history.ids import given_ids
from rulekeeper.history.ledger import Ledger
from rulekeeper.history.lookalikes import lost_identities
from rulekeeper.history.matching import joins, match
from rulekeeper.history.minting import mint
from rulekeeper.model.document import Document
from rulekeeper.model.history import Names
from rulekeeper.model.ledger import Entry
from rulekeeper.model.outline import Chapter
from rulekeeper.problems import Problem

_place = attrgetter("title", "path", "fragments")


class Identified(Struct, frozen=True):
    names: Names
    ledger: Ledger
    found: Mapping[str, Candidate]  # by id, in reading order
    living: Mapping[str, str]  # id -> lineage
    removed: Sequence[Entry]
    joined: Mapping[str, str]  # a lineage -> the one that it has proved to be part of
    rejoined: frozenset[str]  # the lineages that go on with a gap behind them, or with another joined to them
    drafted: frozenset[str]  # recorded paths that are held back

    def last(self, rule_id: str) -> Entry | None:
        """Returns the last entry of a rule in the sources, or None if it is new."""
        timeline = self.ledger.timelines.get(self.living[rule_id])
        return timeline[-1].entry if timeline else None


def identify(
    chapters: Sequence[Chapter], documents: Sequence[Document], ledger: Ledger, *, complete: bool
) -> tuple[Identified, list[Problem]]:
    """Gives each rule its id and lineage.

    `documents` include drafts. `complete` is false where one was unreadable: its rules are not removed.
    """
    wordless = wordless_rules(ledger)
    found = [
        rule for chapter in chapters for rule in find_rules(chapter, wordless.get(chapter.path, frozenset()))
    ]
    entries = [rule.entry for rule in found]
    given, problems = given_ids(found, ledger.holders)
    drafted = frozenset(drafted_paths(documents, ledger))
    lineages = match(entries, given, ledger, drafted)
    ids = _assign_ids(found, given, lineages, ledger)

    claimed = set(lineages.values())
    absent = [timeline[-1] for lineage, timeline in ledger.timelines.items() if lineage not in claimed]
    missing = [event.entry for event in absent if not event.removed and event.entry.path not in drafted]
    gone = missing if complete and chapters else []
    joined = joins(entries, lineages, gone, ledger)
    removed = [entry for entry in gone if entry.lineage not in joined]
    new = {index: rule for index, rule in enumerate(found) if index not in lineages}
    problems += lost_identities(found, new, given, removed, ledger)

    known = {lineage: (ids[index], entries[index]) for index, lineage in lineages.items()}
    pasts = _pasts(known, joined, ledger)
    restored = (lineage for lineage in claimed if ledger.timelines[lineage][-1].removed)
    lineages |= {index: _new_lineage(ids[index], rule.entry, ledger) for index, rule in new.items()}
    identified = Identified(
        names=Names(_by_chapter(chapters, found, ids), former_titles(pasts), former_places(pasts)),
        ledger=ledger,
        found={ids[index]: rule for index, rule in enumerate(found)},
        living={ids[index]: lineages[index] for index in range(len(found))},
        removed=removed,
        joined=joined,
        rejoined=frozenset((*joined.values(), *restored)),
        drafted=drafted,
    )
    return identified, problems


def _pasts(known: Mapping[str, tuple[str, Entry]], joined: Mapping[str, str], ledger: Ledger) -> list[Past]:
    """Returns the events of each rule that may have had another name or place, with the rule as it is now."""
    pasts = []
    for part, whole in (*zip(known, known, strict=True), *joined.items()):
        timeline, (id, entry) = ledger.timelines[part], known[whole]
        first = timeline[0].entry
        if len(timeline) > 1 or first.id != id or _place(first) != _place(entry):
            pasts.append((timeline, replace(entry, id=id)))
    return pasts


def _assign_ids(
    found: Sequence[Candidate], given: Mapping[int, str], lineages: Mapping[int, str], ledger: Ledger
) -> dict[int, str]:
    ids = dict(given)
    taken = {rule_id.casefold() for rule_id in given.values()}
    timelines = [
        (index, ledger.timelines[lineage]) for index, lineage in lineages.items() if index not in given
    ]
    # Where two branches minted one id for two rules, the older rule keeps it.
    for index, timeline in sorted(timelines, key=lambda item: (item[1][-1].removed, item[1][0].order)):
        rule_id = timeline[-1].entry.id
        if rule_id.casefold() not in taken:
            ids[index] = rule_id
            taken.add(rule_id.casefold())
    if nameless := {index: rule for index, rule in enumerate(found) if index not in ids}:
        ids |= mint(nameless, taken | {rule_id.casefold() for rule_id in ledger.holders})
    return ids


def _new_lineage(rule_id: str, entry: Entry, ledger: Ledger) -> str:
    """Makes a lineage from the rule alone, so that two branches which add the same rule agree."""
    names = (digest_of(rule_id, entry.path, characters(entry.wording), str(attempt)) for attempt in count())
    return next(name for name in names if name not in ledger.timelines and name not in ledger.joined)


def _by_chapter(
    chapters: Sequence[Chapter], found: Sequence[Candidate], ids: Mapping[int, str]
) -> dict[str, tuple[str | None, ...]]:
    slots: dict[str, list[str | None]] = {
        chapter.path: [None] * len(chapter.sections) for chapter in chapters
    }
    for index, rule in enumerate(found):
        slots[rule.chapter.path][rule.index] = ids[index]
    return {path: tuple(section_ids) for path, section_ids in slots.items()}
