"""Turns PDF coordinates into those of the page as it is read, whichever way up it is stored."""

import math
from collections import Counter
from typing import Any

import pypdfium2.raw as pdfium

from rulekeeper.importers.pdf.model import Box


class Frame:
    def __init__(self, page: Any) -> None:
        left, bottom, right, top = page.get_bbox()
        self.rotation: int = page.get_rotation()
        self._matrix = {
            0: (1, 0, 0, -1, -left, top),
            90: (0, 1, 1, 0, -bottom, -left),
            180: (-1, 0, 0, 1, right, -bottom),
            270: (0, -1, -1, 0, top, right),
        }[self.rotation]
        self.page = self.box(left, bottom, right, top)

    def point(self, x: float, y: float) -> tuple[float, float]:
        a, b, c, d, e, f = self._matrix
        return a * x + c * y + e, b * x + d * y + f

    def box(self, left: float, bottom: float, right: float, top: float) -> Box:
        (x0, y0), (x1, y1) = self.point(left, top), self.point(right, bottom)
        if x0 > x1:
            x0, x1 = x1, x0
        return Box(x0, y0, x1, y1) if y0 < y1 else Box(x0, y1, x1, y0)


def text_rotation(text_page: Any) -> int | None:
    """Finds the quarter turn that makes most of the page's text upright. Returns None if it has no text."""
    count, matrix = text_page.count_chars(), pdfium.FS_MATRIX()
    turns: Counter[int] = Counter()
    for index in range(0, count, count // 50 + 1):
        if not pdfium.FPDFText_IsGenerated(text_page, index):
            pdfium.FPDFText_GetMatrix(text_page, index, matrix)
            turns[round(angle(matrix) / 90) * 90 % 360] += 1
    return max(turns, key=turns.__getitem__, default=None)


def angle(matrix: Any) -> float:
    """Returns the matrix's rotation in degrees, anticlockwise."""
    return math.degrees(math.atan2(matrix.b, matrix.a))
