"""Finds the rules that differ from their last entries in the ledger."""

from collections.abc import Mapping
from functools import cached_property
from operator import attrgetter

from msgspec.structs import replace

from rulekeeper.history.contexts import chapter_context, relations
from rulekeeper.history.continuity import Format1, has_same_source, renumbering
from rulekeeper.history.digest import digest_of
from rulekeeper.history.identity import Identified
from rulekeeper.history.layout import are_laid_out_alike, layout_hash
from rulekeeper.history.ledger import FORMAT
from rulekeeper.history.snapshot import Snapshots, may_show_others
from rulekeeper.model.ledger import Context, Entry, Update
from rulekeeper.model.outline import game_of
from rulekeeper.model.rule import Rule

_WORDS = ("hash", "wording", "clauses", "format", "calculators", "mentions")
_facts = attrgetter("title", "status", "path", "address", "parents", "reasons")


class ChangeFinder:
    def __init__(
        self, identified: Identified, rules: Mapping[str, Rule], contexts: Mapping[str, Context]
    ) -> None:
        """Compares every rule. `contexts` are by path, for the entries that have none."""
        self._identified, self._contexts = identified, contexts
        self._snapshots = Snapshots(rules, identified.living)
        self._relations = relations(rules, identified.living)
        self._format_1 = Format1(rules, identified)
        self.entries: list[Entry] = []
        # These two are no reason to record, but go with anything that is.
        self.quiet_entries: list[Entry] = []
        self.updates = [
            Update(e.lineage, e.hash, contexts[e.path]) for e in identified.removed if not e.context
        ]
        self.renumbered: dict[str, dict[str, str]] = {}
        for id, candidate in identified.found.items():
            self._compare(rules[id], candidate.entry)

    @cached_property
    def _ids(self) -> dict[str, str]:
        return {lineage: id for id, lineage in self._identified.living.items()}

    @cached_property
    def _games(self) -> set[str]:
        return {game_of(candidate.entry.path) for candidate in self._identified.found.values()}

    @cached_property
    def _recorded_games(self) -> set[str]:
        lasts = (timeline[-1] for timeline in self._identified.ledger.timelines.values())
        return {game_of(last.entry.path) for last in lasts if not last.removed}

    def _compare(self, rule: Rule, found: Entry) -> None:
        last, context = self._identified.last(rule.id), self._context(rule)
        if last is None:
            self.entries.append(
                self._entry(rule, found, context, self._new_words(rule, self._snapshots.hash(rule)))
            )
            return
        numbers = renumbering(rule, last)
        holder, shown = self._holder(rule, last, context.basis, is_numbered_alike=numbers is None)
        if holder and shown != holder.hash:
            context = replace(context, shown=shown)
        if holder and (numbers := numbers if holder is last else renumbering(rule, holder)) is not None:
            self.renumbered[rule.id] = numbers
        before = last.context or self._always_so(rule, found, last, context if holder is last else None)
        is_same = (
            holder is last
            and last.lineage not in self._identified.rejoined
            and (last.id, _facts(last)) == (rule.id, _facts(found))
            and (before.notice, set(before.relations)) == (context.notice, set(context.relations))
        )
        if (updated := context if is_same else before) != last.context:
            self.updates.append(Update(last.lineage, last.hash, updated))
        if is_same and last.fragments == found.fragments:
            return
        words = {name: getattr(holder, name) for name in _WORDS} if holder else self._new_words(rule, shown)
        entry = self._entry(rule, found, context, words | {"moved": self._has_moved(last, found)})
        # An earlier parser may have found other anchors in the same source.
        (self.quiet_entries if is_same and not last.context else self.entries).append(entry)

    def _context(self, rule: Rule) -> Context:
        context = chapter_context(rule.chapter)
        if not (rule.id in self._relations or may_show_others(rule)):
            return context
        return replace(context, relations=self._relations.get(rule.id, ()), basis=self._snapshots.basis(rule))

    def _holder(
        self, rule: Rule, last: Entry, basis: str, *, is_numbered_alike: bool
    ) -> tuple[Entry | None, str]:
        """Returns any entry that holds the rule's words already, and their hash as they read now."""
        if last.context and basis == last.context.basis and has_same_source(rule, last):
            is_read_alike = last.format > 1 and is_numbered_alike
            return last, (last.context.shown or last.hash) if is_read_alike else self._hash(rule, last)
        shown = self._hash(rule, last)
        if last.context is None and self._format_1.stands(rule):
            return last, shown
        for event in reversed(self._identified.ledger.timelines[last.lineage]):
            entry = event.entry
            if _is_named(entry, shown):
                # Words that come back are stored afresh, unless only the old entry has their hash.
                return entry if entry is last or entry.hash != shown else None, shown
        return None, shown

    def _hash(self, rule: Rule, last: Entry) -> str:
        """Hashes the words, and their nesting too if an earlier wording differs from them only in that."""
        plain, wording = self._snapshots.hash(rule), rule.section.wording
        namesakes = (e.entry for e in self._identified.ledger.timelines[last.lineage])
        if all(are_laid_out_alike(entry.wording, wording) for entry in namesakes if _is_named(entry, plain)):
            return plain
        return digest_of(plain, layout_hash(wording))

    def _new_words(self, rule: Rule, hash: str) -> dict[str, object]:
        snapshots = self._snapshots
        return {
            "hash": hash,
            "format": FORMAT,
            "clauses": snapshots.clauses(rule),
            "calculators": snapshots.calculators(rule),
            "mentions": snapshots.mentions(rule),
        }

    def _entry(self, rule: Rule, found: Entry, context: Context, fields: dict[str, object]) -> Entry:
        return replace(found, id=rule.id, lineage=self._identified.living[rule.id], context=context, **fields)

    def _always_so(self, rule: Rule, found: Entry, last: Entry, standing: Context | None) -> Context:
        """Returns the context that a format 1 entry is taken to have had: all that is no news.

        `standing` is the present context, if the entry's words still stand.
        """
        then = self._contexts[last.path] if self._has_moved(last, found) else chapter_context(rule.chapter)
        old = tuple(
            relation
            for relation in self._relations.get(rule.id, ())
            if not self._format_1.is_news(self._ids[relation.lineage] if relation.is_passive else rule.id)
        )
        return replace(standing or then, game=then.game, notice=then.notice, relations=old)

    def _has_moved(self, last: Entry, found: Entry) -> bool:
        """Whether the rule went to another game, as opposed to its game's folder being renamed."""
        old, new = game_of(last.path), game_of(found.path)
        return old != new and (old in self._games or new in self._recorded_games)


def _is_named(entry: Entry, hash: str) -> bool:
    """Whether the entry's words have this hash, as they were stored or as they read now."""
    return not entry.redacted and hash in (entry.hash, entry.context and entry.context.shown)
