"""The project in the current folder. The imports wait, because `odds 2D6` and `--help` need no project."""

from pathlib import Path
from typing import TYPE_CHECKING

from rulekeeper.problems import Refusal

if TYPE_CHECKING:
    from rulekeeper.compiler import Compiled
    from rulekeeper.model.site import Site
    from rulekeeper.read.cache import ReadCache


def start_reading() -> "ReadCache":
    """Loading MkDocs takes as long as reading a thousand rules, so another core reads them meanwhile."""
    from rulekeeper.project import HISTORY, RULES
    from rulekeeper.read.cache import ReadCache
    from rulekeeper.read.scan import scan

    root = Path.cwd()
    read_cache = ReadCache(root)
    files = [*scan(root, root / RULES, skip=HISTORY)[0], *scan(root, root / "docs")[0]]
    read_cache.start([file for file in files if file.is_markdown])
    return read_cache


def compile_here() -> "Compiled":
    read_cache = start_reading()
    from rulekeeper.adapter.configuration import load_configuration, project_of
    from rulekeeper.compiler import Compiler

    return Compiler(read_cache).compile(project_of(load_configuration()))


def load_site() -> "Site":
    compiled = compile_here()
    if errors := [problem for problem in compiled.problems if problem.severity == "error"]:
        raise Refusal(*errors)
    return compiled.site
