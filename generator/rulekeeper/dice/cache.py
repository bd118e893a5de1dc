"""Compiled calculators, cached between runs: verifying their examples can take seconds."""

from functools import partial

from msgspec import msgpack

from rulekeeper.dice.library import CalculatorSource
from rulekeeper.model.odds import Calculator
from rulekeeper.problems import Problem
from rulekeeper.runtime.cache import Cache, cache_key

Compiled = tuple[Calculator | None, tuple[Problem, ...]]


class CalculatorCache:
    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._used: dict[str, Compiled] = {}

    def compiled(self, source: CalculatorSource) -> Compiled:
        if (name := cache_key(source)) not in self._used:
            self._used[name] = msgpack.decode(
                self._cache.cached(name, partial(_compile, source)), type=Compiled
            )
        return self._used[name]

    def forget_others(self) -> None:
        self._cache.keep_only(self._used)


def _compile(source: CalculatorSource) -> Compiled:
    from rulekeeper.dice.calculator import compile_calculator  # Lark is slow to load

    return compile_calculator(source)
