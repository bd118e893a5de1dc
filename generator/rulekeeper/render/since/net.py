"""The changes between two moments, each told once: an amendment or a ruling at the rule that it changes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import get_args

from msgspec import Struct

from rulekeeper.history.diff import readable
from rulekeeper.history.steps import Step, steps
from rulekeeper.model.history import Event
from rulekeeper.model.names import title_from_name
from rulekeeper.render.games.game import place_in_game
from rulekeeper.render.place import encoded
from rulekeeper.render.rule.quoting import wording_address
from rulekeeper.render.since.books import Arrival, arrivals
from rulekeeper.render.since.moments import GameHistory, Moment
from rulekeeper.render.since.wording import Difference, Kind, difference, played_clauses, remarks

KINDS: tuple[Kind, ...] = get_args(Kind)


class Member(Struct, frozen=True):
    id: str
    title: str
    address: str


class Change(Struct, frozen=True):
    id: str  # the rule's present one; empty for a book
    title: str
    where: str
    address: str  # percent-encoded
    rank: int  # in reading order
    difference: Difference
    reasons: Sequence[str] = ()
    members: Sequence[Member] = ()  # of a book


class NetChanges:
    def __init__(self, game: GameHistory) -> None:
        self.game, self._history = game, game.site.history
        self.arrivals = arrivals(game) if game.changed else []
        self._in_books = {lineage for arrival in self.arrivals for lineage in arrival.lineages}
        self._differences: dict[tuple[int, int], Difference | None] = {}
        self._shares: dict[int, dict[str, list[str]]] = {}
        self._steps: dict[str, list[Step]] = {}
        # A host is a rule in whose words another, its guest, has a share.
        self._guests: dict[str, set[str]] = {}
        self._hosts: defaultdict[str, set[str]] = defaultdict(set)
        for lineage, timeline in game.changed.items():
            self._guests[lineage] = {guest for event in timeline for guest in self._shares_in(event)}
            for guest in self._guests[lineage]:
                self._hosts[guest].add(lineage)

    def between(self, old: Moment, new: Moment, lineages: Iterable[str] | None = None) -> list[Change]:
        """Returns the changes in the order of the page. Only those of `lineages` are looked for, if given."""
        found = [self.of_rule(lineage, old, new) for lineage in lineages or self.game.changed]
        found += [self.of_book(arrival, old, new) for arrival in self.arrivals]
        return sorted(filter(None, found), key=lambda c: (KINDS.index(c.difference.kind), c.rank))

    def parties(self, lineage: str) -> set[str]:
        """Returns the rules whose events can alter what is told at this one."""
        hosts = self._hosts.get(lineage, set())
        further = (other for host in hosts for other in self._hosts.get(host, ()))
        return {lineage, *self._guests[lineage], *hosts, *further}

    def of_rule(self, lineage: str, old: Moment, new: Moment) -> Change | None:
        found = self._difference(lineage, old, new)
        if found is None or self._is_told_elsewhere(lineage, old, new):
            return None
        before, after = old.event(lineage), new.event(lineage)
        shown = before if found.kind == "removed" else after
        assert shown
        id = self.game.present_id(lineage)
        address = wording_address(id, shown.entry) if shown is before else encoded(new.address(lineage))
        reasons = list(self._reasons(lineage, old, new))
        for guest in sorted(self._guests[lineage], key=self._rank):
            if self._shows(lineage, guest, old, new):
                reasons += [*self._remarks(guest, shown, old, new), *self._reasons(guest, old, new)]
        title = shown.entry.title or self._history.timelines[lineage][-1].entry.title or "A withdrawn rule"
        rule = self.game.site.rules.get(id) if lineage in self._ranks else None
        where = place_in_game(rule.chapter) if rule else ""
        return Change(id, title, where, address, self._rank(lineage), found, list(dict.fromkeys(reasons)))

    def of_book(self, arrival: Arrival, old: Moment, new: Moment) -> Change | None:
        if not (old.order < arrival.order <= new.order):
            return None
        events = [new.event(lineage) for lineage in sorted(arrival.lineages, key=self._rank)]
        entries = [event.entry for event in events if event and self.game.is_played(event)]
        if not entries:
            return None
        members = [
            Member(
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
        size = f"{len(members):,} rule{'s' * (len(members) > 1)}"
        note = f"A new {'book' if arrival.is_book else 'chapter'} of {size}."
        return Change(
            "", title, "", address, self._rank(first.lineage), Difference("added", [note]), (), members
        )

    @cached_property
    def _ranks(self) -> dict[str, int]:
        living = self._history.living
        return {living[id]: rank for rank, id in enumerate(self.game.site.rules)}

    def _rank(self, lineage: str) -> int:
        return self._ranks.get(lineage, len(self._ranks))

    def _difference(self, lineage: str, old: Moment, new: Moment) -> Difference | None:
        before, after = old.event(lineage), new.event(lineage)
        if before is after or (before is None and lineage in self._in_books):
            return None
        if (key := (id(before), id(after))) not in self._differences:
            self._differences[key] = difference(self.game, before, after)
        return self._differences[key]

    def _is_told_elsewhere(self, lineage: str, old: Moment, new: Moment) -> bool:
        """Only a host that is nobody's guest counts, so that rules about each other cannot all vanish."""

        def hosts(guest: str) -> Iterator[str]:
            return (host for host in self._hosts.get(guest, ()) if self._shows(host, guest, old, new))

        return any(not any(hosts(host)) for host in hosts(lineage))

    def _shows(self, host: str, guest: str, old: Moment, new: Moment) -> bool:
        """Whether the host's own change includes a change in the guest's share of its words."""
        found = self._difference(host, old, new)
        if found is None or found.kind == "removed":
            return False
        return self._shares_in(old.event(host)).get(guest) != self._shares_in(new.event(host)).get(guest)

    def _shares_in(self, event: Event | None) -> dict[str, list[str]]:
        """Returns the clauses that each other rule wrote or changed."""
        if event is None or not (event.entry.context and event.entry.context.basis):
            return {}
        if id(event) not in self._shares:
            shares: dict[str, list[str]] = {r.lineage: [] for r in event.entry.relations if r.is_passive}
            if shares or any(not isinstance(c, str) and c.origin for c in event.entry.clauses):
                for clause in played_clauses(self._history, event.entry):
                    for guest in filter(None, (clause.origin, *clause.changed_by)):
                        shares.setdefault(guest, []).append(clause.text)
            self._shares[id(event)] = shares
        return self._shares[id(event)]

    def _remarks(self, guest: str, host: Event, old: Moment, new: Moment) -> list[str]:
        """Returns the guest's new words that the host does not show."""
        before, after = (
            e if e and self.game.is_played(e) else None for e in (old.event(guest), new.event(guest))
        )
        if after is None or after is before:
            return []
        known = {readable(c) for e in (before, host) if e for c in played_clauses(self._history, e.entry)}
        return [text for text in remarks(played_clauses(self._history, after.entry)) if text not in known]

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
