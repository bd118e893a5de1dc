"""The look of a run of text, from its font, size and colour."""

import ctypes
import math
import re
from functools import lru_cache
from typing import Any

import pypdfium2.raw as pdfium
from msgspec import Struct

from rulekeeper.importers.pdf.frame import Frame, angle
from rulekeeper.importers.text import Style

# TeX's fonts say bold with BX, and italic with TI or SL.
_BOLD = re.compile(
    r"bold|black|heavy|demi|-bd|-medi(?!um)|^(?:cm|ec|sf)\w*(?:bx|sx|rb)|^cmb\d|[a-z]TB$", re.I
)
_ITALIC = re.compile(r"(?i:ital|obli|slant|kursiv)|It$|^(?:CM|EC|SF)\w*(?:TI|SL|BI)\d|[a-z]TI$")
_FAMILY = re.compile(r"[A-Z]{2,}(?![a-z])|[A-Za-z][a-z]*")
_ITALIC_FLAG, _BOLD_FLAG = 1 << 6, 1 << 18
_UNPAINTED = (pdfium.FPDF_TEXTRENDERMODE_INVISIBLE,)


class TextStyle(Struct, frozen=True):
    """What the characters of one text object share."""

    style: Style
    baseline: float
    upright: bool
    unpainted: bool


class RunReader:
    def __init__(self, text_page: Any, frame: Frame) -> None:
        self._text_page, self._frame = text_page.raw, frame
        self._fonts: dict[int, tuple[str, bool, bool]] = {}
        self._matrix = pdfium.FS_MATRIX()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._colour = [ctypes.c_uint() for _ in "rgba"]

    def read(self, index: int, text_object: Any, height: float) -> TextStyle:
        """Reads the style of the run that starts at this character, whose box has this height."""
        page, matrix = self._text_page, self._matrix
        pdfium.FPDFText_GetMatrix(page, index, matrix)
        pdfium.FPDFText_GetCharOrigin(page, index, self._x, self._y)
        pdfium.FPDFText_GetFillColor(page, index, *self._colour)
        scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(matrix.a, matrix.b) or 1)
        size = abs(pdfium.FPDFText_GetFontSize(page, index)) * scale
        if size < height / 4:  # a bitmap font keeps its scale to itself
            size = height
        mode = pdfium.FPDFTextObj_GetTextRenderMode(text_object)
        family, bold, italic = self._font(pdfium.FPDFTextObj_GetFont(text_object))
        is_leaning = abs(matrix.a * matrix.c + matrix.b * matrix.d) > 0.1 * scale**2
        red, green, blue, alpha = (part.value for part in self._colour)
        style = _style(
            f"{family} {red // 64}{green // 64}{blue // 64}",
            max(round(size * 2) / 2, 0.5),
            bold or mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE,
            italic or is_leaning,
        )
        is_upright = abs((angle(matrix) - self._frame.rotation + 180) % 360 - 180) < 10
        unpainted = mode in _UNPAINTED or (alpha == 0 and mode == pdfium.FPDF_TEXTRENDERMODE_FILL)
        return TextStyle(style, self._frame.point(self._x.value, self._y.value)[1], is_upright, unpainted)

    def _font(self, font: Any) -> tuple[str, bool, bool]:
        """Returns the font's family, and whether it is bold and italic."""
        if (key := address(font)) not in self._fonts:
            buffer = ctypes.create_string_buffer(256)
            pdfium.FPDFFont_GetBaseFontName(font, buffer, len(buffer))
            name = buffer.value.decode("latin-1").rpartition("+")[2]  # after a subset's prefix
            flags = max(pdfium.FPDFFont_GetFlags(font), 0)
            family = _FAMILY.match(name)
            self._fonts[key] = (
                (family[0][:2] if family[0].isupper() else family[0]) if family else "",
                bool(_BOLD.search(name) or flags & _BOLD_FLAG),
                bool(_ITALIC.search(name) or flags & _ITALIC_FLAG),
            )
        return self._fonts[key]


def address(pointer: Any) -> int:
    """Identifies one of PDFium's objects; 0 for none."""
    return ctypes.addressof(pointer.contents) if pointer else 0


@lru_cache(maxsize=1024)
def _style(face: str, size: float, bold: bool, italic: bool) -> Style:
    return Style(bold=bold, italic=italic, size=size, face=face)
