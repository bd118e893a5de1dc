"""Keeps links to a game's booklet and page of changes working after its folder is renamed."""

from collections import Counter, defaultdict

from rulekeeper.model.outline import Folder, game_of
from rulekeeper.model.site import Site
from rulekeeper.render.place import Place, guides_address
from rulekeeper.render.shell.frame import head_html
from rulekeeper.render.templating import render


def successors(site: Site, games: list[Folder]) -> dict[str, Folder]:
    """Returns, for each address of a game's pages that has gone, the game that has most of its rules."""
    history, by_path = site.history, {game.path: game for game in games}
    taken = {guides_address(game.path, game.address).casefold() for game in games}
    moves: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for timeline in history.timelines.values():
        last = timeline[-1].entry
        if len(timeline) > 1 and history.is_living(last) and (now := game_of(last.path)) in by_path:
            for event in timeline[:-1]:
                moves[guides_address(game_of(event.entry.path), event.entry.address)][now] += 1
    return {
        old: by_path[now.most_common(1)[0][0]] for old, now in moves.items() if old.casefold() not in taken
    }


def signpost_html(place: Place, address: str, game: str) -> str:
    """Leads on to the address, under the title of its game."""
    return render(
        "games/signpost.html", place=place, head=head_html(place), game=game, url=place.url(address)
    )
