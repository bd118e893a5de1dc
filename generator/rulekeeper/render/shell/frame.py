"""What stands around the content of every page: the links in its head, and the bar at its top."""

from functools import cache
from urllib.parse import urlsplit

from markupsafe import Markup

from rulekeeper.model.site import Settings
from rulekeeper.render.place import Place, site_root
from rulekeeper.render.shell.assets import STYLESHEET, web_address
from rulekeeper.render.since.addresses import since_season
from rulekeeper.render.templating import macro


def shared_head_html(settings: Settings, root: str, *sheets: str) -> Markup:
    """Writes our part of <head>, for a page with or without the theme.

    `sheets` are further stylesheets in web/.
    """
    whole, own = site_root(settings, root), ("seasons/season.css",) if settings.season else ()
    sheets = (STYLESHEET, *own, *sheets)
    return macro("shell/head.html", "shared")(settings, root, whole, whole + web_address(), sheets)


def stylesheet_html(place: Place, sheet: str) -> Markup:
    """Links a stylesheet in web/ that only some pages need. It may stand in the body, before its markup."""
    return Markup(f'<link rel="stylesheet" href="{place.site_root}{web_address()}{sheet}">')


def head_html(place: Place) -> Markup:
    """Writes <head> for a page without the theme."""
    return _head(place.site.settings, place.root)


def body_start_html(place: Place) -> Markup:
    """Returns the `<body>` tag and the bar of a page without the theme."""
    return _body_start(place.site.settings, place.root)


@cache
def _head(settings: Settings, root: str) -> Markup:
    look, whole = settings.look, site_root(settings, root)
    stylesheets = [_url(whole, sheet) for sheet in look.stylesheets]
    return macro("shell/head.html", "unthemed")(
        shared_head_html(settings, root), _picture(whole, look.favicon), stylesheets
    )


@cache
def _body_start(settings: Settings, root: str) -> Markup:
    whole = site_root(settings, root)
    bar = macro("shell/masthead.html", "body_start")(
        settings, root, whole, _picture(whole, settings.look.logo)
    )
    return (
        bar + macro("seasons/season.html", "banner")(settings.season, whole, since_season(settings.season))
        if settings.season
        else bar
    )


def icon_address() -> str:
    return f"{web_address()}icon.svg"


def _picture(root: str, chosen: str | None) -> str:
    return _url(root, chosen or icon_address())


def _url(root: str, file: str) -> str:
    return file if file.startswith("/") or urlsplit(file).scheme else root + file
