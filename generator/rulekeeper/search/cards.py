"""What the browser needs to show a result, and to look more closely at the best few."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from rulekeeper.model.clause import Clause
from rulekeeper.model.rule import Rule


class Group(Struct, frozen=True, gc=False):
    """What can be filtered on. Records share a few of these, so they travel in the manifest."""

    kind: Literal["rules", "glossary", "manual", "page", "unlisted"]  # the last two are generated pages
    game: str | None  # its folder
    status: str | None = None
    replaced: bool = False
    others: tuple[str, ...] = ()  # the standings of its clauses, and of the rules that amend them
    serves: bool = False  # its amendments or rulings are found at other rules


class Line(Struct, omit_defaults=True, gc=False):
    """A clause. A ruling's text is its question, and a row has cells for a text."""

    at: str  # what its fragment adds to the rule's
    text: str = ""
    kind: Literal["text", "aside", "example", "row", "ruling", "amendment"] = "text"
    answer: str | None = None
    cells: tuple[str, ...] = ()
    table: int = 0  # index into ResultCard.headings
    under: str | None = None  # the `at` of the clause that it is nested in
    standing: str | None = None
    origin: str | None = None  # the id of the rule that it is written in, if that is another
    by: tuple[str, ...] = ()  # the ids of the rules that amend it


class Changer(Struct, frozen=True, gc=False):
    id: str
    title: str
    status: str | None


class ResultCard(Struct, omit_defaults=True, gc=False):
    id: str
    title: str
    trail: tuple[str, ...]
    book: str
    address: str
    clauses: list[Line]
    headings: Sequence[tuple[str, ...]] = []
    names: Sequence[str] = []
    labels: Sequence[str] = []
    former: Sequence[str] = []  # dead words that find it, and are never shown
    amenders: Sequence[Changer] = []
    hosts: Sequence[str] = []  # the ids of the rules at which its amendments or rulings are found
    parts: int = 0  # how many rules stand under it
    note: str = ""  # shown after the clauses


def card(
    rule: Rule, clauses: list[Clause], amendments: list[Clause], rules: Mapping[str, Rule]
) -> ResultCard:
    """Returns what a result shows of a rule.

    `amendments` are in prose: they are shown beside the `clauses`, but do not find the rule.
    """
    headings: dict[tuple[str, ...], int] = {}
    wanted = {clause.number for clause in (*clauses, *amendments)} if amendments else None
    shown = [clause for clause in rule.clauses if clause.number in wanted] if wanted else clauses
    is_manual = rule.chapter.kind == "manual"
    lines = {clause.number: _line(rule, clause, headings) for clause in shown}
    for clause in shown:
        if is_manual:
            lines[clause.number].at = ""
        elif clause.parent in lines:
            lines[clause.number].under = lines[clause.parent].at
    for clause in amendments:
        if clause.kind != "row" and not clause.ruling:
            lines[clause.number].kind = "amendment"
    chapter = rule.chapter
    made = ResultCard(
        rule.id, rule.title, rule.trail, chapter.book.title, chapter.address, list(lines.values())
    )
    made.headings = list(headings)
    if rule.displaced:
        made.amenders = [Changer(id, rules[id].title, rules[id].status) for id in rule.changed_by]
    return made


def _line(rule: Rule, clause: Clause, headings: dict[tuple[str, ...], int]) -> Line:
    line = Line(rule.fragment(clause)[len(rule.id) :], clause.text)
    line.standing, line.origin, line.by = clause.standing, clause.origin, clause.changed_by
    if clause.ruling:
        line.kind, line.text, line.answer = "ruling", clause.ruling.question, clause.ruling.answer
    elif clause.cells:
        line.kind, line.text, line.cells = "row", "", clause.cells
        line.table = headings.setdefault(clause.headings, len(headings))
    elif clause.kind == "example":
        line.kind = "example"
    elif clause.is_aside and not clause.standing:
        line.kind = "aside"
    return line
