"""Calculators compiled without a project around them."""

from fractions import Fraction
from textwrap import dedent

import yaml
from rulekeeper.dice import evaluator
from rulekeeper.dice.field import read_fence
from rulekeeper.dice.library import Source
from rulekeeper.dice.program import Program
from rulekeeper.model.source import Fence


def program_of(steps):
    """Shows the step "out". A lone formula is that step."""
    steps = {"out": steps} if isinstance(steps, str) else steps
    text = yaml.safe_dump({"steps": steps, "show": ["out"]}, sort_keys=False, width=10_000)
    return Program(Source("test", read_fence("test.md", Fence(text, 0, 0)))).json()


def odds_of(steps):
    (chart,) = evaluator.answer(program_of(steps), {}, exact=True).charts
    return {outcome.label: Fraction(outcome.chances[0].fraction) for outcome in chart.outcomes}


def fence(text):
    return f"```calculator\n{dedent(text).strip()}\n```\n"
