"""Decides at which rule each difference is told.

A host is a rule in whose words another rule, its guest, has a share: an amendment, replacement or ruling.
"""

from collections import defaultdict
from collections.abc import Container, Iterator

from rulekeeper.history.diff import readable
from rulekeeper.model.clause import Clause
from rulekeeper.model.history import Event
from rulekeeper.render.since.moments import GameHistory, Moment
from rulekeeper.render.since.wording import Difference, difference, played_clauses, remarks, replacers


class Attribution:
    def __init__(self, game: GameHistory, in_books: Container[str]) -> None:
        """The coming of the rules `in_books` is told by their book."""
        self.game, self._history, self._in_books = game, game.site.history, in_books
        self._differences: dict[tuple[int, int], Difference | None] = {}
        self._shares: dict[int, dict[str, list[str]]] = {}
        self._guests: dict[str, set[str]] = {}
        self._hosts: defaultdict[str, set[str]] = defaultdict(set)
        for lineage, timeline in game.changed.items():
            self._guests[lineage] = {guest for event in timeline for guest in self._shares_in(event)}
            for guest in self._guests[lineage]:
                self._hosts[guest].add(lineage)

    def told_at(self, lineage: str, old: Moment, new: Moment) -> Difference | None:
        """Returns the rule's difference, unless a host tells it."""
        found = self._difference(lineage, old, new)
        return None if found is None or self._is_told_elsewhere(lineage, old, new) else found

    def guests(self, host: str, old: Moment, new: Moment) -> dict[str, list[str]]:
        """Returns the guests that the host's difference comes from, each with its words of explanation."""
        return {
            guest: self._untold(host, guest, old, new) if self._covers(host, guest, old, new) else []
            for guest in self._guests[host]
            if self._shows(host, guest, old, new)
        }

    def parties(self, lineage: str) -> set[str]:
        """Returns the rules whose events can alter what is told at this one."""
        hosts = self._hosts.get(lineage, set())
        further = (other for host in hosts for other in self._hosts.get(host, ()))
        return {lineage, *self._guests[lineage], *hosts, *further}

    def _difference(self, lineage: str, old: Moment, new: Moment) -> Difference | None:
        before, after = old.event(lineage), new.event(lineage)
        if before is after or (before is None and lineage in self._in_books):
            return None
        if before and after and self._stays_replaced(before, after, new):
            return None
        if (key := (id(before), id(after))) not in self._differences:
            self._differences[key] = difference(self.game, before, after)
        return self._differences[key]

    def _is_told_elsewhere(self, lineage: str, old: Moment, new: Moment) -> bool:
        """Whether a host tells this rule's change.

        Only a host that is nobody's guest counts, so that rules about each other cannot all vanish.
        """

        def hosts(guest: str) -> Iterator[str]:
            return (host for host in self._hosts.get(guest, ()) if self._covers(host, guest, old, new))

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

    def _covers(self, host: str, guest: str, old: Moment, new: Moment) -> bool:
        """Whether the host tells the guest's whole change, but for a new amendment's one paragraph of why."""
        if not self._shows(host, guest, old, new):
            return False
        if not self._is_played(guest, new):
            return True
        if not self._is_played(guest, old):
            return len(self._untold(host, guest, old, new)) <= 1
        return not (self._untold(host, guest, old, new) or self._untold(host, guest, new, old))

    def _untold(self, host: str, guest: str, old: Moment, new: Moment) -> list[str]:
        """Returns the words of its own that the guest has gained and the host does not show."""

        def clauses(lineage: str, moment: Moment) -> list[Clause]:
            event = moment.event(lineage)
            return played_clauses(self._history, event.entry) if event and self.game.is_played(event) else []

        known = set(map(readable, [*clauses(guest, old), *clauses(host, new)]))
        own = [clause for clause in clauses(guest, new) if clause.origin is None]
        return [text for text in remarks(own) if text not in known]

    def _is_played(self, lineage: str, moment: Moment) -> bool:
        event = moment.event(lineage)
        return event is not None and self.game.is_played(event)

    def _stays_replaced(self, before: Event, after: Event, new: Moment) -> bool:
        """Whether the same rules of this game are played in its place. They tell their own changes."""
        others = replacers(after.entry)
        is_same = bool(others) and others == replacers(before.entry)
        return is_same and all(self._is_played(other, new) for other in others)
