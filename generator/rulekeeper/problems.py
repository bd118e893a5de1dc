"""What is wrong with the input, as data. Stages return problems; only commands print them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import Literal

from msgspec import Struct

Severity = Literal["error", "warning"]

_CONTROL = re.compile(r"[\0-\x08\x0b-\x1f\x7f-\x9f]")


class Problem(Struct, frozen=True):
    severity: Severity
    code: str
    file: str  # from the project's folder, with forward slashes
    line: int
    message: str
    hint: str

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}"
        return printable(f"{place}: {self.severity}: {self.message} [{self.code}]\n  hint: {self.hint}")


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
        super().__init__(as_text(problems))
        self.problems = problems


@contextmanager
def disk_faults_refused() -> Iterator[None]:
    """A full disk or a locked file can strike anywhere."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        message = f"this cannot be read or written ({error.strerror or 'the copy failed'})"
        hint = "make sure that the disk has room, that you may change this, and that no program has it open"
        raise Refusal(
            Problem("error", "cannot-write", str(error.filename or "."), 1, message, hint)
        ) from None


def as_text(problems: Sequence[Problem], most_of_a_kind: int = 20) -> str:
    """Grouped by code and counted, errors last, so that they are what a long report leaves on screen."""
    kinds: dict[tuple[bool, str], list[Problem]] = {}
    for problem in problems:
        kinds.setdefault((problem.severity == "error", problem.code), []).append(problem)
    lines: list[str] = []
    for (_, code), kind in sorted(kinds.items()):
        lines += map(str, kind[:most_of_a_kind])
        if len(kind) > most_of_a_kind:
            lines.append(
                f"… and {len(kind) - most_of_a_kind} more [{code}]; rulekeeper check --all lists them"
            )
    if len(problems) > 1:
        errors = sum(problem.severity == "error" for problem in problems)
        counts = ", ".join(f"{len(kind)} {code}" for (_, code), kind in sorted(kinds.items(), reverse=True))
        lines.append(f"{counted(errors, 'error')} and {counted(len(problems) - errors, 'warning')}: {counts}")
    return "\n".join(lines)


def printable(text: str) -> str:
    """Spells out the control characters that a terminal would obey. JSON stays valid, and means the same."""
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def shown(path: Path) -> str:
    """A path as a message gives it: from the current folder, if it lies inside that."""
    return path.as_posix().removeprefix(f"{Path.cwd().as_posix()}/")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def fails(problems: Iterable[Problem], *, strict: bool = False) -> bool:
    return any(strict or problem.severity == "error" for problem in problems)


def did_you_mean(word: str, known: Iterable[str], otherwise: str) -> str:
    """A hint that names the nearest known word, if any is near."""
    spellings = {name.casefold(): name for name in known}
    nearest = get_close_matches(word.casefold(), spellings, n=1, cutoff=0.7)
    return f'did you mean "{spellings[nearest[0]]}"?' if nearest else otherwise
