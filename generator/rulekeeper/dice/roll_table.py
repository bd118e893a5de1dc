"""Reads a table whose first header is dice. It is plain Markdown, so its faults are warnings."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from rulekeeper.dice import evaluator
from rulekeeper.dice.ranges import holds, read_ranges, written
from rulekeeper.model.clause import Table
from rulekeeper.model.odds import RollTable, Span
from rulekeeper.problems import Problem, Report

MAX_DICE = 20
MAX_SCORES = 2_000

_HEADER = re.compile(
    r"""(?:(?:roll|dice|die|result|score)\b[\s:]*(?:(?:a|an|on|of)\s+)*)?\(?
        (?P<dice>(?P<count>[1-9][0-9]{0,6})?\ ?d(?P<sides>[1-9][0-9]{0,6}|%))
        (?:\s*(?P<sign>[-+−–])\s*(?P<added>[^()]+?))?\)?
        (?:\s+\(?(?:dice\ |die\ )?(?:roll|rolled|result|score|total)s?\)?)?
        (?:,?\s+\(?(?P<each>(?:for\ )?each)\)?)?
        (?P<subject>(?:\s+[^\W\d]{2,})*)[:*]?""",
    re.VERBOSE | re.IGNORECASE,
)


def is_roll_table(table: Table) -> bool:
    """Quick, for the many tables that are not."""
    return bool(
        table.header
        and not table.instruction
        and len(table.header[0]) < 80
        and _HEADER.fullmatch(table.header[0])
    )


@lru_cache(maxsize=2048)
def read_roll_table(file: str, table: Table) -> tuple[RollTable | None, tuple[Problem, ...]]:
    header = _HEADER.fullmatch(table.header[0]) if is_roll_table(table) else None
    # Where the dice head a second column too, a long table has been folded and a row holds two results.
    if header is None or table.header[0] in table.header[1:]:
        return None, ()
    rolls = _from_header(header)
    zero = rolls.sides if rolls.count == 1 and rolls.sides in (10, 100, 1000) and not header["added"] else 0
    rows = [read_ranges(row.cells[0], zero)[0] for row in table.rows]
    if (
        zero
        and sum(holds(spans, zero) for spans in rows) > 1
        and any(row.cells[0] == "0" for row in table.rows)
    ):
        rows = [read_ranges(row.cells[0])[0] for row in table.rows]
    unread = [row for row, spans in zip(table.rows, rows, strict=True) if row.cells[0] and not spans]
    if not any(rows) or (unread and header["subject"]):
        return None, ()

    report = Report(file)
    if rolls.count > MAX_DICE or rolls.count * rolls.sides > MAX_SCORES:
        hint = f"a table can roll up to {MAX_DICE} dice with a total of up to {MAX_SCORES:,}"
        report.warn("roll-table-too-big", table.line, f"{rolls.dice} is too big to roll on a table", hint)
        return None, tuple(report.problems)
    for row in unread:
        message = f'"{row.cells[0][:40]}" cannot be read as a roll of {rolls.dice}'
        report.warn(
            "roll-table-row", row.line, message, 'start the row with a roll such as "3", "4-5" or "6+"'
        )
    rolls = replace(rolls, rows=tuple(rows))
    overlaps = _report_cover(rolls, table, report)
    rolls = _with_modifier(rolls)
    return rolls if overlaps else replace(rolls, chances=evaluator.row_chances(rolls)), tuple(report.problems)


def _from_header(header: re.Match[str]) -> RollTable:
    added = header["added"] or "0"
    sign = 1 if header["sign"] in (None, "+") else -1
    is_number = re.fullmatch("[0-9]{1,6}", added)
    return RollTable(
        dice=header["dice"].upper().replace(" ", ""),
        count=int(header["count"] or 1),
        sides=int(header["sides"].replace("%", "100")),
        bonus=sign * int(added) if is_number else 0,
        modifier=None if is_number else added,
        sign=1 if is_number else sign,
        start=0,
        each=bool(header["each"]),
        rows=(),
    )


def _scores(rolls: RollTable) -> list[int]:
    return [total + rolls.bonus for total in evaluator.totals(rolls.count, rolls.sides)]


def _bounds(rows: Sequence[tuple[Span, ...]]) -> list[int]:
    return [bound for spans in rows for span in spans for bound in span if bound is not None]


def _with_modifier(rolls: RollTable) -> RollTable:
    scores = _scores(rolls)
    if rolls.modifier is None:
        # A row that the dice cannot reach shows that the rule expects modifiers.
        ends = range(scores[0], scores[-1] + 1)
        reached = all(any(holds(spans, end) for end in ends) for spans in rolls.rows if spans)
        return rolls if reached else replace(rolls, modifier="modifier")
    if rolls.sign < 0 or any(holds(spans, scores[0]) for spans in rolls.rows):
        return rolls
    return replace(rolls, start=max(min(_bounds(rolls.rows)) - scores[0], 0))


def _report_cover(rolls: RollTable, table: Table, report: Report) -> bool:
    """Reports the scores with no row and those with two. True if there are any of the second kind."""
    scores: Sequence[int] = _scores(rolls)
    if rolls.modifier and rolls.sides not in (66, 666):
        scores = range(min(_bounds(rolls.rows)), max(_bounds(rolls.rows)) + 1)[:MAX_SCORES]
    owners = evaluator.rows_for(rolls, tuple(scores))
    missing = [score for score, rows in zip(scores, owners, strict=True) if not rows]
    shared: dict[tuple[int, int], list[int]] = {}
    for score, rows in zip(scores, owners, strict=True):
        if rows[1:]:
            shared.setdefault((rows[0], rows[1]), []).append(score)

    fix = "add a row, or widen one"
    for (first, second), both in shared.items():
        earlier, later = table.rows[first], table.rows[second]
        pair = f"rows {earlier.cells[0][:20]} and {later.cells[0][:20]}"
        message = f"{pair} of the {rolls.dice} table overlap at {written(both)}, so it shows no odds"
        report.warn("roll-table-overlap", later.line, message, "give each roll to one row only")
        fix = f"{pair} overlap; is one of them mistyped?"
    if missing:
        report.warn(
            "roll-table-gap", table.line, f"the {rolls.dice} table has no row for {written(missing)}", fix
        )
    return bool(shared)
