"""Finds the books and chapters that came into a game whole, each of which is one piece of news."""

from collections import defaultdict
from collections.abc import Callable, Mapping

from msgspec import Struct

from rulekeeper.model.history import Event, Timeline

FEWEST_RULES = 10


class Arrival(Struct, frozen=True):
    order: int
    is_book: bool  # or else a chapter of a book that was there
    lineages: list[str]

    def note(self, count: int) -> str:
        return f"A new {'book' if self.is_book else 'chapter'} of {count:,} rule{'s' * (count > 1)}."


def arrivals(timelines: Mapping[str, Timeline], is_news: Callable[[Event], bool]) -> list[Arrival]:
    """Takes timelines by lineage, and a test of the first event of each."""
    firsts = {lineage: timeline[0] for lineage, timeline in timelines.items() if is_news(timeline[0])}
    opened: dict[str, int] = {}  # the path of a book or a file -> the first record that had a rule there
    for timeline in timelines.values() if firsts else ():
        for event in timeline:
            for path in (_book(event.entry.path), event.entry.path):
                opened[path] = min(event.order, opened.get(path, event.order))
    found: defaultdict[tuple[int, str], list[str]] = defaultdict(list)
    for lineage, first in firsts.items():
        new = [path for path in (_book(first.entry.path), first.entry.path) if opened[path] == first.order]
        if new:
            found[first.order, new[0]].append(lineage)
    return [
        Arrival(order, path == _book(path), lineages)
        for (order, path), lineages in found.items()
        if len(lineages) >= FEWEST_RULES
    ]


def _book(path: str) -> str:
    return "/".join(path.split("/")[:2])
