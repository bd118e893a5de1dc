"""Short names for the results of a roll table, for a chart."""

import re
from collections import Counter
from collections.abc import Sequence

_STOP = re.compile(r"[:.](?= |$)")
_ABBREVIATION = re.compile(
    r"(?:\b(?:Dr|Mrs?|Ms|St|Sgt|Cpl|Lt|Capt|Col|Gen|Prof|Mk|Mt|vs|approx|e\.g|i\.e)|(?<![\w+])[A-Z])$"
)


def outcome_labels(results: Sequence[str]) -> list[str]:
    """Cuts each result at its first stop, or at a later one where two different results would read alike."""
    cuts = {result: _cuts(result) for result in results}
    while True:
        uses = Counter(found[0].lower() for found in cuts.values())
        alike = [found for found in cuts.values() if uses[found[0].lower()] > 1 and found[1:]]
        if not alike:
            return [cuts[result][0] for result in results]
        for found in alike:
            del found[0]


def is_headed(label: str, headline: str) -> bool:
    """Returns whether the label is that headline or was lengthened from it: "Hit" heads "Hit. Pinned"."""
    return headline.lower() in map(str.lower, _cuts(label))


def _cuts(result: str) -> list[str]:
    stops = [stop.start() for stop in _STOP.finditer(result)]
    ends = [at for at in stops if at and (result[at] == ":" or not _ABBREVIATION.search(result, 0, at))]
    return list(dict.fromkeys([*(result[:end] for end in ends), result.rstrip(".:") or "-"]))
