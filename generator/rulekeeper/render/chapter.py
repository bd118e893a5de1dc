"""The pages under rules/: one for each source file, and one for each folder."""

from functools import partial

from markupsafe import Markup
from msgspec import Struct

from rulekeeper.model.outline import Chapter, Folder
from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.model.source import Section
from rulekeeper.render import moved
from rulekeeper.render.body import anchor_html, body_html
from rulekeeper.render.page import ContentsEntry, ThemedPage
from rulekeeper.render.place import Place, permalink
from rulekeeper.render.quoting import quote_attributes
from rulekeeper.render.rule import rule_parts
from rulekeeper.render.templating import macro, render


class Entry(Struct, frozen=True):
    section: Section
    rule: Rule | None
    fragment: str


def pages(site: Site) -> list[ThemedPage]:
    found = []
    for folder in site.root.folders():
        found.append(_page(site, folder.address, folder.title, folder.index, folder))
        for child in folder.children:
            if isinstance(child, Chapter):
                found.append(_page(site, child.address, child.title, child, None))
    return found


def _page(site: Site, address: str, title: str, chapter: Chapter | None, folder: Folder | None) -> ThemedPage:
    clauses = chapter.sections[0].clauses if chapter else ()
    return ThemedPage(
        address,
        title,
        partial(_content, chapter=chapter, folder=folder),
        partial(_contents, site, chapter),
        description=clauses[0].text[:200] if clauses else "",
        menu=None,
        source=chapter.path if chapter else None,
    )


def _entries(site: Site, chapter: Chapter | None) -> list[Entry]:
    """A bare heading takes its usual fragment, unless a rule has that as its id."""
    if chapter is None:
        return []
    ids = site.history.ids[chapter.path]
    taken = set(ids)
    entries = []
    for number, (section, id) in enumerate(zip(chapter.sections, ids, strict=True), 1):
        fragment = id or next((slug for slug in section.slugs if slug not in taken), f"~{number}")
        taken.add(fragment)
        entries.append(Entry(section, site.rules[id] if id else None, fragment))
    return entries


def _contents(site: Site, chapter: Chapter | None) -> list[ContentsEntry]:
    return [ContentsEntry(e.section.title, e.fragment, e.section.level) for e in _entries(site, chapter)]


def _content(place: Place, chapter: Chapter | None, folder: Folder | None) -> str:
    entries = _entries(place.site, chapter)
    place.fragments.update(entry.fragment for entry in entries)
    levels: list[int] = []
    for entry in entries:  # skipped levels would confuse a screen reader
        parent = entry.section.parent
        levels.append(min(6, levels[parent] + 1) if parent is not None else 1)
    sections = [_entry_html(place, entry, level) for entry, level in zip(entries, levels, strict=True)]
    return render(
        "chapter.html",
        place=place,
        chapter=chapter,
        folder=folder,
        game=(chapter.path if chapter and chapter.game else folder.path if folder else "").partition("/")[0],
        sections=sections,
        moved=Markup(moved.anchors_html(place, place.address, place.fragments)),
    )


def _entry_html(place: Place, entry: Entry, level: int) -> Markup:
    anchors = Markup("".join([anchor_html(place, slug) for slug in entry.section.slugs]))
    rule = entry.rule
    if rule is None:
        return macro("chapter_entry.html", "heading")(entry, level, anchors)
    return macro("chapter_entry.html", "rule")(
        rule,
        level,
        anchors,
        place.url(permalink(rule)),
        quote_attributes(place, rule),
        rule_parts(place, rule),
        body_html(place, rule, rule.fragment),
    )
