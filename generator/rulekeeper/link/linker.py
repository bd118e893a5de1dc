"""Gives every rule its id and its resolved references. Backlinks fall out of resolving."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from msgspec import Struct

from rulekeeper.link.directory import Directory, names_on
from rulekeeper.link.places import Heading, Miss
from rulekeeper.link.titles import rule_with_titles
from rulekeeper.model.body import Reference
from rulekeeper.model.history import Names
from rulekeeper.model.outline import Chapter, Folder
from rulekeeper.model.rule import Rule, Target
from rulekeeper.problems import Problem, Report
from rulekeeper.runtime.memo import Memo


class _Linked(Struct, frozen=True):
    """One chapter's rules, and what their references have come upon."""

    rules: dict[str, Rule] = {}
    problems: list[Problem] = []
    assets: list[str] = []
    citations: list[tuple[str, str]] = []  # the id of a rule, and of one that refers to it
    reached: dict[str, list[Heading] | None] = {}  # the pages that they lead to, by address


class Linker:
    def __init__(
        self,
        root: Folder,
        manual: Sequence[Chapter],
        files: Sequence[str],
        history: Names,
        source: str,
        memo: Memo,
        pinned: Mapping[str, tuple[Target | None, ...]] | None = None,
    ) -> None:
        """Links every rule. `pinned` holds the targets of references that have been resolved before."""
        pages = [memo.call(c.file, _headings, c, history.ids[c.path]) for c in root.chapters()]
        manual_pages = [memo.call(c.file, _headings, c, (None,) * len(c.sections)) for c in manual]
        every_page = [*pages, *manual_pages]
        self._directory = Directory(every_page, root, files, history, source)
        self._pages = {page[0].chapter.address: page for page in (*manual_pages, *pages)}
        self._pinned = pinned
        # A chapter is linked again if it, a page that it leads to, or any name in the site has changed.
        names = [memo.call(page[0].chapter.file, names_on, page) for page in every_page]
        version = memo.get("names", (names, files, history), object)
        chapters = [
            memo.get(("links", page[0].chapter.file), (page, version), partial(self._link, page), self._holds)
            for page in pages
        ]
        self.rules = {id: rule for linked in chapters for id, rule in linked.rules.items()}
        self.problems = [problem for linked in chapters for problem in linked.problems]
        self.assets = {asset: None for linked in chapters for asset in linked.assets}
        self.backlinks = _backlinks(citation for linked in chapters for citation in linked.citations)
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

    def _holds(self, linked: _Linked) -> bool:
        """Whether the pages that it leads to are unchanged. A problem's message may name any other."""
        return not linked.problems and all(self._pages.get(at) is page for at, page in linked.reached.items())

    def _link(self, page: list[Heading]) -> _Linked:
        linked, pinned = _Linked(), self._pinned
        for heading, trail in zip(page, _trails(page[0].chapter), strict=True):
            targets = self._targets(heading, linked) if pinned is None else pinned.get(heading.id or "", ())
            if heading.id:
                linked.rules[heading.id] = _rule(heading.id, heading, trail, targets)
        return linked

    def _targets(self, heading: Heading, linked: _Linked) -> tuple[Target | None, ...]:
        section = heading.section
        if not section.references:
            return ()
        relations = (*section.details.displaces, *section.details.about)
        displacing = {index for detail in relations for index in detail.references}
        references = enumerate(section.references)
        return tuple([self._target(each, heading, linked, at in displacing) for at, each in references])

    def _target(
        self, reference: Reference, origin: Heading, linked: _Linked, displacing: bool
    ) -> Target | None:
        try:
            found = self._directory.find(reference, origin, not_itself=displacing)
        except Miss as miss:
            # Plain Markdown must build. A missed "Replaces" would leave the wrong rule in force.
            report = Report(origin.chapter.file, linked.problems)
            (report.error if displacing else report.warn)(miss.code, reference.line, miss.cause, miss.hint)
            return None
        target = found.target
        linked.reached[target.address] = self._pages.get(target.address)
        if found.former:
            message = f'"{reference.target}" is a former name of "{target.title}"'
            report = Report(origin.chapter.file, linked.problems)
            report.warn(
                "former-name", reference.line, message, f"it still works; [[{target.rule}]] always will"
            )
        if found.asset:
            linked.assets.append(found.asset)
        if target.rule and origin.id and target.rule != origin.id and not displacing:
            linked.citations.append((target.rule, origin.id))
        return target


def _backlinks(citations: Iterable[tuple[str, str]]) -> dict[str, tuple[str, ...]]:
    origins: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for cited, origin in citations:
        origins[cited][origin] = None
    return {id: tuple(found) for id, found in origins.items()}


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
    has_wiki = "wiki" in [reference.kind for reference in section.references]
    wording = section.body, section.clauses, section.tables
    rule = Rule(id, chapter, section, status, trail, *wording, targets, has_wiki)
    return rule_with_titles(rule) if has_wiki else rule
