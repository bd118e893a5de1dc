"""Whether a table's rows cover its dice: each roll by exactly one row."""

from collections.abc import Sequence

from msgspec.structs import replace

from rulekeeper.dice import evaluator
from rulekeeper.dice.ranges import holds, written
from rulekeeper.dice.table_dice import MAX_SCORES
from rulekeeper.dice.table_layouts import HeadedRows, Rolls, sub_tables
from rulekeeper.model.odds import RollTable
from rulekeeper.problems import Report


def bounds(rows: Rolls) -> list[int]:
    return [bound for spans in rows for span in spans for bound in span if bound is not None]


def fits(rolls: RollTable) -> bool:
    """Returns whether each roll has one row, and no row goes beyond dice to which nothing is added."""
    if second := rolls.second:
        firsts, subs = zip(*sub_tables(rolls, second), strict=True)
        alone = RollTable(second.dice, second.count, second.sides)
        return (
            any(rows[1:] for rows in subs)
            and fits(replace(rolls, rows=firsts, second=None))
            and all(rows == ((),) or fits(replace(alone, rows=rows)) for rows in subs)
        )
    rows = tuple(filter(None, rolls.rows))
    if len(rows) < 2:
        return False
    scores, ends = _scores(rolls), bounds(rows)
    if rolls.modifier:
        is_reached = any(holds(spans, scores[-1]) for spans in rows)
    else:
        is_reached = (
            (rolls.faces or min(ends) >= scores[0]) and max(ends) <= scores[-1] and _reaches_all(rolls)
        )
    return bool(is_reached) and all(len(found) == 1 for found in evaluator.rows_for(rows, _to_cover(rolls)))


def with_modifier(rolls: RollTable) -> RollTable:
    """Gives the table a modifier if it needs one.

    A row that the dice cannot reach shows that the rule expects modifiers.
    """
    if rolls.modifier is None:
        return rolls if _reaches_all(rolls) else replace(rolls, modifier="modifier")
    lowest = _scores(rolls)[0]
    if rolls.sign < 0 or any(holds(spans, lowest) for spans in rolls.rows):
        return rolls
    return replace(rolls, start=max(min(bounds(rolls.rows)) - lowest, 0))


def report_cover(rolls: RollTable, part: HeadedRows, line: int, report: Report) -> bool:
    """Reports the scores with no row and those with two. True if there are any of the second kind."""
    scores = _to_cover(rolls)
    owners = evaluator.rows_for(rolls.rows, scores)
    missing = [score for score, rows in zip(scores, owners, strict=True) if not rows]
    shared: dict[tuple[int, int], list[int]] = {}
    for score, rows in zip(scores, owners, strict=True):
        if rows[1:]:
            shared.setdefault((rows[0], rows[1]), []).append(score)

    fix = "add a row, or widen one"
    for (first, second), both in shared.items():
        earlier, later = part.lines[first][1], part.lines[second][1]
        pair = f"rows {earlier.cells[0][:20]} and {later.cells[0][:20]}"
        message = f"{pair} of the {rolls.dice} table overlap at {written(both)}, so it shows no odds"
        report.warn("roll-table-overlap", later.line, message, "give each roll to one row only")
        fix = f"{pair} overlap; is one of them mistyped?"
    if missing:
        report.warn("roll-table-gap", line, f"the {rolls.dice} table has no row for {written(missing)}", fix)
    return bool(shared)


def misfit(rolls: RollTable) -> str:
    """Says why the rows do not fit."""
    scores = _to_cover(rolls)
    owners = evaluator.rows_for(rolls.rows, scores)
    if missing := [score for score, rows in zip(scores, owners, strict=True) if not rows]:
        return f"there is no row for {written(missing)}"
    if shared := [score for score, rows in zip(scores, owners, strict=True) if rows[1:]]:
        return f"two rows hold {written(shared)}"
    return f"its rows are not all rolls from {scores[0]} to {scores[-1]}"


def _scores(rolls: RollTable) -> tuple[int, ...]:
    return tuple(total + rolls.bonus for total in evaluator.totals(rolls.count, rolls.sides, rolls.faces))


def _to_cover(rolls: RollTable) -> tuple[int, ...]:
    scores: Sequence[int] = _scores(rolls)
    if rolls.modifier and not rolls.faces and rolls.sides not in (66, 666):
        scores = range(min(bounds(rolls.rows)), max(bounds(rolls.rows)) + 1)[:MAX_SCORES]
    return tuple(scores)


def _reaches_all(rolls: RollTable) -> bool:
    scores = _scores(rolls)
    spans = [
        [(low if low is not None else scores[0], high) for low, high in row] for row in rolls.rows if row
    ]
    return all(
        any(low <= scores[-1] and (high is None or high >= scores[0]) for low, high in row) for row in spans
    )
