"""What changed in the whole site: a page, and an Atom feed of the same."""

import heapq
from collections.abc import Callable
from functools import partial
from itertools import groupby
from uuid import NAMESPACE_URL, uuid5

from msgspec import Struct

from rulekeeper.history.diff import Passage, Run, readable
from rulekeeper.history.steps import ECHOES, Step, steps
from rulekeeper.model.history import History
from rulekeeper.model.ledger import Entry
from rulekeeper.model.site import Site
from rulekeeper.render.games.folders import game_folders
from rulekeeper.render.page import ThemedPage
from rulekeeper.render.place import Place
from rulekeeper.render.rule.quoting import whereabouts, wording_address
from rulekeeper.render.rule_page.pages import STYLESHEET
from rulekeeper.render.rule_page.past_wording import changes_between, past_clauses
from rulekeeper.render.shell.frame import stylesheet_html
from rulekeeper.render.since.addresses import since_address
from rulekeeper.render.templating import render

ADDRESS = "changes/"
FEED = "changes/feed.xml"
MAX_CHANGES = 100
_MAX_PASSAGES = 3
_MAX_CHARACTERS = 1_000  # of one passage
# Characters that XML cannot hold even when escaped.
_NOT_XML = dict.fromkeys({*range(0x20), 0xFFFE, 0xFFFF} - {9, 10, 13})


class RecentEdit(Struct, frozen=True):
    step: Step
    kinds: list[str]
    title: str
    where: str
    address: str  # percent-encoded, with its fragment
    passages: list[Passage]
    more: str | None  # where to read the rest, if these passages are not all
    urn: str


class RecentEdits(Struct, frozen=True):
    latest: list[RecentEdit]  # the newest first
    older: int
    began: str | None  # the date of the first record


def pages(site: Site) -> list[ThemedPage]:
    return [ThemedPage(ADDRESS, "Recent edits", _content, description="The latest changes to the rules.")]


def files(site: Site) -> dict[str, Callable[[], str]]:
    return {FEED: partial(_feed, site)}


def _content(place: Place) -> str:
    changes = _changes(place.site)
    days = groupby(changes.latest, lambda change: change.step.event.date)
    unrecorded = place.site.history.pending and not place.site.history.recording
    return render(
        "changes/changes.html",
        place=place,
        changes=changes,
        days=days,
        feed=FEED,
        games=[(game.title, since_address(game.path, game.address)) for game in game_folders(place.site)],
        unrecorded=unrecorded,
        stylesheet=stylesheet_html(place, STYLESHEET),
    )


def _feed(site: Site) -> str:
    changes = _changes(site)
    feed = render(
        "changes/feed.xml",
        settings=site.settings,
        history=site.history,
        root=site.settings.url or Place(site, ADDRESS).root,
        page=ADDRESS,
        feed=FEED,
        changes=changes,
        urn=f"urn:uuid:{site.history.site}",
    )
    return xml_text(feed)


def xml_text(feed: str) -> str:
    return str(feed).translate(_NOT_XML)


def _changes(site: Site) -> RecentEdits:
    """The first record is where the history begins, so its rules are no news."""
    history = site.history
    timelines = history.timelines.values()
    first = [t[0].date for t in timelines if t[0].order == 0 and history.is_recorded(t[0])]
    news = [
        (step, timeline[-1].entry)
        for timeline in timelines
        if timeline[-1].order > 0
        for step in steps(timeline)
        if step.event.order > 0 and step.is_news and history.is_recorded(step.event)
        if step.event.entry.path not in history.drafted and not history.is_draft(timeline[-1].entry)
    ]
    # Within one record, changes to rules that players know come before additions.
    latest = heapq.nlargest(
        MAX_CHANGES, news, key=lambda item: (item[0].event.date, item[0].event.order, bool(item[0].before))
    )
    shown = [_change(site, step, last) for step, last in latest]
    return RecentEdits(shown, len(news) - len(shown), min(first, default=None))


def _change(site: Site, step: Step, last: Entry) -> RecentEdit:
    entry = step.event.entry
    game = "" if entry.redacted else site.history.context(entry).game
    if step.before:
        passages = changes_between(site.history, step.before.entry, entry)
    else:
        passages = [Passage((Run("ins", readable(c)),)) for c in past_clauses(site.history, entry) if c.text]
    shown = [p for p in passages[:_MAX_PASSAGES] if sum(len(run.text) for run in p.runs) <= _MAX_CHARACTERS]
    return RecentEdit(
        step,
        kinds=[kind for kind in step.kinds if kind not in ECHOES] or ["updated"],
        title=entry.title or last.name,
        where=whereabouts(site.rules[last.id]) if site.history.is_living(last) else game,
        address=wording_address(last.id, entry),
        passages=shown,
        more=wording_address(last.id, (step.before or step.event).entry) if shown != passages else None,
        urn=_urn(site.history, step),
    )


def _urn(history: History, step: Step) -> str:
    event = step.event
    names = [event.entry.id, event.entry.hash, event.date, str(step.number)]
    if event.order >= history.site_since:  # earlier ones keep the ids by which feed readers know them
        names.append(history.site)
    return uuid5(NAMESPACE_URL, "/".join(names)).urn
