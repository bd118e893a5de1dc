"""Which files are only parts for others to include, and so have no page of their own."""

import posixpath
from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import PurePosixPath
from urllib.parse import unquote

from rulekeeper.model.document import Document
from rulekeeper.model.source import INDEX_NAMES
from rulekeeper.read.ordering import is_contents


def unused_parts(
    public: Mapping[str, Document], included: Collection[str], drafts: Callable[[], Iterable[str]]
) -> set[str]:
    """Returns the paths of the parts that no published file includes. `drafts` gives each draft's text.

    Some tools mark a part by a leading underscore, but people also use one to sort a page first. So such a
    file is a part only if it has no heading, if a draft names it, or if others so named are included.
    """
    marked = [
        path
        for path, document in public.items()
        if _has_underscore(path) and path not in included and not is_contents(document)
    ]
    if not (unused := needing_no_page(public, marked)) or any(map(_has_underscore, included)):
        return unused
    drafted = "\n".join(drafts())
    return {path for path in unused if _is_untitled(public[path]) or posixpath.basename(path) in drafted}


def needing_no_page(public: Mapping[str, Document], paths: Collection[str]) -> set[str]:
    """Returns the paths that are no folder's own page, and that no reference seems to name."""
    if not paths:
        return set()
    sections = (section for document in public.values() for section in document.sections)
    targets = (reference.target for section in sections for reference in section.references)
    names = {*INDEX_NAMES, *(_stem(unquote(target.partition("#")[0])) for target in targets)}
    return {path for path in paths if _stem(path) not in names}


def _stem(path: str) -> str:
    return PurePosixPath(path).stem.casefold()


def _has_underscore(path: str) -> bool:
    return posixpath.basename(path).startswith("_")


def _is_untitled(document: Document) -> bool:
    """Whether its only title is its file's name. A heading that the author typed has a fragment."""
    return not document.front.title and not any(section.slugs for section in document.sections)
