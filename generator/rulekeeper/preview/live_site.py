"""A project's site as it stands now, one file at a time."""

from pathlib import Path

from msgspec.structs import replace

from rulekeeper.adapter.opening import open_project
from rulekeeper.adapter.theme import MkDocsTheme
from rulekeeper.build import Built, Options, build
from rulekeeper.compiler import Compiled, Compiler
from rulekeeper.model.destination import Destination
from rulekeeper.project import RULES, Project
from rulekeeper.publish.plan import Plan
from rulekeeper.publish.theme import Themed
from rulekeeper.read.cache import ReadCache

_OPTIONS = Options(write=False)


class LiveSite:
    """Running MkDocs is slow, so a change to the rules does so only once a page needs it."""

    project: Project
    built: Built

    def __init__(self) -> None:
        self._readings = ReadCache(Path.cwd())
        self._compiler = Compiler(self._readings)
        self.rebuild()

    def rebuild(self) -> None:
        """Follows a change to any file. Raises Refusal, and then stays as it was."""
        with open_project(preview=True) as (project, theme):
            settings = replace(project.settings, destination=Destination(is_local=True))
            project = replace(project, settings=settings)
            self.built, self.project = build(project, theme, _OPTIONS, self._compiler), project
        self._theme, self._docs_are_stale = theme, False

    def recompile(self) -> None:
        """Follows a change in rules_src."""
        before = self.built
        self.built = build(self.project, _ThemeWhileMenuStands(before, self._theme), _OPTIONS, self._compiler)
        self._docs_are_stale = self.built.themed is before.themed

    def compile_unsaved(self, texts: dict[str, str]) -> Compiled:
        """Compiles as if the sources at these paths held these texts."""
        self._readings.unsaved = {f"{RULES}/{path}": text for path, text in texts.items()}
        try:
            return self._compiler.compile(self.project)
        finally:
            self._readings.unsaved = {}

    def read(self, path: str) -> bytes | None:
        if self._docs_are_stale and path.endswith(".html") and path in self.built.themed.files:
            self.rebuild()  # the home page and the manual show parts of the rules
        return self.built.plan.read(path, self.built.themed)


class _ThemeWhileMenuStands:
    """Gives the last build's result again, unless pages have come, gone or been retitled."""

    def __init__(self, before: Built, theme: MkDocsTheme) -> None:
        self._before, self._theme = before, theme

    def render(self, plan: Plan, docs: frozenset[str]) -> Themed:
        if _menu(plan) == _menu(self._before.plan):
            return self._before.themed
        if self._theme.can_render_again:
            return self._theme.render(plan, docs)
        with open_project(preview=True) as (_, theme):
            return theme.render(plan, docs)


def _menu(plan: Plan) -> list[tuple[str, str, str | None]]:
    return [(page.address, page.title, page.menu) for page in plan.pages.values()]
