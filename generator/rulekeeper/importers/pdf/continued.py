"""Joins the parts of a table that goes on over a page or into the next column."""

from rulekeeper.importers.pdf.model import Box, Cell, PageTable


def continued_rows(so_far: list[list[Cell]], last: PageTable, grid: PageTable) -> list[list[Cell]] | None:
    """Fits the grid's rows to the table's columns, less a repeated header. Returns None for another table.

    `last` is the part of the table that was read last.
    """
    header, rows = so_far[0], list(grid.rows)
    if _words(rows[0]) == _words(header):
        rows = rows[1:]
    elif len(so_far) > 1 and _looks(rows[0]) == _looks(header) != _looks(so_far[-1]):
        return None
    if len(grid.rows[0]) == len(header):
        is_alike = len(rows) < len(grid.rows) or _is_spaced_alike(last, grid)
        return rows if is_alike else None
    places = _columns_of(grid, last) if len(last.rows[0]) == len(header) else None
    if places is None:
        return None
    return [[row[places.index(at)] if at in places else [] for at in range(len(header))] for row in rows]


def is_rest_of_row(above: list[Cell], row: list[Cell]) -> bool:
    """Returns whether a page's first row is only the overflow of the last row on the page before."""
    pairs = [(upper, lower) for upper, lower in zip(above, row, strict=True) if lower]
    is_partial = len(pairs) < sum(map(bool, above)) and all(upper for upper, _ in pairs)
    has_value = any(len(lower[0].words) == 1 and lower[0].plain[-1].isdigit() for _, lower in pairs)
    runs_on = any(lower[0].plain[0].islower() for _, lower in pairs)
    return is_partial and not has_value and (runs_on or (len(pairs) == 1 and not row[0]))


def _is_spaced_alike(last: PageTable, grid: PageTable) -> bool:
    """Returns whether the columns stand like those of the last part, if perhaps further to one side."""
    pairs = list(zip(_columns(last), _columns(grid), strict=True))
    return any(
        all(min(a.right + shift, b.right) - max(a.left + shift, b.left) > -10 for a, b in pairs)
        for shift in (0, grid.box.left - last.box.left)
    )


def _columns_of(grid: PageTable, last: PageTable) -> list[int] | None:
    """Matches each of the grid's columns to one of the table's, when some are empty on its page."""
    above = _columns(last)
    under = [[at for at, upper in enumerate(above) if upper.shared_width(box) > 0] for box in _columns(grid)]
    places = [found[0] for found in under if len(found) == 1]
    return places if len(set(places)) == len(under) else None


def _columns(grid: PageTable) -> list[Box]:
    return [Box.around(span for cell in column for span in cell) for column in zip(*grid.rows, strict=True)]


def _words(row: list[Cell]) -> str:
    return " ".join(span.plain for cell in row for span in cell)


def _looks(row: list[Cell]) -> set[object]:
    return {cell[0].style for cell in row if cell}
