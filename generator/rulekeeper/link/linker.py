"""Gives every rule its id and its resolved references. Backlinks fall out of resolving."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from rulekeeper.link.directory import Directory
from rulekeeper.link.places import Heading, Miss
from rulekeeper.link.titles import rule_with_titles
from rulekeeper.model.body import Reference
from rulekeeper.model.history import Names
from rulekeeper.model.outline import Chapter, Folder
from rulekeeper.model.rule import Rule, Target
from rulekeeper.problems import Problem, Report


class Linker:
    def __init__(
        self,
        root: Folder,
        manual: Sequence[Chapter],
        files: Sequence[str],
        history: Names,
        source: str,
        pinned: Mapping[str, tuple[Target | None, ...]] | None = None,
    ) -> None:
        """Links every rule. `pinned` holds the targets of references that have been resolved before."""
        self.problems: list[Problem] = []
        self.assets: dict[str, None] = {}
        self.backlinks: defaultdict[str, dict[str, None]] = defaultdict(dict)
        pages = [_headings(chapter, history.ids[chapter.path]) for chapter in root.chapters()]
        manual_pages = [_headings(chapter, [None] * len(chapter.sections)) for chapter in manual]
        self._directory = Directory([*pages, *manual_pages], root, files, history, source)
        self._pages = {page[0].chapter.address: page for page in pages}
        self.rules: dict[str, Rule] = {}
        for page in pages:
            for heading, trail in zip(page, _trails(page[0].chapter), strict=True):
                targets = self._targets(heading) if pinned is None else pinned.get(heading.id or "", ())
                if heading.id:
                    self.rules[heading.id] = _rule(heading.id, heading, trail, targets)
        # MkDocs checks and rewrites the manual's links.
        self.manual = tuple(
            _rule(heading.target().fragment, heading, trail, (None,) * len(heading.section.references))
            for page in manual_pages
            for heading, trail in zip(page, _trails(page[0].chapter), strict=True)
            if heading.section.body
        )

    def rules_under(self, target: Target) -> list[str]:
        """Returns the ids that an embed shows: of the rule that it names, or of all in a file or heading."""
        page = self._pages.get(target.address, [])
        start = next((h for h in page if target.fragment and h.target().fragment == target.fragment), None)
        if target.rule and target.fragment:
            return [target.rule] if target.rule in self.rules else []
        inside = (
            h for h in page if start is None or h.position()[: len(start.position())] == start.position()
        )
        return [heading.id for heading in inside if heading.id]

    def resolve(self, name: str, origin: Rule) -> Target | None:
        """Resolves a reference that stands in a calculator."""
        name = name.strip().removeprefix("[[").removesuffix("]]")
        index = next(n for n, section in enumerate(origin.chapter.sections) if section is origin.section)
        heading = Heading(
            origin.chapter, index, origin.section, None if origin.chapter.kind == "manual" else origin.id
        )
        try:
            return self._directory.find(
                Reference("wiki", f"#{name}" if name[:1] == "^" else name, 0), heading
            ).target
        except Miss:
            return None

    def _targets(self, heading: Heading) -> tuple[Target | None, ...]:
        section = heading.section
        if not section.references:
            return ()
        relations = (*section.details.displaces, *section.details.about)
        displacing = {index for detail in relations for index in detail.references}
        references = enumerate(section.references)
        return tuple([self._target(each, heading, displacing=at in displacing) for at, each in references])

    def _target(self, reference: Reference, origin: Heading, *, displacing: bool) -> Target | None:
        try:
            found = self._directory.find(reference, origin, not_itself=displacing)
        except Miss as miss:
            # Plain Markdown must build. A missed "Replaces" would leave the wrong rule in force.
            report = Report(origin.chapter.file, self.problems)
            (report.error if displacing else report.warn)(miss.code, reference.line, miss.cause, miss.hint)
            return None
        target = found.target
        if found.former:
            message = f'"{reference.target}" is a former name of "{target.title}"'
            report = Report(origin.chapter.file, self.problems)
            report.warn(
                "former-name", reference.line, message, f"it still works; [[{target.rule}]] always will"
            )
        if found.asset:
            self.assets[found.asset] = None
        if target.rule and origin.id and target.rule != origin.id and not displacing:
            self.backlinks[target.rule][origin.id] = None
        return target


def _headings(chapter: Chapter, ids: Sequence[str | None]) -> list[Heading]:
    return [Heading(chapter, index, section, ids[index]) for index, section in enumerate(chapter.sections)]


def _trails(chapter: Chapter) -> list[tuple[str, ...]]:
    """Returns the titles above each section, with none said twice running."""
    folders = tuple(folder.title for folder in chapter.folders)
    is_index = bool(chapter.folders) and chapter.folders[-1].address == chapter.address
    top = folders[:-1] if is_index else folders
    trails: list[tuple[str, ...]] = []
    for section in chapter.sections:
        if section.parent is not None:
            above = chapter.sections[section.parent].title
            trail = trails[section.parent]
            trails.append(trail if trail[-1:] == (above,) else (*trail, above))
        elif not trails and section.title == chapter.title:
            trails.append(top)
        else:
            is_second_top_heading = chapter.sections[0].title == chapter.title and not is_index
            trails.append(top if is_second_top_heading else (*top, chapter.title))
    return trails


def _rule(id: str, heading: Heading, trail: tuple[str, ...], targets: tuple[Target | None, ...]) -> Rule:
    chapter, section = heading.chapter, heading.section
    status = None if section.details.is_aid else chapter.statuses[heading.index]
    rule = Rule(id, chapter, section, status, trail, section.body, section.clauses, section.tables, targets)
    return rule_with_titles(rule) if rule.has_wiki_references else rule
