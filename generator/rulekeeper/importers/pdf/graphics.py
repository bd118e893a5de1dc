"""What a page draws besides its words: ruled lines, shaded areas, bullets, drawings and images."""

import ctypes
from collections.abc import Iterator
from typing import Any

import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix

from rulekeeper.importers.pdf.frame import Frame
from rulekeeper.importers.pdf.model import Box

_THICKEST_LINE = 2.5
_LARGEST_DOT = 7
_DEEPEST_FORM = 15
_MOST_SEGMENTS = 2_000  # of one path, if it is a table's grid


class Graphics:
    def __init__(self, page: Any, frame: Frame) -> None:
        self.text_objects: list[Any] = []
        self.images: list[Box] = []
        self.lines: list[Box] = []  # thin, and level or upright
        self.edges: list[Box] = []  # of shaded areas
        self.dots: list[Box] = []
        self.curves: list[Box] = []  # any other shape
        self._frame = frame
        self._numbers = [ctypes.c_float() for _ in range(4)]
        count = pdfium.FPDFPage_CountObjects(page)
        for index in range(count):
            self._add(pdfium.FPDFPage_GetObject(page, index), PdfMatrix(), 0)

    def _add(self, item: Any, outer: Any, depth: int) -> None:
        kind = pdfium.FPDFPageObj_GetType(item)
        if kind == pdfium.FPDF_PAGEOBJ_TEXT:
            self.text_objects.append(item)
        elif kind == pdfium.FPDF_PAGEOBJ_IMAGE:
            self.images.append(self._bounds(item, outer))
        elif kind == pdfium.FPDF_PAGEOBJ_PATH:
            self._add_path(item, outer)
        elif kind == pdfium.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_FORM:
            inner = _matrix(item).multiply(outer)
            for index in range(pdfium.FPDFFormObj_CountObjects(item)):
                self._add(pdfium.FPDFFormObj_GetObject(item, index), inner, depth + 1)

    def _add_path(self, path: Any, outer: Any) -> None:
        box, count = self._bounds(path, outer), pdfium.FPDFPath_CountSegments(path)
        is_small = max(box.width, box.height) <= _LARGEST_DOT
        if is_small and min(box.width, box.height) > 1.5 and abs(box.width - box.height) < 1:
            self.dots.append(box)
        elif min(box.width, box.height) <= _THICKEST_LINE:
            self.lines.append(box)
        elif count > _MOST_SEGMENTS or (sides := self._sides(path, outer, count)) is None:
            self.curves.append(box)
        else:
            fill, stroke = ctypes.c_int(), ctypes.c_int()
            pdfium.FPDFPath_GetDrawMode(path, fill, stroke)
            (self.lines if stroke.value else self.edges).extend(sides)

    def _sides(self, path: Any, outer: Any, count: int) -> list[Box] | None:
        """Returns the level and upright strokes of a box or a grid, rounded or not, or else None."""
        sides, slanted = [], 0.0
        last = (0.0, 0.0)
        for kind, point in self._points(path, outer, count):
            (left, right), (top, bottom) = (sorted(pair) for pair in zip(last, point, strict=True))
            if kind == pdfium.FPDF_SEGMENT_LINETO and min(right - left, bottom - top) < 0.5:
                sides.append(Box(left, top, right, bottom))
            elif kind != pdfium.FPDF_SEGMENT_MOVETO:
                slanted += right - left + bottom - top
                if slanted > 150:
                    return None
            last = point
        return sides if slanted < sum(side.width + side.height for side in sides) / 3 else None

    def _points(self, path: Any, outer: Any, count: int) -> Iterator[tuple[int, tuple[float, float]]]:
        matrix, (x, y) = _matrix(path).multiply(outer), self._numbers[:2]
        for index in range(count):
            segment = pdfium.FPDFPath_GetPathSegment(path, index)
            pdfium.FPDFPathSegment_GetPoint(segment, x, y)
            yield (
                pdfium.FPDFPathSegment_GetType(segment),
                self._frame.point(*matrix.on_point(x.value, y.value)),
            )

    def _bounds(self, item: Any, outer: Any) -> Box:
        pdfium.FPDFPageObj_GetBounds(item, *self._numbers)
        return self._frame.box(*outer.on_rect(*(number.value for number in self._numbers)))


def _matrix(item: Any) -> Any:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(item, matrix)
    return PdfMatrix.from_raw(matrix)
