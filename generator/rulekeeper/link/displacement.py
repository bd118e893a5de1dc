"""What each rule replaces or amends, seen from the other side."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter

from rulekeeper.model.rule import Displaced, Rule, Target
from rulekeeper.model.source import Displacement
from rulekeeper.problems import Problem, Report


def displaced_rules(rules: Mapping[str, Rule]) -> tuple[dict[str, tuple[Displaced, ...]], list[Problem]]:
    displacing = [rule for rule in rules.values() if rule.section.details.displaces]
    displaced: defaultdict[str, list[Displaced]] = defaultdict(list)
    for rule in displacing:
        if rule.status not in ("proposed", "retired"):
            for detail, target, other in _targets(rule):
                displaced[other].append(Displaced(detail.kind, rule.id, target.clause))
    return {id: tuple(by) for id, by in displaced.items()}, _cycles(displacing, rules)


def _targets(rule: Rule) -> Iterator[tuple[Displacement, Target, str]]:
    for detail in rule.section.details.displaces:
        for index in detail.references:
            if (target := rule.targets[index]) and target.rule:
                yield detail, target, target.rule


def _cycles(displacing: list[Rule], rules: Mapping[str, Rule]) -> list[Problem]:
    """Rules that replace each other in a ring leave none in force."""
    lines = {
        rule.id: {
            other: detail.line
            for detail, target, other in _targets(rule)
            if detail.kind == "replaces" and target.clause is None
        }
        for rule in displacing
        if rule.status not in ("proposed", "retired")
    }
    problems: list[Problem] = []
    while True:
        try:
            TopologicalSorter(lines).prepare()
            return problems
        except CycleError as error:
            ring = error.args[1][::-1]
        chain = ", which replaces ".join(f'"{rules[id].title}"' for id in ring[1:])
        message = f'the replacements go round in a cycle: "{rules[ring[0]].title}" replaces {chain}'
        report = Report(rules[ring[0]].chapter.file, problems)
        report.error("replacement-cycle", lines[ring[0]].pop(ring[1]), message, 'delete one "Replaces" line')
