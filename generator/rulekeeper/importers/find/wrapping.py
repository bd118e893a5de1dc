"""Joins the lines that an editor, a mail program or a PDF broke at its margin."""

from itertools import pairwise

from msgspec.structs import replace

from rulekeeper.importers import phrases
from rulekeeper.importers.blocks import Block, Paragraph
from rulekeeper.importers.text import Text
from rulekeeper.problems import Report

_WIDEST_MARGIN = 135
_FULL = 0.85  # of the margin; in a proportional font, full lines differ in length


def join_wrapped_lines(blocks: list[Block], report: Report) -> list[Block]:
    blocks = _freed(blocks)
    margin = _margin(blocks)
    groups: list[list[Paragraph] | Block] = []
    for block in blocks:
        last = groups[-1] if groups else None
        if isinstance(block, Paragraph) and isinstance(last, list) and _continues(last, block, margin):
            last.append(block)
        else:
            groups.append([block] if isinstance(block, Paragraph) else block)
    return [_joined(group, report) if isinstance(group, list) else group for group in groups]


def _freed(blocks: list[Block]) -> list[Block]:
    """Makes plain text of a document that stands wholly inside <pre> or [code]."""
    paragraphs = [block for block in blocks if isinstance(block, Paragraph)]
    if sum(len(line.words) * (1 if line.fixed else -4) for line in paragraphs) <= 0:
        return blocks
    return [replace(block, fixed=False) if isinstance(block, Paragraph) else block for block in blocks]


def _margin(blocks: list[Block]) -> int | None:
    """Returns the width at which the lines were broken, if sentences run on from line to line."""
    lengths = sorted(
        len(above.text.plain.rstrip())
        for above, line in pairwise(blocks)
        if isinstance(above, Paragraph) and isinstance(line, Paragraph) and _runs_on(above, line)
    )
    return lengths[len(lengths) * 3 // 4] if len(lengths) > 1 else None


def _runs_on(above: Paragraph, line: Paragraph) -> bool:
    is_item = phrases.OTHER_ITEM.match(line.words) or phrases.ITEM.match(line.words) or line.marker
    is_broken = 30 <= len(above.words) <= _WIDEST_MARGIN and not phrases.ends_sentence(above.words)
    return line.tight and is_broken and line.words[0].islower() and not is_item


def _continues(lines: list[Paragraph], line: Paragraph, margin: int | None) -> bool:
    above = lines[-1]
    if above.level or line.level or line.marker or line.fixed or above.fixed or above.quoted != line.quoted:
        return False
    if "\n" in above.words:  # a table whose columns are lost
        return False
    if phrases.EXAMPLE.fullmatch(above.words):
        return not phrases.ITEM.match(line.words)
    if not line.tight or phrases.is_labelled(line.words) or len(above.words) > _WIDEST_MARGIN:
        return False
    in_item = bool(phrases.ITEM.match(lines[0].words))
    if phrases.ITEM.match(line.words) or phrases.OTHER_ITEM.match(line.words):
        return phrases.dangles(above.words) and not in_item  # "... on a roll of" over "6. Then ..."
    if _runs_on(above, line) or (phrases.dangles(above.words) and len(above.words) >= 30):
        return True
    if in_item and line.text.indent > lines[0].text.indent:
        return True
    if not margin or _is_bold(above) or _is_bold(line):
        return False
    # After a full stop, only a word that could not have fitted shows that the paragraph goes on.
    room = margin if phrases.ends_sentence(above.words) else margin * _FULL
    could_be_heading = phrases.ends_sentence(above.words) and len(line.words) < margin / 2
    if could_be_heading and not phrases.ends_sentence(line.words):
        return False
    return len(above.text.plain.rstrip()) + 1 + len(line.words.split()[0]) > room


def _is_bold(line: Paragraph) -> bool:
    return all(style.bold for style in line.text.word_styles())


def _joined(lines: list[Paragraph], report: Report) -> Paragraph:
    first = lines[0].text
    parts = [first[: first.indent], first.strip()]
    for above, line in pairwise(lines):
        if (label := phrases.EXAMPLE.fullmatch(above.words)) and label["label"] == above.words:
            parts.append(Text.of(": "))
        elif above.words.endswith("-") and above.words[-2:-1].isalpha():
            word = above.words.split()[-1] + line.words.split()[0]
            message = f'"{word}" was broken at the end of a line, and has kept its hyphen'
            report.warn("import-split-word", above.line, message, "delete the hyphen if the word has none")
        else:
            parts.append(Text.of(" "))
        parts.append(line.text.strip())
    return replace(lines[0], text=Text.join(parts))
