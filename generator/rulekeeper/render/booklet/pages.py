"""The page on which a campaign's rules are picked and printed. One a game, so editions never mix."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache, partial

from rulekeeper.model.outline import Folder
from rulekeeper.model.site import Site
from rulekeeper.render.booklet import quick_reference
from rulekeeper.render.booklet.catalogue import catalogue_json, timelines_by_game
from rulekeeper.render.games.folders import game_folders, game_of
from rulekeeper.render.page import ThemedPage
from rulekeeper.render.place import Place, guides_address
from rulekeeper.render.shell.frame import head_html, stylesheet_html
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
    for old, new in _successors(site, games).items():
        found[f"{old}index.html"] = partial(_signpost, Place(site, old), new)
    return found | {
        _address(game.path, game.address) + _CATALOGUE: partial(catalogue, game) for game in games.values()
    }


def _address(game: str, page: str) -> str:
    return f"{guides_address(game, page)}booklet/"


def _content(place: Place, game: Folder) -> str:
    styles = stylesheet_html(place, "booklet/booklet.css") + quick_reference.styles_html(place)
    return render("booklet/booklet.html", place=place, game=game, catalogue=_CATALOGUE, styles=styles)


def _successors(site: Site, games: dict[str, Folder]) -> dict[str, Folder]:
    """For each booklet whose folder has gone, the game that most of its rules are in now."""
    history = site.history
    taken = {_address(game.path, game.address).casefold() for game in games.values()}
    moves: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for timeline in history.timelines.values():
        last = timeline[-1].entry
        if len(timeline) > 1 and history.is_living(last) and (now := game_of(last.path)) in games:
            for event in timeline[:-1]:
                moves[_address(game_of(event.entry.path), event.entry.address)][now] += 1
    return {old: games[now.most_common(1)[0][0]] for old, now in moves.items() if old.casefold() not in taken}


def _signpost(place: Place, game: Folder) -> str:
    url = place.url(_address(game.path, game.address))
    return render("booklet/booklet_moved.html", place=place, head=head_html(place), game=game, url=url)
