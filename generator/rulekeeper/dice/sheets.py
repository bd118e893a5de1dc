"""The rows that a `pick` offers, gathered from one table or from many into one sheet."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import sha256

import msgspec
from msgspec import Struct

from rulekeeper.dice.cells import read_cell
from rulekeeper.dice.game_tables import Located, NamedRow, column_key, named_rows
from rulekeeper.model.names import name_key

SWITCH = {"yes": 1, "true": 1, "no": 0, "false": 0}

Cells = tuple[str | None, ...]  # None where the row's table has no such column
RowPlace = tuple[str, str, str]  # the file, the rule's id and the clause's number


class SheetRow(Struct, frozen=True, array_like=True):
    label: str  # no other row has it
    name: str  # shorter, where the label had to be qualified; it may be typed instead
    cells: Cells
    places: tuple[RowPlace, ...]


class Sheet(Struct, frozen=True, cache_hash=True):
    columns: tuple[str, ...]
    headings: tuple[str, ...]
    rows: tuple[SheetRow, ...]


def gathered(tables: Sequence[Located]) -> Sheet:
    """Makes one sheet of several tables.

    A row that is printed twice is offered once. Namesakes that differ are told apart by their rules.
    """
    headings = _headings(tables)
    places: dict[tuple[str, Cells], list[RowPlace]] = {}
    described: dict[tuple[str, Cells], tuple[str, str]] = {}
    for rule, table in tables:
        positions = _positions(table.header, headings)
        for named in named_rows(rule, table):
            key = _label(named), _cells(named.row.cells, table.header, positions)
            places.setdefault(key, []).append((rule.chapter.file, rule.id, named.row.clause))
            described.setdefault(key, (named.name, rule.title))
    uses = Counter(name_key(label) for label, _ in places)
    taken: Counter[str] = Counter()
    rows = []
    for (label, cells), (name, title) in described.items():
        is_shared = uses[name_key(label)] > 1 and name_key(title) != name_key(label)
        unique = f"{label} ({title})" if is_shared else label
        taken[name_key(unique)] += 1
        unique += f" #{taken[name_key(unique)]}" if taken[name_key(unique)] > 1 else ""
        rows.append(SheetRow(unique, "" if name == unique else name, cells, tuple(places[label, cells])))
    return Sheet(tuple(headings), tuple(headings.values()), tuple(rows))


def of_table(located: Located) -> Sheet:
    """Makes a sheet of one table. Each row goes by its first cell, unless that would not tell them apart."""
    rule, table = located
    rows = [row for row in table.rows if row.cells[0] and row.cells != table.header]
    if len({name_key(row.cells[0]) for row in rows}) < len(rows):
        return gathered([located])
    headings = _headings([located])
    positions = _positions(table.header, headings)
    names = {named.row.clause: named.name for named in named_rows(rule, table) if named.parent}
    sheet_rows = (
        SheetRow(
            row.cells[0],
            names.get(row.clause, ""),
            _cells(row.cells, table.header, positions),
            ((rule.chapter.file, rule.id, row.clause),),
        )
        for row in rows
    )
    return Sheet(tuple(headings), tuple(headings.values()), tuple(sheet_rows))


@lru_cache(maxsize=32)
def encoded(sheet: Sheet) -> tuple[str, bytes]:
    """Returns a name that changes with the sheet, and the JSON that the evaluator reads."""
    texts = {cell for row in sheet.rows for cell in row.cells if cell is not None}
    texts |= {part.partition(")")[0].strip() for text in texts for part in text.split("(")[1:]}  # for trait()
    json = msgspec.json.encode(
        {
            "columns": sheet.columns,
            "headings": sheet.headings,
            "rows": [(row.label, row.name, *row.cells) for row in sheet.rows],
            "cells": readings(texts),
        }
    )
    return sha256(json).hexdigest()[:16], json


def readings(texts: Iterable[str]) -> dict[str, dict[str, object]]:
    """Returns what each text stands for in a formula, for those that stand for anything."""
    found = {}
    for text in sorted(texts):
        cell = read_cell(text)
        number = cell.number if isinstance(cell.number, int) else SWITCH.get(text.lower())
        parts = {"number": number, "span": cell.spans[0] if len(cell.spans) == 1 else None, "dice": cell.dice}
        if reading := {name: part for name, part in parts.items() if part is not None}:
            found[text] = dict[str, object](reading)
    return found


def _headings(tables: Sequence[Located]) -> dict[str, str]:
    headings: dict[str, str] = {}
    for _, table in tables:
        for heading in table.header:
            headings.setdefault(column_key(heading), heading)
    headings.pop("", None)
    return headings


def _positions(header: tuple[str, ...], headings: dict[str, str]) -> list[int | None]:
    positions = {column_key(heading): at for at, heading in enumerate(header)}
    return [positions.get(key) for key in headings]


def _cells(cells: tuple[str, ...], header: tuple[str, ...], positions: list[int | None]) -> Cells:
    """Returns the cells at these positions.

    In a row with merged cells, only the first is surely under its heading.
    """
    known = len(cells) if len(cells) == len(header) else 1
    return tuple([cells[at] if at is not None and at < known else None for at in positions])


def _label(named: NamedRow) -> str:
    return f"{named.parent}: {named.name}" if named.parent else named.name
