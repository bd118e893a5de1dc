"""The pages under rules/: one for each source file, and one for each folder."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial

from markupsafe import Markup
from msgspec import Struct

from rulekeeper.model.outline import Chapter, Crumb, Folder
from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.model.source import Section
from rulekeeper.model.status import Status
from rulekeeper.render.booklet import quick_reference
from rulekeeper.render.chapter.listing import listing_html
from rulekeeper.render.moved import signposts as moved
from rulekeeper.render.page import ContentsEntry, ThemedPage
from rulekeeper.render.place import Place, permalink
from rulekeeper.render.rule.body import body_html
from rulekeeper.render.rule.inline import anchor_html
from rulekeeper.render.rule.parts import rule_parts, standing_html
from rulekeeper.render.rule.quoting import quote_attributes
from rulekeeper.render.since.addresses import since_url
from rulekeeper.render.templating import macro

_Listing = Callable[[Place], Markup] | None  # only a folder has one


class ChapterEntry(Struct, frozen=True):
    section: Section
    rule: Rule | None
    fragment: str


def pages(site: Site, others: Iterable[ThemedPage]) -> list[ThemedPage]:
    """Plans the page of each chapter and folder.

    A folder's page also leads to those of the other pages that are in its menu.
    """
    beside: defaultdict[str | None, list[ThemedPage]] = defaultdict(list)
    for page in others:
        beside[page.menu].append(page)
    return list(_pages_under(site, site.root, (), beside))


def _pages_under(
    site: Site, folder: Folder, above: tuple[Crumb, ...], beside: Mapping[str | None, list[ThemedPage]]
) -> Iterator[ThemedPage]:
    yield _page(site, folder, above, partial(listing_html, folder=folder, beside=beside[folder.path]))
    inside = (*above, Crumb(folder.path, folder.title, folder.address)) if folder.path else ()
    for child in folder.children:
        if isinstance(child, Folder):
            yield from _pages_under(site, child, inside, beside)
        else:
            yield _page(site, child, inside, None)


def _page(site: Site, item: Folder | Chapter, above: tuple[Crumb, ...], listing: _Listing) -> ThemedPage:
    chapter = _chapter_of(item)
    first = site.history.ids[chapter.path][0] if chapter else None
    return ThemedPage(
        item.address,
        item.title,
        partial(_content, item=item, above=above, listing=listing),
        partial(_contents, site, chapter),
        description=site.rules[first].text.partition("\n")[0][:200] if first else "",
        menu=None,
        source=chapter.path if chapter else None,
    )


def _chapter_of(item: Folder | Chapter) -> Chapter | None:
    return item.index if isinstance(item, Folder) else item


def _entries(site: Site, chapter: Chapter | None) -> list[ChapterEntry]:
    """Returns each section with its rule and fragment.

    A bare heading takes its usual fragment, unless a rule has that as its id.
    """
    if chapter is None:
        return []
    ids = site.history.ids[chapter.path]
    taken = set(ids)
    entries = []
    for number, (section, id) in enumerate(zip(chapter.sections, ids, strict=True), 1):
        fragment = id or next((slug for slug in section.slugs if slug not in taken), f"~{number}")
        taken.add(fragment)
        entries.append(ChapterEntry(section, site.rules[id] if id else None, fragment))
    return entries


def _contents(site: Site, chapter: Chapter | None) -> list[ContentsEntry]:
    return [ContentsEntry(e.section.title, e.fragment, e.section.level) for e in _entries(site, chapter)]


def _content(place: Place, item: Folder | Chapter, above: tuple[Crumb, ...], listing: _Listing) -> str:
    chapter = _chapter_of(item)
    entries = _entries(place.site, chapter)
    place.fragments.update(entry.fragment for entry in entries)
    departed = moved.former_ids(place) - place.fragments  # an old id outranks a newer heading's slug
    place.fragments |= departed
    levels: list[int] = []
    for entry in entries:  # skipped levels would confuse a screen reader
        parent = entry.section.parent
        levels.append(min(6, levels[parent] + 1) if parent is not None else 2 if levels else 1)
    status = chapter.status if chapter else None
    sections = [
        _entry_html(place, entry, level, status) for entry, level in zip(entries, levels, strict=True)
    ]
    return macro("chapter/chapter.html", "page")(
        place,
        above[0].path if above else item.path if isinstance(item, Folder) else "",
        above,
        chapter,
        item.title,
        sections,
        Markup(moved.anchors_html(place, place.address, place.fragments - departed)),
        listing(place) if listing else "",
        quick_reference.styles_html(place)
        if chapter and quick_reference.is_quick_reference(place.site, chapter)
        else "",
        chapter and since_url(place, chapter),
    )


def _entry_html(place: Place, entry: ChapterEntry, level: int, chapter_status: Status | None) -> Markup:
    anchors = Markup("".join([anchor_html(place, slug) for slug in entry.section.slugs]))
    rule, title = entry.rule, entry.section.title
    if rule is None:
        badge = standing_html(chapter_status if level == 1 else None)
        return macro("chapter/chapter_entry.html", "heading")(title, entry.fragment, level, anchors, badge)
    return macro("chapter/chapter_entry.html", "rule")(
        rule.id,
        title,
        level,
        anchors,
        place.url(permalink(rule.id)),
        quote_attributes(place, rule),
        rule_parts(place, rule),
        body_html(place, rule, rule.fragment),
    )
