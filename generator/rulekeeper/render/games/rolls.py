"""All the calculators and tables of a game."""

from functools import partial

from markupsafe import Markup

from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.render.games.game import Game, place_in_game
from rulekeeper.render.games.guide import Guide, Item
from rulekeeper.render.place import Place
from rulekeeper.render.rule.parts import caution_html
from rulekeeper.render.templating import macro

_LINES = 2
_MOST_COLUMNS = 4


def guide(site: Site, game: Game) -> Guide:
    calculators, rolled, plain = [], [], []
    for rule in game.rules:
        if rule.section.calculators and not rule.is_replaced:
            for calculator in site.odds.calculators_of(rule):
                html = partial(
                    _html, rule=rule, title=calculator.title, fragment=f"calculator-{calculator.id}"
                )
                calculators.append(Item("Calculators", partial(html, note=rule.title), _LINES))
        for index, table in enumerate(rule.tables):
            if table.instruction or not table.rows:
                continue
            columns = " · ".join(filter(None, table.header[:_MOST_COLUMNS]))
            html = partial(_html, rule=rule, title=rule.title, fragment=rule.id, note=columns)
            if site.odds.table(rule, index):
                rolled.append(Item("Tables to roll on", html, _LINES))
            else:
                plain.append(Item("Other tables", html, _LINES))
    title = "Calculators and tables" if calculators else "Tables"
    return Guide("tables", title, "Everything to roll or look up.", calculators + rolled + plain)


def _html(place: Place, rule: Rule, title: str, fragment: str, note: str) -> Markup:
    url = place.url(rule.chapter.address, fragment)
    badge = caution_html(place, rule)
    return macro("games/guide_items.html", "entry")(title, url, badge, place_in_game(rule.chapter), note)
