"""Finds the books and chapters that came into a game whole, each of which is one piece of news."""

from collections import defaultdict

from msgspec import Struct

from rulekeeper.render.since.moments import GameHistory

FEWEST_RULES = 10


class Arrival(Struct, frozen=True):
    order: int
    is_book: bool  # or else a chapter of a book that was there
    lineages: list[str]


def arrivals(game: GameHistory) -> list[Arrival]:
    opened: dict[str, int] = {}  # the path of a book or a file -> the first record that had a rule there
    for timeline in game.timelines.values():
        for event in timeline:
            for path in (_book(event.entry.path), event.entry.path):
                opened[path] = min(event.order, opened.get(path, event.order))
    found: defaultdict[tuple[int, str], list[str]] = defaultdict(list)
    for lineage, (first, *_) in game.changed.items():
        new = [path for path in (_book(first.entry.path), first.entry.path) if opened[path] == first.order]
        if new and first.order > game.first and game.holds(first):
            found[first.order, new[0]].append(lineage)
    return [
        Arrival(order, path == _book(path), lineages)
        for (order, path), lineages in found.items()
        if len(lineages) >= FEWEST_RULES
    ]


def _book(path: str) -> str:
    return "/".join(path.split("/")[:2])
