"""What dice add to a table: each row's chance or its "Odds" link, and the controls that roll on it."""

from collections.abc import Mapping

from msgspec import Struct

from rulekeeper.model.body import ClauseSlot, HeadingRow
from rulekeeper.model.rule import Rule
from rulekeeper.render.calculators import widgets
from rulekeeper.render.place import Place


class TableExtras(Struct, frozen=True):
    rows: Mapping[
        int, tuple[str, str]
    ] = {}  # by place in the layout: the row's attributes, and its last cells
    controls: str = ""  # to follow the element that holds the table, as its sibling


NO_EXTRAS = TableExtras()


def table_extras(place: Place, rule: Rule, index: int, *, is_whole: bool) -> TableExtras:
    """`is_whole` is false where only some of the rows are shown, which cannot be rolled on."""
    table, rolls = rule.tables[index], place.site.odds.table(rule, index)
    if not (rolls and is_whole):
        return NO_EXTRAS
    played = {row.clause for row in table.rows}
    positions = [
        position
        for position, piece in enumerate(table.layout)
        if position > table.header_at
        and (isinstance(piece, HeadingRow) or (isinstance(piece, ClauseSlot) and piece.number in played))
    ]
    rows = {at: (f' data-row="{row}"', widgets.chance_cell(rolls, row)) for row, at in enumerate(positions)}
    rows[table.header_at] = ("", widgets.chance_cell(rolls, None))
    return TableExtras(rows, widgets.table_controls(rolls, table))
