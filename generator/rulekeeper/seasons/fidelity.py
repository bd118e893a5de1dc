"""Holds a season to the words that were frozen, however a later release reads their Markdown."""

from collections.abc import Mapping

from msgspec.structs import replace

from rulekeeper.model.body import CalculatorSlot, HeadingRow
from rulekeeper.model.clause import Table, tabulated
from rulekeeper.model.history import Event, History
from rulekeeper.model.rule import Rule
from rulekeeper.render.rule_page.past_wording import stored_rule
from rulekeeper.seasons.format import FrozenSection, played_digest


def as_frozen(
    rules: Mapping[str, Rule],
    frozen: Mapping[str, FrozenSection],
    events: Mapping[str, Event],
    present: History,
) -> dict[str, Rule]:
    """Returns the rules with the words that were frozen.

    A rule that does not read as it did is drawn from the ledger's clauses, as are those that show it.
    """
    readable = {id: rule for id, rule in rules.items() if not events[id].entry.redacted}
    drifted = {id for id, rule in readable.items() if played_digest(rule) != frozen[id].played}
    while showing := {
        id
        for id, rule in readable.items()
        if drifted and id not in drifted and any(clause.origin in drifted for clause in rule.clauses)
    }:
        drifted |= showing
    if not drifted:
        return dict(rules)
    return {
        id: _stored(rule, events[id], present) if id in drifted else replace(rule, would_read=())
        for id, rule in rules.items()
    }


def _stored(rule: Rule, event: Event, present: History) -> Rule:
    """Calculators stay, and must still find the tables that they name."""
    stored = stored_rule(present, event.entry)
    shown = [_with_rows(table, stored) for table in stored.tables]
    if len(shown) == len(rule.tables) and not rule.is_replaced:
        pairs = zip(shown, rule.tables, strict=True)
        tables = tuple(
            replace(t, name=read.name, line=read.line, instruction=read.instruction) for t, read in pairs
        )
    else:
        tables = (*shown, *(table for table in rule.tables if table.name))
    calculators = map(CalculatorSlot, range(0 if rule.is_replaced else len(rule.section.calculators)))
    return replace(
        rule, body=(*stored.body, *calculators), clauses=stored.clauses, tables=tables, would_read=()
    )


def _with_rows(table: Table, rule: Rule) -> Table:
    header_at = next((at for at, piece in enumerate(table.layout) if isinstance(piece, HeadingRow)), -1)
    return tabulated(replace(table, header_at=header_at), table.layout, {c.number: c for c in rule.clauses})
