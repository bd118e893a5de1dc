"""Excel workbooks: each sheet is a table under its name, with cells as the sheet shows them."""

import datetime
import re
import warnings
from io import BytesIO
from typing import Any
from zipfile import ZipFile

import openpyxl
from openpyxl.utils import range_boundaries

from rulekeeper.importers import limits
from rulekeeper.importers.blocks import Block, Paragraph, Row, Table
from rulekeeper.importers.formats.archive import open_archive
from rulekeeper.importers.formats.grid import warn_of_merge
from rulekeeper.importers.text import Text
from rulekeeper.problems import Report

_UNNAMED = re.compile(r"(?:Sheet|Tabelle|Feuil(?:le)?|Hoja|Foglio|Blad|Arkusz|Лист) ?\d*")
_AREA = re.compile(rb"(?:mergeCell|hyperlink)\s[^<>]{0,500}?\bref=[\"']([$A-Z0-9]+:[$A-Z0-9]+)")

_Place = tuple[int, int]  # row, column


def read_workbook(content: bytes, report: Report) -> list[Block]:
    blocks: list[Block] = []
    with open_archive(content, report) as archive, warnings.catch_warnings(action="ignore"):
        _hold_areas(archive, report)
        shown = openpyxl.load_workbook(BytesIO(content), data_only=True, keep_links=False)
        has_formulas = any(b"</f>" in archive.read(name) for name in archive.namelist() if "sheet" in name)
        typed = openpyxl.load_workbook(BytesIO(content), keep_links=False) if has_formulas else shown
        line, tally = 0, limits.Tally(report)
        for sheet in shown.worksheets:
            line += 1
            if not (cells := _cells(sheet, typed[sheet.title], line, report, tally)):
                continue
            if sheet.sheet_state != "visible":
                message = f'the sheet "{sheet.title}" was hidden, but is imported like the others'
                report.warn("import-hidden-text", line, message, "delete it here if players must not see it")
            rows = _rows(cells, line, report)
            tally.add(cells=sum(len(row.cells) for row in rows))
            if not _UNNAMED.fullmatch(sheet.title) and sheet.title != cells[min(cells)].plain:
                blocks.append(Paragraph(Text.of(sheet.title), line, level=2))
            blocks.append(Table(tuple(rows)))
            line = rows[-1].line
    return blocks


def _hold_areas(archive: ZipFile, report: Report) -> None:
    """openpyxl makes an object for every cell of a merged or linked area, however large."""
    cells = 0
    for name in archive.namelist():
        for area in _AREA.findall(archive.read(name)):
            left, top, right, bottom = range_boundaries(area.decode())
            cells += abs((right - left + 1) * (bottom - top + 1))
            limits.hold(report, cells, limits.CELLS, "merged cells")


def _cells(sheet: Any, typed: Any, line: int, report: Report, tally: limits.Tally) -> dict[_Place, Text]:
    cells = {}
    # iter_rows would make every empty cell up to the farthest one that was ever formatted.
    for (row, column), cell in sheet._cells.items():
        words = _shown(cell.value, cell.number_format) if cell.value is not None else ""
        formula = typed._cells.get((row, column))
        if cell.value is None and cell.data_type == "n" and formula and formula.data_type == "f":
            words = str(getattr(formula.value, "text", formula.value))
            message = f"cell {cell.coordinate} holds a formula whose result was never saved"
            report.warn(
                "import-formula", line + row, message, "open and save the workbook, or type the result"
            )
        if cell.comment:
            words += f"\n({cell.comment.text.strip()})"
        tally.add(characters=len(words))
        if words.strip():
            cells[row, column] = Text.of(words)
    for area in sorted(sheet.merged_cells.ranges, key=lambda area: area.bounds):
        if area.max_row > area.min_row and (text := cells.get((area.min_row, area.min_col))):
            warn_of_merge(report, line + area.min_row, text)
            tally.add(characters=len(text) * (area.max_row - area.min_row))
            cells |= {(row, area.min_col): text for row in range(area.min_row, area.max_row + 1)}
    return cells


def _rows(cells: dict[_Place, Text], line: int, report: Report) -> list[Row]:
    """One empty row or column stands for any run of them."""
    numbers, columns = ({place[axis] for place in cells} for axis in (0, 1))
    limits.hold_table(report, len(numbers), len(columns))
    across = sorted(columns | {column + 1 for column in columns})[:-1]
    down = sorted(numbers | {number + 1 for number in numbers})[:-1]
    return [Row(tuple(cells.get((row, column), Text()) for column in across), line + row) for row in down]


def _shown(value: object, number_format: str) -> str:
    pattern = re.sub(r"\[[^\[\]]*\]", "", number_format).lower()
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime):
        return _shown_date(value, pattern)
    if isinstance(value, int | float):
        return _shown_number(value, number_format.partition(";")[0])
    return str(value)


def _shown_date(date: datetime.datetime, pattern: str) -> str:
    """Keeps to what the cell shows, since that is the clue to a range that became a date."""
    if "y" not in pattern:
        return f"{date.day}-{date:%b}"
    if "d" not in pattern:
        return f"{date:%b-%y}"
    return date.isoformat(" ").removesuffix(" 00:00:00")


def _shown_number(number: float, number_format: str) -> str:
    plain = re.sub(r"\[\$([^\[\]-]*)[^\[\]]*\]|\[[^\[\]]*\]|[_*].", r"\1", number_format)
    digits = re.search(r"[#,]*(0+)(?:\.(0*))?#*|General", plain)
    if not digits or "/" in plain or "E+" in plain:
        return f"{number:.15g}"
    before, after = (
        re.sub(r'\\(.)|"', r"\1", part) for part in (plain[: digits.start()], plain[digits.end() :])
    )
    number *= 100 if "%" in after else 1
    if digits[1] and round(number, places := len(digits[2] or "")) == round(number, 9):
        shown = f"{abs(number):0{len(digits[1])}.{places}f}"
    else:  # the sheet would round it, and a digit would be lost
        shown = f"{abs(number):.15g}"
    return f"{'-' + before.replace('+', '') if number < 0 else before}{shown}{after}"
