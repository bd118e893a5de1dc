"""Checks what a step says: a formula, a `first:` block or a `roll:` on a `table:`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import combinations

from msgspec.structs import replace

from rulekeeper.dice.field import Field, whole_number
from rulekeeper.dice.formula import FormulaChecker
from rulekeeper.dice.kinds import Typed, Unsuitable, as_number, constant, either_of, made, rolled
from rulekeeper.dice.library import CalculatorSource
from rulekeeper.dice.ranges import read_ranges
from rulekeeper.dice.roll_table import read_roll_table
from rulekeeper.dice.syntax import parse
from rulekeeper.model.clause import Table
from rulekeeper.model.odds import RollTable, Span
from rulekeeper.problems import did_you_mean

MAX_ROWS = 200
Rows = list[tuple[tuple[Span, ...], str]]


@contextmanager
def written_at(field: Field) -> Iterator[None]:
    try:
        yield
    except Unsuitable as fault:
        raise field.mistake(fault.code, fault.message, fault.hint) from None


def check_step(field: Field, checker: FormulaChecker, source: CalculatorSource) -> Typed:
    """Raises Mistake."""
    with written_at(field):
        if not field.is_mapping:
            return checker.check(parse(field))
        if "first" in field.members(("first", "roll", "table", "column")):
            return _first(field.members(("first",))["first"], checker)
        return _look_up(field, checker, source)


def _first(block: Field, checker: FormulaChecker) -> Typed:
    cases = list(block.members().values())
    if not 0 < len(cases) <= MAX_ROWS:
        raise block.misshapen(f'1 to {MAX_ROWS} lines of "Label: condition"', 'end with "Label: otherwise"')
    labels = _labels([case.key for case in cases])
    conditions = []
    for case in cases:
        with written_at(case):
            if case.text().lower() != "otherwise":
                conditions.append(checker.condition(parse(case), f'"{case.key}"'))
            elif case is not cases[-1]:
                raise case.mistake("bad-calculator", 'nothing after "otherwise" can happen', "put it last")
    no_label = constant('no line of "first" holds for some rolls, and there is no "otherwise"')
    result = labels[-1] if len(conditions) < len(labels) else made(labels[0].kind, "fault", no_label)
    for condition, label in reversed(list(zip(conditions, labels, strict=False))):
        result = either_of(condition, label, result)
    return result


def _look_up(block: Field, checker: FormulaChecker, source: CalculatorSource) -> Typed:
    table = block.member("table", 'a block is "first:", or "roll:" with "table:"')
    roll = None
    if table.is_mapping:
        rows = _own_rows(table)
    else:
        rolls, rows = _named_rows(block, source.table(table))
        roll = _header_roll(rolls)
    if "roll" in block.members() or roll is None:
        field = block.member("roll", 'say what is rolled, as in "roll: D6 + turn"')
        with written_at(field):
            roll = as_number(checker.check(parse(field)), '"roll"')
    labels = _labels([label for _, label in rows])
    pairs = [(_range(span), label) for (spans, _), label in zip(rows, labels, strict=True) for span in spans]
    result = made(labels[0].kind, "look_up", roll, *(part for pair in pairs for part in pair))
    return replace(result, labels=tuple(dict.fromkeys(text for label in labels for text in label.labels)))


def _own_rows(table: Field) -> Rows:
    entries = list(table.members().values())
    if not 0 < len(entries) <= MAX_ROWS:
        raise table.misshapen(f'1 to {MAX_ROWS} lines of "range: result"', 'for example "1-3: Miss"')
    rows = []
    for entry in entries:
        spans, rest = read_ranges(entry.key, 100 if re.search(r"\b00\b", entry.key) else 0)
        if rest or not spans:
            raise entry.misshapen("a roll", 'write it as "3", "1-2", "5+" or "2 or less"')
        rows.append((spans, entry.prose()))
    for (first, (ones, _)), (second, (others, _)) in combinations(zip(entries, rows, strict=True), 2):
        if any(_overlap(one, other) for one in ones for other in others):
            message = f"rows {first.key} and {second.key} overlap"
            raise second.mistake("bad-calculator", message, "give each roll to one row only")
    return rows


def _named_rows(block: Field, table: Table) -> tuple[RollTable, Rows]:
    rolls, _ = read_roll_table(block.file, table)
    if rolls is None or not rolls.chances:
        hint = "its first header must be dice, such as D6, and its rows must not overlap"
        raise block.mistake("bad-calculator", f'the table "^{table.name}" cannot be rolled on', hint)
    results = [read_ranges(row.cells[0])[1] or "".join(row.cells[1:2]) for row in table.rows]
    if column := block.members().get("column"):
        headers = [header.lower() for header in table.header]
        if column.text().lower() not in headers:
            hint = did_you_mean(column.text(), table.header, f"use one of {', '.join(table.header[1:])}")
            raise column.mistake("unknown-name", f'the table has no column "{column.text()}"', hint)
        results = [row.cells[headers.index(column.text().lower())] for row in table.rows]
    headlines = [re.split(r"[:.](?: |$)", result)[0] or "-" for result in results]
    return rolls, [row for row in zip(rolls.rows, headlines, strict=True) if row[0]]


def _header_roll(rolls: RollTable) -> Typed | None:
    if rolls.modifier:
        return None
    dice = rolled(made("dice", "dice", constant(rolls.count), constant(rolls.sides)))
    return made("number", "+", as_number(dice, "a table"), constant(rolls.bonus))


def _labels(texts: list[str]) -> list[Typed]:
    numbers = [number for number in map(whole_number, texts) if number is not None]
    return [constant(label) for label in (numbers if len(numbers) == len(texts) else texts)]


def _range(span: Span) -> Typed:
    operation = "or_less" if span[0] is None else "or_more" if span[1] is None else "between"
    return made("range", operation, *(constant(end) for end in span if end is not None))


def _overlap(one: Span, other: Span) -> bool:
    lows = [low for low, _ in (one, other) if low is not None]
    return all(low <= high for low in lows for _, high in (one, other) if high is not None)
