"""Shows one rule's words inside another: replacements, amendments in prose, rulings and embeds."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Literal

from msgspec.structs import replace

from rulekeeper.consolidate.draft import Draft, base_number
from rulekeeper.consolidate.relations import Aim, RulesUnder, Subrules, clauses_named
from rulekeeper.consolidate.word_changes import is_exact
from rulekeeper.model.body import Body, Cell, ClauseSlot, Inset, Link, TableSlot
from rulekeeper.model.clause import Clause
from rulekeeper.model.rule import Rule, Target
from rulekeeper.problems import Problem, Report

MAX_DEPTH = 10
MAX_CLAUSES = 5_000  # shown in place in one rule
Kind = Literal["replaces", "amends", "about", "embeds"]


class Insets:
    """Gives each rule as it is played, working out first the rules that it shows."""

    def __init__(
        self,
        amended: Callable[[str], Rule],
        in_prose: Mapping[str, list[Aim]],
        rules_under: RulesUnder,
        subrules: Subrules,
    ) -> None:
        self._amended, self._in_prose, self._rules_under = amended, in_prose, rules_under
        self._subrules = subrules
        self._played: dict[str, Rule] = {}
        self._shown: dict[str, Rule] = {}
        self._embedding: list[str] = []
        self._showing: list[str] = []
        self.problems: list[Problem] = []

    def played(self, id: str) -> Rule:
        if id not in self._played:
            rule = self._with_prose(id)
            if not (embeds := list(_embeds(rule)) if rule.targets else []):
                return rule
            draft = Draft(rule)
            self._embedding.append(id)
            for number, target, line in embeds:
                self._embed(draft, number, target, line)
            self._embedding.pop()
            self._played[id] = draft.finished()
        return self._played[id]

    def _with_prose(self, id: str) -> Rule:
        """Embeds come afterwards, so that a house rule may embed the rule that shows it."""
        if id not in self._in_prose or id in self._showing or len(self._showing) > MAX_DEPTH:
            return self._amended(id)
        if id not in self._shown:
            draft = Draft(self._amended(id))
            self._showing.append(id)
            for aim in self._merged(self._in_prose[id]):
                for origin in self._worded(aim):
                    self._show(draft, aim, origin)
            self._showing.pop()
            self._shown[id] = draft.finished()
        return self._shown[id]

    def _merged(self, aims: Sequence[Aim]) -> list[Aim]:
        """Keeps one aim of each rule, so that its words are shown once: a replacement, and the widest.

        A rule that is shown inside another, in the same place, keeps none.
        """
        shown: dict[tuple[str, bool], Aim] = {}
        for aim in sorted(aims, key=lambda aim: (aim.kind != "replaces", bool(aim.clauses))):
            shown.setdefault((aim.by, aim.kind == "about"), aim)
        for (id, is_about), aim in list(shown.items()):
            for inner in self._in_prose.get(id, ()) if (id, False) in shown and not is_about else ():
                twin = shown.get((inner.by, False))
                if twin and inner.kind != "about" and twin is not aim and twin.clauses == aim.clauses:
                    del shown[inner.by, False]
        return sorted(shown.values(), key=lambda aim: aim.kind == "about")

    def _worded(self, aim: Aim) -> list[Rule]:
        """Returns the aim's rule or, if it has no words, those under it that change nothing themselves."""
        rule = self._with_prose(aim.by)
        if rule.section.body:
            return [rule]
        under = [self._with_prose(r.id) for r in self._subrules.of(rule) if not r.section.details.displaces]
        return [r for r in under if r.in_force or r.is_replaced or r.status == rule.status] or [rule]

    def _show(self, draft: Draft, aim: Aim, origin: Rule) -> None:
        if aim.kind == "about":
            own = (clause for clause in origin.clauses if clause.ruling and not clause.origin)
            clauses = [] if draft.rule.is_replaced else list(own)
            body: Body = tuple(ClauseSlot(clause.number) for clause in clauses)
        else:
            clauses, body = _operative(origin), origin.body
        number = _place_of(draft, aim)
        last = base_number(draft.rule.clauses[-1].number) if draft.rule.clauses else None
        inset = _inset(draft, aim.kind, origin, body, clauses, number or last)
        if inset.numbers or aim.kind != "about":
            table = draft.table_of(number) if number and len(aim.clauses) != 1 else None
            if table is None:
                draft.put_after(number, inset)
            else:
                draft.put_after_table(table, inset)

    def _embed(self, draft: Draft, number: str, target: Target, line: int) -> None:
        report = Report(draft.rule.chapter.file, self.problems)
        unshown = f'"{target.title}" is only linked'
        for id in self._rules_under(target):
            if id in self._embedding or len(self._embedding) > MAX_DEPTH:
                message = f"{unshown}: the embeds go round in a circle, or over {MAX_DEPTH} deep"
                report.warn("embed-cycle", line, message, "take the ! off one of them")
                return
            origin = self.played(id)
            named = clauses_named(origin, target) if id == target.rule else ()
            clauses, body = part_of(origin, _where_replaced(origin, named))
            if len(draft.clauses) - len(draft.rule.clauses) + len(clauses) > MAX_CLAUSES:
                message = f"{unshown}: a rule can show at most {MAX_CLAUSES:,} clauses of others"
                report.warn("embed-too-large", line, message, "put the embeds under several headings")
                return
            draft.put_after(number, _inset(draft, "embeds", origin, body, clauses, number))


def _inset(
    draft: Draft, kind: Kind, origin: Rule, body: Body, clauses: list[Clause], after: str | None
) -> Inset:
    is_played = origin.in_force or origin.is_replaced
    numbers = []
    for clause in clauses:
        if clause.in_force and clause.origin != draft.rule.id:
            standing = (clause.standing if is_played else None) or origin.status
            copy = replace(
                clause, body=(), origin=clause.origin or origin.id, standing=standing, original=None
            )
            copy = copy if is_played else replace(copy, text="", original=clause.text, ruling=None)
            numbers.append((clause.number, draft.adopt(copy, after).number))
    return Inset(kind, origin.id, body, tuple(numbers))


def _embeds(rule: Rule) -> Iterator[tuple[str, Target, int]]:
    """Yields the clause, target and line of each embed. In a table's cell, one stays a link."""
    for clause in rule.clauses if rule.has_wiki_references else ():
        if clause.body and clause.kind != "row" and clause.in_force and not clause.origin:
            for link in _own_links(clause.body):
                if link.embeds and (target := rule.targets[link.reference]):
                    yield clause.number, target, rule.section.references[link.reference].line


def _own_links(body: Body) -> Iterator[Link]:
    """Leaves out what is struck, and what an amendment has put in."""
    for piece in body:
        if isinstance(piece, Link):
            yield piece
        elif isinstance(piece, Cell):
            yield from _own_links(piece.body)


def _where_replaced(rule: Rule, numbers: tuple[str, ...]) -> tuple[str, ...]:
    """Returns the clauses at which these are played. What replaces several stands at only one of them."""
    if not numbers or (first := rule.clause(numbers[0])).in_force:
        return numbers
    for clause in rule.clauses:
        if any(isinstance(piece, Inset) and piece.rule in first.changed_by for piece in clause.after):
            return numbers if clause.number in numbers else (clause.number,)
    return numbers


def _place_of(draft: Draft, aim: Aim) -> str | None:
    """Returns the clause after which the aim's words go, or None for the rule's end."""
    if aim.clauses:
        return aim.clauses[-1] if draft.clauses[aim.clauses[0]].kind == "row" else aim.clauses[0]
    return draft.last_ordinary() if aim.kind == "amends" and not draft.rule.is_replaced else None


def _operative(rule: Rule) -> list[Clause]:
    """Leaves out the rule's instructions, and its examples and rulings unless it has nothing else."""
    rows = rule.instruction_rows
    clauses = [c for c in rule.clauses if c.in_force and c.number not in rows and not is_exact(c)]
    return [clause for clause in clauses if clause.kind not in ("example", "ruling")] or clauses


def part_of(rule: Rule, numbers: tuple[str, ...]) -> tuple[list[Clause], Body]:
    """Returns the named clauses with all that other rules put at them, and a body that shows them."""
    if not numbers or rule.is_replaced:
        return list(rule.clauses), rule.body
    named = set(numbers)
    clauses = [c for c in rule.clauses if base_number(c.number) in named or c.number in named]
    first = rule.clause(numbers[0])
    if (table := Draft(rule).table_of(first.number)) is not None:
        return clauses, (TableSlot(table),)
    tag = "" if first.tag != "li" else "ol" if first.marker else "ul"
    slot = ClauseSlot(first.number)
    return clauses, ((f"<{tag}>", slot, f"</{tag}>") if tag else (slot,))
