"""Opens a PDF, or refuses it with what to do."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from rulekeeper.importers import limits
from rulekeeper.problems import Report

_ONE_AT_A_TIME = threading.Lock()  # PDFium is not thread-safe


@contextmanager
def open_pdf(path: Path, report: Report) -> Iterator[Any]:
    with _ONE_AT_A_TIME:
        try:
            document = pypdfium2.PdfDocument(path)
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
                hint = "open it with its password, and save or print a copy as a PDF without one"
                limits.refuse(report, "import-locked", "it is locked with a password", hint)
            hint = (
                "download or export it again; if a PDF reader can open it, print it to a new PDF from there"
            )
            limits.refuse(report, "import-unreadable", "it is damaged, or is not a PDF", hint)
        with closing(document):
            yield document


def chosen_pages(ranges: list[range] | None, count: int, report: Report) -> list[int]:
    """Returns the numbers of the pages to import, from 1. A range may run past the end."""
    if beyond := [pages.start for pages in ranges or () if pages.start > count]:
        message = f"there is no page {beyond[0]}: it has {count}"
        limits.refuse(
            report, "import-pages", message, "count the pages as a PDF reader does, from 1 for the cover"
        )
    numbers = [
        number for number in range(1, count + 1) if not ranges or any(number in pages for pages in ranges)
    ]
    if len(numbers) > limits.PDF_PAGES:
        message = (
            f"it has more than {limits.PDF_PAGES:,} pages, which is the most that can be imported at once"
        )
        limits.refuse(report, "import-too-large", message, "import it in parts, as with --pages 1-200")
    return numbers
