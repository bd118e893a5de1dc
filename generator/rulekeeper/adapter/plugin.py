"""The MkDocs plugin: each hook hands one step of the build to the module that does it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from jinja2 import Environment
from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils.templates import TemplateContext

from rulekeeper.adapter.run import Options, Run
from rulekeeper.compiler import Compiler
from rulekeeper.problems import Refusal, disk_faults_refused
from rulekeeper.project import RULES


class PluginOptions(base.Config):
    suggest = config_options.Optional(config_options.Type(str))


class RulekeeperPlugin(BasePlugin[PluginOptions]):
    def __init__(self) -> None:
        self.options = Options()
        self.compiler = Compiler()
        self.run: Run

    def on_startup(self, *, command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
        """Our own commands set their options after this."""
        self.options = Options(record=command == "gh-deploy", preview=command == "serve", under_mkdocs=True)

    def on_config(self, config: MkDocsConfig) -> None:
        with self._refusals():
            self.run = Run(config, self.options, self.compiler)

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        with self._refusals():
            self.run.start()

    @event_priority(-100)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        with self._refusals():
            return self.run.add_pages(files)

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> Navigation:
        return self.run.add_to_navigation(nav)

    def on_page_markdown(self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        return self.run.manual_markdown(markdown, page)

    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        return self.run.manual_html(html, page)

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        self.run.use_environment(env)

    def on_template_context(
        self, context: TemplateContext, /, *, template_name: str, config: MkDocsConfig
    ) -> None:
        """For the sitemap."""
        context["pages"] = [*context["pages"], *self.run.files.generated.values()]

    @event_priority(-100)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        with self._refusals():
            self.run.finish()

    def on_build_error(self, *, error: Exception) -> None:
        if hasattr(self, "run"):
            self.run.close()

    def on_serve(self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: object) -> None:
        sources = Path(config.config_file_path).with_name(RULES)
        if sources.is_dir():
            server.watch(str(sources))

    @contextmanager
    def _refusals(self) -> Iterator[None]:
        """MkDocs would show any exception but its own as a traceback."""
        try:
            with disk_faults_refused():
                yield
        except Refusal as refusal:
            if not self.options.under_mkdocs:
                raise
            print(refusal, file=sys.stderr)
            raise Abort("Aborted: the site was not changed.") from None
