"""Each game's page of what has changed, with the files that it reads."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct, json

from rulekeeper.model.outline import Crumb
from rulekeeper.model.site import Site
from rulekeeper.render.games.folders import game_folders, renamed_games
from rulekeeper.render.games.signposts import signpost_html, successors
from rulekeeper.render.page import ThemedPage
from rulekeeper.render.place import Place, encoded
from rulekeeper.render.rule_page.pages import STYLESHEET
from rulekeeper.render.shell.frame import stylesheet_html
from rulekeeper.render.since.addresses import season_key, since_address
from rulekeeper.render.since.feed import feed_xml, updates
from rulekeeper.render.since.moments import GameHistory
from rulekeeper.render.since.net import NetChange, NetChanges
from rulekeeper.render.since.spans import since_records, since_seasons, spans_json
from rulekeeper.render.templating import render

TITLE = "Since you last played"
_DESCRIPTION = "What has changed since a season, a date or your last visit."
_ALSO = ("What changed since I last played", "What's new", "Rule changes", "Updates", "Changelog")
_RECENT = 30  # records of the game whose changes are in recent.json; most readers need no more


class Subject(Struct, frozen=True):
    """A game, as little of it as its page is made from."""

    game: Crumb
    folders: tuple[str, ...]  # its own, and its former names

    @property
    def address(self) -> str:
        return since_address(self.game.path, self.game.address)

    def net(self, site: Site) -> NetChanges:
        return NetChanges(GameHistory(site, self.game.path, self.folders))


class SeasonChoice(Struct, frozen=True):
    key: str
    name: str


class Choices(Struct, frozen=True):
    """What the page's script chooses among."""

    title: str
    url: str | None  # the page's own, as it is published
    records: list[tuple[int, str]]  # each with its date
    recent: int  # the first starting point for which recent.json is enough
    seasons: list[SeasonChoice]  # the oldest first
    usual: str  # the choice that the page is built with


def pages(site: Site) -> list[ThemedPage]:
    return [
        ThemedPage(
            s.address,
            TITLE,
            partial(_content, subject=s),
            description=_DESCRIPTION,
            menu=s.game.path,
            also=_ALSO,
        )
        for s in _subjects(site)
    ]


def files(site: Site) -> dict[str, Callable[[], str | bytes]]:
    found: dict[str, Callable[[], str | bytes]] = {}
    has_later_records = any(timeline[-1].order for timeline in site.history.timelines.values())
    subjects = {subject.game.path: subject for subject in _subjects(site)}
    for old, game in successors(site, game_folders(site)).items():
        subject, place = subjects[game.path], Place(site, f"{old}since/")
        found[f"{place.address}index.html"] = partial(signpost_html, place, subject.address, game.title)
        found[f"{place.address}feed.xml"] = partial(_feed, site, subject)  # feed readers follow no signpost
    for subject in subjects.values():
        own: dict[str, Callable[[], str | bytes]] = {
            "feed.xml": partial(_feed, site, subject),
            "latest.json": partial(_latest, site, subject),
        }
        if has_later_records:
            own["recent.json"] = partial(_of_records, site, subject, is_recent=True)
            own["earlier.json"] = partial(_of_records, site, subject, is_recent=False)
        count = len(site.seasons.get(subject.game.path, ()))
        # The last of these leads up to today.
        own |= {f"seasons-{n}.json": partial(_of_seasons, site, subject, n) for n in range(1, count + 1)}
        found |= {subject.address + name: file for name, file in own.items()}
    return found


def _subjects(site: Site) -> list[Subject]:
    games = game_folders(site)
    folders = {game.path: [game.path] for game in games}
    for old, new in sorted(renamed_games(site.history, folders).items()):
        folders[new].append(old)
    return [Subject(Crumb(game.path, game.title, game.address), tuple(folders[game.path])) for game in games]


def _content(place: Place, subject: Subject) -> str:
    site, net = place.site, subject.net(place.site)
    game = net.game
    seasons = [SeasonChoice(season_key(season), season.name) for season, _ in game.seasons]
    usual, since, found = _usual(net)
    url = site.settings.url and site.settings.url + encoded(subject.address)
    choices = Choices(subject.game.title, url, list(game.dates.items()), _recent(game), seasons, usual)
    return render(
        "since/since.html",
        place=place,
        game=subject.game,
        title=TITLE,
        styles=stylesheet_html(place, STYLESHEET) + stylesheet_html(place, "since/since.css"),
        choices=json.encode(choices).decode(),
        seasons=seasons[::-1],
        began=game.dates.get(game.first),
        since=since,
        found=found,
        unrecorded=site.history.pending and not site.history.recording,
    )


def _usual(net: NetChanges) -> tuple[str, str, list[NetChange]]:
    """Returns the choice, its name and its changes: since the last season, or else the last day with news."""
    game = net.game
    now = game.at(game.last)
    for season, moment in game.seasons[-1:]:
        return season_key(season), season.name, net.between(moment, now)
    if (latest := next(updates(net), None)) is None:
        return f"record:{game.first}", "", []
    first = next(order for order, date in game.dates.items() if date >= latest.date)
    return latest.date, latest.date, net.between(game.at(max(game.first, first - 1)), now)


def _recent(game: GameHistory) -> int:
    return next(iter(list(game.dates)[-_RECENT - 1 :]), 0)


def _feed(site: Site, subject: Subject) -> str:
    return feed_xml(subject.net(site), subject.address, subject.game.title)


def _latest(site: Site, subject: Subject) -> bytes:
    """Returns the JSON of the game's recent changes.

    Every chapter asks for this, so that a new record does not change the chapters themselves.
    """
    game = GameHistory(site, subject.game.path, subject.folders)
    return json.encode({"record": game.last, "recent": _recent(game)})


def _of_records(site: Site, subject: Subject, *, is_recent: bool) -> bytes:
    net = subject.net(site)
    split = _recent(net.game) + 1
    stops = range(split, net.game.last + 1) if is_recent else range(split)
    return spans_json(since_records(net, stops), Place(site, subject.address).root)


def _of_seasons(site: Site, subject: Subject, count: int) -> bytes:
    net = subject.net(site)
    moments = [*(moment for _, moment in net.game.seasons), net.game.at(net.game.last)]
    return spans_json(since_seasons(net, moments[:count], moments[count]), Place(site, subject.address).root)
