"""Groups lines into paragraphs, by their spacing and by where they end, across columns and pages."""

import re
from collections import Counter
from itertools import pairwise

from msgspec import Struct

from rulekeeper.importers import phrases
from rulekeeper.importers.pdf.model import Box, Item, Span
from rulekeeper.importers.pdf.spans import is_marker
from rulekeeper.importers.text import Style

_PART_LABEL = re.compile(r"(?:step|part|chapter|section|appendix|phase) (?:\d+|[a-z]{1,5})[:.]?", re.I)
_RULE_NUMBER = re.compile(r"[A-Z\d]\d{0,2}(?:\.\d{1,3}[a-z]?)*[.:]\d* ")
_NEIGHBOURS = 8  # lines above and below that show how wide the column is


class TextLine(Struct, frozen=True):
    span: Span
    page: int
    column: Box

    @property
    def indent(self) -> float:
        return self.span.box.left - self.column.left

    @property
    def is_item(self) -> bool:
        return len(self.span.words) > 1 and is_marker(self.span.words[0].text.plain)


def line_at(items: list[Item], index: int, page: int) -> TextLine:
    span = items[index]
    assert isinstance(span, Span)
    near = [
        other
        for other in items[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS]
        if isinstance(other, Span)
        and other.box.shared_width(span.box) > -span.size
        and abs(other.box.left - span.box.left) < span.size * 6
        and abs(other.size - span.size) < 1
    ]
    # One line that runs across the page's columns does not make this one wider.
    widths = sorted(other.box.width for other in near)
    if len(near) > 4 and widths[-1] > max(widths[-3], span.box.width) * 1.6 > span.size * 25:
        near = [other for other in near if other.box.width < widths[-3] * 1.6]
    return TextLine(span, page, Box.around(near))


class Spacing:
    """The distance from line to line inside a paragraph, for each size of type."""

    def __init__(self, pages: list[list[Item]], body_size: float) -> None:
        self.body_size = body_size
        pitches: dict[float, Counter[float]] = {}
        for items in pages:
            for upper, lower in pairwise(items):
                if isinstance(upper, Span) and isinstance(lower, Span) and lower.plain[0].islower():
                    pitch = round(lower.box.bottom - upper.box.bottom, 0)
                    if upper.size == lower.size and lower.size * 0.8 < pitch < lower.size * 2.6:
                        pitches.setdefault(lower.size, Counter())[pitch] += 1
        self._pitches = {size: counts.most_common(1)[0][0] for size, counts in pitches.items()}

    def is_close(self, upper: Span, lower: Span) -> bool:
        usual = self._pitches.get(lower.size, lower.size * 1.35)
        return lower.box.bottom - upper.box.bottom < usual + max(lower.size * 0.17, 1.2)


def continues(lines: list[TextLine], line: TextLine, spacing: Spacing) -> bool:
    """Returns whether the line belongs to the paragraph that these lines begin."""
    above, upper, lower = lines[-1], lines[-1].span, line.span
    if _is_one_title(lines, line, spacing.body_size):
        return True
    if abs(upper.size - lower.size) > max(0.6, lower.size * 0.08) or _changes_look(upper, lower):
        return False
    is_open = not phrases.ends_sentence(upper.plain)
    runs_on = is_open and (
        lower.plain[0].islower() or phrases.dangles(upper.plain) or upper.plain.endswith(",")
    )
    if line.is_item and not _is_false_marker(lines, line, spacing):
        return False
    is_below = (
        above.page == line.page and lower.box.top > upper.box.top and lower.box.shared_width(above.column) > 0
    )
    if not is_below:
        return runs_on or (
            is_open and _is_full(above, lower) and len(upper.words) > 4 and not lower.style.bold
        )
    if not spacing.is_close(upper, lower):
        return runs_on and _is_full(above, lower) and lower.box.top - upper.box.bottom < lower.size * 1.3
    if phrases.is_labelled(lower.plain) or _has_run_in_title(upper, lower):
        return False
    if runs_on:
        return (
            len(upper.words) > 5
            or phrases.dangles(upper.plain)
            or _is_full(above, lower, slack=0.3)
            or _is_centred(upper, lower)
        )
    if _RULE_NUMBER.match(lower.plain) and _RULE_NUMBER.match(lines[0].span.plain):
        return False
    shift = lower.box.left - upper.box.left
    if lines[0].is_item and lower.box.left < lines[0].span.box.left + lower.size * 0.3 and not is_open:
        return False
    if abs(shift) > lower.size * 0.6 and len(lines) > 1 and not _is_centred(upper, lower):
        return False
    return _is_full(above, lower) or (
        is_open and _is_centred(upper, lower) and abs(shift) > 2 and upper.style.bold
    )


def split_run_in_heading(lines: list[TextLine]) -> tuple[list[TextLine], list[TextLine]] | None:
    """Splits a heading from the text on its line.

    TeX starts a small heading's text on the heading's own line, after a wide space.
    """
    first, words = lines[0], lines[0].span.words
    count = next((at for at, word in enumerate(words) if not word.text.styles[0].bold), 0)
    if not 0 < count < 9 or len(lines) < 2 or first.is_item or not words[count - 1].text.plain[-1].isalnum():
        return None
    gaps = [after.box.left - before.box.right for before, after in pairwise(words)]
    if gaps[count - 1] < max(first.span.size * 0.85, min(gaps) * 1.5) or words[count].text.plain[0].islower():
        return None
    title, rest = (
        TextLine(Span.of(part), first.page, first.column) for part in (words[:count], words[count:])
    )
    return [title], [rest, *lines[1:]]


def _is_one_title(lines: list[TextLine], line: TextLine, body_size: float) -> bool:
    """Recognises a large heading's second line, or the title under "Chapter 2"."""
    upper, lower = lines[-1].span, line.span
    pitch = (lower.box.bottom - upper.box.bottom) / lower.size
    if lower.size < body_size * 1.12 or line.page != lines[-1].page or upper.box.shared_width(lower.box) <= 0:
        return False
    if _PART_LABEL.fullmatch(upper.plain):
        return len(lines) == 1 and 0 < pitch < 2.5
    is_alike = upper.style == lower.style and not (line.is_item or phrases.ends_sentence(upper.plain))
    return is_alike and 0 < pitch < 1.4 and len(lines) < 3


def _is_full(line: TextLine, following: Span, slack: float = 0.02) -> bool:
    """Returns whether the line had no room for the next line's first word."""
    room = line.column.right - line.span.box.right
    needed = following.words[0].box.width + following.size * 0.4 + line.column.width * slack
    return room < needed and (line.column.width > line.span.size * 9 or following.plain[0].islower())


def _is_centred(upper: Span, lower: Span) -> bool:
    return abs(upper.box.centre - lower.box.centre) < 2


def _is_false_marker(lines: list[TextLine], line: TextLine, spacing: Spacing) -> bool:
    """Recognises a sentence's own number or dash, which happens to start a line."""
    upper, lower = lines[-1].span, line.span
    marker, word = lower.words[:2]
    if marker.text.plain[0] not in "-–—(" and not marker.text.plain[0].isalnum():
        return False
    if phrases.ends_sentence(upper.plain) or word.box.left - marker.box.right > lower.size * 0.55:
        return False
    is_sibling = lines[0].is_item and abs(lines[0].span.box.left - lower.box.left) < lower.size * 0.7
    return (
        not is_sibling
        and len(upper.words) > 4
        and _is_full(lines[-1], lower)
        and spacing.is_close(upper, lower)
    )


def _looks(span: Span) -> set[tuple[bool, str]]:
    styles: list[Style] = [word.text.styles[len(word.text) // 2] for word in span.words]
    return {(style.bold, style.face) for style in styles}


def _changes_look(upper: Span, lower: Span) -> bool:
    """Returns whether the look changes wholly between two lines.

    A heading in the text's own size shares no look with the line beside it.
    """
    is_mid_sentence = (
        lower.plain[0].islower() or phrases.dangles(upper.plain) or upper.plain.endswith((",", "-"))
    )
    return not (_looks(upper) & _looks(lower)) and not is_mid_sentence


def _has_run_in_title(upper: Span, lower: Span) -> bool:
    """Returns whether the lower line opens with a bold name, as in "Range: 12 inches"."""
    first = lower.words[0].text
    if not first.styles[0].bold or first.plain[0].islower() or phrases.dangles(upper.plain):
        return False
    name = [word.text.plain for word in lower.words[:6] if word.text.styles[0].bold]
    return any(word.endswith((":", ".")) for word in name) and (
        phrases.ends_sentence(upper.plain)
        or (name[-1].endswith(":") and not upper.words[-1].text.styles[-1].bold)
    )
