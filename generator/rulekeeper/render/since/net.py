"""The changes between two moments, each told once: an amendment or a ruling at the rule that it changes."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import get_args

from msgspec import Struct

from rulekeeper.history.steps import Step, steps
from rulekeeper.model.history import Event
from rulekeeper.model.names import title_from_name
from rulekeeper.render.games.game import place_in_game
from rulekeeper.render.place import encoded
from rulekeeper.render.rule.quoting import wording_address
from rulekeeper.render.since.attribution import Attribution
from rulekeeper.render.since.books import Arrival, arrivals
from rulekeeper.render.since.moments import GameHistory, Moment
from rulekeeper.render.since.wording import Difference, Kind

KINDS: tuple[Kind, ...] = get_args(Kind)


class RuleLink(Struct, frozen=True):
    id: str
    title: str
    address: str


class NetChange(Struct, frozen=True):
    ids: Sequence[str]  # the present ones of the rules that it tells of
    title: str
    where: str
    address: str  # percent-encoded
    rank: int  # in reading order
    difference: Difference
    reasons: Sequence[str] = ()
    members: Sequence[RuleLink] = ()  # of a book
    notice: str = ""  # its book's caveat, which goes wherever the words do


class NetChanges:
    def __init__(self, game: GameHistory) -> None:
        self.game, self._history = game, game.site.history
        self.arrivals = arrivals(game.timelines, lambda event: event.order > game.first and game.holds(event))
        in_books = {lineage for arrival in self.arrivals for lineage in arrival.lineages}
        self.attribution = Attribution(game, in_books)
        self._steps: dict[str, list[Step]] = {}

    def between(self, old: Moment, new: Moment, lineages: Iterable[str] | None = None) -> list[NetChange]:
        """Returns the changes in the order of the page. Only those of `lineages` are looked for, if given."""
        found = [self.of_rule(lineage, old, new) for lineage in lineages or self.game.changed]
        found += [self.of_book(arrival, old, new) for arrival in self.arrivals]
        return sorted(filter(None, found), key=lambda c: (KINDS.index(c.difference.kind), c.rank))

    def of_rule(self, lineage: str, old: Moment, new: Moment) -> NetChange | None:
        if (found := self.attribution.told_at(lineage, old, new)) is None:
            return None
        before, after = old.event(lineage), new.event(lineage)
        shown = before if found.kind == "removed" else after
        assert shown
        id = self.game.present_id(lineage)
        address = wording_address(id, shown.entry) if shown is before else encoded(new.address(lineage))
        reasons = list(self._reasons(lineage, old, new))
        guests = self.attribution.guests(lineage, old, new)
        for guest in sorted(guests, key=lambda guest: (self._rank(guest), guest)):
            reasons += [*guests[guest], *self._reasons(guest, old, new)]
        marked = [
            self.game.present_id(one) for one in (lineage, *sorted(guests)) if one in self.game.timelines
        ]
        title = shown.entry.title or self._history.timelines[lineage][-1].entry.title or "A withdrawn rule"
        rule = self.game.site.rules.get(id) if lineage in self._ranks else None
        where = place_in_game(rule.chapter) if rule else ""
        notice = "" if shown.entry.redacted else self._history.context(shown.entry).notice
        reasons = list(dict.fromkeys(reasons))
        return NetChange(marked, title, where, address, self._rank(lineage), found, reasons, notice=notice)

    def of_book(self, arrival: Arrival, old: Moment, new: Moment) -> NetChange | None:
        if not (old.order < arrival.order <= new.order):
            return None
        events = [new.event(lineage) for lineage in sorted(arrival.lineages, key=self._rank)]
        entries = [event.entry for event in events if event and self.game.is_played(event)]
        if not entries:
            return None
        members = [
            RuleLink(
                self.game.present_id(e.lineage),
                e.title or "A withdrawn rule",
                encoded(new.address(e.lineage)),
            )
            for e in entries
        ]
        first = entries[0]
        if first.lineage in self._ranks:
            chapter = self.game.site.rules[members[0].id].chapter
            title, address = (
                (part := chapter.book if arrival.is_book else chapter).title,
                encoded(part.address),
            )
        else:
            folders = first.address.split("/")
            title, address = (
                title_from_name(folders[min(2, len(folders) - 2) if arrival.is_book else -2]),
                members[0].address,
            )
        note = arrival.note(len(members))
        return NetChange(
            [member.id for member in members],
            title,
            "",
            address,
            self._rank(first.lineage),
            Difference("added", [note]),
            (),
            members,
        )

    @cached_property
    def _ranks(self) -> dict[str, int]:
        living = self._history.living
        return {living[id]: rank for rank, id in enumerate(self.game.site.rules)}

    def _rank(self, lineage: str) -> int:
        return self._ranks.get(lineage, len(self._ranks))

    def _reasons(self, lineage: str, old: Moment, new: Moment) -> Iterator[str]:
        """Yields the keeper's reasons, but for those of changes that were undone."""
        timeline, before, after = self.game.timelines.get(lineage, ()), old.event(lineage), new.event(lineage)
        until, since = after.order if after else new.order, -1
        if before:
            since = max(
                e.order for e in timeline if e is before or (e.order < until and _reads_alike(e, before))
            )
        if lineage not in self._steps:
            self._steps[lineage] = steps(timeline)
        for step in self._steps[lineage]:
            if since < step.event.order <= until:
                yield from (reason.text for reason in step.reasons)


def _reads_alike(one: Event, other: Event) -> bool:
    first, second = ((e.removed, e.entry.hash, e.entry.status, e.entry.title) for e in (one, other))
    return first == second
