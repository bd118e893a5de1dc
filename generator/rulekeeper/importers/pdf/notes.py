"""Lists what a PDF shows or holds that did not reach the rule source as text."""

import re

from rulekeeper.importers import limits, phrases
from rulekeeper.importers.hidden import warn_of_hidden
from rulekeeper.importers.pdf.assembly import LINES_A_PAGE
from rulekeeper.importers.pdf.model import PdfPage
from rulekeeper.importers.pdf.pictures import is_large
from rulekeeper.problems import Report

_OCR_HINT = "run it through a text recogniser (OCR), such as OCRmyPDF or Acrobat's, and import the result"
_PRIVATE_SIGN = re.compile("[\ue000-\uf8ff]")


def refuse_if_scanned(pages: list[PdfPage], report: Report) -> None:
    if not any(page.spans for page in pages) and any(page.pictures for page in pages):
        message = "its pages are pictures, as from a scanner, with no text in them"
        limits.refuse(report, "import-scanned", message, _OCR_HINT)


def warn_of_pages(pages: list[PdfPage], report: Report) -> None:
    if guessed := [page for page in pages if page.is_ocr and page.spans]:
        message = f"the words of {len(guessed)} scanned page(s) are a text recogniser's guesses"
        report.warn("import-scanned", _top(guessed[0]), message, "check every number against the PDF")
    for page in pages:
        warn_of_hidden(report, _top(page), "text that cannot be seen", page.hidden)
        for comment in page.comments:
            warn_of_hidden(report, _top(page), "a comment or form entry", comment)
        area = sum(picture.box.width * picture.box.height for picture in page.pictures)
        if not page.spans and area > page.box.width * page.box.height / 2:
            message = "the page is only a picture, so any words on it were not read"
            report.warn(
                "import-scanned", _top(page), message, f"if it holds rules, type them in, or {_OCR_HINT}"
            )
        _warn_of_icons(page, report)
    _warn_of_private_signs(pages, report)


def warn_of_left_out(running: list[tuple[PdfPage, str]], contents: list[PdfPage], report: Report) -> None:
    first_pages = {words: page for page, words in reversed(running) if words}
    notes = [
        (page, f"the page header or footer {phrases.excerpt(words)} was left out")
        for words, page in first_pages.items()
    ]
    if len(notes) > 3:
        pages = sorted((page for page, _ in running), key=lambda page: page.number)
        notes = [
            (notes[-1][0], f"{notes[-1][1]}, with others on pages {pages[0].label} to {pages[-1].label}")
        ]
    for page, message in notes:
        report.warn("import-left-out", _top(page), message, "type it in if the rules need it")
    for page in contents:
        report.warn(
            "import-left-out", _top(page), "a table of contents was left out", "the site makes its own"
        )


def _warn_of_icons(page: PdfPage, report: Report) -> None:
    """Warns of small pictures inside a sentence, which are often dice or other signs."""
    icons = [picture.box for picture in page.pictures if not is_large(picture.box)]
    for span in page.spans:
        box = span.box
        if any(
            icon.left > box.left
            and box.shared_height(icon) > icon.height / 2
            and box.shared_width(icon) > -span.size
            for icon in icons
        ):
            message = f"{phrases.excerpt(span.plain)} has a small picture among its words, which was left out"
            report.warn(
                "import-symbol", _top(page), message, "type what it stands for, wherever this page has one"
            )
            return


def _warn_of_private_signs(pages: list[PdfPage], report: Report) -> None:
    """Warns of characters that only the PDF's own font can show.

    A font may keep signs, and even digits, at codes that mean nothing in any other font.
    """
    found: dict[str, list[tuple[PdfPage, str]]] = {}
    for page in pages:
        for span in page.spans:
            for sign in _PRIVATE_SIGN.findall(span.plain):
                found.setdefault(sign, []).append((page, span.plain))
    for sign, places in found.items():
        labels = ", ".join(dict.fromkeys(page.label for page, _ in places))
        shown = phrases.excerpt(places[0][1].replace(sign, "[?]"))
        message = f"{shown} has a sign (U+{ord(sign):X}) that only the PDF's font can show, on page {labels}"
        report.warn(
            "import-symbol", _top(places[0][0]), message, "replace it everywhere with what the PDF shows"
        )


def _top(page: PdfPage) -> int:
    return page.number * LINES_A_PAGE + 1
