"""Checks a whole calculator, with the copies that it uses, and writes the program that the evaluator runs."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from rulekeeper.dice.field import Field, written_at
from rulekeeper.dice.formula import FormulaChecker
from rulekeeper.dice.inputs import label_for
from rulekeeper.dice.kinds import Formula, Typed, for_showing
from rulekeeper.dice.library import CalculatorSource, reference_in
from rulekeeper.dice.limits import Limits
from rulekeeper.dice.mistake import Mistake, noting
from rulekeeper.dice.scope import CalculatorScope
from rulekeeper.dice.sheets import Sheet, encoded, readings
from rulekeeper.dice.syntax import parse
from rulekeeper.model.odds import Check, Input
from rulekeeper.problems import Problem, did_you_mean

MAX_SHOWN = 30
_MOST_ORDERED = 200  # labels; more would swell the page
_ANY_DICE = Typed("dice", 0, varies=True)
_KIND_CODES = ("wrong-kind", "rolled-once")


class Program:
    """Raises Mistake with every problem found."""

    def __init__(self, source: CalculatorSource) -> None:
        self._problems: list[Problem] = []
        self._scope = CalculatorScope(source, Limits(), self._problems)
        self._groups: dict[CalculatorScope, str] = {}
        self.inputs: dict[str, Input] = {}
        self.starts: dict[str, Field] = {}
        self.sheets: dict[str, Sheet] = {}  # by the name of the input that picks from it
        self.checks: list[tuple[Check, Formula, Field]] = []
        self.shown: dict[str, dict[str, Any]] = {}
        self._add_inputs(self._scope, "")
        if self._problems and source.used:
            raise Mistake(*self._problems)
        for scope in self._groups:
            self._check_steps(scope)
            for check in scope.source.root.optional("checks").items():
                with noting(self._problems):
                    self._add_check(scope, check)
        with noting(self._problems):
            source.root.member("steps", 'add "steps:", with lines such as "hit: D6 is 4+" under it')
            self._add_shown(source.root.member("show", 'list the steps to show, as in "show: [hit]"'))
        if self._problems:
            raise Mistake(*dict.fromkeys(self._problems))

    def json(self, also: Mapping[str, Field] = {}) -> str:
        """Encodes the program for the evaluator. `also` names steps to work out besides the shown ones."""
        shown = {name: self._shown(name, field) for name, field in also.items()} | self.shown
        steps = {
            scope.prefix + name: {
                "formula": step.formula,
                "kind": step.kind,
                "label": self._label(scope, name),
            }
            for scope in self._groups
            for name, step in scope.checked.items()
        }
        checks = [formula for _, formula, _ in self.checks]
        formulas = [*checks, *(each["formula"] for each in (*steps.values(), *shown.values()))]
        texts = {text for formula in formulas for text in _texts_in(formula)}
        texts.update(str(option.value) for each in self.inputs.values() for option in each.options)
        parts = {
            "inputs": [*self.inputs.values()],
            "steps": steps,
            "checks": checks,
            "show": [*shown.values()],
            "cells": readings(texts),
            "sheets": {key: msgspec.Raw(json) for key, json in map(encoded, self.sheets.values())},
        }
        return msgspec.json.encode(parts).decode()

    def step_field(self, name: str) -> Field:
        return self._scope.steps.get(name, self._scope.source.root)

    def settings_in(self, block: Field, prefix: str = "") -> dict[str, Field]:
        """Reads the values under a `with`, by their inputs' full names."""
        settings = {}
        for name, field in block.members().items():
            if prefix + name in self.inputs:
                settings[prefix + name] = field
            elif field.is_mapping and any(known.startswith(f"{prefix}{name}.") for known in self.inputs):
                settings |= self.settings_in(field, f"{prefix}{name}.")
            else:
                raise self._no_input(prefix + name, field)
        return settings

    def _no_input(self, name: str, field: Field) -> Mistake:
        hint = did_you_mean(name, self.inputs, f"the inputs are: {', '.join(self.inputs) or 'none'}")
        return field.mistake("unknown-name", f'there is no input "{name}"', hint)

    def _add_inputs(self, scope: CalculatorScope, group: str) -> None:
        for use, _ in scope.source.used:
            if use.key in scope.copies:
                with noting(self._problems):
                    self._add_copy(scope, use, group)
        self._groups[scope] = group
        for declared in scope.inputs.values():
            self.inputs[declared.input.name] = replace(declared.input, group=group)
            self.starts[declared.input.name] = declared.start
            if declared.sheet:
                self.sheets[declared.input.name] = declared.sheet

    def _add_copy(self, outer: CalculatorScope, use: Field, group: str) -> None:
        copy = outer.copies[use.key]
        if use.is_text:
            use = replace(use, value=(), is_mapping=True)
        use.members(("calculator", "label", "with", "set"))
        # Headings tell copies apart, so a lone copy gets one only if asked, and never under another.
        is_lone = len(outer.copies) == 1
        label = "" if is_lone and group else use.prose_at("label", "" if is_lone else label_for(use.key))
        self._add_inputs(copy, ": ".join(filter(None, (group, label))))
        self.starts |= self.settings_in(use.optional("with"), copy.prefix)
        for name, formula in self.settings_in(use.optional("set"), copy.prefix).items():
            owner, (own_name,) = self._scope.owner(name.split("."))
            owner.give(own_name, formula, outer)
            del self.inputs[name], self.starts[name]
            self.sheets.pop(name, None)

    def _check_steps(self, scope: CalculatorScope) -> None:
        for name, field in scope.steps.items():
            with noting(self._problems), written_at(field):
                if not scope.limits.is_spent:
                    scope.value([name], {})
        # What an unused recipe is to be given is not known, so only its spelling can be judged.
        for name, (parameters, field) in scope.recipes.items():
            found: list[Problem] = []
            with noting(found), written_at(field):
                if not scope.limits.is_spent:
                    scope.call([name], [_ANY_DICE] * len(parameters))
            self._problems += [each for each in found if not parameters or each.code not in _KIND_CODES]

    def _add_check(self, scope: CalculatorScope, field: Field) -> None:
        keys = field.members(("require", "say", "rule"))
        formula = field.member("require", 'say what must hold, as in "require: total(load.hands) <= 2"')
        say = field.member("say", "give the sentence to show when it does not hold").prose()
        with written_at(formula):
            condition = FormulaChecker(scope, {}).condition(parse(formula), '"require"')
        if condition.varies:
            hint = "a check judges the inputs; to give the odds of something, show it as a step"
            raise formula.mistake("wrong-kind", "a check cannot depend on dice", hint)
        target = dict(scope.source.targets)[keys["rule"]] if "rule" in keys else None
        if "rule" in keys and target is None:
            message = f'"{reference_in(keys["rule"])}" does not lead to one rule or clause'
            hint = 'write "^name" for a clause of this rule, or "id#^name" for one of another'
            raise keys["rule"].mistake("unknown-check-rule", message, hint)
        group = self._groups[scope]
        self.checks.append((Check(f"{group}: {say}" if group else say, target), condition.formula, field))

    def _add_shown(self, block: Field) -> None:
        for name, field, label in _listed(block):
            with noting(self._problems):
                self.shown[name] = self._shown(name, field) | ({"label": label} if label else {})
        if not self._problems and not 0 < len(self.shown) <= MAX_SHOWN:
            raise block.misshapen(f"a list of 1 to {MAX_SHOWN} steps", 'for example "show: [hit]"')

    def _shown(self, name: str, field: Field) -> dict[str, Any]:
        with written_at(field):
            value = for_showing(self._scope.value(name.split("."), {}))
        scope, path = self._scope.owner(name.split("."))
        label = self._label(scope, path[-1])
        return {
            "step": name,
            "label": label,
            "kind": value.kind,
            "order": value.labels if len(value.labels) <= _MOST_ORDERED else (),
            "formula": value.formula,
        }

    def _label(self, scope: CalculatorScope, name: str) -> str:
        group = self._groups[scope]
        return f"{group}: {scope.label(name)}" if group else scope.label(name)


def _texts_in(formula: Formula) -> Iterator[str]:
    parts = [formula]
    for part in parts:
        if isinstance(part, list):
            parts += part
        elif isinstance(part, str):
            yield part


def _listed(block: Field) -> Iterator[tuple[str, Field, str]]:
    """Yields each shown step, with its label if it is given one."""
    for item in block.items():
        if item.is_mapping:
            yield from ((name, label, label.prose()) for name, label in item.members().items())
        else:
            yield item.text(), item, ""
