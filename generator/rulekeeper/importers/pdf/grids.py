"""Makes a grid of cells from a table's stored rows, joining what is one cell on the page."""

from itertools import pairwise

from rulekeeper.importers import phrases
from rulekeeper.importers.pdf.columns import deal_out
from rulekeeper.importers.pdf.model import Box, Cell, PageTable
from rulekeeper.importers.pdf.rows import Rules, StoredRow


def make_grid(rows: list[StoredRow], borders: list[float], rules: Rules) -> PageTable:
    dealt = [deal_out(row, borders) for row in rows]
    parted = [
        any(rules.part(cell[-1].box, lower.box) for cell in upper.cells) for upper, lower in pairwise(rows)
    ]
    gaps = [lower.box.top - upper.box.bottom for upper, lower in pairwise(rows)]
    is_ruled = sum(parted) > max(2, len(parted) / 3)
    grid = [dealt[0][0]]
    for (cells, _), row, gap, is_parted in zip(dealt[1:], rows[1:], gaps, parted, strict=True):
        is_parted |= len(grid) == 1 and not _looks_like(row, rows[0])  # the header ends here
        is_tight = gap < row.size * 0.6 and gap < max(gaps) - row.size * 0.2
        if (
            not is_parted
            and gap < row.size * 0.75
            and _is_wrapped(grid[-1], cells, is_tight=is_tight, is_ruled=is_ruled)
        ):
            grid[-1] = [upper + lower for upper, lower in zip(grid[-1], cells, strict=True)]
        else:
            grid.append(cells)
    doubts = [
        f"{phrases.excerpt(_straddler(row, borders))} lies across several columns, and is now in the first"
        for row, (_, is_across) in zip(rows, dealt, strict=True)
        if is_across and (len(row.cells) > 1 or any(map(str.isdigit, row.spans[0].plain)))
    ]
    return PageTable(_without_stray_columns(grid), Box.around(rows), doubts[0] if doubts else "")


def side_by_side_lists(row: StoredRow) -> PageTable | None:
    """Reads a table that is stored a column at a time: short, level lines, some of them numbers."""
    columns = row.cells
    if len(columns) < 2 or len(columns[0]) < 3 or any(len(column) != len(columns[0]) for column in columns):
        return None
    lines = list(zip(*columns, strict=True))
    is_level = all(abs(span.box.bottom - line[0].box.bottom) < 2 for line in lines for span in line)
    has_numbers = any(
        all(phrases.RANGE.match(span.plain) and len(span.words) < 4 for span in column[1:])
        for column in columns
    )
    return (
        PageTable([[[span] for span in line] for line in lines], row.box)
        if is_level and has_numbers
        else None
    )


def _is_wrapped(above: list[Cell], cells: list[Cell], *, is_tight: bool, is_ruled: bool) -> bool:
    """Returns whether the line continues the row above. Some programs store a table a line at a time."""
    pairs = [(upper, lower) for upper, lower in zip(above, cells, strict=True) if lower]
    if not all(upper for upper, _ in pairs):
        return False
    if any(
        phrases.RANGE.fullmatch(upper[-1].plain) and phrases.RANGE.fullmatch(lower[0].plain)
        for upper, lower in pairs
    ):
        return False
    runs_on = [lower[0].plain[0].islower() or phrases.dangles(upper[-1].plain) for upper, lower in pairs]
    if len(pairs) == sum(map(bool, above)):
        return is_tight and (is_ruled or all(runs_on))
    if len(pairs) > 1 and not any(runs_on):  # a row under a first cell that spans both
        return False
    return is_tight or is_ruled or (not cells[0] if len(pairs) == 1 and not runs_on[0] else all(runs_on))


def _looks_like(row: StoredRow, other: StoredRow) -> bool:
    return bool({span.style for span in row.spans} & {span.style for span in other.spans})


def _straddler(row: StoredRow, borders: list[float]) -> str:
    spans = [span for span in row.spans if any(span.box.left < border < span.box.right for border in borders)]
    return spans[0].plain


def _without_stray_columns(grid: list[list[Cell]]) -> list[list[Cell]]:
    """Joins neighbouring columns that are really one.

    A centred header may stand clear of its short cells, and so seem to have a column of its own.
    """
    columns = [list(column) for column in zip(*grid, strict=True) if any(column)]
    kept = columns[:1]
    for column in columns[1:]:
        pair = (kept[-1], column)
        if any(a[0] and not any(a[1:]) and not b[0] for a, b in (pair, pair[::-1])) and len(columns) > 2:
            kept[-1] = [left + right for left, right in zip(*pair, strict=True)]
        else:
            kept.append(column)
    return [list(row) for row in zip(*kept, strict=True)]
