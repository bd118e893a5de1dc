"""Finds the lines between a table's columns, and deals each row's words out among them."""

from bisect import bisect
from itertools import groupby, pairwise

from rulekeeper.importers.pdf.model import Cell, Span
from rulekeeper.importers.pdf.rows import StoredRow

_WIDEST_SPACE = 0.42  # of the font's size, between two words of one cell


def find_borders(rows: list[StoredRow]) -> list[float]:
    """Finds the borders between the columns.

    Each border runs through the gaps of more rows than it cuts cells.
    """
    gaps = [gap for row in rows for gap in row.gaps]
    places = {round(x, 1) for left, right in gaps for x in (left + 0.3, right - 0.3)}
    phrases = [[phrase for span in row.spans for phrase in _phrases(span, [])] for row in rows]
    cut = {x: sum(any(left < x < right for left, right in row) for row in phrases) for x in places}
    borders = []
    while gaps:
        scores = {x: sum(left < x < right for left, right in gaps) - cut[x] * 0.99 for x in cut}
        best = max(scores, key=lambda x: (scores[x], x))
        if scores[best] <= 0:
            break
        borders.append(best)
        gaps = [(left, right) for left, right in gaps if not left < best < right]
    return sorted(borders)


def deal_out(row: StoredRow, borders: list[float]) -> tuple[list[Cell], bool]:
    """Cuts a row into cells, and says whether one lies across a border. Such a cell goes where it starts."""
    cells: list[Cell] = [[] for _ in range(len(borders) + 1)]
    is_across = False
    for cell in row.cells:
        stretches = [
            phrase for span in cell for phrase in _phrases(span, borders if _has_values(row) else [])
        ]
        reach = [(bisect(borders, left + 1), bisect(borders, right - 1)) for left, right in stretches]
        crossed = [(first, last) for first, last in reach if first < last]
        is_across = is_across or bool(crossed)
        merged = {column: min(crossed)[0] for first, last in crossed for column in range(first, last + 1)}
        for span in cell:
            columns = [bisect(borders, word.box.centre) for word in span.words]
            placed = zip((merged.get(column, column) for column in columns), span.words, strict=True)
            for column, words in groupby(placed, key=lambda pair: pair[0]):
                cells[column].append(Span.of([word for _, word in words]))
    return cells, is_across


def _has_values(row: StoredRow) -> bool:
    return len(row.cells) > 1 or row.spans[-1].plain[-1].isdigit()


def _phrases(span: Span, borders: list[float]) -> list[tuple[float, float]]:
    """Splits the span where it passes into another cell, as at a word that starts just at a border."""
    stretches = [(span.box.left, span.words[0].box.right)]
    for before, word in pairwise(span.words):
        is_space = word.box.left - before.box.right < span.size * _WIDEST_SPACE
        is_space = is_space and not any(0 < word.box.left - border < 0.8 for border in borders)
        stretches.append((stretches.pop()[0] if is_space else word.box.left, word.box.right))
    return stretches
