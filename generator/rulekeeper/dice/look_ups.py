"""Checks a step with a `table:`: a roll on it, or the cell where a row and a column cross."""

import re
from collections.abc import Sequence
from itertools import combinations

from msgspec.structs import replace

from rulekeeper.dice.cells import BLANK, read_cell
from rulekeeper.dice.field import Field, whole_number, written_at
from rulekeeper.dice.formula import FormulaChecker
from rulekeeper.dice.kinds import Typed, as_number, constant, is_amount, made, require, rolled, single
from rulekeeper.dice.library import CalculatorSource, NamedTable
from rulekeeper.dice.outcome_labels import outcome_labels
from rulekeeper.dice.ranges import holds, read_ranges
from rulekeeper.dice.syntax import parse
from rulekeeper.dice.table_layouts import lines_of
from rulekeeper.model.clause import Table
from rulekeeper.model.names import name_key
from rulekeeper.model.odds import RollTable, Span, SubRoll
from rulekeeper.problems import did_you_mean

MAX_ROWS = 200
OTHERWISE = ("otherwise", "else")
Rows = list[tuple[tuple[Span, ...], str]]


def check_look_up(block: Field, checker: FormulaChecker, source: CalculatorSource) -> Typed:
    """Checks a `table:` block. Raises Mistake."""
    table, keys = block.member("table", 'a block is "first:", or "roll:" with "table:"'), block.members()
    if "row" in keys or "across" in keys:
        return _crossing(block, checker, source.table(table))
    if table.is_mapping:
        return _result(_roll(block, checker, None), _own_rows(table))
    named = source.table(table)
    rolls = _rolls_of(block, named)
    roll, rows = _roll(block, checker, rolls), _named_rows(block, named.table, rolls)
    return _with_sub_roll(roll, rows, rolls.second) if rolls.second else _result(roll, rows)


def labels_of(texts: Sequence[str]) -> list[Typed]:
    numbers = [number for number in map(whole_number, texts) if number is not None]
    return [constant(label) for label in (numbers if len(numbers) == len(texts) else texts)]


def _result(roll: Typed, rows: Rows) -> Typed:
    labels = labels_of([label for _, label in rows])
    pairs = [(_range(span), label) for (spans, _), label in zip(rows, labels, strict=True) for span in spans]
    result = made(
        labels[0].kind, "look_up", roll, constant("row"), *(part for pair in pairs for part in pair)
    )
    return replace(result, labels=tuple(dict.fromkeys(text for label in labels for text in label.labels)))


def _roll(block: Field, checker: FormulaChecker, rolls: RollTable | None) -> Typed:
    if rolls and not rolls.modifier and "roll" not in block.members():
        return made("number", "+", _dice(rolls.count, rolls.sides, rolls.faces), constant(rolls.bonus))
    field = block.member("roll", 'say what is rolled, as in "roll: D6 + turn"')
    with written_at(field):
        return as_number(checker.check(parse(field)), '"roll"')


def _dice(count: int, sides: int, faces: tuple[int, ...] = ()) -> Typed:
    die = made("number", "faces", *map(constant, faces)) if faces else constant(sides)
    return single(rolled(made("dice", "dice", constant(count), die)))


def _own_rows(table: Field) -> Rows:
    entries = list(table.members().values())
    if not 0 < len(entries) <= MAX_ROWS:
        raise table.misshapen(f'1 to {MAX_ROWS} lines of "range: result"', 'for example "1-3: Miss"')
    last: Rows = [(((None, None),), entries.pop().prose())] if entries[-1].key.lower() in OTHERWISE else []
    rows = []
    for entry in entries:
        spans, rest = read_ranges(entry.key, 100 if re.search(r"\b00\b", entry.key) else 0)
        if rest or not spans:
            raise entry.misshapen("a roll", 'write it as "3", "1-2", "5+" or "2 or less"')
        rows.append((spans, entry.prose()))
    _refuse_overlap(
        [(entry, entry.key, spans) for entry, (spans, _) in zip(entries, rows, strict=True)], "rows"
    )
    return rows + last


def _rolls_of(block: Field, named: NamedTable) -> RollTable:
    if len(named.rolls) != 1 or not named.rolls[0].chances:
        hint = 'its first header must be dice, and its rows must not overlap; to look a row up, use "row:"'
        hint = "it holds two tables: split them, and name one" if named.rolls[1:] else hint
        raise block.mistake("bad-calculator", f'the table "^{named.table.name}" cannot be rolled on', hint)
    return named.rolls[0]


def _named_rows(block: Field, table: Table, rolls: RollTable) -> Rows:
    lines, first = lines_of(table), rolls.entries[0]
    cells = [lines[entry.line].cells[entry.start : entry.end] for entry in rolls.entries]
    if column := block.members().get("column"):
        header = lines[rolls.heading].cells[first.start : first.end] if rolls.heading is not None else ()
        at = _column(column, header) - first.keys
        results = ["".join(row[e.keys + at :][:1]) for row, e in zip(cells, rolls.entries, strict=True)]
    else:
        results = [
            (read_ranges(row[0])[1] if entry.keys and row else "") or "".join(row[entry.keys :][:1])
            for row, entry in zip(cells, rolls.entries, strict=True)
        ]
    rows = [(spans, result) for spans, result in zip(rolls.rows, results, strict=True) if spans]
    return list(zip([spans for spans, _ in rows], outcome_labels([text for _, text in rows]), strict=True))


def _with_sub_roll(roll: Typed, rows: Rows, second: SubRoll) -> Typed:
    """Looks up a roll and its sub-roll together, by joining them into one number as a D66's dice are."""
    base = second.count * second.sides + 1
    joined = made("number", "+", made("number", "*", roll, constant(base)), _dice(second.count, second.sides))
    most = max(bound or 0 for spans, _ in rows for span in spans for bound in span) + base
    joined_rows: Rows = []
    for (spans, label), subs in zip(rows, second.rows, strict=True):
        starts = [first * base for first in range(most) if holds(spans, first)]
        ends = [(low or 1, high or base - 1) for low, high in subs or [(None, None)]]
        joined_rows.append((tuple((at + low, at + high) for at in starts for low, high in ends), label))
    return _result(joined, joined_rows)


def _crossing(block: Field, checker: FormulaChecker, named: NamedTable) -> Typed:
    header, *rows = [line.cells for line in lines_of(named.table) if any(line.cells[1:])] or [()]
    rows = [cells for cells in rows if cells != header]
    if not rows or any(len(cells) != len(header) for cells in rows):
        message = f'the cells of "^{named.table.name}" do not stand in plain rows and columns'
        raise block.mistake("bad-calculator", message, "give it one row of headings, and no merged cells")
    keys = block.members(("table", "row", "across", "column"))
    row = _position(
        block.member("row", 'say which row, as in "row: strength"'), checker, [r[0] for r in rows], "row"
    )
    if "across" in keys:
        grid, column = [cells[1:] for cells in rows], _position(keys["across"], checker, header[1:], "column")
    else:
        at = _column(keys["column"], header) if "column" in keys else 1
        grid, column = [cells[at : at + 1] for cells in rows], constant(0)
    texts = [cell for cells in grid for cell in cells]
    is_numbers = all(cell in BLANK or whole_number(cell) is not None for cell in texts)
    cells = (constant(cell or "-") for cell in texts)
    cell = made("text", "crossing", row, column, constant(len(grid[0])), *cells)
    cell = replace(cell, labels=tuple(dict.fromkeys(text or "-" for text in texts)), heading="The cell")
    return replace(as_number(cell, "a table"), as_text=cell) if is_numbers else cell


def _position(field: Field, checker: FormulaChecker, heads: Sequence[str], what: str) -> Typed:
    """Finds the row or column that a formula names, from 0. Among words, a number counts from the first."""
    spans = _head_spans(heads)
    with written_at(field):
        value = require(single(checker.check(parse(field))), f'"{field.key}"', "number", "switch", "text")
        known = set(map(name_key, heads))
        named = value.as_text or value
        by_name = named.kind == "text" and known.issuperset(map(name_key, named.labels))
        if value.kind == "switch" and known == {"yes", "no"}:
            spans = [((1, 1),) if name_key(head) == "yes" else ((0, 0),) for head in heads]
        elif by_name or (value.kind == "text" and not (any(spans) and is_amount(value))):
            if known.isdisjoint(map(name_key, named.labels)):
                hint = f"the {what}s are {', '.join(heads[:20])}"
                raise field.mistake("unknown-name", f"this never names a {what} of the table", hint)
            pairs = (constant(part) for at, head in enumerate(heads) for part in (head, at))
            return made("number", "look_up", named, constant(what), *pairs)
        value = as_number(value, f'"{field.key}"')
    spans = spans if any(spans) else [((at, at),) for at in range(1, len(heads) + 1)]
    _refuse_overlap([(field, head, its) for head, its in zip(heads, spans, strict=True)], f"{what}s")
    pairs = (part for at, its in enumerate(spans) for span in its for part in (_range(span), constant(at)))
    return made("number", "look_up", value, constant(what), *pairs)


def _head_spans(heads: Sequence[str]) -> list[tuple[Span, ...]]:
    """Reads heads such as 3, 4-5 and '12"+', and also T3, T4 and T5."""
    prefixes = {re.sub(r"[-+<>≤≥\d].*", "", head) for head in heads}
    prefix = prefixes.pop() if len(prefixes) == 1 and heads[1:] else ""
    cells = [(read_cell(text), text) for text in (head.removeprefix(prefix) for head in heads)]
    return [
        cell.spans
        or (
            ((cell.number,) * 2,)
            if isinstance(cell.number, int) and not cell.is_blank
            else read_ranges(text)[0]
        )
        for cell, text in cells
    ]


def _column(field: Field, header: Sequence[str]) -> int:
    headings = [heading.lower() for heading in header]
    if field.text().lower() not in headings:
        hint = did_you_mean(field.text(), header, f"use one of {', '.join(header[1:])}")
        raise field.mistake("unknown-name", f'the table has no column "{field.text()}"', hint)
    return headings.index(field.text().lower())


def _refuse_overlap(heads: Sequence[tuple[Field, str, tuple[Span, ...]]], what: str) -> None:
    for (_, first, ones), (field, second, others) in combinations(heads[: 5 * MAX_ROWS], 2):
        if any(_overlap(one, other) for one in ones for other in others):
            message = f"{what} {first} and {second} overlap"
            raise field.mistake("bad-calculator", message, "give each number to one of them only")


def _range(span: Span) -> Typed:
    if span == (None, None):
        return Typed("range", ["any"])
    operation = "or_less" if span[0] is None else "or_more" if span[1] is None else "between"
    return made("range", operation, *(constant(end) for end in span if end is not None))


def _overlap(one: Span, other: Span) -> bool:
    lows = [low for low, _ in (one, other) if low is not None]
    return all(low <= high for low in lows for _, high in (one, other) if high is not None)
