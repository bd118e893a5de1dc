"""The way from the home page into the rules, added below whatever the keeper wrote there."""

from markupsafe import Markup

from rulekeeper.render.place import Place
from rulekeeper.render.templating import render


def home_html(place: Place) -> Markup:
    return render("home.html", place=place, root=place.site.root)
