"""Counts which words occur where."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from operator import sub

from rulekeeper.runtime.quickjs import Module

_PUNCTUATION = ".,;:!?()"

Postings = dict[str, list[int]]
"""Each word's places, as the gaps between them: half the size once compressed."""


class Tokeniser:
    """Plain words stand for themselves. The browser's tokeniser, which is slow here, reads the rest once."""

    def __init__(self) -> None:
        self._known: dict[str, list[str]] = {}

    @cached_property
    def browser(self) -> Module:
        return Module("search/words.js")

    def words(self, runs: Iterable[str]) -> dict[str, list[str]]:
        words = {run: [run.strip(_PUNCTUATION)] for run in runs}
        unusual = [run for run, (word,) in words.items() if not _is_plain(word)]
        if new := [run for run in unusual if run not in self._known]:
            self._known.update(zip(new, self.browser.call("indexedWords", new), strict=True))
        return words | {run: self._known[run] for run in unusual}


class Tally:
    def __init__(self) -> None:
        # By run of text between spaces, so that each distinct run is tokenised once, at the end.
        self._places: defaultdict[str, list[int]] = defaultdict(list)

    def add(self, text: str, place: int) -> int:
        """Notes the place once for each word of the text. Returns the number of words."""
        runs = _runs(text)
        places = self._places
        for run in runs:
            places[run].append(place)
        return len(runs)

    def add_to_each(self, text: str, places: Sequence[int]) -> None:
        """Notes all these places for each word of a text that they share."""
        for run in _runs(text):
            self._places[run] += places

    def postings(self, tokeniser: Tokeniser) -> Postings:
        """Empties the tally."""
        places, self._places = self._places, defaultdict(list)
        unusual = {run: places.pop(run) for run in [run for run in places if not _is_plain(run)]}
        for run, words in tokeniser.words(unusual).items():
            for word in words:
                places[word] += unusual[run]
        for found in places.values():
            if len(found) > 1:
                found.sort()
                found[1:] = map(sub, found[1:], found)
        return dict(places)


def _runs(text: str) -> list[str]:
    return text.lower().replace(". ", " ").replace(", ", " ").split()


def _is_plain(run: str) -> bool:
    return run.isascii() and run.isalpha()
