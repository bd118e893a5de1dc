"""One build, from compiling to publishing. Nothing is recorded or replaced unless all of it succeeds."""

import gc
import os
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from msgspec import Struct
from msgspec.structs import replace

from rulekeeper import history
from rulekeeper.adapter import manual
from rulekeeper.adapter.configuration import project_of
from rulekeeper.adapter.log import MkDocsLog, as_problem, in_docs
from rulekeeper.adapter.navigation import with_rules
from rulekeeper.adapter.pages import SiteFiles
from rulekeeper.adapter.shell import Shell
from rulekeeper.adapter.template_names import template_names
from rulekeeper.adapter.theme import prepare_theme
from rulekeeper.compiler import Compiler
from rulekeeper.model.site import Site
from rulekeeper.problems import Problem, Refusal, as_text, counted, fails
from rulekeeper.project import HISTORY, RULES
from rulekeeper.publish.staging import Staging
from rulekeeper.publish.writer import Writer
from rulekeeper.render import outputs
from rulekeeper.render.chapter.home import home_html
from rulekeeper.render.page import ThemedPage
from rulekeeper.render.place import Place


class Options(Struct, frozen=True):
    record: bool = False
    locked: bool = False
    preview: bool = False
    under_mkdocs: bool = False  # MkDocs then prints its own log, and must be stopped in its own way
    theme_only: bool = False  # builds docs/ and the theme, and leaves our files to be rendered on request


class Run:
    def __init__(self, config: MkDocsConfig, options: Options, compiler: Compiler) -> None:
        self.config, self.options, self.compiler = config, options, compiler
        self.project = project_of(config, preview=options.preview)
        self._cleanup = ExitStack()
        prepare_theme(config)

    def start(self) -> None:
        if self.options.preview:
            gc.collect()  # the run before this, which the compiler's pauses keep from being collected
        else:
            self._cleanup.enter_context(self.project.lock())
        compiled = self.compiler.compile(self.project)
        self.site, self._docs, self.problems = compiled.site, compiled.docs, list(compiled.problems)
        if self.options.record and hasattr(self.site.history, "recording"):
            self.site = replace(self.site, history=replace(self.site.history, recording=True))
        if self.options.locked and not fails(self.problems) and not history.is_recorded(self.site.history):
            hint = f"run rulekeeper build --record, and commit the new file in {RULES}/{HISTORY}"
            message = "the rules have changed since they were last recorded"
            self.problems.append(Problem("error", "not-recorded", f"{RULES}/{HISTORY}", 1, message, hint))
        if not self.options.theme_only:
            self._stop_on_problems()
        self._log = MkDocsLog()
        self._cleanup.callback(self._log.stop)
        self._staging = Staging(
            Path(self.config.site_dir), self.project.cache("preview" if self.options.preview else "site")
        )
        self._cleanup.callback(self._staging.discard)
        self._cleanup.callback(setattr, self.config, "site_dir", self.config.site_dir)
        self._theme_folder = self._staging.folder / ".mkdocs"
        self.config.site_dir = str(self._theme_folder)

    def add_pages(self, files: Files) -> Files:
        self.themed = outputs.themed_pages(self.site)
        ours = {f"{page.address}index.html" for page in self.themed}
        # MkDocs would follow a link out of the project, and knows nothing of `draft: true`.
        kept = [file for file in files if file.src_dir != self.config.docs_dir or file.src_uri in self._docs]
        for file in kept:
            if file.dest_uri in ours or file.dest_uri.startswith(("r/", "search/")):
                message = f"Rulekeeper needs the address {file.url} for a page of its own"
                raise Refusal(
                    Problem("error", "same-address", in_docs(file, self.config), 1, message, "rename it")
                )
        self._writer = Writer(self.site, self._staging)
        if not self.options.theme_only:
            self._writer.start(self.themed, self.project.cache("search"))
            self._cleanup.callback(self._writer.stop)
        self.files = SiteFiles(kept, self.themed, self.config)
        return self.files

    def add_to_navigation(self, nav: Navigation) -> Navigation:
        pages = {page.address: self.files.page_of(page) for page in self.themed}
        self._nav = with_rules(nav, self.site.root, self.themed, pages)
        return self._nav

    def manual_markdown(self, markdown: str, page: Page) -> str:
        """Line numbers count the front matter, which MkDocs has taken off."""
        missing = page.file.content_string.count("\n") - markdown.count("\n")
        return manual.with_placeholders("\n" * missing + markdown, self.site, page.file.src_uri).lstrip("\n")

    def manual_html(self, html: str, page: Page) -> str:
        html = manual.with_calculators(html, self.site, page.file.src_uri)
        return (
            html + str(home_html(Place(self.site, ""), self.themed))
            if page.file.dest_uri == "index.html"
            else html
        )

    def use_environment(self, environment: Environment) -> None:
        environment.globals.update(template_names(self.config, self.site.settings, self._nav))
        self._shell = Shell(self.config, environment, self._nav, self.files)

    def page_files(self, site: Site, themed: list[ThemedPage]) -> outputs.Files:
        """The site may be a later one than was built, if it has the same pages."""
        return {f"{page.address}index.html": partial(self._shell.render, site, page) for page in themed}

    def finish(self) -> None:
        self.mkdocs_problems = [as_problem(message, self.files, self.config) for message in self._log.stop()]
        self.problems += self.mkdocs_problems
        self._writer.adopt(self._theme_folder)
        if not self.options.theme_only:
            self._stop_on_problems()
            if self.problems:
                print(as_text(self.problems), file=sys.stderr)
            self._writer.finish(self.page_files(self.site, self.themed), self._shell.basis())
        if self.options.record and (summary := history.record(self.project.history, self.site.history)):
            print(summary, file=sys.stderr)
        self._writer.publish()
        self.close()
        if not self.options.preview:
            print(
                f"Built {_contents(self.site)} into {os.path.relpath(self.config.site_dir)}", file=sys.stderr
            )
            if not self.options.record and not history.is_recorded(self.site.history):
                print(
                    "Changes are not recorded yet. Before you publish: rulekeeper build --record",
                    file=sys.stderr,
                )

    def close(self) -> None:
        self._cleanup.close()

    def _stop_on_problems(self) -> None:
        if fails(self.problems, strict=self.config.strict):
            raise Refusal(*self.problems)


def _contents(site: Site) -> str:
    terms = sum(rule.chapter.kind == "glossary" for rule in site.rules.values())
    rules = counted(len(site.rules) - terms, "rule")
    return f"{rules} and {counted(terms, 'term')}" if terms else rules
