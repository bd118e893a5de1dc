"""Checks one formula, and turns it into what the evaluator runs. A method for each rule of the grammar."""

import re
from collections.abc import Mapping
from typing import Any, Protocol

from msgspec.structs import replace

from rulekeeper.dice import functions
from rulekeeper.dice.kinds import (
    NO,
    YES,
    Kind,
    Typed,
    as_compared,
    as_match,
    as_number,
    constant,
    either_of,
    made,
    named,
    require,
    rolled,
    single,
)
from rulekeeper.dice.limits import Limits
from rulekeeper.dice.mistake import Unsuitable
from rulekeeper.dice.outcome_labels import is_headed
from rulekeeper.dice.syntax import Syntax
from rulekeeper.problems import did_you_mean

_SPELLINGS = str.maketrans(dict.fromkeys("xX×", "*") | {"÷": "/", "−": "-", "–": "-", "≤": "<=", "≥": ">="})
_COUNTED_DICE = re.compile(r"(.+?)[dD]([0-9]{1,6})")


class Namespace(Protocol):
    """The inputs, steps and recipes that a formula can name."""

    limits: Limits

    def knows(self, name: str) -> bool: ...

    def value(self, path: list[str], nearby: Mapping[str, Typed]) -> Typed: ...

    def call(self, path: list[str], arguments: list[Typed]) -> Typed: ...


class FormulaChecker:
    def __init__(self, names: Namespace, nearby: Mapping[str, Typed]) -> None:
        self._names = names
        self._nearby = nearby  # a recipe's arguments, and a row's columns after `where`

    def check(self, syntax: Syntax) -> Typed:
        with self._names.limits.nesting():
            typed: Typed = getattr(self, f"_{syntax.data}")(*syntax.children)
        return self._names.limits.admit(typed)

    def condition(self, syntax: Syntax, user: str) -> Typed:
        return require(self.check(syntax), user, "switch")

    def _knows(self, name: str) -> bool:
        return name in self._nearby or self._names.knows(name)

    def _amount(self, syntax: Syntax, user: str) -> Typed:
        return as_number(self.check(syntax), user)

    def _number(self, digits: str) -> Typed:
        if len(digits) > 12:
            raise Unsuitable("calculator-too-big", f"{digits[:20]} is too large", "keep to 12 digits")
        return constant(int(digits))

    def _text(self, quoted: str) -> Typed:
        return constant(quoted[1:-1])

    def _switch(self, word: str) -> Typed:
        return YES if word.lower() == "yes" else NO

    def _name(self, path: str) -> Typed:
        joined = None if self._knows(path) else _COUNTED_DICE.fullmatch(path)
        if joined and self._knows(joined[1]):  # nD6
            many = as_number(self._name(joined[1]), "a number of dice")
            return rolled(made("dice", "dice", many, constant(int(joined[2]))))
        return self._names.value(path.split("."), self._nearby)

    def _attribute(self, value: Syntax, name: str) -> Typed:
        return functions.column_of(self.check(value), name[1:])

    def _call(self, path: str, *given: Syntax | None) -> Typed:
        arguments = [self.check(argument) for argument in given if argument]
        if path.lower() in ("count", "reroll", "explode"):
            for at in range(1, 2 if path.lower() == "explode" and arguments[1:] else len(arguments)):
                arguments[at] = _as_wanted(given[at], arguments[at])
                _refuse_unknown(arguments[at], as_compared(arguments[0], arguments[at]))
        return self._names.call(path.split("."), arguments)

    def _die(self, die: str) -> Typed:
        return self._number(die[1:].replace("%", "100"))

    def _faces(self, *faces: Syntax) -> Typed:
        return made("number", "faces", *(self._amount(face, "a die's face") for face in faces))

    def _dice(self, count: Syntax | None, sides: Syntax) -> Typed:
        many = self._amount(count, "a number of dice") if count else constant(1)
        return rolled(made("dice", "dice", many, self._amount(sides, "a die's sides")))

    def _positive(self, sign: str, value: Syntax) -> Typed:
        return self._amount(value, f'"{sign}"')

    def _negative(self, sign: str, value: Syntax) -> Typed:
        return made("number", "-", constant(0), self._amount(value, f'"{sign}"'))

    def _operator(self, left: Syntax, sign: str, right: Syntax) -> Typed:
        operation = sign.translate(_SPELLINGS)
        kind: Kind = "switch" if operation[0] in "<>" else "number"
        return made(kind, operation, self._amount(left, f'"{sign}"'), self._amount(right, f'"{sign}"'))

    def _compare_with_range(self, left: Syntax, sign: str, right: Syntax) -> Typed:
        if sign.translate(_SPELLINGS) != ">=":
            raise Unsuitable(
                "bad-formula", f'"{sign}" cannot compare with a range', 'write "D6 is 4+" or "D6 < 4"'
            )
        return self._operator(left, sign, right)

    def _or_more(self, least: Syntax) -> Typed:
        return made("range", "or_more", self._amount(least, "a range"))

    def _or_less(self, most: Syntax) -> Typed:
        return made("range", "or_less", self._amount(most, "a range"))

    def _between(self, least: Syntax, most: Syntax) -> Typed:
        return made("range", "between", self._amount(least, "a range"), self._amount(most, "a range"))

    def _matches(self, left: Syntax, right: Syntax) -> Typed:
        subject = require(single(self.check(left)), '"is"', "number", "switch", "text")
        given = _as_wanted(right, self.check(right))
        subject = as_compared(subject, given)
        wanted = as_match(given, subject, '"is"')
        if isinstance(wanted.formula, str) and wanted.formula.lower() not in map(str.lower, subject.labels):
            headed = [constant(label) for label in subject.labels if is_headed(label, wanted.formula)]
            if headed:
                return made("switch", "is_any", subject, *headed)
        _refuse_unknown(wanted, subject)
        return made("switch", "is", subject, wanted)

    def _differs(self, left: Syntax, right: Syntax) -> Typed:
        return either_of(self._matches(left, right), NO, YES)

    def _deny(self, value: Syntax) -> Typed:
        return either_of(self.condition(value, '"not"'), NO, YES)

    def _both(self, left: Syntax, right: Syntax) -> Typed:
        return either_of(self.condition(left, '"and"'), self.condition(right, '"and"'), NO)

    def _either(self, left: Syntax, right: Syntax) -> Typed:
        return either_of(self.condition(left, '"or"'), YES, self.condition(right, '"or"'))

    def _choose(self, condition: Syntax, then: Syntax, otherwise: Syntax) -> Typed:
        return either_of(self.condition(condition, '"if"'), self.check(then), self.check(otherwise))

    def _where(self, source: Syntax, test: Syntax) -> Typed:
        rows = require(self.check(source), '"where"', "rows")
        number = self._names.limits.next_argument()
        row = replace(named(rows, ["argument", number]), kind="row")
        cells = {column: functions.column_of(row, column) for column in rows.columns}
        condition = FormulaChecker(self._names, {**self._nearby, **cells}).condition(test, '"where"')
        filtered = made("rows", "where", constant(number), rows, condition, like=rows)
        if filtered.varies:
            raise Unsuitable("wrong-kind", '"where" cannot depend on dice', "pick the rows first, then roll")
        return filtered


def _as_wanted(syntax: Any, wanted: Typed) -> Typed:
    """Reads what a value is compared with.

    Nobody compares a roll with 1 minus 2, so 1-2 is the range there.
    """
    match wanted.formula:
        case ["-", int(low), int(high)] if low < high and syntax.data == "operator":
            return made("range", "between", constant(low), constant(high))
    return wanted


def _refuse_unknown(wanted: Typed, subject: Typed) -> None:
    """Raises Unsuitable for a text that the subject can never be.

    A comparison with words that never occur is sound, but can hardly be what was meant.
    """
    text, known = wanted.formula, list(dict.fromkeys(subject.labels))
    if isinstance(text, str) and known and text.lower() not in map(str.lower, known):
        hint = did_you_mean(text, known, f"it is one of {', '.join(known[:20])}")
        raise Unsuitable("unknown-name", f'this is never "{text}"', hint)
