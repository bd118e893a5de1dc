"""Lines that were a table until pasting closed up their columns. They are kept as typed, and listed."""

import re

from msgspec.structs import replace

from rulekeeper.importers import phrases
from rulekeeper.importers.blocks import Block, Paragraph, paragraph_at
from rulekeeper.importers.find.headings import SECTION_NUMBER, body_size, stands_out
from rulekeeper.importers.text import Text
from rulekeeper.problems import Report

_VALUE = re.compile(r"[-+]?(?:\d{0,2}[dD])?\d{1,4}(?:[-–+/]\d{1,3})?(?:[+*\"”%]|cm|[a-z]{2})?")
_LABELLED = re.compile(r"[^:]{1,25}:")
_SMALL_WORD = re.compile(r"\b(?:a|an|the|is|are|to|and|or|may|must|you|if|for|with|on|in|at|by|per)\b")
_FEWEST_ROWS = 3
_MOST_BETWEEN = 4  # lines of wrapped cells between two rows


def keep_loose_tables(blocks: list[Block], report: Report) -> list[Block]:
    """Joins each one's lines with line breaks, so that none is taken for a heading."""
    found: list[Block] = []
    done, size = 0, body_size(blocks)
    for run in _runs(blocks, size):
        start, end = _start(blocks, run[0], done, size), run[-1] + 1
        while end < min(len(blocks), run[-1] + _MOST_BETWEEN) and _is_tail(paragraph_at(blocks, end)):
            end += 1
        lines = [line for line in blocks[start:end] if isinstance(line, Paragraph)]
        message = (
            f"{phrases.excerpt(lines[0].words)} starts what looks like a table, but its columns are lost"
        )
        hint = "put a | between its cells and import it again, or import the original file"
        report.warn("import-loose-table", lines[0].line, message, hint)
        text = Text.join([line.text.strip() for line in lines], "\n")
        found += [*blocks[done:start], replace(lines[0], text=text, tight=False)]
        done = end
    return found + blocks[done:]


def _runs(blocks: list[Block], size: float) -> list[list[int]]:
    """Groups the indexes of the rows that no heading, blank line or other block parts."""
    runs: list[list[int]] = [[]]
    is_parted = False
    for index, block in enumerate(blocks):
        if not isinstance(block, Paragraph) or not _may_be_cells(block, size):
            runs.append([])
            continue
        is_parted = is_parted or not block.tight
        if not _is_row(block.words):
            continue
        # Where each cell has a line of its own, blank lines fall anywhere.
        is_cell = len(block.words.split()) <= 2
        between = index - runs[-1][-1] - 1 if runs[-1] else 0
        if between > _MOST_BETWEEN * (3 if is_cell else 1) or (is_parted and not is_cell):
            runs.append([])
        runs[-1].append(index)
        is_parted = False
    return [run for run in runs if len(run) >= _FEWEST_ROWS]


def _may_be_cells(line: Paragraph, size: float) -> bool:
    words = line.words
    if not line.is_bare or len(words) > 150 or phrases.ITEM.match(words) or SECTION_NUMBER.match(words):
        return False
    values = sum(bool(_VALUE.fullmatch(piece)) for piece in words.split())
    is_title = stands_out(line, size) or (words.isupper() and " " in words)
    return not is_title or values * 2 >= len(words.split())


def _is_row(words: str) -> bool:
    """Recognises a name and some values with no grammar between them, or a value on its own."""
    pieces = words.split()
    first = next((at for at, piece in enumerate(pieces) if _VALUE.fullmatch(piece)), None)
    if first is None or (first and words[0].islower()):
        return False
    if not first:
        return len(pieces) <= 2 or sum(bool(_VALUE.fullmatch(piece)) for piece in pieces) > len(pieces) / 2
    start = " ".join(pieces[: first + (5 if words.endswith(".") else 2)])
    if _SMALL_WORD.search(start) or _LABELLED.match(" ".join(pieces[: first + 1])):
        return False
    return first > 1 or len(pieces) > 2


def _start(blocks: list[Block], first_row: int, earliest: int, size: float) -> int:
    """Finds a table's first line.

    Above the first value stand single cells on lines of their own, and perhaps a line of column names.
    """
    start = first_row
    while start > max(earliest, first_row - 16):
        line, below = paragraph_at(blocks, start - 1), paragraph_at(blocks, start)
        if not (line and below and _may_be_cells(line, size)) or phrases.ends_sentence(line.words):
            break
        if len(line.words.split()) > 2:
            return start - below.tight
        if not below.tight and len(below.words.split()) > 2:
            break
        start -= 1
    return start


def _is_tail(line: Paragraph | None) -> bool:
    return bool(line and line.tight and line.is_bare and line.words[0].islower())
