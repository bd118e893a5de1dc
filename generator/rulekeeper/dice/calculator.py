"""Compiles one calculator, works out its starting odds and verifies its examples."""

from collections.abc import Mapping
from hashlib import sha256

from msgspec.structs import replace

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
_MOST_STARTS_TRIED = 50
_NO_ROW_HINT = 'add it, open the ends as in "1 or less" and "6+", or narrow the inputs with "from" and "to"'


def compile_calculator(source: CalculatorSource) -> tuple[Calculator | None, tuple[Problem, ...]]:
    problems: list[Problem] = []
    with noting(problems):
        root = source.root
        program = Program(source)
        calculator = Calculator(
            id=source.id,
            version=sha256(repr(_wording(source)).encode()).hexdigest()[:5],
            title=root.prose_at("title", "Odds"),
            assumes=tuple(item.prose() for item in root.optional("assumes").items()),
            inputs=tuple(program.inputs.values()),
            checks=tuple(check for check, _, _ in program.checks),
            program=program.json(),
            start=_start(program),
            presets=_presets(root.optional("examples"), program, problems),
        )
        return calculator, (*problems, *_missing_rows(calculator, program))
    return None, tuple(problems)


def problem_with(refused: Unanswered, file: str, line: int) -> Problem:
    code, hint = {
        "too-big": ("calculator-too-big", "roll fewer dice, or name fewer rolls that depend on each other"),
        "no-answer": ("no-answer", 'guard that case, as in "if n is 0 then 0 else 6 / n"'),
        "no-row": ("no-answer", _NO_ROW_HINT),
        "bad-cell": ("no-answer", "mend the cell, or pick another row"),
        "bad-setting": ("bad-setting", "give it one of those values"),
    }[refused.code]
    about = f'"{refused.subject}" has no answer: ' if refused.subject and code != "bad-setting" else ""
    return Problem("error", code, file, line, about + refused.message, hint)


def _wording(source: CalculatorSource) -> object:
    """Returns all that a calculator says, without where it says it. Examples change no odds."""

    def words(field: Field) -> object:
        return field.key, field.value if isinstance(field.value, str) else list(map(words, field.value))

    own = [words(field) for key, field in source.root.members().items() if key != "examples"]
    return own, [_wording(used) for _, used in source.used]


def _start(program: Program) -> Answer:
    """Answers the starting set-up.

    A row whose cell cannot be read does not stop the build: the calculator starts on one that can be.
    """
    picked = {name: sheet for name, sheet in program.sheets.items() if program.inputs[name].kind == "choice"}
    tries = [{name: row.label} for name, sheet in picked.items() for row in sheet.rows[:_MOST_STARTS_TRIED]]
    for labels in [{}, *tries]:
        changed = {name: replace(program.starts[name], value=label) for name, label in labels.items()}
        try:
            answer = _ask(program, changed, None)
        except Unanswered as refused:
            if refused.code != "bad-cell" and not changed:
                break
        else:
            program.starts |= changed
            return answer
    return _answer(program, {}, None)


def _missing_rows(calculator: Calculator, program: Program) -> list[Problem]:
    if '["look_up",' not in calculator.program:
        return []
    if (found := evaluator.first_missing_row(calculator.program, calculator.start.settings)) is None:
        return []
    change, refused = found
    place = program.step_field(refused.subject)
    settings = " and ".join(f"{name} is {setting}" for name, setting in change.items())
    message = f'"{refused.subject}" has no answer when {settings}: {refused.message}'
    return [Problem("warning", "missing-row", place.file, place.line, message, _NO_ROW_HINT)]


def _ask(program: Program, changed: Mapping[str, Field], example: Field | None) -> Answer:
    """Answers the set-up with these inputs changed. Raises Unanswered."""
    json = program.json(example.optional("expect").members() if example else {})
    settings = {name: setting_in(field) for name, field in (program.starts | dict(changed)).items()}
    return evaluator.answer(json, settings, exact=example is not None)


def _answer(program: Program, changed: Mapping[str, Field], example: Field | None) -> Answer:
    try:
        return _ask(program, changed, example)
    except Unanswered as refused:
        place = example or program.step_field(refused.subject)
        if refused.code == "bad-setting":
            place = (program.starts | dict(changed))[refused.subject]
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
