"""Compares the consolidated rules with the ledger, and works out what it has yet to record."""

import datetime
import platform
from collections.abc import Iterator, Mapping
from operator import attrgetter
from uuid import NAMESPACE_URL, uuid5

from msgspec.structs import asdict, replace

from rulekeeper.history.candidates import Candidate
from rulekeeper.history.contexts import chapter_context, contexts_by_path, relations
from rulekeeper.history.continuity import Format1, has_same_source, renumbering
from rulekeeper.history.former import former_addresses
from rulekeeper.history.identity import Identified
from rulekeeper.history.ledger import FORMAT, Ledger
from rulekeeper.history.matching import game_of
from rulekeeper.history.snapshot import Snapshots
from rulekeeper.history.withdrawal import publishable
from rulekeeper.model.history import History
from rulekeeper.model.ledger import Context, Entry, Record, Update
from rulekeeper.model.outline import Folder
from rulekeeper.model.rule import Rule
from rulekeeper.problems import Problem
from rulekeeper.project import Project

_WORDS = ("hash", "wording", "clauses", "format", "calculators", "mentions")
_facts = attrgetter("title", "status", "path", "address", "fragments", "parents", "reasons")


def compare(
    identified: Identified, root: Folder, rules: Mapping[str, Rule], project: Project, today: datetime.date
) -> tuple[History, list[Problem]]:
    ledger = identified.ledger
    without_context = (
        e.entry for timeline in ledger.timelines.values() for e in timeline if not e.entry.context
    )
    contexts = contexts_by_path(root, without_context)
    comparison = _Comparison(identified, rules, contexts)
    site = ledger.site or _new_site_id(project)
    pending = None
    if comparison.changed or identified.removed:
        pending = Record(
            FORMAT,
            ledger.sequence + 1,
            today.isoformat(),
            rules=tuple(comparison.changed),
            removed=tuple(entry.lineage for entry in identified.removed),
            joined=tuple(identified.joined.items()),
            updates=tuple(comparison.updates),
            site="" if ledger.site else site,
        )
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
        renumbered=comparison.renumbered,
        contexts=contexts,
        drafted=identified.drafted,
        pending=pending,
        site=site,
        site_since=ledger.site_since,
    )
    return history, problems


class _Comparison:
    """Leaves the entries to record, and the quiet updates that go with them if there are any."""

    def __init__(
        self, identified: Identified, rules: Mapping[str, Rule], contexts: Mapping[str, Context]
    ) -> None:
        self._identified, self._ledger, self._contexts = identified, identified.ledger, contexts
        self._snapshots = Snapshots(rules, identified.living)
        self._relations = relations(rules, identified.living)
        self._format_1 = Format1(rules, identified)
        self._ids = {lineage: id for id, lineage in identified.living.items()}
        self._games = {game_of(candidate.entry) for candidate in identified.found.values()}
        self._recorded_games = _games(self._ledger)
        self.changed: list[Entry] = []
        self.updates: list[Update] = []
        self.renumbered: dict[str, dict[str, str]] = {}
        for id, candidate in identified.found.items():
            self._compare(rules[id], candidate)
        for entry in identified.removed:
            if entry.context is None:
                self.updates.append(Update(entry.lineage, entry.hash, contexts[entry.path]))

    def _compare(self, rule: Rule, candidate: Candidate) -> None:
        lineage, last = self._identified.living[rule.id], self._identified.last(rule.id)
        context = chapter_context(rule.chapter)
        if rule.targets or rule.id in self._relations or len(rule.clauses) > len(rule.section.clauses):
            context = replace(
                context, relations=self._relations.get(rule.id, ()), basis=self._snapshots.basis(rule)
            )
        words, shown = self._stored_words(rule, lineage, last, context.basis)
        if words is not None:
            context = replace(context, shown=shown) if shown != words.hash else context
            if (numbers := renumbering(rule, words)) is not None:
                self.renumbered[rule.id] = numbers
        if last is not None:
            before = last.context or self._always_so(rule, last, context, stands=words is last)
            if self._is_as_recorded(rule, candidate, last, words) and _context_facts(
                before
            ) == _context_facts(context):
                if last.context != context:
                    self.updates.append(Update(lineage, last.hash, context))
                return
            if last.context is None:
                self.updates.append(Update(lineage, last.hash, before))
        self.changed.append(
            replace(
                candidate.entry,
                id=rule.id,
                lineage=lineage,
                context=context,
                moved=last is not None and self._has_moved(last, candidate.entry),
                **(
                    {name: getattr(words, name) for name in _WORDS} if words else self._new_words(rule, shown)
                ),
            )
        )

    def _stored_words(
        self, rule: Rule, lineage: str, last: Entry | None, basis: str
    ) -> tuple[Entry | None, str]:
        """Returns any entry that holds the rule's words already, and their hash as they read now."""
        shown = self._snapshots.hash(rule)
        if last is not None:
            if last.context is None:
                stands = self._format_1.stands(rule)
            else:
                stands = basis == last.context.basis and has_same_source(rule, last)
            if stands:
                return last, shown
        for event in reversed(self._ledger.timelines.get(lineage, ())):
            entry = event.entry
            if not entry.redacted and shown in (entry.hash, entry.context and entry.context.shown):
                # Words that come back are stored afresh, unless only the old entry has their hash.
                return entry if entry is last or entry.hash != shown else None, shown
        return None, shown

    def _new_words(self, rule: Rule, shown: str) -> dict[str, object]:
        snapshots = self._snapshots
        return {
            "hash": shown,
            "format": FORMAT,
            "clauses": snapshots.clauses(rule),
            "calculators": snapshots.calculators(rule),
            "mentions": snapshots.mentions(rule),
        }

    def _is_as_recorded(self, rule: Rule, candidate: Candidate, last: Entry, words: Entry | None) -> bool:
        is_rejoined = last.lineage in self._identified.rejoined
        return (
            words is last
            and not is_rejoined
            and last.id == rule.id
            and _facts(last) == _facts(candidate.entry)
        )

    def _always_so(self, rule: Rule, last: Entry, now: Context, *, stands: bool) -> Context:
        """Returns the context that a format 1 entry is taken to have had: all that is no news."""
        there = now if last.path == rule.chapter.path else self._contexts[last.path]
        is_news = self._format_1.is_news
        old = [
            relation
            for relation in now.relations
            if not is_news(self._ids[relation.lineage] if relation.kind.endswith(" by") else rule.id)
        ]
        notice = there.notice if self._has_moved(last, replace(last, path=rule.chapter.path)) else now.notice
        return Context(there.game, notice, tuple(old), *((now.basis, now.shown) if stands else ()))

    def _has_moved(self, last: Entry, entry: Entry) -> bool:
        """Not where its game's folder has only been renamed."""
        old, new = game_of(last), game_of(entry)
        return old != new and (old in self._games or new in self._recorded_games)


def _context_facts(context: Context) -> object:
    return context.notice, set(context.relations)


def _games(ledger: Ledger) -> set[str]:
    return {game_of(last.entry) for *_, last in ledger.timelines.values() if not last.removed}


def _new_site_id(project: Project) -> str:
    """Made from the site's address or, for want of one, from where the project lies."""
    return str(
        uuid5(NAMESPACE_URL, project.settings.url or f"file://{platform.node()}/{project.root.resolve()}")
    )


def _future_changes(rules: Mapping[str, Rule], today: datetime.date) -> Iterator[Problem]:
    latest = (today + datetime.timedelta(days=1)).isoformat()  # it may be tomorrow where the keeper lives
    for rule in rules.values():
        for change in rule.section.details.changes:
            if change.date > latest and rule.status != "proposed":
                message = f'the change to "{rule.title}" is dated {change.date}, but takes effect at once'
                hint = 'until then, put it in a rule with "Status: proposed"; or correct the date'
                yield Problem("warning", "future-change", rule.chapter.file, rule.section.line, message, hint)
