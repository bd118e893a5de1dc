"""Tables that were typed as lines of text, aligned with pipes, tabs or spaces."""

import re
from collections.abc import Iterator

from rulekeeper.importers import limits, phrases
from rulekeeper.importers.blocks import Block, Paragraph, RowBlock, TableBlock, paragraph_at
from rulekeeper.importers.find.spaced_tables import rolled_rows, spaced_rows, stat_rows, valued_rows
from rulekeeper.importers.text import Text
from rulekeeper.problems import Report

_RULED = re.compile(r"[-=_—─━═|│║:+┌┬┐├┼┤└┴┘╔╦╗╠╬╣╚╩╝\s]+")
_DASHES = re.compile(r"[-=_—─━═]{2}|\|\s?:?-:?\s?\|")
_PIPE = re.compile(r"[|│║]")
_TAB = re.compile(r"\t")
_TABS = re.compile(r"\t[\t ]*")
_LONGEST_SPLIT = 12  # lines that one broken row may run over


def find_typed_tables(blocks: list[Block], report: Report) -> list[Block]:
    found: list[Block] = []
    index = 0
    while index < len(blocks):
        rows = _rows(blocks, index, report)
        if not rows:
            found.append(blocks[index])
            index += 1
            continue
        limits.hold_table(report, len(rows), max(len(row.cells) for row, _ in rows))
        if _is_border(paragraph_at(found, len(found) - 1)) and _is_tight(blocks, index):
            found.pop()
        found.append(TableBlock(tuple(row for row, _ in rows)))
        index = rows[-1][1] + 1
        index += _is_border(paragraph_at(blocks, index)) and _is_tight(blocks, index)
    return found


def _rows(blocks: list[Block], start: int, report: Report) -> list[tuple[RowBlock, int]]:
    """Reads the rows of a table that starts here, if one does, each with its last line's index."""
    first = paragraph_at(blocks, start)
    if not first or first.level or first.marker or first.note or _is_border(first) or _starts_prose(first):
        return []
    if _PIPE.search(first.words):
        rows = _piped_rows(blocks, start, report)
    elif "\t" in first.words:
        rows = _tabbed_rows(_lines(blocks, start))
    else:
        attempts = (
            read(_lines(blocks, start)) for read in (spaced_rows, stat_rows, valued_rows, rolled_rows)
        )
        rows = next(filter(None, attempts), [])
    return rows if len(rows) > 1 else []


def _lines(blocks: list[Block], start: int) -> Iterator[tuple[Paragraph, int]]:
    """Yields the lines of a possible table, less borders. A blank line ends it, unless all rows have one."""
    spaced_out = not _is_tight(blocks, start + 1)
    for index in range(start, len(blocks)):
        line = blocks[index]
        if not isinstance(line, Paragraph) or line.level or line.marker or line.note:
            return
        if index > start and not (line.tight or spaced_out):
            return
        if not _is_border(line):
            yield line, index


def _piped_rows(blocks: list[Block], start: int, report: Report) -> list[tuple[RowBlock, int]]:
    rows: list[tuple[RowBlock, int]] = []
    is_framed = False
    for line, index in _lines(blocks, start):
        text, last = line.text.strip(), index
        if not rows:
            is_framed = bool(_PIPE.match(text.plain) and _PIPE.match(text.plain[-1]))
        elif index <= rows[-1][1]:
            continue
        elif not (_PIPE.match(text.plain) if is_framed else _PIPE.search(text.plain)):
            break
        if is_framed and not _PIPE.match(text.plain[-1]) and (rest := _rest_of_row(blocks, index + 1)):
            text, last = Text.join([text, *rest], "\n"), index + len(rest)
            message = f"the table row {phrases.excerpt(line.words)} was split over lines, and is now joined"
            report.warn("import-split-row", line.line, message, "check that nothing is missing from it")
        cells = text.split(_PIPE)
        cells = cells[is_framed : None if cells[-1] or not is_framed else -1]
        if not is_framed and rows and not line.tight and len(cells) != len(rows[0][0].cells):
            break
        rows.append((RowBlock(tuple(cells), line.line), last))
    return rows


def _rest_of_row(blocks: list[Block], start: int) -> list[Text]:
    rest = []
    for index in range(start, start + _LONGEST_SPLIT):
        line = paragraph_at(blocks, index)
        if not line or line.level or (_PIPE.match(line.words) and len(line.words) > 1):
            break
        rest.append(line.text.strip())
        if _PIPE.match(line.words[-1]):
            return rest
    return []


def _tabbed_rows(lines: Iterator[tuple[Paragraph, int]]) -> list[tuple[RowBlock, int]]:
    taken: list[tuple[Paragraph, int]] = []
    for line, index in lines:
        if "\t" not in line.text.plain.lstrip("" if line.tight else None) or _starts_prose(line):
            break
        taken.append((line, index))
    # A spreadsheet puts one tab between cells, even empty ones. A person types as many as look right.
    is_exact = len({line.text.plain.count("\t") for line, _ in taken}) == 1
    rows = [line.text.split(_TAB) if is_exact else line.text.strip().split(_TABS) for line, _ in taken]
    if len(rows) > 1 and taken[0][0].text.indent and len(rows[0]) + 1 == len(rows[1]):
        rows[0].insert(0, Text())
    return [
        (RowBlock(tuple(cells), line.line), index) for cells, (line, index) in zip(rows, taken, strict=True)
    ]


def _starts_prose(line: Paragraph) -> bool:
    """Recognises a list item or a question, whose tab or spaces only set off its label."""
    words = line.words
    label = phrases.ITEM.match(words) or phrases.OTHER_ITEM.match(words) or phrases.QUESTION.match(words)
    label = label or phrases.ANSWER.match(words) or phrases.EXAMPLE.match(words)
    return bool(label and not re.search(r"[\t|]|   ", words[label.end() :].lstrip()))


def _is_border(line: Paragraph | None) -> bool:
    return bool(line and _RULED.fullmatch(line.words) and _DASHES.search(line.words))


def _is_tight(blocks: list[Block], index: int) -> bool:
    line = paragraph_at(blocks, index)
    return bool(line and line.tight)
