"""Calculators and roll tables in a page. They show their starting odds; web/calculator/ does the rest."""

from html import escape
from itertools import groupby

import msgspec
from markupsafe import Markup

from rulekeeper.dice.bench import bench
from rulekeeper.model.clause import Table
from rulekeeper.model.odds import Calculator, RollTable
from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.render.page import ThemedPage
from rulekeeper.render.place import Place, permalink
from rulekeeper.render.templating import macro, render


def calculator_html(place: Place, rule: Rule, fence: int) -> str:
    calculator = place.site.odds.calculator(rule, fence)
    if calculator is None:
        return ""
    if rule.chapter.kind == "manual":  # which is read by those who write calculators
        return _calculator(place, calculator, source=rule.section.calculators[fence].text)
    return _calculator(place, calculator, lasting_address=permalink(rule.id))


def calculator_link(place: Place, rule: Rule, fence: int) -> str:
    """Leads to a calculator from another rule that shows this one's words."""
    calculator = place.site.odds.calculator(rule, fence)
    if calculator is None:
        return ""
    url = place.url(rule.chapter.address, f"calculator-{calculator.id}")
    return f'<div class="rk-calculator-link"><a href="{url}">Calculator: {escape(calculator.title)}</a></div>'


def chance_cell(rolls: RollTable, row: int | None) -> str:
    if not rolls.chances:
        return ""
    if row is None:
        return '<th class="rk-chance" scope="col">Chance</th>'
    return f'<td class="rk-chance">{escape(rolls.chances[row])}</td>'


def table_controls(rolls: RollTable, written: Table) -> str:
    columns = written.header[1:] if rolls.each else ()
    is_bare = all(len(cell) <= len("100-100") for row in written.rows for cell in row.cells[:1])
    json = msgspec.json.encode(msgspec.structs.replace(rolls, chances=())).decode()
    return macro("calculators/dice_table.html", "controls")(rolls, columns, json, is_bare)


def pages(site: Site) -> list[ThemedPage]:
    return [ThemedPage("dice/", "Dice bench", _bench, description="The exact odds of any ordinary roll.")]


def _bench(place: Place) -> str:
    return render("calculators/dice_bench.html", calculator=_calculator(place, bench()))


def _calculator(place: Place, calculator: Calculator, lasting_address: str = "", source: str = "") -> Markup:
    data = {
        "program": msgspec.Raw(calculator.program.encode()),
        "start": calculator.start.settings,
        "presets": [preset.settings for preset in calculator.presets],
    }
    return render(
        "calculators/calculator.html",
        place=place,
        calculator=calculator,
        lasting_address=lasting_address,
        source=source,
        groups=[(group, [*inputs]) for group, inputs in groupby(calculator.inputs, lambda each: each.group)],
        # Inside a <script>, only "<" can end the JSON early.
        json=Markup(msgspec.json.encode(data).decode().replace("<", "\\u003c")),
    )
