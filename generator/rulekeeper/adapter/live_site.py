"""A project's site as it stands now, one file at a time."""

from pathlib import Path

from rulekeeper import search
from rulekeeper.adapter.commands import build
from rulekeeper.adapter.configuration import load_configuration
from rulekeeper.adapter.run import Options, Run
from rulekeeper.compiler import Compiler
from rulekeeper.model.site import Site
from rulekeeper.problems import Problem
from rulekeeper.render import outputs
from rulekeeper.render.page import ThemedPage

_OPTIONS = Options(record=False, preview=True, theme_only=True)


class LiveSite:
    """MkDocs builds docs/ and the theme into the folder. That is slow, so it is redone only when it shows."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._compiler = Compiler()
        self.rebuild()

    @property
    def theme_sources(self) -> list[Path]:
        """What calls for `rebuild` when it changes."""
        config = self._run.config
        return [
            Path(path) for path in (config.config_file_path, config.docs_dir, config.theme.custom_dir) if path
        ]

    def rebuild(self) -> None:
        """Raises Refusal, and then stays as it was."""
        self._run: Run = build(load_configuration(site_dir=str(self._folder)), _OPTIONS, self._compiler)
        self._show(self._run.site, self._run.themed, self._run.problems)

    def recompile(self) -> None:
        """Enough after a change in rules_src."""
        compiled = self._compiler.compile(self._run.project)
        themed = outputs.themed_pages(compiled.site)
        if _outline(themed) == _outline(self._run.themed):
            self._show(compiled.site, themed, compiled.problems + self._run.mkdocs_problems)
        else:
            self.rebuild()

    def _show(self, site: Site, themed: list[ThemedPage], problems: list[Problem]) -> None:
        self.site, self.problems = site, problems
        self._pages = self._run.page_files(site, themed)
        self._others: outputs.Files | None = None
        self._themed = themed
        self._index: dict[str, bytes] | None = None

    def read(self, path: str) -> bytes | None:
        if path.startswith("search/"):
            self._index = self._index or search.index_files(self.site, self._run.project.cache("search"))
            return self._index.get(path)
        render = self._pages.get(path)
        if render is None:
            self._others = self._others or outputs.whole_files(
                self.site, {page.address for page in self._themed}
            )
            render = self._others.get(path)
        if render is not None:
            content = render()
            return content.encode() if isinstance(content, str) else content
        if path.endswith(".html") and self.site is not self._run.site:
            self.rebuild()  # the home page and the manual show parts of the rules
        file = (self._folder / path).resolve()
        return file.read_bytes() if file.is_relative_to(self._folder.resolve()) and file.is_file() else None


def _outline(themed: list[ThemedPage]) -> list[tuple[str, str, str | None]]:
    return [(page.address, page.title, page.menu) for page in themed]
