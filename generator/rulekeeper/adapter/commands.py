"""What the `rulekeeper` command asks of MkDocs."""

from mkdocs.config.defaults import MkDocsConfig

from rulekeeper.adapter.configuration import PLUGIN, load_configuration, project_of
from rulekeeper.adapter.plugin import RulekeeperPlugin
from rulekeeper.adapter.run import Options, Run
from rulekeeper.compiler import Compiled, Compiler
from rulekeeper.read.shelf import Shelf


def compile_project(shelf: Shelf | None = None) -> Compiled:
    return Compiler(shelf).compile(project_of(load_configuration()))


def build(config: MkDocsConfig, options: Options, compiler: Compiler) -> Run:
    from mkdocs.commands import build as mkdocs

    plugin = config.plugins[PLUGIN]
    assert isinstance(plugin, RulekeeperPlugin)
    config.plugins.on_startup(command="serve" if options.preview else "build", dirty=False)
    plugin.options, plugin.compiler = options, compiler
    try:
        mkdocs.build(config)
    finally:
        config.plugins.on_shutdown()
    return plugin.run
