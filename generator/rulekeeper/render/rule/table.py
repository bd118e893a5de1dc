"""Draws a table, with the chances and controls of one that can be rolled on."""

from typing import TYPE_CHECKING

from rulekeeper.model.body import ClauseSlot, HeadingRow
from rulekeeper.problems import counted
from rulekeeper.render.calculators.tables import NO_EXTRAS, table_extras
from rulekeeper.render.rule.marks import fate_of

if TYPE_CHECKING:
    from rulekeeper.render.rule.body import BodyRenderer


def table_html(renderer: "BodyRenderer", index: int) -> str:
    place, rule = renderer.place, renderer.rule
    table = rule.tables[index]
    shown = [not row.clause or row.clause in renderer.hosted for row in table.rows]
    after = renderer.fill(table.after)
    if renderer.is_inset and not any(shown):
        slots = (piece for piece in table.layout if isinstance(piece, ClauseSlot))
        return "".join(renderer.fill(renderer.clauses[slot.number].after) for slot in slots) + after
    extras = table_extras(place, rule, index, is_whole=all(shown)) if renderer.live else NO_EXTRAS
    html = []
    for position, piece in enumerate(table.layout):
        clause = renderer.clauses[piece.number] if isinstance(piece, ClauseSlot) else None
        if not (isinstance(piece, HeadingRow) or (clause and clause.kind == "row")):
            html.append(renderer.fill((piece,)))
            continue
        attributes, last_cell = extras.rows.get(position, ("", ""))
        if clause:
            html.append(renderer.clause_html(clause, attributes, last_cell))
        elif isinstance(piece, HeadingRow):
            html.append(f"<tr{attributes}{piece.attributes}>{renderer.fill(piece.body)}{last_cell}</tr>")
    controls = extras.controls
    removals = _removals(renderer, index) if rule.displaced else ""
    return (
        f'<div class="rk-table" tabindex="0"><table>{"".join(html)}</table></div>{controls}{removals}{after}'
    )


def _removals(renderer: "BodyRenderer", index: int) -> str:
    """A row that an amendment took out leaves no gap, so a note under the table carries its mark."""
    layout = renderer.rule.tables[index].layout
    rows = [renderer.clauses[piece.number] for piece in layout if isinstance(piece, ClauseSlot)]
    removed = [row for row in rows if not row.in_force and fate_of(renderer.rule, row) == "Removed"]
    marks = "".join(map(renderer.mark, dict.fromkeys(row.changed_by[-1] for row in removed)))
    return marks and f'<div class="rk-removals">{counted(len(removed), "row")} removed{marks}</div>'
