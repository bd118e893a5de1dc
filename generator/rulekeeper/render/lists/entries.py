"""Turns the rows of a list's tables into entries with the list's columns, as they are played."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from rulekeeper.dice.game_tables import SUB_ROW_DASH, column_key
from rulekeeper.model.body import Body, Cell, Inserted, Inset, Struck, pieces
from rulekeeper.model.clause import Clause
from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.render.lists.gather import GameList, ListedTable, read_amount

_PRICE = re.compile(
    r"\b(?:costs?|price|credits|points|pts|kosten|preis|prix|coût|coste|precio|hinta|cena)\b", re.I
)


class Value(Struct, frozen=True, gc=False):
    text: str = ""
    changed_by: tuple[str, ...] = ()  # the ids of the rules that amend it
    added_to: str = ""  # for a sub-row's "+15", the price of the row that it hangs from

    @property
    def number(self) -> float | None:
        """What it sorts and filters by. Dice count as their average."""
        own, base = _number(self.text), self.added_to and _number(self.added_to)
        return own + base if own is not None and base else own


class ListEntry(Struct, frozen=True, gc=False):
    rule: Rule
    clause: Clause
    name: Value
    values: list[Value]
    notes: list[str]  # the ids of the rules that amend it in words, which no cell shows


def entries_of(site: Site, listed: GameList) -> Iterator[ListEntry]:
    columns = _column_keys(listed.headings)
    price = price_column(listed.headings)
    for member in listed.members:
        yield from _table_entries(site.rules[member.rule], member, columns, price)


def price_column(headings: Sequence[str]) -> int | None:
    return next((at for at, heading in enumerate(headings) if _PRICE.search(heading)), None)


def _table_entries(
    rule: Rule, member: ListedTable, columns: list[tuple[str, int]], price: int | None
) -> Iterator[ListEntry]:
    table = rule.tables[member.index]
    has_names = _column_keys(member.header)[0] not in columns or not member.header[0]
    positions = {key: at for at, key in enumerate(_column_keys(member.header[has_names:]), has_names)}
    clauses = {clause.number: clause for clause in rule.clauses}
    notes = [
        *_amendments(rule.body),
        *_amendments(table.after),
        *(missed.by for missed in rule.unapplied if missed.rule == rule.id),
    ]
    notes += [by for clause in rule.clauses if clause.kind != "row" for by in _amendments(clause.after)]
    parent_name, parent = rule.title, [Value()] * len(columns)
    for row in table.rows:
        if not row.clause or row.cells == table.header or not any(row.cells):
            continue
        clause = clauses[row.clause]
        cells = dict(enumerate(_values(clause)))
        values = [cells.get(positions.get(key, -1), Value()) for key in columns]
        first = cells[0] if has_names else Value()
        if dash := SUB_ROW_DASH.match(first.text):
            name = f"{parent_name} – {first.text[dash.end() :]}"
            values = _under(parent, values, price)
        else:
            name = parent_name = first.text or rule.title
            parent = values
        if any(row.cells[has_names:]):
            own_notes = list(dict.fromkeys([*notes, *_amendments(clause.after)]))
            yield ListEntry(rule, clause, Value(name, first.changed_by), values, own_notes)


def _column_keys(headings: Iterable[str]) -> list[tuple[str, int]]:
    """Numbers the namesakes, since a table may have S for Short and S for Strength."""
    seen: Counter[str] = Counter()
    keys = []
    for key in (column_key(heading) or heading for heading in headings):
        keys.append((key, seen[key]))
        seen[key] += 1
    return keys


def _values(row: Clause) -> list[Value]:
    """Returns the row's cells, each with the rules that changed it.

    An added row is marked once, at its name.
    """
    if row.origin:
        return [
            Value(row.cells[0], tuple(dict.fromkeys((row.origin, *row.changed_by)))),
            *map(Value, row.cells[1:]),
        ]
    if not row.changed_by:
        return list(map(Value, row.cells))
    cells = (cell for cell in row.body if isinstance(cell, Cell))
    return [Value(text, _changers(cell.body)) for text, cell in zip(row.cells, cells, strict=True)]


def _changers(body: Body) -> tuple[str, ...]:
    changes = (piece for piece in pieces(body) if isinstance(piece, Inserted | Struck))
    return tuple(dict.fromkeys(change.by for change in changes if change.by))


def _amendments(body: Body) -> list[str]:
    return [piece.rule for piece in body if isinstance(piece, Inset) and piece.kind in ("amends", "replaces")]


def _under(parent: list[Value], own: list[Value], price: int | None) -> list[Value]:
    """Fills a sub-row's gaps from a row that only heads it. Its "+15" adds to the price above."""
    is_heading = 2 * sum(not value.text for value in parent) > len(parent)
    values = [
        above if is_heading and not value.text else value for above, value in zip(parent, own, strict=True)
    ]
    if price is not None and own[price].text.startswith("+") and parent[price].text[:1].isdigit():
        changed_by = tuple(dict.fromkeys(own[price].changed_by + parent[price].changed_by))
        values[price] = Value(own[price].text, changed_by, parent[price].text)
    return values


def _number(text: str) -> float | None:
    value = read_amount(text)
    if dice := value.dice:
        return dice.count * (dice.sides + 1) / 2 * dice.factor + dice.bonus
    return None if value.is_blank else value.number
