"""Takes running headers, footers and page numbers off the pages, and learns each page's printed number."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from msgspec import Struct

from rulekeeper.importers.pdf.model import Box, PdfPage, Span

_MARGIN = 0.16  # of the page's height
_NUMBER = re.compile(r"\d{1,4}")
_FOLIO = re.compile(
    r"(?:page |p\. ?|[-–—] ?)?(\d{1,4}|(?-i:[ivx]{1,5}))(?: ?(?:of|/) ?\d{1,4}| ?[-–—])?", re.I
)

# What each page's printed number adds to its place in the file. Empty if the pages are not numbered.
_Offsets = dict[int, int]


class _Strip(Struct):
    """A line that stands apart at the edge of a page."""

    page: PdfPage
    spans: list[Span]

    @property
    def words(self) -> str:
        return " ".join(span.plain for span in self.spans)

    @property
    def size(self) -> float:
        return max(span.size for span in self.spans)

    @property
    def offsets(self) -> set[int]:
        """Returns what each of its numbers, as the page number, would add to the page's place in the file."""
        return {int(number) - self.page.number for number in _NUMBER.findall(self.words)}

    def counts_pages(self, offsets: _Offsets) -> bool:
        return offsets.get(self.page.number) in self.offsets


def remove_running_text(pages: list[PdfPage], body_size: float) -> list[tuple[PdfPage, str]]:
    """Returns the text that was removed, less page numbers."""
    strips = [strip for page in pages for strip in _strips(page, body_size)]
    offsets = _folio_offsets(
        pages, [strip for strip in strips if strip.size < body_size * 1.15 or _is_folio(strip)]
    )
    places: defaultdict[tuple[int, int], list[_Strip]] = defaultdict(list)
    for strip in strips:
        places[round(Box.around(strip.spans).middle / 4), round(strip.size)].append(strip)
    removed = []
    apart = {id(span) for strip in strips for span in strip.spans}
    in_margins = [alike for alike in places.values() if not _is_text_height(alike[0], pages, apart)]
    running = [strip for alike in in_margins for strip in _running(alike, offsets, body_size, len(pages))]
    # A page number may stand anywhere, as long as it counts the pages.
    running += [strip for strip in strips if _is_folio(strip) and strip.counts_pages(offsets)]
    for strip in running:
        gone = set(map(id, strip.spans))
        strip.page.spans = [span for span in strip.page.spans if id(span) not in gone]
        if not _is_folio(strip):
            removed.append((strip.page, _without_folio(strip.words, strip.page, offsets)))
    is_labelled = any(page.label not in ("", str(page.number)) for page in pages)
    for page in pages:
        if not (is_labelled and page.label):
            offset = offsets.get(page.number)
            page.label = str(page.number + offset if offset and page.number + offset > 0 else page.number)
    return removed


def _strips(page: PdfPage, body_size: float) -> Iterator[_Strip]:
    upright = [span for span in page.spans if span.words[0].upright]
    yield from (_Strip(page, [span]) for span in page.spans if _is_side_tab(span, upright))
    lines: list[list[Span]] = []
    for span in sorted(upright, key=lambda span: span.box.middle):
        if lines and lines[-1][0].box.shared_height(span.box) > 0:
            lines[-1].append(span)
        else:
            lines.append([span])
    for inwards, edge in ((lines, 0), (lines[::-1], page.box.bottom)):
        boxes = [Box.around(line) for line in inwards[:4]]
        for index, box in enumerate(boxes[:3]):
            if abs(box.middle - edge) > page.box.height * _MARGIN:
                break
            if index + 1 == len(boxes) or -box.shared_height(boxes[index + 1]) > body_size * 0.9:
                for line in inwards[: index + 1]:
                    yield _Strip(page, sorted(line, key=lambda span: span.box.left))
                break


def _is_side_tab(span: Span, upright: list[Span]) -> bool:
    return not span.words[0].upright and not any(other.box.shared_width(span.box) > 0 for other in upright)


def _folio_offsets(pages: list[PdfPage], strips: list[_Strip]) -> _Offsets:
    """Finds how far each page's printed number is from its place in the file.

    The numbering may jump, as in an excerpt or after a plate. Two pages in a row must then agree.
    """
    usual = _usual_offset(strips)
    if usual is None:
        return {}
    folios = [strip for strip in strips if usual in strip.offsets]
    heights = {round(Box.around(strip.spans).middle) + slack for strip in folios for slack in (-1, 0, 1)}
    known = {strip.page.number: usual for strip in folios}
    others: defaultdict[int, set[int]] = defaultdict(set)
    for strip in strips:
        if strip.page.number not in known and round(Box.around(strip.spans).middle) in heights:
            others[strip.page.number] |= strip.offsets
    for number, own in others.items():
        if agreed := own & (others.get(number - 1, set()) | others.get(number + 1, set())):
            known[number] = min(agreed, key=lambda offset: abs(offset - usual))
    offsets, offset = {}, known[min(known)]
    for page in pages:
        offsets[page.number] = offset = known.get(page.number, offset)
    return offsets


def _usual_offset(strips: list[_Strip]) -> int | None:
    votes = Counter(offset for _, offset in {(s.page.number, offset) for s in strips for offset in s.offsets})
    pages = len({strip.page.number for strip in strips})
    offset, count = max(votes.items(), key=lambda vote: (vote[1], -abs(vote[0])), default=(0, 0))
    return offset if count >= max(2, pages / 3) else None


def _is_text_height(strip: _Strip, pages: list[PdfPage], apart: set[int]) -> bool:
    """Returns whether other pages have their ordinary text at this strip's height."""
    box, sample = Box.around(strip.spans), pages[:: len(pages) // 40 + 1]
    shared = sum(
        any(id(span) not in apart and span.box.shared_height(box) > span.size / 2 for span in page.spans)
        for page in sample
    )
    return strip.spans[0].words[0].upright and shared > len(sample) / 4


def _running(strips: list[_Strip], offsets: _Offsets, body_size: float, pages: int) -> list[_Strip]:
    """Picks the running headers and footers from strips that share their height and size."""
    strips = [strip for strip in strips if not _is_table_row(strip)]
    is_large = any(strip.size > body_size * 1.15 for strip in strips)
    # A heading such as "Weapons" may also open several pages.
    fewest = max(3, pages * 0.6) if is_large else 2
    parts = [{_without_folio(span.plain, strip.page, offsets) for span in strip.spans} for strip in strips]
    counts = Counter(part for texts in parts for part in texts)

    def is_sure(strip: _Strip, texts: set[str]) -> bool:
        if _is_folio(strip):
            return strip.counts_pages(offsets) or not offsets or not strip.offsets
        return any(counts[text] >= fewest for text in texts) or (
            strip.counts_pages(offsets) and not (is_large or strip.words.endswith("."))
        )

    sure = [strip for strip, texts in zip(strips, parts, strict=True) if is_sure(strip, texts)]
    # Where most pages have a running title, the others' differs only because their chapter is short.
    return strips if len(sure) > max(2, len(strips) * 0.6) and not is_large else sure


def _is_table_row(strip: _Strip) -> bool:
    """Returns whether each span lines up with one of its own nearby, as in a table that fills the pages."""
    box = Box.around(strip.spans)
    near = [span.box for span in strip.page.spans if 0 < -span.box.shared_height(box) < strip.size * 3]
    return (
        len(strip.spans) > 1
        and all(
            any(
                other.shared_width(cell.box) > 0
                and sum(other.shared_width(each.box) > 0 for each in strip.spans) == 1
                for other in near
            )
            for cell in strip.spans
        )
        and (len(strip.spans) > 2 or strip.spans[1].box.left - strip.spans[0].box.right < box.width / 3)
    )


def _is_folio(strip: _Strip) -> bool:
    return bool(_FOLIO.fullmatch(strip.words))


def _without_folio(words: str, page: PdfPage, offsets: _Offsets) -> str:
    if (offset := offsets.get(page.number)) is None:
        return words
    return " ".join(re.sub(rf"\b0*{page.number + offset}\b", "", words, count=1).split())
