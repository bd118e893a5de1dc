"""How one part of a calculator gives up, while the others are still checked."""

from collections.abc import Iterator
from contextlib import contextmanager

from rulekeeper.problems import Problem


class Mistake(Exception):
    """Carries no problem where the cause has been reported already."""

    def __init__(self, *problems: Problem) -> None:
        self.problems = problems


class Unsuitable(Exception):
    """A mistake in a formula, before it is known on which line."""

    def __init__(self, code: str, message: str, hint: str) -> None:
        self.code, self.message, self.hint = code, message, hint


@contextmanager
def noting(problems: list[Problem]) -> Iterator[None]:
    try:
        yield
    except Mistake as mistake:
        problems.extend(mistake.problems)
