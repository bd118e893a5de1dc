"""All the rulings and open questions of a game."""

from functools import partial

from markupsafe import Markup

from rulekeeper.model.clause import Clause
from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.render.games.game import Game, place_in_game
from rulekeeper.render.games.guide import Guide, Item
from rulekeeper.render.place import Place
from rulekeeper.render.rule.parts import caution_html
from rulekeeper.render.templating import macro

_LINES = 4


def guide(site: Site, game: Game) -> Guide:
    settled, unsettled = [], []
    for rule in game.rules:
        for clause in rule.clauses:
            if clause.ruling is None or clause.origin or not clause.in_force:
                continue
            html = partial(_html, rule=rule, clause=clause)
            if clause.ruling.answer is None:
                unsettled.append(Item("Open questions", html, _LINES))
            else:
                settled.append(Item(place_in_game(rule.chapter), html, _LINES))
    description = f"{len(settled)} settled, {len(unsettled)} still open."
    return Guide("rulings", "Rulings and open questions", description, settled + unsettled)


def _html(place: Place, rule: Rule, clause: Clause) -> Markup:
    url = place.url(rule.chapter.address, rule.fragment(clause))
    return macro("games/guide_items.html", "ruling")(rule, clause, url, caution_html(place, rule))
