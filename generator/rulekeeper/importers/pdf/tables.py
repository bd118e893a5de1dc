"""Finds a page's tables: runs of rows whose cells stand in the same columns, with or without ruled lines."""

from itertools import pairwise
from statistics import median

from rulekeeper.importers.pdf.columns import deal_out, find_borders
from rulekeeper.importers.pdf.extent import gather_rows, is_in_line, is_text
from rulekeeper.importers.pdf.grids import make_grid, side_by_side_lists
from rulekeeper.importers.pdf.model import Box, PageTable, PdfPage, Span
from rulekeeper.importers.pdf.rows import Rules, StoredRow
from rulekeeper.importers.pdf.spans import is_marker


def find_tables(page: PdfPage, body_size: float) -> list[Span | PageTable]:
    """Returns the page's spans in their order, with each table in place of the spans that it takes."""
    spans, rules = page.spans, Rules(page.rules)
    items: list[Span | PageTable] = []
    index = 0
    while index < len(spans):
        rows = gather_rows(spans, index, rules, body_size)
        borders = find_borders(rows)
        grid = side_by_side_lists(rows[0]) if len(rows) == 1 else None
        is_at_edge = _is_at_edge(spans, index, len(rows[0].spans))
        if not grid and _is_table(rows, borders, rules, body_size, is_at_edge=is_at_edge):
            grid = make_grid(rows, borders, rules)
        items.append(grid or spans[index])
        index += sum(len(row.spans) for row in rows) if grid else 1
    return items


def _is_at_edge(spans: list[Span], start: int, length: int) -> bool:
    """Returns whether these spans open or close a column, and so may be one row of a longer table."""
    first, end = spans[start].box, start + length
    opens = not start or spans[start - 1].box.top > first.bottom + first.height * 10
    return opens or end == len(spans) or spans[end].box.bottom < first.top - first.height * 10


def _is_table(
    rows: list[StoredRow], borders: list[float], rules: Rules, body_size: float, *, is_at_edge: bool
) -> bool:
    full = [row for row in rows if len(row.cells) > 1]
    if not borders or is_text(rows[0], body_size):
        return False
    if len(full) == 1:  # perhaps with the rest of a cell under it
        return is_at_edge and (
            _is_boxed(rows[0], rules) or min(b - a for a, b in rows[0].gaps) > rows[0].size
        )
    if sum(deal_out(row, borders)[1] for row in full) > len(full) / 2:
        return False
    is_ruled = any(rules.part(upper.cells[0][-1].box, lower.box) for upper, lower in pairwise(rows))
    if len(borders) == 1 and not is_ruled and all(is_marker(row.cells[0][0].plain) for row in full):
        return False
    if not is_ruled and _is_justified(full):
        return False
    gap = median(right - left for row in full for left, right in row.gaps) / full[0].size
    if is_in_line(full):
        return is_ruled or gap > (1.5 if sum(len(row.gaps) for row in full) < 3 else 0.8)
    return gap > (1 if is_ruled else 2.5)


def _is_justified(rows: list[StoredRow]) -> bool:
    """Recognises running text whose words are pulled apart to reach both edges of a narrow column."""
    cells = [cell[0].plain for row in rows for cell in row.cells]
    flush = sum(abs(upper.box.right - lower.box.right) < 1.5 for upper, lower in pairwise(rows))
    return (
        flush * 2 >= len(rows) - 1
        and sum(cell[0].islower() and cell[:2].isalpha() for cell in cells) > len(cells) / 2
    )


def _is_boxed(row: StoredRow, rules: Rules) -> bool:
    first = Box.around(row.cells[0])
    beyond = [
        Box(first.left, y, first.right, y)
        for y in (row.box.top - row.size * 1.5, row.box.bottom + row.size * 1.5)
    ]
    return rules.part(beyond[0], first) or rules.part(first, beyond[1])
