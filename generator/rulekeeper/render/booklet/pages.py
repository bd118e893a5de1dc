"""The page on which a campaign's rules are picked and printed. One a game, so editions never mix."""

from collections.abc import Callable
from functools import cache, partial

from rulekeeper.model.outline import Folder
from rulekeeper.model.site import Site
from rulekeeper.render.booklet import quick_reference
from rulekeeper.render.booklet.catalogue import catalogue_json, timelines_by_game
from rulekeeper.render.games.folders import game_folders
from rulekeeper.render.games.signposts import signpost_html, successors
from rulekeeper.render.page import ThemedPage
from rulekeeper.render.place import Place, guides_address
from rulekeeper.render.shell.frame import stylesheet_html
from rulekeeper.render.templating import render

_CATALOGUE = "catalogue.json"


def pages(site: Site) -> list[ThemedPage]:
    return [
        ThemedPage(
            _address(game.path, game.address),
            "Booklet",
            partial(_content, game=game),
            description="Pick the rules for a campaign, and share or print them.",
            menu=game.path,
        )
        for game in game_folders(site)
    ]


def files(site: Site) -> dict[str, Callable[[], str | bytes]]:
    games = {game.path: game for game in game_folders(site)}
    timelines = cache(partial(timelines_by_game, site.history))

    def catalogue(game: Folder) -> bytes:
        return catalogue_json(site, game, timelines()[game.path])

    found: dict[str, Callable[[], str | bytes]] = {}
    for old, new in successors(site, list(games.values())).items():
        place = Place(site, f"{old}booklet/")
        found[f"{place.address}index.html"] = partial(
            signpost_html, place, _address(new.path, new.address), new.title
        )
    return found | {
        _address(game.path, game.address) + _CATALOGUE: partial(catalogue, game) for game in games.values()
    }


def _address(game: str, page: str) -> str:
    return f"{guides_address(game, page)}booklet/"


def _content(place: Place, game: Folder) -> str:
    styles = stylesheet_html(place, "booklet/booklet.css") + quick_reference.styles_html(place)
    return render("booklet/booklet.html", place=place, game=game, catalogue=_CATALOGUE, styles=styles)
