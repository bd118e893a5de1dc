"""What the `rulekeeper` command asks of MkDocs."""

from jinja2 import TemplateError
from mkdocs.config.defaults import MkDocsConfig

from rulekeeper.adapter.configuration import PLUGIN, load_configuration, project_of
from rulekeeper.adapter.log import template_problem
from rulekeeper.adapter.plugin import RulekeeperPlugin
from rulekeeper.adapter.run import Options, Run
from rulekeeper.compiler import Compiled, Compiler
from rulekeeper.problems import Refusal
from rulekeeper.read.cache import ReadCache


def compile_project(read_cache: ReadCache | None = None) -> Compiled:
    return Compiler(read_cache).compile(project_of(load_configuration()))


def build(config: MkDocsConfig, options: Options, compiler: Compiler) -> Run:
    from mkdocs.commands import build as mkdocs

    plugin = config.plugins[PLUGIN]
    assert isinstance(plugin, RulekeeperPlugin)
    config.plugins.on_startup(command="serve" if options.preview else "build", dirty=False)
    plugin.options, plugin.compiler = options, compiler
    try:
        mkdocs.build(config)
    except TemplateError as error:
        if not config.theme.custom_dir:
            raise
        raise Refusal(template_problem(error, config.theme.custom_dir)) from None
    finally:
        config.plugins.on_shutdown()
    return plugin.run
