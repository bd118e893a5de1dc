"""Takes a redacted rule's past out of the seasons' files."""

from pathlib import Path

from msgspec.structs import replace

from rulekeeper.history import load_ledger
from rulekeeper.model.site import Site
from rulekeeper.seasons.format import FrozenChapter, FrozenSection
from rulekeeper.seasons.freezing import frozen_source, relation_text
from rulekeeper.seasons.store import Store, picture_name
from rulekeeper.seasons.withdrawal import (
    pages_gone,
    pinned_event,
    publishable_chapter,
    publishable_folder,
    with_chapters,
)


def redact_seasons(history: Path, site: Site, rule_id: str) -> None:
    """Takes withdrawn words, and the rule's former details, out of the stored seasons, hidden ones included.

    Changed files get new names, and pictures that no rule shows are deleted.
    """
    store, (ledger, _) = Store(history), load_ledger(history)
    gone, outdated = pages_gone(ledger), []
    for name, season in store.seasons().items():
        chapters = {chapter: store.chapter(chapter) for chapter in season.root.chapters()}
        left = {
            key: publishable_chapter(ledger, gone, _without_former_details(chapter, site, rule_id))
            for key, chapter in chapters.items()
        }
        renamed = {key: store.add_chapter(left[key]) for key in chapters if left[key] != chapters[key]}
        root = with_chapters(publishable_folder(season.root, gone, left, store), renamed)
        if root != season.root:
            store.add_season(replace(season, root=root), int(name.partition("-")[0]))
            outdated.append(name)
    store.write()
    store.delete(outdated)


def holds_former_details(history: Path, site: Site, rule_id: str) -> bool:
    """Returns whether a season holds a detail or a picture that the rule no longer has.

    These change without a new wording, so the ledger does not know of them.
    """
    store = Store(history)
    chapters = (store.chapter(name) for season in store.seasons().values() for name in season.root.chapters())
    return any(_without_former_details(chapter, site, rule_id) != chapter for chapter in chapters)


def _without_former_details(chapter: FrozenChapter, site: Site, rule_id: str) -> FrozenChapter:
    last = site.history.timeline(rule_id)[-1].entry
    if not site.history.is_living(last):
        return chapter  # all its wordings are withdrawn, and their details go with them

    def left(section: FrozenSection) -> FrozenSection:
        event = pinned_event(site.history, section)
        return (
            _still_true(section, site, last.id) if event and event.entry.lineage == last.lineage else section
        )

    return replace(chapter, sections=tuple(map(left, chapter.sections)))


def _still_true(section: FrozenSection, site: Site, rule_id: str) -> FrozenSection:
    """Returns the section with only those details and pictures that the rule has now."""
    rule = site.rules[rule_id]
    details = rule.section.details
    books = {relation_text(relation) for relation in (*details.displaces, *details.about)}
    locations = (site.assets.get(target.address) for target in rule.targets if target)
    files = {picture_name(Path(location)) for location in locations if location}
    if section.source != frozen_source(rule):
        section = replace(section, source="", cited=())
    return replace(
        section,
        also=tuple(name for name in section.also if name in details.also),
        relations=tuple(r for r in section.relations if r.links or r.text in books),
        links={key: link for key, link in section.links.items() if not link.file or link.file in files},
    )
