"""Our pages as MkDocs knows pages, so that `nav` and docs/ can name them and the theme can show them."""

from collections.abc import Iterable, Sequence
from functools import partial
from html import escape
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink, TableOfContents

from rulekeeper.adapter.configuration import has_other_plugins
from rulekeeper.render import outputs
from rulekeeper.render.page import ContentsEntry, ThemedPage
from rulekeeper.render.place import encoded


class SiteFiles(Files):
    """MkDocs can look our pages up here, but does not build them: we do, and only on demand in a preview."""

    def __init__(self, files: Iterable[File], themed: Sequence[ThemedPage], config: MkDocsConfig) -> None:
        super().__init__(files)
        self._config = config
        self.generated: dict[str, File] = {}
        self.uncopied: outputs.Files = {}
        self._by_name: dict[str, File] = {}
        for page in themed:
            name = f"rules/{page.source}" if page.source else f"{page.address}index.md"
            file = File(name, None, config.site_dir, True, dest_uri=f"{page.address}index.html")
            file.inclusion, file.edit_uri = InclusionLevel.INCLUDED, None
            self.generated[page.address] = file
            self._by_name |= dict.fromkeys((name, page.address, page.address.rstrip("/")), file)

    def get_file_from_path(self, path: str) -> File | None:
        return super().get_file_from_path(path) or self._by_name.get(path)

    def copy_static_files(self, dirty: bool = False, **options: Any) -> None:
        """Notes the static files for the build to copy, or copies them if another plugin is in use."""
        if has_other_plugins(self._config):
            super().copy_static_files(dirty, **options)
            return
        for file in self:
            if not file.is_documentation_page() and file.inclusion.is_included():
                self.uncopied[file.dest_uri] = partial(getattr, file, "content_bytes")

    def page_of(self, themed: ThemedPage) -> Page:
        """MkDocs has made it already if `nav` names it, perhaps with a title of its own."""
        file = self.generated[themed.address]
        page = file.page or Page(None, file, self._config)
        page.title = page.title or escape(themed.title)  # Material's templates escape nothing
        return page


def table_of_contents(entries: Sequence[ContentsEntry]) -> TableOfContents:
    top: list[AnchorLink] = []
    above: list[AnchorLink] = []
    for entry in entries:
        link = AnchorLink(escape(entry.title), encoded("", entry.fragment)[1:], entry.level)
        while above and above[-1].level >= entry.level:
            above.pop()
        (above[-1].children if above else top).append(link)
        above.append(link)
    return TableOfContents(top)
