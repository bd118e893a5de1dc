"""What the rules have said and where they have stood."""

from collections.abc import Mapping
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from rulekeeper.model.ledger import Context, Entry, Record


class Event(Struct, frozen=True, gc=False):
    order: int  # its record's position in the ledger, from 0
    date: str
    entry: Entry  # for a removal, the rule as it last stood
    removed: bool = False


Timeline: TypeAlias = tuple[Event, ...]


class Names(Struct, frozen=True):
    """What the rules are called and have been called: all that resolving references needs of the history."""

    ids: Mapping[str, tuple[str | None, ...]] = {}  # chapter path -> the id of each section
    former_titles: Mapping[str, tuple[str, ...]] = {}  # name_key(title) -> ids of living rules
    former_places: Mapping[tuple[str, str], str] = {}  # (source path, fragment) -> id of a living rule


class History(Names, frozen=True):
    """The ledger as it is once the present sources are recorded."""

    living: Mapping[str, str] = {}  # the id of each rule in the sources -> its lineage
    timelines: Mapping[str, Timeline] = {}  # by lineage
    holders: Mapping[str, tuple[str, ...]] = {}  # every id ever published -> the lineages that have had it
    former_addresses: Mapping[str, Mapping[str, Entry]] = {}  # page -> fragment -> the rule as it last stood
    # By id, for a rule that is not read into the clauses that were stored: present number -> stored number.
    renumbered: Mapping[str, Mapping[str, str]] = {}
    contexts: Mapping[str, Context] = {}  # by path, for entries that have none: the game and notice there now
    drafted: frozenset[str] = frozenset()  # recorded paths that are held back now; their entries are emptied
    pending: Record | None = None  # what the ledger's files do not hold yet
    unrecorded: Mapping[str, int] = {}  # each lineage that `pending` has an event for -> that event's order
    recording: bool = False  # whether this build will write `pending`
    site: str = ""  # see Record.site
    site_since: int = 0  # the position of the record that gave it

    def is_recorded(self, event: Event) -> bool:
        """Whether the ledger's files hold the event once this build is over, so that links may name it."""
        return self.unrecorded.get(event.entry.lineage) != event.order or self.recording

    def being_recorded(self) -> "History":
        """Returns the history for a build that records. Its pages are the same as the next build's."""
        return replace(self, recording=True, unrecorded={})

    def lineage(self, rule_id: str) -> str:
        """Returns the rule that an id, present or past, leads to."""
        return self.living.get(rule_id) or self.holders[rule_id][-1]

    def timeline(self, rule_id: str) -> Timeline:
        return self.timelines[self.lineage(rule_id)]

    def context(self, entry: Entry) -> Context:
        return entry.context or self.contexts[entry.path]

    def first_order(self, entry: Entry) -> int:
        """Returns the position of the record that first held the entry's words."""
        return next(event.order for event in self.timelines[entry.lineage] if event.entry.hash == entry.hash)

    def entry_at(self, lineage: str, order: int) -> Entry | None:
        """Returns the rule as of that record, or else as it first stood. None if its records are lost."""
        timeline = self.timelines.get(lineage, ())
        so_far = [event for event in timeline if event.order <= order] or timeline[:1]
        return so_far[-1].entry if so_far else None

    def name(self, lineage: str) -> str:
        """Returns what to call a rule in another rule's history."""
        timeline = self.timelines.get(lineage)
        return (timeline and timeline[-1].entry.title) or "another rule"

    def is_draft(self, last: Entry) -> bool:
        """Whether the rule that this is the last entry of is held back."""
        return last.path in self.drafted

    def is_living(self, last: Entry) -> bool:
        """Whether the rule that this is the last entry of is in the sources."""
        return self.living.get(last.id) == last.lineage
