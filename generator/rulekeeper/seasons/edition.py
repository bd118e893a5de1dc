"""A season at its address, compiled only when something of it must be rendered."""

from collections.abc import Callable, Mapping
from functools import cached_property

from msgspec.structs import replace

from rulekeeper.history.digest import digest_of
from rulekeeper.model.history import History
from rulekeeper.model.season import Pin, Season
from rulekeeper.model.site import Settings, Site
from rulekeeper.render.place import encoded
from rulekeeper.render.rule.quoting import wording_address
from rulekeeper.runtime.cache import Cache, cache_key
from rulekeeper.seasons.format import FrozenSeason
from rulekeeper.seasons.store import Store
from rulekeeper.seasons.thawing import Pinned, thaw


class Edition:
    def __init__(
        self,
        season: Season,
        frozen: FrozenSeason,
        chapters: Mapping[str, Pinned],
        present: Site,
        store: Store,
        cache_of: Callable[[str], Cache],
    ) -> None:
        self.season, self._frozen, self._root, self._chapters = season, frozen, frozen.root, chapters
        self._history, self._store = present.history, store
        self._settings = _settings_of(season, present.settings)
        self._readings = cache_of("seasons")
        self._calculators = cache_of(f"calculators-{digest_of(season.address)}")
        self.search_cache = cache_of(f"search-{digest_of(season.address)}")

    @cached_property
    def pins(self) -> tuple[Pin, ...]:
        """Lists the game's own rules, in reading order."""
        own = set(self._frozen.game_folder.chapters())
        return tuple(
            Pin(section.id, event.entry.lineage, event.entry.hash, section.title, section.status)
            for name, pinned in self._chapters.items()
            if name in own
            for section, event in zip(pinned.chapter.sections, pinned.events, strict=True)
            if section.id and event
        )

    @cached_property
    def frozen_key(self) -> str:
        """Hashes all that the season's words and its search index are made from."""
        return cache_key(self._settings, self._root, [pinned.key for pinned in self._chapters.values()])

    @cached_property
    def key(self) -> str:
        """Hashes all that the season's pages are made from."""
        return cache_key(self.frozen_key, self._changed)

    @cached_property
    def site(self) -> Site:
        caches = self._readings, self._calculators
        site = thaw(self._root, self._chapters, self._settings, self._history, self._store, caches)
        return replace(site, changed_since=self._changed)

    @cached_property
    def _changed(self) -> dict[str, str]:
        addresses = {pin.id: _difference(self._history, pin) for pin in self.pins}
        return {id: address for id, address in addresses.items() if address}


def _settings_of(season: Season, present: Settings) -> Settings:
    """Returns a season's settings. Nothing in a season can be edited or suggested."""
    url = present.url and present.url + encoded(season.address)
    name = f"{season.name} · {present.name}"
    return Settings(name, url, present.language, preview=present.preview, look=present.look, season=season)


def _difference(history: History, pin: Pin) -> str | None:
    """Returns the page of the present site that shows how the rule has changed, if it has."""
    last = history.timelines[pin.lineage][-1].entry
    if history.is_living(last) and (last.hash, last.status) == (pin.hash, pin.status):
        return None
    return wording_address(last.id, replace(last, hash=pin.hash))
