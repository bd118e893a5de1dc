"""A rule as it is played."""

from typing import Literal

from msgspec import Struct

from rulekeeper.model.body import Body, HeadingRow, words
from rulekeeper.model.clause import Clause, Table, cell_words
from rulekeeper.model.names import clean
from rulekeeper.model.outline import Chapter
from rulekeeper.model.source import Section
from rulekeeper.model.status import Status


class Target(Struct, frozen=True, gc=False):
    """Where a reference leads."""

    address: str
    fragment: str
    title: str
    rule: str | None = None  # the id of the rule or term, if it is one
    clause: str | None = None  # its number


class Displaced(Struct, frozen=True, gc=False):
    """The other side of a `Replaces` or `Amends`, made by a rule in force."""

    kind: Literal["replaces", "amends"]
    by: str  # a rule's id
    clause: str | None  # None where the whole rule is meant

    @property
    def replaces_all(self) -> bool:
        return self.kind == "replaces" and self.clause is None


class Unapplied(Struct, frozen=True, gc=False):
    """An exact amendment that does not fit the rule."""

    by: str
    rule: str
    old: str  # the words that it looks for
    new: str


class Rule(Struct, frozen=True):
    """A rule, a glossary term or a section of the manual: `chapter.kind` tells which.

    Its words are in `body`, `clauses` and `tables`. The section's are as typed, and no output may show them.
    """

    id: str  # site-wide, and its fragment in the chapter; in the manual, only the heading's fragment
    chapter: Chapter
    section: Section
    status: Status | None
    trail: tuple[str, ...]  # the titles above it: folders, chapter, headings
    body: Body
    clauses: tuple[Clause, ...]  # in reading order, with the dead ones and those shown from other rules
    tables: tuple[Table, ...]  # its own, in the section's order
    targets: tuple[Target | None, ...]  # one for each of section.references; None where it is broken
    has_wiki_references: bool = False  # only a [[reference]] can show another rule's title or embed its words
    in_force: bool = True
    displaced: tuple[Displaced, ...] = ()  # what replaces or amends it; first, what replaces all of it
    unapplied: tuple[Unapplied, ...] = ()  # its own amendments, and those aimed at it
    would_read: "tuple[Rule, ...]" = ()  # for a proposal, the rules that it would change

    @property
    def title(self) -> str:
        return self.section.title

    @property
    def text(self) -> str:
        return "\n".join([clause.text for clause in self.clauses if clause.in_force])

    @property
    def original_text(self) -> str:
        """Its own words, before any were struck, replaced or amended."""
        own = [clause for clause in self.clauses if clause.origin is None]
        return "\n".join([clause.text if clause.original is None else clause.original for clause in own])

    @property
    def headings(self) -> list[str]:
        """Its words that are in no clause: the headings of its tables, and the titles of folded parts."""
        rows = (piece for table in self.tables for piece in table.layout if isinstance(piece, HeadingRow))
        return [
            text
            for text in (clean(words(self.body)), *(" | ".join(cell_words(row.body)) for row in rows))
            if text
        ]

    @property
    def is_replaced(self) -> bool:
        """Whether all of it is."""
        return bool(self.displaced) and self.displaced[0].replaces_all

    @property
    def instruction_rows(self) -> set[str]:
        """The numbers of the rows that change or add to another rule's table."""
        return {row.clause for table in self.tables if table.instruction for row in table.rows}

    @property
    def has_instructions(self) -> bool:
        """Whether it has a `Change:` or an `Add:`, of words or of rows."""
        of_words = any(clause.kind in ("change", "add") for clause in self.clauses)
        return of_words or any(table.instruction for table in self.tables)

    @property
    def changed_by(self) -> list[str]:
        return list(dict.fromkeys(by.by for by in self.displaced))

    @property
    def replaced_by(self) -> list[str]:
        return list(dict.fromkeys(by.by for by in self.displaced if by.kind == "replaces"))

    @property
    def amended_by(self) -> list[str]:
        return list(dict.fromkeys(by.by for by in self.displaced if by.kind == "amends"))

    def clause(self, number: str) -> Clause:
        return next(clause for clause in self.clauses if clause.number == number)

    def fragment(self, clause: Clause | None = None) -> str:
        return clause_fragment(self.id, clause) if clause else self.id


def clause_fragment(rule_id: str, clause: Clause) -> str:
    """Returns a clause's fragment in its chapter.

    Ids hold neither ":" nor "~", so these cannot collide with one.
    """
    return f"{rule_id}:{clause.name}" if clause.name else f"{rule_id}~{clause.number}"
