"""PDFs into blocks: the words in their stored order, with the structure that their places show."""

from collections import Counter
from pathlib import Path
from typing import Any

from pypdfium2 import PdfiumError

from rulekeeper.importers import limits
from rulekeeper.importers.blocks import Extraction
from rulekeeper.importers.pdf.assembly import LINES_A_PAGE, assemble
from rulekeeper.importers.pdf.contents import remove_contents
from rulekeeper.importers.pdf.document import chosen_pages, open_pdf
from rulekeeper.importers.pdf.hyphens import LineJoiner
from rulekeeper.importers.pdf.margins import remove_running_text
from rulekeeper.importers.pdf.model import PdfPage
from rulekeeper.importers.pdf.notes import refuse_if_scanned, warn_of_left_out, warn_of_pages
from rulekeeper.importers.pdf.order import in_reading_order
from rulekeeper.importers.pdf.page import read_page
from rulekeeper.importers.pdf.pictures import draw_picture, name_pictures
from rulekeeper.importers.pdf.tables import find_tables
from rulekeeper.problems import Report
from rulekeeper.runtime.progress import Progress

_FEWEST_SAMPLED = 6  # pages that are compared to find running headers, even if fewer are imported


def read_pdf(path: Path, ranges: list[range] | None, report: Report, *, with_pictures: bool) -> Extraction:
    limits.hold(report, path.stat().st_size, limits.PDF_BYTES, "bytes")
    with open_pdf(path, report) as document:
        chosen = chosen_pages(ranges, len(document), report)
        sampled = _read_pages(document, _with_neighbours(chosen, len(document)), chosen, report)
        pages = [page for page in sampled if page.number in chosen]
        refuse_if_scanned(pages, report)
        size = _body_size(sampled)
        running = [
            (page, words) for page, words in remove_running_text(sampled, size) if page.number in chosen
        ]
        warn_of_pages(pages, report)
        warn_of_left_out(running, remove_contents(pages, size), report)
        name_pictures(sampled)
        files = _draw_pictures(document, pages) if with_pictures else {}
    laid_out = [(page, in_reading_order(find_tables(page, size), page.pictures)) for page in pages]
    labels = {page.number: page.label for page in sampled}
    return Extraction(
        assemble(laid_out, LineJoiner(sampled), size, report),
        file_beside=files.get,
        page_of=lambda line: labels.get(line // LINES_A_PAGE, str(line // LINES_A_PAGE)),
    )


def _with_neighbours(chosen: list[int], count: int) -> list[int]:
    others = sorted(set(range(1, count + 1)) - set(chosen), key=lambda number: abs(number - chosen[0]))
    return sorted(chosen + others[: max(_FEWEST_SAMPLED - len(chosen), 0)])


def _read_pages(document: Any, numbers: list[int], chosen: list[int], report: Report) -> list[PdfPage]:
    pages, characters = [], 0
    with Progress("Reading the pages", len(numbers)) as progress:
        for done, number in enumerate(numbers):
            progress.show(done)
            try:
                pages.append(read_page(document, number, report))
            except PdfiumError:
                if number in chosen:
                    hint = "download or export the PDF again, or type the page in"
                    report.warn("import-left-out", number * LINES_A_PAGE, "the page is damaged", hint)
                continue
            characters += sum(len(word.text) for span in pages[-1].spans for word in span.words)
            limits.hold(report, characters, limits.PDF_CHARACTERS, "characters of text")
    return pages


def _draw_pictures(document: Any, pages: list[PdfPage]) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    with Progress("Saving the pictures", len(pages)) as progress:
        for done, page in enumerate(pages):
            progress.show(done)
            files |= {picture.name: draw_picture(document, page, picture.box) for picture in page.pictures}
    return files


def _body_size(pages: list[PdfPage]) -> float:
    sizes: Counter[float] = Counter()
    for page in pages:
        for span in page.spans:
            sizes[span.size] += len(span.words)
    return max(sizes, key=sizes.__getitem__, default=10)
