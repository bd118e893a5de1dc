"""The stylesheets of calculators and roll tables, which only their pages load."""

from markupsafe import Markup

from rulekeeper.render.place import Place
from rulekeeper.render.shell.frame import stylesheet_html


def styles_html(place: Place, *sheets: str) -> Markup:
    """Links each of these stylesheets that the page has not linked yet."""
    paths = (f"calculator/{sheet}" for sheet in sheets)
    return Markup().join(stylesheet_html(place, path) for path in paths if place.claim(path))
