"""CSV, with whichever separator the spreadsheet's language chose."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from rulekeeper.importers import limits
from rulekeeper.importers.blocks import Block, RowBlock, TableBlock
from rulekeeper.importers.text import Text
from rulekeeper.problems import Report

_SEPARATORS = "\t;|,"  # the comma last: it is also a decimal mark, and common in sentences
_STATED = re.compile(r'"?sep=([^\w"\n])"?(?=\n)', re.I)  # Excel's first line
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # around a table that was copied from a chat


def is_delimited(source: str) -> bool:
    """Recognises CSV under another name. In prose, a space follows a comma or a semicolon."""
    lines = [line for line in source.split("\n") if line.strip()]
    return len(lines) > 1 and all(re.search(r"[,;](?!\s|\d{3}\b|$)", line) for line in lines)


def read_delimited(source: str, report: Report) -> list[Block]:
    source = _FENCE.sub("", source)
    stated = _STATED.match(source)
    source = source[stated.end() :] if stated else source
    separator = stated[1] if stated else max(_SEPARATORS, key=lambda candidate: _fit(source, candidate))
    rows: list[RowBlock] = []
    filled = width = 0
    try:
        for line, cells in _records(source, separator):
            while cells and not cells[-1].strip():
                cells.pop()
            filled, width = filled + bool(cells), max(width, len(cells))
            limits.hold_table(report, filled, width)
            rows.append(RowBlock(tuple(Text.of(cell) for cell in cells), line))
    except csv.Error:
        message = "a cell opens with a quote mark that is not closed just before the next separator"
        hint = (
            'save the table from a spreadsheet, or put the whole cell in quotes and double each " inside it'
        )
        limits.refuse(report, "import-unreadable", message, hint, line=rows[-1].line + 1 if rows else 1)
    return [TableBlock(tuple(rows))] if rows else []


def _records(source: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(source), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    for cells in reader:
        yield line, cells
        line = reader.line_num + 1


def _fit(source: str, separator: str) -> tuple[int, bool]:
    """Scores a separator by how many of the first rows get one width, and whether the quote marks agree.

    csv.Sniffer is misled by a title above the header.
    """
    widths: Counter[int] = Counter()
    try:
        widths.update(len(cells) for _, cells in islice(_records(source, separator), 200) if len(cells) > 1)
    except csv.Error:
        return max(widths.values(), default=0), False
    return max(widths.values(), default=0), True
