"""Applies all that the rules in force replace and amend to the clauses of the rules that they name."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from rulekeeper.consolidate.amendment import Amendment, Clash, Misfit, old_and_new
from rulekeeper.consolidate.draft import Draft
from rulekeeper.consolidate.passage import Edit
from rulekeeper.consolidate.relations import Aim, Relations
from rulekeeper.consolidate.table_changes import add_row, change_row
from rulekeeper.consolidate.word_changes import add_clause, change_words, is_exact, is_exact_amendment
from rulekeeper.model.body import words
from rulekeeper.model.clause import Clause
from rulekeeper.model.names import comparable
from rulekeeper.model.rule import Displaced, Rule, Unapplied
from rulekeeper.problems import Problem

Apply = Callable[[Amendment, Clause], None]


class Changes:
    """Leaves a draft of each changed rule, and the aims whose words are still to be shown in place."""

    def __init__(self, relations: Relations) -> None:
        self._relations, self._rules = relations, relations.rules
        self.drafts: dict[str, Draft] = {}
        self.in_prose: defaultdict[str, list[Aim]] = defaultdict(list)  # by the rule that they are aimed at
        self.unapplied: defaultdict[str, list[Unapplied]] = defaultdict(list)
        self.problems: defaultdict[str, list[Problem]] = defaultdict(list)  # by the amending rule
        self._replacing: set[Edit] = set()
        aims = [aim for own in relations.made_by.values() for aim in own]
        for aim in aims:
            if aim.kind == "replaces":
                self._replace(aim)
        for aim, rival in () if relations.trial else relations.rivals():
            self._clash_of_replacements(aim, rival)
        amenders = dict.fromkeys(
            aim.by for aim in aims if aim.kind == "amends" and relations.in_force(aim.by)
        )
        # An amendment amends more rules than any that it amends itself, so it comes after them.
        for id in sorted(amenders, key=lambda id: (id == relations.trial, len(relations.amended(id)))):
            self._amend(self._rules[id])
        for aim in aims:
            if aim.kind == "about" and relations.in_force(aim.by):
                self._answer(aim)

    def draft(self, id: str) -> Draft:
        if id not in self.drafts:
            self.drafts[id] = Draft(self._rules[id])
        return self.drafts[id]

    def _replace(self, aim: Aim) -> None:
        draft = self.draft(aim.rule)
        for heir in self._relations.heirs(aim.by):
            self._replacing.add(edit := Edit(heir, aim.line))
            draft.replaced |= dict.fromkeys(numbers := aim.clauses or list(draft.clauses), edit)
            draft.strike(numbers, edit)
            draft.note(Displaced("replaces", heir, aim.clauses[0] if aim.clauses else None))
            self.in_prose[aim.rule].append(Aim("replaces", heir, aim.rule, aim.clauses, aim.line))
            self._pass_on(heir, aim)

    def _amend(self, rule: Rule) -> None:
        amendment = Amendment(rule, self._relations, self.draft)
        replaced = self.drafts[rule.id].replaced if rule.id in self.drafts else {}
        instructions = list(_instructions(rule))
        standing = [(apply, clause) for apply, clause in instructions if clause.number not in replaced]
        if not instructions and not any(aim.kind == "replaces" for aim in self._relations.made_by[rule.id]):
            self._check_prose(amendment)
        for apply, clause in standing:
            try:
                self._check_alive(amendment)
                apply(amendment, clause)
            except Misfit as misfit:
                self._miss(amendment, clause, misfit)
            except Clash as clash:
                self._clash(amendment, clause, clash.other)
        if self.problems.get(rule.id) or len(standing) < len(instructions):
            return
        # Wherever no instruction has landed, the rule's prose says what changes.
        for scope in [scope for scope in amendment.direct if not scope.draft.is_changed_by(rule.id)]:
            aim, draft = scope.aim, scope.draft
            if aim.is_named and self._relations.heirs(aim.rule) == [aim.rule]:
                draft.note(Displaced("amends", rule.id, aim.clauses[0] if aim.clauses else None), aim.clauses)
                # One exact amendment names another only to win over it.
                if not (is_exact_amendment(rule) and is_exact_amendment(draft.rule)):
                    self.in_prose[aim.rule].append(aim)
                    self._pass_on(rule.id, aim)

    def _pass_on(self, by: str, aim: Aim) -> None:
        """Shows prose that changes a house rule at the rules which that one amends.

        That is needed where the house rule is an exact amendment, or prose that is replaced: prose in force
        brings the new words with it, and an exact amendment that is replaced is undone.
        """
        is_exact_there = is_exact_amendment(self._rules[aim.rule])
        if is_exact_amendment(self._rules[by]) or is_exact_there != self._relations.in_force(aim.rule):
            return
        own = {other.rule for other in self._relations.made_by.get(by, ())}
        for onward in self._relations.made_by.get(aim.rule, ()):
            is_played = self._relations.in_force(onward.rule)
            if onward.kind == "amends" and onward.is_named and is_played and onward.rule not in {by, *own}:
                place = onward.clauses[0] if onward.clauses else None
                self.draft(onward.rule).note(Displaced("amends", by, place), onward.clauses)
                self.in_prose[onward.rule].append(replace(onward, by=by))

    def _check_alive(self, amendment: Amendment) -> None:
        heirs = {scope.aim.rule: self._relations.heirs(scope.aim.rule) for scope in amendment.direct}
        if all(found != [id] for id, found in heirs.items()):
            raise self._replaced(amendment, next(iter(heirs.values()))[:1])

    def _check_prose(self, amendment: Amendment) -> None:
        """Warns of an amendment in prose that is shown nowhere, because its rule has been replaced."""
        try:
            self._check_alive(amendment)
        except Misfit as misfit:
            self._warn(amendment.rule, amendment.direct[0].aim.line, misfit)

    def _warn(self, rule: Rule, line: int, misfit: Misfit) -> None:
        message = f"this amendment is not applied: {misfit.cause}"
        self.problems[rule.id].append(
            Problem("warning", "amendment-misses", rule.chapter.file, line, message, misfit.hint)
        )

    def _replaced(self, amendment: Amendment, heirs: list[str]) -> Misfit:
        hint = f"amend [[{heirs[0]}]] instead, or retire this rule" if heirs else "retire this rule"
        return Misfit(f"what this changes in {amendment.where} has been replaced", hint)

    def _miss(self, amendment: Amendment, clause: Clause, misfit: Misfit) -> None:
        rule = amendment.rule
        self._warn(rule, clause.line, misfit)
        old, new = ("", _row_text(clause)) if clause.kind == "row" else _old_and_new_text(clause)
        for scope in [scope for scope in amendment.direct if scope.aim.is_named] or amendment.direct[:1]:
            unapplied = Unapplied(rule.id, scope.aim.rule, old, new)
            self.unapplied[scope.aim.rule].append(unapplied)
            self.unapplied[rule.id].append(unapplied)

    def _clash(self, amendment: Amendment, clause: Clause, edit: Edit) -> None:
        rule, other = amendment.rule, self._rules[edit.by]
        if edit in self._replacing:
            self._miss(amendment, clause, self._replaced(amendment, [edit.by]))
            return
        place = f'"{other.title}" at {other.chapter.file}:{edit.line}'
        message = f"this changes the same part of {amendment.where} as {place}"
        hint = f'retire one of them, or add "- Amends: [[{other.id}]]" to the one that wins'
        problem = Problem(
            "error",
            "amendment-clash",
            rule.chapter.file,
            clause.line,
            message,
            "join the two" if other is rule else hint,
        )
        self.problems[rule.id].append(problem)

    def _clash_of_replacements(self, aim: Aim, rival: Aim) -> None:
        rule, other = self._rules[aim.by], self._rules[rival.by]
        place = f'"{other.title}" at {other.chapter.file}:{rival.line}'
        message = f'both this rule and {place} stand in place of "{self._rules[aim.rule].title}"'
        hint = f'retire one of them; or add "- Replaces: [[{other.id}]]" here, or "Amends" if both are played'
        self.problems[rule.id].append(
            Problem("error", "amendment-clash", rule.chapter.file, aim.line, message, hint)
        )

    def _answer(self, aim: Aim) -> None:
        """Shows the rulings at their rule. An answer closes the same question, if it is open there."""
        self.in_prose[aim.rule].append(aim)
        rulings = [clause.ruling for clause in self._rules[aim.by].clauses if clause.ruling]
        answered = {comparable(ruling.question) for ruling in rulings if ruling.answer is not None}
        askers = [aim.rule, *(a.by for a in self._relations.aimed_at[aim.rule] if a.kind == "about")]
        for id in askers if answered else ():
            for clause in self._rules[id].clauses:
                ruling = clause.ruling
                if ruling and ruling.answer is None and comparable(ruling.question) in answered:
                    self.draft(id).strike([clause.number], Edit(aim.by, aim.line))


def _instructions(rule: Rule) -> Iterator[tuple[Apply, Clause]]:
    draft = Draft(rule)
    rows: dict[str, Apply] = {
        number: change_row if table.instruction == "change" else add_row
        for index, table in enumerate(rule.tables)
        if table.instruction
        for number in draft.row_numbers(index)
    }
    for clause in rule.clauses:
        apply = rows.get(clause.number)
        if _is_struck_addition(clause, apply):
            continue
        if apply:
            yield apply, clause
        elif is_exact(clause):
            yield change_words if clause.kind == "change" else add_clause, clause


def _is_struck_addition(clause: Clause, apply: Apply | None) -> bool:
    if clause.kind == "add":
        return clause.original is not None and not words(clause.body[1:]).strip()
    return apply is add_row and not clause.in_force


def _old_and_new_text(clause: Clause) -> tuple[str, str]:
    old, new = old_and_new(clause.body[1:])
    return old, words(new)


def _row_text(row: Clause) -> str:
    if not any(row.cells):
        return f"Remove {(row.original or '').strip(' |')}"
    named = [
        f"{heading} {cell}" for heading, cell in zip(row.headings[1:], row.cells[1:], strict=False) if cell
    ]
    return ", ".join([row.cells[0], *named])
