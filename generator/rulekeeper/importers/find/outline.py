"""Gives each heading its level: 1 for the document's title, and 2 to 6 by how prominent it looks."""

import re

from msgspec.structs import replace

from rulekeeper.importers.blocks import Block, Paragraph, paragraph_at
from rulekeeper.importers.find.heading_dates import with_date_apart
from rulekeeper.importers.find.headings import (
    SECTION_NUMBER,
    body_size,
    find_headings,
    stands_out,
    title_styles,
)
from rulekeeper.importers.phrases import NAMES_A_TABLE
from rulekeeper.problems import Report

_NAMES_A_DOCUMENT = re.compile(
    r"\b(?:rules|rulebook|faq|errata|campaign|league|tournament|supplement)\b", re.I
)
_PART = re.compile(r"(?:part|chapter|section|book|appendix) (?:\d|[IVX]+\b|[A-Z]\b)|[IVX]{1,4}\. ", re.I)

_Rank = tuple[float, ...]  # the smaller, the more prominent


def make_outline(blocks: list[Block], report: Report) -> list[Block]:
    size, indexes = body_size(blocks), find_headings(blocks)
    headings = {
        index: with_date_apart(block, report)
        for index, block in enumerate(blocks)
        if index in indexes and isinstance(block, Paragraph)
    }
    ranks = {index: _rank(heading, size) for index, heading in headings.items()}
    levels = {0: 1} if _has_title(blocks, ranks) else {}
    ranks = {index: rank for index, rank in ranks.items() if index not in levels}
    # A heading right above one that looks the same is a group's, unless its own table was lost.
    groups = {
        index
        for index, rank in ranks.items()
        if rank == ranks.get(index + 1)
        and not (headings[index].level or NAMES_A_TABLE.fullmatch(headings[index].words))
    }
    levels |= _levels(ranks, groups)
    return [
        _heading(headings[at], levels[at]) if at in headings else block for at, block in enumerate(blocks)
    ]


def _rank(heading: Paragraph, size: float) -> _Rank:
    if heading.level:
        return (heading.level,)
    words, styles = heading.words, title_styles(heading)
    number = SECTION_NUMBER.match(words)
    return (
        10,
        -max(size, min((style.size for style in styles), default=size)),
        not _PART.match(words),
        len(re.findall(r"\.[1-9]", number[0])) if number else 0,
        not stands_out(heading, size),
        not (words.isupper() and len(words) > 3),
        not all(style.bold for style in styles),
        not all(style.underlined for style in styles),
    )


def _has_title(blocks: list[Block], ranks: dict[int, _Rank]) -> bool:
    """Returns whether the first heading is the document's title.

    A pasted text may as well start with its first rule as with its title.
    """
    first, second = paragraph_at(blocks, 0), paragraph_at(blocks, 1)
    if not first or 0 not in ranks:
        return False
    others = [rank for index, rank in ranks.items() if index]
    if all(ranks[0] < rank for rank in others):
        return True
    if first.level or SECTION_NUMBER.match(first.words) or _PART.match(first.words):
        return False
    has_byline = bool(second and 1 not in ranks and len(second.words) < 80 and second.words[-1] not in ".:")
    return has_byline or bool(_NAMES_A_DOCUMENT.search(first.words)) or {1, 2} <= ranks.keys()


def _levels(ranks: dict[int, _Rank], groups: set[int]) -> dict[int, int]:
    # Nothing shows where a group ends. Only if the document is grouped from its start must it be at the next.
    is_all_grouped = min(groups, default=-1) in list(ranks)[:2]
    levels: dict[int, int] = {}
    above: list[_Rank] = []
    for index, rank in ranks.items():
        if index - 1 in groups and (index in groups or not is_all_grouped):
            levels[index] = min(levels[index - 1] + 1, 6)
            continue
        rank = (*rank, not (is_all_grouped and index in groups))
        while above and above[-1] >= rank:
            above.pop()
        above.append(rank)
        levels[index] = min(len(above) + 1, 6)
    return levels


def _heading(line: Paragraph, level: int) -> Paragraph:
    text = line.text.strip()
    text = text[:-1] if text.plain.endswith(":") and len(text) > 1 else text
    return replace(line, text=text, level=level, depth=0, marker="", quoted=0, fixed=False, note="")
