"""Names all that a chapter's page and its rules' own pages are rendered from, so that a build can skip them.

A renderer that starts to show something else from outside the chapter must add it here.
"""

from functools import cached_property

from msgspec.structs import replace

from rulekeeper.link.terms import glossaries_over
from rulekeeper.model.outline import Chapter, Crumb
from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.render.place import permalink
from rulekeeper.render.shell.assets import is_inlined
from rulekeeper.runtime.cache import cache_key


class Bases:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._of_chapters: dict[str, str] = {}
        self._of_glossaries: dict[tuple[Crumb, ...], str] = {}

    def of(self, path: str) -> str:
        """Empty for a file that must always be rendered."""
        chapter = self._chapters.get(path)
        if chapter is None:
            return ""
        if chapter.path not in self._of_chapters:
            self._of_chapters[chapter.path] = self._of_chapter(chapter)
        return self._of_chapters[chapter.path]

    @cached_property
    def _chapters(self) -> dict[str, Chapter]:
        """By the paths of their pages. A folder's page is left out, since it lists other chapters."""
        site = self._site
        folders = {folder.address for folder in site.root.folders()}
        pages = {f"{c.address}index.html": c for c in site.root.chapters() if c.address not in folders}
        return pages | {f"{permalink(id)}index.html": rule.chapter for id, rule in site.rules.items()}

    def _of_chapter(self, chapter: Chapter) -> str:
        site, history = self._site, self._site.history
        ids = history.ids[chapter.path]
        rules = [site.rules[id] for id in ids if id]
        if self._has_inlined and any(t and is_inlined(t.address) for rule in rules for t in rule.targets):
            return ""
        timelines = [history.timelines[lineage] for rule in rules for lineage in history.holders[rule.id]]
        departed = history.former_addresses.get(chapter.address)
        has_past = departed or sum(map(len, timelines)) > len(rules)
        return cache_key(
            site.settings,
            [timeline[-1].entry.lineage in self._unrecorded for timeline in timelines],
            replace(chapter, sections=()),  # its digest stands for them
            ids,
            [self._surroundings(rule) for rule in rules],
            self._of_glossary(chapter),
            (timelines, departed, self._names)
            if has_past
            else [(e.order, e.date, e.entry.hash) for (e,) in timelines],
        )

    def _surroundings(self, rule: Rule) -> object:
        site = self._site
        displaced = site.displaced.get(rule.id, ())
        others = [site.rules[id] for id in (*site.backlinks.get(rule.id, ()), *(by.by for by in displaced))]
        named = [(other.id, other.section.title, other.chapter.address) for other in others]
        return rule.targets, displaced, named, site.odds.by_rule.get((rule.chapter.file, rule.id))

    def _of_glossary(self, chapter: Chapter) -> str:
        if chapter.folders not in self._of_glossaries:
            over = glossaries_over(chapter, self._site.glossaries)
            terms = (spelling.term for glossary in over for spelling in glossary.spellings.values())
            addresses = {id: self._site.rules[id].chapter.address for id in terms}
            self._of_glossaries[chapter.folders] = cache_key(over, addresses)
        return self._of_glossaries[chapter.folders]

    @cached_property
    def _unrecorded(self) -> set[str]:
        history = self._site.history
        pending = None if getattr(history, "recording", False) else history.pending
        return {*pending.removed, *(entry.lineage for entry in pending.rules)} if pending else set()

    @cached_property
    def _has_inlined(self) -> bool:
        return any(map(is_inlined, self._site.assets))

    @cached_property
    def _names(self) -> str:
        """Past wordings and signposts can name any rule, present or past."""
        history = self._site.history
        lasts = [timeline[-1].entry for timeline in history.timelines.values()]
        return cache_key([(last.id, last.title) for last in lasts], history.holders, history.living)
