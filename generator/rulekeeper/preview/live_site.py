"""A project's site as it stands now, one file at a time."""

from rulekeeper.adapter.opening import open_project
from rulekeeper.build import Built, Options, build
from rulekeeper.compiler import Compiler
from rulekeeper.project import Project
from rulekeeper.publish.plan import Plan
from rulekeeper.publish.theme import Themed

_OPTIONS = Options(write=False)


class LiveSite:
    """Running MkDocs is slow, so a change to the rules does so only once a page needs it."""

    project: Project
    built: Built

    def __init__(self) -> None:
        self._compiler = Compiler()
        self.rebuild()

    def rebuild(self) -> None:
        """Follows a change to any file. Raises Refusal, and then stays as it was."""
        with open_project(preview=True) as (project, theme):
            self.built, self.project = build(project, theme, _OPTIONS, self._compiler), project
        self._docs_are_stale = False

    def recompile(self) -> None:
        """Follows a change in rules_src."""
        before = self.built
        built = build(self.project, _Reused(before.themed), _OPTIONS, self._compiler)
        if _menu(built.plan) == _menu(before.plan):
            self.built, self._docs_are_stale = built, True
        else:
            self.rebuild()

    def read(self, path: str) -> bytes | None:
        if self._docs_are_stale and path.endswith(".html") and path in self.built.themed.files:
            self.rebuild()  # the home page and the manual show parts of the rules
        return self.built.plan.read(path, self.built.themed)


class _Reused:
    """A theme that gives an earlier result."""

    def __init__(self, themed: Themed) -> None:
        self._themed = themed

    def render(self, plan: Plan, docs: frozenset[str]) -> Themed:
        return self._themed


def _menu(plan: Plan) -> list[tuple[str, str, str | None]]:
    return [(page.address, page.title, page.menu) for page in plan.pages.values()]
