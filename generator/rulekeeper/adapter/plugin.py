"""The MkDocs plugin, which makes `mkdocs build`, `serve` and `gh-deploy` run our build."""

import logging
import sys
from copy import copy
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from mkdocs.commands import build as mkdocs_build
from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort
from mkdocs.plugins import BasePlugin, PluginCollection, event_priority
from mkdocs.theme import Theme

from rulekeeper.adapter.configuration import project_of
from rulekeeper.adapter.theme import MkDocsTheme
from rulekeeper.build import Options, build, summary
from rulekeeper.compiler import Compiler
from rulekeeper.problems import Refusal, disk_faults_refused
from rulekeeper.project import RULES

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer


class PluginOptions(base.Config):
    suggest = config_options.Optional(config_options.Type(str))
    former_urls = config_options.ListOfItems(config_options.URL(), default=[])


class RulekeeperPlugin(BasePlugin[PluginOptions]):
    def __init__(self) -> None:
        self._command = "build"
        self._compiler = Compiler()

    def on_startup(self, *, command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
        self._command, self._compiler = command, Compiler()
        # It would name a temporary folder and the time that it takes to do nothing.
        logging.getLogger(mkdocs_build.__name__).setLevel(logging.WARNING)

    @event_priority(-1000)  # once every other plugin has had its say in the settings
    def on_config(self, config: MkDocsConfig) -> MkDocsConfig:
        """Builds the whole site, which calls MkDocs back as its theme, and leaves MkDocs nothing to do."""
        try:
            with disk_faults_refused():
                project = project_of(config, preview=self._command == "serve")
                options = Options(record=self._command == "gh-deploy")
                built = build(project, MkDocsTheme(config), options, self._compiler)
        except Refusal as refusal:  # MkDocs would show any exception but its own as a traceback
            print(refusal, file=sys.stderr)
            raise Abort("Aborted: the site was not changed.") from None
        if said := summary(project, built):
            print(said, file=sys.stderr)
        return _with_nothing_to_build(config)

    def on_serve(self, server: "LiveReloadServer", /, *, config: MkDocsConfig, builder: object) -> None:
        sources = Path(config.config_file_path).with_name(RULES)
        if sources.is_dir():
            server.watch(str(sources))


def _with_nothing_to_build(config: MkDocsConfig) -> MkDocsConfig:
    """MkDocs empties its site_dir, so that too must be a folder that cannot exist."""
    empty = copy(config)
    empty.docs_dir = empty.site_dir = str(Path(config.config_file_path, "(already built)"))
    empty.plugins, empty.theme, empty.nav, empty.extra_templates = PluginCollection(), Theme(), None, []
    empty.theme.dirs, empty.theme.static_templates = [], set()
    return empty
