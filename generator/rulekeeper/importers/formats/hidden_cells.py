"""Takes a sheet's hidden rows, columns and cells out of its table, and lists them."""

from bisect import bisect_left
from collections import defaultdict
from typing import Any

from openpyxl.utils import get_column_letter

from rulekeeper.importers.hidden import warn_of_hidden
from rulekeeper.importers.text import Text
from rulekeeper.problems import Report

Cells = dict[tuple[int, int], Text]  # by row and column


def without_hidden(cells: Cells, sheet: Any, line: int, report: Report) -> Cells:
    """Drops a sheet's hidden rows and columns.

    The rows and columns close up, as they do on screen, so that no gap splits the table.
    """
    rows = {number for number, row in sheet.row_dimensions.items() if row.hidden or row.height == 0}
    spans = [(at.min, at.max) for at in sheet.column_dimensions.values() if at.hidden or at.width == 0]
    columns = {number for first, last in spans for number in range(first, min(last, 16384) + 1)}
    rows_in_order, columns_in_order = sorted(rows), sorted(columns)
    shown: Cells = {}
    hidden: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
    for (row, column), text in sorted(cells.items()):
        at = (row - bisect_left(rows_in_order, row), column - bisect_left(columns_in_order, column))
        if column in columns:
            hidden[f"column {get_column_letter(column)}"].append((at[0], text.plain))
        elif row in rows:
            hidden[f"row {row}"].append((at[0], text.plain))
        elif set(sheet.cell(row, column).number_format) == {";"}:  # the format that shows nothing
            hidden[f"cell {get_column_letter(column)}{row}"].append((at[0], text.plain))
        else:
            shown[at] = text
    for name, found in hidden.items():
        words = " ".join(words for _, words in found[:8])
        warn_of_hidden(report, line + found[0][0], f'the hidden {name} of "{sheet.title}"', words)
    return shown
