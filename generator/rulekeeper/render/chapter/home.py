"""The way from the home page into the rules, added below whatever the keeper wrote there."""

from collections.abc import Iterable

from markupsafe import Markup

from rulekeeper.render.chapter.listing import listing_html
from rulekeeper.render.page import ThemedPage
from rulekeeper.render.place import Place
from rulekeeper.render.templating import render


def home_html(place: Place, themed: Iterable[ThemedPage]) -> Markup:
    beside = [page for page in themed if page.menu == ""]
    return render("chapter/home.html", listing=listing_html(place, place.site.root, beside))
