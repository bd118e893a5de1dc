"""A lone formula, as a calculator of one step."""

from rulekeeper.dice.field import Field
from rulekeeper.dice.library import CalculatorSource
from rulekeeper.dice.mistake import Mistake
from rulekeeper.dice.program import Program
from rulekeeper.problems import Refusal


def expression_program(expression: str, file: str) -> str:
    """Compiles a lone expression to a program whose one step is "result". Raises Refusal."""
    steps = Field(file, 1, "steps", (Field(file, 1, "result", expression),), is_mapping=True)
    root = Field(file, 1, "", (steps, Field(file, 1, "show", "result")), is_mapping=True)
    try:
        return Program(CalculatorSource("", root)).json()
    except Mistake as mistake:
        raise Refusal(*mistake.problems) from None
