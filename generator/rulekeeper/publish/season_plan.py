"""Every file of one season, by its path inside the season."""

from functools import cached_property
from typing import Protocol

from rulekeeper import search
from rulekeeper.model.season import Season
from rulekeeper.model.site import Site
from rulekeeper.render import outputs
from rulekeeper.render.page import ThemedPage
from rulekeeper.render.seasons import pages as season_pages
from rulekeeper.runtime.cache import Cache


class PlannedEdition(Protocol):
    """A season at one address. Its keys are cheap to work out, and its site is not."""

    season: Season
    search_cache: Cache

    @property
    def frozen_key(self) -> str: ...

    @property
    def key(self) -> str: ...

    @property
    def site(self) -> Site: ...


class SeasonPlan:
    def __init__(self, edition: PlannedEdition) -> None:
        self.site, self._search_cache = edition.site, edition.search_cache
        self._pages: list[ThemedPage] = outputs.themed_pages(self.site)
        whole = outputs.whole_files(self.site, {page.address for page in self._pages})
        self.files: outputs.Files = {**whole, **season_pages.files(self.site, self._pages)}

    @cached_property
    def search_index(self) -> dict[str, bytes]:
        return search.index_files(self.site, self._search_cache, self._pages)

    def read(self, path: str) -> str | bytes | None:
        render = self.files.get(path)
        return render() if render else self.search_index.get(path) if path.startswith("search/") else None
