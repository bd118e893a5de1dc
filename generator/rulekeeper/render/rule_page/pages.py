"""A rule's own page, r/<id>/. Every id that was ever published has one."""

from collections.abc import Callable, Mapping
from functools import partial

from markupsafe import Markup
from msgspec import Struct

from rulekeeper.history.steps import Step, steps, wording_began
from rulekeeper.model.clause import Clause
from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.render.place import Place, permalink
from rulekeeper.render.rule.body import body_html
from rulekeeper.render.rule.parts import rule_parts
from rulekeeper.render.rule.quoting import quote_attributes, wording_date, wording_fragment
from rulekeeper.render.rule_page.link_card import LinkCard, removed_card, rule_card
from rulekeeper.render.rule_page.wordings import as_recorded, other_wordings
from rulekeeper.render.shell.frame import stylesheet_html
from rulekeeper.render.shell.standalone import top_html
from rulekeeper.render.since.addresses import since_url
from rulekeeper.render.templating import macro

STYLESHEET = "history/history.css"
_TEMPLATE = "rule_page/rule_page.html"


class Current(Struct, frozen=True):
    """The wording in the sources."""

    fragment: str
    order: int  # of the record that brought it
    since: str | None  # None if it is not recorded
    quoting: Markup
    html: Markup
    as_recorded: Markup


def files(site: Site) -> dict[str, Callable[[], str]]:
    history, under = site.history, _children(site)
    children = {id: under.get(history.timeline(id)[-1].entry.id) for id in history.holders}
    return {f"{permalink(id)}index.html": partial(_page, site, id, children[id]) for id in history.holders}


def _children(site: Site) -> dict[str, list[Rule]]:
    """Returns the rules that stand under each rule's heading, with no other rule in between."""
    children: dict[str, list[Rule]] = {}
    for chapter in site.root.chapters():
        nearest: list[str | None] = []
        for section, id in zip(chapter.sections, site.history.ids[chapter.path], strict=True):
            parent = None if section.parent is None else nearest[section.parent]
            nearest.append(id or parent)
            if id and parent:
                children.setdefault(parent, []).append(site.rules[id])
    return children


def _page(site: Site, page_id: str, children: list[Rule] | None) -> str:
    place, history = Place(site, permalink(page_id)), site.history
    timeline = history.timeline(page_id)
    last = timeline[-1].entry
    if history.is_living(last):
        return _living(place, page_id, site.rules[last.id], children, steps(timeline))
    wordings = other_wordings(place, page_id)
    if history.is_draft(last):
        return macro(_TEMPLATE, "draft")(place, _top(place, "Draft"), wordings)
    top = _top(place, last.name, removed_card(history, last))
    return macro(_TEMPLATE, "removed")(place, top, timeline[-1], wordings, steps(timeline))


def _top(place: Place, title: str, card: LinkCard | None = None) -> Markup:
    return top_html(place, title, card) + stylesheet_html(place, STYLESHEET)


def _living(place: Place, page_id: str, rule: Rule, children: list[Rule] | None, past: list[Step]) -> str:
    history = place.site.history
    has_past = len(past) > 1 or len(history.holders[page_id]) > 1
    return macro(_TEMPLATE, "living")(
        place,
        _top(place, rule.title, rule_card(place.site, rule)),
        rule,
        rule_parts(place, rule),
        _current(place, rule),
        children,
        other_wordings(place, page_id) if has_past else (),
        past,
        since_url(place, rule.chapter),
    )


def _current(place: Place, rule: Rule) -> Current:
    history = place.site.history
    timeline = history.timeline(rule.id)
    last, numbers = timeline[-1].entry, history.renumbered.get(rule.id)
    is_linked = any(event.entry.hash == last.hash and history.is_recorded(event) for event in timeline)
    fragment = wording_fragment(last) if is_linked else "draft"
    place.fragments.update((fragment, "history"))
    return Current(
        fragment,
        wording_began(timeline).order,
        wording_date(history, rule.id),
        quote_attributes(place, rule),
        body_html(place, rule, partial(_clause_id, fragment, numbers)),
        Markup() if numbers is None else as_recorded(place, last, set(numbers.values())),
    )


def _clause_id(fragment: str, numbers: Mapping[str, str] | None, clause: Clause) -> str:
    """Returns a clause's fragment on its rule's page. Posted links count the stored clauses."""
    number = clause.number if numbers is None else numbers.get(clause.number)
    return f"{fragment}-{number}" if number else f"now-{clause.number}"
