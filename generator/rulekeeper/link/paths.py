"""Finds the page or picture that a path means, however the tool it was written for spelled it."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Generic, TypeVar

from rulekeeper.link.places import Miss, ambiguous
from rulekeeper.link.suggestions import Suggestions
from rulekeeper.model.names import name_key

T = TypeVar("T")
_Key = tuple[str, ...]
_PAGE_ENDING = re.compile(r"(?:(?:^|/)(?:_?index|readme))?(?:\.md|\.mdx|\.markdown|\.html)?$")
_INDEX = re.compile(r"/(?:_?index|readme)\.\w+$", re.IGNORECASE)
_NUMBERING = re.compile(r"^\d+[-_. ]+(?=\D)")  # Docusaurus leaves it out of addresses
_SOURCE_FOLDERS = ("docs", "src", "content", "book", "wiki", "pages")


@lru_cache(maxsize=65536)
def path_key(path: str) -> _Key:
    """Returns one key for `Combat/01-Cover.md`, `combat/cover/` and `combat/cover/index.html`."""
    stem = _PAGE_ENDING.sub("", name_key(path).rstrip("/"), count=1)
    return tuple(_NUMBERING.sub("", part) for part in stem.split("/") if part)


class Paths(Generic[T]):
    """Files by their path from the project's folder."""

    def __init__(self, files: Iterable[tuple[str, T]]) -> None:
        self._exact = dict(files)

    @cached_property
    def _by_ending(self) -> dict[_Key, list[str]]:
        endings = defaultdict(list)
        for file in self._exact:
            key = path_key(file)
            for start in range(len(key)):
                endings[key[start:]].append(file)
        return endings

    @cached_property
    def _suggestions(self) -> Suggestions:
        return Suggestions(posixpath.basename(file) for file in self._exact)

    def find(self, path: str, origin: str) -> T | None:
        """Looks beside the origin, then beside its page, then for the nearest file that ends so."""
        folder = origin.rpartition("/")[0]
        if not path.startswith("/"):
            beside = posixpath.normpath(f"{folder}/{path}")
            if beside in self._exact:
                return self._exact[beside]
            beside_page = posixpath.normpath(posixpath.join(posixpath.splitext(origin)[0], path))
            for key in (path_key(beside), path_key(beside_page)):
                if found := [
                    file for file in self._by_ending.get(key, ()) if len(path_key(file)) == len(key)
                ]:
                    return self._nearest(path, found, origin)
            if path.startswith("."):
                return None
        key = path_key(path)
        if not key:  # "/" is the front page of the site that was copied in
            return self.find("/".join([".", *[".."] * (folder.count("/"))]), origin)
        if found := self._by_ending.get(key, []):
            whole = [file for file in found if len(path_key(file)) - len(key) <= 2]
            return self._nearest(path, whole if whole and path.startswith("/") else found, origin)
        return self._without_site_prefix(key, path, origin)

    def _without_site_prefix(self, key: _Key, path: str, origin: str) -> T | None:
        """Finds a path by dropping its first folders.

        `/docs/combat/cover`: the rest must name a folder too, or be whole in rules_src or a game.
        """
        is_from_root = path.startswith("/") or key[0] in _SOURCE_FOLDERS
        for start in range(1, len(key)):
            rest = key[start:]
            found = self._by_ending.get(rest, [])
            whole = [file for file in found if len(path_key(file)) - len(rest) <= 2]
            if found := (whole or found) if len(rest) > 1 else whole * is_from_root:
                return self._nearest(path, found, origin)
        return None

    def _nearest(self, path: str, files: list[str], origin: str) -> T:
        shared = {file: len(posixpath.commonpath([file, origin])) for file in files}
        most = max(shared.values())
        nearest = [file for file in files if shared[file] == most]
        if len(nearest) > 1 and path.endswith("/"):  # gangs/ is the folder, even with gangs.md beside it
            nearest = [file for file in nearest if _INDEX.search(file)] or nearest
        if len(nearest) > 1:
            raise ambiguous(path, nearest, "give the whole path from this file, with its ending")
        return self._exact[nearest[0]]

    def miss(self, path: str, origin: str) -> Miss:
        if posixpath.normpath(posixpath.join(posixpath.dirname(origin), path)).startswith("../"):
            return Miss(f'"{path}" is outside the project', "copy the file into rules_src", "outside-project")
        name = posixpath.basename(path.rstrip("/"))
        namesakes = self._by_ending.get(path_key(name), [])
        if namesakes:
            hint = f'did you mean "{posixpath.relpath(namesakes[0], posixpath.dirname(origin))}"?'
        else:
            hint = self._suggestions.hint(
                name, "check its spelling, and that it is in rules_src and no draft"
            )
        return Miss(f'there is no file "{path}"', hint)
