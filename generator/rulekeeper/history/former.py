"""The names and places that living rules have left, so that references to them still resolve."""

from collections.abc import Sequence

from rulekeeper.model.history import Timeline
from rulekeeper.model.names import name_key


def former_titles(timelines: Sequence[Timeline]) -> dict[str, tuple[str, ...]]:
    """Former ids count as titles, since `[[name]]` may be either."""
    titles: dict[str, dict[str, None]] = {}
    for *earlier, last in timelines:
        for event in earlier:
            for name in {event.entry.title, event.entry.id} - {last.entry.title, last.entry.id, ""}:
                titles.setdefault(name_key(name), {})[last.entry.id] = None
    return {title: tuple(ids) for title, ids in titles.items()}


def former_places(timelines: Sequence[Timeline]) -> dict[tuple[str, str], str]:
    """Where several rules have had one place, it leads to the last of them."""
    places: dict[tuple[str, str], str] = {}
    stays = [(event, timeline[-1].entry) for timeline in timelines for event in timeline[:-1]]
    for event, now in sorted(stays, key=lambda stay: stay[0].order):
        then = event.entry
        if then.path != now.path:
            places.setdefault((then.path, ""), now.id)
        if (then.path, then.id, then.fragments) != (now.path, now.id, now.fragments):
            places.update({(then.path, fragment): now.id for fragment in (*then.fragments, then.id)})
    return places
