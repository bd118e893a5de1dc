"""Reads one page with PDFium into plain values."""

from contextlib import closing
from typing import Any

from rulekeeper.importers import limits
from rulekeeper.importers.pdf.frame import Frame, text_rotation
from rulekeeper.importers.pdf.graphics import Graphics
from rulekeeper.importers.pdf.marks import Annotations, with_bullets, with_links, with_strikes
from rulekeeper.importers.pdf.model import PdfPage, Word
from rulekeeper.importers.pdf.pictures import find_pictures
from rulekeeper.importers.pdf.spans import find_spans
from rulekeeper.importers.pdf.visibility import Ink
from rulekeeper.importers.pdf.words import read_words
from rulekeeper.problems import Report


def read_page(document: Any, number: int, report: Report) -> PdfPage:
    with closing(document[number - 1]) as page:
        text_page = page.get_textpage()
        limits.hold(
            report, text_page.count_chars(), limits.PDF_PAGE_CHARACTERS, f"characters on page {number}"
        )
        if (rotation := text_rotation(text_page)) not in (None, page.get_rotation()):
            page.set_rotation(rotation)
            text_page = page.get_textpage()
        frame = Frame(page)
        graphics, annotations = Graphics(page, frame), Annotations(page, frame)
        stored = read_words(text_page, graphics.text_objects, frame)
        words, hidden, is_ocr = _sorted_by_sight(stored, page, graphics, frame) if stored else ([], [], False)
    words = with_strikes(words, graphics.lines + annotations.strikes)
    words = with_bullets(with_links(words, annotations.links), graphics.dots)
    rules = graphics.lines + graphics.edges
    spans = find_spans(words, rules)
    return PdfPage(
        number,
        frame.page,
        frame.rotation,
        spans,
        rules,
        [] if is_ocr and spans else find_pictures(graphics, spans, frame.page),
        label=document.get_page_label(number - 1),
        is_ocr=is_ocr,
        hidden=" ".join(word.text.plain for word in hidden if any(map(str.isalnum, word.text.plain))),
        comments=annotations.comments,
    )


def _sorted_by_sight(
    stored: list[Word], page: Any, graphics: Graphics, frame: Frame
) -> tuple[list[Word], list[Word], bool]:
    """Parts the visible words from the others, and says whether the page is a scan with recognised text."""
    ink = Ink(page, graphics.text_objects)
    seen = [ink.shows(word) or (word.unpainted and _is_traced(word, graphics, ink)) for word in stored]
    covered = sum(image.width * image.height for image in graphics.images)
    is_ocr = covered > frame.page.width * frame.page.height / 2 and sum(seen) < len(seen) / 10
    if is_ocr:
        seen = [shown or ink.has_print_under(word) for word, shown in zip(stored, seen, strict=True)]
    pairs = list(zip(stored, seen, strict=True))
    return [word for word, shown in pairs if shown], [word for word, shown in pairs if not shown], is_ocr


def _is_traced(word: Word, graphics: Graphics, ink: Ink) -> bool:
    """Returns whether an inkless word can be seen all the same.

    Some programs draw a word's letters as shapes, and lay it over them without ink so it can be copied.
    """
    shapes = [box for box in graphics.curves if word.box.holds(box) and box.height < word.size * 1.5]
    return sum(box.width for box in shapes) > word.box.width / 3 and ink.has_print_under(word)
