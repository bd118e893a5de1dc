"""The pages that gather one kind of thing from all the books of a game."""

from rulekeeper.model.site import Site
from rulekeeper.render.games import comparisons, glossary, rolls, rulings
from rulekeeper.render.games.game import games_of
from rulekeeper.render.games.guide import guide_pages
from rulekeeper.render.page import ThemedPage

_GUIDES = (comparisons.guide, rulings.guide, glossary.guide, rolls.guide)


def pages(site: Site) -> list[ThemedPage]:
    games = games_of(site)
    guides = [page for game in games for guide in _GUIDES for page in guide_pages(game, guide(site, game))]
    return [*guides, *(page for game in games for page in comparisons.pages(game))]
