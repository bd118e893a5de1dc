"""`rulekeeper odds`: the exact odds of a roll, or of one of the project's calculators."""

import argparse
import json
import sys

from rulekeeper.dice import evaluator
from rulekeeper.dice.calculator import problem_with
from rulekeeper.dice.expression import expression_program
from rulekeeper.model.odds import Answer, Calculator, Chart, Settings
from rulekeeper.problems import Problem, Refusal, did_you_mean

_BAR = 30
_HERE = "command line"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("expression", nargs="?", help='a roll, such as "highest(4D6, 3)"')
    what.add_argument("--calculator", metavar="ID", help="a calculator of this project")
    parser.add_argument(
        "--set", action="append", default=[], type=_assignment, metavar="NAME=VALUE", help="change an input"
    )
    parser.add_argument("--season", metavar="NAME", help="take the calculator from a frozen season")
    parser.add_argument("--json", action="store_true", help="print exact fractions as JSON")


def run(options: argparse.Namespace) -> int:
    if options.calculator is None:
        if options.set or options.season:
            options.usage_error(f"{'--set' if options.set else '--season'} needs --calculator")
        answer = _answer(expression_program(options.expression, _HERE), {})
    else:
        calculator = _find(options.calculator, options.season)
        answer = _answer(calculator.program, _settings(calculator, dict(options.set)))
        for number in answer.failed:
            print(f"Not allowed: {calculator.checks[number].say}", file=sys.stderr)
    if options.json:
        print(json.dumps({chart.step: _fractions(chart) for chart in answer.charts}, ensure_ascii=False))
    else:
        print("\n\n".join(map(_drawn, answer.charts)))
    return 0


def _assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f'write it as NAME=VALUE, not "{text}"')
    return name.strip(), value


def _find(id_: str, season: str | None) -> Calculator:
    from rulekeeper.cli.loading import load_site  # an expression needs no project, and starts sooner without

    site = load_site(season)
    known = {calculator.id: calculator for calculator in site.odds.calculators()}
    for rule in site.rules.values():
        if not rule.in_force and any(each.id == id_ for each in site.odds.calculators_of(rule)):
            print(f'Not played: the rule "{rule.title}" is not in force.', file=sys.stderr)
    if id_ not in known:
        hint = did_you_mean(id_, known, f"the calculators are: {', '.join(known) or 'none'}")
        raise Refusal(
            Problem("error", "unknown-calculator", _HERE, 1, f'no calculator has the id "{id_}"', hint)
        )
    return known[id_]


def _settings(calculator: Calculator, changes: Settings) -> Settings:
    start = calculator.start.settings
    for name in changes:
        if name not in start:
            hint = did_you_mean(name, start, f"the inputs are: {', '.join(start) or 'none'}")
            raise Refusal(Problem("error", "unknown-name", _HERE, 1, f'there is no input "{name}"', hint))
    return start | changes


def _answer(program: str, settings: Settings) -> Answer:
    try:
        return evaluator.answer(program, settings, exact=True)
    except evaluator.Unanswered as refused:
        raise Refusal(problem_with(refused, _HERE, 1)) from None


def _fractions(chart: Chart) -> dict[str, str]:
    return {outcome.label: outcome.chances[0].fraction for outcome in chart.outcomes}


def _drawn(chart: Chart) -> str:
    width = max(len(outcome.label) for outcome in chart.outcomes)
    fits = all(len(fraction) <= 24 for fraction in _fractions(chart).values())
    lines = [f"{chart.label}: {chart.aside}" if chart.aside else chart.label]
    if not chart.is_drawn:
        return lines[0]
    if chart.is_numbers:
        lines.append(f"  {'':{width}}  exactly  at least")
    for outcome in chart.outcomes:
        (chance,) = outcome.chances
        label = outcome.label.rjust(width) if chart.is_numbers else outcome.label.ljust(width)
        at_least = f"  {chance.at_least:>8}" if chart.is_numbers else ""
        bar = "█" * round(chance.bar * _BAR)
        line = f"  {label}  {chance.exactly:>7}{at_least}  {bar:{_BAR}}  {chance.fraction if fits else ''}"
        lines.append(line.rstrip())
    return "\n".join(lines)
