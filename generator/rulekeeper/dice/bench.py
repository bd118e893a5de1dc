"""The dice bench: a calculator that every site has."""

from functools import cache
from importlib.resources import files

from rulekeeper.dice.cache import CalculatorCache
from rulekeeper.dice.field import read_fence
from rulekeeper.dice.library import CalculatorSource
from rulekeeper.model.odds import Calculator
from rulekeeper.model.source import Fence
from rulekeeper.problems import Refusal
from rulekeeper.runtime.cache import Cache, cache_folder


@cache
def bench() -> Calculator:
    text = files(__package__).joinpath("bench.yaml").read_text("utf-8")
    calculator_cache = CalculatorCache(Cache(cache_folder("bench/shared")))
    calculator, problems = calculator_cache.compiled(
        CalculatorSource("bench", read_fence("bench.yaml", Fence(text, 0, 0)))
    )
    calculator_cache.forget_others()
    if calculator is None:
        raise Refusal(*problems)
    return calculator
