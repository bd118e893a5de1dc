"""A game's Atom feed: one entry for each recording that changed how it is played."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, pairwise
from uuid import NAMESPACE_URL, uuid5

from msgspec import Struct

from rulekeeper.render.changes.pages import xml_text
from rulekeeper.render.place import Place, encoded
from rulekeeper.render.since.net import NetChange, NetChanges
from rulekeeper.render.templating import render

MAX_ENTRIES = 50


class FeedEntry(Struct, frozen=True):
    since: int  # the game's record before it
    date: str
    urn: str
    changes: list[NetChange]


def feed_xml(net: NetChanges, address: str, title: str) -> str:
    site = net.game.site
    feed = render(
        "since/feed.xml",
        settings=site.settings,
        game=title,
        root=site.settings.url or Place(site, address).root,
        page=encoded(address),
        urn=uuid5(NAMESPACE_URL, f"{site.history.site}/{address}").urn,
        began=net.game.dates.get(net.game.first),
        updates=list(islice(updates(net), MAX_ENTRIES)),
    )
    return xml_text(feed)


def updates(net: NetChanges) -> Iterator[FeedEntry]:
    """Yields the newest first. An id names the record's content, since a merge can shift its position."""
    game = net.game
    recorded: defaultdict[int, dict[str, str]] = defaultdict(dict)
    for lineage, timeline in game.changed.items():
        for number, event in enumerate(timeline):
            recorded[event.order][lineage] = f"{lineage}/{number}/{event.date}"
    for since, order in reversed(list(pairwise(game.dates))):
        if changes := net.between(game.at(since), game.at(order), recorded[order]):
            name = f"{game.site.history.site}/{min(recorded[order].values())}"
            yield FeedEntry(since, game.dates[order], uuid5(NAMESPACE_URL, name).urn, changes)
