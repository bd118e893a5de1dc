"""One folder of Markdown, set up as a project of each generator."""

import os
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from benchmarks.corpus import write_corpus
from benchmarks.peers import Peers

_MATERIAL = "site_name: Rules\ntheme:\n  name: material\n  features: [navigation.prune]\n"
# What Zensical turns on by default. Without them Material shows no callouts, footnotes or headings' links.
_EXTENSIONS = """markdown_extensions: [abbr, admonition, attr_list, def_list, footnotes, md_in_html,
  toc: {permalink: true}, pymdownx.arithmatex, pymdownx.betterem, pymdownx.caret, pymdownx.details,
  pymdownx.emoji, pymdownx.highlight, pymdownx.inlinehilite, pymdownx.keys, pymdownx.magiclink, pymdownx.mark,
  pymdownx.smartsymbols, pymdownx.superfences, pymdownx.tabbed, pymdownx.tasklist, pymdownx.tilde]
"""
_ZENSICAL = "site_name: Rules\ntheme:\n  features: [navigation.prune]\n"
_RULEKEEPER = "site_name: Rules\nsite_url: https://example.org/\ntheme: material\nplugins: [rulekeeper]\n"
_HUGO = 'title = "Rules"\ndisableKinds = ["taxonomy", "term", "rss"]\npublishDir = "site"\n'
_HUGO_PAGE = "<!doctype html><title>{{ .Title }}</title>{{ .TableOfContents }}{{ .Content }}"


class Contender(NamedTuple):
    name: str
    folder: Path
    sources: Path
    build: list[str]
    serve: list[str]  # takes the port as {port}
    pages: str  # where the sources' pages are on its site

    @property
    def environment(self) -> dict[str, str]:
        # An installed package has its bytecode, and a checkout gets it on the first run.
        return {**os.environ, "RULEKEEPER_CACHE": str(self.folder / ".cache"), "PYTHONDONTWRITEBYTECODE": ""}

    def forget(self) -> None:
        """Leaves the sources, and of our cache only what is the same for every project, like .pyc files."""
        cached = [path for path in self.folder.glob(".cache/*") if path.name not in ("templates", "bench")]
        for path in (self.folder / "site", self.sources / "_history", self.folder / "resources", *cached):
            shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)


def rulekeeper(folder: Path, corpus: Path) -> Contender:
    _set_up(folder, corpus, "rules_src", {"mkdocs.yml": _RULEKEEPER, "docs/index.md": "# Rules\n"})
    ours = [sys.executable, "-m", "rulekeeper"]
    serve = [*ours, "serve", "--port", "{port}"]
    return Contender("Rulekeeper", folder, folder / "rules_src", [*ours, "build"], serve, "rules/")


def seeded(scratch: Path, rules: int) -> Contender:
    write_corpus(scratch / "corpus", rules)
    return rulekeeper(scratch / "seeded", scratch / "corpus")


def shipped(scratch: Path) -> Contender:
    """A copy of this repository's own site."""
    repository = Path(__file__).parents[1]
    ours = rulekeeper(scratch / "shipped", repository / "rules_src")
    shutil.copytree(repository / "docs", ours.folder / "docs", dirs_exist_ok=True)
    shutil.copy(repository / "mkdocs.yml", ours.folder)
    return ours


def contenders(folder: Path, corpus: Path, peers: Peers) -> list[Contender]:
    found = [rulekeeper(folder / "rulekeeper", corpus)]
    for name, command, configuration in (
        ("Zensical", peers.zensical, _ZENSICAL),
        ("Material", [sys.executable, "-m", "mkdocs"], _MATERIAL + _EXTENSIONS),
        ("Bare Material", [sys.executable, "-m", "mkdocs"], _MATERIAL),
    ):
        own = _set_up(folder / name, corpus, "docs", {"mkdocs.yml": configuration})
        serve = [*command, "serve", "-a", "127.0.0.1:{port}"]
        found.append(Contender(name, own, own / "docs", [*command, "build"], serve, ""))
    own = _set_up(folder / "Hugo", corpus, "content", {"hugo.toml": _HUGO, "layouts/all.html": _HUGO_PAGE})
    for index in list(own.glob("content/**/index.md")):  # Hugo would take its neighbours for attachments
        index.rename(index.with_name("_index.md"))
    return [*found, Contender("Hugo", own, own / "content", peers.hugo, [], "")]


def _set_up(folder: Path, corpus: Path, sources: str, files: dict[str, str]) -> Path:
    shutil.copytree(corpus, folder / sources)
    for index in list((folder / sources).glob("*/**/index.md")):  # Zensical refuses a.md beside a/index.md
        index.parent.with_name(f"{index.parent.name}.md").unlink(missing_ok=True)
    for path, text in files.items():
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_text(text, "utf-8")
    return folder
