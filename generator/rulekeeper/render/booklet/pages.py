"""The page on which a campaign's rules are picked and printed. One a game, so editions never mix."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache, partial

from rulekeeper.model.outline import Chapter, Folder
from rulekeeper.model.site import Site
from rulekeeper.render.booklet.catalogue import catalogue_json, game_of, timelines_by_game
from rulekeeper.render.games.game import guides_address
from rulekeeper.render.page import ThemedPage
from rulekeeper.render.place import Place
from rulekeeper.render.shell.frame import head_html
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
        for game in _games(site)
    ]


def files(site: Site) -> dict[str, Callable[[], str | bytes]]:
    games = {game.path: game for game in _games(site)}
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


def _games(site: Site) -> list[Folder]:
    """Those that have a rule to pick. The root's own page is a welcome, unless it is all there is."""
    root = site.root
    games = [child for child in root.children if isinstance(child, Folder)]
    loose = tuple(child for child in root.children if isinstance(child, Chapter))
    if not games or any(chapter.kind == "rules" for chapter in loose):
        games.append(Folder("", site.settings.name, root.address, root.index, loose))
    return [
        game
        for game in games
        if any(chapter.kind == "rules" and any(site.history.ids[chapter.path]) for chapter in game.chapters())
    ]


def _content(place: Place, game: Folder) -> str:
    return render("booklet/booklet.html", place=place, game=game, catalogue=_CATALOGUE)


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
