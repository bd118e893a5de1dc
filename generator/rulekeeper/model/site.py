"""Everything that the renderers and the search index are made from."""

from collections.abc import Mapping

from msgspec import Struct

from rulekeeper.model.destination import Destination
from rulekeeper.model.glossary import Glossary
from rulekeeper.model.history import History
from rulekeeper.model.odds import Odds
from rulekeeper.model.outline import Folder
from rulekeeper.model.rule import Rule
from rulekeeper.model.season import Pin, Season


class Look(Struct, frozen=True):
    """What the keeper has chosen for the theme, so that the pages without it can match. Files are URLs."""

    scheme: str = "auto"  # or Material's name for one, until the reader chooses
    switchable: bool = True
    primary: str = "rulekeeper"
    accent: str = "rulekeeper"
    favicon: str | None = None
    logo: str | None = None
    stylesheets: tuple[str, ...] = ()


class Settings(Struct, frozen=True):
    name: str = ""
    url: str | None = None  # ends with a slash
    language: str = "en"
    destination: Destination | None = None  # without one, the site offers no editing
    preview: bool = False  # true under `serve`
    look: Look = Look()
    former_urls: tuple[str, ...] = ()  # where the rules were hosted before; links there are resolved here
    season: Season | None = None  # if these are the settings of one


class Site(Struct, frozen=True):
    settings: Settings
    root: Folder
    rules: Mapping[str, Rule]  # rules and glossary terms by id, in reading order
    manual: tuple[Rule, ...]  # the sections of docs/
    backlinks: Mapping[str, tuple[str, ...]]  # id -> the rules that refer to it
    glossaries: dict[str, Glossary]  # by the folder that each covers
    assets: Mapping[str, str]  # address -> place on disk, of the pictures and files that rules refer to
    history: History
    odds: Odds
    seasons: Mapping[str, tuple[Season, ...]] = {}  # by their game's path, in the order of its list
    pins: Mapping[str, tuple[Pin, ...]] = {}  # by their season's address
    unfrozen: tuple[str, ...] = ()  # the seasons that the next recording will freeze
    # In a season: the id of a rule that has changed since -> the page of the whole site that shows how.
    changed_since: Mapping[str, str] = {}
