"""Asks the browser's evaluator, which QuickJS runs, so that a build and a page cannot disagree."""

import threading
from functools import cache, lru_cache
from typing import Any

import msgspec

from rulekeeper.model.odds import Answer, RollTable, Settings, Span


class Unanswered(Exception):
    def __init__(self, code: str, message: str, subject: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.subject = subject  # the step or input at fault


def answer(program: str, settings: Settings, *, exact: bool) -> Answer:
    """Works out a program's odds.

    With `exact`, every outcome has a row of its own and a fraction. Raises Unanswered.
    """
    reply = _call("dice/calculate.js", "answer", msgspec.json.decode(program), settings, exact)
    if "refusal" in reply:
        raise Unanswered(**reply["refusal"])
    return msgspec.convert(reply, Answer)


def first_missing_row(program: str, settings: Settings) -> tuple[Settings, Unanswered] | None:
    """Tries what a reader might change. Returns a change for which some table has no row, if it meets one."""
    found = _call("dice/probe.js", "firstMissingRow", msgspec.json.decode(program), settings)
    return (found["change"], Unanswered(**found["refusal"])) if found else None


@cache
def totals(count: int, sides: int, faces: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(_call("dice/table.js", "totalsOf", {"count": count, "sides": sides, "faces": faces}))


@lru_cache(maxsize=1024)  # most tables share their dice and rows with many others
def rows_for(rolls: tuple[tuple[Span, ...], ...], scores: tuple[int, ...]) -> list[list[int]]:
    """Finds the rows that hold each score."""
    rows: list[list[int]] = _call("dice/table.js", "rowsFor", rolls, scores)
    return rows


@lru_cache(maxsize=1024)
def row_chances(table: RollTable) -> tuple[str, ...]:
    return tuple(_call("dice/table.js", "rowChances", msgspec.to_builtins(table), table.start))


_engines = threading.local()  # an engine may be used only by the thread that made it


def _call(path: str, function: str, *arguments: Any) -> Any:
    modules = vars(_engines)
    if path not in modules:
        from rulekeeper.runtime.quickjs import Module

        modules[path] = Module(path)
    return modules[path].call(function, *arguments)
