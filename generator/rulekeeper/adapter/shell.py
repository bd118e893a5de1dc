"""Wraps one of our pages in the theme, as MkDocs would one of its own."""

from functools import cached_property
from html import escape

from jinja2 import Environment
from mkdocs.commands.build import get_context
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.nav import Navigation

from rulekeeper.adapter.configuration import has_other_plugins
from rulekeeper.adapter.log import failures_refused
from rulekeeper.adapter.pages import SiteFiles, table_of_contents
from rulekeeper.model.site import Site
from rulekeeper.render.page import ThemedPage
from rulekeeper.render.place import Place
from rulekeeper.runtime.cache import cache_key


class MaterialShell:
    def __init__(
        self, config: MkDocsConfig, environment: Environment, nav: Navigation, files: SiteFiles
    ) -> None:
        self._config, self._environment, self._nav, self._files = config, environment, nav, files
        self._manual = files.documentation_pages()

    @cached_property
    def cache_key(self) -> str:
        config, theme = self._config, self._config.theme
        if theme.custom_dir or has_other_plugins(config):
            return ""
        settings = {name: value for name, value in config.items() if name not in ("plugins", "theme")}
        return cache_key(repr(settings), repr(dict(theme)), str(self._nav))

    def __call__(self, site: Site, themed: ThemedPage, /) -> str:
        config, page = self._config, self._files.page_of(themed)
        page.content = str(themed.content(Place(site, themed.address)))
        page.toc = table_of_contents(themed.contents())
        page.meta = {"title": escape(themed.title), "description": escape(themed.description)}
        page.active = True
        try:
            context = get_context(self._nav, self._manual, config, page)
            context = config.plugins.on_page_context(context, page=page, config=config, nav=self._nav)
            with failures_refused(config):
                html = self._environment.get_template("main.html").render(context)
            return config.plugins.on_post_page(html, page=page, config=config)
        finally:
            page.active = False
            page.content, page.toc = None, table_of_contents(())
