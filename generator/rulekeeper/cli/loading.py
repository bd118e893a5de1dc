"""The project in the current folder. The imports wait, because `odds 2D6` and `--help` need no project."""

from pathlib import Path
from typing import TYPE_CHECKING

from rulekeeper.problems import Refusal

if TYPE_CHECKING:
    from rulekeeper.compiler import Compiled
    from rulekeeper.model.site import Site
    from rulekeeper.project import Project
    from rulekeeper.read.cache import ReadCache


def start_reading() -> "ReadCache":
    """Starts reading the sources on another core, since loading MkDocs takes as long as 1,000 rules."""
    from rulekeeper.project import HISTORY, RULES
    from rulekeeper.read.cache import ReadCache
    from rulekeeper.read.scan import scan

    root = Path.cwd()
    read_cache = ReadCache(root)
    files = [*scan(root, root / RULES, skip=HISTORY)[0], *scan(root, root / "docs")[0]]
    read_cache.start([file for file in files if file.is_markdown])
    return read_cache


def open_here() -> "tuple[Project, Compiled]":
    read_cache = start_reading()
    from rulekeeper.adapter.configuration import load_configuration, project_of
    from rulekeeper.compiler import Compiler

    project = project_of(load_configuration())
    return project, Compiler(read_cache).compile(project)


def load_site(season: str | None = None, game: str | None = None) -> "Site":
    """Returns the present rules, or the season of that name. Raises Refusal."""
    project, compiled = open_here()
    if errors := [problem for problem in compiled.problems if problem.severity == "error"]:
        raise Refusal(*errors)
    if season is None:
        return compiled.site
    from rulekeeper.seasons.catalogue import Catalogue

    return Catalogue(compiled.site, project).find(season, game).site
