"""Gathers a page's characters into words, in the order in which the file stores them."""

import ctypes
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import pypdfium2.raw as pdfium
from msgspec import Struct
from msgspec.structs import replace

from rulekeeper.importers.pdf.fonts import RunReader, TextStyle, address
from rulekeeper.importers.pdf.frame import Frame
from rulekeeper.importers.pdf.model import Box, Word
from rulekeeper.importers.text import Style, Text

_LINE_END_HYPHENS = (2, 0xFFFE, 0xAD)  # PDFium's own two, and the soft hyphen
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_WIDTHLESS = "\u200b\u200c\u200d\u2060\ufeff"
_SPACE = 0.12  # of the font's size: a wider gap between letters is a space


class _Letter(Struct):
    letters: str
    box: Box
    run: TextStyle
    after_space: bool  # one that the file holds
    after_gap: bool  # a space that PDFium has guessed


def read_words(text_page: Any, text_objects: list[Any], frame: Frame) -> list[Word]:
    words = [
        _word(letters)
        for line in _unbroken(_letters(text_page, _after_spaces(text_objects), frame))
        for letters in _spaced(line)
    ]
    # A shadow or an outline is the same word, drawn again nearly in the same place.
    seen: dict[str, list[Box]] = {}
    kept = []
    for word in words:
        boxes, near = seen.setdefault(word.text.plain, []), min(word.size / 5, word.box.width / 2)
        if not any(abs(box.left - word.box.left) + abs(box.top - word.box.top) < near for box in boxes[-30:]):
            boxes.append(word.box)
            kept.append(word)
    return kept


def _after_spaces(text_objects: list[Any]) -> set[int]:
    """Finds the text objects that follow a lone space, which PDFium leaves out of a page's text."""
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    return {
        address(following)
        for text_object, following in pairwise(text_objects)
        if pdfium.FPDFPageObj_GetBounds(text_object, left, bottom, right, top)
        and right.value - left.value < 0.01
    }


def _letters(text_page: Any, after_spaces: set[int], frame: Frame) -> Iterator[_Letter]:
    page, runs, rectangle = text_page.raw, RunReader(text_page, frame), pdfium.FS_RECTF()
    current, run, after_space, after_gap = 0, None, False, False
    for index in range(text_page.count_chars()):
        letters = _decoded(pdfium.FPDFText_GetUnicode(page, index))
        if letters.isspace():
            after_space = after_space or not pdfium.FPDFText_IsGenerated(page, index)
            after_gap = after_gap or letters == " "
            continue
        text_object = pdfium.FPDFText_GetTextObject(page, index)
        if letters in _WIDTHLESS or not text_object:
            continue
        pdfium.FPDFText_GetLooseCharBox(page, index, rectangle)
        box = frame.box(rectangle.left, rectangle.bottom, rectangle.right, rectangle.top)
        if run is None or address(text_object) != current:
            current, run = address(text_object), runs.read(index, text_object, box.height)
            after_space = after_space or current in after_spaces
        if "\uf020" < letters < "\uf100" and run.style.face.startswith("Symbol "):
            letters = _in_symbol_font(letters)
        yield _Letter(letters, box, run, after_space, after_gap)
        after_space = after_gap = False


def _decoded(code: int) -> str:
    if code in _LINE_END_HYPHENS:
        return "-"
    if code > 0x10FFFF or (code < 32 and code not in (9, 10, 13)):
        return "\ufffd"
    return _LIGATURES.get(code) or chr(code)


def _in_symbol_font(sign: str) -> str:
    """Returns the character that a private code stands for.

    Word stores the Symbol font's ×, ≥ and Greek letters at private codes.
    """
    from mammoth.docx.dingbats import dingbats

    return chr(dingbats.get(("Symbol", ord(sign) - 0xF000), ord(sign)))


def _unbroken(letters: Iterator[_Letter]) -> Iterator[list[_Letter]]:
    """Runs of letters with no stored space, no change of line and no wide gap."""
    line: list[_Letter] = []
    for letter in letters:
        if letter.after_space and _is_inside_word(line, letter):
            letter.after_space = letter.after_gap = False
        if line and (letter.after_space or not _adjoins(line[-1], letter)):
            yield line
            line = []
        line.append(letter)
    if line:
        yield line


def _is_inside_word(line: list[_Letter], letter: _Letter) -> bool:
    """Returns whether the space before this letter is a false one.

    Some programs store a space of no width after a ligature, as in "Diffi culty".
    """
    if len(line) < 2 or line[-2].letters != "f" or line[-1].letters not in "fil":
        return False
    return (
        letter.letters.islower() and abs(letter.box.left - line[-1].box.right) < letter.run.style.size * 0.06
    )


def _adjoins(before: _Letter, letter: _Letter) -> bool:
    size = max(before.run.style.size, letter.run.style.size)
    if not (before.run.upright and letter.run.upright):
        gap = -min(before.box.shared_width(letter.box), before.box.shared_height(letter.box))
        return before.run.upright == letter.run.upright and gap < size * _SPACE
    return (
        abs(before.run.baseline - letter.run.baseline) < size * 0.6
        and before.box.left - size / 2 < letter.box.left < before.box.right + size * 0.9
    )


def _spaced(line: list[_Letter]) -> Iterator[list[_Letter]]:
    """Splits at the gaps that are wider than the spacing of its letters. TeX stores no spaces at all."""
    gaps = [after.box.left - before.box.right for before, after in pairwise(line)]
    size = max(line[0].run.style.size, line[-1].run.style.size)
    usual = sorted(gaps)[len(gaps) // 3] if len(gaps) > 1 else 0
    is_tracked = size * 0.04 < usual < size * 0.45 and any(letter.letters.isalpha() for letter in line)
    start = 0
    for index, gap in enumerate(gaps, 1):
        letter = line[index]
        if is_tracked:
            is_space = gap > usual + size * _SPACE
        else:  # a letter's box takes in its overhang, so a space after "f" may leave no gap
            is_space = letter.after_gap or gap > size * _SPACE * 1.5
        if is_space and letter.run.upright:
            yield line[start:index]
            start = index
    yield line[start:]


def _word(letters: list[_Letter]) -> Word:
    first = letters[0].run
    if letters[-1].run is first:
        main, plain = first, "".join([letter.letters for letter in letters])
        styles = (first.style,) * len(plain)
    else:
        main = max((letter.run for letter in letters), key=lambda run: run.style.size)
        plain = "".join([letter.letters for letter in letters])
        styles = tuple(_within(letter.run, main) for letter in letters for _ in letter.letters)
    if not plain.isascii():  # PDFium gives the halves of an emoji apart
        plain = (
            plain.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\ufffc", "\ufffd")
        )
    size = main.style.size
    box = Box(
        letters[0].box.left, main.baseline - size * 0.8, letters[-1].box.right, main.baseline + size * 0.2
    )
    return Word(
        Text(plain, styles[: len(plain)]),
        box if main.upright else Box.around(letters),
        main.upright,
        main.unpainted,
    )


def _within(run: TextStyle, main: TextStyle) -> Style:
    """Returns a run's style inside its word.

    A letter takes its word's size. One that is raised stays so, or 70 with footnote 1 would read 701.
    """
    if run.style.size == main.style.size:
        return run.style
    rise = (main.baseline - run.baseline) / main.style.size if main.upright else 0
    return replace(
        run.style, size=main.style.size, shift="sup" if rise > 0.15 else "sub" if rise < -0.08 else ""
    )
