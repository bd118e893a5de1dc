"""A list of any length as pages of bounded size."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from markupsafe import Markup
from msgspec import Struct

from rulekeeper.render.games.game import Game
from rulekeeper.render.page import ContentsEntry, ThemedPage
from rulekeeper.render.place import Place
from rulekeeper.render.templating import render

LINES_A_PAGE = 400


class Item(Struct, frozen=True):
    heading: str  # shared with its neighbours
    html: Callable[[Place], Markup]
    lines: int = 1  # roughly how much it shows


class Guide(Struct, frozen=True):
    name: str  # in its address
    title: str
    description: str
    items: Sequence[Item]
    is_in_menu: bool = True


def guide_pages(game: Game, guide: Guide) -> list[ThemedPage]:
    """Returns the guide's pages. An empty guide has none."""
    pages = _in_pages(guide.items)
    first = f"{game.address}{guide.name}/"
    addresses = [first, *(f"{first}{number}/" for number in range(2, len(pages) + 1))]
    return [
        ThemedPage(
            addresses[index],
            f"{guide.title}, page {index + 1}" if index else guide.title,
            partial(_content, game=game, guide=guide, items=items, addresses=addresses, index=index),
            partial(_contents, items),
            description=guide.description,
            menu=game.path if guide.is_in_menu and not index else None,
        )
        for index, items in enumerate(pages)
    ]


def _in_pages(items: Sequence[Item]) -> list[list[Item]]:
    pages: list[list[Item]] = []
    room = 0
    for item in items:
        if item.lines > room:
            pages.append([])
            room = LINES_A_PAGE
        pages[-1].append(item)
        room -= item.lines
    return pages


def _groups(items: list[Item]) -> list[tuple[ContentsEntry, list[Item]]]:
    groups = groupby(items, lambda item: item.heading)
    return [(ContentsEntry(title, f"part-{n}", 2), list(group)) for n, (title, group) in enumerate(groups, 1)]


def _contents(items: list[Item]) -> list[ContentsEntry]:
    groups = _groups(items)
    return [entry for entry, _ in groups] if len(groups) > 1 else []


def _content(
    place: Place, game: Game, guide: Guide, items: list[Item], addresses: list[str], index: int
) -> str:
    near = sorted({0, len(addresses) - 1, *range(max(0, index - 2), min(len(addresses), index + 3))})
    pager = [(number + 1, place.url(addresses[number])) for number in near] if len(addresses) > 1 else []
    return render(
        "games/guide.html",
        place=place,
        game=game,
        guide=guide,
        groups=_groups(items),
        pager=pager,
        number=index + 1,
    )
