"""The dice bench: a calculator that every site has."""

from functools import cache
from importlib.resources import files

from rulekeeper.dice.calculator import compile_calculator
from rulekeeper.dice.field import read_fence
from rulekeeper.dice.library import Source
from rulekeeper.model.odds import Calculator
from rulekeeper.model.source import Fence
from rulekeeper.problems import Refusal


@cache
def bench() -> Calculator:
    text = files(__package__).joinpath("bench.yaml").read_text("utf-8")
    calculator, problems = compile_calculator(Source("bench", read_fence("bench.yaml", Fence(text, 0, 0))))
    if calculator is None:
        raise Refusal(*problems)
    return calculator
