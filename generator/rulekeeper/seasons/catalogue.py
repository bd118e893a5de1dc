"""Matches the names in each game's `seasons` list with the frozen seasons, and freezes the others."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from functools import cached_property

from msgspec.structs import replace

from rulekeeper.history.ids import is_usable
from rulekeeper.model.names import slug
from rulekeeper.model.outline import Folder
from rulekeeper.model.season import Season
from rulekeeper.model.site import Site
from rulekeeper.problems import Problem, Refusal, Report
from rulekeeper.project import HISTORY, RULES, Project
from rulekeeper.seasons.edition import Edition
from rulekeeper.seasons.format import FrozenSeason
from rulekeeper.seasons.freezing import freeze
from rulekeeper.seasons.store import Store
from rulekeeper.seasons.thawing import Pinned, pin
from rulekeeper.seasons.withdrawal import pages_gone, pinned_event, publishable_chapter, publishable_folder

MAX_SEASONS = 100  # of one game


class Catalogue:
    """Raises Refusal for a damaged file. New names are frozen only if the site's history is `recording`."""

    def __init__(self, site: Site, project: Project) -> None:
        self._site, self._project = site, project
        self._store = Store(project.history)
        self._pinned: dict[str, Pinned] = {}
        self.editions: list[Edition] = []
        self._seasons: dict[tuple[str, str], Edition] = {}  # by game and name, each at its first address
        self.new: list[str] = []  # what the next recording freezes, or this one
        self.unstored: list[str] = []  # the addresses of those
        self.problems: list[Problem] = []
        games = {game.path: game for game in site.root.children if isinstance(game, Folder)}
        named = [(games[path], name) for path, name in self._names(games)]
        stored = list(self._store.seasons().values()) if named else []
        # Where two branches froze one name, the first stands.
        placed = [(self._game_of(season, games), season) for season in stored]
        frozen = {(path, slug(season.name)): season for path, season in reversed(placed)}
        self._owners = self._address_owners(placed)
        for game, name in named:
            season = frozen.get((game.path, slug(name)))
            if not (addresses := self._addresses(season, game, name)):
                continue
            if season is None:
                self.new.append(f"{name} of {game.title}")
                self.unstored.append(_address(game.address, name))
                if not site.history.recording:
                    continue
                season = freeze(site, game, name, date.today().isoformat(), self._store)
                self._store.add_season(season, len(stored) + 1)
            self._add(replace(season, name=name), game, addresses)
        project.cache("seasons").keep_only(pinned.key for pinned in self._pinned.values())

    def listed_in(self, site: Site) -> Site:
        """Returns the site with its games' seasons."""
        editions = self._seasons.values()
        games = {edition.season.game for edition in editions}
        return replace(
            site,
            seasons={game: tuple(e.season for e in editions if e.season.game == game) for game in games},
            pins={edition.season.address: edition.pins for edition in editions},
            unfrozen=() if site.history.recording else tuple(self.new),
        )

    def find(self, name: str, game: str | None = None) -> Edition:
        """Returns the season called NAME, or GAME/NAME. Raises Refusal."""
        found = [
            edition
            for (path, own), edition in self._seasons.items()
            if slug(name) in (slug(own), slug(f"{path} {own}"))
            and (game is None or slug(game) in (slug(path), slug(edition.season.game_title)))
        ]
        if len(found) == 1:
            return found[0]
        message = f'{"several seasons are" if found else "no frozen season is"} called "{name}"'
        known = ", ".join(f'"{path}/{own}"' for path, own in self._seasons)
        hint = (
            f"the seasons are {known}"
            if known
            else "name it in the game's seasons, and run: rulekeeper build --record"
        )
        raise Refusal(Problem("error", "unknown-season", RULES, 1, message, hint))

    def record(self) -> str | None:
        """Writes the new seasons, after the ledger that holds their words, and says so in a line."""
        self._store.write()
        return f"Froze {', '.join(self.new)}" if self.new else None

    def _names(self, games: dict[str, Folder]) -> Iterator[tuple[str, str]]:
        """Yields each game's path with each sound name in its list."""
        pages = {game.index.path: path for path, game in games.items() if game.index}
        for chapter in (chapter for chapter in self._site.root.chapters() if chapter.seasons):
            report, line, seen = Report(chapter.file, self.problems), chapter.seasons_line, set()
            if chapter.path not in pages:
                hint = "move the line to the index.md of the game's own folder in rules_src"
                report.warn("bad-season", line, "only a game can have seasons, so nothing is frozen", hint)
            elif not any(any(self._site.history.ids[c.path]) for c in games[pages[chapter.path]].chapters()):
                report.warn("bad-season", line, "this game has no rules to freeze", "write its rules first")
            elif len(chapter.seasons) > MAX_SEASONS:
                message = f"a game can show at most {MAX_SEASONS} seasons"
                report.error("bad-season", line, message, "take the oldest off the list; they stay stored")
            else:
                for name in chapter.seasons:
                    if is_usable(slug(name)) and slug(name) not in seen:
                        seen.add(slug(name))
                        yield pages[chapter.path], name
                    else:
                        message = f'"{name[:60]}" cannot name a season: it gives no address of its own'
                        report.error(
                            "bad-season", line, message, "use a short name with other letters or digits"
                        )

    def _address_owners(self, placed: list[tuple[str, FrozenSeason]]) -> dict[str, tuple[str, str]]:
        """Maps each address that a season has had, in lower case, to its game's folder now and its name.

        A folder's name can pass to another game. The address then stays with the season that had it first.
        """
        claims = [(season.game_folder.address, path, season.name) for path, season in placed]
        for path, season in placed:
            claims += [(folder, path, season.name) for folder in self._later_addresses(season, path)]
        return {_address(at, name).casefold(): (path, slug(name)) for at, path, name in reversed(claims)}

    def _addresses(self, frozen: FrozenSeason | None, game: Folder, name: str) -> list[str]:
        """Returns a season's addresses, the present one first. Reports it if all are another season's.

        A season stays at every address that it has had, since links to it have been posted.
        """
        former = [frozen.game_folder.address, *self._later_addresses(frozen, game.path)] if frozen else []
        wanted = [_address(folder, name) for folder in dict.fromkeys([game.address, *former])]
        own = game.path, slug(name)
        free = [address for address in wanted if self._owners.setdefault(address.casefold(), own) == own]
        if not free and game.index:
            other = self._owners[wanted[0].casefold()][0]
            message = f'"{name}" would take {wanted[0]} from a season of the game that is now in {other}'
            hint = "give this season another name, so that posted links keep their words"
            Report(game.index.file, self.problems).error("bad-season", game.index.seasons_line, message, hint)
        return free

    def _add(self, frozen: FrozenSeason, game: Folder, addresses: list[str]) -> None:
        """Adds a frozen season to its game, at each of these addresses."""
        chapters = {name: self._pin(name) for name in frozen.root.chapters()}
        if any(pinned.lacks_words for pinned in chapters.values()):
            message = f'a file of the history is missing, which held words of "{frozen.name}" of {game.title}'
            hint = "restore it from version control or a backup, or take the season off the game's list"
            Report(f"{RULES}/{HISTORY}", self.problems).error("history-damaged", 1, message, hint)
        left = {name: pinned.chapter for name, pinned in chapters.items()}
        frozen = replace(frozen, root=publishable_folder(frozen.root, self._gone, left, self._store))
        own = frozen.game_folder
        for address in addresses:
            season = Season(frozen.name, frozen.date, address, game.path, own.title, game.address)
            edition = Edition(season, frozen, chapters, self._site, self._store, self._project.cache)
            if all(other.season.address.casefold() != address.casefold() for other in self.editions):
                self.editions.append(edition)
                self._seasons.setdefault((game.path, frozen.name), edition)

    @cached_property
    def _gone(self) -> set[str]:
        return pages_gone(self._site.history)

    def _pin(self, name: str) -> Pinned:
        if name not in self._pinned:
            history = self._site.history
            chapter = publishable_chapter(history, self._gone, self._store.chapter(name))
            self._pinned[name] = pin(chapter, tuple(pinned_event(history, s) for s in chapter.sections))
        return self._pinned[name]

    def _lineages(self, frozen: FrozenSeason) -> Iterator[str]:
        events = (event for name in frozen.game_folder.chapters() for event in self._pin(name).events)
        return (event.entry.lineage for event in events if event)

    def _game_of(self, frozen: FrozenSeason, games: dict[str, Folder]) -> str:
        """Returns its game's folder now: the same, unless that has lost all its rules to another."""
        history = self._site.history
        lasts = (history.timelines[lineage][-1].entry for lineage in self._lineages(frozen))
        homes = Counter(last.path.partition("/")[0] for last in lasts if history.is_living(last))
        is_there = frozen.game in games and (frozen.game in homes or not homes)
        return frozen.game if is_there or not homes else homes.most_common(1)[0][0]

    def _later_addresses(self, frozen: FrozenSeason, game: str) -> list[str]:
        """Returns the addresses that most of its rules have passed through on their way to this folder."""
        timelines = [self._site.history.timelines[lineage] for lineage in self._lineages(frozen)]
        if game == frozen.game and not any(len(timeline) > 2 for timeline in timelines):
            return []
        visits = Counter(
            folder
            for timeline in timelines
            for folder in {
                event.entry.address.split("/")[1] for event in timeline if event.date >= frozen.date
            }
        )
        return [f"rules/{folder}/" for folder, count in sorted(visits.items()) if 2 * count > len(timelines)]


def _address(game_address: str, name: str) -> str:
    return f"seasons/{game_address.split('/')[1]}/{slug(name)}/"
