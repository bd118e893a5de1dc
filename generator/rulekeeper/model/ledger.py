"""The ledger's file format. Released fields never change, because every later release reads them."""

from collections.abc import Iterator
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from rulekeeper.model.status import Status

Digest: TypeAlias = Annotated[str, Meta(pattern=r"\A[0-9a-f]{8,64}\Z")]
ClauseNumber: TypeAlias = Annotated[str, Meta(pattern=r"\A(?:\d{1,9}[a-z]*)?\Z")]
RelationKind = Literal["replaced by", "amended by", "replaces", "amends"]


class Stored(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    pass


class Reason(Stored, frozen=True):
    """A `Changed DATE:` detail."""

    date: str
    text: str


class Mark(Stored, frozen=True):
    """Words that were struck, or else that an amendment put in."""

    text: str
    struck: bool = False
    by: Digest | None = None  # the lineage of the rule that did it, unless the author did


Words: TypeAlias = str | tuple[str | Mark, ...]


class StoredClause(Stored, frozen=True):
    """A clause as readers saw it. A plain paragraph is stored as its text alone."""

    text: str  # as played, with references as titles
    number: ClauseNumber = ""  # left out where it follows the last one that has no letter
    kind: Literal["text", "example", "item", "row", "ruling"] = "text"
    parts: tuple[Words, ...] = ()  # its cells, question and answer, or marked words, unless `text` tells them
    headings: tuple[str, ...] | None = None  # in the first row of a table
    marker: str = ""  # an item's number, or a ruling's signature
    parent: ClauseNumber = ""
    standing: Status | None = None  # where that is not the rule's own
    origin: Digest | None = None  # the lineage of the rule that it is written in, if that is another
    changed_by: tuple[Digest, ...] = ()


class Mention(Stored, frozen=True):
    """A bare [[reference]], and the title that it read as."""

    typed: str  # empty in words shown from another rule
    title: str
    lineage: Digest | None = None
    address: str = ""  # of the page, where it names a file or a bare heading and so has no lineage


class Relation(Stored, frozen=True):
    kind: RelationKind
    lineage: Digest
    partly: bool = False

    @property
    def is_passive(self) -> bool:
        return self.kind.endswith(" by")


class Context(Stored, frozen=True):
    """What stood around the words."""

    game: str = ""  # its title
    notice: str = ""
    relations: tuple[Relation, ...] = ()
    # These two tell an edit from a new way of reading the same sources.
    basis: str = ""  # a hash of the sources, beyond its own, that the words were made from
    shown: str = ""  # the hash that the words would have now, where that is not the one that they were given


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
    wording: str  # its Markdown
    clauses: tuple[str | StoredClause, ...]  # so that no later parser can change what a posted link marks
    reasons: tuple[Reason, ...] = ()
    redacted: bool = False
    format: Literal[1, 2] = 1  # of the words: format 1 has [[references]] as typed, and struck words unmarked
    calculators: tuple[StoredClause, ...] = ()
    mentions: tuple[Mention, ...] = ()
    context: Context | None = None  # unknown in format 1
    moved: bool = False  # it has just come from another game

    @property
    def name(self) -> str:
        return self.title or self.id

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple([clause if isinstance(clause, str) else clause.text for clause in self.clauses])

    @property
    def relations(self) -> tuple[Relation, ...]:
        return self.context.relations if self.context else ()

    def numbered(self) -> Iterator[StoredClause]:
        """Yields each clause with its number filled in."""
        last = 0
        for clause in self.clauses:
            clause = StoredClause(clause) if isinstance(clause, str) else clause
            number = clause.number or str(last + 1)
            last = int(number) if number.isdecimal() else last
            yield replace(clause, number=number)


class Update(Stored, frozen=True):
    """Brings the context of a rule's last entry up to date, which is no event."""

    lineage: Digest
    hash: Digest
    context: Context


class Record(Stored, frozen=True):
    """One file of the ledger: what one build found changed."""

    format: int
    sequence: Annotated[int, Meta(ge=1)]  # one more than the highest that the build saw
    date: str
    rules: tuple[Entry, ...] = ()
    removed: tuple[Digest, ...] = ()  # lineages
    joined: tuple[tuple[Digest, Digest], ...] = ()  # a lineage, and the one that it proved to be part of
    updates: tuple[Update, ...] = ()  # applied first
    site: str = ""  # a UUID, in the first record that needed one: it keeps the feed's ids apart from others'
    checksum: str = ""  # of the rest of the file; from format 2
