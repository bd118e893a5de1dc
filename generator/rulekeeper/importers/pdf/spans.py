"""Joins words into spans. A gap that may lie between two table cells ends a span."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from rulekeeper.importers import phrases
from rulekeeper.importers.pdf.model import Box, Span, Word
from rulekeeper.importers.text import Style, Text

_LEADER = re.compile(r"[.·…_]{4,}|…{2,}")
_ORNAMENT = re.compile("[■-◈◉-◥♦✦✧❖➔-➾⬥⬦∙∗\ue000-\uf8ff]")
_DOTS = re.compile(r"[.·…]+")


def find_spans(words: list[Word], rules: list[Box]) -> list[Span]:
    lines = (_with_plain_bullet(_without_leaders(line)) for line in _lines(words))
    walls = _walls(rules)
    return [Span.of(part) for line in lines for part in _split(line, walls)]


def on_one_line(before: Box, after: Box) -> bool:
    lower = min(before.height, after.height)
    return before.shared_height(after) > lower * 0.55 and after.left > before.right - lower * 0.6


def is_marker(word: str) -> bool:
    """Recognises a bullet, or a label such as 1. or (a)."""
    return any(
        (found := pattern.match(f"{word} x")) and found.end() >= len(word)
        for pattern in (phrases.ITEM, phrases.OTHER_ITEM)
    )


def _walls(rules: list[Box]) -> list[Box]:
    """Keeps the upright lines that run past several rows, as the edge of a highlighted word does not."""
    uprights = [rule for rule in rules if rule.height > max(rule.width, 4)]
    tops: defaultdict[int, set[int]] = defaultdict(set)
    for rule in uprights:
        tops[round(rule.centre * 2)].add(round(rule.top / 6))
    return [rule for rule in uprights if rule.height > 20 or len(tops[round(rule.centre * 2)]) > 1]


def _with_plain_bullet(line: list[Word]) -> list[Word]:
    """Makes a plain bullet of the ornament that starts a line.

    Any ornament may serve as a bullet. Before a title in bold capitals it is only an ornament.
    """
    first, rest = line[0], line[1:]
    if not rest or len(first.text) > 1:
        return line
    if first.text.plain == "o" and first.text.styles[0].face != rest[0].text.styles[0].face:
        return [replace(first, text=Text("◦", first.text.styles)), *rest]
    if not _ORNAMENT.match(first.text.plain) or any(_ORNAMENT.match(word.text.plain) for word in rest):
        return line
    if all(word.text.styles[0].bold and word.text.plain == word.text.plain.upper() for word in rest):
        return rest
    return [replace(first, text=Text("•", (Style(size=rest[0].size),))), *rest]


def _lines(words: list[Word]) -> Iterator[list[Word]]:
    line: list[Word] = []
    for word in words:
        if line and not _follows(line[-1], word):
            yield line
            line = []
        line.append(word)
    if line:
        yield line


def _follows(before: Word, word: Word) -> bool:
    if before.upright and word.upright:
        return on_one_line(before.box, word.box)
    gap = -min(before.box.shared_width(word.box), before.box.shared_height(word.box))
    return before.upright == word.upright and gap < word.size * 0.45


def _without_leaders(line: list[Word]) -> list[Word]:
    """Drops the dots that lead the eye from a name to its price or page, leaving a gap."""
    if sum(word.text.plain.count(".") + 3 * word.text.plain.count("…") for word in line) < 5:
        return line
    dotted = [bool(_DOTS.fullmatch(word.text.plain)) for word in line]
    kept = []
    for index, word in enumerate(line):
        if dotted[index] and sum(dotted[max(index - 4, 0) : index + 5]) > 4:
            continue
        plain, box = word.text.plain, word.box
        if (leader := _LEADER.search(plain)) and "_" not in leader[0]:
            before, after = word.text[: leader.start()], word.text[leader.end() :]
            letter = min(word.size * 0.45, box.width / len(plain) * 1.5)
            kept.append(Word(before, Box(box.left, box.top, box.left + letter * len(before), box.bottom)))
            kept.append(Word(after, Box(box.right - letter * len(after), box.top, box.right, box.bottom)))
        else:
            kept.append(word)
    return [word for word in kept if word.text] or line


def _split(line: list[Word], uprights: list[Box]) -> Iterator[list[Word]]:
    gaps = [after.box.left - before.box.right for before, after in pairwise(line)]
    middle = line[0].box.middle
    walls = [rule.centre for rule in uprights if rule.top < middle < rule.bottom]
    # Justified text has wide spaces too, but all as wide as each other.
    is_prose = sum(word.text.plain.islower() for word in line) > len(line) / 3 and len(line) > 2
    narrowest = min(gaps[1:] or gaps) if is_prose else 0
    start = 0
    for index, gap in enumerate(gaps, 1):
        before, word = line[index - 1], line[index]
        size = min(before.size, word.size)
        is_wide = gap > size * 3 or gap > max(size * 0.7, narrowest * 1.7)
        if index == start + 1 and is_marker(before.text.plain) and before.text.plain not in "-–—*":
            is_wide = is_wide and (start > 0 or gap > size * 3 or before.text.plain[-1].isdigit())
        if is_wide or (gap > size * 0.2 and any(before.box.right < wall < word.box.left for wall in walls)):
            yield line[start:index]
            start = index
    yield line[start:]
