"""A rule's own page, r/<id>/. Every id that was ever published has one."""

from collections.abc import Callable
from functools import partial

from rulekeeper.history.steps import steps
from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.render.place import Place, permalink
from rulekeeper.render.rule.body import body_html
from rulekeeper.render.rule.parts import rule_parts
from rulekeeper.render.rule.quoting import quote_attributes, quote_url, wording_date, wording_fragment
from rulekeeper.render.rule_page.link_card import removed_card, rule_card
from rulekeeper.render.rule_page.past_wording import with_titles
from rulekeeper.render.rule_page.wordings import other_wordings
from rulekeeper.render.shell.standalone import top_html
from rulekeeper.render.templating import macro


def files(site: Site) -> dict[str, Callable[[], str]]:
    history, under = site.history, _children(site)
    children = {id: under.get(history.timeline(id)[-1].entry.id) for id in history.holders}
    return {f"{permalink(id)}index.html": partial(_page, site, id, children[id]) for id in history.holders}


quote_address = quote_url


def _children(site: Site) -> dict[str, list[Rule]]:
    """The rules that stand under each rule's heading, with no other rule in between."""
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
    place = Place(site, permalink(page_id))
    timeline = site.history.timeline(page_id)
    last = timeline[-1].entry
    if site.history.is_draft(last):
        page = macro("rule_page/rule_page.html", "draft")
        return page(place, top_html(place, "Draft"), other_wordings(place, page_id, None))
    if not site.history.is_living(last):
        wordings = other_wordings(place, page_id, None)
        page = macro("rule_page/rule_page.html", "removed")
        return page(
            place,
            top_html(place, last.name, removed_card(with_titles(site.history, last))),
            timeline[-1],
            wordings,
            steps(timeline),
        )
    rule = site.rules[last.id]
    is_linked = any(event.entry.hash == last.hash and site.history.is_recorded(event) for event in timeline)
    fragment = wording_fragment(last) if is_linked else "draft"
    place.fragments.update((fragment, "history"))
    has_past = len(timeline) > 1 or len(site.history.holders[page_id]) > 1
    return macro("rule_page/rule_page.html", "living")(
        place,
        top_html(place, rule.title, rule_card(site, rule)),
        rule,
        rule_parts(place, rule),
        quote_attributes(place, rule),
        body_html(place, rule, lambda clause: f"{fragment}-{clause.number}"),
        fragment,
        wording_date(site.history, rule.id),
        children,
        other_wordings(place, page_id, rule.chapter.credit.notice) if has_past else (),
        steps(timeline),
    )
