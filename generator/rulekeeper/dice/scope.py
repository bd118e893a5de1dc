"""The names of one calculator, or of one copy of it inside another."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import reduce

from msgspec.structs import replace

from rulekeeper.dice.blocks import check_step
from rulekeeper.dice.field import Field, written_at
from rulekeeper.dice.formula import FormulaChecker
from rulekeeper.dice.functions import FUNCTIONS, call, column_of
from rulekeeper.dice.inputs import Declared, label_for, read_input
from rulekeeper.dice.kinds import Typed, as_number, made, named, require, single
from rulekeeper.dice.library import CalculatorSource
from rulekeeper.dice.limits import Limits
from rulekeeper.dice.mistake import Mistake, Unsuitable, noting
from rulekeeper.problems import Problem, did_you_mean

_NAME = re.compile(r"[^\W\d_]\w*")
_TAKEN = re.compile(r"if|then|else|where|and|or|not|is|yes|no|otherwise|d[0-9]+(x[0-9]*)?", re.IGNORECASE)
_RECIPE = re.compile(r"(.*?) ?\((.*)\)")


class CalculatorScope:
    def __init__(
        self, source: CalculatorSource, limits: Limits, problems: list[Problem], prefix: str = ""
    ) -> None:
        self.source, self.limits, self.prefix = source, limits, prefix
        self.inputs: dict[str, Declared] = {}
        self.steps: dict[str, Field] = {}
        self.recipes: dict[str, tuple[list[str], Field]] = {}
        self.copies: dict[str, CalculatorScope] = {}
        self.checked: dict[str, Typed] = {}  # the steps, and the inputs that were given a formula
        self._given: dict[str, tuple[Field, CalculatorScope]] = {}
        self._declared: set[str] = set()
        self._faulty: set[str] = set()
        self._opened: list[str] = []
        for use, used in source.used:
            with noting(problems):
                self.copies[self._declare(use.key, use)] = CalculatorScope(
                    used, limits, problems, f"{prefix}{use.key}."
                )
        for name, field in source.root.optional("inputs").members().items():
            with noting(problems):
                self.inputs[name] = read_input(field, prefix + self._declare(name, field), source)
        for name, field in source.root.optional("steps").members().items():
            with noting(problems):
                self._add_step(name, field)

    def give(self, name: str, formula: Field, outer: "CalculatorScope") -> None:
        """Takes an input off the form, and works it out from a formula of the calculator that uses this."""
        self._given[name] = formula, outer

    def owner(self, path: list[str]) -> "tuple[CalculatorScope, list[str]]":
        """Follows a dotted name into a used calculator, and returns that with the rest of the name."""
        return self.copies[path[0]].owner(path[1:]) if path[1:] and path[0] in self.copies else (self, path)

    def knows(self, name: str) -> bool:
        return name in self._declared

    def value(self, path: list[str], nearby: Mapping[str, Typed]) -> Typed:
        if path[0] in nearby:
            return reduce(column_of, path[1:], nearby[path[0]])
        scope, (name, *columns) = self.owner(path)
        return reduce(column_of, columns, scope._own_value(name, nearby))

    def call(self, path: list[str], arguments: list[Typed]) -> Typed:
        scope, rest = self.owner(path)
        name = ".".join(rest)
        if name in scope.recipes:
            return scope._follow(name, arguments)
        if scope is self and name.lower() in FUNCTIONS:
            return call(name.lower(), arguments)
        if name in scope.steps or name in scope.inputs:
            hint = f'drop the brackets; or, to roll it afresh at each use, name the step "{name}()"'
            raise Unsuitable("rolled-once", f'"{name}" is worked out once, and is no recipe', hint)
        known = [*scope.recipes, *FUNCTIONS]
        hint = did_you_mean(name, known, f"use one of {', '.join(known)}")
        raise Unsuitable("unknown-name", f'there is no function or recipe "{name}"', hint)

    def label(self, name: str) -> str:
        return self.inputs[name].input.label if name in self.inputs else label_for(name)

    def _declare(self, name: str, field: Field) -> str:
        _require_name(name, field)
        if name in self._declared:
            raise field.mistake("bad-name", f'the name "{name}" is used twice', "rename one of them")
        self._declared.add(name)
        return name

    def _add_step(self, heading: str, field: Field) -> None:
        if recipe := _RECIPE.fullmatch(heading):
            parameters = [name.strip() for name in recipe[2].split(",")] if recipe[2].strip() else []
            for parameter in parameters:
                _require_name(parameter, field)
            if len(set(parameters)) < len(parameters):
                raise field.mistake("bad-name", "a name is used twice in the brackets", "rename one of them")
            self.recipes[self._declare(recipe[1], field)] = parameters, field
        else:
            self.steps[self._declare(heading, field)] = field

    def _own_value(self, name: str, nearby: Mapping[str, Typed]) -> Typed:
        if name in self.steps or name in self._given:
            if name not in self.checked:
                self._check(name)
            return named(self.checked[name], ["step", self.prefix + name])
        if name in self.inputs:
            return self.inputs[name].value
        if name in self.recipes:
            usage = f"{name}({', '.join(self.recipes[name][0])})"
            raise Unsuitable("wrong-arguments", f'"{name}" is a recipe', f"write it with brackets: {usage}")
        if name in self.copies:
            raise Unsuitable(
                "wrong-kind", f'"{name}" is a whole calculator', f"name a step of it: {name}.step"
            )
        if name in self._declared:
            raise Mistake
        otherwise = 'add it under "inputs" or "steps"; text goes in "double quotes"'
        hint = did_you_mean(name, [*nearby, *sorted(self._declared)], otherwise)
        raise Unsuitable("unknown-name", f'there is no input or step "{self.prefix}{name}"', hint)

    def _check(self, name: str) -> None:
        if name in self._faulty:
            raise Mistake
        field, scope = self._given.get(name) or (self.steps[name], self)
        with self._opening(name):
            try:
                value = check_step(field, FormulaChecker(scope, {}), scope.source)
                with written_at(field):
                    self.checked[name] = self._as_input(name, value) if name in self._given else value
            except Mistake:
                self._faulty.add(name)
                raise

    def _as_input(self, name: str, value: Typed) -> Typed:
        kind = self.inputs[name].value.kind
        if kind == "number":
            return as_number(value, f'"{name}"')
        return require(single(value) if kind == "text" else value, f'"{name}"', kind)

    def _follow(self, name: str, arguments: list[Typed]) -> Typed:
        """Checks a use of a recipe.

        A recipe is written out at each use, so that each use has dice of its own.
        """
        parameters, field = self.recipes[name]
        if len(parameters) != len(arguments):
            message = f'the recipe "{name}" takes {len(parameters)}, but is given {len(arguments)} values'
            raise Unsuitable("wrong-arguments", message, f"write it as {name}({', '.join(parameters)})")
        given = {self.limits.next_argument(): argument for argument in arguments}
        values = [named(argument, ["argument", number]) for number, argument in given.items()]
        with self._opening(name):
            body = check_step(
                field, FormulaChecker(self, dict(zip(parameters, values, strict=True))), self.source
            )
        bindings = [[number, argument.formula] for number, argument in given.items()]
        return replace(
            made(body.kind, "let", body, *arguments, like=body), formula=["let", bindings, body.formula]
        )

    @contextmanager
    def _opening(self, name: str) -> Iterator[None]:
        if name in self._opened:
            circle = " needs ".join([*self._opened[self._opened.index(name) :], name])
            hint = "nothing can depend on itself; to roll again, use reroll, explode or repeat"
            raise Unsuitable("calculator-cycle", f"this goes round in a circle: {circle}", hint)
        self._opened.append(name)
        try:
            with self.limits.nesting():
                yield
        finally:
            self._opened.pop()


def _require_name(name: str, field: Field) -> None:
    if _TAKEN.fullmatch(name):
        raise field.mistake(
            "bad-name", f'"{name}" has a meaning of its own in formulas', "choose another name"
        )
    if not _NAME.fullmatch(name):
        hint = 'start with a letter and join words with _, as in "to_hit"; put words for readers in a label'
        raise field.mistake("bad-name", f'"{name}" cannot be a name', hint)
