"""The ledger in memory: its records folded into one timeline for each rule."""

from collections.abc import Iterable
from copy import copy
from typing import Final

from msgspec.structs import replace

from rulekeeper.history.lineages import with_lineages
from rulekeeper.model.history import Event, Timeline
from rulekeeper.model.ledger import Entry, Record, Update

FORMAT: Final = 2


class Ledger:
    """Never changed once made, so that a preview can keep one between saves."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        self.length = 0
        self.sequence = 0
        self.site = ""
        self.site_since = 0
        self.timelines: dict[str, Timeline] = {}
        self.holders: dict[str, tuple[str, ...]] = {}
        self.joined: dict[str, str] = {}
        self.withdrawn: set[tuple[str, str]] = set()  # lineage and hash
        for record in records:
            self._apply(record)

    def after(self, record: Record) -> "Ledger":
        """Returns the ledger as it will be once the record is written."""
        ledger = copy(self)
        vars(ledger).update({name: copy(value) for name, value in vars(self).items()})
        ledger._apply(record)
        return ledger

    def resolve(self, lineage: str) -> str:
        """Returns the lineage that this one has become part of, or itself."""
        while lineage in self.joined:
            lineage = self.joined[lineage]
        return lineage

    def relinked(self, entry: Entry) -> Entry:
        """Returns the entry with every lineage in it resolved."""
        return with_lineages(entry, self.resolve) if self.joined else entry

    def _apply(self, record: Record) -> None:
        for update in record.updates:
            self._update(update)
        for part, whole in record.joined:
            self._join(self.resolve(part), self.resolve(whole))
        for lineage in map(self.resolve, record.removed):
            timeline = self.timelines.get(lineage)
            if timeline and not timeline[-1].removed:
                self.timelines[lineage] += (Event(self.length, record.date, timeline[-1].entry, True),)
        for entry in record.rules:
            self._add(Event(self.length, record.date, self.relinked(entry)))
        if record.joined:
            self.timelines = {
                lineage: tuple([replace(event, entry=self.relinked(event.entry)) for event in timeline])
                for lineage, timeline in self.timelines.items()
            }
        if not self.site:
            self.site, self.site_since = record.site, self.length + (not record.site)
        self.length += 1
        self.sequence = max(self.sequence, record.sequence)

    def _update(self, update: Update) -> None:
        lineage = self.resolve(update.lineage)
        timeline = self.timelines.get(lineage)
        if timeline and (last := timeline[-1]).entry.hash == update.hash:  # another branch may have gone on
            entry = self.relinked(replace(last.entry, context=update.context))
            self.timelines[lineage] = (*timeline[:-1], replace(last, entry=entry))

    def _add(self, event: Event) -> None:
        entry, lineage = event.entry, event.entry.lineage
        self.timelines[lineage] = (*self.timelines.get(lineage, ()), event)
        self._hold(entry.id, lineage)
        if entry.redacted:
            self.withdrawn.add((lineage, entry.hash))

    def _hold(self, rule_id: str, lineage: str) -> None:
        earlier = self.holders.get(rule_id)
        others = [other for other in earlier if self.resolve(other) != lineage] if earlier else ()
        self.holders[rule_id] = (*others, lineage)

    def _join(self, part: str, whole: str) -> None:
        if part == whole:  # two branches made the same join
            return
        self.joined[part] = whole
        brought = [replace(e, entry=replace(e.entry, lineage=whole)) for e in self.timelines.pop(part, ())]
        for event in brought:
            self._hold(event.entry.id, whole)
        events = [*self.timelines.get(whole, ()), *brought]
        # A removal in the record that added the other part was only a change of name.
        arrivals = {event.order for event in events if not event.removed}
        remaining = [event for event in events if not (event.removed and event.order in arrivals)]
        if remaining:
            self.timelines[whole] = tuple(sorted(remaining, key=lambda event: event.order))
