"""Calculators compiled without a project around them."""

from fractions import Fraction
from textwrap import dedent

import yaml
from rulekeeper.dice import evaluator
from rulekeeper.dice.field import read_fence
from rulekeeper.dice.library import CalculatorSource
from rulekeeper.dice.program import Program
from rulekeeper.model.source import Fence


def program_of(steps):
    """Shows the step "out". A lone formula is that step."""
    steps = {"out": steps} if isinstance(steps, str) else steps
    text = yaml.safe_dump({"steps": steps, "show": ["out"]}, sort_keys=False, width=10_000)
    return Program(CalculatorSource("test", read_fence("test.md", Fence(text, 0, 0)))).json()


def odds_of(steps):
    (chart,) = evaluator.answer(program_of(steps), {}, exact=True).charts
    return {outcome.label: Fraction(outcome.chances[0].fraction) for outcome in chart.outcomes}


def exact(die):
    return {str(outcome): Fraction(weight, die.denominator()) for outcome, weight in die.items() if weight}


def fence(text):
    return f"```calculator\n{dedent(text).strip()}\n```\n"


def answers(site, id_, **settings):
    """The exact odds of each shown step of a compiled calculator."""
    calculator = next(each for each in site.odds.calculators() if each.id == id_)
    typed = {name: str(setting) for name, setting in settings.items()}
    answer = evaluator.answer(calculator.program, calculator.start.settings | typed, exact=True)
    return {
        chart.step: {outcome.label: Fraction(outcome.chances[0].fraction) for outcome in chart.outcomes}
        for chart in answer.charts
    }


def copied(page, words):
    """Waits until the clipboard holds these words, and returns it all."""
    for _ in range(100):
        if words in (text := page.evaluate("navigator.clipboard.readText()")):
            return text.replace("\u200b", "")
        page.wait_for_timeout(50)
    raise AssertionError(text)
