"""Headings and dividers drawn with punctuation: `# Title`, `== Title ==`, underlines and ruled lines."""

import re
from itertools import zip_longest

from msgspec.structs import replace

from rulekeeper.importers.blocks import Block, Divider, Paragraph, TableBlock, paragraph_at

_RULED = re.compile(r"(?:[-=_*~—–─═#] ?){3,}")
_HASHED = re.compile(r"(#{1,6}) +(?!of )(?=\S)")  # "# of shots" is a number
_FRAMED = re.compile(r"([=~]{2,}|[-*]{3,}) ?(?=\w)")
_UNDERLINE_LEVELS = {"=": 1, "-": 2, "~": 3}


def find_ruled_lines(blocks: list[Block]) -> list[Block]:
    found: list[Block] = []
    for block in blocks:
        if not isinstance(block, Paragraph) or not block.is_bare:
            found.append(block)
        elif not _RULED.fullmatch(block.words):
            found.append(_marked_heading(block))
        elif block.tight and block.words[0] in _UNDERLINE_LEVELS and (title := _title_above(found)):
            found[-1] = replace(title, level=_UNDERLINE_LEVELS[block.words[0]])
            if title.tight and len(found) > 1 and isinstance(found[-2], Divider):  # ruled above and below
                del found[-2]
        else:
            found.append(Divider(block.line))
    return found


def without_idle_dividers(blocks: list[Block]) -> list[Block]:
    """Drops each divider that is not between two pieces of text. Of several in a row, the last stays."""
    kept: list[Block] = []
    for block, below in zip_longest(blocks, blocks[1:]):
        if not isinstance(block, Divider) or (kept and _is_text(kept[-1]) and _is_text(below)):
            kept.append(block)
    return kept


def _is_text(block: Block | None) -> bool:
    return isinstance(block, TableBlock) or (isinstance(block, Paragraph) and not (block.level or block.note))


def _title_above(blocks: list[Block]) -> Paragraph | None:
    last = paragraph_at(blocks, len(blocks) - 1)
    is_title = last and last.is_bare and len(last.words) <= 80 and not last.words.endswith((".", ","))
    return last if is_title else None


def _marked_heading(line: Paragraph) -> Paragraph:
    text = line.text.strip()
    if hashed := _HASHED.match(text.plain):
        return replace(line, text=text[hashed.end() :], level=len(hashed[1]))
    if (framed := _FRAMED.match(text.plain)) and text.plain.endswith(framed[1]) and len(text) <= 100:
        level = min(len(framed[1]), 6) if framed[1][0] == "=" else 6
        return replace(line, text=text[framed.end() : -len(framed[1])], level=level)
    return line
