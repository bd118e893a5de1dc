"""Compiled calculators, kept between runs: verifying their examples can take seconds."""

from functools import partial

from msgspec import msgpack

from rulekeeper.dice.library import Source
from rulekeeper.model.odds import Calculator
from rulekeeper.problems import Problem
from rulekeeper.user_cache import Cache, name_for

Compiled = tuple[Calculator | None, tuple[Problem, ...]]


class KeptCalculators:
    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._used: dict[str, Compiled] = {}

    def compiled(self, source: Source) -> Compiled:
        if (name := name_for(source)) not in self._used:
            self._used[name] = msgpack.decode(
                self._cache.kept(name, partial(_compile, source)), type=Compiled
            )
        return self._used[name]

    def forget_others(self) -> None:
        self._cache.keep_only(self._used)


def _compile(source: Source) -> Compiled:
    from rulekeeper.dice.calculator import compile_calculator  # Lark is slow to load

    return compile_calculator(source)
