"""Compiles one calculator, works out its starting odds and verifies its examples."""

from collections.abc import Mapping

from rulekeeper.dice import evaluator
from rulekeeper.dice.evaluator import Unanswered
from rulekeeper.dice.examples import verify
from rulekeeper.dice.field import Field
from rulekeeper.dice.inputs import setting_in
from rulekeeper.dice.library import CalculatorSource
from rulekeeper.dice.mistake import Mistake, noting
from rulekeeper.dice.program import Program
from rulekeeper.model.odds import Answer, Calculator, Preset
from rulekeeper.problems import Problem

MAX_EXAMPLES = 50


def compile_calculator(source: CalculatorSource) -> tuple[Calculator | None, tuple[Problem, ...]]:
    problems: list[Problem] = []
    with noting(problems):
        root = source.root
        program = Program(source)
        calculator = Calculator(
            id=source.id,
            title=root.prose_at("title", "Odds"),
            assumes=tuple(item.prose() for item in root.optional("assumes").items()),
            inputs=tuple(program.inputs.values()),
            checks=tuple(check for check, _, _ in program.checks),
            program=program.json(),
            start=_answer(program, {}, None),
            presets=_presets(root.optional("examples"), program, problems),
        )
        return calculator, tuple(problems)
    return None, tuple(problems)


def problem_with(refused: Unanswered, file: str, line: int) -> Problem:
    code, hint = {
        "too-big": ("calculator-too-big", "roll fewer dice, or name fewer rolls that depend on each other"),
        "no-answer": ("no-answer", 'guard that case, as in "if n is 0 then 0 else 6 / n"'),
        "bad-setting": ("bad-setting", "give it one of those values"),
    }[refused.code]
    about = f'"{refused.subject}" has no answer: ' if refused.subject and code != "bad-setting" else ""
    return Problem("error", code, file, line, about + refused.message, hint)


def _answer(program: Program, changed: Mapping[str, Field], example: Field | None) -> Answer:
    fields = program.starts | dict(changed)
    json = program.json(example.optional("expect").members() if example else {})
    try:
        settings = {name: setting_in(field) for name, field in fields.items()}
        return evaluator.answer(json, settings, exact=example is not None)
    except Unanswered as refused:
        place = example or program.step_field(refused.subject)
        if refused.code == "bad-setting":
            place = fields[refused.subject]
        raise Mistake(problem_with(refused, place.file, place.line)) from None


def _presets(examples: Field, program: Program, problems: list[Problem]) -> tuple[Preset, ...]:
    if len(examples.items()) > MAX_EXAMPLES:
        raise examples.misshapen(f"a list of at most {MAX_EXAMPLES}", "keep the ones that readers will try")
    presets = []
    for number, example in enumerate(examples.items(), 1):
        with noting(problems):
            example.members(("name", "with", "expect", "fails"))
            name = example.prose_at("name", f"Example {number}")
            answer = _answer(program, program.settings_in(example.optional("with")), example)
            problems += verify(example, name, program, answer)
            presets.append(Preset(name, answer.settings))
        # Each further one might use up the whole budget again.
        if problems and problems[-1].code == "calculator-too-big":
            break
    return tuple(presets)
