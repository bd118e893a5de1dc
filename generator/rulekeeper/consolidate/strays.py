"""Finds instructions that look meant for a rule, but that no `Amends` aims at one."""

import re
from collections.abc import Iterator, Mapping

from rulekeeper.consolidate.relations import Subrules
from rulekeeper.model.body import words
from rulekeeper.model.names import name_key
from rulekeeper.model.rule import Rule
from rulekeeper.model.source import RelationDetail
from rulekeeper.problems import Problem

_LABEL = re.compile(r"change ?[:：]", re.IGNORECASE)


def stray_instructions(rules: Mapping[str, Rule], subrules: Subrules) -> Iterator[Problem]:
    changers = [rule for rule in rules.values() if rule.section.details.displaces]
    titles = {name_key(rule.title) for rule in rules.values()} if changers else set()
    for rule in changers:
        for detail in _amends(rule):
            name = words(detail.label).strip()
            if not detail.references and name_key(name) in titles and _change_lines(rule):
                cause = f'"{name}" is taken for a printed book'
                yield _not_applied(rule, detail.line, cause, f'write "- Amends: [[{name}]]"')
        for other in [rule, *subrules.of(rule)]:
            if not _amends(other) and (lines := _change_lines(other)):
                hint = f'add "- Amends: [[rule]]" under the heading "{other.title}"'
                yield _not_applied(other, lines[0], "its own rule amends nothing", hint)


def _amends(rule: Rule) -> list[RelationDetail]:
    return [detail for detail in rule.section.details.displaces if detail.kind == "amends"]


def _change_lines(rule: Rule) -> list[int]:
    """Returns the line of each `Change:` that strikes words or stands alone, as it does above a table."""
    labelled = ((clause, _LABEL.match(clause.text)) for clause in rule.clauses)
    return [c.line for c, label in labelled if label and (c.original or label[0] == c.text)]


def _not_applied(rule: Rule, line: int, cause: str, hint: str) -> Problem:
    message = f"this amendment is not applied: {cause}"
    return Problem("warning", "amendment-misses", rule.chapter.file, line, message, hint)
