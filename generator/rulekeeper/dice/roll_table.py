"""Decides whether a table is rolled on, and with what. It is plain Markdown, so its faults are warnings.

A header that is plainly dice is believed. Dice found anywhere else count only if the rows fit them exactly.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from rulekeeper.dice import evaluator
from rulekeeper.dice.ranges import read_ranges
from rulekeeper.dice.table_cover import bounds, fits, misfit, report_cover, with_modifier
from rulekeeper.dice.table_dice import (
    MAX_DICE,
    MAX_SCORES,
    SAYS_ROLL,
    Surroundings,
    as_digits,
    in_plain_header,
    is_more_than_a_total,
    is_too_big,
    mentioned,
    usual,
)
from rulekeeper.dice.table_layouts import (
    HeadedRows,
    as_grid,
    folded,
    in_rows,
    key_columns,
    parts_of,
    with_sub_rows,
)
from rulekeeper.model.clause import Table
from rulekeeper.model.odds import RollTable
from rulekeeper.problems import Problem, Report

_NEUTRAL = re.compile(
    r"[\W_]*(?:(?:results?|score|total|number|no|nr|n|d|ergebnis|r[ée]sulta\w+|wynik|tulos)\W*)?",
    re.IGNORECASE,
)
_SCALE = re.compile(
    r"\b(?:levels?|lvl|tiers?|ranks?|stages?|steps?|rounds?|turns?|range|hp|hd|stufe|niveau|nivel|taso)\b",
    re.IGNORECASE,
)
_DIGIT = re.compile(r"[0-9]")


def may_be_rolled(table: Table) -> bool:
    """Rules out most tables that are no roll tables, by a quick test."""
    if table.instruction or not table.rows:
        return False
    firsts = (row.cells[0] for row in table.rows[:3] if row.cells)
    return any(_DIGIT.search(cell) and read_ranges(cell)[0] for cell in firsts) or bool(
        table.header and mentioned(table.header[0])
    )


@lru_cache(maxsize=2048)
def read_roll_tables(
    file: str, table: Table, around: Surroundings
) -> tuple[tuple[RollTable, ...], tuple[Problem, ...]]:
    report = Report(file)
    parts = parts_of(table)
    if parts[1:] and len({part.first_heading for part in parts}) == 1:
        whole = replace(parts[0], lines=tuple(line for part in parts for line in part.lines))
        parts = [whole] if _fitting(whole, around) else parts  # the header came again only as a reminder
    found = [rolls for part in parts for rolls in _read_part(part, table, around, report)]
    return tuple(found), tuple(report.problems)


def _read_part(part: HeadedRows, table: Table, around: Surroundings, report: Report) -> list[RollTable]:
    line = table.rows[part.heading - 1].line if part.heading else table.line
    if is_more_than_a_total(part.first_heading):
        message = f'"{part.first_heading[:40]}" is no plain total of like dice, so it is not rolled on'
        hint = 'say the roll above the table and head the column "Result"; a calculator can give its odds'
        report.warn("roll-table-unfit", line, message, hint)
        return []
    if is_more_than_a_total(around.sentence):
        return []
    if found := _side_by_side(part) or _fitting(part, around):
        return [_with_chances(with_modifier(rolls)) for rolls in found]
    header = in_plain_header(part.first_heading)
    is_believed = bool(table.header and in_plain_header(table.header[0]))
    if (
        header
        and is_believed
        and part.first_heading not in part.header[1:]
        and not _is_slip(part, header[0], around)
    ):
        return _believed(part, *header, line, report)
    named = mentioned(part.first_heading) or (mentioned(around.heading) if _is_neutral(part) else ())
    if named and 2 * sum(map(bool, in_rows(part, named[0]).rows)) > max(len(part.lines), 2):
        rolls = next(_layouts(part, named[0], with_pairs=False))
        message = f"this looks like a {rolls.dice} table, but {misfit(rolls)}, so it is not rolled on"
        hint = f'mend the rows; or, if a modifier is added, head the first column "{rolls.dice} + modifier"'
        report.warn("roll-table-unfit", line, message, hint)
    return []


def _fitting(part: HeadedRows, around: Surroundings) -> list[RollTable]:
    """Returns the first reading in which the rows fit some dice exactly, if there is one."""
    for dice in dict.fromkeys(_dice_for(part, around)):
        for rolls in _layouts(part, dice):
            if fits(rolls) and _has_no_strays(part, rolls):
                is_plain = rolls.entries[0].end is None and not rolls.second and len(part.header) > 2
                return [replace(rolls, each=is_plain and (rolls.each or around.says_each))]
    return []


def _dice_for(part: HeadedRows, around: Surroundings) -> Iterator[RollTable]:
    """Yields the dice that may be meant. The more a first heading says, the nearer they must stand."""
    if header := in_plain_header(part.first_heading):
        yield from [] if is_too_big(header[0]) else [header[0]]
        return
    if named := mentioned(part.first_heading):
        yield from named
        return
    if _SCALE.search(part.first_heading):
        return
    if not _is_neutral(part):
        yield from (dice for dice in mentioned(around.heading) if not dice.modifier)
        holds_results = all(len(read_ranges(row.cells[0])[1]) > 2 for _, row in part.lines)
        is_told = SAYS_ROLL.search(around.sentence)
        near = (dice for dice in mentioned(around.sentence) if is_told and not dice.modifier)
        yield from (dice for dice in near if holds_results or dice.count > 1)
        return
    says_roll = SAYS_ROLL.search(part.first_heading)
    yield from (dice for dice in mentioned(around.sentence) if says_roll or not dice.modifier)
    for text in (*part.header[1:2], around.heading, *around.farther):
        yield from (dice for dice in mentioned(text) if not dice.modifier)
    if not (mentioned(around.sentence) or mentioned(around.heading)):
        is_told = says_roll or SAYS_ROLL.search(around.sentence)
        is_closed = not any(None in span for _, row in part.lines for span in read_ranges(row.cells[0])[0])
        for rolls in _layouts(part, RollTable("", 1, 100), with_pairs=False):
            ends = bounds(rolls.rows) or [0]
            yield from (d for d in usual(min(ends), max(ends)) if is_closed and (is_told or d.sides > 20))


def _layouts(part: HeadedRows, dice: RollTable, *, with_pairs: bool = True) -> Iterator[RollTable]:
    paired = (as_grid(part, dice), with_sub_rows(part, dice)) if with_pairs else ()
    folds = (
        folded(part, dice, columns)
        for columns in key_columns(part)
        if columns[1:] and len({heading.lower() for heading in part.header[:: columns.step]} - {""}) < 2
    )
    for rolls in (*filter(None, paired), *folds, in_rows(part, dice)):
        yield as_digits(rolls, bounds(rolls.rows))


def _side_by_side(part: HeadedRows) -> list[RollTable]:
    """Reads `D6 | Weather | D8 | Mood` as two tables."""
    for columns in key_columns(part):
        named = [mentioned(heading) for heading in part.header[: columns.stop : columns.step]]
        if len(named) == len(columns) > 1 and all(named):
            found = [
                in_rows(part, dice[0], at, at + columns.step) for dice, at in zip(named, columns, strict=True)
            ]
            if all(map(fits, found)):
                return found
    return []


def _believed(
    part: HeadedRows, dice: RollTable, has_subject: bool, line: int, report: Report
) -> list[RollTable]:
    rolls = in_rows(part, dice)
    unread = [
        row for (_, row), spans in zip(part.lines, rolls.rows, strict=True) if row.cells[0] and not spans
    ]
    if not any(rolls.rows) or (unread and has_subject):
        return []
    if is_too_big(rolls):
        hint = f"a table can roll up to {MAX_DICE} dice with a total of up to {MAX_SCORES:,}"
        report.warn("roll-table-too-big", line, f"{rolls.dice} is too big to roll on a table", hint)
        return []
    for row in unread:
        message = f'"{row.cells[0][:40]}" cannot be read as a roll of {rolls.dice}'
        report.warn(
            "roll-table-row", row.line, message, 'start the row with a roll such as "3", "4-5" or "6+"'
        )
    rolls = as_digits(rolls, bounds(rolls.rows))
    overlaps = report_cover(rolls, part, line, report)
    return [with_modifier(rolls) if overlaps else _with_chances(with_modifier(rolls))]


def _is_slip(part: HeadedRows, dice: RollTable, around: Surroundings) -> bool:
    """Returns whether the rows are plainly for other dice than the header's, such as those named above."""
    if dice.modifier or is_too_big(dice):
        return False
    rows = in_rows(part, dice).rows
    is_below = dice.sides in (66, 666) and max(bounds(rows), default=11) < 11
    return is_below or any(
        fits(in_rows(part, other)) for other in mentioned(around.sentence) if other.count > dice.count
    )


def _is_neutral(part: HeadedRows) -> bool:
    """Returns whether the first heading leaves open what its numbers are."""
    return bool(_NEUTRAL.fullmatch(part.first_heading) or SAYS_ROLL.search(part.first_heading))


def _has_no_strays(part: HeadedRows, rolls: RollTable) -> bool:
    """Returns whether each line that has no roll only continues the one above, or is a subheading."""
    rolled = {entry.line for entry, spans in zip(rolls.entries, rolls.rows, strict=True) if spans}
    others: Sequence[tuple[str, ...]] = [row.cells for at, row in part.lines if at not in rolled]
    return not any(cells[0] and (any(cells[1:]) or _DIGIT.match(cells[0])) for cells in others)


def _with_chances(rolls: RollTable) -> RollTable:
    return replace(rolls, chances=evaluator.row_chances(rolls))
