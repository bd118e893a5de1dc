"""Finds, for each table row that a calculator can pick, the calculator that its "Odds" link opens."""

from collections.abc import Iterable, Iterator

from rulekeeper.dice.library import CalculatorSource
from rulekeeper.dice.sheets import Sheet, encoded
from rulekeeper.model.odds import Calculator, Pick
from rulekeeper.model.rule import Rule


def picks(
    calculators: Iterable[tuple[Rule, CalculatorSource, Calculator]],
) -> dict[tuple[str, str], dict[str, Pick]]:
    """Chooses the calculator that each row's "Odds" link opens.

    By file and rule, then by clause. One that rolls dice comes first, then one that picks a single row.
    """
    offers = [
        (rule, source, calculator, each)
        for rule, source, calculator in calculators
        for each in calculator.inputs
        if each.sheet and rule.in_force and rule.chapter.kind != "manual"
    ]
    offers.sort(key=lambda offer: (not offer[2].start.rolls, offer[3].kind == "list", len(offer[1].used)))
    found: dict[tuple[str, str], dict[str, Pick]] = {}
    done = set()
    for rule, source, calculator, each in offers:
        sheet = next(sheet for sheet in _sheets(source) if encoded(sheet)[0] == each.sheet)
        if sheet in done:
            continue
        done.add(sheet)
        for row in sheet.rows:
            pick = Pick(
                rule.id,
                calculator.id,
                each.name,
                row.label.replace(",", "") if each.kind == "list" else row.label,
            )
            for file, id_, clause in row.places:
                found.setdefault((file, id_), {}).setdefault(clause, pick)
    return found


def _sheets(source: CalculatorSource) -> Iterator[Sheet]:
    yield from (sheet for _, sheet in source.sheets)
    for _, used in source.used:
        yield from _sheets(used)
