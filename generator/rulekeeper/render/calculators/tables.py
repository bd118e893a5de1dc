"""What dice add to a table: each row's chance or its "Odds" link, and the controls that roll on it."""

from collections.abc import Mapping, Sequence
from html import escape
from urllib.parse import urlencode

from msgspec import Struct

from rulekeeper.dice.table_layouts import lines_of
from rulekeeper.model.body import ClauseSlot, HeadingRow
from rulekeeper.model.clause import Table
from rulekeeper.model.odds import Pick, RollTable
from rulekeeper.model.rule import Rule
from rulekeeper.render.calculators.results import headings_of, results_address
from rulekeeper.render.calculators.styles import styles_html
from rulekeeper.render.place import Place, encoded, permalink
from rulekeeper.render.templating import macro

_NOT_WORDING = "data-unquoted data-screen-only"  # quotes and booklets leave it out


class TableExtras(Struct, frozen=True):
    rows: Mapping[int, tuple[str, str]] = {}  # by place in the layout: the row's attributes and last cells
    controls: str = ""  # to follow the element that holds the table, as its sibling


NO_EXTRAS = TableExtras()


def table_extras(place: Place, rule: Rule, index: int, *, is_whole: bool) -> TableExtras:
    """Returns what dice add to a table: chances, links and controls.

    `is_whole` is false where only some of the rows are shown, which cannot be rolled on.
    """
    table, picks = rule.tables[index], place.site.odds.picks_of(rule)
    parts = place.site.odds.table(rule, index) if is_whole else ()
    is_picked = bool(picks) and any(row.clause in picks for row in table.rows)
    if not (parts or is_picked):
        return NO_EXTRAS
    lines = lines_of(table)
    chances = _chance_cells(parts, len(lines))
    rows = {}
    for line, position in enumerate(_positions(table)):
        link = _odds_cell(place, picks.get(lines[line].clause), line) if is_picked else ""
        rows[position] = (f' data-row="{line}"' if parts else "", chances[line] + link)
    controls = (_controls(place, rule, index, part) for part in range(len(parts)))
    return TableExtras(rows, "".join([*controls, styles_html(place, "odds.css")]))


def odds_url(place: Place, pick: Pick) -> str:
    """Opens a calculator with a row chosen."""
    query = urlencode({f"{pick.calculator}.{pick.input}": pick.setting})
    return f"{place.url(permalink(pick.rule))}?{query}{encoded('', f'calculator-{pick.calculator}')}"


def _positions(table: Table) -> list[int]:
    """Returns where the header and each row in force stand in the layout."""
    played = {row.clause for row in table.rows}
    return [table.header_at] + [
        position
        for position, piece in enumerate(table.layout)
        if position > table.header_at
        and (isinstance(piece, HeadingRow) or (isinstance(piece, ClauseSlot) and piece.number in played))
    ]


def _odds_cell(place: Place, pick: Pick | None, line: int) -> str:
    if line == 0:
        return (
            f'<th class="rk-odds" scope="col" {_NOT_WORDING}><span class="rk-unseen">Calculator</span></th>'
        )
    link = pick and f'<a href="{odds_url(place, pick)}" aria-label="Odds: {escape(pick.setting)}">Odds</a>'
    return f'<td class="rk-odds" {_NOT_WORDING}>{link or ""}</td>'


def _chance_cells(parts: Sequence[RollTable], lines: int) -> list[str]:
    chances: list[list[str]] = [[] for _ in range(lines)]
    for rolls in parts:
        if not _even_chance(rolls):
            for entry, chance in zip(rolls.entries, rolls.chances, strict=False):
                chances[entry.line] += [chance] if chance else []
    if not any(chances):
        return [""] * lines
    headings = {rolls.heading for rolls in parts}
    return [
        f'<th class="rk-chance" scope="col" {_NOT_WORDING}>Chance</th>'
        if line in headings
        else f'<td class="rk-chance" {_NOT_WORDING}>{escape(" / ".join(found))}</td>'
        for line, found in enumerate(chances)
    ]


def _even_chance(rolls: RollTable) -> str:
    """Returns the one chance of a table with several results a row, which a column could only repeat."""
    is_folded = len({entry.line for entry in rolls.entries}) < len(rolls.entries)
    return rolls.chances[0] if is_folded and not rolls.modifier and len(set(rolls.chances)) == 1 else ""


def _controls(place: Place, rule: Rule, index: int, part: int) -> str:
    table, parts = rule.tables[index], place.site.odds.table(rule, index)
    rolls, lines = parts[part], lines_of(table)
    headings = headings_of(table, rolls, rolls.entries[0])[1:]
    columns = [heading or f"Column {at}" for at, heading in enumerate(headings, 1)] if rolls.each else ()
    is_bare = all(len(cell) <= len("100-100") for e in rolls.entries for cell in lines[e.line].cells[:1])
    name = "".join(headings[:1]) if parts[1:] else ""
    note = (chance := _even_chance(rolls)) and f"Each result has a chance of {chance}."
    address = place.url(results_address(rule))
    return macro("calculators/dice_table.html", "controls")(
        rolls, columns, name, address, f"{index}.{part}", is_bare, note
    )
