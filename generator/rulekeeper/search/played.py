"""Decides at which rule each clause is found: once, as it is played, wherever else it is shown."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from rulekeeper.consolidate.word_changes import is_exact
from rulekeeper.model.body import Inset
from rulekeeper.model.clause import Clause
from rulekeeper.model.rule import Rule

_REASONS_AN_INSTRUCTION = 2
_BARE_LABELS = ("Change:", "Add:")  # above a table or a list


class Played:
    def __init__(self, rules: Mapping[str, Rule]) -> None:
        # By a rule's id:
        self.former_words: defaultdict[str, list[str]] = defaultdict(list)  # those that it has taken out
        self.stands_in: defaultdict[str, list[Rule]] = defaultdict(list)  # the rules that have its words
        self._insets: dict[str, dict[str, Inset]] = {}
        for rule in rules.values():
            if rule.displaced or any(clause.origin for clause in rule.clauses):
                self._note(rule, rules)

    def clauses(self, rule: Rule) -> list[Clause]:
        """Returns the clauses that find the rule: its own and those that others add to it, if in force."""
        clauses = [clause for clause in rule.clauses if clause.text]
        if rule.chapter.kind == "manual":
            return clauses
        if insets := self._insets.get(rule.id):
            copies = {number for number, inset in insets.items() if inset.kind != "about"}
            clauses = [clause for clause in clauses if clause.number not in copies]
        if rule.id in self.stands_in:
            elsewhere = set(_applied_elsewhere(rule))
            clauses = [clause for clause in clauses if clause.number not in elsewhere]
        return clauses

    def only_serves(self, rule: Rule) -> bool:
        """Whether its words stand mostly in other rules, so that what is left is only its reasons."""
        if rule.id not in self.stands_in:
            return False
        return len(self.clauses(rule)) <= _REASONS_AN_INSTRUCTION * len(set(_applied_elsewhere(rule)))

    def amendments_in_prose(self, rule: Rule) -> list[Clause]:
        """Returns the copies that a result must show beside the words that they amend."""
        insets = self._insets.get(rule.id) if rule.displaced else None
        amending = {number for number, inset in insets.items() if inset.kind == "amends"} if insets else ()
        return [c for c in rule.clauses if c.number in amending and c.text] if amending else []

    def _note(self, rule: Rule, rules: Mapping[str, Rule]) -> None:
        insets = list(_insets(rule))
        self._insets[rule.id] = {here: inset for inset in insets for _, here in inset.numbers}
        exact = [id for id in rule.amended_by if any(_instructions(rules[id]))]
        for id in dict.fromkeys([*exact, *(inset.rule for inset in insets if inset.kind == "about")]):
            self.stands_in[id].append(rule)
        for clause in rule.clauses:
            was_open = clause.ruling and " A" not in (clause.original or "")
            if not clause.text and clause.original and not was_open:
                for id in clause.changed_by:
                    self.former_words[id].append(clause.original)


def _insets(rule: Rule) -> Iterator[Inset]:
    bodies = (rule.body, *(part.after for parts in (rule.clauses, rule.tables) for part in parts))
    return (piece for body in bodies for piece in body if isinstance(piece, Inset))


def _instructions(rule: Rule) -> Iterator[str]:
    """Yields the numbers of its `Change:` and `Add:` lines and rows."""
    for clause in rule.clauses:
        if is_exact(clause) or clause.text in _BARE_LABELS:
            yield clause.number
    yield from rule.instruction_rows


def _applied_elsewhere(rule: Rule) -> Iterator[str]:
    yield from _instructions(rule)
    if rule.section.details.about:
        yield from (clause.number for clause in rule.clauses if clause.ruling and not clause.origin)
