"""What the browser needs to show a result, and to look more closely at the best few."""

from msgspec import Struct

from rulekeeper.model.clause import Clause
from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site


class Group(Struct, frozen=True, gc=False):
    """What can be filtered on. Rules share a few of these, so they travel in the manifest."""

    kind: str
    game: str | None  # its folder
    status: str | None
    replaced: bool


class Card(Struct, frozen=True, gc=False):
    id: str
    title: str
    trail: tuple[str, ...]
    book: str
    address: str
    names: list[str]
    labels: list[str]
    clauses: list[tuple[str | None, ...]]


def group(site: Site, rule: Rule) -> Group:
    chapter = rule.chapter
    return Group(chapter.kind, chapter.game.path if chapter.game else None, rule.status, rule.is_replaced)


def card(rule: Rule, names: list[str], labels: list[str]) -> Card:
    chapter = rule.chapter
    clauses = [_clause(rule, clause) for clause in rule.clauses if clause.in_force]
    return Card(rule.id, rule.title, rule.trail, chapter.book.title, chapter.address, names, labels, clauses)


def _clause(rule: Rule, clause: Clause) -> tuple[str | None, ...]:
    """What its fragment adds to the rule's, then its text, or a ruling's question and answer."""
    suffix = "" if rule.chapter.kind == "manual" else rule.fragment(clause).removeprefix(rule.id)
    if clause.ruling:
        return (suffix, clause.ruling.question, clause.ruling.answer)
    return (suffix, clause.text)
