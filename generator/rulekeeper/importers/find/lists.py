"""Lists that were typed with bullets or numbers. Indentation, or a change of marker, nests them."""

from itertools import groupby

from msgspec.structs import replace

from rulekeeper.importers import phrases
from rulekeeper.importers.blocks import Block, Paragraph, paragraph_at

_INNER_BULLETS = "o◦○"  # what word processors use for a second level


def find_lists(blocks: list[Block]) -> list[Block]:
    blocks = _with_lost_bullets(blocks)
    found: list[Block] = []
    indents: list[tuple[int, bool]] = []  # of the open lists, with whether each is an inner kind
    numbered = False
    for index, block in enumerate(blocks):
        if not isinstance(block, Paragraph) or block.level or block.depth or block.fixed or block.note:
            indents = []
            found.append(block)
            continue
        indent = len(block.text.plain[: block.text.indent].expandtabs(4))
        item = phrases.ITEM.match(block.text.plain)
        if item and not _is_footnote(blocks, index):
            numbered = bool(item["number"]) or (numbered and bool(indents) and block.tight)
            place = (indent, not item["number"] and (numbered or block.words[0] in _INNER_BULLETS))
            while indents and indents[-1] >= place:
                indents.pop()
            indents.append(place)
            marker = str(int(item["number"])) if item["number"] else "-"
            block = replace(block, text=block.text[item.end() :], marker=marker, depth=len(indents))
        elif indents and (indent > indents[0][0] or phrases.OTHER_ITEM.match(block.words)):
            block = replace(block, depth=max(1, sum(indent > opened for opened, _ in indents)))
        else:
            indents = []
        found.append(block)
    return found


def _with_lost_bullets(blocks: list[Block]) -> list[Block]:
    """Makes a list of short lines after a colon, since copying often leaves the bullets behind."""
    found: list[Block] = []
    for are_short, group in groupby(blocks, key=_is_short):
        lines, above = list(group), paragraph_at(found, len(found) - 1)
        if are_short and len(lines) > 1 and above and above.words.endswith(":"):
            lines = [replace(line, marker="-", depth=above.depth + 1) for line in lines]
        found += lines
    return found


def _is_short(block: Block) -> bool:
    if not isinstance(block, Paragraph) or not block.is_bare or len(block.words) > 60:
        return False
    words = block.words
    return not (phrases.ends_sentence(words) or phrases.ITEM.match(words) or phrases.OTHER_ITEM.match(words))


def _is_footnote(blocks: list[Block], index: int) -> bool:
    """Recognises one starred line alone as a footnote, whose star must stay."""
    near = (paragraph_at(blocks, index + step) for step in (-1, 0, 1))
    above, line, below = (paragraph.words if paragraph else "" for paragraph in near)
    is_alone = not (phrases.ITEM.match(above) or phrases.ITEM.match(below) or above.endswith(":"))
    return line.startswith("*") and is_alone
