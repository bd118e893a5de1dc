"""The history stage: gives each rule its id, and works out what the ledger has yet to record."""

import platform
from collections.abc import Mapping, Sequence
from itertools import count
from operator import attrgetter
from uuid import NAMESPACE_URL, uuid5

from msgspec.structs import replace

from rulekeeper.history.candidates import Candidate, find_rules
from rulekeeper.history.digest import digest_of
from rulekeeper.history.drafts import drafted_paths
from rulekeeper.history.former import former_addresses, former_places, former_titles
from rulekeeper.history.ids import given_ids
from rulekeeper.history.ledger import FORMAT, Ledger
from rulekeeper.history.lookalikes import lost_identities
from rulekeeper.history.matching import joins, match
from rulekeeper.history.minting import mint
from rulekeeper.history.withdrawal import publishable
from rulekeeper.model.document import Document
from rulekeeper.model.history import Entry, History, Record
from rulekeeper.model.outline import Chapter
from rulekeeper.problems import Problem
from rulekeeper.project import Project

# The hash stands for the wording, so that re-wrapping a paragraph records nothing.
_published = attrgetter(
    "title", "status", "path", "address", "fragments", "parents", "hash", "reasons", "redacted"
)


def identify(
    chapters: Sequence[Chapter],
    ledger: Ledger,
    today: str,
    complete: bool,
    documents: Sequence[Document] = (),
    project: Project | None = None,
) -> tuple[History, list[Problem]]:
    """`complete` is false where a source could not be read: its rules are missing, not removed."""
    found = [rule for chapter in chapters for rule in find_rules(chapter, ledger)]
    entries = [rule.entry for rule in found]
    given, problems = given_ids(found, ledger.holders)
    drafted = drafted_paths(documents, ledger)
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

    lineages |= {index: _new_lineage(ids[index], rule.entry, ledger) for index, rule in new.items()}
    rejoined = set(joined.values())
    changed = tuple(
        replace(entry, id=ids[index], lineage=lineages[index])
        for index, entry in enumerate(entries)
        if lineages[index] in rejoined or not _stands(entry, ids[index], lineages[index], ledger)
    )
    pending, records, site = None, ledger.length, ledger.site or _new_site_id(project)
    if changed or removed:
        removals = tuple(entry.lineage for entry in removed)
        pending = Record(FORMAT, ledger.sequence + 1, today, changed, removals, tuple(joined.items()))
        pending = pending if ledger.site else replace(pending, site=site)
        ledger = ledger.after(pending)

    living = {ids[index]: lineages[index] for index in range(len(found))}
    timelines = publishable(ledger, set(living.values()), drafted, problems)
    eventful = [timeline for lineage in living.values() if len(timeline := timelines[lineage]) > 1]
    history = History(
        ids=_by_chapter(chapters, found, ids),
        living=living,
        timelines=timelines,
        holders=ledger.holders,
        former_titles=former_titles(eventful),
        former_places=former_places(eventful),
        former_addresses=former_addresses(timelines.values(), set(living.values())),
        pending=pending,
        records=records,
        drafted=frozenset(drafted),
        site=site,
        site_since=ledger.site_since,
    )
    return history, problems


def _new_site_id(project: Project | None) -> str:
    """Made from the site's address or, for want of one, from where the project lies."""
    name = project and (project.settings.url or f"file://{platform.node()}/{project.root.resolve()}")
    return str(uuid5(NAMESPACE_URL, name or ""))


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
    """Made from the rule alone, so that two branches which add the same rule agree."""
    names = (digest_of(rule_id, entry.path, entry.hash, str(attempt)) for attempt in count())
    return next(name for name in names if name not in ledger.timelines and name not in ledger.joined)


def _stands(entry: Entry, rule_id: str, lineage: str, ledger: Ledger) -> bool:
    if not (timeline := ledger.timelines.get(lineage)):
        return False
    last = timeline[-1]
    return not last.removed and last.entry.id == rule_id and _published(last.entry) == _published(entry)


def _by_chapter(
    chapters: Sequence[Chapter], found: Sequence[Candidate], ids: Mapping[int, str]
) -> dict[str, tuple[str | None, ...]]:
    slots: dict[str, list[str | None]] = {
        chapter.path: [None] * len(chapter.sections) for chapter in chapters
    }
    for index, rule in enumerate(found):
        slots[rule.chapter.path][rule.index] = ids[index]
    return {path: tuple(section_ids) for path, section_ids in slots.items()}
