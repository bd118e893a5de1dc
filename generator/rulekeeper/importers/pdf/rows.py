"""Reads a table row from the spans' stored order: down each cell, then up and right to the next."""

from itertools import pairwise

from msgspec import Struct

from rulekeeper.importers.pdf.model import Box, Cell, Span

_MOST_LINES = 40  # in one cell


class Rules:
    """A page's level ruled lines, and the edges of its shaded rows."""

    def __init__(self, rules: list[Box]) -> None:
        self._level = [rule for rule in rules if rule.width > max(rule.height, 6)]

    def part(self, upper: Box, lower: Box) -> bool:
        """Returns whether a ruled line that is more than an underline runs between the two."""
        return any(
            upper.bottom - 1 < rule.middle < lower.top + 1.5
            and rule.left < upper.left + 1
            and rule.right > upper.right - 1
            and rule.width > upper.width + 3
            for rule in self._level
        )


class StoredRow(Struct, frozen=True):
    cells: list[Cell]  # only those with words
    box: Box

    @property
    def spans(self) -> list[Span]:
        return [span for cell in self.cells for span in cell]

    @property
    def size(self) -> float:
        return min(cell[0].size for cell in self.cells)

    @property
    def gaps(self) -> list[tuple[float, float]]:
        return [(a.right, b.left) for a, b in pairwise(map(Box.around, self.cells))]


def read_row(spans: list[Span], start: int, rules: Rules) -> StoredRow:
    """Reads the row that starts at this span. A span with nothing beside it is a row of one cell."""
    cells = [[spans[start]]]
    if is_side_title(spans, start):
        return StoredRow(cells, spans[start].box)
    row = cell = spans[start].box
    wall = float("-inf")  # the right edge of the cell before
    for span in spans[start + 1 : start + 1 + _MOST_LINES * 10]:
        box = span.box
        if box.left > cell.right and _is_beside(box, row):
            wall, cell = cell.right, box
            cells.append([span])
        elif box.left > wall and len(cells[-1]) < _MOST_LINES and _goes_on(cells, span, row, rules):
            cells[-1].append(span)
            cell = Box.around(cells[-1])
        elif _is_under_both(cells, span):
            cells[-2:] = [[*cells[-2], *cells[-1], span]]
            wall, cell = Box.around(cells[-2]).right, Box.around(cells[-1])
        else:
            break
        row = Box(row.left, min(row.top, box.top), max(row.right, box.right), max(row.bottom, box.bottom))
    if len(cells) > 1 and _is_aligned(cells):
        return StoredRow(cells, row)
    return StoredRow([[spans[start]]], spans[start].box)


def is_side_title(spans: list[Span], index: int) -> bool:
    """Recognises text that runs up the side of a table.

    A header's turned cells differ: they come after its first cell, or all together.
    """
    return [span.words[0].upright for span in spans[index : index + 2]] == [False, True]


def _is_beside(box: Box, row: Box) -> bool:
    """Returns whether the box is level with the row.

    A tall cell may start well above the others, if they are centred on it.
    """
    return row.top - box.height * 14 < box.top < row.bottom - box.height * 0.3


def _goes_on(cells: list[Cell], span: Span, row: Box, rules: Rules) -> bool:
    last = cells[-1][-1]
    if last.box.shared_height(span.box) > span.size / 2:  # a wide space inside a cell's later line
        return len(cells[-1]) > 1 and 0 < span.box.left - last.box.right < span.size * 2
    gap, size = span.box.top - last.box.bottom, max(span.size, last.size)
    if gap < -size / 2 or span.box.shared_width(Box.around(cells[-1])) <= 0 or rules.part(last.box, span.box):
        return False
    if len(cells) == 1:
        return gap < size * 0.75 and abs(span.size - last.size) < size * 0.25
    if not span.style.bold and all(cell[0].style == last.style for cell in cells) and last.style.bold:
        return False  # the header ends here
    return gap < size * (2 if span.box.middle < row.bottom else 1.1)


def _is_under_both(cells: list[Cell], span: Span) -> bool:
    """Returns whether the last two cells were only one justified line, which this one continues."""
    if len(cells) < 3 or len(cells[-1]) + len(cells[-2]) > 2:
        return False
    before, after, size = cells[-2][0].box, cells[-1][0].box, span.size
    is_next_line = abs(span.box.left - before.left) < 1 and 0 <= span.box.top - before.bottom < size / 2
    return is_next_line and after.left - before.right < size * 2 and span.box.right > before.right


def _is_aligned(cells: list[Cell]) -> bool:
    """Returns whether the cells share their top, middle or bottom.

    If they do not, the first has taken in a line above.
    """
    first, others = Box.around(cells[0]), [Box.around(cell) for cell in cells[1:]]
    slack = cells[0][0].size * 0.45
    if first.top > min(box.top for box in others) - slack:
        return all(box.shared_height(first) > -slack * 4 for box in others)
    top, below = cells[0][0], cells[0][min(1, len(cells[0]) - 1)]
    if top.style != below.style:
        return False
    if top is below or any(abs(box.middle - first.middle) < slack for box in others):
        return True
    is_wrapped = top.box.right + below.words[0].box.width + slack * 4 > others[0].left
    return is_wrapped and not top.plain.endswith((".", ":"))
