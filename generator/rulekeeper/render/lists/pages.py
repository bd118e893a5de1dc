"""A page for each of a game's lists. `lists/` itself shows the largest, and leads to the others."""

from collections.abc import Sequence
from functools import partial

from rulekeeper.model.outline import Crumb
from rulekeeper.model.site import Site
from rulekeeper.render.games.game import Game, games_of
from rulekeeper.render.lists.data import data_json
from rulekeeper.render.lists.entries import entries_of
from rulekeeper.render.lists.gather import GameList, lists_of
from rulekeeper.render.lists.table import FIRST_ROWS, list_tables
from rulekeeper.render.page import ThemedPage
from rulekeeper.render.place import Place
from rulekeeper.render.shell.frame import stylesheet_html
from rulekeeper.render.templating import render

_MOST_IN_MENU = 3


def pages(site: Site) -> list[ThemedPage]:
    return [page for game in games_of(site) for page in _pages_of(game, lists_of(site, game.rules))]


def _pages_of(game: Game, lists: list[GameList]) -> list[ThemedPage]:
    home = f"{game.address}lists/"
    tabs = [(listed.title, f"{home}{listed.slug}/") for listed in lists]

    def page(listed: GameList, address: str, *, is_in_menu: bool) -> ThemedPage:
        return ThemedPage(
            address,
            listed.title,
            partial(_content, game=game.folder, home=home, tabs=tabs, listed=listed),
            description=f"Sort, filter and compare by {', '.join(filter(None, listed.headings))}.",
            menu=game.path if is_in_menu else None,
        )

    own = [page(listed, tabs[at][1], is_in_menu=0 < at < _MOST_IN_MENU) for at, listed in enumerate(lists)]
    return [page(lists[0], home, is_in_menu=True), *own] if lists else []


def _content(
    place: Place, game: Crumb | None, home: str, tabs: Sequence[tuple[str, str]], listed: GameList
) -> str:
    entries = list(entries_of(place.site, listed))
    return render(
        "lists/list.html",
        place=place,
        game=game,
        listed=listed,
        tabs=tabs,
        address=f"{home}{listed.slug}/",
        styles=stylesheet_html(place, "lists/list.css"),
        count=len(entries),
        left=len(entries) - FIRST_ROWS,
        has_marks=any(value.changed_by for entry in entries for value in (entry.name, *entry.values)),
        tables=list_tables(place, listed, entries),
        data=data_json(listed, entries),
    )
