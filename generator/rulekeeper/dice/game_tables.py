"""Gathers the tables of a game that share their columns, with their rows as they are played."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from rulekeeper.model.clause import Row, Table
from rulekeeper.model.names import slug
from rulekeeper.model.rule import Rule

Located = tuple[Rule, Table]

SUB_ROW_DASH = re.compile(r"[-–—•↳~+]+\s*(?=[^\d\s])|[-–—]\s+")
_FEWEST_SHARED = 3  # columns after the first, for a table to join a wider one


class NamedRow(Struct, frozen=True):
    row: Row
    name: str  # its first cell, without a sub-row's dash
    parent: str  # for a sub-row, the name of the row that it hangs from, or else of its rule


class Family(Struct, frozen=True):
    """Tables that share their columns. The first column names the rows, whatever its heading."""

    header: tuple[str, ...]  # of the widest
    tables: list[Located]  # in reading order; some may lack columns, so find a cell by `column_key`


@lru_cache(maxsize=4096)
def column_key(heading: str) -> str:
    """Returns a column's name in a formula: "Rg S" is rg_s."""
    return slug(heading).replace("-", "_")


def played_tables(rules: Iterable[Rule]) -> list[Located]:
    """Returns the tables that are data: none that is dead, proposed or an amendment's instruction."""
    in_force = (rule for rule in rules if rule.tables and rule.in_force)
    return [
        (rule, table) for rule in in_force for table in rule.tables if table.rows and not table.instruction
    ]


def with_columns(tables: Iterable[Located], columns: Iterable[str]) -> list[Located]:
    wanted = set(map(column_key, columns))
    return [(rule, table) for rule, table in tables if wanted.issubset(map(column_key, table.header))]


def families(tables: Sequence[Located]) -> list[Family]:
    """Groups tables by their columns after the first. One that lacks a few joins the wider tables."""
    shapes = [frozenset(filter(None, map(column_key, table.header[1:]))) for _, table in tables]
    counts = Counter(filter(None, shapes))
    homes: dict[frozenset[str], frozenset[str]] = {}
    widest_with: dict[str, list[frozenset[str]]] = {}
    for shape in sorted(counts, key=lambda shape: (-len(shape), -counts[shape])):
        rivals = min((widest_with.get(column, []) for column in shape), key=len)
        wider = (other for other in rivals if shape < other and 3 * len(shape) >= 2 * len(other))
        homes[shape] = next(wider, shape) if len(shape) >= _FEWEST_SHARED else shape
        if homes[shape] == shape:
            for column in shape:
                widest_with.setdefault(column, []).append(shape)
    members: dict[frozenset[str], list[Located]] = {}
    for located, shape in zip(tables, shapes, strict=True):
        if shape:
            members.setdefault(homes[shape], []).append(located)
    return [Family(max((table.header for _, table in found), key=len), found) for found in members.values()]


def named_rows(rule: Rule, table: Table) -> Iterator[NamedRow]:
    """Yields the rows that hold data: not a repeated header, nor a name that only heads its sub-rows."""
    parent = rule.title
    for row in table.rows:
        if not (row.clause and row.cells and row.cells[0]) or row.cells == table.header:
            continue
        dash = SUB_ROW_DASH.match(row.cells[0])
        name = row.cells[0][dash.end() :] if dash else row.cells[0]
        if any(row.cells[1:]):
            yield NamedRow(row, name, parent if dash else "")
        if not dash:
            parent = name
