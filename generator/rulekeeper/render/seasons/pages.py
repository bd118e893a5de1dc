"""Wraps a season's pages in a shell of their own, and gives the season a front page."""

from collections.abc import Callable, Sequence
from functools import partial

from markupsafe import Markup

from rulekeeper.model.outline import Folder
from rulekeeper.model.site import Site
from rulekeeper.render.chapter.listing import listing_html
from rulekeeper.render.page import ThemedPage
from rulekeeper.render.place import Place
from rulekeeper.render.shell.standalone import top_html
from rulekeeper.render.templating import macro

_TEMPLATE = "seasons/season.html"
Turn = tuple[str, str] | None  # the address and title of the page before or after


def files(site: Site, pages: Sequence[ThemedPage]) -> dict[str, Callable[[], str]]:
    chapters = [page for page in pages if page.address.startswith("rules/") and page.address != "rules/"]
    turns: list[Turn] = [None, *((page.address, page.title) for page in chapters), None]
    around = {page.address: (turns[n], turns[n + 2]) for n, page in enumerate(chapters)}
    shown = [_front_page(site, pages), *pages]
    return {
        f"{p.address}index.html": partial(_page, site, p, *around.get(p.address, (None, None))) for p in shown
    }


def _front_page(site: Site, pages: Sequence[ThemedPage]) -> ThemedPage:
    season = site.settings.season
    assert season
    game = next((f for f in site.root.folders() if f.path and f.title == season.game_title), site.root)
    beside = [page for page in pages if page.menu == game.path]
    return ThemedPage("", season.game_title, partial(_front, game=game, beside=beside))


def _front(place: Place, game: Folder, beside: Sequence[ThemedPage]) -> str:
    return macro(_TEMPLATE, "front")(
        place, place.site.settings.season, game, listing_html(place, game, beside)
    )


def _page(site: Site, page: ThemedPage, before: Turn, after: Turn) -> str:
    place = Place(site, page.address)
    contents = [entry for entry in page.contents() if entry.level > 1]
    content = Markup(page.content(place))
    return macro(_TEMPLATE, "page")(place, top_html(place, page.title), contents, content, before, after)
