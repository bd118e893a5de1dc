"""Gives words what is drawn on or beside them: a strike, a link or a bullet."""

import ctypes
from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

import pypdfium2.raw as pdfium
from msgspec.structs import replace

from rulekeeper.importers.formats.styling import link_address
from rulekeeper.importers.pdf.frame import Frame
from rulekeeper.importers.pdf.model import Box, Word
from rulekeeper.importers.text import Style, Text


class Annotations:
    def __init__(self, page: Any, frame: Frame) -> None:
        self.strikes: list[Box] = []
        self.links: list[tuple[Box, str]] = []
        self.comments: list[str] = []
        self._frame = frame
        for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
            annotation = pdfium.FPDFPage_GetAnnot(page, index)
            kind = pdfium.FPDFAnnot_GetSubtype(annotation)
            if kind == pdfium.FPDF_ANNOT_LINK:
                self._add_link(annotation, page.pdf)
            elif kind != pdfium.FPDF_ANNOT_POPUP:
                self.comments += filter(None, [_string(annotation, b"Contents") or _string(annotation, b"V")])
            if kind == pdfium.FPDF_ANNOT_STRIKEOUT:
                self.strikes += (
                    Box(at.left, at.middle, at.right, at.middle) for at in self._areas(annotation)
                )
            pdfium.FPDFPage_CloseAnnot(annotation)

    def _add_link(self, annotation: Any, document: Any) -> None:
        action = pdfium.FPDFLink_GetAction(pdfium.FPDFAnnot_GetLink(annotation))
        buffer = ctypes.create_string_buffer(2_000)
        pdfium.FPDFAction_GetURIPath(document, action, buffer, len(buffer))
        if (link := link_address(buffer.value.decode(errors="replace"))).startswith(("http", "mailto:")):
            self.links += ((area, link) for area in self._areas(annotation))

    def _areas(self, annotation: Any) -> Iterator[Box]:
        quad, rectangle = pdfium.FS_QUADPOINTSF(), pdfium.FS_RECTF()
        if not (count := pdfium.FPDFAnnot_CountAttachmentPoints(annotation)):
            pdfium.FPDFAnnot_GetRect(annotation, rectangle)
            yield self._frame.box(rectangle.left, rectangle.bottom, rectangle.right, rectangle.top)
        for index in range(count):
            pdfium.FPDFAnnot_GetAttachmentPoints(annotation, index, quad)
            xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
            yield self._frame.box(min(xs), min(ys), max(xs), max(ys))


def _string(annotation: Any, key: bytes) -> str:
    buffer = (ctypes.c_ushort * (pdfium.FPDFAnnot_GetStringValue(annotation, key, None, 0) // 2))()
    pdfium.FPDFAnnot_GetStringValue(annotation, key, buffer, ctypes.sizeof(buffer))
    return bytes(buffer).decode("utf-16-le", "replace").strip("\0 ")


def with_links(words: list[Word], links: list[tuple[Box, str]]) -> list[Word]:
    linked = []
    for word in words:
        link = next((link for area, link in links if area.holds(word.box)), "")
        styles = tuple(replace(style, link=link) for style in word.text.styles) if link else ()
        linked.append(replace(word, text=Text(word.text.plain, styles)) if link else word)
    return linked


def with_strikes(words: list[Word], lines: list[Box]) -> list[Word]:
    """Marks the letters that are struck through.

    A PDF has no struck text, only a line that runs through the middle of some letters.
    """
    level = _ByHeight([line for line in lines if line.width > max(line.height, 2)])
    marked = []
    for word in words:
        box, count = word.box, len(word.text)
        through = (
            level.between(box.top + word.size * 0.35, box.top + word.size * 0.68) if word.upright else []
        )
        if through := [line for line in through if line.shared_width(box) > box.width / count * 0.6]:
            centres = (box.left + box.width * (at + 0.5) / count for at in range(count))
            styles = tuple(
                replace(style, struck=any(line.left <= x <= line.right for line in through))
                for style, x in zip(word.text.styles, centres, strict=True)
            )
            word = replace(word, text=Text(word.text.plain, styles))
        marked.append(word)
    return marked


def with_bullets(words: list[Word], dots: list[Box]) -> list[Word]:
    """Turns the dots drawn before words into bullets.

    Browsers draw a list's bullets as shapes, not as characters.
    """
    found: list[Word] = []
    by_height = _ByHeight(dots)
    for word in words:
        box, size = word.box, word.size
        if not found or found[-1].box.shared_height(box) < size / 2:
            near = by_height.between(box.top + size * 0.25, box.bottom - size * 0.2)
            if dot := next((dot for dot in near if 1 < box.left - dot.right < size * 2), None):
                bullet = Text.of("•", Style(size=size))
                found.append(Word(bullet, Box(dot.left, box.top, dot.right, box.bottom)))
        found.append(word)
    return found


class _ByHeight:
    def __init__(self, boxes: list[Box]) -> None:
        self._boxes = sorted(boxes, key=lambda box: box.middle)
        self._middles = [box.middle for box in self._boxes]

    def between(self, top: float, bottom: float) -> list[Box]:
        return self._boxes[bisect_left(self._middles, top) : bisect_left(self._middles, bottom)]
