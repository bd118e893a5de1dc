"""Whether a rule's stored words still stand, though a newer release may read its source in another way."""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from functools import cached_property

from rulekeeper.history.digest import blocks, characters
from rulekeeper.history.format_1 import is_kept_as, without_unshown
from rulekeeper.history.identity import Identified
from rulekeeper.history.layout import are_laid_out_alike
from rulekeeper.history.snapshot import contributors, titles
from rulekeeper.model.body import Inserted, Struck, pieces
from rulekeeper.model.clause import Clause
from rulekeeper.model.ledger import Entry
from rulekeeper.model.names import name_key
from rulekeeper.model.rule import Rule
from rulekeeper.model.status import NOT_PLAYED


def has_same_source(rule: Rule, entry: Entry) -> bool:
    old, new = entry.wording, rule.section.wording
    if entry.redacted or old == new:
        return not entry.redacted
    if characters(old) != characters(new):
        return blocks(without_unshown(old)) == blocks(new) or (entry.format == 1 and is_kept_as(old, new))
    is_same = blocks(old) == blocks(new) or (entry.format == 1 and entry.clauses == _as_format_1(rule))
    return is_same and are_laid_out_alike(old, new)


def renumbering(rule: Rule, entry: Entry) -> dict[str, str] | None:
    """Returns the stored number of each present clause that has one, or None if all have their own."""
    present = rule.section.clauses if entry.format == 1 else rule.clauses
    texts = _as_format_1(rule) if entry.format == 1 else tuple([clause.text for clause in present])
    if texts == entry.texts and len(present) == len(rule.clauses):
        return None
    stored = list(entry.numbered())
    return {
        present[new + offset].number: stored[old + offset].number
        for old, new, size in SequenceMatcher(None, entry.texts, texts).get_matching_blocks()
        for offset in range(size)
    }


class Format1:
    """Judges entries that hold nothing of other rules, by whether those rules have changed in this build."""

    def __init__(self, rules: Mapping[str, Rule], identified: Identified) -> None:
        self._rules, self._identified = rules, identified
        self._news: dict[str, bool] = {}

    def stands(self, rule: Rule) -> bool:
        return self._own_words_stand(rule) and not any(map(self.is_news, contributors(rule)))

    def is_news(self, id: str) -> bool:
        """Whether the rule is new, changed or newly in force, so that what it does to others may be too."""
        if id not in self._news:
            rule, last = self._rules[id], self._identified.last(id)
            was_played = last is not None and (last.status not in NOT_PLAYED or last.status == rule.status)
            self._news[id] = not (was_played and self._own_words_stand(rule))
        return self._news[id]

    def _own_words_stand(self, rule: Rule) -> bool:
        last = self._identified.last(rule.id)
        return (
            last is not None
            and has_same_source(rule, last)
            and not any(self._is_retitled(*title) for title in titles(rule))
            and not _is_exactly_amended(rule)
        )

    def _is_retitled(self, typed: str, title: str, id: str | None) -> bool:
        name = typed.partition("#")[0].strip()
        if id is None:
            return self._lost_titles.get(name, typed) != typed
        last = self._identified.last(id)
        return (last is None and title != typed) or (
            last is not None and name_key(last.title) != name_key(self._rules[id].title)
        )

    @cached_property
    def _lost_titles(self) -> dict[str, str]:
        """The titles of the rules that have just gone, by id."""
        return {entry.id: entry.title for entry in self._identified.removed}


def _as_format_1(rule: Rule) -> tuple[str, ...]:
    return tuple([clause.original or clause.text for clause in rule.section.clauses])


def _is_exactly_amended(rule: Rule) -> bool:
    amenders = {displaced.by for displaced in rule.displaced if displaced.kind == "amends"}
    return bool(amenders) and not amenders.isdisjoint(_editors(rule.clauses))


def _editors(clauses: Sequence[Clause]) -> set[str | None]:
    return {p.by for clause in clauses for p in pieces(clause.body) if isinstance(p, (Struck, Inserted))}
