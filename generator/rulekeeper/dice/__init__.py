"""Calculators and roll tables: from their sources to checked programs with verified examples."""

from collections.abc import Callable, Sequence

from rulekeeper.model.odds import Odds
from rulekeeper.model.rule import Rule, Target
from rulekeeper.problems import Problem


def compile_odds(
    rules: Sequence[Rule], resolve: Callable[[str, Rule], Target | None]
) -> tuple[Odds, list[Problem]]:
    """Compiles nothing yet: the checker is still to come."""
    return Odds(), []
