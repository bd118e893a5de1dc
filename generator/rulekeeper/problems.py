"""What is wrong with the input, as data. Stages return problems; only commands print them."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Literal

from msgspec import Struct

Severity = Literal["error", "warning"]


class Problem(Struct, frozen=True):
    severity: Severity
    code: str
    file: str  # from the project's folder, with forward slashes
    line: int
    message: str
    hint: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.severity}: {self.message} [{self.code}]\n  hint: {self.hint}"


class Report:
    """Collects the problems of one file."""

    def __init__(self, file: str, problems: list[Problem] | None = None) -> None:
        self.file = file
        self.problems = [] if problems is None else problems

    def error(self, code: str, line: int, message: str, hint: str) -> None:
        self.problems.append(Problem("error", code, self.file, line, message, hint))

    def warn(self, code: str, line: int, message: str, hint: str) -> None:
        self.problems.append(Problem("warning", code, self.file, line, message, hint))


class Refusal(Exception):
    """Stops a command that cannot go on. The command line prints its problems and exits with 1."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


def fails(problems: Iterable[Problem], *, strict: bool = False) -> bool:
    return any(strict or problem.severity == "error" for problem in problems)


def did_you_mean(word: str, known: Iterable[str], otherwise: str) -> str:
    """A hint that names the nearest known word, if any is near."""
    spellings = {name.casefold(): name for name in known}
    nearest = get_close_matches(word.casefold(), spellings, n=1, cutoff=0.7)
    return f'did you mean "{spellings[nearest[0]]}"?' if nearest else otherwise
