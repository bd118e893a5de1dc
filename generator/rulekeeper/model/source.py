"""A section of a source file as it was read, before anything is known of the other files."""

from typing import Literal

from rulekeeper.model.body import Body, Reference
from rulekeeper.model.clause import Clause, Parsed, Table
from rulekeeper.model.status import Status

INDEX_NAMES = ("index", "readme", "_index")  # the stems of a folder's own page


class Fence(Parsed, frozen=True):
    """The YAML of a calculator."""

    text: str
    line: int  # of the opening fence; the text starts on the next
    end_line: int  # of the closing fence


class Change(Parsed, frozen=True):
    date: str  # YYYY-MM-DD
    reason: str


class RelationDetail(Parsed, frozen=True):
    """A `Replaces`, `Amends` or `About` detail."""

    kind: Literal["replaces", "amends", "about"]
    label: Body  # as typed: links, or free text for a printed book
    references: tuple[int, ...]  # indexes into Section.references
    line: int


class Details(Parsed, frozen=True):
    id: str | None = None
    id_line: int = 0
    status: Status | None = None
    source: Body = ()
    also: tuple[str, ...] = ()
    displaces: tuple[RelationDetail, ...] = ()
    about: tuple[RelationDetail, ...] = ()
    changes: tuple[Change, ...] = ()
    autolink: bool = True  # a glossary term with `Link: no` never links itself
    is_aid: bool = False  # `Aid: yes`: a summary or a calculator, which is no rule and has no standing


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
        """Whether it is more than a bare heading, which only groups other rules."""
        return bool(self.body or self.details.id or self.details.displaces)
