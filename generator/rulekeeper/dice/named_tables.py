"""Finds the table that a calculator names: the nearest one of that name, as it is played."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile

from rulekeeper.dice.field import Field
from rulekeeper.dice.mistake import Mistake
from rulekeeper.model.clause import Table
from rulekeeper.model.rule import Rule
from rulekeeper.problems import Problem, did_you_mean

Located = tuple[Rule, Table]


class NamedTables:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self._rules = rules

    def find(self, field: Field, asker: Rule) -> Table:
        """Raises Mistake."""
        name = field.text().removeprefix("^").lower()
        if name not in self._by_name:
            hint = did_you_mean(name, self._by_name, f'put "^{name}" on the line after the table')
            raise field.mistake("unknown-table", f'no table is named "^{name}"', hint)
        if asker.is_replaced and (own := [t for t in asker.section.tables if _is_called(t, name)]):
            return own[0]  # the calculator is as dead as the table, and is folded away with it
        ranked = sorted(self._by_name[name], key=lambda found: _nearness(asker, found[0]), reverse=True)
        nearest = [found for found in ranked if _nearness(asker, found[0]) == _nearness(asker, ranked[0][0])]
        played = list(
            {id(t): (r, t) for r, t in (self._as_played(found, field) for found in nearest)}.values()
        )
        if len(played) > 1:
            places = " and ".join(f"{rule.chapter.file}:{table.line}" for rule, table in played[:2])
            message = f'two tables as near as each other are named "^{name}": {places}'
            raise field.mistake("ambiguous-table", message, "rename one of them")
        return played[0][1]

    def _as_played(self, found: Located, field: Field) -> Located:
        """A replaced table gives way to the replacing rule's table of its name, or to its only table."""
        rule, table = found
        rows = {row.clause for own in rule.section.tables if own.line == table.line for row in own.rows}
        replacing = (by for by in rule.displaced if by.kind == "replaces" and by.clause in (None, *rows))
        heirs = [self._by_id[id] for id in dict.fromkeys(by.by for by in replacing)]
        if not heirs:
            return found
        tables = [(heir, own) for heir in heirs for own in heir.tables if not own.instruction]
        namesakes = [(heir, own) for heir, own in tables if _is_called(own, (table.name or "").lower())]
        only = [
            (heir, own)
            for heir, own in tables
            if not own.name and len(rule.section.tables) == len(tables) == 1
        ]
        if len(chosen := namesakes or only) == 1 and not table.rows:
            return chosen[0]
        extent = "part of " if table.rows else ""
        message = f'this gives no odds: "{heirs[0].title}" replaces {extent}"^{table.name}"'
        hint = (
            'change its rows with "Amends" and a "Change:" table'
            if table.rows
            else f'put "^{table.name}" after the one table that takes its place'
        )
        raise Mistake(Problem("warning", "replaced-table", field.file, field.line, message, hint))

    @cached_property
    def _by_id(self) -> dict[str, Rule]:
        return {rule.id: rule for rule in self._rules if rule.chapter.kind != "manual"}

    @cached_property
    def _by_name(self) -> dict[str, list[Located]]:
        tables = defaultdict(list)
        for rule in self._rules:
            for table in rule.tables:
                if table.name and not table.instruction:
                    tables[table.name.lower()].append((rule, table))
        return dict(tables)


def _is_called(table: Table, name: str) -> bool:
    return (table.name or "").lower() == name


def _nearness(asker: Rule, other: Rule) -> tuple[bool, bool, int]:
    """Its own table comes first. A proposed or retired table is the last resort, however near."""
    parts = zip(asker.chapter.file.split("/"), other.chapter.file.split("/"), strict=False)
    shared = len([*takewhile(lambda pair: pair[0] == pair[1], parts)])
    is_played = (other.in_force or other.is_replaced) and other.chapter.game == asker.chapter.game
    return asker is other, is_played, shared
