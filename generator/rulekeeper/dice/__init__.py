"""Calculators and roll tables: from their sources to checked programs with verified examples.

    field (YAML) -> library (what it names) -> program, scope, blocks, formula (checking) -> evaluator

Compiling is remembered by content, so a save under `serve` redoes only what it changed.
"""

from collections.abc import Callable, Sequence

from rulekeeper.dice.roll_table import is_roll_table, read_roll_table
from rulekeeper.model.odds import Calculator, Odds, RollTable, RuleOdds
from rulekeeper.model.rule import Rule, Target
from rulekeeper.problems import Problem


def compile_odds(
    rules: Sequence[Rule], resolve: Callable[[str, Rule], Target | None]
) -> tuple[Odds, list[Problem]]:
    problems: list[Problem] = []
    rules = [rule for rule in rules if rule.section.tables or rule.section.calculators]
    calculators = _calculators(rules, resolve, problems)
    by_rule = {}
    for rule in rules:
        file, section = rule.chapter.file, rule.section
        if section.calculators or any(map(is_roll_table, section.tables)):
            compiled = tuple(calculators.get((file, fence.line)) for fence in section.calculators)
            by_rule[file, rule.id] = RuleOdds(compiled, _tables(rule, problems))
    # A mistake in a used calculator is met again by each of its users.
    return Odds(by_rule), list(dict.fromkeys(problems))


def _tables(rule: Rule, problems: list[Problem]) -> tuple[RollTable | None, ...]:
    read = [read_roll_table(rule.chapter.file, table) for table in rule.section.tables]
    problems += [problem for _, found in read for problem in found]
    return tuple(table for table, _ in read)


def _calculators(
    rules: Sequence[Rule], resolve: Callable[[str, Rule], Target | None], problems: list[Problem]
) -> dict[tuple[str, int], Calculator | None]:
    places = [(rule.chapter.file, fence.line) for rule in rules for fence in rule.section.calculators]
    if not places:
        return {}
    # Imported here because most sites have no calculator, and Lark is slow to load.
    from rulekeeper.dice.calculator import compile_calculator
    from rulekeeper.dice.library import Library

    library = Library(rules, resolve, problems)
    calculators = {}
    for place in places:
        source = library.source_at(*place)
        if source and all(compile_calculator(used)[0] for _, used in source.used):
            calculators[place], found = compile_calculator(source)
            problems += found
    return calculators
