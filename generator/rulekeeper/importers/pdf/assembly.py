"""Turns the pages' lines, grids and pictures into blocks, joining what a page or a column broke."""

import re
from itertools import pairwise

from msgspec import Struct

from rulekeeper.importers import phrases
from rulekeeper.importers.blocks import Block, Paragraph, RowBlock, TableBlock
from rulekeeper.importers.pdf.continued import continued_rows, is_rest_of_row
from rulekeeper.importers.pdf.hyphens import LineJoiner
from rulekeeper.importers.pdf.model import Cell, Item, PageTable, PdfPage, Picture, Span
from rulekeeper.importers.pdf.paragraphs import Spacing, TextLine, continues, line_at, split_run_in_heading
from rulekeeper.importers.text import OBJECT, Style, Text
from rulekeeper.problems import Report

LINES_A_PAGE = 100_000  # a block's line is its page's number times this, plus its place on the page

_VALUE = re.compile(r"[-+–−]?\d*D?\d+[+*\"”]?|[-–]", re.I)
_HINT = "compare it with the PDF"


class _Prose(Struct):
    line: int
    lines: list[TextLine]


class _Tabular(Struct):
    rows: list[tuple[int, list[Cell]]]  # each with its line
    last: PageTable


class _Figure(Struct):
    line: int
    name: str


_Part = _Prose | _Tabular | _Figure


def assemble(
    pages: list[tuple[PdfPage, list[Item]]], joiner: LineJoiner, body_size: float, report: Report
) -> list[Block]:
    spacing = Spacing([items for _, items in pages], body_size)
    parts: list[_Part] = []
    for page, items in pages:
        line = page.number * LINES_A_PAGE
        for index, item in enumerate(items):
            line += 1
            if isinstance(item, Picture):
                parts.append(_Figure(line, item.name))
            elif isinstance(item, PageTable):
                _add_grid(parts, item, line, is_first=index == 0, report=report)
                line += len(item.rows)
            else:
                _add_line(parts, line_at(items, index, page.number), line, spacing)
                _warn_of_columns(item, line, report)
    indents = _ListIndents()
    parts = [piece for part in parts for piece in _unless_one_row(part, report)]
    parts = [piece for part in parts for piece in _with_title_apart(part)]
    return [_block(part, joiner, indents) for part in parts]


def _add_line(parts: list[_Part], line: TextLine, number: int, spacing: Spacing) -> None:
    """Adds a line to the paragraph that it continues, or starts one.

    A paragraph may go on after a picture, or after the footnotes at the bottom of its page.
    """
    for skipped, part in enumerate(parts[:-8:-1]):
        if isinstance(part, _Prose):
            last = part.lines[-1].span
            may_go_on = not skipped or (
                line.span.plain[0].islower() and not phrases.ends_sentence(last.plain)
            )
            if may_go_on and continues(part.lines, line, spacing):
                part.lines.append(line)
                return
            if last.size > line.span.size * 0.92:
                break
    parts.append(_Prose(number, [line]))


def _add_grid(parts: list[_Part], grid: PageTable, line: int, *, is_first: bool, report: Report) -> None:
    if grid.doubt:
        report.warn("import-merged-cell", line, grid.doubt, _HINT)
    table = parts[-1] if parts and isinstance(parts[-1], _Tabular) else None
    if table and (is_first or grid.box.top < table.last.box.top):
        so_far = [cells for _, cells in table.rows]
        if (rows := continued_rows(so_far, table.last, grid)) is not None:
            if rows and is_rest_of_row(so_far[-1], rows[0]):
                for cell, rest in zip(so_far[-1], rows.pop(0), strict=True):
                    cell += rest
            table.rows += enumerate(rows, line)
            table.last = grid
            return
    parts.append(_Tabular(list(enumerate(grid.rows, line)), grid))


def _unless_one_row(part: _Part, report: Report) -> list[_Part]:
    """Turns a table of one row, which no other part joined, back into text."""
    if not isinstance(part, _Tabular) or len(part.rows) > 1:
        return [part]
    line, cells = part.rows[0]
    whole = Span.of([word for cell in cells for span in cell for word in span.words])
    _warn_of_columns(whole, line, report)
    pieces = [[whole]] if all(len(cell) < 2 for cell in cells) else filter(None, cells)
    return [_Prose(line, [TextLine(span, 0, part.last.box) for span in spans]) for spans in pieces]


def _with_title_apart(part: _Part) -> list[_Part]:
    if isinstance(part, _Prose) and (pieces := split_run_in_heading(part.lines)):
        return [_Prose(part.line, lines) for lines in pieces]
    return [part]


def _warn_of_columns(span: Span, line: int, report: Report) -> None:
    gaps = [after.box.left - before.box.right for before, after in pairwise(span.words)]
    wide = sum(gap > span.size * 1.5 for gap in gaps)
    numbers = sum(any(map(str.isdigit, word.text.plain)) for word in span.words)
    if wide > 1 and numbers and (numbers > 1 or wide < len(gaps)):
        message = f"{phrases.excerpt(span.plain)} stands in columns, but no table could be made of it"
        report.warn("import-loose-table", line, message, f"{_HINT}, and type it as a table if it is one")


class _ListIndents:
    """Spaces that tell the list finder how deep a paragraph stands."""

    def __init__(self) -> None:
        self._open: list[float] = []  # where the words of each open list's items start

    def of(self, line: TextLine) -> int:
        words, slack = line.span.words, line.span.size * 0.7
        start = words[1 if line.is_item else 0].box.left
        if self._open and abs(start - self._open[-1]) > line.span.size * 12:  # in the next column
            self._open = [edge + start - self._open[-1] for edge in self._open]
        self._open = [edge for edge in self._open if edge < start + slack]
        if not line.is_item:
            return len(self._open) * 2 if self._open and start < self._open[-1] + slack else 0
        if not self._open or start > self._open[-1] + slack:
            self._open.append(start)
        return (len(self._open) - 1) * 2


def _block(part: _Part, joiner: LineJoiner, indents: _ListIndents) -> Block:
    if isinstance(part, _Figure):
        return Paragraph(Text(OBJECT, (Style(picture=part.name),)), part.line)
    if isinstance(part, _Prose):
        text = joiner.join([line.span for line in part.lines])
        return Paragraph(Text.join([Text.of(" " * indents.of(part.lines[0])), text]), part.line)
    return TableBlock(tuple(RowBlock(_cell_texts(cells, joiner), line) for line, cells in part.rows))


def _cell_texts(cells: list[Cell], joiner: LineJoiner) -> tuple[Text, ...]:
    """Returns each cell's text.

    Values that stand one under another in a cell stay on their own lines, with what is level with them.
    """
    stacked = {
        len(cell) for cell in cells if len(cell) > 1 and all(_VALUE.fullmatch(span.plain) for span in cell)
    }
    return tuple(
        joiner.join(cell)
        if cell and len(cell) not in stacked
        else Text.join([span.text for span in cell], "\n")
        for cell in cells
    )
