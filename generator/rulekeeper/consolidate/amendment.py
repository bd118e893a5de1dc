"""What the instructions of one amending rule share: where they may apply, and how they fail."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec import Struct

from rulekeeper.consolidate.draft import Draft, base_number
from rulekeeper.consolidate.passage import Atom, Edit, Passage, View, view_after
from rulekeeper.consolidate.relations import Aim, Relations
from rulekeeper.model.body import (
    Anchor,
    Body,
    CalculatorSlot,
    ClauseSlot,
    Piece,
    Plain,
    Prose,
    Struck,
    TableSlot,
    words,
)
from rulekeeper.model.names import clean
from rulekeeper.model.rule import Displaced, Rule

ARROW = r"\s*(?:[→⇒⟶➔➜➡]\ufe0f?|[-–—=]+>)\s*"
_NUMBER = r"[-+−]?[dD]?\d"
_ARROW = re.compile(rf"\A{ARROW}")  # as in "~~4+~~ → 5+"
_ARROW_OR_WORD = re.compile(rf"\A(?:{ARROW}|\s*(?:to|with|becomes)\s+(?={_NUMBER}))")  # "~~4+~~ to 5+"


class Misfit(Exception):
    """An instruction that cannot be applied without guessing."""

    def __init__(self, cause: str, hint: str) -> None:
        self.cause, self.hint = cause, hint


class Clash(Exception):
    def __init__(self, other: Edit) -> None:
        self.other = other


class Scope(Struct, frozen=True):
    """The clauses of one rule that an amendment may change."""

    draft: Draft
    aim: Aim
    is_direct: bool  # if not, the rule is one that an amended amendment changes, and only its words count

    def allowed(self, numbers: Iterable[str]) -> list[str]:
        named, instruction_rows = set(self.aim.clauses), self.draft.rule.instruction_rows
        return [
            clause.number
            for clause in map(self.draft.clauses.__getitem__, numbers)
            if clause.kind not in ("change", "add")
            and clause.number not in instruction_rows
            and (
                not named or clause.number in named or (clause.origin and base_number(clause.number) in named)
            )
        ]


class Amendment:
    def __init__(self, rule: Rule, relations: Relations, draft: Callable[[str], Draft]) -> None:
        self.rule = rule
        self.last_row: tuple[str, str] | None = None  # the rule and number of the row that it named last
        is_trial = rule.id == relations.trial
        amended = relations.amended(rule.id)
        self.outranks = set(relations.made_by if is_trial else amended) - {rule.id}
        # It is written against the words as the rules that it amends leave them, or else the original ones.
        self.views = [view_after(self.outranks), *([view_after(())] if self.outranks else [])]
        aims = [aim for id in (rule.id, *amended) for aim in relations.made_by.get(id, ())]
        self.scopes = [
            Scope(draft(aim.rule), aim, aim.by == rule.id)
            for aim in aims
            if aim.kind == "amends" and aim.rule != rule.id
        ]

    @property
    def direct(self) -> list[Scope]:
        return [scope for scope in self.scopes if scope.is_direct]

    @property
    def where(self) -> str:
        """Names what is amended, for a message."""
        names = (
            f'{"that part of " if scope.aim.clauses else ""}"{scope.draft.rule.title}"'
            for scope in self.direct
        )
        first, *others = dict.fromkeys(names)
        return " or ".join([first, *others]) if len(others) < 3 else f"{first} or the {len(others)} others"

    def passages(self) -> Iterator[tuple[Scope, str, Passage]]:
        for scope in self.scopes:
            for number in scope.allowed(scope.draft.clauses):
                yield from ((scope, number, passage) for passage in scope.draft.passages(number))

    def claim(self, atoms: Iterable[Atom], view: View) -> None:
        """Raises Clash if a rule that this one does not amend has changed any of the atoms."""
        for atom in atoms:
            for edit in filter(None, (atom.removed, None if view(atom) else atom.added)):
                if edit.by not in self.outranks:
                    raise Clash(edit)

    def applied(self, scope: Scope, number: str | None) -> None:
        scope.draft.note(Displaced("amends", self.rule.id, number))


def old_and_new(body: Body) -> tuple[str, Body]:
    """Returns the struck words that a body starts with, if any, and the rest of it."""
    rest = list(portable(body))
    struck = []
    while rest and (isinstance(rest[0], Struck) or _is_space(rest[0])):
        piece = rest.pop(0)
        struck.append(words(piece.body) if isinstance(piece, Struck) else " ")
    old = clean("".join(struck))
    if old and rest and isinstance(first := rest[0], (Prose, Plain)):
        between = _ARROW_OR_WORD if re.match(_NUMBER, old) else _ARROW
        rest[0] = type(first)(between.sub("", first.text))
    return old, _stripped(rest)


def portable(body: Body) -> Body:
    """Returns the body without the slots that only its own rule can fill."""
    own = (Anchor, ClauseSlot, TableSlot, CalculatorSlot)
    return tuple(piece for piece in body if not isinstance(piece, own))


def _is_space(piece: object) -> bool:
    return isinstance(piece, (Prose, Plain)) and not piece.text.strip()


def _stripped(body: Sequence[Piece]) -> Body:
    pieces = list(body)
    for end, strip in ((0, str.lstrip), (-1, str.rstrip)):
        if pieces and isinstance(piece := pieces[end], (Prose, Plain)):
            pieces[end] = type(piece)(strip(piece.text))
    return tuple(pieces)
