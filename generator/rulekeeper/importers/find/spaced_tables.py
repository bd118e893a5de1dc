"""Tables held together by spaces alone. Each reader gives the rows, with the index of their last lines."""

import re
from collections.abc import Iterator

from rulekeeper.importers import limits, phrases
from rulekeeper.importers.blocks import Paragraph, Row
from rulekeeper.importers.text import Text

Lines = Iterator[tuple[Paragraph, int]]
Rows = list[tuple[Row, int]]

# Two spaces after a full stop are a typist's habit, not a column.
_CELL = re.compile(r"\S+(?:(?: |(?<=[.!?])  )\S+)*")
_WORD = re.compile(r"\S+")
_STAT_NAME = re.compile(r"[A-Z][A-Za-z]{0,2}")
_STAT = re.compile(r"[-–*]|[-+]?(?:\d{0,2}D)?\d{1,3}(?:[+*\"”]|cm)?")
_DICE_HEADER = re.compile(rf"(?:Roll )?{phrases.DICE.pattern}(?: (?:roll|score))?(?= \w)", re.I)
_ROLLED = re.compile(rf"(?P<range>{phrases.RANGE.pattern})[.:)]?\s+(?:[-–—:]\s+)?(?=\S)")
_LONGEST_HEADER = 40


def spaced_rows(lines: Lines) -> Rows:
    header, index = next(lines)
    columns = [cell.span() for cell in _CELL.finditer(header.text.plain)]
    is_roll = bool(phrases.DICE.match(header.words) or _ROLLED.match(header.words))
    if not 1 < len(columns) <= limits.TABLE_COLUMNS or header.text.plain[columns[0][1] - 1] in ".:":
        return []
    if not is_roll and any(end - start > _LONGEST_HEADER for start, end in columns):
        return []
    rows = [(Row(tuple(header.text[start:end] for start, end in columns), header.line), index)]
    for line, index in lines:
        spans = [cell.span() for cell in _CELL.finditer(line.text.plain)]
        if len(rows) == 1:
            if len(spans) < 2 or not (is_roll or "   " in header.words or spans[1][0] == columns[1][0]):
                return []
            if len(spans) > len(columns) and spans[0][1] < columns[0][0]:  # nothing stands above the names
                columns.insert(0, spans[0])
                rows[0] = (Row((Text(), *rows[0][0].cells), header.line), rows[0][1])
        cells = _placed(line.text, spans, columns)
        if not cells[0] and line.tight and len(rows) > 1:  # a cell that was wrapped by hand
            above = rows[-1][0]
            joined = [Text.join(pair, " ") for pair in zip(above.cells, cells, strict=True)]
            rows[-1] = (Row(tuple(joined), above.line), index)
        elif len(spans) > 1 and spans[0][1] - spans[0][0] <= 2 * _LONGEST_HEADER:
            rows.append((Row(tuple(cells), line.line), index))
        else:
            break
    return rows if len(rows) > 1 else []


def _placed(text: Text, spans: list[tuple[int, int]], columns: list[tuple[int, int]]) -> list[Text]:
    """A full row is taken in order, since proportional fonts spoil alignment; a short one by position."""
    cells: list[list[Text]] = [[] for _ in columns]
    column = -1
    for start, end in spans:
        distances = [min(abs(start - left), abs(end - right)) for left, right in columns]
        nearest = distances.index(min(distances)) if len(spans) < len(columns) else 0
        column = min(max(column + 1, nearest), len(columns) - 1)
        cells[column].append(text[start:end])
    return [Text.join(parts, " ") for parts in cells]


def stat_rows(lines: Lines) -> Rows:
    """A profile, such as "M WS BS S T" over "4 3 3 3 3", after a forum has closed up its spaces."""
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
        rows.append((Row((line.text[: words[-width].start()].strip(), *stats), line.line), index))
    return rows if len(rows) > 1 else []


def rolled_rows(lines: Lines) -> Rows:
    """A header such as "D6 Result" over lines that start with a roll, as they come out of a PDF."""
    header, index = next(lines)
    text = header.text.strip()
    dice = _DICE_HEADER.match(text.plain)
    if not dice or len(text) > _LONGEST_HEADER or phrases.ends_sentence(text.plain):
        return []
    rows = [(Row((text[: dice.end()], text[dice.end() :]), header.line), index)]
    for line, index in lines:
        text = line.text.strip()
        above = rows[-1][0]
        if rolled := _ROLLED.match(text.plain):
            rows.append((Row((text[: rolled.end("range")], text[rolled.end() :]), line.line), index))
        elif len(rows) > 1 and line.tight and text.plain[0].islower():
            rows[-1] = (Row((above.cells[0], Text.join([above.cells[1], text], " ")), above.line), index)
        else:
            break
    return rows if len(rows) > 2 else []
