"""GitHub's tables, as one token that holds the rows.

The stock rule makes three tokens a cell, which is slow. It also drops the cells beyond the header's, cuts
[[Pinned|pinned]] at its bar, and takes a table for prose if its ruled line has a cell too many or too few.
"""

import re

from markdown_it.rules_block import StateBlock
from msgspec import Struct

from rulekeeper.markup.callouts import line_text
from rulekeeper.markup.limits import MAX_TABLE_CELLS, PastLimit

_RULED_LINE = re.compile(r"(?!- )(?=.*-)(?=..)\|?(?:[ \t]*+(?::?-++:?)?[ \t]*+(?:\||$))++")
_BAR = re.compile(r"(?<!\\)\|")
_BAR_IN_REFERENCE = re.compile(r"(\[\[[^\[\]\n|]{1,300})(?<!\\)\|(?=[^\[\]\n|]{0,300}\]\])")
_ALIGNMENTS = {(True, True): "center", (True, False): "left", (False, True): "right"}


class TypedTable(Struct):
    alignments: list[str | None]  # of each column
    rows: list[list[str]]  # the header first; each as typed, so it may have more or fewer cells


def table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if state.src.find("|", state.bMarks[start], state.eMarks[start]) < 0:
        return False
    alignments = _alignments(state, start, end)
    if not alignments:
        return False
    if silent:
        return True
    rows = [_cells(line_text(state, start))]
    starts_block = state.md.block.ruler.getRules("blockquote")
    outer, state.parentType = state.parentType, "table"
    line = start + 2
    while line < end and _is_inside(state, line) and (text := line_text(state, line)):
        if text[0] != "|" and any(rule(state, line, end, True) for rule in starts_block):
            break
        rows.append(_cells(text))
        line += 1
        # Short rows are padded, so a small file can describe a vast table.
        if len(rows) * len(alignments) > MAX_TABLE_CELLS:
            cause = f"this table has more than {MAX_TABLE_CELLS:,} cells"
            raise PastLimit(
                "table-too-large", state.env["lines"][start], cause, "split it into several tables"
            )
    token = state.push("table", "table", 0)
    token.map, token.meta["table"] = [start, line], TypedTable(alignments, rows)
    state.parentType, state.line = outer, line
    return True


def _alignments(state: StateBlock, start: int, end: int) -> list[str | None]:
    """Returns each column's alignment, or none if no table starts here."""
    if start + 2 > end or state.is_code_block(start) or not _is_inside(state, start + 1):
        return []
    header, ruled = line_text(state, start), line_text(state, start + 1)
    if not _RULED_LINE.fullmatch(ruled):
        return []
    columns, marks = len(_cells(header)), _cells(ruled)
    if columns != len(marks) and not (header.startswith("|") and ruled.startswith("|")):
        return []
    marks += [""] * (columns - len(marks))
    return [_ALIGNMENTS.get((mark.startswith(":"), mark.endswith(":"))) for mark in marks[:columns]]


def _is_inside(state: StateBlock, line: int) -> bool:
    return state.sCount[line] >= state.blkIndent and not state.is_code_block(line)


def _cells(row: str) -> list[str]:
    if "[[" in row:
        row = _BAR_IN_REFERENCE.sub(r"\1\\|", row)
    cells = [cell.replace("\\|", "|") for cell in _BAR.split(row)] if "\\|" in row else row.split("|")
    return [cell.strip() for cell in cells[not cells[0] : len(cells) - (not cells[-1])]]
