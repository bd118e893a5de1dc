"""Decides how far a table reaches: which of the rows that follow its first one belong to it."""

from itertools import pairwise
from statistics import median

from rulekeeper.importers.find.headings import SECTION_NUMBER
from rulekeeper.importers.pdf.model import Box, Span
from rulekeeper.importers.pdf.rows import Rules, StoredRow, is_side_title, read_row

_MOST_LONE_ROWS = 3  # rows of one cell in a run, such as a group's name


def gather_rows(spans: list[Span], index: int, rules: Rules, body_size: float) -> list[StoredRow]:
    rows = [read_row(spans, index, rules)]
    if len(rows[0].cells) == 1 or is_text(rows[0], body_size):
        return rows
    title = spans[index - 1] if index else None
    index += len(rows[0].spans)
    lone: list[StoredRow] = []
    while index < len(spans) and len(lone) <= _MOST_LONE_ROWS:
        row = read_row(spans, index, rules)
        if (
            is_side_title(spans, index)
            or is_text(row, body_size)
            or not _is_next(row, (lone or rows)[-1], rows)
        ):
            break
        if len(row.cells) > 1:
            is_set_off = lone or row.box.top - rows[-1].box.bottom > _usual_gap(rows) + row.size
            if is_set_off and len(rows) > 1 and not is_in_line([_last_full(rows), row], share=0.75):
                break
            if not _fits(row, rows) or _is_new_header(row, rows):
                break
            rows, lone = [*rows, *lone, row], []
        elif not lone and _is_overflow(row, rows):
            rows.append(row)
        elif title and _is_like_title(row.spans[0], title, rows):
            break
        else:
            lone.append(row)
        index += len(row.spans)
    return rows


def _usual_gap(rows: list[StoredRow]) -> float:
    """Returns the gap between rows. The larger ones count: a table may be stored a line at a time."""
    gaps = sorted(lower.box.top - upper.box.bottom for upper, lower in pairwise(rows[-12:]))
    return gaps[len(gaps) * 3 // 4] if gaps else rows[0].size * 0.9


def _is_next(row: StoredRow, above: StoredRow, rows: list[StoredRow]) -> bool:
    """Returns whether the row is close under the table, and in the table's size."""
    gap, size = row.box.top - above.box.bottom, max(other.size for other in rows[:2])
    usual = _usual_gap(rows)
    table = Box.around(rows)
    if len(row.cells) == 1 and len(rows[-1].cells) > 1:
        words = row.spans[0]
        is_sentence = (
            row.box.right > rows[-1].gaps[0][1] and words.plain.endswith((".", ":")) and len(words.words) > 5
        )
        if (
            (is_sentence and row.box.left < rows[-1].gaps[0][0])
            or row.size > size * 1.15
            or gap > usual + size * 0.6
        ):
            return False
    return (
        -size * 0.6 < gap < max(usual * 1.5 + size, size * 2.6)
        and row.box.shared_width(table) > 0
        and row.size < size * 1.35
    )


def _fits(row: StoredRow, rows: list[StoredRow]) -> bool:
    """Returns whether most of the row's gaps lie under gaps of the rows above."""
    is_new_look = len(rows) > 1 and all(row.spans[0].style != other.spans[0].style for other in rows[-4:])
    if is_new_look and any(
        s.box.left < a and b < s.box.right for s in row.spans for a, b in _last_full(rows).gaps
    ):
        return False  # a note in a box of its own
    known = [gap for other in (rows[0], *rows[-4:]) for gap in other.gaps]
    shared = sum(any(min(right, b) - max(left, a) > 1 for a, b in known) for left, right in row.gaps)
    return shared * 2 >= min(len(row.gaps), max(len(other.gaps) for other in rows))


def _is_new_header(row: StoredRow, rows: list[StoredRow]) -> bool:
    """Recognises a row that repeats the header or has its look. A row of totals, with numbers, is none."""
    if len(rows) < 2:
        return False
    words = [span.plain for span in row.spans]
    looks = {cell[0].style for cell in row.cells}
    body = {cell[0].style for cell in _last_full(rows).cells[1:]}
    is_alike = looks == {cell[0].style for cell in rows[0].cells} and not looks & body
    is_apart = row.box.top - rows[-1].box.bottom > _usual_gap(rows) + row.size / 2 or len(rows[-1].cells) == 1
    has_numbers = any(word.lstrip("+-").isdecimal() for word in words)
    return words == [span.plain for span in rows[0].spans] or (is_alike and (is_apart or not has_numbers))


def _is_like_title(span: Span, title: Span, rows: list[StoredRow]) -> bool:
    """Recognises the next table's title, which looks like the line above this one and like nothing in it."""
    is_own_look = all(span.style != other.style for row in rows[:3] for other in row.spans)
    return span.style == title.style and span.style.bold and is_own_look


def _last_full(rows: list[StoredRow]) -> StoredRow:
    return next(row for row in reversed(rows) if len(row.cells) > 1)


def _is_overflow(row: StoredRow, rows: list[StoredRow]) -> bool:
    """Recognises a lone line as the rest of a cell above it, or as a row with only a later column filled."""
    above = _last_full(rows)
    span, gap = row.spans[0], row.box.top - rows[-1].box.bottom
    under = [cell for cell in above.cells if Box.around(cell).shared_width(span.box) > 0]
    if len(under) != 1 or span.size != under[0][-1].size:
        return False
    if under[0] is above.cells[0] and abs(span.box.left - Box.around(rows).left) < span.size:
        return gap < span.size * 0.4 and span.plain[0].islower()
    return gap < span.size * 1.5 and abs(span.box.left - under[0][-1].box.left) < span.size * 2


def is_text(row: StoredRow, body_size: float) -> bool:
    """Recognises two columns of running text, two lists, or a heading with its number."""
    if len(row.cells) == 1:
        return False
    first, second = row.cells[0][0], row.cells[1][0]
    if len(row.cells) == 2 and SECTION_NUMBER.fullmatch(f"{first.plain.rstrip('.')}. "):
        is_prominent = first.style == second.style and (first.style.bold or first.size > body_size * 1.05)
        if is_prominent and len(row.cells[1]) < 3 and second.box.left - first.box.right < first.size * 2.5:
            return True
    if all(median(len(span.words) for span in cell) > 3 for cell in row.cells):
        runs_on = second.plain[0].islower() and len(row.spans) > 2
        return runs_on or all(len(cell) > 7 for cell in row.cells) or first.plain.startswith("• ")
    return first.plain.startswith("• ")


def is_in_line(rows: list[StoredRow], share: float = 0.5) -> bool:
    """Returns whether most cells share an edge or their centre with one above, as gaps in prose do not."""
    boxes = [[cell[0].box for cell in row.cells[1:]] for row in rows]
    in_line = [
        any(min(abs(a.left - b.left), abs(a.centre - b.centre), abs(a.right - b.right)) < 1.5 for a in upper)
        for upper, lower in pairwise(boxes)
        for b in lower
    ]
    return sum(in_line) >= len(in_line) * share
