"""Everything that Rulekeeper adds to a site, each file rendered only when it is called for."""

from collections.abc import Callable
from functools import partial

from rulekeeper.model.site import Site
from rulekeeper.render import games
from rulekeeper.render.booklet import pages as booklet
from rulekeeper.render.calculators import widgets as calculators
from rulekeeper.render.changes import pages as changes
from rulekeeper.render.chapter import pages as chapter
from rulekeeper.render.editing import data as editing
from rulekeeper.render.lists import pages as lists
from rulekeeper.render.moved import signposts as moved
from rulekeeper.render.offline import copy as offline
from rulekeeper.render.page import ThemedPage
from rulekeeper.render.rule_page import pages as rule_page
from rulekeeper.render.rules_json import rules_json
from rulekeeper.render.shell import assets
from rulekeeper.render.since import pages as since

Files = dict[str, Callable[[], str | bytes]]
_OF_EACH_GAME = (games, lists, booklet)
_OF_THE_WHOLE_SITE = (since, changes, calculators, offline)  # a season has none of these


def themed_pages(site: Site) -> list[ThemedPage]:
    features = (*_OF_EACH_GAME, *(() if site.settings.season else _OF_THE_WHOLE_SITE))
    others = [page for feature in features for page in feature.pages(site)]
    return [*chapter.pages(site, others), *others]


def whole_files(site: Site, themed: set[str]) -> Files:
    """Returns the files that need no theme, but for the search index.

    `themed` holds the other pages' addresses.
    """
    page_addresses = themed | {rule.chapter.address for rule in site.manual}
    return {
        **moved.files(site, page_addresses),
        **assets.files(site),
        **rule_page.files(site),
        **({} if site.settings.season else changes.files(site) | since.files(site)),
        **booklet.files(site),
        **editing.files(site),
        **calculators.files(site),
        "rules.json": partial(rules_json, site),
    }
