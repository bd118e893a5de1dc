"""One source file as it was read, before anything is known of the others."""

from typing import Literal, get_args

from msgspec import Struct

from rulekeeper.model.body import Body, Reference

Status = Literal["official", "optional", "house", "proposed", "retired"]
STATUSES: tuple[Status, ...] = get_args(Status)
INDEX_NAMES = ("index", "readme")  # the stems of a folder's own page


class Parsed(Struct, frozen=True, array_like=True, gc=False):
    pass


class Ruling(Parsed, frozen=True):
    question: str
    answer: str | None  # None for an open question
    date: str | None  # YYYY-MM-DD
    by: str | None


class Clause(Parsed, frozen=True):
    """A paragraph, list item, table row or ruling: the least that can be quoted."""

    number: int  # from 1, in reading order; posted links depend on it
    kind: Literal["text", "example", "row", "ruling"]
    text: str  # plain; a row's cells are joined by " | "
    line: int
    name: str | None = None  # from a closing ^name
    ruling: Ruling | None = None


class Row(Parsed, frozen=True):
    cells: tuple[str, ...]  # plain text
    clause: int
    line: int


class Table(Parsed, frozen=True):
    name: str | None
    header: tuple[str, ...]
    rows: tuple[Row, ...]
    line: int


class Fence(Parsed, frozen=True):
    """The YAML of a calculator."""

    text: str
    line: int  # of the opening fence; the text starts on the next
    end_line: int  # of the closing fence


class Change(Parsed, frozen=True):
    date: str  # YYYY-MM-DD
    reason: str


class Displacement(Parsed, frozen=True):
    """A `Replaces` or `Amends` detail."""

    kind: Literal["replaces", "amends"]
    label: Body  # as typed: links, or free text for a printed book
    references: tuple[int, ...]  # indexes into Section.references
    line: int


class Details(Parsed, frozen=True):
    id: str | None = None
    id_line: int = 0
    status: Status | None = None
    source: Body = ()
    also: tuple[str, ...] = ()
    displaces: tuple[Displacement, ...] = ()
    changes: tuple[Change, ...] = ()
    autolink: bool = True  # a glossary term with `Link: no` never links itself


class Section(Parsed, frozen=True):
    """A heading and the text up to the next one. Text before the first heading is a section too."""

    title: str
    level: int
    line: int
    parent: int | None  # index into Document.sections
    slugs: tuple[str, ...]  # fragments that other tools give this heading, the usual one first
    details: Details
    body: Body
    wording: str  # the body's Markdown, without details or comments; `read_wording` reads it again
    clauses: tuple[Clause, ...]
    references: tuple[Reference, ...]
    tables: tuple[Table, ...]
    calculators: tuple[Fence, ...]
    anchors: tuple[str, ...]  # the names of the body's Anchor slots

    @property
    def is_rule(self) -> bool:
        """A bare heading only groups other rules."""
        return bool(self.body or self.details.id or self.details.displaces)


class FrontMatter(Parsed, frozen=True):
    title: str | None = None
    status: Status | None = None
    author: str | None = None
    source: str | None = None
    terms: str | None = None
    notice: str | None = None  # a short caveat that travels with every quote
    also: tuple[str, ...] = ()  # other names for the book or game, for search
    order: float | None = None
    draft: bool = False


class Document(Parsed, frozen=True):
    path: str  # inside its source folder, with forward slashes
    title: str
    front: FrontMatter
    sections: tuple[Section, ...]
    digest: bytes = b""  # of its text
