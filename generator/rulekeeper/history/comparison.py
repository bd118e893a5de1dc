"""Compares the consolidated rules with the ledger, and works out what it has yet to record."""

import datetime
import platform
from collections.abc import Iterator, Mapping
from uuid import NAMESPACE_URL, uuid5

from msgspec.structs import asdict

from rulekeeper.history.changes import ChangeFinder
from rulekeeper.history.contexts import contexts_by_path
from rulekeeper.history.former import former_addresses
from rulekeeper.history.identity import Identified
from rulekeeper.history.ledger import FORMAT
from rulekeeper.history.withdrawal import publishable
from rulekeeper.model.history import History
from rulekeeper.model.ledger import Record
from rulekeeper.model.outline import Folder
from rulekeeper.model.rule import Rule
from rulekeeper.problems import Problem
from rulekeeper.project import Project


def compare(
    identified: Identified, root: Folder, rules: Mapping[str, Rule], project: Project, today: datetime.date
) -> tuple[History, list[Problem]]:
    ledger = identified.ledger
    without_context = (
        e.entry for timeline in ledger.timelines.values() for e in timeline if not e.entry.context
    )
    contexts = contexts_by_path(root, without_context)
    changes = ChangeFinder(identified, rules, contexts)
    site = ledger.site or _new_site_id(project)
    pending, unrecorded = None, {}
    if changes.entries or identified.removed:
        pending = Record(
            FORMAT,
            ledger.sequence + 1,
            today.isoformat(),
            rules=(*changes.entries, *changes.quiet_entries),
            removed=tuple(entry.lineage for entry in identified.removed),
            joined=tuple(identified.joined.items()),
            updates=tuple(changes.updates),
            site="" if ledger.site else site,
        )
        lineages = (*pending.removed, *(entry.lineage for entry in pending.rules))
        unrecorded = dict.fromkeys(lineages, ledger.length)
        ledger = ledger.after(pending)

    problems = list(_future_changes(rules, today))
    living = set(identified.living.values())
    timelines = publishable(ledger, living, identified.drafted, problems)
    history = History(
        **asdict(identified.names),
        living=identified.living,
        timelines=timelines,
        holders=ledger.holders,
        former_addresses=former_addresses(timelines.values(), living),
        renumbered=changes.renumbered,
        contexts=contexts,
        drafted=identified.drafted,
        pending=pending,
        unrecorded=unrecorded,
        site=site,
        site_since=ledger.site_since,
    )
    return history, problems


def _new_site_id(project: Project) -> str:
    """Makes a UUID from the site's name and its address or, for want of one, where the project lies."""
    address = project.settings.url or f"file://{platform.node()}/{project.root.resolve()}"
    return str(uuid5(NAMESPACE_URL, f"{address}#{project.settings.name}"))


def _future_changes(rules: Mapping[str, Rule], today: datetime.date) -> Iterator[Problem]:
    latest = (today + datetime.timedelta(days=1)).isoformat()  # it may be tomorrow where the keeper lives
    for rule in rules.values():
        for change in rule.section.details.changes:
            if change.date > latest and rule.status != "proposed":
                message = f'the change to "{rule.title}" is dated {change.date}, but takes effect at once'
                hint = 'until then, put it in a rule with "Status: proposed"; or correct the date'
                yield Problem("warning", "future-change", rule.chapter.file, rule.section.line, message, hint)
