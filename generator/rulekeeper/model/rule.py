"""A rule once it has its id and its references are resolved."""

from typing import Literal

from msgspec import Struct

from rulekeeper.model.outline import Chapter
from rulekeeper.model.source import Clause, Section, Status


class Target(Struct, frozen=True, gc=False):
    """Where a reference leads."""

    address: str
    fragment: str
    title: str
    rule: str | None = None  # the id of the rule or term, if it is one
    clause: int | None = None


class Rule(Struct, frozen=True):
    """A rule, a glossary term or a section of the manual: `chapter.kind` tells which."""

    id: str  # site-wide, and its fragment in the chapter; in the manual, only the heading's fragment
    chapter: Chapter
    section: Section
    status: Status | None
    trail: tuple[str, ...]  # the titles above it: folders, chapter, headings
    clauses: tuple[Clause, ...]  # the section's, with each [[reference]] as its target's title
    targets: tuple[Target | None, ...]  # one for each of section.references; None where it is broken

    @property
    def title(self) -> str:
        return self.section.title

    @property
    def text(self) -> str:
        return "\n".join([clause.text for clause in self.clauses])

    def fragment(self, clause: Clause | None = None) -> str:
        return clause_fragment(self.id, clause) if clause else self.id


class Displaced(Struct, frozen=True):
    """The other side of a `Replaces` or `Amends`, made by a rule in force."""

    kind: Literal["replaces", "amends"]
    by: str  # a rule's id
    clause: int | None  # None where the whole rule is meant


def clause_fragment(rule_id: str, clause: Clause) -> str:
    """Ids hold neither ":" nor "~", so these cannot collide with one."""
    return f"{rule_id}:{clause.name}" if clause.name else f"{rule_id}~{clause.number}"
