"""Sorts a page's words into those that a reader sees and those that are only stored.

A word may be unpainted, white on white, blacked out, clipped or on a hidden layer. One test finds them all:
the page looks the same there when it is drawn without its text.
"""

from typing import Any

import pypdfium2.raw as pdfium
from PIL import ImageChops
from PIL.Image import Image

from rulekeeper.importers.pdf.model import Box, Word

_MOST_PIXELS = 2_000  # along the longer side
_FAINTEST = 8  # of 255
_SMALLEST = 2  # points
_THRESHOLD = [0] * _FAINTEST + [255] * (256 - _FAINTEST)


class Ink:
    """Where a page has ink. Measuring it takes the text off the loaded page."""

    def __init__(self, page: Any, text_objects: list[Any]) -> None:
        self._scale = min(1, _MOST_PIXELS / max(page.get_size()))
        with_text = self._drawn(page)
        for text_object in text_objects:
            pdfium.FPDFPageObj_SetIsActive(text_object, False)
        self._background = self._drawn(page)
        self._text = ImageChops.difference(with_text, self._background).convert("L").point(_THRESHOLD)

    def shows(self, word: Word) -> bool:
        if word.unpainted or word.size < _SMALLEST:
            return False
        box, size = word.box, word.size
        if word.upright and any(map(str.isalnum, word.text.plain)):  # keep clear of its neighbours' ink
            inset = min(box.width / 4, size / 5)
            box = Box(box.left + inset, box.top + size / 4, box.right - inset, box.bottom - size / 5)
        return self._part(self._text, box).getbbox() is not None

    def has_print_under(self, word: Word) -> bool:
        """Returns whether something other than text, such as the scanned word, is drawn in its place."""
        counts = self._part(self._background, word.box).convert("L").histogram()
        shades = [shade for shade, count in enumerate(counts) if count]
        return bool(shades) and shades[-1] - shades[0] > 50

    def _drawn(self, page: Any) -> Image:
        image: Image = page.render(scale=self._scale).to_pil()
        return image

    def _part(self, image: Image, box: Box) -> Image:
        left, top, right, bottom = (edge * self._scale for edge in (box.left, box.top, box.right, box.bottom))
        across = [int(min(max(edge, 0), image.width)) for edge in (min(left, right), right + 1)]
        down = [int(min(max(edge, 0), image.height)) for edge in (top, bottom + 1)]
        return image.crop((across[0], down[0], max(across), max(down)))
