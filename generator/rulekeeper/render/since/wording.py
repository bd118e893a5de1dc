"""Says in a player's words how one rule differs between two of its events."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from msgspec import Struct

from rulekeeper.history.calculator_diff import changed_calculators
from rulekeeper.history.diff import DiffPassage, Run, changed_clauses, readable
from rulekeeper.history.steps import Step, differences
from rulekeeper.model.clause import Clause
from rulekeeper.model.history import Event, History
from rulekeeper.model.ledger import Entry
from rulekeeper.model.status import NOT_PLAYED
from rulekeeper.render.rule_page.past_wording import past_calculators, past_clauses
from rulekeeper.render.since.moments import GameHistory

Kind = Literal["changed", "replaced", "adopted", "added", "removed", "ruled"]

_PICTURE = re.compile(r"!\[[^\[\]]*\]\(([^()]*)\)")
_EMBED = re.compile(r"!\[\[[^\[\]]*\]\]")
_INSTRUCTION = re.compile(r"(?:change|add) ?[:：]", re.IGNORECASE)


class Difference(Struct, frozen=True):
    kind: Kind
    notes: Sequence[str] = ()
    passages: Sequence[DiffPassage] = ()
    rulings: Sequence[str] = ()  # the new ones


def difference(game: GameHistory, old: Event | None, new: Event | None) -> Difference | None:
    """Returns None if the rule is played as it was, or at neither time."""
    history = game.site.history
    if all(_only_embeds(event.entry) for event in (old, new) if event):
        return None
    was_played = old is not None and game.is_played(old)
    if new is None or not game.is_played(new):
        return Difference("removed", _why_gone(game, new)) if was_played else None
    if old and was_played:
        return _between(history, old, new)
    clauses = played_clauses(history, new.entry)
    whole = _with_rulings("added", _withdrawn(new.entry), _as_they_are(clauses), clauses)
    status = old.entry.status if old and not old.removed else None
    if status in NOT_PLAYED:
        kind: Kind = "adopted" if status == "proposed" else "added"
        notes = [*whole.notes, *["Back in play."] * (status == "retired")]
        return Difference(kind, notes, whole.passages, whole.rulings)
    is_only_questions = not clauses and any(clause.ruling for clause in past_clauses(history, new.entry))
    return None if is_only_questions else whole


def played_clauses(history: History, entry: Entry) -> list[Clause]:
    """Leaves out open questions, and embedded words, whose changes belong to the rule that they are from."""
    clauses = [
        c for c in past_clauses(history, entry) if c.text and not (c.ruling and c.ruling.answer is None)
    ]
    if "![[" not in entry.wording:
        return clauses
    changers = {None, *(relation.lineage for relation in entry.relations if relation.is_passive)}
    return [clause for clause in clauses if clause.origin in changers]


def replacers(entry: Entry) -> set[str]:
    """Returns the lineages of the rules that replace all of it."""
    return {r.lineage for r in entry.relations if r.kind == "replaced by" and not r.partly}


def remarks(clauses: Sequence[Clause]) -> list[str]:
    """Returns an amending rule's words, but for its `Change:` and `Add:` instructions and their tables."""
    is_exact = any(_INSTRUCTION.match(clause.text) for clause in clauses)
    return [readable(c) for c in clauses if not (_INSTRUCTION.match(c.text) or (is_exact and c.cells))]


def _between(history: History, old: Event, new: Event) -> Difference | None:
    step = Step(0, new, old, differences(old, new), ())
    notes = list(_notes(history, step, old.entry))
    kind: Kind = "replaced" if "replaced" in step.kinds else "changed"
    if old.entry.hash == new.entry.hash or "relabelled" in step.kinds:
        return Difference(kind, notes) if notes else None
    before, after = played_clauses(history, old.entry), played_clauses(history, new.entry)
    answered = {clause.ruling.question for clause in before if clause.ruling}
    rulings = [clause for clause in after if clause.ruling and clause.ruling.question not in answered]
    if old.entry.redacted or new.entry.redacted:
        notes += _withdrawn(new.entry) or ["Its earlier wording has been withdrawn. It now reads:"]
        return _with_rulings(kind, notes, _as_they_are(after), after)
    if replacers(new.entry) - replacers(old.entry):
        return _with_rulings(kind, notes, _as_they_are(after), after)
    passages = changed_clauses(before, [clause for clause in after if clause not in rulings])
    if changed_calculators(_own_calculators(old.entry), _own_calculators(new.entry)):
        notes.append("Its calculator has changed.")  # formulas are not a player's words
    if _PICTURE.findall(old.entry.wording) != _PICTURE.findall(new.entry.wording):
        notes.append("Its pictures have changed.")
    return _with_rulings(kind, notes, passages, rulings) if notes or passages or rulings else None


def _with_rulings(kind: Kind, notes: list[str], passages: list[DiffPassage], new: list[Clause]) -> Difference:
    rulings = [clause.text for clause in new if clause.ruling]
    return Difference("ruled" if rulings and not (notes or passages) else kind, notes, passages, rulings)


def _notes(history: History, step: Step, old: Entry) -> Iterator[str]:
    new = step.event.entry
    if "renamed" in step.kinds:
        yield f"It was called “{old.title}”."
    if old.status != new.status and new.status:
        yield f"It is now {'an' if new.status[0] == 'o' else 'a'} {new.status} rule."
    for prefix, relations in (("", step.gained), ("no longer ", step.lost)):
        for relation in relations:
            if relation.is_passive:
                how = (prefix or "partly " * relation.partly) + relation.kind
                yield f"{how.capitalize()} “{history.name(relation.lineage)}”."


def _only_embeds(entry: Entry) -> bool:
    return "![[" in entry.wording and not _EMBED.sub("", entry.wording).strip()


def _why_gone(game: GameHistory, new: Event | None) -> list[str]:
    if new is None or new.removed:
        return []
    if not game.holds(new):
        return [f"Moved to {game.site.history.context(new.entry).game or 'the general rules'}."]
    return ["Retired." if new.entry.status == "retired" else "It is only a proposal now."]


def _withdrawn(entry: Entry) -> list[str]:
    return ["This wording has been withdrawn."] if entry.redacted else []


def _as_they_are(clauses: Iterable[Clause]) -> list[DiffPassage]:
    return [DiffPassage((Run("same", readable(clause)),)) for clause in clauses if not clause.ruling]


def _own_calculators(entry: Entry) -> list[str]:
    if entry.format > 1 and "![[" in entry.wording:
        return [calculator.text for calculator in entry.calculators if not calculator.origin]
    return past_calculators(entry)
