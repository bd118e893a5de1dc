"""Draws a rule's table: its rows, its frame, and what dice add to it."""

import re
from typing import TYPE_CHECKING

from msgspec.structs import replace

from rulekeeper.dice.game_tables import SUB_ROW_DASH
from rulekeeper.model.body import Body, Cell, ClauseSlot, HeadingRow
from rulekeeper.model.clause import Clause, Table, cell_words
from rulekeeper.problems import counted
from rulekeeper.render.calculators.tables import NO_EXTRAS, TableExtras, table_extras
from rulekeeper.render.rule.marks import fate_of
from rulekeeper.render.rule.table_frame import BARE_ROW, BLANK_CELL, HEADER_ROW, LONG_CELL, SUB_ROW, framed
from rulekeeper.render.rule.table_shape import PLAIN, Shape, shape_of

if TYPE_CHECKING:
    from rulekeeper.render.rule.body import BodyRenderer

_Rows = dict[int, HeadingRow | Clause]  # by position in the table's layout
_COLSPAN = re.compile(r' colspan="(\d{1,2})"')
_LONG_WORD = re.compile(r"(?<!\S)\S{24}")  # such as an address


def table_html(renderer: "BodyRenderer", index: int) -> str:
    place, rule = renderer.place, renderer.rule
    table = rule.tables[index]
    shown = [not row.clause or row.clause in renderer.hosted for row in table.rows]
    after = renderer.fill(table.after)
    if renderer.is_inset and not any(shown):
        slots = (piece for piece in table.layout if isinstance(piece, ClauseSlot))
        return "".join(renderer.fill(renderer.clauses[slot.number].after) for slot in slots) + after
    extras = table_extras(place, rule, index, is_whole=all(shown)) if renderer.live else NO_EXTRAS
    rows = _rows(renderer, table)
    shape, header_rows = _shape(table, rows, extras)
    linked, html = renderer.linked, []
    for position, piece in enumerate(table.layout):
        if (row := rows.get(position)) is None:
            html.append(renderer.fill((piece,)))
            continue
        attributes, last_cell = extras.rows.get(position, ("", ""))
        if position in header_rows:
            attributes += HEADER_ROW
        if isinstance(row, HeadingRow):
            html.append(f"<tr{attributes}{row.attributes}>{renderer.fill(row.body)}{last_cell}</tr>")
        else:
            attributes += _row_kind(row) if shape.kind != "plain" else ""
            html.append(renderer.clause_html(_with_marked_cells(row, shape), attributes, last_cell))
        renderer.linked = linked  # what cells link does not count as a term's first use
    removals = _removals(renderer, index) if rule.displaced else ""
    return f"{framed(shape, ''.join(html))}{extras.controls}{removals}{after}"


def _rows(renderer: "BodyRenderer", table: Table) -> _Rows:
    rows: _Rows = {}
    for position, piece in enumerate(table.layout):
        if isinstance(piece, HeadingRow):
            rows[position] = piece
        elif isinstance(piece, ClauseSlot) and (clause := renderer.clauses[piece.number]).kind == "row":
            rows[position] = clause
    return rows


def _shape(table: Table, rows: _Rows, extras: TableExtras) -> tuple[Shape, list[int]]:
    """Returns the shape, and the positions of the rows whose words label the cells of a card."""
    if table.header_at not in rows or len(table.header) < 2:
        return PLAIN, []
    below = [position for position in rows if position > table.header_at]
    header, header_rows = table.header, [table.header_at]
    if _has_spans(rows[table.header_at].body) and below:
        header_rows.append(below.pop(0))
        header = _joined_header(*(rows[position].body for position in header_rows))
    body = []
    for row in map(rows.__getitem__, below):
        is_played = isinstance(row, Clause) and row.in_force
        cells = row.cells if isinstance(row, Clause) and is_played else cell_words(row.body, original=True)
        if len(cells) > 1:
            is_another_header = isinstance(row, HeadingRow) and cells != header
            if is_another_header or len(cells) > len(header) or _has_spans(row.body):
                return PLAIN, []  # a cell's place no longer tells its heading
            body.append(cells)
    added = extras.rows.get(table.header_at, ("", ""))[1].count("</th>")
    shape = shape_of(header, body, added=added)
    return shape, header_rows if shape.kind == "cards" else []


def _has_spans(row: Body) -> bool:
    return any(isinstance(cell, Cell) and "span=" in cell.attributes for cell in row)


def _joined_header(upper: Body, lower: Body) -> tuple[str, ...]:
    """Gives "Range S" and "Range L" for "Range" over "S" and "L". Empty if the two rows do not line up."""
    joined, under = [], list(reversed(cell_words(lower)))
    for cell, text in zip((cell for cell in upper if isinstance(cell, Cell)), cell_words(upper), strict=True):
        span = _COLSPAN.search(cell.attributes)
        for _ in range(int(span[1]) if span else 1):
            own = under.pop() if under and " rowspan=" not in cell.attributes else ""
            joined.append(f"{text} {own}".strip())
    return () if under or _has_spans(lower) else tuple(joined)


def _row_kind(row: Clause) -> str:
    if row.original is None and not any(row.cells[1:]):
        return BARE_ROW
    return SUB_ROW if row.cells and SUB_ROW_DASH.match(row.cells[0]) else ""


def _with_marked_cells(row: Clause, shape: Shape) -> Clause:
    """Tells the stylesheet which cells are long, and whether the last is blank but for its Quote button."""
    if shape.kind == "plain":
        marks = {at: LONG_CELL for at, cell in enumerate(row.cells) if _LONG_WORD.search(cell)}
    else:
        marks = dict.fromkeys(shape.long, LONG_CELL)
    if shape.kind == "cards" and row.body and isinstance(last := row.body[-1], Cell) and not last.body:
        marks[len(row.body) - 1] = BLANK_CELL
    if not marks:
        return row
    body = list(row.body)
    for at, mark in marks.items():
        if at < len(body) and isinstance(cell := body[at], Cell):
            body[at] = replace(cell, attributes=cell.attributes + mark)
    return replace(row, body=tuple(body))


def _removals(renderer: "BodyRenderer", index: int) -> str:
    """Draws the note of removed rows.

    A row that an amendment took out leaves no gap, so a note under the table carries its mark.
    """
    layout = renderer.rule.tables[index].layout
    rows = [renderer.clauses[piece.number] for piece in layout if isinstance(piece, ClauseSlot)]
    removed = [row for row in rows if not row.in_force and fate_of(renderer.rule, row) == "Removed"]
    marks = "".join(map(renderer.mark, dict.fromkeys(row.changed_by[-1] for row in removed)))
    return marks and f'<div class="rk-removals">{counted(len(removed), "row")} removed{marks}</div>'
