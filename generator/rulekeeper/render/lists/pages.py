"""A page for each of a game's lists. `lists/` itself shows the largest, and leads to the others."""

from collections.abc import Sequence
from functools import partial

from rulekeeper.model.outline import Crumb
from rulekeeper.model.site import Site
from rulekeeper.render.games.game import games_of
from rulekeeper.render.lists.data import data_json
from rulekeeper.render.lists.entries import entries_of
from rulekeeper.render.lists.gather import GameList, lists_of
from rulekeeper.render.lists.table import FIRST_ROWS, list_tables
from rulekeeper.render.page import ThemedPage
from rulekeeper.render.place import Place
from rulekeeper.render.shell.frame import stylesheet_html
from rulekeeper.render.templating import render

_NAMED_IN_DESCRIPTION = 4


def pages(site: Site) -> list[ThemedPage]:
    made = []
    for game in games_of(site):
        if not (lists := lists_of(site, game.rules)):
            continue
        home = f"{game.address}lists/"
        tabs = [(listed.title, f"{home}{listed.slug}/") for listed in lists]
        content = partial(_content, game=game.folder, home=home, tabs=tabs)
        titles = ", ".join(title for title, _ in tabs[:_NAMED_IN_DESCRIPTION])
        description = f"Sort, filter and compare: {titles}."
        made.append(
            ThemedPage(
                home, "Lists", partial(content, listed=lists[0]), description=description, menu=game.path
            )
        )
        for listed, (title, address) in zip(lists, tabs, strict=True):
            description = f"Sort, filter and compare by {', '.join(filter(None, listed.headings))}."
            made.append(
                ThemedPage(
                    address, title, partial(content, listed=listed), description=description, menu=None
                )
            )
    return made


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
