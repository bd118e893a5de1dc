"""Compares what an example expects with what the calculator gives."""

import re
from fractions import Fraction

from rulekeeper.dice.field import Field, whole_number
from rulekeeper.dice.library import reference_in
from rulekeeper.dice.mistake import Mistake, noting
from rulekeeper.dice.outcome_labels import is_headed
from rulekeeper.dice.program import Program
from rulekeeper.dice.ranges import holds, read_ranges
from rulekeeper.model.names import name_key
from rulekeeper.model.odds import Answer, Chart
from rulekeeper.problems import Problem

_FIX = "correct the example, or the steps if the example is right"
_AMOUNT = re.compile(r"(-?\d{1,4000})/(0*[1-9]\d{0,4000})|(-?\d{1,20}(?:\.(\d{1,20}))?) ?(%?)")


def verify(example: Field, name: str, program: Program, answer: Answer) -> list[Problem]:
    problems: list[Problem] = []
    charts = {chart.step: chart for chart in answer.charts}
    for step, expected in example.optional("expect").members().items():
        for claim in expected.members().values() if expected.is_mapping else [expected]:
            with noting(problems):
                (_verify_chance if expected.is_mapping else _verify_certain)(claim, name, charts[step])
    with noting(problems):
        _verify_checks(example, name, program, answer)
    return problems


def _odds(chart: Chart) -> dict[str, Fraction]:
    return {outcome.label: Fraction(outcome.chances[0].fraction) for outcome in chart.outcomes}


def _key(label: str) -> str:
    """Normalises an outcome's label, so that "+1" equals "1" and a list's order does not count."""
    number = whole_number(label)
    return ", ".join(sorted(name_key(label).split(", "))) if number is None else str(number)


def _described(chart: Chart) -> str:
    if len(chart.outcomes) == 1:
        return chart.outcomes[0].label
    listed = ", ".join(f"{outcome.label} ({outcome.chances[0].exactly})" for outcome in chart.outcomes[:8])
    return f"{listed} and more" if chart.outcomes[8:] else listed


def _failure(field: Field, name: str, claim: str, found: str) -> Mistake:
    return field.mistake("example-fails", f'the example "{name}" expects {claim}, but {found}', _FIX)


def _verify_certain(claim: Field, name: str, chart: Chart) -> None:
    wanted = claim.prose() if claim.is_text else ", ".join(item.prose() for item in claim.items()) or "none"
    if [_key(label) for label in _odds(chart)] != [_key(wanted)]:
        raise _failure(claim, name, f"{chart.step} to be {wanted}", f"it is {_described(chart)}")


def _verify_chance(claim: Field, name: str, chart: Chart) -> None:
    odds = _odds(chart)
    spans, rest = read_ranges(claim.key)
    if not chart.is_numbers:
        named = [label for label in odds if _key(label) == _key(claim.key)]
        actual = sum(
            odds[label] for label in named or [label for label in odds if is_headed(label, claim.key)]
        )
    elif claim.key == "mean":
        actual = sum(int(label) * chance for label, chance in odds.items())
    elif spans and not rest:
        actual = sum(chance for label, chance in odds.items() if holds(spans, int(label)))
    else:
        raise claim.misshapen('a number, a range or "mean"', f"{chart.step} is a number")
    if not _agrees(claim, Fraction(actual)):
        rounded = f"{float(actual):.4g}" if claim.key == "mean" else f"{float(actual):.2%}"
        found = f"it is {actual} ({rounded})" if len(str(actual)) < 40 else f"it is {rounded}"
        if not actual:
            found = f"it never happens: {chart.step} is {_described(chart)}"
        raise _failure(claim, name, f'{claim.text()} for "{claim.key}" of {chart.step}', found)


def _agrees(claim: Field, actual: Fraction) -> bool:
    """Returns whether a claimed number is right.

    A fraction or whole number must be exact. A decimal or percentage must be right as far as it goes.
    """
    amount = _AMOUNT.fullmatch(claim.text())
    if amount is None:
        raise claim.misshapen("a chance", "write a fraction such as 1/3, or a percentage such as 33.3%")
    above, below, decimal, places, percent = amount.groups()
    if above:
        return Fraction(int(above), int(below)) == actual
    slack = Fraction(1, 2 * 10 ** len(places or "")) if places or percent else 0
    return abs(actual * (100 if percent else 1) - Fraction(decimal)) <= slack


def _verify_checks(example: Field, name: str, program: Program, answer: Answer) -> None:
    failed = [program.checks[number] for number in answer.failed]
    spellings = [
        {check.say, field.members()["say"].text(), *map(reference_in, field.optional("rule").items())}
        for check, _, field in failed
    ]
    expected = {reference_in(item): item for item in example.optional("fails").items()}
    for text, item in expected.items():
        if not any(text in known for known in spellings):
            found = "; ".join(check.say for check, _, _ in failed)
            raise _failure(item, name, f'the check "{text}" to fail', f"what fails is: {found or 'nothing'}")
    for (check, _, _), known in zip(failed, spellings, strict=True):
        if known.isdisjoint(expected):
            message = f'the example "{name}" fails a check: {check.say}'
            hint = 'correct it; or, if it is meant to, list the check\'s "rule" or "say" under "fails"'
            raise example.mistake("example-fails", message, hint)
