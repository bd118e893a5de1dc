"""Calculators and roll tables in a page. They have no markup yet."""

from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.render.page import ThemedPage
from rulekeeper.render.place import Place


def calculator_html(place: Place, rule: Rule, fence: int) -> str:
    return ""


def chance_cell(place: Place, rule: Rule, table: int, row: int | None) -> str:
    return ""


def table_controls(place: Place, rule: Rule, table: int) -> str:
    return ""


def pages(site: Site) -> list[ThemedPage]:
    return []
