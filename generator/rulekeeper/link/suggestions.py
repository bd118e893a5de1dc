"""Hints for broken references, at a cost that does not grow with the site."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache

from rulekeeper.problems import did_you_mean

_ALL_COMPARED = 20
_NEIGHBOURS = 2  # on each side
_hint = lru_cache(maxsize=4096)(did_you_mean)  # a preview meets the same broken references at every save


class Suggestions:
    def __init__(self, names: Iterable[str]) -> None:
        self._names = tuple(dict.fromkeys(names))
        self._by_start = sorted((_letters(name), name) for name in self._names)
        self._by_end = sorted((letters[::-1], name) for letters, name in self._by_start)

    def hint(self, name: str, otherwise: str) -> str:
        if len(self._names) <= _ALL_COMPARED:
            return _hint(name, self._names, otherwise)
        # One slip leaves the start or the end of a name whole, so the right one sorts beside it.
        letters = _letters(name)
        alike = _neighbours(self._by_start, letters) + _neighbours(self._by_end, letters[::-1])
        return _hint(name, tuple(alike), otherwise)


def _neighbours(names: list[tuple[str, str]], letters: str) -> list[str]:
    place = bisect_left(names, (letters, ""))
    return [name for _, name in names[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS]]


def _letters(name: str) -> str:
    return name.casefold().rsplit("/", 1)[-1].removesuffix(".md")
