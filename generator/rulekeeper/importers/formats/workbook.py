"""Excel workbooks: each sheet is a table under its name, with cells as the sheet shows them."""

import re
import warnings
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import ZipFile

import openpyxl
from openpyxl.utils import range_boundaries

from rulekeeper.importers import limits
from rulekeeper.importers.blocks import Block, Paragraph, RowBlock, TableBlock
from rulekeeper.importers.formats.archive import open_archive
from rulekeeper.importers.formats.cell_text import cell_text
from rulekeeper.importers.formats.grid import warn_of_merge
from rulekeeper.importers.formats.hidden_cells import Cells, without_hidden
from rulekeeper.importers.hidden import warn_of_hidden
from rulekeeper.importers.text import Text
from rulekeeper.problems import Report

_UNNAMED = re.compile(r"(?:Sheet|Tabelle|Feuil(?:le)?|Hoja|Foglio|Blad|Arkusz|Лист) ?\d*")
_AREA = re.compile(rb"(?:mergeCell|hyperlink)\s[^<>]{0,500}?\bref=[\"']([$A-Z0-9]+:[$A-Z0-9]+)")


def read_workbook(content: bytes, report: Report) -> list[Block]:
    blocks: list[Block] = []
    with open_archive(content, report) as archive, warnings.catch_warnings(action="ignore"):
        _hold_areas(archive, report)
        shown = openpyxl.load_workbook(BytesIO(content), data_only=True, rich_text=True, keep_links=False)
        has_formulas = any(b"</f>" in archive.read(name) for name in archive.namelist() if "sheet" in name)
        typed = openpyxl.load_workbook(BytesIO(content), keep_links=False) if has_formulas else shown
        line, counter = 0, limits.SizeCounter(report)
        for sheet in shown.worksheets:
            line += 1
            if sheet.sheet_state != "visible":
                words = (str(cell.value) for cell in sheet._cells.values() if cell.value is not None)
                warn_of_hidden(report, line, f'the hidden sheet "{sheet.title}"', " ".join(islice(words, 8)))
                continue
            if not (cells := _cells(sheet, typed[sheet.title], line, report, counter)):
                continue
            rows = _rows(cells, line, report)
            counter.add(cells=sum(len(row.cells) for row in rows))
            if not _UNNAMED.fullmatch(sheet.title) and sheet.title != cells[min(cells)].plain:
                blocks.append(Paragraph(Text.of(sheet.title), line, level=2))
            blocks.append(TableBlock(tuple(rows)))
            line = rows[-1].line
    return blocks


def _hold_areas(archive: ZipFile, report: Report) -> None:
    """Refuses a workbook whose merged or linked areas are too large.

    openpyxl makes an object for every cell of a merged or linked area, however large.
    """
    cells = 0
    for name in archive.namelist():
        for area in _AREA.findall(archive.read(name)):
            left, top, right, bottom = range_boundaries(area.decode())
            cells += abs((right - left + 1) * (bottom - top + 1))
            limits.hold(report, cells, limits.CELLS, "merged cells")


def _cells(sheet: Any, typed: Any, line: int, report: Report, counter: limits.SizeCounter) -> Cells:
    cells = {}
    # iter_rows would make every empty cell up to the farthest one that was ever formatted.
    for (row, column), cell in sheet._cells.items():
        text = cell_text(cell)
        formula = typed._cells.get((row, column))
        if cell.value is None and cell.data_type == "n" and formula and formula.data_type == "f":
            text = Text.of(str(getattr(formula.value, "text", formula.value)))
            message = f"cell {cell.coordinate} holds a formula whose result was never saved"
            report.warn(
                "import-formula", line + row, message, "open and save the workbook, or type the result"
            )
        if cell.comment:
            warn_of_hidden(report, line + row, f"the comment on cell {cell.coordinate}", cell.comment.text)
        counter.add(characters=len(text))
        if text.plain.strip():
            cells[row, column] = text
    for area in sorted(sheet.merged_cells.ranges, key=lambda area: area.bounds):
        if area.max_row > area.min_row and (text := cells.get((area.min_row, area.min_col), Text())):
            warn_of_merge(report, line + area.min_row, text)
            counter.add(characters=len(text) * (area.max_row - area.min_row))
            cells |= {(row, area.min_col): text for row in range(area.min_row, area.max_row + 1)}
    return without_hidden(cells, sheet, line, report)


def _rows(cells: Cells, line: int, report: Report) -> list[RowBlock]:
    """Returns the cells as rows. One empty row or column stands for any run of them."""
    numbers, columns = ({place[axis] for place in cells} for axis in (0, 1))
    limits.hold_table(report, len(numbers), len(columns))
    across = sorted(columns | {column + 1 for column in columns})[:-1]
    down = sorted(numbers | {number + 1 for number in numbers})[:-1]
    return [
        RowBlock(tuple(cells.get((row, column), Text()) for column in across), line + row) for row in down
    ]
