"""The author's order of files and folders, however the tool that they were written for recorded it."""

import posixpath
import re
from collections.abc import Iterable, Sequence
from math import inf
from pathlib import Path
from urllib.parse import unquote

from rulekeeper.model.document import Document, FrontMatter
from rulekeeper.problems import Report
from rulekeeper.read.scan import SourceFile
from rulekeeper.read.text import read_text

CATEGORY_FILES = ("_category_.json", "_category_.yml", "_category_.yaml")
_CONTENTS_FILES = ("SUMMARY.md", "_sidebar.md")
_LONGEST_LABEL = 60

# A file's place in a table of contents, its `order`, whether it is the glossary, and its name.
_Place = tuple[float, float, bool, list[str]]
SortKey = tuple[_Place, ...]  # its parents' places, then its own


def read_category(file: SourceFile, report: Report) -> Document:
    """Reads Docusaurus' name and position for a folder, as a document without sections."""
    from rulekeeper.read.yaml_text import compose

    found = Report(file.file)
    root = compose((read_text(Path(file.location), found) or "").replace("\t", " "), found, 1)
    for problem in found.problems:  # the rules are whole without it
        report.warn(problem.code, problem.line, problem.message, problem.hint)
    pairs = root.value if root and root.tag.endswith(":map") else []
    given = {key.value: node.value for key, node in pairs if key.id == node.id == "scalar"}
    position = given.get("position", "")
    order = float(position) if re.fullmatch(r"-?\d{1,9}(\.\d+)?", position) else None
    return Document(file.path, given.get("label", ""), FrontMatter(order=order), ())


def is_contents(document: Document) -> bool:
    """Whether it is a table of contents, as for mdBook, GitBook or Docsify, with no prose to lose."""
    if posixpath.basename(document.path) not in _CONTENTS_FILES:
        return False
    links = [reference for section in document.sections for reference in section.references]
    clauses = [clause for section in document.sections for clause in section.clauses]
    lines = {link.line for link in links}
    unlinked = [clause.text for clause in clauses if clause.line not in lines]
    is_prose = any(len(text) > _LONGEST_LABEL or text.endswith(".") for text in unlinked)
    return len(unlinked) < len(lines) and not is_prose


class Ordering:
    def __init__(self, contents: Iterable[Document]) -> None:
        self._ranks: dict[str, int] = {}  # of each listed file, and of the folders above it
        for document in contents:
            folder = posixpath.dirname(document.path)
            for reference in (link for section in document.sections for link in section.references):
                listed = unquote(reference.target.partition("#")[0]).lstrip("/")
                path = _without_ending(posixpath.normpath(posixpath.join(folder, listed)))
                while len(path) > len(folder):
                    self._ranks.setdefault(path, len(self._ranks))
                    path = posixpath.dirname(path)

    def keys(self, siblings: Sequence[tuple[str, str, FrontMatter]]) -> list[SortKey]:
        """Returns a sort key for each sibling. A page follows the sibling that is its `parent`."""
        places = [self._place(path, front) for path, _, front in siblings]
        by_title = {title: number for number, (_, title, _) in enumerate(siblings)}
        keys = []
        for number in range(len(siblings)):
            chain = [number]
            while (parent := by_title.get(siblings[chain[0]][2].parent or "", number)) not in chain:
                chain.insert(0, parent)
            keys.append(tuple(places[link] for link in chain))
        return keys

    def _place(self, path: str, front: FrontMatter) -> _Place:
        """Sorts by the table of contents, then `order`, then name, with 2 before 10 and the glossary last."""
        stem = _without_ending(path)
        name = posixpath.basename(stem)
        words = [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name)]
        order = inf if front.order is None else front.order
        return self._ranks.get(stem, inf), order, name == "glossary", words


def _without_ending(path: str) -> str:
    return re.sub(r"\.(?:mdx?|markdown)$", "", path.casefold())
