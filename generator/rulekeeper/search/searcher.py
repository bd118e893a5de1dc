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
    excerpt: str
    standing: str | None  # a status, "replaced" or "manual"


class Results(Struct, frozen=True):
    results: list[Result]  # best first
    nearest_words: list[str]  # where nothing matches


class Searcher:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._module = Module("search/command.js")
        self._module.provide("readIndexFile", lambda path: files[f"search/{path}"].decode())

    def find(self, query: str, most: int = 10, **scope: str | None) -> Results:
        """`scope` is as in search.js: `game`, `standing` and `reading`."""
        found = self._module.call("find", query, scope, most)
        return Results([_result(result) for result in found["results"]], found["nearestWords"])


def _result(found: dict[str, Any]) -> Result:
    excerpt = _plain(found["excerpt"])
    if found["question"]:
        excerpt = f"Q: {_plain(found['question'])}" + (f" A: {excerpt}" if excerpt else "")
    title = _plain(found["title"])
    return Result(found["id"], title, found["trail"], found["game"], found["url"], excerpt, found["standing"])


def _plain(marked: list[tuple[str, bool]]) -> str:
    return "".join(text for text, _ in marked).strip()
