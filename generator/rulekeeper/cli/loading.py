"""The project in the current folder. The imports wait, because `odds 2D6` and `--help` need no project."""

from pathlib import Path
from typing import TYPE_CHECKING

from rulekeeper.problems import Refusal

if TYPE_CHECKING:
    from rulekeeper.compiler import Compiled
    from rulekeeper.model.site import Site
    from rulekeeper.read.shelf import Shelf


def start_reading() -> "Shelf":
    """Loading MkDocs takes as long as reading a thousand rules, so another core reads them meanwhile."""
    from rulekeeper.project import HISTORY, RULES
    from rulekeeper.read.scan import scan
    from rulekeeper.read.shelf import Shelf

    root = Path.cwd()
    shelf = Shelf(root)
    files = [*scan(root, root / RULES, skip=HISTORY)[0], *scan(root, root / "docs")[0]]
    shelf.start([file for file in files if file.is_markdown])
    return shelf


def compile_here() -> "Compiled":
    shelf = start_reading()
    from rulekeeper.adapter.commands import compile_project

    return compile_project(shelf)


def load_site() -> "Site":
    compiled = compile_here()
    if errors := [problem for problem in compiled.problems if problem.severity == "error"]:
        raise Refusal(*errors)
    return compiled.site
