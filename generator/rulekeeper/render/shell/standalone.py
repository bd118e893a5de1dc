"""The start of a page that does without the theme, so that a link from a forum opens at once."""

from markupsafe import Markup

from rulekeeper.render.place import Place, encoded
from rulekeeper.render.rule_page.link_card import LinkCard
from rulekeeper.render.shell.frame import body_start_html, head_html
from rulekeeper.render.templating import macro


def top_html(place: Place, title: str, card: LinkCard | None = None) -> Markup:
    """Returns everything before <main>. A page without a card is kept out of search engines."""
    settings = place.site.settings
    url = settings.url and settings.url + encoded(place.address)
    return macro("shell/standalone.html", "top")(
        settings, title, card, url, head_html(place), body_start_html(place)
    )
