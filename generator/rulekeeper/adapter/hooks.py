"""What MkDocs is told while it renders docs/: our pages, our menu and the manual's calculators."""

from pathlib import Path
from unicodedata import normalize

from jinja2 import Environment
from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils.templates import TemplateContext

from rulekeeper.adapter import manual
from rulekeeper.adapter.log import in_docs
from rulekeeper.adapter.navigation import with_rules
from rulekeeper.adapter.pages import SiteFiles
from rulekeeper.adapter.public_pages import PublicPages
from rulekeeper.adapter.template_names import template_names
from rulekeeper.problems import Report
from rulekeeper.publish.plan import Plan
from rulekeeper.read.text import read_text
from rulekeeper.render.chapter.home import home_html
from rulekeeper.render.place import Place


class Hooks(BasePlugin[LegacyConfig]):
    # MkDocs makes these and shows them only to hooks. The page shell needs them afterwards.
    files: SiteFiles
    nav: Navigation
    environment: Environment

    def __init__(self, plan: Plan, docs: frozenset[str], public: PublicPages) -> None:
        self._site, self._pages, self._docs = plan.site, list(plan.pages.values()), docs
        self._public = public

    @event_priority(1000)
    def _keep_what_is_public(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        """Drops what is private from docs/.

        It runs first, so that no other plugin sees a draft, a comment or a link out of the project.
        """
        docs = {file for file in files if file.src_dir == config.docs_dir}
        return Files(file for file in files if file not in docs or self._publish(file, config))

    @event_priority(-100)
    def _add_our_pages(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        self.files = SiteFiles(files, self._pages, config)
        return self.files

    on_files = CombinedEvent(_keep_what_is_public, _add_our_pages)

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> Navigation:
        pages = {page.address: self.files.page_of(page) for page in self._pages}
        self.nav = with_rules(nav, self._site.root, self._pages, pages)
        return self.nav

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

    def _publish(self, file: File, config: MkDocsConfig) -> bool:
        """Whether a file of docs/ may be published. If it is a page, it is left with only its public text."""
        path, location = normalize("NFC", file.src_uri), file.abs_src_path
        if path not in self._docs:
            return False
        if not (location and file.is_documentation_page() and file.inclusion.is_in_serve()):
            return True
        name = in_docs(file, config)
        source = read_text(Path(location), Report(name))  # the compiler has said what is wrong with it
        text = source and self._public.text(name, manual.with_placeholders(source, self._site, path))
        if text is not None:
            file.content_string, file.abs_src_path = text, location  # other plugins may need its place
        return text is not None
