"""Calculators and roll tables: from their sources to checked programs with verified examples.

field (YAML) -> library (what it names) -> program, scope, blocks, formula (checking) -> evaluator
"""

from collections.abc import Callable, Sequence

from rulekeeper.dice.cache import CalculatorCache
from rulekeeper.dice.library import Library
from rulekeeper.dice.named_tables import NamedTables
from rulekeeper.dice.roll_table import is_roll_table, read_roll_table
from rulekeeper.model.odds import Calculator, Odds, RollTable, RuleOdds
from rulekeeper.model.rule import Rule, Target
from rulekeeper.problems import Problem
from rulekeeper.runtime.cache import Cache


def compile_odds(
    rules: Sequence[Rule], resolve: Callable[[str, Rule], Target | None], cache: Cache
) -> tuple[Odds, list[Problem]]:
    problems: list[Problem] = []
    tables = NamedTables(rules)
    rules = [rule for rule in rules if rule.tables or rule.section.calculators]
    calculators = _calculators(Library(rules, tables, resolve, problems), CalculatorCache(cache), problems)
    by_rule = {}
    for rule in rules:
        file, section = rule.chapter.file, rule.section
        if section.calculators or any(map(is_roll_table, rule.tables)):
            compiled = tuple(calculators.get((file, fence.line)) for fence in section.calculators)
            by_rule[file, rule.id] = RuleOdds(compiled, _tables(rule, problems))
    # A mistake in a used calculator is met again by each of its users.
    return Odds(by_rule), list(dict.fromkeys(problems))


def _tables(rule: Rule, problems: list[Problem]) -> tuple[RollTable | None, ...]:
    read = [read_roll_table(rule.chapter.file, table) for table in rule.tables]
    problems += [problem for _, found in read for problem in found]
    return tuple(table for table, _ in read)


def _calculators(
    library: Library, kept: CalculatorCache, problems: list[Problem]
) -> dict[tuple[str, int], Calculator | None]:
    """By file and line."""
    calculators = {}
    for place, source in library.sources():
        if all(kept.compiled(used)[0] for _, used in source.used):
            calculators[place], found = kept.compiled(source)
            problems += found
    kept.forget_others()
    return calculators
