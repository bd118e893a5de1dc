"""Finds what looks meant as an instruction, but has no `Amends` to aim it or is not written as one."""

import re
from collections.abc import Iterator, Mapping
from itertools import takewhile, zip_longest

from rulekeeper.consolidate.relations import Subrules
from rulekeeper.consolidate.word_changes import is_exact
from rulekeeper.model.body import Html, Struck, words
from rulekeeper.model.names import name_key
from rulekeeper.model.rule import Rule
from rulekeeper.model.source import RelationDetail
from rulekeeper.problems import Problem

_LABEL = re.compile(r"change ?[:：]", re.IGNORECASE)
_NEARLY = re.compile(r"(?:change[ds]?|replace|remove|delete)\b[:\s]*", re.IGNORECASE)
_IN_SINGLE_TILDES = re.compile(r"~[^~]+~")


def stray_instructions(rules: Mapping[str, Rule], subrules: Subrules) -> Iterator[Problem]:
    changers = [rule for rule in rules.values() if rule.section.details.displaces]
    titles = {name_key(rule.title) for rule in rules.values()} if changers else set()
    for rule in changers:
        for detail in _amends(rule):
            name = words(detail.label).strip()
            if not detail.references and name_key(name) in titles and _change_lines(rule):
                cause = f'"{name}" is taken for a printed book'
                yield _not_applied(rule, detail.line, cause, f'write "- Amends: [[{name}]]"')
        if any(detail.references for detail in _amends(rule)):
            yield from _misspelt(rule)
            yield from _empty_additions(rule)
        for other in [rule, *subrules.of(rule)]:
            if not _amends(other) and (lines := _change_lines(other)):
                hint = f'add "- Amends: [[rule]]" under the heading "{other.title}"'
                yield _not_applied(other, lines[0], "its own rule amends nothing", hint)


def _misspelt(rule: Rule) -> Iterator[Problem]:
    """Reports prose that starts as an instruction does, and strikes words or leads into a table."""
    first_rows = {table.rows[0].clause for table in rule.tables if table.rows and not table.instruction}
    for clause in rule.clauses:
        if (label := _NEARLY.match(clause.text)) and clause.kind != "row" and not is_exact(clause):
            cause = "it is not written as an instruction, so it is only shown as prose"
            before = words(tuple(takewhile(lambda piece: not isinstance(piece, Struck), clause.body)))
            if (clause.original and _NEARLY.fullmatch(before)) or _IN_SINGLE_TILDES.match(
                clause.text, label.end()
            ):
                yield _not_applied(rule, clause.line, cause, 'write "Change: ~~old words~~ new words"')
            elif str(int(clause.number) + 1) in first_rows:
                yield _not_applied(rule, clause.line, cause, 'put "Change:" alone above the table')


def _empty_additions(rule: Rule) -> Iterator[Problem]:
    """Reports an `Add:` under which nothing is added, as where a heading or a callout follows it."""
    for clause, below in zip_longest(rule.clauses, rule.clauses[1:]):
        is_label = (clause.kind, clause.text) == ("text", "Add:") and isinstance(clause.content[0], Html)
        if is_label and not (below and below.kind in ("add", "row")):
            hint = "put the new words right below it, under no heading and in no callout"
            yield _not_applied(rule, clause.line, 'no paragraph, list or table stands under "Add:"', hint)


def _amends(rule: Rule) -> list[RelationDetail]:
    return [detail for detail in rule.section.details.displaces if detail.kind == "amends"]


def _change_lines(rule: Rule) -> list[int]:
    """Returns the line of each `Change:` that strikes words or stands alone, as it does above a table."""
    labelled = ((clause, _LABEL.match(clause.text)) for clause in rule.clauses)
    return [c.line for c, label in labelled if label and (c.original or label[0] == c.text)]


def _not_applied(rule: Rule, line: int, cause: str, hint: str) -> Problem:
    message = f"this amendment is not applied: {cause}"
    return Problem("warning", "amendment-misses", rule.chapter.file, line, message, hint)
