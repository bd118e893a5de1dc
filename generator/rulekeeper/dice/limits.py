"""How large and how deep a calculator may grow, with its recipes written out and its used ones copied in."""

from collections.abc import Iterator
from contextlib import contextmanager

from rulekeeper.dice.kinds import Typed
from rulekeeper.dice.mistake import Unsuitable

MAX_PARTS = 10_000
MAX_NESTING = 100  # of the checker's own recursion
MAX_DEPTH = 300  # from a result down to its farthest input, which the evaluator's stack must hold


class Limits:
    def __init__(self) -> None:
        self._parts = 0
        self._nesting = 0
        self._arguments = 0

    @property
    def is_spent(self) -> bool:
        return self._parts > MAX_PARTS

    def next_argument(self) -> int:
        self._arguments += 1
        return self._arguments

    def admit(self, value: Typed) -> Typed:
        self._parts += 1
        if self.is_spent:
            message = f"with its recipes written out, this calculator has more than {MAX_PARTS:,} parts"
            raise Unsuitable(
                "calculator-too-big", message, "use repeat(...) for a roll that is made many times"
            )
        if value.depth > MAX_DEPTH:
            message = f"this rests on a chain of more than {MAX_DEPTH} operations"
            raise Unsuitable("calculator-too-big", message, "use fewer steps, or repeat(...)")
        return value

    @contextmanager
    def nesting(self) -> Iterator[None]:
        if self._nesting >= MAX_NESTING:
            message = f"this is nested more than {MAX_NESTING} deep"
            raise Unsuitable("calculator-too-big", message, "split it into steps, each below those it needs")
        self._nesting += 1
        try:
            yield
        finally:
            self._nesting -= 1
