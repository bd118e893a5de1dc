"""What the keeper's editor can ask of the preview. Each action takes a request and returns an answer."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from rulekeeper.history.ids import is_usable
from rulekeeper.model.names import clean, slug
from rulekeeper.model.outline import Chapter, Folder
from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.model.source import Section
from rulekeeper.preview.live_site import LiveSite
from rulekeeper.preview.retitling import by_id, references_by_title
from rulekeeper.preview.source_text import SourceText
from rulekeeper.preview.sources import Declined, SourceFolder
from rulekeeper.problems import Problem
from rulekeeper.project import RULES
from rulekeeper.render.editing.unsaved import unsaved_html
from rulekeeper.render.place import encoded

Answer = dict[str, Any]
_Edit = tuple[SourceText, SourceText]  # before and after
_MOST_PROBLEMS = 50


class SourceLine(Struct, frozen=True):
    path: str  # inside rules_src
    line: int


class Excerpt(SourceLine, frozen=True):
    """One section of a source, from its first line."""

    title: str
    version: str  # of the whole file, when it was opened
    text: str
    namesake: int = 0  # how many sections above it have its title


class StatusChange(SourceLine, frozen=True):
    title: str
    status: Literal["house", "retired"]


class NewSource(Struct, frozen=True):
    path: str
    text: str


class NewSeason(Struct, frozen=True):
    game: str
    name: str


class Editor:
    """Its actions raise Declined. By the time that `sources.write` returns, the site shows the change."""

    def __init__(self, live: LiveSite, sources: SourceFolder) -> None:
        self._live, self.sources = live, sources

    @property
    def site(self) -> Site:
        return self._live.built.plan.site

    @property
    def problems(self) -> list[Problem]:
        return self._live.built.problems

    def open(self, asked: SourceLine) -> Excerpt:
        source = self._source(asked.path)
        span, section = source.span(asked.line), source.section_at(asked.line)
        title = section.title if section else asked.path
        namesake = _lines_titled(source, title).index(section.line) if section else 0
        return Excerpt(asked.path, span.start, title, source.version, source.excerpt(span), namesake)

    def try_out(self, edit: Excerpt) -> Answer:
        """Compiles the edit without saving it. Gives its own problems, and any that it causes elsewhere."""
        source = self._source(edit.path)
        if source.version != edit.version:
            raise Declined("The file has changed on disk.")
        edits = self._edits(source, edit)
        compiled = self._live.compile_unsaved({new.path: new.text for _, new in edits})
        # For an id that the keeper has not typed.
        added = edits[0][1].text.count("\n") - _typed(source, edit).text.count("\n")
        lines, file = range(edit.line, edit.line + edit.text.count("\n") + added + 1), f"{RULES}/{edit.path}"
        known = {(p.file, p.code, p.message) for p in self.problems}
        problems = [
            replace(p, line=max(edit.line, p.line - added)) if p.file == file and p.line in lines else p
            for p in compiled.problems
            if (p.file == file and p.line in lines) or (p.file, p.code, p.message) not in known
        ]
        rules = [rule for rule in _rules_in(compiled.site, edit.path) if rule.section.line in lines]
        return {"html": unsaved_html(compiled.site, rules), "problems": problems[:_MOST_PROBLEMS]}

    def save(self, edit: Excerpt) -> Answer:
        source = self._source(edit.path)
        if source.version != edit.version:
            line = (_lines_titled(source, edit.title)[: edit.namesake + 1] or [edit.line])[-1]
            fault = "Not saved: the file has changed on disk. Both texts are here."
            return {"fault": fault, "onDisk": self.open(SourceLine(edit.path, line))}
        self._write(f"the edit of {edit.title}", *self._edits(source, edit))
        return {}

    def create(self, new: NewSource) -> Answer:
        self.sources.read(new.path)  # declines what is no rule source
        self.sources.write(f"adding {new.path}", {new.path: (None, new.text.encode())})
        for rule in _rules_in(self.site, new.path)[:1]:
            details = rule.section.details
            references = [n for detail in (*details.displaces, *details.about) for n in detail.references]
            target = rule.targets[references[0]] if references and rule.in_force else None
            shown = self.site.rules[target.rule] if target and target.rule else rule
            return {"address": encoded(shown.chapter.address, shown.id)}
        return {}

    def set_status(self, change: StatusChange) -> Answer:
        source = self._source(change.path)
        section = source.section_at(change.line)
        if section is None or (section.line, section.title) != (change.line, change.title):
            cause = "The file has changed on disk, or it includes this rule from another"
            raise Declined(f"{cause}. Close this and try again, or edit the included file.")
        edited = source.with_status(section, change.status)
        now = edited.section_at(change.line)
        if now is None or now.details.status != change.status:
            raise Declined(f'Edit its source, and put "- Status: {change.status}" under its heading.')
        verb = "adopting" if change.status == "house" else "retiring"
        self._write(f"{verb} {change.title}", (source, edited))
        return {}

    def name_season(self, season: NewSeason) -> Answer:
        name, game = clean(season.name), self.game(season.game)
        if not is_usable(slug(name)):
            raise Declined("Give the season a short name with letters or digits in it.")
        path = game.index.path if game.index else f"{game.path}/index.md"
        content = self.sources.read(path)
        source = SourceText(path, content or b"")
        named = source.document.front.seasons
        if slug(name) in map(slug, named):
            raise Declined(f"{game.title} already has a season of that name.")
        edited = source.with_listed("seasons", name)
        if edited.document.front.seasons != (*named, name):
            raise Declined(f'That name cannot be added here. Put it after "seasons:" in {RULES}/{path}.')
        self.sources.write(f"naming {name}", {path: (content, edited.content)})
        return {"address": encoded(game.address)}

    def undo(self) -> Answer:
        """Leads to the front page where a file has gone, because the page in view may have been its own."""
        before = len(self._live.built.plan.pages)
        self.sources.undo()
        return {"address": ""} if len(self._live.built.plan.pages) < before else {}

    def game(self, path: str) -> Folder:
        for child in self.site.root.children:
            if isinstance(child, Folder) and child.path == path:
                return child
        raise Declined(f"There is no game in {RULES}/{path}.")

    def _source(self, path: str) -> SourceText:
        if (content := self.sources.read(path)) is None:
            raise Declined(f"{RULES}/{path} has been moved or deleted.")
        return SourceText(path, content)

    def _edits(self, source: SourceText, edit: Excerpt) -> list[_Edit]:
        """Returns each source that changes, this one first. A retitled rule keeps its id and references."""
        typed, rule = _typed(source, edit), self._rule_at(source, edit.line)
        heir = rule and _retitled(source, typed, rule.section)
        if not (rule and heir):
            return [(source, typed)]
        id, references = heir.details.id or rule.id, list(references_by_title(self.site, rule))
        paths = {origin.chapter.path: None for origin, _ in references if origin.chapter.path != source.path}
        before = {source.path: source} | {path: self._source(path) for path in paths}
        after = dict(before)
        for origin, reference in references:
            after[origin.chapter.path] = by_id(after[origin.chapter.path], reference, rule, id)
        typed = _typed(after[source.path], edit)
        # Its references to itself have come back with the typed text, perhaps on other lines.
        own = {reference.target for origin, reference in references if origin.id == rule.id}
        for reference in heir.references:
            typed = by_id(typed, reference, rule, id) if reference.target in own else typed
        after[source.path] = typed if heir.details.id else typed.with_detail(heir, f"Id: {id}")
        return [(before[path], after[path]) for path in before]

    def _write(self, what: str, *edits: _Edit) -> None:
        if writes := {
            old.path: (old.content, new.content) for old, new in edits if old.content != new.content
        }:
            self.sources.write(what, writes)

    def _rule_at(self, source: SourceText, line: int) -> Rule | None:
        section = source.section_at(line)
        rules = _rules_in(self.site, source.path)
        return next((rule for rule in rules if section and rule.section.line == section.line), None)


def chapter_at(site: Site, path: str) -> Chapter | None:
    return next((chapter for chapter in site.root.chapters() if chapter.path == path), None)


def _rules_in(site: Site, path: str) -> list[Rule]:
    return [site.rules[id] for id in site.history.ids.get(path, ()) if id]


def _lines_titled(source: SourceText, title: str) -> list[int]:
    return [section.line for section in source.document.sections if section.title == title]


def _typed(source: SourceText, edit: Excerpt) -> SourceText:
    return source.replaced(source.span(edit.line), edit.text.rstrip("\n"))


def _retitled(source: SourceText, edited: SourceText, section: Section) -> Section | None:
    """Returns the section as it is after the edit, if it has another title there."""
    before, after = source.document.sections, edited.document.sections
    index = next(n for n, other in enumerate(before) if other.line == section.line)
    heirs = after[index : index + 1 + len(after) - len(before)] if len(after) >= len(before) else ()
    if not heirs or any(heir.title == section.title for heir in heirs):
        return None
    return heirs[0]
