"""Joins the parts of a table that goes on over a page or into the next column."""

from rulekeeper.importers.pdf.model import Box, Cell, Grid


def continued_rows(so_far: list[list[Cell]], last: Grid, grid: Grid) -> list[list[Cell]] | None:
    """The grid's rows in the table's columns, less a repeated header. None if it is another table.

    `last` is the part of the table that was read last.
    """
    header, rows = so_far[0], grid.rows
    if _words(rows[0]) == _words(header):
        rows = rows[1:]
    elif len(so_far) > 1 and _looks(rows[0]) == _looks(header) != _looks(so_far[-1]):
        return None
    if len(grid.rows[0]) == len(header):
        is_alike = rows is not grid.rows or _offset(last, grid) is not None
        return rows if is_alike else None
    places = _columns_of(grid, last) if len(last.rows[0]) == len(header) else None
    if places is None:
        return None
    return [[row[places.index(at)] if at in places else [] for at in range(len(header))] for row in rows]


def _offset(last: Grid, grid: Grid) -> float | None:
    """How far the grid stands to the side of the last part, if its columns are spaced like those."""
    pairs = list(zip(_columns(last), _columns(grid), strict=True))
    for shift in (0, grid.box.left - last.box.left):
        if all(min(a.right + shift, b.right) - max(a.left + shift, b.left) > -10 for a, b in pairs):
            return shift
    return None


def _columns_of(grid: Grid, last: Grid) -> list[int] | None:
    """Which column each of the grid's stands under, when some are empty on its page."""
    above = _columns(last)
    under = [[at for at, upper in enumerate(above) if upper.shared_width(box) > 0] for box in _columns(grid)]
    places = [found[0] for found in under if len(found) == 1]
    return places if len(set(places)) == len(under) else None


def _columns(grid: Grid) -> list[Box]:
    return [Box.around(span for cell in column for span in cell) for column in zip(*grid.rows, strict=True)]


def _words(row: list[Cell]) -> str:
    return " ".join(span.plain for cell in row for span in cell)


def _looks(row: list[Cell]) -> set[object]:
    return {cell[0].style for cell in row if cell}
