"""Tells lists of spells, monsters and prices from general rules, by how full of figures they are."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, groupby
from math import sqrt
from operator import attrgetter

from rulekeeper.search.records import SearchRecord

_FIGURES = b"0123456789:"  # a colon follows each label of a profile
_SHORT_TEXT = 200  # added to each length, so that a few figures in a few words count for little
_STEPS = 50


class _Place:
    """A chapter or a folder."""

    figures = 0
    length = _SHORT_TEXT


def figure_levels(records: Sequence[SearchRecord]) -> list[int]:
    """Returns how full of figures each record's chapter and the folders above it are: 0 for none."""
    places: defaultdict[str, _Place] = defaultdict(_Place)
    chapters = []
    for address, group in groupby(records, attrgetter("card.address")):
        wordings = [record.wording for record in group]
        text = " ".join(chain.from_iterable(wordings)).encode()
        figures = len(text) - len(text.translate(None, _FIGURES))
        within = [places[each] for each in _with_folders(address)]
        for place in within:
            place.figures += figures
            place.length += len(text)
        chapters.append((within, len(wordings)))
    levels: list[int] = []
    for within, size in chapters:
        fullness = sum([sqrt(place.figures / place.length) for place in within]) / len(within)
        levels += [round(_STEPS * fullness)] * size
    return levels


def _with_folders(address: str) -> list[str]:
    """Returns the address, and those of the folders between it and rules/."""
    steps = address.rstrip("/").split("/")
    return ["/".join(steps[:end]) for end in range(min(2, len(steps)), len(steps) + 1)]
