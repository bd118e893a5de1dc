"""Every file that a site is to have, none of them rendered until it is called for."""

from collections.abc import Sequence
from functools import cached_property, partial

from rulekeeper import search
from rulekeeper.model.site import Site
from rulekeeper.problems import Problem
from rulekeeper.publish.season_plan import PlannedEdition, SeasonPlan
from rulekeeper.publish.theme import Themed
from rulekeeper.render import outputs
from rulekeeper.render.offline import copy as offline
from rulekeeper.runtime.cache import Cache

_SEARCH = "search/"
_RESERVED = ("r/", _SEARCH, offline.PAGE, offline.WORKER)


class Plan:
    def __init__(self, site: Site, search_cache: Cache, editions: Sequence[PlannedEdition] = ()) -> None:
        self.site, self.search_cache, self.editions = site, search_cache, editions
        self._reserved = (*_RESERVED, *(edition.season.address for edition in editions))
        self._season_plans: dict[str, SeasonPlan] = {}
        self.pages = {f"{page.address}index.html": page for page in outputs.themed_pages(site)}

    def __reduce__(self) -> tuple[object, ...]:
        """Pickles only what the plan is made from.

        A spawned worker plans again, because renderers need not be picklable.
        """
        return Plan, (self.site, self.search_cache, self.editions)

    @cached_property
    def files(self) -> outputs.Files:
        """Those that need no theme, but for the search index and the offline copy's list of all files."""
        return outputs.whole_files(self.site, {page.address for page in self.pages.values()})

    def page_files(self, themed: Themed) -> outputs.Files:
        return {path: partial(themed.shell, self.site, page) for path, page in self.pages.items()}

    def read(self, path: str, themed: Themed) -> bytes | None:
        """Renders one file, or returns None if the site has none there."""
        if path.startswith(_SEARCH) and path not in themed.files:
            return self._search_index.get(path)
        if page := self.pages.get(path):
            return themed.shell(self.site, page).encode()
        render = self.files.get(path) or themed.files.get(path)
        content = render() if render else self._read_season(path)
        return content.encode() if isinstance(content, str) else content

    def is_reserved(self, path: str) -> bool:
        """Whether the path lies where files are named only as they are rendered."""
        return path.startswith(self._reserved)

    def address_clashes(self, themed: Themed) -> list[Problem]:
        """Reports each file of docs/ that stands where a file of ours does."""
        return [
            Problem(
                "error", "same-address", source, 1, f"Rulekeeper needs the address {address}", "rename it"
            )
            for path, source in themed.sources.items()
            if self.is_reserved(path) or path in self.pages or path in self.files
            for address in [path.removesuffix("index.html")]
        ]

    def _read_season(self, path: str) -> str | bytes | None:
        for edition in self.editions:
            if path.startswith(address := edition.season.address):
                if address not in self._season_plans:
                    self._season_plans[address] = SeasonPlan(edition)
                return self._season_plans[address].read(path.removeprefix(address))
        return None

    @cached_property
    def _search_index(self) -> dict[str, bytes]:
        return search.index_files(self.site, self.search_cache, self.pages.values())
