"""The ways in which people lay a roll table out. Each function reads the same lines in one of them."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from msgspec import Struct
from msgspec.structs import replace

from rulekeeper.dice.cells import BLANK
from rulekeeper.dice.ranges import holds, read_ranges
from rulekeeper.dice.table_dice import in_plain_header, mentioned
from rulekeeper.model.clause import Row, Table
from rulekeeper.model.odds import ResultPlace, RollTable, Span, SubRoll

Rolls = tuple[tuple[Span, ...], ...]


class HeadedRows(Struct, frozen=True):
    """The lines under one header. A table whose header comes again half way down has two."""

    heading: int | None
    header: tuple[str, ...]
    lines: tuple[tuple[int, Row], ...]  # each with its place in `lines_of`

    @property
    def first_heading(self) -> str:
        return self.header[0] if self.header else ""


def lines_of(table: Table) -> tuple[Row, ...]:
    return Row(table.header, "", table.line), *table.rows


def parts_of(table: Table) -> list[HeadedRows]:
    lines = [(at, row) for at, row in enumerate(lines_of(table)) if any(row.cells)]
    if not lines:
        return []
    top = lines[0][1].cells[0]
    starts = [0] + [
        at
        for at, (_, row) in enumerate(lines[1:], 1)
        if not read_ranges(row.cells[0])[0]
        and ((top and row.cells[0] == top) or _is_dice(row.cells[0]) or (at == 1 and mentioned(row.cells[0])))
    ]
    parts = []
    for start, end in pairwise([*starts, len(lines)]):
        at, row = lines[start]

        if read_ranges(row.cells[0])[0] and not mentioned(row.cells[0]):
            parts.append(HeadedRows(None, (), tuple(lines[start:end])))
        elif end > start + 1:
            parts.append(HeadedRows(at, row.cells, tuple(lines[start + 1 : end])))
    return parts


def in_rows(part: HeadedRows, rolls: RollTable, column: int = 0, end: int | None = None) -> RollTable:
    """Reads a table that has one result a row."""
    cells = ["".join(row.cells[column : column + 1]) for _, row in part.lines]
    entries = tuple(ResultPlace(at, column, end) for at, _ in part.lines)
    return replace(rolls, heading=part.heading, entries=entries, rows=_read(cells, rolls))


def key_columns(part: HeadedRows) -> Iterator[range]:
    """Yields each set of evenly spaced columns that hold nothing but rolls."""
    width = max(len(row.cells) for _, row in part.lines)
    for step in range(2, (width + 1) // 2 + 1):
        columns = range(0, width - 1, step)
        cells = [["".join(row.cells[at : at + 1]) for _, row in part.lines] for at in columns]
        if all(any(column) and all(map(_is_bare_roll, filter(None, column))) for column in cells):
            yield columns


def folded(part: HeadedRows, rolls: RollTable, columns: range) -> RollTable:
    """Reads a long table that goes on beside itself: `1 | Axe | 11 | Bow`."""
    places = [
        (at, row, column) for column in columns for at, row in part.lines if any(row.cells[column:][:1])
    ]
    entries = tuple(ResultPlace(at, column, column + columns.step) for at, _, column in places)
    cells = [row.cells[column] for _, row, column in places]
    return replace(rolls, heading=part.heading, entries=entries, rows=_read(cells, rolls))


def as_grid(part: HeadedRows, rolls: RollTable) -> RollTable | None:
    """Reads a D66 table with the tens down the side and the units along the top."""
    sides = [row.cells[0] for _, row in part.lines]
    if not (
        22 <= rolls.sides <= 99 and part.header[2:] and all(map(_is_bare_roll, [*sides, *part.header[1:]]))
    ):
        return None
    down, across = ([_digits(cell) for cell in cells] for cells in (sides, part.header[1:]))
    entries = [
        ResultPlace(at, column, column + 1, 0)
        for at, _ in part.lines
        for column in range(1, len(part.header))
    ]
    rows = [tuple((10 * a + b, 10 * a + b) for a in tens for b in units) for tens in down for units in across]
    return replace(rolls, heading=part.heading, entries=tuple(entries), rows=tuple(rows))


def with_sub_rows(part: HeadedRows, rolls: RollTable) -> RollTable | None:
    """Reads two columns of dice, where a row of the first may be split by the second."""
    second = next(iter(mentioned(part.header[1])), None) if part.header[2:] else None
    if second is None or second.modifier or second.bonus or second.faces:
        return None
    entries, firsts, seconds = [], [""], []
    for at, row in part.lines:
        is_merged = len(row.cells) == len(part.header) - 1  # the cell above spans this row too
        first, sub = ("", row.cells[0]) if is_merged else (*row.cells, "")[:2]
        if sub not in BLANK and not _is_bare_roll(sub):
            return None
        entries.append(ResultPlace(at, keys=1 if is_merged else 2))
        firsts.append(firsts[-1] if first in BLANK else first)
        seconds.append(sub)
    sub_roll = SubRoll(second.dice, second.count, second.sides, _read(seconds, second))
    rows = _read(firsts[1:], rolls)
    return replace(rolls, heading=part.heading, entries=tuple(entries), rows=rows, second=sub_roll)


def sub_tables(rolls: RollTable, second: SubRoll) -> Iterator[tuple[tuple[Span, ...], Rolls]]:
    """Yields each row of the first die, with the rolls of its sub-rows."""
    for spans, pairs in groupby(zip(rolls.rows, second.rows, strict=True), lambda pair: pair[0]):
        yield spans, tuple(sub for _, sub in pairs)


def _read(cells: Sequence[str], rolls: RollTable) -> Rolls:
    """Reads each cell's ranges. A 0 or 00 is the top face of a D10 or D100, unless another row has that."""
    is_bare = rolls.count == 1 and not (rolls.bonus or rolls.modifier or rolls.faces)
    zero = rolls.sides if is_bare and rolls.sides in (10, 100, 1000) else 0
    rows = tuple(read_ranges(cell, zero)[0] for cell in cells)
    if zero and "0" in cells and sum(holds(spans, zero) for spans in rows) > 1:
        return tuple(read_ranges(cell)[0] for cell in cells)
    return rows


def _is_dice(cell: str) -> bool:
    return bool(in_plain_header(cell)) or any(rolls.dice == cell.upper() for rolls in mentioned(cell))


def _is_bare_roll(cell: str) -> bool:
    spans, rest = read_ranges(cell)
    return bool(spans) and not rest


def _digits(cell: str) -> list[int]:
    return [digit for digit in range(1, 10) if holds(read_ranges(cell)[0], digit)]
