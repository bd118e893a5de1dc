"""Decides from a table's words how wide it is, and what it becomes where there is less room.

Widths are estimates in em. The browser compares them with the room that it has: see 15-tables.css.
"""

import re
from collections.abc import Sequence
from itertools import islice, zip_longest
from math import ceil
from typing import Literal

from msgspec import Struct

from rulekeeper.dice.cells import BLANK

Cells = Sequence[str]

MOST_CARD_COLUMNS = 20  # 15-tables.css has a rule for each
_PHONE = 22  # the table's width on a phone of 360 px
_QUOTE_BUTTON, _ADDED_COLUMN = 1.6, 4
_CARD_LINE = 21
_LETTER, _BOLD_LETTER, _LABEL_LETTER, _PADDING = 0.52, 0.55, 0.45, 0.75
_LONGEST_STAT = 16  # letters
_NUMERIC = re.compile(r"[-+−–(<>≤≥$£€]?\s?[dD]?\d")
_STEP = re.compile(r"(?:[^\W\d]+\.? ?)?[-+−<>≤≥]?\d")  # of a scale: 3, 1-2, 2nd, T4, Tier 1
_TWO_AXES = re.compile(r"\\|[↓→▼►]| vs?\.? | / ", re.IGNORECASE)


class Shape(Struct, frozen=True):
    kind: Literal["plain", "cards", "matrix"]
    width: float = 0  # the least in which it reads well as a table
    # The rest is for cards.
    labels: Cells = ()  # one a column; empty where the cell needs none
    has_names: bool = True  # the first column is each card's title
    long: tuple[int, ...] = ()  # the columns that take a line of their own
    across: int = 0  # how many of the others share a line


PLAIN = Shape("plain")


def shape_of(header: Cells, rows: Sequence[Cells], *, added: int = 0) -> Shape:
    """Chooses how a table is laid out. `added` counts the columns that dice put after the author's."""
    if len(header) < 3 or not rows:
        return PLAIN
    if is_matrix(header, rows):
        return Shape("matrix", _width(header, _columns(header, rows), added))
    return records_shape(header, rows, has_names=not is_stat_line(header, rows), added=added)


def records_shape(header: Cells, rows: Sequence[Cells], *, has_names: bool = True, added: int = 0) -> Shape:
    """Returns the shape of a table whose rows are read one at a time."""
    columns = _columns(header, rows)
    width = _width(header, columns, added)
    if width <= _PHONE:
        return PLAIN
    if len(header) > MOST_CARD_COLUMNS:
        return Shape("matrix", width)
    # In a long table, a few odd cells make only their own cards uneven.
    usual = [column[len(column) * 97 // 100] for column in columns]
    values = range(has_names, len(header))
    long = [at for at in values if len(usual[at]) > _LONGEST_STAT]
    wordy = [at for at in values if at not in long and _is_wordy(header[at], columns[at])]
    if 5 * (len(long) + len(wordy)) <= len(values):
        long += wordy
    if len(long) == len(values) - 1:  # a lone stat reads better beside its label
        long = list(values)
    stats = [_stat_width(header[at], usual[at]) for at in values if at not in long]
    first = header[0] if not has_names or _is_numeric(columns[0]) else ""
    return Shape("cards", width, (first, *header[1:]), has_names, tuple(long), _across(stats))


def is_stat_line(header: Cells, rows: Sequence[Cells]) -> bool:
    """Whether it is one row of values with no name, such as a creature's profile under its heading."""
    filled = [row for row in rows if any(row)]
    return len(filled) == 1 and bool(header[0]) and (_is_numeric(filled[0][:1]) or filled[0][0] in BLANK[1:])


def is_matrix(header: Cells, rows: Sequence[Cells]) -> bool:
    """Whether all its columns hold one kind of value, to be looked up by a row and a column together."""
    heads, rows = header[1:], [row for row in rows if any(row[1:])]
    if len(heads) < 3 or len(rows) < 3:
        return False
    if any(len(cell) > _LONGEST_STAT for row in rows for cell in row[1:]):
        return False
    names = [row[0] for row in rows]
    if _TWO_AXES.search(header[0]) or is_scale(heads) or len(set(heads) & set(names)) >= 3:
        return True
    values = [[cell for cell in row[1:] if cell not in BLANK] for row in rows]
    every = [cell for row in values for cell in row]
    if len(rows) > 4 and _is_numeric(names) and _mostly(every, _NUMERIC):
        return True
    # Ticks, or a price repeated for everyone who may buy.
    repeating = sum(len(set(row)) <= 1 for row in values)
    return len(heads) > 3 and (
        5 * repeating >= 4 * len(rows) or (len(set(every)) <= 3 and not _is_numeric(every))
    )


def is_scale(cells: Cells) -> bool:
    """Whether these are steps, such as rolls or levels, and not names."""
    return _mostly(cells, _STEP)


def _columns(header: Cells, rows: Sequence[Cells]) -> list[list[str]]:
    """Returns each column's cells, shortest first."""
    columns = zip_longest(header, *rows, fillvalue="")
    return [sorted(column[1:], key=len) for column in islice(columns, len(header))]


def _width(header: Cells, columns: Sequence[Cells], added: int) -> float:
    return (
        _QUOTE_BUTTON
        + added * _ADDED_COLUMN
        + sum(map(_table_width, header, [column[-1] for column in columns]))
    )


def _mostly(cells: Cells, pattern: re.Pattern[str]) -> bool:
    return 4 * sum(bool(pattern.match(cell)) for cell in cells) > 3 * len(cells)


def _is_numeric(cells: Cells) -> bool:
    return _mostly([cell for cell in cells if cell not in BLANK], _NUMERIC)


def _is_wordy(heading: str, column: Cells) -> bool:
    return max(map(len, (heading, *column))) > 5 and not any(map(_NUMERIC.match, column))


def _longest_word(text: str) -> int:
    return max(map(len, text.split()), default=0)


def _table_width(heading: str, cell: str) -> float:
    """Estimates a column's width.

    Text may wrap, but the more there is of it, the wider its column must be.
    """
    letters = len(cell) if len(cell) <= 8 else max(_longest_word(cell), min(24, 7 + len(cell) / 4))
    word = _longest_word(heading)
    return max(letters * _LETTER, word * _BOLD_LETTER + 0.4) + _PADDING


def _stat_width(heading: str, cell: str) -> float:
    letters = len(cell) if len(cell) <= 8 else _longest_word(cell)
    label = len(heading) if len(heading) <= 4 else _longest_word(heading)
    return max(letters * _LETTER, label * _LABEL_LETTER) + 0.4


def _across(widths: Sequence[float]) -> int:
    """Returns the most that fit on a line, with the lines about equally full."""
    for lines in range(1, len(widths)):
        across = ceil(len(widths) / lines)
        if sum(max(widths[at::across]) for at in range(across)) <= _CARD_LINE:
            return across
    return 1
