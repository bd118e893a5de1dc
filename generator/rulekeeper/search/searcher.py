"""Searches an index from Python, with the browser's own code."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from rulekeeper.runtime.quickjs import Module


class Result(Struct, frozen=True):
    id: str
    title: str
    trail: list[str]
    game: str | None  # its title
    url: str  # from the site's root
    excerpt: str  # the clauses that it shows, a line each, in reading order
    standing: str | None  # of its best clause: a status, "replaced" or "manual"
    amended: bool
    clauses: list[str]  # the fragments of those that it marks, best first


class Results(Struct, frozen=True):
    results: list[Result]  # best first
    nearest_words: list[str]  # where nothing matches


class Searcher:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._module = Module("search/command.js")
        self._module.provide("readIndexFile", lambda path: files[f"search/{path}"].decode())

    def find(self, query: str, most: int = 10, **scope: str | None) -> Results:
        """Searches the index. `scope` is as in search.js: `game`, `standing` and `reading`."""
        found = self._module.call("find", query, scope, most)
        return Results([_result(result) for result in found["results"]], found["nearestWords"])


def _result(found: dict[str, Any]) -> Result:
    excerpt = "\n".join(filter(None, [*map(_excerpt, found["excerpts"]), found["note"]]))
    as_found = {key: found[key] for key in ("id", "trail", "game", "url", "standing", "amended", "clauses")}
    return Result(title=_plain(found["title"]), excerpt=excerpt, **as_found)


def _excerpt(excerpt: dict[str, Any]) -> str:
    parts = (f"{label}: {_plain(words)}" if label else _plain(words) for label, words in excerpt["parts"])
    text = (" | " if excerpt["kind"] == "row" else " ").join(parts)
    return f"{text} [{excerpt['remark']}]" if excerpt["remark"] else text


def _plain(marked: list[tuple[str, bool]]) -> str:
    return "".join(text for text, _ in marked).strip()
