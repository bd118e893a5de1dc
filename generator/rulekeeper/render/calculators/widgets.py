"""Calculators in a page. They show their starting odds; web/calculator/ does the rest."""

from collections.abc import Callable
from functools import partial
from html import escape
from itertools import groupby

import msgspec
from markupsafe import Markup

from rulekeeper.dice.bench import bench
from rulekeeper.model.odds import Calculator
from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.render.calculators.results import results_files
from rulekeeper.render.calculators.styles import styles_html
from rulekeeper.render.page import ThemedPage
from rulekeeper.render.place import Place, permalink
from rulekeeper.render.templating import render

_LARGEST_INLINE = 4_000  # bytes of rows; more are fetched when the calculator is first used


def calculator_html(place: Place, rule: Rule, fence: int) -> str:
    calculator = place.site.odds.calculator(rule, fence)
    if calculator is None:
        return ""
    if rule.chapter.kind == "manual":  # which is read by those who write calculators
        return _calculator(place, calculator, source=rule.section.calculators[fence].text)
    return _calculator(place, calculator, lasting_address=permalink(rule.id), caveat=_caveat(place, rule))


def calculator_link(place: Place, rule: Rule, fence: int) -> str:
    """Leads to a calculator from another rule that shows this one's words."""
    calculator = place.site.odds.calculator(rule, fence)
    if calculator is None:
        return ""
    url = place.url(rule.chapter.address, f"calculator-{calculator.id}")
    link = f'<a href="{url}">Calculator: {escape(calculator.title)}</a>'
    return f'<div class="rk-calculator-link" data-unquoted>{link}</div>'


def files(site: Site) -> dict[str, Callable[[], str | bytes]]:
    return _sheet_files(site) | results_files(site)


def _sheet_files(site: Site) -> dict[str, Callable[[], str | bytes]]:
    """Returns the rows that are too many to stand in a page. Calculators with the same rows share a file."""
    sheets = (pair for each in site.odds.calculators() for pair in _split(each.program)[1].items())
    return {_sheet_address(key): partial(str, json) for key, json in sheets if len(json) > _LARGEST_INLINE}


def pages(site: Site) -> list[ThemedPage]:
    return [ThemedPage("dice/", "Dice bench", _bench, description="The exact odds of any ordinary roll.")]


def _bench(place: Place) -> str:
    return render("calculators/dice_bench.html", calculator=_calculator(place, bench()))


def _caveat(place: Place, rule: Rule) -> str:
    if rule.in_force:
        # It follows amended tables, but the numbers in its steps were typed for the original words.
        in_rows = {clause.number for clause in rule.clauses if clause.kind == "row" and clause.original}
        in_rows |= {clause.number for clause in rule.clauses if clause.kind == "row" and clause.origin}
        others = dict.fromkeys(by.by for by in rule.displaced if by.clause not in in_rows)
        names = " and ".join(f"“{place.site.rules[id].title}”" for id in others)
        return names and f"This rule's words are changed by {names}. The calculator may not allow for that."
    heirs = " and ".join(f"“{place.site.rules[id].title}”" for id in rule.replaced_by)
    why = f"is replaced by {heirs}" if rule.is_replaced else f"is {rule.status}"
    return f"Not played: this calculator's rule {why}."


def _split(program: str) -> tuple[dict[str, msgspec.Raw], dict[str, str]]:
    """Returns a program without its sheets, and the JSON of each of those."""
    parts = msgspec.json.decode(program, type=dict[str, msgspec.Raw])
    sheets = msgspec.json.decode(parts.pop("sheets"), type=dict[str, msgspec.Raw])
    return parts, {key: bytes(json).decode() for key, json in sheets.items()}


def _sheet_address(key: str) -> str:
    return f"dice/rows/{key}.json"


def _calculator(
    place: Place, calculator: Calculator, lasting_address: str = "", source: str = "", caveat: str = ""
) -> Markup:
    program, sheets = _split(calculator.program)
    inline = {key: msgspec.Raw(json.encode()) for key, json in sheets.items() if len(json) <= _LARGEST_INLINE}
    data = {
        "program": program | {"sheets": inline},
        "fetched": {key: place.url(_sheet_address(key)) for key in sheets if key not in inline},
        "version": calculator.version,
        "start": calculator.start.settings,
        "presets": [preset.settings for preset in calculator.presets],
    }
    return styles_html(place, "odds.css", "calculator.css") + render(
        "calculators/calculator.html",
        place=place,
        calculator=calculator,
        lasting_address=lasting_address,
        source=source,
        caveat=caveat,
        groups=[(group, [*inputs]) for group, inputs in groupby(calculator.inputs, lambda each: each.group)],
        # Inside a <script>, only "<" can end the JSON early.
        json=Markup(msgspec.json.encode(data).decode().replace("<", "\\u003c")),
    )
