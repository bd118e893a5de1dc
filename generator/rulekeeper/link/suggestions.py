"""Hints for broken references, at a cost that does not grow with the site."""

from collections import defaultdict
from collections.abc import Iterable

from rulekeeper.problems import did_you_mean

_MOST_COMPARED = 300


class Suggestions:
    def __init__(self, names: Iterable[str]) -> None:
        self._names = list(dict.fromkeys(names))
        self._by_end: defaultdict[str, list[str]] = defaultdict(list)
        if len(self._names) > _MOST_COMPARED:
            for name in self._names:
                for end in _ends(name):
                    self._by_end[end].append(name)

    def hint(self, name: str, otherwise: str) -> str:
        if not self._by_end:
            return did_you_mean(name, self._names, otherwise)
        # One slip leaves the start or the end of a name whole.
        alike = [known for end in _ends(name) for known in self._by_end.get(end, [])[:_MOST_COMPARED]]
        return did_you_mean(name, alike, otherwise)


def _ends(name: str) -> tuple[str, str]:
    letters = name.casefold().rsplit("/", 1)[-1].removesuffix(".md")
    return f"{letters[:3]}-", f"-{letters[-3:]}"
