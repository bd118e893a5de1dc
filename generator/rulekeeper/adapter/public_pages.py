"""The pages of docs/ without what their author has marked as private, cached between runs."""

from functools import partial
from pathlib import Path

from msgspec import msgpack

from rulekeeper.problems import Problem, Report
from rulekeeper.runtime.cache import Cache, cache_key

_Result = tuple[str | None, list[Problem]]


class PublicPages:
    def __init__(self, root: Path) -> None:
        self._cache = Cache.of_project(root, "pages")
        self._names: list[str] = []
        self.problems: list[Problem] = []

    def text(self, file: str, source: str) -> str | None:
        """Returns what may be published of the file's source. None for a draft."""
        self._names.append(name := cache_key(file))
        stored = self._cache.cached(name, partial(_public, file, source), validator=source)
        text, problems = msgpack.decode(stored, type=_Result)
        self.problems += problems
        return text

    def forget_others(self) -> None:
        """Drops from the cache each file that was not asked for."""
        self._cache.keep_only(self._names)


def _public(file: str, source: str) -> _Result:
    from rulekeeper.read.private import public_markdown  # a run that has all in its cache needs no parser

    report = Report(file)
    return public_markdown(source, report), report.problems
