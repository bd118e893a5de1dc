"""MkDocs and Material as the build's theme."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from mkdocs.commands.build import build as run_mkdocs
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import PluginCollection

from rulekeeper.adapter.configuration import PLUGIN, has_other_plugins
from rulekeeper.adapter.hooks import Hooks
from rulekeeper.adapter.log import MkDocsLog, as_problem, failures_refused, in_docs
from rulekeeper.adapter.material import prepare_material
from rulekeeper.adapter.public_pages import PublicPages
from rulekeeper.adapter.shell import MaterialShell
from rulekeeper.publish.plan import Plan
from rulekeeper.publish.theme import Themed
from rulekeeper.render.outputs import Files
from rulekeeper.render.shell.light_dark import without_light_dark


class MkDocsTheme:
    def __init__(self, config: MkDocsConfig) -> None:
        """The plugins' `on_config` must have run."""
        self._config = config

    @property
    def can_render_again(self) -> bool:
        """Whether it still works once its project is closed. Other plugins have then been shut down."""
        return not has_other_plugins(self._config)

    def render(self, plan: Plan, docs: frozenset[str]) -> Themed:
        config = self._config
        prepare_material(config)
        public = PublicPages(Path(config.config_file_path).parent)
        hooks = Hooks(plan, docs, public)
        serve_url = config.site_url if plan.site.settings.preview else None
        with TemporaryDirectory(prefix="rulekeeper-") as folder, MkDocsLog() as log:
            with _redirected(config, folder, hooks), failures_refused(config, log):
                run_mkdocs(config, serve_url=serve_url)
            files = hooks.files.uncopied | _files_in(Path(folder))
            files |= without_light_dark(files, config.extra_css)
        public.forget_others()
        return Themed(
            MaterialShell(config, hooks.environment, hooks.nav, hooks.files),
            files,
            {file.dest_uri: in_docs(file, config) for file in hooks.files if file.dest_uri in files},
            public.problems + [as_problem(message, hooks.files, config) for message in log.messages],
        )


@contextmanager
def _redirected(config: MkDocsConfig, folder: str, hooks: Hooks) -> Iterator[None]:
    """Sets MkDocs to write into the folder, with the hooks in our plugin's place, and to judge nothing."""
    plugins = PluginCollection()
    for name, plugin in config.plugins.items():
        plugins[name] = hooks if name == PLUGIN else plugin
    plugins.events["config"].clear()
    with ExitStack() as restore:
        for name, value in {"site_dir": folder, "plugins": plugins, "strict": False}.items():
            restore.callback(config.__setitem__, name, config[name])
            config[name] = value
        yield


def _files_in(folder: Path) -> Files:
    found = (file for file in sorted(folder.rglob("*")) if file.is_file())
    return {file.relative_to(folder).as_posix(): partial(bytes, file.read_bytes()) for file in found}
