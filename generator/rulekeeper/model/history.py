"""What the rules have said and where they have stood. `Record` and `Entry` are the ledger's file format."""

from collections.abc import Mapping
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from rulekeeper.model.source import Status

Digest: TypeAlias = Annotated[str, Meta(pattern=r"\A[0-9a-f]{8,64}\Z")]


class Stored(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    pass


class Reason(Stored, frozen=True):
    """A `Changed DATE:` detail."""

    date: str
    text: str


class Entry(Stored, frozen=True):
    """One rule as one build published it."""

    id: str
    lineage: Digest  # names the rule itself: ids can be changed, and two branches can mint the same one
    title: str  # empty once redacted
    status: Status | None
    path: str  # inside rules_src
    address: str  # of its chapter's page
    fragments: tuple[str, ...]  # what led to it on that page, besides its id
    parents: Digest  # of the titles above it, which tell rules of one name apart
    hash: Digest
    wording: str
    clauses: tuple[str, ...]  # kept so that no later parser can change which words a posted link marks
    reasons: tuple[Reason, ...] = ()
    redacted: bool = False

    @property
    def name(self) -> str:
        return self.title or self.id


class Record(Stored, frozen=True):
    """One file of the ledger: what one build found changed."""

    format: int
    sequence: Annotated[int, Meta(ge=1)]  # one more than the highest that the build saw
    date: str
    rules: tuple[Entry, ...] = ()
    removed: tuple[Digest, ...] = ()  # lineages
    joined: tuple[tuple[Digest, Digest], ...] = ()  # a lineage, and the one that it proved to be part of
    site: str = ""  # a UUID, in the first record that needed one: it keeps the feed's ids apart from others'
    checksum: str = ""  # of the rest of the file; from format 2


class Event(Struct, frozen=True, gc=False):
    order: int  # its record's position in the ledger, from 0
    date: str
    entry: Entry  # for a removal, the rule as it last stood
    removed: bool = False


Timeline: TypeAlias = tuple[Event, ...]


class History(Struct, frozen=True):
    """The ledger as it is once the present sources are recorded."""

    ids: Mapping[str, tuple[str | None, ...]] = {}  # chapter path -> the id of each section
    living: Mapping[str, str] = {}  # the id of each rule in the sources -> its lineage
    timelines: Mapping[str, Timeline] = {}  # by lineage
    holders: Mapping[str, tuple[str, ...]] = {}  # every id ever published -> the lineages that have had it
    former_titles: Mapping[str, tuple[str, ...]] = {}  # name_key(title) -> ids of living rules
    former_places: Mapping[tuple[str, str], str] = {}  # (source path, fragment) -> id of a living rule
    former_addresses: Mapping[str, Mapping[str, Entry]] = {}  # page -> fragment -> the rule as it last stood
    pending: Record | None = None  # what the ledger's files do not hold yet
    recording: bool = False  # whether this build will write `pending`
    records: int = 0  # how many the files hold
    drafted: frozenset[str] = frozenset()  # recorded paths that are held back now; their entries are emptied
    site: str = ""  # see Record.site
    site_since: int = 0  # the position of the record that gave it

    def is_recorded(self, event: Event) -> bool:
        """Whether the ledger's files hold the event once this build is over, so that links may name it."""
        return self.recording or event.order < self.records

    def lineage(self, rule_id: str) -> str:
        """The rule that an id, present or past, leads to."""
        return self.living.get(rule_id) or self.holders[rule_id][-1]

    def timeline(self, rule_id: str) -> Timeline:
        return self.timelines[self.lineage(rule_id)]

    def is_draft(self, last: Entry) -> bool:
        """Whether the rule that this is the last entry of is held back."""
        return last.path in self.drafted

    def is_living(self, last: Entry) -> bool:
        """Whether the rule that this is the last entry of is in the sources."""
        return self.living.get(last.id) == last.lineage
