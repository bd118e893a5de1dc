"""Takes a table of contents off the pages. The site has its own, and no page numbers."""

import re
from collections.abc import Iterator

from rulekeeper.importers.pdf.model import PdfPage, Span
from rulekeeper.importers.pdf.spans import on_one_line

_ENTRY = re.compile(r"(?P<title>.*[^\W\d].*?)[\s.]+(?P<page>\d{1,4})")
_TITLE = re.compile(r"(?:table of )?contents|index|inhalt\w*|sommaire|[íi]ndice", re.I)
_FEWEST_ENTRIES = 4


def remove_contents(pages: list[PdfPage], body_size: float) -> list[PdfPage]:
    """Returns the pages that had some. An entry is known by its title heading the page that it names."""
    titles = {page.label: set(_titles(page, body_size)) for page in pages}
    found: list[PdfPage] = []
    for page in pages:
        lines = _lines(page.spans)
        texts = [" ".join(span.plain for span in line) for line in lines]
        entries = {at: entry for at, text in enumerate(texts) if (entry := _ENTRY.fullmatch(text[-150:]))}
        proven = [at for at, entry in entries.items() if _is_there(entry, titles, page.label)]
        goes_on = found and found[-1].number == page.number - 1 and 0 in entries
        if len(proven) < max(1 if goes_on else _FEWEST_ENTRIES, len(entries) / 2):
            continue
        first, last = proven[0], proven[-1]
        while first - 1 in entries or (first and _TITLE.fullmatch(texts[first - 1])):
            first -= 1
        while last + 1 in entries:
            last += 1
        if len(entries) > (last - first) / 2:
            page.spans = [span for line in lines[:first] + lines[last + 1 :] for span in line]
            found.append(page)
    return found


def _titles(page: PdfPage, body_size: float) -> Iterator[str]:
    for line in _lines(page.spans):
        worded = [span for span in line if _key(span.plain)]
        if len(worded) == 1 and worded[0] is line[-1] and (line[-1].style.bold or line[-1].size > body_size):
            yield _key(worded[0].plain)


def _is_there(entry: re.Match[str], titles: dict[str, set[str]], own_label: str) -> bool:
    key = _key(entry["title"])
    near = {str(int(entry["page"]) + step) for step in (-1, 0, 1)} - {own_label}
    return bool(key) and any(key in titles.get(label, ()) for label in near)


def _key(title: str) -> str:
    return "".join(filter(str.isalpha, title.casefold()))[:25]


def _lines(spans: list[Span]) -> list[list[Span]]:
    lines: list[list[Span]] = []
    for span in spans:
        if lines and on_one_line(lines[-1][-1].box, span.box):
            lines[-1].append(span)
        else:
            lines.append([span])
    return lines
