"""The seasons' file format. Released fields never change, because every later release reads them.

A season holds no wording that the ledger has. It holds what the ledger lacks: the order of the rules, their
details, where their references led, and their pictures.
"""

from collections.abc import Iterator, Mapping
from typing import Annotated, Final, Literal, TypeAlias

from msgspec import Meta

from rulekeeper.history.digest import digest_of
from rulekeeper.model.body import Reference
from rulekeeper.model.ledger import Digest, Stored
from rulekeeper.model.rule import Rule
from rulekeeper.model.status import Status

FORMAT: Final = 2
ObjectName: TypeAlias = Annotated[str, Meta(pattern=r"\A[0-9a-f]{10}\.[a-z0-9]{1,5}\Z")]
# These become paths in the site, so a damaged one must not lead out of it.
Address: TypeAlias = Annotated[str, Meta(pattern=r"\Arules/(?!(?:.*/)?\.\.(?:/|\Z))[^\\:\x00]*\Z")]


class FrozenLink(Stored, frozen=True):
    """Where a reference led. Without an address it led out of the season, and is only words."""

    title: str = ""  # left out where it is that of the season's own rule
    address: Address | None = None
    fragment: str = ""
    rule: str | None = None
    clause: str | None = None
    file: ObjectName | None = None  # a picture or a download


class FrozenRelation(Stored, frozen=True):
    kind: Literal["replaces", "amends", "about"]
    links: tuple[FrozenLink, ...] = ()
    text: str = ""  # for a printed book


class FrozenSection(Stored, frozen=True):
    """A rule, or without an id a bare heading."""

    title: str
    level: int
    parent: int | None = None
    slugs: tuple[str, ...] | None = None  # left out where the id is the only one
    status: Status | None = None
    id: str | None = None
    hash: Digest | None = None  # names its entry in the ledger
    played: Digest | None = None  # see `played_digest`
    # Names of clauses and targets of links change without a new entry. Then this is the Markdown in force.
    wording: str = ""
    instead_of: Digest | None = None  # a hash of the entry's Markdown, which a redaction changes
    links: Mapping[str, FrozenLink] = {}  # by `link_key`
    relations: tuple[FrozenRelation, ...] = ()
    source: str = ""
    also: tuple[str, ...] = ()
    autolink: bool = True
    aid: bool = False
    cited: tuple[FrozenLink, ...] = ()  # those whose titles are part of `source`


class FrozenChapter(Stored, frozen=True):
    """A file of its own, named by its content, so that seasons share it."""

    path: str
    address: Address
    title: str
    sections: tuple[FrozenSection, ...]
    glossary: bool = False
    status: Status | None = None
    credit: tuple[str | None, str | None, str | None, str | None] = (None, None, None, None)
    also: tuple[str, ...] = ()


class FrozenFolder(Stored, frozen=True):
    path: str
    address: Address
    title: str
    index: ObjectName | None = None
    children: "tuple[FrozenFolder | ObjectName, ...]" = ()
    also: tuple[str, ...] = ()

    def folders(self) -> "Iterator[FrozenFolder]":
        yield self
        for child in self.children:
            yield from child.folders() if isinstance(child, FrozenFolder) else ()

    def chapters(self) -> Iterator[str]:
        for folder in self.folders():
            yield from (child for child in (folder.index, *folder.children) if isinstance(child, str))


class FrozenSeason(Stored, frozen=True):
    format: int
    name: str
    date: Annotated[str, Meta(pattern=r"\A\d{4}-\d\d-\d\d\Z")]
    game: str  # its folder's path then
    root: FrozenFolder  # the game, and whatever its rules needed from outside it

    @property
    def game_folder(self) -> FrozenFolder:
        return next(folder for folder in self.root.folders() if folder.path == self.game)


def link_key(reference: Reference) -> str:
    """Hashes a reference, because what was typed may be a title that is later withdrawn."""
    return digest_of(reference.kind, reference.target)


def played_digest(rule: Rule) -> str:
    """Hashes the words as played, to tell whether a later release still reads the rule as this one does."""
    return digest_of(
        *(text for clause in rule.clauses for text in (clause.number, clause.text, *clause.headings))
    )
