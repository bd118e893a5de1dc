"""A file for each rule with roll tables: their results, and the rolls that each result leads on to."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from hashlib import sha256
from typing import Any

import msgspec

from rulekeeper.dice.cells import dice_in
from rulekeeper.dice.ranges import read_ranges
from rulekeeper.dice.table_dice import MAX_DICE, MAX_SCORES
from rulekeeper.dice.table_layouts import lines_of
from rulekeeper.model.body import Body, Cell, Inserted, Link, words
from rulekeeper.model.clause import Table
from rulekeeper.model.odds import ResultPlace, RollTable
from rulekeeper.model.rule import Rule, Target
from rulekeeper.model.site import Site

_Pages = Mapping[str, list[Rule]]  # the rules of each page, by its address
_MOST_OFFERED = 6  # rolls, for one link
_CHAINS = 20  # how far a line of replacements is followed


def results_address(rule: Rule) -> str:
    return f"dice/rolls/{sha256(rule.id.encode()).hexdigest()[:16]}.json"


def results_files(site: Site) -> dict[str, Callable[[], str | bytes]]:
    pages = defaultdict(list)
    for rule in site.rules.values():
        pages[rule.chapter.address].append(rule)
    rolled = (rule for rule in site.rules.values() if rule.tables and any(_parts(site, rule)))
    return {results_address(rule): partial(_json, site, pages, rule) for rule in rolled}


def headings_of(table: Table, rolls: RollTable, entry: ResultPlace) -> tuple[str, ...]:
    """Returns the heading above each of an entry's cells."""
    if rolls.heading is None or not entry.keys:
        return ()
    skipped = 2 - entry.keys if rolls.second else 0
    return lines_of(table)[rolls.heading].cells[entry.start + skipped : entry.end]


def _parts(site: Site, rule: Rule) -> Iterator[tuple[str, Table, RollTable]]:
    for index, table in enumerate(rule.tables):
        for part, rolls in enumerate(site.odds.table(rule, index)):
            yield f"{index}.{part}", table, rolls


def _json(site: Site, pages: _Pages, rule: Rule) -> bytes:
    bodies = {clause.number: clause.body for clause in rule.clauses}
    tables = {}
    for key, table, rolls in _parts(site, rule):
        results = [_result(site, pages, rule, table, rolls, entry, bodies) for entry in rolls.entries]
        tables[key] = msgspec.to_builtins(rolls) | {"title": rule.title, "results": results}
    return msgspec.json.encode(tables)


def _result(
    site: Site,
    pages: _Pages,
    rule: Rule,
    table: Table,
    rolls: RollTable,
    entry: ResultPlace,
    bodies: dict[str, Body],
) -> list[dict[str, Any]]:
    """Returns each of its cells that is not a bare roll."""
    row = table.rows[entry.line - 1] if entry.line else lines_of(table)[0]
    headings = headings_of(table, rolls, entry)
    links = [cell.body for cell in bodies.get(row.clause, ()) if isinstance(cell, Cell)]
    cells = []
    for at, written in enumerate(row.cells[entry.start : entry.end]):
        if text := read_ranges(written)[1] if at < entry.keys else written:
            column = entry.start + at
            targets = (target for body in links[column : column + 1] for target in _targets(site, rule, body))
            offers = (roll for to in targets for roll in _rolls_at(site, pages, to))
            onward = {(roll["file"], roll["part"]): roll for roll in offers}
            dice = [each for each in dice_in(text) if each.count <= MAX_DICE and each.sides <= MAX_SCORES]
            heading = "".join(headings[at : at + 1]) if at >= entry.keys else ""
            cells.append(
                {
                    "column": column,
                    "heading": heading,
                    "text": text,
                    "dice": dice,
                    "onward": [*onward.values()],
                }
            )
    return cells


def _targets(site: Site, rule: Rule, body: Body) -> Iterator[Target]:
    """Yields where the links lead, but for those that are struck out."""
    for piece in body:
        if isinstance(piece, Inserted):
            yield from _targets(site, site.rules[piece.by], piece.body)
        elif isinstance(piece, Link) and words(piece.body).strip():
            yield from filter(None, [rule.targets[piece.reference]])


def _rolls_at(site: Site, pages: _Pages, target: Target) -> list[dict[str, str]]:
    """Returns the rolls that a link leads to. A replaced rule gives way to the rules that replace it."""
    if target.rule and target.fragment:
        rules = [site.rules[target.rule]] if target.rule in site.rules else []
    else:
        page = pages.get(target.address, [])
        rules = [rule for rule in page if target.fragment in ("", rule.id) or target.title in rule.trail[-1:]]
    for _ in range(_CHAINS):
        heirs = (
            [site.rules[id] for id in rule.replaced_by] if rule.is_replaced else [rule] for rule in rules
        )
        rules = list({rule.id: rule for found in heirs for rule in found}.values())
    found = [(rule, *part) for rule in rules if rule.in_force for part in _parts(site, rule)]
    name = target.fragment.rpartition("^")[2].lower()
    found = [each for each in found if (each[2].name or "").lower() == name != ""] or found
    offers = [
        {
            "file": results_address(rule).rpartition("/")[2],
            "part": key,
            "dice": rolls.dice,
            "title": rule.title,
        }
        for rule, key, _, rolls in found
    ]
    return offers if len(offers) <= _MOST_OFFERED else []
