"""Checks what a step says: a formula, a `first:` block or a `table:` block."""

from rulekeeper.dice.field import Field, written_at
from rulekeeper.dice.formula import FormulaChecker
from rulekeeper.dice.kinds import Typed, constant, either_of, made
from rulekeeper.dice.library import CalculatorSource
from rulekeeper.dice.look_ups import MAX_ROWS, OTHERWISE, check_look_up, labels_of
from rulekeeper.dice.syntax import parse


def check_step(field: Field, checker: FormulaChecker, source: CalculatorSource) -> Typed:
    """Checks a step, which is a formula or a block. Raises Mistake."""
    with written_at(field):
        if not field.is_mapping:
            return checker.check(parse(field))
        if "first" in field.members(("first", "roll", "table", "column", "row", "across")):
            return _first(field.members(("first",))["first"], checker)
        return check_look_up(field, checker, source)


def _first(block: Field, checker: FormulaChecker) -> Typed:
    cases = list(block.members().values())
    if not 0 < len(cases) <= MAX_ROWS:
        raise block.misshapen(f'1 to {MAX_ROWS} lines of "Label: condition"', 'end with "Label: otherwise"')
    labels = labels_of([case.prose() if _is_turned_round(case) else case.key for case in cases])
    conditions = []
    for case in cases:
        with written_at(case):
            if case.text().lower() not in OTHERWISE and not _is_turned_round(case):
                conditions.append(checker.condition(parse(case), f'"{case.key}"'))
            elif case is not cases[-1]:
                raise case.mistake("bad-calculator", 'nothing after "otherwise" can happen', "put it last")
    no_label = constant('no line of "first" holds for some rolls, and there is no "otherwise"')
    result = labels[-1] if len(conditions) < len(labels) else made(labels[0].kind, "fault", no_label)
    for condition, label in reversed(list(zip(conditions, labels, strict=False))):
        result = either_of(condition, label, result)
    return result


def _is_turned_round(case: Field) -> bool:
    """Recognises `else: Miss`, written for `Miss: otherwise`."""
    return case.key in OTHERWISE and case.text().lower() not in OTHERWISE
