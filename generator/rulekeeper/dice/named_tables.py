"""Finds the tables that a calculator names, as played: the nearest of a name, or all with some columns."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile

from rulekeeper.dice.field import Field
from rulekeeper.dice.game_tables import Located, column_key, played_tables, with_columns
from rulekeeper.dice.mistake import Mistake
from rulekeeper.dice.roll_table import may_be_rolled, read_roll_tables
from rulekeeper.dice.sheets import Sheet, gathered, of_table
from rulekeeper.dice.table_dice import surroundings
from rulekeeper.model.clause import Table
from rulekeeper.model.odds import RollTable
from rulekeeper.model.rule import Rule
from rulekeeper.problems import Problem, did_you_mean


class NamedTables:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self._rules = rules
        self._gathered: dict[tuple[int, ...], Sheet] = {}

    def rolls(self, rule: Rule, table: Table) -> tuple[tuple[RollTable, ...], tuple[Problem, ...]]:
        """Returns what can be rolled on in a table, and the faults of its rows."""
        if not may_be_rolled(table):
            return (), ()
        above = rule.section.parent
        parent = (
            None
            if above is None
            else self._by_line.get((rule.chapter.file, rule.chapter.sections[above].line))
        )
        return read_roll_tables(rule.chapter.file, table, surroundings(rule, table, parent))

    def sheet(self, pick: Field, asker: Rule) -> Sheet:
        """Returns the rows that a `pick` offers. Raises Mistake."""
        if pick.is_text:
            return of_table(self.find(pick, asker))
        columns = [column.text() for column in pick.items()]
        if not columns:
            raise pick.misshapen("a table's name or a list of columns", "for example [S, AP, D]")
        played = played_tables(self._by_game[_game_of(asker)])
        own = [] if asker.in_force else [(asker, table) for table in _written_tables(asker)]
        tables = with_columns(played, columns) or with_columns(own, columns)
        if not tables:
            known = {heading: None for _, table in played for heading in table.header}
            keys = set(map(column_key, known))
            odd = next((column for column in columns if column_key(column) not in keys), None)
            hint = "list only headings that stand together in one table"
            message = f"no table that is played in this game has the columns {', '.join(columns)}"
            raise pick.mistake("unknown-table", message, did_you_mean(odd, known, hint) if odd else hint)
        if (key := tuple(id(table) for _, table in tables)) not in self._gathered:
            self._gathered[key] = gathered(tables)
        return self._gathered[key]

    def find(self, field: Field, asker: Rule) -> Located:
        """Finds the table that a field names. Raises Mistake."""
        name = _table_name(field)
        if name not in self._by_name:
            hint = did_you_mean(name, self._by_name, f'put "^{name}" on the line after the table')
            raise field.mistake("unknown-table", f'no table is named "^{name}"', hint)
        if asker.is_replaced and (own := [t for t in _written_tables(asker) if _is_called(t, name)]):
            return asker, own[0]  # the calculator is as dead as the table, and is folded away with it
        nearest = self._nearest(name, asker)
        played = list(
            {id(t): (r, t) for r, t in (self._as_played(found, field) for found in nearest)}.values()
        )
        if len(played) > 1:
            places = " and ".join(f"{rule.chapter.file}:{table.line}" for rule, table in played[:2])
            message = f'two tables as near as each other are named "^{name}": {places}'
            raise field.mistake("ambiguous-table", message, "rename one of them")
        rule, table = played[0]
        if asker.in_force and not rule.in_force:
            message = f'this gives no odds: "^{name}" stands in "{rule.title}", which is not played'
            hint = "name a table that is played, or move the calculator into that rule"
            raise Mistake(Problem("warning", "not-played", field.file, field.line, message, hint))
        return rule, table

    def holders(self, field: Field, asker: Rule) -> list[Rule]:
        """Returns the rules in which the tables of a sound `table` or `pick` are written."""
        if field.is_text:
            return [rule for rule, _ in self._nearest(_table_name(field), asker)]
        played = played_tables(self._by_game[_game_of(asker)])
        return [rule for rule, _ in with_columns(played, (column.text() for column in field.items()))]

    def _nearest(self, name: str, asker: Rule) -> list[Located]:
        best = max(_nearness(asker, rule) for rule, _ in self._by_name[name])
        return [found for found in self._by_name[name] if _nearness(asker, found[0]) == best]

    def _as_played(self, found: Located, field: Field) -> Located:
        """Returns the table that is played in place of this one.

        A replaced table gives way to the replacing rule's table of its name, or to its only table.
        """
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
            return self._as_played(chosen[0], field)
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
    def _by_line(self) -> dict[tuple[str, int], Rule]:
        return {(rule.chapter.file, rule.section.line): rule for rule in self._rules}

    @cached_property
    def _by_game(self) -> dict[str, list[Rule]]:
        games = defaultdict(list)
        for rule in self._rules:
            games[_game_of(rule)].append(rule)
        return games

    @cached_property
    def _by_name(self) -> dict[str, list[Located]]:
        tables = defaultdict(list)
        for rule in self._rules:
            for table in rule.tables:
                if table.name and not table.instruction:
                    tables[table.name.lower()].append((rule, table))
        return dict(tables)


def _game_of(rule: Rule) -> str:
    """Returns a key for the rule's game. Each page of the manual counts as a game."""
    chapter = rule.chapter
    return chapter.file if chapter.kind == "manual" else f"/{chapter.game.path if chapter.game else ''}"


def _table_name(field: Field) -> str:
    return field.text().removeprefix("^").lower()


def _written_tables(rule: Rule) -> list[Table]:
    return [table for table in rule.section.tables if not table.instruction]


def _is_called(table: Table, name: str) -> bool:
    return (table.name or "").lower() == name


def _nearness(asker: Rule, other: Rule) -> tuple[bool, bool, int]:
    """Ranks another rule's table for the asker.

    Its own table comes first. A proposed or retired table is the last resort, however near.
    """
    parts = zip(asker.chapter.file.split("/"), other.chapter.file.split("/"), strict=False)
    shared = len([*takewhile(lambda pair: pair[0] == pair[1], parts)])
    is_played = (other.in_force or other.is_replaced) and other.chapter.game == asker.chapter.game
    return asker is other, is_played, shared
