"""Puts a page's lines, tables and pictures in reading order.

The stored order is nearly always right, so it only yields where the page plainly says otherwise.
"""

from rulekeeper.importers.pdf.model import Box, Item, PageTable, Picture, Span
from rulekeeper.importers.pdf.spans import is_marker, on_one_line


def in_reading_order(stored: list[Span | PageTable], pictures: list[Picture]) -> list[Item]:
    flows = _flows(_whole_lines(stored))
    items = _downwards([item for flow in _left_first(flows) for item in flow])
    for picture in pictures:
        items.insert(_place_of(picture, items), picture)
    return items


def _whole_lines(stored: list[Span | PageTable]) -> list[Item]:
    """Joins the spans of each line.

    Outside a table, the spans of a line belong together. A bullet may be stored far from its words.
    """
    items: list[Item] = []
    for item in stored:
        last = items[-1] if items else None
        if isinstance(item, Span) and isinstance(last, Span) and _is_one_line(last, item):
            items[-1] = Span.of(last.words + item.words)
        else:
            items.append(item)
    for bullet in [item for item in items if isinstance(item, Span) and is_marker(item.plain)]:
        for index, line in enumerate(items):
            if (
                isinstance(line, Span)
                and line is not bullet
                and on_one_line(bullet.box, line.box)
                and line.box.left - bullet.box.right < line.size * 3
            ):
                items[index] = Span.of(bullet.words + line.words)
                items = [item for item in items if item is not bullet]
                break
    return items


def _is_one_line(before: Span, after: Span) -> bool:
    are_columns = (
        min(len(before.words), len(after.words)) > 4 and after.box.left - before.box.right > after.size * 1.5
    )
    return on_one_line(before.box, after.box) and not are_columns


def _flows(items: list[Item]) -> list[list[Item]]:
    """Runs that are stored from the top of a column downwards."""
    flows: list[list[Item]] = []
    for item in items:
        last = flows[-1][-1].box if flows else None
        if last and item.box.top > last.top and item.box.shared_width(Box.around(flows[-1][-5:])) > 0:
            flows[-1].append(item)
        else:
            flows.append([item])
    return flows


def _left_first(flows: list[list[Item]]) -> list[list[Item]]:
    """Reads the left of two runs first, also where the columns are stored a line of each at a time."""
    ordered: list[tuple[Box, list[Item]]] = []
    for flow in flows:
        box = Box.around(flow)
        beside = (
            index
            for index, (other, _) in enumerate(ordered)
            if box.right <= other.left
            and box.width > other.width * 0.6
            and (other.shared_height(box) > 0 or _is_under(box, ordered[index - 1][0] if index else None))
        )
        ordered.insert(next(beside, len(ordered)), (box, flow))
    return [flow for _, flow in ordered]


def _is_under(box: Box, upper: Box | None) -> bool:
    return bool(upper and abs(box.left - upper.left) < 20 and 0 < box.top - upper.bottom < 12)


def _downwards(items: list[Item]) -> list[Item]:
    """Orders the items so that whatever stands above something in its column comes before it."""
    waiting, ordered = list(range(len(items)))[::-1], []
    placed: set[int] = set()
    boxes = [item.box for item in items]
    while waiting:
        if (index := waiting[-1]) in placed:
            waiting.pop()
            continue
        box = boxes[index]
        above = [
            other
            for other, upper in enumerate(boxes)
            if upper.bottom - 3 < box.top
            and upper.top < box.top
            and other not in placed
            and upper.shared_width(box) > 3
        ]
        if above:
            waiting += above[::-1]
        else:
            placed.add(index)
            ordered.append(items[index])
    return ordered


def _place_of(picture: Picture, items: list[Item]) -> int:
    """Places a picture after the nearest thing above it in its column, or else before the nearest below."""
    column = [index for index, item in enumerate(items) if item.box.shared_width(picture.box) > 0]
    above = [index for index in column if items[index].box.middle < picture.box.top]
    if above:
        return above[-1] + 1
    return column[0] if column else sum(item.box.middle < picture.box.middle for item in items)
