"""Calculators and roll tables: from their sources to checked programs with verified examples.

field (YAML) -> library (what it names) -> program, scope, blocks, formula (checking) -> evaluator
"""

from collections.abc import Callable, Sequence

from rulekeeper.dice.cache import CalculatorCache
from rulekeeper.dice.library import Library
from rulekeeper.dice.named_tables import NamedTables
from rulekeeper.dice.picks import picks
from rulekeeper.model.odds import Odds, RuleOdds
from rulekeeper.model.rule import Rule, Target
from rulekeeper.problems import Problem
from rulekeeper.runtime.cache import Cache


def compile_odds(
    rules: Sequence[Rule], resolve: Callable[[str, Rule], Target | None], cache: Cache
) -> tuple[Odds, list[Problem]]:
    problems: list[Problem] = []
    tables, calculator_cache = NamedTables(rules), CalculatorCache(cache)
    rules = [rule for rule in rules if rule.tables or rule.section.calculators]
    compiled = {}
    for rule, line, source in Library(rules, tables, resolve, problems).sources():
        if all(calculator_cache.compiled(used)[0] for _, used in source.used):
            calculator, found = calculator_cache.compiled(source)
            problems += found
            if calculator:
                compiled[rule.chapter.file, line] = rule, source, calculator
    calculator_cache.forget_others()
    calculators = {place: calculator for place, (_, _, calculator) in compiled.items()}
    links = picks(compiled.values())

    by_rule = {}
    for rule in rules:
        file = rule.chapter.file
        read = [tables.rolls(rule, table) for table in rule.tables]
        problems += [problem for _, found in read for problem in found]
        rolled = tuple(rolls for rolls, _ in read)
        if rule.section.calculators or any(rolled) or (file, rule.id) in links:
            own = tuple(calculators.get((file, fence.line)) for fence in rule.section.calculators)
            by_rule[file, rule.id] = RuleOdds(own, rolled, links.get((file, rule.id), {}))
    # A mistake in a used calculator is met again by each of its users.
    return Odds(by_rule), list(dict.fromkeys(problems))


def calculator_dependencies(rules: Sequence[Rule]) -> dict[str, list[str]]:
    """Maps the id of each rule to those of the rules whose tables or calculators its calculators name."""
    needs: dict[str, list[str]] = {}
    for rule, other in Library(rules, NamedTables(rules), lambda *_: None, []).dependencies():
        needs.setdefault(rule.id, []).append(other.id)
    return needs
