"""Which rule replaces, amends or is about which, and so which are in force."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import islice
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rulekeeper.model.names import name_key
from rulekeeper.model.rule import Rule, Target
from rulekeeper.model.source import RelationDetail
from rulekeeper.model.status import NOT_PLAYED
from rulekeeper.problems import Problem, Report

RulesUnder = Callable[[Target], list[str]]  # gives the ids of the rules that a reference covers


class Aim(Struct, frozen=True, gc=False):
    """One reference of a `Replaces`, `Amends` or `About` detail."""

    kind: Literal["replaces", "amends", "about"]
    by: str
    rule: str
    clauses: tuple[str, ...]  # a clause with those nested in it, or a table's rows; empty for the whole rule
    line: int
    is_named: bool = True  # if not, the reference names a heading above the rule


class Relations:
    """`trial` is a proposal that counts as adopted."""

    def __init__(self, rules: Mapping[str, Rule], aims: Mapping[str, list[Aim]], trial: str = "") -> None:
        self.rules, self.trial = rules, trial
        self.made_by = {id: own for id, own in aims.items() if self._is_adopted(id)}
        self._order = {id: position for position, id in enumerate(aims)}
        self.aimed_at: defaultdict[str, list[Aim]] = defaultdict(list)
        self._replaced_by: defaultdict[str, list[str]] = defaultdict(list)
        for own in self.made_by.values():
            for aim in own:
                self.aimed_at[aim.rule].append(aim)
                if aim.kind == "replaces" and not aim.clauses:
                    self._replaced_by[aim.rule].append(aim.by)

    def in_force(self, id: str) -> bool:
        return self._is_adopted(id) and not self._replacers(id)

    def heirs(self, id: str) -> list[str]:
        """Returns the rules that are played in this one's place: itself, unless it is replaced."""
        return [other for other in _reachable(id, self._replacers) if not self._replacers(other)]

    def amended(self, id: str) -> list[str]:
        """Returns the rules that this one amends, directly or through others."""
        return _reachable(id, lambda by: [a.rule for a in self.made_by.get(by, ()) if a.kind == "amends"])[1:]

    def connected(self, ids: Iterable[str]) -> list[str]:
        """Returns these rules and all that change them, directly or through others, in reading order."""
        found = {other for id in ids for other in _reachable(id, self._changers)}
        return sorted(found, key=lambda id: self._order.get(id, -1))

    def _changers(self, id: str) -> list[str]:
        return [aim.by for aim in self.aimed_at.get(id, ())]

    def _replacers(self, id: str) -> list[str]:
        return self._replaced_by.get(id, [])

    def _is_adopted(self, id: str) -> bool:
        return self.rules[id].status not in NOT_PLAYED or id == self.trial

    def rivals(self) -> Iterator[tuple[Aim, Aim]]:
        """Yields each replacement in force with an earlier one of the same words that it knows nothing of."""
        for aims in self.aimed_at.values():
            earlier: list[Aim] = []
            for aim in aims:
                for heir in self.heirs(aim.by) if aim.kind == "replaces" else ():
                    own = replace(aim, by=heir, line=aim.line if heir == aim.by else self._line_of(heir))
                    rivals = (o for o in earlier if _overlap(o, own) and not self._are_related(o.by, heir))
                    yield from ((own, rival) for rival in islice(rivals, 1))
                    earlier.append(own)

    def _line_of(self, id: str) -> int:
        return next(aim.line for aim in self.made_by[id] if aim.kind == "replaces")

    def _are_related(self, first: str, second: str) -> bool:
        """Whether one is the other, changes it, or stands under it."""
        return any(
            a in _reachable(b, self._changed) or _stands_under(self.rules[b], self.rules[a])
            for a, b in ((first, second), (second, first))
        )

    def _changed(self, id: str) -> list[str]:
        return [aim.rule for aim in self.made_by.get(id, ()) if aim.kind != "about"]

    def cycles(self) -> Iterator[Problem]:
        """Reports rules that replace each other in a ring, which leaves none in force."""
        lines = {
            id: {aim.rule: aim.line for aim in own if aim.kind == "replaces" and not aim.clauses}
            for id, own in self.made_by.items()
        }
        while True:
            try:
                TopologicalSorter(lines).prepare()
                return
            except CycleError as error:
                ring = error.args[1][::-1]
            first, line = self.rules[ring[0]], lines[ring[0]].pop(ring[1])
            chain = ", which replaces ".join(f'"{self.rules[id].title}"' for id in ring[1:])
            message = f'the replacements go round in a cycle: "{first.title}" replaces {chain}'
            hint = 'delete one "Replaces" line'
            yield Problem("error", "replacement-cycle", first.chapter.file, line, message, hint)


class Subrules:
    """Finds the rules that stand under a rule's heading."""

    def __init__(self, rules: Mapping[str, Rule]) -> None:
        self._rules = rules

    def of(self, rule: Rule) -> Iterator[Rule]:
        rules, positions = self._in_order
        for position in range(positions[rule.id] + 1, len(rules)):
            other = rules[position]
            if other.chapter is not rule.chapter or not _stands_under(other, rule):
                return
            yield other

    @cached_property
    def _in_order(self) -> tuple[list[Rule], dict[str, int]]:
        return list(self._rules.values()), {id: position for position, id in enumerate(self._rules)}


def _overlap(first: Aim, second: Aim) -> bool:
    return not (first.clauses and second.clauses and set(first.clauses).isdisjoint(second.clauses))


def _stands_under(rule: Rule, above: Rule) -> bool:
    section = rule.section
    while section.parent is not None and section is not above.section:
        section = rule.chapter.sections[section.parent]
    return section is above.section


def read_aims(
    rules: Mapping[str, Rule], rules_under: RulesUnder, problems: list[Problem]
) -> dict[str, list[Aim]]:
    """Returns the aims of each rule that has any, in reading order."""
    aims: dict[str, list[Aim]] = {}
    for rule in rules.values():
        details = rule.section.details
        for detail in (*details.displaces, *details.about) if details.displaces or details.about else ():
            report = Report(rule.chapter.file, problems)
            for target in filter(None, (rule.targets[index] for index in detail.references)):
                others = [
                    rules[id]
                    for id in ([target.rule] if target.rule else rules_under(target))
                    if id != rule.id
                ]
                if found := _aims(rule, detail, target, others):
                    aims.setdefault(rule.id, []).extend(found)
                    _check_game(rule, rules[found[0].rule], found[0], report)
                elif others and not target.rule:
                    message = f'"{target.title}" is only a heading, so nothing changes there'
                    report.warn("not-a-rule", detail.line, message, "name a rule that stands under it")
    return aims


def related_groups(aims: Mapping[str, list[Aim]]) -> list[dict[str, list[Aim]]]:
    """Splits the aims into groups that have no rule in common, each in reading order."""
    neighbours: defaultdict[str, list[str]] = defaultdict(list)
    for own in aims.values():
        for aim in own:
            neighbours[aim.by].append(aim.rule)
            neighbours[aim.rule].append(aim.by)
    first: dict[str, str] = {}
    groups: defaultdict[str, dict[str, list[Aim]]] = defaultdict(dict)
    for id, own in aims.items():
        if id not in first:
            first |= dict.fromkeys(_reachable(id, neighbours.__getitem__), id)
        groups[first[id]][id] = own
    return list(groups.values())


def _aims(rule: Rule, detail: RelationDetail, target: Target, others: list[Rule]) -> list[Aim]:
    """Returns the aims of a detail that names a heading with no words.

    A bare heading stands for its only rule or its namesake. Exact changes may apply to any under it.
    """
    named = others if len(others) == 1 else [o for o in others if name_key(o.title) == name_key(target.title)]
    if len(named) == 1:
        return [Aim(detail.kind, rule.id, named[0].id, clauses_named(named[0], target), detail.line)]
    if detail.kind != "amends" or not rule.has_instructions:
        return []
    return [Aim("amends", rule.id, other.id, (), detail.line, is_named=False) for other in others]


def clauses_named(rule: Rule, target: Target) -> tuple[str, ...]:
    """Returns the numbers of the clauses that a reference names: none if it names the whole rule."""
    if target.clause:
        numbers = [target.clause]
        for clause in rule.clauses:
            if clause.parent in numbers:
                numbers.append(clause.number)
        return tuple(numbers)
    named = (table for table in rule.tables if table.name and f"^{table.name}" == target.fragment)
    return tuple(row.clause for table in named for row in table.rows if row.clause)


def _check_game(rule: Rule, other: Rule, aim: Aim, report: Report) -> None:
    own, theirs = rule.chapter.game, other.chapter.game
    if own and theirs and own != theirs:
        verb = "is about" if aim.kind == "about" else aim.kind
        message = f'this rule of {own.title} {verb} "{other.title}" of another game, {theirs.title}'
        hint = "name this game's own rule, by its title or id; to keep a game as it was, name a season"
        report.warn("other-game", aim.line, message, hint)


def _reachable(start: str, step: Callable[[str], list[str]]) -> list[str]:
    found = {start: None}
    waiting = [start]
    for id in waiting:
        fresh = [other for other in dict.fromkeys(step(id)) if other not in found]
        found.update(dict.fromkeys(fresh))
        waiting += fresh
    return waiting
