"""What a folder holds, and the pages that belong with it."""

from collections.abc import Sequence

from markupsafe import Markup
from msgspec import Struct

from rulekeeper.model.outline import Chapter, Folder
from rulekeeper.render.page import ThemedPage
from rulekeeper.render.place import Place
from rulekeeper.render.rule.parts import standing_html
from rulekeeper.render.templating import macro

MOST_CARDS = 24  # a fuller folder is a plain list of titles
_MOST_INSIDE = 6


class FolderCard(Struct, frozen=True):
    title: str
    url: str
    badge: Markup
    author: str | None
    inside: list[tuple[str, str]]  # the titles and URLs of the first things in it
    more: int


def listing_html(place: Place, folder: Folder, beside: Sequence[ThemedPage]) -> Markup:
    seasons = place.site.seasons.get(folder.path)
    listing = _children_html(place, folder, beside)
    return listing + macro("seasons/season.html", "links")(place, seasons) if seasons else listing


def _children_html(place: Place, folder: Folder, beside: Sequence[ThemedPage]) -> Markup:
    if len(folder.children) > MOST_CARDS:
        return macro("chapter/listing.html", "titles")(place, folder.children, beside)
    return macro("chapter/listing.html", "cards")(
        place, [_card(place, child, folder) for child in folder.children], beside
    )


def _card(place: Place, child: Folder | Chapter, parent: Folder) -> FolderCard:
    """Says only what it does not inherit from the page that it stands on."""
    own, above = child.index if isinstance(child, Folder) else child, parent.index
    status = own.status if own and own.status != (above and above.status) else None
    author = own.credit.author if own and own.credit.author != (above and above.credit.author) else None
    inside = _inside(place, child)
    shown = [(title, place.url(address, fragment)) for title, address, fragment in inside[:_MOST_INSIDE]]
    url = place.url(child.address)
    return FolderCard(child.title, url, standing_html(status), author, shown, len(inside) - len(shown))


def _inside(place: Place, child: Folder | Chapter) -> list[tuple[str, str, str]]:
    if isinstance(child, Folder):
        return [(inner.title, inner.address, "") for inner in child.children]
    sections = list(zip(child.sections, place.site.history.ids[child.path], strict=True))[1:]
    return [(section.title, child.address, id) for section, id in sections if id and not section.parent]
