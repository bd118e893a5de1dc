"""One folder of Markdown, set up as a project of each generator."""

import os
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from benchmarks.corpus import name_seasons, write_corpus
from benchmarks.peers import Peers

# The peers' fastest set-up that still has tables, links to headings, a menu and search.
_PEER = "site_name: Rules\nmarkdown_extensions: [tables, toc]\ntheme:\n  features: [navigation.prune]\n"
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

    def forget(self, *, history: bool = True) -> None:
        """Leaves the sources, and of our cache only what is the same for every project, like .pyc files."""
        cached = [path for path in self.folder.glob(".cache/*") if path.name not in ("templates", "bench")]
        recorded = [self.sources / "_history"] * history
        for path in (self.folder / "site", self.folder / "resources", *recorded, *cached):
            shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)


def rulekeeper(folder: Path, corpus: Path) -> Contender:
    _set_up(folder, corpus, "rules_src", {"mkdocs.yml": _RULEKEEPER, "docs/index.md": "# Rules\n"})
    ours = [sys.executable, "-m", "rulekeeper"]
    serve = [*ours, "serve", "--port", "{port}"]
    return Contender(
        "Rulekeeper", folder, folder / "rules_src", [*ours, "build", "--record"], serve, "rules/"
    )


def seeded_corpus(scratch: Path, rules: int) -> Path:
    """Writes the seeded corpus, with one season of its first game."""
    write_corpus(scratch / "corpus", rules)
    name_seasons(scratch / "corpus/game-1", 1)
    return scratch / "corpus"


def real_corpus(scratch: Path, site: Path) -> Path:
    """Copies a site's Markdown. Its pictures stay behind, as the peers would copy even those not shown."""
    for file in site.rglob("*.md"):
        path = file.relative_to(site)
        is_refused = (file.with_suffix("") / "index.md").exists()  # Zensical stops at a.md beside a/index.md
        if not (is_refused or any(part.startswith(".") for part in path.parts)):
            (scratch / "corpus" / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, scratch / "corpus" / path)
    return scratch / "corpus"


def seeded(scratch: Path, rules: int) -> Contender:
    return rulekeeper(scratch / "seeded", seeded_corpus(scratch, rules))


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
        ("Zensical", peers.zensical, _PEER),
        ("Material", [sys.executable, "-m", "mkdocs"], _PEER + "  name: material\n"),
    ):
        own = _set_up(folder / name, corpus, "docs", {"mkdocs.yml": configuration})
        _copy_seasons(own / "docs")
        serve = [*command, "serve", "-a", "127.0.0.1:{port}"]
        found.append(Contender(name, own, own / "docs", [*command, "build"], serve, ""))
    own = _set_up(folder / "Hugo", corpus, "content", {"hugo.toml": _HUGO, "layouts/all.html": _HUGO_PAGE})
    _copy_seasons(own / "content")
    for index in list(own.glob("content/**/index.md")):  # Hugo would take its neighbours for attachments
        index.rename(index.with_name("_index.md"))
    return [*found, Contender("Hugo", own, own / "content", peers.hugo, [], "")]


def _copy_seasons(sources: Path) -> None:
    """With another tool, a keeper freezes a season by copying the game's folder."""
    for index in list(sources.glob("*/index.md")):
        if index.read_bytes().startswith(b"---\nseasons:"):
            shutil.copytree(index.parent, sources / "seasons" / index.parent.name)


def _set_up(folder: Path, corpus: Path, sources: str, files: dict[str, str]) -> Path:
    shutil.copytree(corpus, folder / sources)
    for path, text in files.items():
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_text(text, "utf-8")
    return folder
