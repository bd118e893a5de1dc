"""What MkDocs is told while it renders docs/: our pages, our menu and the manual's calculators."""

from jinja2 import Environment
from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils.templates import TemplateContext

from rulekeeper.adapter import manual
from rulekeeper.adapter.navigation import with_rules
from rulekeeper.adapter.pages import SiteFiles
from rulekeeper.adapter.template_names import template_names
from rulekeeper.publish.plan import Plan
from rulekeeper.render.chapter.home import home_html
from rulekeeper.render.place import Place


class Hooks(BasePlugin[LegacyConfig]):
    # MkDocs makes these and shows them only to hooks. The page shell needs them afterwards.
    files: SiteFiles
    nav: Navigation
    environment: Environment

    def __init__(self, plan: Plan, docs: frozenset[str]) -> None:
        self._site, self._pages, self._docs = plan.site, list(plan.pages.values()), docs

    @event_priority(-100)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        # MkDocs would follow a link out of the project, and knows nothing of `draft: true`.
        kept = [file for file in files if file.src_dir != config.docs_dir or file.src_uri in self._docs]
        self.files = SiteFiles(kept, self._pages, config)
        return self.files

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> Navigation:
        pages = {page.address: self.files.page_of(page) for page in self._pages}
        self.nav = with_rules(nav, self._site.root, self._pages, pages)
        return self.nav

    def on_page_markdown(self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        # Line numbers count the front matter, which MkDocs has taken off.
        missing = page.file.content_string.count("\n") - markdown.count("\n")
        return manual.with_placeholders("\n" * missing + markdown, self._site, page.file.src_uri).lstrip("\n")

    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        html = manual.with_calculators(html, self._site, page.file.src_uri)
        is_home = page.file.dest_uri == "index.html"
        return html + str(home_html(Place(self._site, ""), self._pages)) if is_home else html

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        env.globals.update(template_names(config, self._site.settings, self.nav))
        self.environment = env

    def on_template_context(
        self, context: TemplateContext, /, *, template_name: str, config: MkDocsConfig
    ) -> None:
        """Adds our pages to the sitemap."""
        context["pages"] = [*context["pages"], *self.files.generated.values()]
