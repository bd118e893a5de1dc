"""The names and places that rules have left, so that references and links to them still arrive."""

from collections.abc import Container, Iterable, Sequence

from rulekeeper.model.history import Timeline
from rulekeeper.model.ledger import Entry
from rulekeeper.model.names import name_key

Past = tuple[Timeline, Entry]  # a living rule's recorded events, and the rule as it is now


def former_titles(pasts: Sequence[Past]) -> dict[str, tuple[str, ...]]:
    """Returns the ids of the rules that once had each title.

    Former ids count as titles, since `[[name]]` may be either.
    """
    titles: dict[str, dict[str, None]] = {}
    for earlier, now in pasts:
        for event in earlier:
            for name in {event.entry.title, event.entry.id} - {now.title, now.id, ""}:
                titles.setdefault(name_key(name), {})[now.id] = None
    return {title: tuple(ids) for title, ids in titles.items()}


def former_places(pasts: Sequence[Past]) -> dict[tuple[str, str], str]:
    """Returns the id of the last rule to have had each former path and fragment."""
    places: dict[tuple[str, str], str] = {}
    stays = [(event, now) for earlier, now in pasts for event in earlier]
    for event, now in sorted(stays, key=lambda stay: stay[0].order):
        then = event.entry
        if then.path != now.path:
            places.setdefault((then.path, ""), now.id)
        if (then.path, then.id, then.fragments) != (now.path, now.id, now.fragments):
            places.update({(then.path, fragment): now.id for fragment in (*then.fragments, then.id)})
    return places


def former_addresses(timelines: Iterable[Timeline], living: Container[str]) -> dict[str, dict[str, Entry]]:
    """Returns the rules that once stood on each page, by the id that they had there.

    Removed rules count here, since a posted link should reach the page that says so.
    """
    stays = [
        (event, timeline[-1].entry)
        for timeline in timelines
        for event in (timeline[:-1] if timeline[-1].entry.lineage in living else timeline)
    ]
    addresses: dict[str, dict[str, Entry]] = {}
    stays.sort(key=lambda stay: stay[0].order)
    for event, now in stays:
        addresses.setdefault(event.entry.address, {}).update(dict.fromkeys(event.entry.fragments, now))
    for event, now in stays:  # the site's own links use ids, so these outrank another heading's slug
        addresses[event.entry.address][event.entry.id] = now
    return addresses
