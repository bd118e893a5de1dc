"""Tables held together by spaces alone. Each reader gives the rows, with the index of their last lines."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rulekeeper.importers import limits, phrases
from rulekeeper.importers.blocks import Paragraph, RowBlock
from rulekeeper.importers.text import Text

Lines = Iterator[tuple[Paragraph, int]]
Rows = list[tuple[RowBlock, int]]

# Two spaces after a full stop are a typist's habit, not a column.
_CELL = re.compile(r"\S+(?:(?: |(?<=[.!?])  )\S+)*")
_WORD = re.compile(r"\S+")
_SPACE = re.compile(r"\s+")
_COLUMN_NAME = re.compile(r"[A-Z][A-Za-z]*\.?")
_STAT_NAME = re.compile(r"[A-Z][A-Za-z]{0,2}")
_STAT = re.compile(r"[-–*]|[-+]?(?:\d{0,2}D)?\d{1,3}(?:[+*\"”]|cm)?")
_VALUE = re.compile(rf"{_STAT.pattern}|\d{{1,2}}[-–/]\d{{1,3}}[\"”]?|\d{{4}}|\d?D\d{{1,2}}[-+]\d", re.I)
_DICE_HEADER = re.compile(
    rf"(?:Roll )?{phrases.DICE.pattern}(?: (?:roll|score))?(?= (?:(?-i:[A-Z])|\w+$))", re.I
)
_ROLLED = re.compile(rf"(?P<range>{phrases.RANGE.pattern})[.:)]?\s+(?:[-–—:=]\s+)?(?=\S)")
_LONGEST_HEADER = 40
_LONGEST_WRAPPED_ROW = 2_000  # characters


def spaced_rows(lines: Lines) -> Rows:
    header, index = next(lines)
    columns = [cell.span() for cell in _CELL.finditer(header.text.plain)]
    is_roll = bool(phrases.DICE.match(header.words) or _ROLLED.match(header.words))
    if not 1 < len(columns) <= limits.TABLE_COLUMNS or header.text.plain[columns[0][1] - 1] in ".:":
        return []
    if not is_roll and any(end - start > _LONGEST_HEADER for start, end in columns):
        return []
    rows = [(RowBlock(tuple(header.text[start:end] for start, end in columns), header.line), index)]
    for line, index in lines:
        spans = [cell.span() for cell in _CELL.finditer(line.text.plain)]
        if len(rows) == 1:
            if len(spans) < 2 or not (is_roll or "   " in header.words or spans[1][0] == columns[1][0]):
                return []
            if len(spans) > len(columns) and spans[0][1] < columns[0][0]:  # nothing stands above the names
                columns.insert(0, spans[0])
                rows[0] = (RowBlock((Text(), *rows[0][0].cells), header.line), rows[0][1])
        cells = _placed(line.text, spans, columns)
        if _is_rest_of_row(cells, spans, columns) and _may_wrap(rows, line):
            above = rows[-1][0]
            joined = [Text.join(pair, " ") for pair in zip(above.cells, cells, strict=True)]
            rows[-1] = (RowBlock(tuple(joined), above.line), index)
        elif len(spans) > 1 and spans[0][1] - spans[0][0] <= 2 * _LONGEST_HEADER:
            rows.append((RowBlock(tuple(cells), line.line), index))
        else:
            break
    return rows if len(rows) > 1 else []


def _is_rest_of_row(cells: list[Text], spans: list[tuple[int, int]], columns: list[tuple[int, int]]) -> bool:
    """Returns whether the line only holds what did not fit into some cells of the row above."""
    if not cells[0]:
        return True
    if len(columns) < 4 or len(spans) * 2 > len(columns) or spans[0][1] >= columns[1][0]:
        return False
    return not any(_STAT.fullmatch(cell.plain) for cell in cells) and not cells[0].plain.endswith((".", ":"))


def _may_wrap(rows: Rows, line: Paragraph) -> bool:
    return line.tight and len(rows) > 1 and sum(map(len, rows[-1][0].cells)) < _LONGEST_WRAPPED_ROW


def _placed(text: Text, spans: list[tuple[int, int]], columns: list[tuple[int, int]]) -> list[Text]:
    """Deals a line's pieces out to the columns.

    A full row is taken in order, since proportional fonts spoil alignment; a short one by position.
    """
    if 1 < len(spans) < len(columns):  # a cell that fills its column leaves only one space before the next
        starts = [left for left, _ in columns if text.plain[left - 1 : left] == " "]
        edges = ([start, *(left for left in starts if start < left < end), end] for start, end in spans)
        spans = [span for cut in edges for span in pairwise(cut)]
    cells: list[list[Text]] = [[] for _ in columns]
    column = -1
    for start, end in spans:
        distances = [min(abs(start - left), abs(end - right)) for left, right in columns]
        nearest = distances.index(min(distances)) if len(spans) < len(columns) else 0
        column = min(max(column + 1, nearest), len(columns) - 1)
        cells[column].append(text[start:end].strip())
    return [Text.join(parts, " ") for parts in cells]


def stat_rows(lines: Lines) -> Rows:
    """Reads a profile, such as "M WS BS S T" over "4 3 3 3 3", after a forum has closed up its spaces."""
    rows: Rows = []
    width = 0
    for line, index in lines:
        words = list(_WORD.finditer(line.text.plain)) if len(line.text) < 200 else []
        pattern = _STAT if rows else _STAT_NAME
        fitting = next(
            (n for n, word in enumerate(reversed(words)) if not pattern.fullmatch(word[0])), len(words)
        )
        width = width or fitting
        if fitting < max(width, 4):
            break
        stats = [line.text[word.start() : word.end()] for word in words[-width:]]
        rows.append((RowBlock((line.text[: words[-width].start()].strip(), *stats), line.line), index))
    return rows if len(rows) > 1 else []


def valued_rows(lines: Lines) -> Rows:
    """Reads a header such as "Weapon Range Cost" over names, each with a value for its other words."""
    header, index = next(lines)
    names = header.text.strip().split(_SPACE)
    if not 2 < len(names) <= 15 or not all(_COLUMN_NAME.fullmatch(name.plain) for name in names):
        return []
    rows, count = [(RowBlock(tuple(names), header.line), index)], len(names) - 1
    for line, index in lines:
        words = line.text.strip().split(_SPACE)
        is_value = [bool(_VALUE.fullmatch(word.plain)) for word in words]
        if len(words) <= count or not all(is_value[-count:]) or any(is_value[:-count]):
            break
        rows.append((RowBlock((Text.join(words[:-count], " "), *words[-count:]), line.line), index))
    return rows if len(rows) > 2 else []


def rolled_rows(lines: Lines) -> Rows:
    """Lines that each start with a roll, such as "2-3: Dead", with or without a header like "D6 Result"."""
    rows: Rows = []
    has_header = False
    for line, index in lines:
        text = line.text.strip()
        if rolled := _ROLLED.match(text.plain):
            rows.append((RowBlock((text[: rolled.end("range")], text[rolled.end() :]), line.line), index))
        elif not rows and (dice := _dice_header(text.plain)):
            rows.append((RowBlock((text[: dice.end()], text[dice.end() :]), line.line), index))
            has_header = True
        elif _may_wrap(rows, line) and text.plain[0].islower():
            (roll, result), first_line = rows[-1][0].cells, rows[-1][0].line
            rows[-1] = (RowBlock((roll, Text.join([result, text], " ")), first_line), index)
        else:
            break
        if len(rows) == 6 and not (has_header or _are_rolls(rows)):
            break  # or a long run of numbered lines would be read again from each of them
    return rows if (len(rows) > 2 and has_header) or _are_rolls(rows) else []


def _dice_header(words: str) -> re.Match[str] | None:
    return (
        _DICE_HEADER.match(words)
        if len(words) <= _LONGEST_HEADER and not phrases.ends_sentence(words)
        else None
    )


def _are_rolls(rows: Rows) -> bool:
    """Returns whether the first cells are consecutive rolls, of which one at least is a range."""
    rolls = [[int(number) for number in re.findall(r"\d+", row.cells[0].plain)] for row, _ in rows]
    follow_on = all(below[0] == above[-1] + 1 for above, below in pairwise(rolls))
    return len(rows) > 1 and follow_on and any(not row.cells[0].plain.isdecimal() for row, _ in rows)
