"""Opens the project in the current folder for one of our own commands."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from rulekeeper.adapter.configuration import PLUGIN, load_configuration, project_of
from rulekeeper.adapter.log import MkDocsLog, failures_refused
from rulekeeper.adapter.theme import MkDocsTheme
from rulekeeper.project import Project


@contextmanager
def open_project(*, strict: bool = False, preview: bool = False) -> Iterator[tuple[Project, MkDocsTheme]]:
    """Starts and shuts down the keeper's other plugins as MkDocs' own commands would. Raises Refusal."""
    config = load_configuration(strict=strict or None)
    config.plugins.events["config"].remove(config.plugins[PLUGIN].on_config)  # it would build the site
    config.plugins.on_startup(command="serve" if preview else "build", dirty=False)
    try:
        with MkDocsLog() as log, failures_refused(config, log):
            config = config.plugins.on_config(config)
        project = project_of(config, preview=preview)
        yield replace(project, site=None) if preview else project, MkDocsTheme(config)
    finally:
        config.plugins.on_shutdown()
