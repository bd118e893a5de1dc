"""What changed in the whole site: a page, and an Atom feed of the same."""

from collections.abc import Callable
from functools import partial
from itertools import groupby
from uuid import NAMESPACE_URL, uuid5

from msgspec import Struct
from msgspec.structs import replace

from rulekeeper.history.diff import DiffPassage, Run, readable
from rulekeeper.history.steps import ECHOES, Step, steps
from rulekeeper.model.history import History
from rulekeeper.model.ledger import Entry
from rulekeeper.model.site import Site
from rulekeeper.render.games.folders import game_folders
from rulekeeper.render.page import ThemedPage
from rulekeeper.render.place import Place, encoded
from rulekeeper.render.rule.quoting import whereabouts, wording_address
from rulekeeper.render.rule_page.pages import STYLESHEET
from rulekeeper.render.rule_page.past_wording import changes_between, past_clauses
from rulekeeper.render.shell.frame import stylesheet_html
from rulekeeper.render.since.addresses import since_address
from rulekeeper.render.since.books import Arrival, arrivals
from rulekeeper.render.templating import render

ADDRESS = "changes/"
EARLIER = "changes/earlier/"
FEED = "changes/feed.xml"
MAX_CHANGES = 100
_MAX_PASSAGES = 3
_MAX_CHARACTERS = 1_000  # of one passage
# Characters that XML cannot hold even when escaped.
_NOT_XML = dict.fromkeys({*range(0x20), 0xFFFE, 0xFFFF} - {9, 10, 13})


class News(Struct, frozen=True):
    step: Step
    last: Entry  # of its rule
    book: Arrival | None = None  # if the step stands for all of one


class RecentEdit(Struct, frozen=True):
    step: Step
    kinds: list[str]
    title: str
    where: str
    address: str  # percent-encoded, with its fragment
    passages: list[DiffPassage]
    more: str | None  # where to read the rest, if these passages are not all
    urn: str
    note: str = ""  # said in place of what happened to the rule


class RecentEdits(Struct, frozen=True):
    latest: list[RecentEdit]  # the newest first
    older: int
    began: str | None  # the date of the first record


def pages(site: Site) -> list[ThemedPage]:
    recent = ThemedPage(ADDRESS, "Recent edits", _content, description="The latest changes to the rules.")
    timelines = site.history.timelines.values()
    # At least as many as there is news, and much quicker to count.
    events = sum(len(timeline) - (timeline[0].order == 0) for timeline in timelines)
    earlier = ThemedPage(EARLIER, "Earlier edits", _earlier_content, menu=None)
    return [recent, earlier] if events > MAX_CHANGES else [recent]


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
        earlier=EARLIER,
        games=[(game.title, since_address(game.path, game.address)) for game in game_folders(place.site)],
        unrecorded=unrecorded,
        stylesheet=stylesheet_html(place, STYLESHEET),
    )


def _earlier_content(place: Place) -> str:
    """Lists each edit in one line, since comparing words is slow. The rule's own page has the difference."""
    earlier = [_headline(place.site, news) for news in _news(place.site)[MAX_CHANGES:]]
    days = groupby(earlier, lambda change: change.step.event.date)
    return render("changes/earlier.html", place=place, days=days, recent=ADDRESS)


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
    history, news = site.history, _news(site)
    first = [t[0].date for t in history.timelines.values() if t[0].order == 0 and history.is_recorded(t[0])]
    shown = [_change(site, item) for item in news[:MAX_CHANGES]]
    return RecentEdits(shown, len(news) - len(shown), min(first, default=None))


def _news(site: Site) -> list[News]:
    """Returns the newest first. The first record is where the history begins, so its rules are no news."""
    history = site.history
    news = [
        News(step, timeline[-1].entry)
        for timeline in history.timelines.values()
        if timeline[-1].order > 0
        for step in steps(timeline)
        if step.event.order > 0 and step.is_news and history.is_recorded(step.event)
        if step.event.entry.path not in history.drafted and not history.is_draft(timeline[-1].entry)
    ]
    additions = {item.last.lineage: item for item in news if not item.step.before}
    news = [item for item in news if item.step.before]
    for book in arrivals(history.timelines, lambda event: event.entry.lineage in additions):
        members = [additions.pop(lineage) for lineage in book.lineages]
        living = (item for item in members if history.is_living(item.last))
        news.append(replace(next(living, members[0]), book=book))
    # Within one record, changes to rules that players know come before additions.
    return sorted(
        [*news, *additions.values()],
        key=lambda item: (item.step.event.date, item.step.event.order, bool(item.step.before)),
        reverse=True,
    )


def _headline(site: Site, news: News) -> RecentEdit:
    """Returns the change without its words."""
    step, last, entry = news.step, news.last, news.step.event.entry
    rule = site.rules[last.id] if site.history.is_living(last) else None
    game = "" if entry.redacted else site.history.context(entry).game
    change = RecentEdit(
        step,
        kinds=[kind for kind in step.kinds if kind not in ECHOES] or ["updated"],
        title=entry.title or last.name,
        where=whereabouts(rule) if rule else game,
        address=wording_address(last.id, entry),
        passages=[],
        more=None,
        urn=_urn(site.history, step),
    )
    if not news.book:
        return change
    change = replace(change, where=game, note=news.book.note(len(news.book.lineages)))
    if not rule:
        return replace(change, title=f"{change.title}, and others")
    part = rule.chapter.book if news.book.is_book else rule.chapter
    return replace(change, title=part.title, address=encoded(part.address))


def _change(site: Site, news: News) -> RecentEdit:
    step, entry = news.step, news.step.event.entry
    if news.book:
        return _headline(site, news)
    if step.before:
        passages = changes_between(site.history, step.before.entry, entry)
    else:
        passages = [
            DiffPassage((Run("ins", readable(c)),)) for c in past_clauses(site.history, entry) if c.text
        ]
    shown = [p for p in passages[:_MAX_PASSAGES] if sum(len(run.text) for run in p.runs) <= _MAX_CHARACTERS]
    more = wording_address(news.last.id, (step.before or step.event).entry) if shown != passages else None
    return replace(_headline(site, news), passages=shown, more=more)


def _urn(history: History, step: Step) -> str:
    event = step.event
    names = [event.entry.id, event.entry.hash, event.date, str(step.number)]
    if event.order >= history.site_since:  # earlier ones keep the ids by which feed readers know them
        names.append(history.site)
    return uuid5(NAMESPACE_URL, "/".join(names)).urn
