"""One game's share of the recorded history, and its rules as they stood at a record or in a season."""

from bisect import bisect_right
from collections.abc import Callable, Collection
from functools import cached_property

from msgspec import Struct

from rulekeeper.model.history import Event, Timeline
from rulekeeper.model.outline import game_of
from rulekeeper.model.season import Pin, Season
from rulekeeper.model.site import Site
from rulekeeper.model.status import NOT_PLAYED
from rulekeeper.render.place import permalink


class Moment(Struct, frozen=True):
    order: int  # of the last record that it is known to include
    event: Callable[[str], Event | None]  # by lineage
    address: Callable[[str], str]  # of the rule's page, by lineage


class GameHistory:
    """Leaves out unrecorded wordings, and rules that are drafts now."""

    def __init__(self, site: Site, game: str, folders: Collection[str]) -> None:
        """`folders` are all the names that the game's folder has had."""
        self.site, self._game, self._folders = site, game, folders
        history = site.history
        # Most rules have one event, and this passes over those of other games quickly.
        prefixes = tuple(folder and f"{folder}/" for folder in folders)
        likely = [t for t in history.timelines.values() if len(t) > 1 or t[0].entry.path.startswith(prefixes)]
        self.timelines: dict[str, Timeline] = {}
        for timeline in likely:
            if any(map(self.holds, timeline)) and not history.is_draft(timeline[-1].entry):
                recorded = timeline if history.is_recorded(timeline[-1]) else timeline[:-1]
                if recorded:
                    self.timelines[timeline[-1].entry.lineage] = recorded
        events = (event for timeline in self.timelines.values() for event in timeline)
        self.dates = dict(sorted({event.order: event.date for event in events}.items()))  # by record
        self.first, self.last = min(self.dates, default=0), max(self.dates, default=0)
        # The game's first record is where its history begins, so its rules are no news.
        self.changed = {lineage: t for lineage, t in self.timelines.items() if t[-1].order > self.first}

    def holds(self, event: Event) -> bool:
        """Whether the rule was in this game, under any name of its folder."""
        return game_of(event.entry.path) in self._folders

    def is_played(self, event: Event) -> bool:
        return not event.removed and event.entry.status not in NOT_PLAYED and self.holds(event)

    def present_id(self, lineage: str) -> str:
        return self.site.history.timelines[lineage][-1].entry.id

    def at(self, order: int) -> Moment:
        def event(lineage: str) -> Event | None:
            timeline = self.timelines.get(lineage, ())
            count = bisect_right(timeline, order, key=lambda event: event.order)
            return timeline[count - 1] if count else None

        return Moment(order, event, lambda lineage: permalink(self.present_id(lineage)))

    @cached_property
    def seasons(self) -> list[tuple[Season, Moment]]:
        """The game's seasons, the oldest first, however the keeper lists them."""
        seasons = [(season, self._in(season)) for season in self.site.seasons.get(self._game, ())]
        return sorted(seasons, key=lambda pair: (pair[0].date, pair[1].order))

    def _in(self, season: Season) -> Moment:
        """Returns the moment that a season froze.

        A season names its rules' words, not a record. Words that came back match several events.
        """
        pins = {pin.lineage: pin for pin in self.site.pins[season.address] if pin.lineage in self.timelines}
        matches = {lineage: self._matching(pin) for lineage, pin in pins.items()}
        order = max((events[0].order for events in matches.values() if events), default=self.first)
        events = {
            lineage: next((e for e in reversed(found) if e.order <= order or e.date < season.date), found[0])
            for lineage, found in matches.items()
            if found
        }
        return Moment(order, events.get, lambda lineage: season.address + permalink(pins[lineage].id))

    def _matching(self, pin: Pin) -> list[Event]:
        worded = [e for e in self.timelines[pin.lineage] if e.entry.hash == pin.hash and not e.removed]
        alike = [e for e in worded if e.entry.status == pin.status and self.holds(e)] or worded
        return [event for event in alike if event.entry.title == pin.title] or alike
