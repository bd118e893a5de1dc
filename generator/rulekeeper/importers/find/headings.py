"""Decides which lines are headings, from their look and from what stands around them."""

import re
from collections import Counter
from itertools import groupby, takewhile

from rulekeeper.importers import phrases
from rulekeeper.importers.blocks import Block, Divider, Paragraph, TableBlock, heading_level, paragraph_at
from rulekeeper.importers.find.heading_dates import without_date
from rulekeeper.importers.text import PLAIN, Style

SECTION_NUMBER = re.compile(r"(?:\d{1,2}(?:\.\d{1,2})+\.?|\d{1,2}[.)]|[IVX]{1,4}\.|§ ?\d+)\s+")
_NEVER = re.compile(
    r"(?:source|notes?|n\.?b|edit|p\.?s|author|date|version|updated|exported|generated|posted|tags)\b ?[:.\d]"
    r"|(?:by|hi|hello|hey|cheers|thanks|regards|posted|exported|generated|last (?:edited|updated)|back to)\b"
    r"|comment \[|roll (?:a |one |two )?\d*d\d+ \w"
    r"|[^:]+: *[-+]?\d|.*(?:https?://|[=|←→©]|[,;]$| (?:wrote|said):$)",
    re.IGNORECASE,
)
_OF_A_SENTENCE = re.compile(r"\b(?:I|we|he|she|they|it|is|are|was|may|must|can|cannot|will|has|have|gets?)\b")
_FIELD = re.compile(r"[^:]{1,25}: (?P<value>.{0,100}[^.])")
_MOST_STACKED = 3  # more short lines in a row than this are a list


def find_headings(blocks: list[Block]) -> set[int]:
    """Returns the indexes of the blocks that are headings."""
    size = body_size(blocks)
    lines = {index: block for index, block in enumerate(blocks) if isinstance(block, Paragraph)}
    stated = {index for index, line in lines.items() if line.level}
    lines = {index: line for index, line in lines.items() if _could_be_heading(line)}
    styled = {index for index, line in lines.items() if stands_out(line, size)}
    plain = {index for index, line in lines.items() if _reads_as_title(line.words)} - styled
    plain = {index for index in plain if not _is_field(blocks, index)}
    face = _body_face(blocks)
    styled |= {index for index in plain if _has_own_face(lines[index], face, size)}
    plain -= styled
    styled -= _lead_ins(blocks, lines, styled, size)
    marked = stated | _placed(blocks, styled, stated, are_styled=True)
    guessed = _placed(blocks, plain, marked, are_styled=False)
    # An author who marks some headings marks them all, and then a short line is only a short line.
    if len(marked) >= max(2, len(guessed) / 3):
        guessed = {index for index in guessed if index == 0 or lines[index].words.isupper()}
    return marked | guessed


def body_size(blocks: list[Block]) -> float:
    sizes: Counter[float] = Counter()
    for block in blocks:
        if isinstance(block, Paragraph) and phrases.ends_sentence(block.words):
            sizes[block.text.styles[-1].size] += len(block.text)
    return max(sizes, key=sizes.__getitem__, default=PLAIN.size)


def _body_face(blocks: list[Block]) -> str:
    faces: Counter[str] = Counter()
    for block in blocks:
        if isinstance(block, Paragraph):
            faces[block.text.styles[-1].face] += len(block.text)
    return max(faces, key=faces.__getitem__, default="")


def _has_own_face(line: Paragraph, face: str, size: float) -> bool:
    styles = title_styles(line)
    return bool(face) and all(style.face not in ("", face) and style.size >= size for style in styles)


def _lead_ins(blocks: list[Block], lines: dict[int, Paragraph], styled: set[int], size: float) -> set[int]:
    """Returns the styled lines that are no headings after all.

    Where headings are large, a line in the text's size leads in to a list, or belongs to a heading.
    """
    large = {at for at in styled if all(style.size > size * 1.12 for style in title_styles(lines[at]))}
    if len(large) < 3:
        return set()
    by_look: dict[tuple[Style, ...], list[int]] = {}
    for at in styled - large:
        by_look.setdefault(tuple(title_styles(lines[at])[:1]), []).append(at)
    # A look that is seldom found but right under a heading is that of a subtitle, such as "Level 3 spell".
    under = [([at for at in alike if at - 1 in large], len(alike)) for alike in by_look.values()]
    subtitles = {at for found, count in under if len(found) >= max(5, count * 0.7) for at in found}
    listed = {
        at for at in styled if (below := paragraph_at(blocks, at + 1)) and phrases.ITEM.match(below.words)
    }
    return {
        at
        for at in styled - large
        if (at in listed and lines[at].words.endswith(":")) or at + 1 in large or at in subtitles
    }


def stands_out(line: Paragraph, size: float) -> bool:
    return all(style.bold or style.underlined or style.size > size * 1.12 for style in title_styles(line))


def title_styles(line: Paragraph) -> list[Style]:
    """Returns the styles of a title's own words.

    The number before a bold title and the date after it are often not bold.
    """
    number = SECTION_NUMBER.match(line.words)
    return line.text.strip()[number.end() if number else 0 : len(without_date(line.words))].word_styles()


def _could_be_heading(line: Paragraph) -> bool:
    if (
        not line.is_bare
        or len(line.words) > 120
        or "\n" in line.words
        or not any(map(str.isalpha, line.words))
    ):
        return False
    words = without_date(line.words)
    item = phrases.ITEM.match(words)
    if phrases.is_labelled(words) or _NEVER.match(words) or (item and not item["number"]):
        return False
    is_sentence = words.endswith((".", "…", "。")) and (
        len(words.split()) > 3 or not stands_out(line, PLAIN.size)
    )
    is_link = all(style.link for style in line.text.word_styles())
    return not (is_sentence or is_link or phrases.dangles(words) or len(words.split()) > 14)


def _reads_as_title(words: str) -> bool:
    words = SECTION_NUMBER.sub("", without_date(words), count=1)
    if not words[:1].isalnum() or words[0].islower() or "\t" in words or phrases.PAGE_REFERENCE.search(words):
        return False
    if phrases.OTHER_ITEM.match(words) or (phrases.RANGE.match(words) and not words.split()[0].isalnum()):
        return False
    pieces = words.split()
    is_capitalised = _is_capitalised(words)
    if phrases.ends_sentence(words):
        return is_capitalised and len(pieces) <= 5 and not _OF_A_SENTENCE.search(words)
    if is_capitalised:
        return len(pieces) <= 12 and len(words) <= 90 and not _OF_A_SENTENCE.search(words)
    return len(pieces) <= 9 and not _OF_A_SENTENCE.search(words)


def _is_capitalised(words: str) -> bool:
    return not any(piece[0].islower() for piece in words.split() if len(piece) > 4)


def _is_field(blocks: list[Block], index: int) -> bool:
    """Tells a profile's line, such as "Armour: None", from a title such as "Scenario: Ambush"."""
    above, line, below = (
        _FIELD.fullmatch(paragraph.words) if (paragraph := paragraph_at(blocks, index + step)) else None
        for step in (-1, 0, 1)
    )
    return bool(line and (above or below or line["value"][0].islower() or ", " in line["value"]))


def _placed(blocks: list[Block], candidates: set[int], known: set[int], *, are_styled: bool) -> set[int]:
    """Keeps the candidates that stand where a heading can: above some text, and not in a list."""
    placed: set[int] = set()
    candidates = {index for index in candidates if not _is_list_item(blocks, index, is_styled=are_styled)}
    for _, pairs in groupby(enumerate(sorted(candidates)), key=lambda pair: pair[1] - pair[0]):
        run = [index for _, index in pairs]
        if not are_styled:
            run[1:] = takewhile(lambda index: not _is_unpunctuated_text(blocks, index), run[1:])
        below = next(
            (at for at in range(run[-1] + 1, len(blocks)) if not isinstance(blocks[at], Divider)), None
        )
        if below is None or (not are_styled and below in known and run[0] > 0 and len(run) > 1):
            continue
        above, last = paragraph_at(blocks, run[0] - 1), paragraph_at(blocks, run[-1])
        introduced = above and above.words.endswith(":") and not heading_level(above)
        if len(run) > _MOST_STACKED or (introduced and len(run) > 1 and not are_styled):
            run = run[-1:] if last and not last.tight and _is_text(blocks[below]) else []
        placed.update(run)
    return placed


def _is_unpunctuated_text(blocks: list[Block], index: int) -> bool:
    """Returns whether the line is running text that only lacks its full stop.

    Right under a heading, a line in sentence case is more likely its text than a second heading.
    """
    line = paragraph_at(blocks, index)
    words = without_date(line.words) if line and line.tight else ""
    return len(words.split()) > 3 and not _is_capitalised(words)


def _is_text(block: Block) -> bool:
    return isinstance(block, TableBlock) or (
        isinstance(block, Paragraph) and phrases.ends_sentence(block.words)
    )


def _is_list_item(blocks: list[Block], index: int, *, is_styled: bool) -> bool:
    """Recognises "2. Movement" beside a 1 or a 3, and the last line of a block of unpunctuated ones."""
    above, line, below = (paragraph_at(blocks, index + step) for step in (-1, 0, 1))
    assert line
    if number := _item_number(line):
        return (_item_number(above) == number - 1 > 0 and not is_styled) or _item_number(below) == number + 1
    if is_styled or not (above and below and above.is_bare and line.tight) or below.tight:
        return False
    return not (phrases.ends_sentence(above.words) or phrases.ITEM.match(above.words))


def _item_number(line: Paragraph | None) -> int:
    item = phrases.ITEM.match(line.words) if line else None
    return int(item["number"] or 0) if item else 0
