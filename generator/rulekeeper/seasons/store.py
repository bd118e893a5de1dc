"""The folder `_history/seasons/`. Every file is named by its content, so branches merge and seasons share."""

import codecs
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar, cast

import msgspec

from rulekeeper.history.digest import digest
from rulekeeper.history.store import sweep, write_whole
from rulekeeper.problems import Problem, Refusal
from rulekeeper.project import HISTORY, RULES
from rulekeeper.seasons.format import FORMAT, FrozenChapter, FrozenSeason

T = TypeVar("T")
_OBJECTS = "objects"
_RESTORE = "restore it from version control or a backup, and leave _history out of any search and replace"


class _Header(msgspec.Struct):
    format: int


class Store:
    """What is added stays in memory until `write`, so that a build can show a season before recording it."""

    def __init__(self, history: Path) -> None:
        self._folder = history / "seasons"
        self._chapters: dict[str, FrozenChapter] = {}
        self._new: dict[str, bytes | Path] = {}  # by path in the folder, in the order of writing

    def seasons(self) -> dict[str, FrozenSeason]:
        """Returns them by file name, the oldest first. Raises Refusal."""
        names = sorted(path.name for path in self._folder.glob("[!.]*.json"))
        return {name: self._read(name, FrozenSeason) for name in names}

    def chapter(self, name: str) -> FrozenChapter:
        """Reads a stored chapter. Raises Refusal."""
        if name not in self._chapters:
            chapter = self._chapters[name] = self._read(f"{_OBJECTS}/{name}", FrozenChapter)
            for file in _files_of(chapter):
                if not self.location(file).is_file():
                    raise _damaged(f"{_OBJECTS}/{file}", "it is missing")
        return self._chapters[name]

    def location(self, name: str) -> Path:
        """Returns where a picture is to be read."""
        new = self._new.get(f"{_OBJECTS}/{name}")
        return new if isinstance(new, Path) else self._folder / _OBJECTS / name

    def add_picture(self, file: Path) -> str:
        name = picture_name(file)
        self._new[f"{_OBJECTS}/{name}"] = file
        return name

    def add_chapter(self, chapter: FrozenChapter) -> str:
        content = msgspec.json.encode(chapter)
        name = f"{digest(content)}.json"
        self._chapters[name], self._new[f"{_OBJECTS}/{name}"] = chapter, content + b"\n"
        return name

    def add_season(self, season: FrozenSeason, order: int) -> str:
        content = msgspec.json.encode(season)
        name = f"{order:04}-{season.date}-{digest(content)}.json"
        self._new[name] = msgspec.json.format(content, indent=1) + b"\n"
        return name

    def write(self) -> None:
        """Writes the new files.

        A season's own file comes last, so that one cut short is simply frozen again.
        """
        for name, content in self._new.items():
            if not (path := self._folder / name).exists():
                write_whole(path, content.read_bytes() if isinstance(content, Path) else content)
        for folder in {(self._folder / name).parent for name in self._new}:
            sweep(folder)

    def delete(self, seasons: Iterable[str]) -> None:
        """Deletes these seasons' files, and then every object that no season uses."""
        for name in seasons:
            (self._folder / name).unlink()
        chapters = {name for season in self.seasons().values() for name in season.root.chapters()}
        used = chapters | {file for name in chapters for file in _files_of(self.chapter(name))}
        for path in self._folder.glob(f"{_OBJECTS}/*"):
            if path.name not in used:
                path.unlink()

    def _read(self, name: str, kind: type[T]) -> T:
        try:
            with open(f"{self._folder}/{name}", "rb") as file:
                return cast(T, _decoded(name, file.read(), kind))  # type: ignore[arg-type]
        except OSError as error:
            raise _damaged(name, error.strerror or "it cannot be read") from None
        except (msgspec.DecodeError, RecursionError) as error:
            raise _damaged(name, str(error)) from None


@lru_cache(maxsize=4096)  # a preview opens the same seasons at every save
def _decoded(name: str, content: bytes, kind: Any) -> Any:
    content = content.removeprefix(codecs.BOM_UTF8)
    with suppress(msgspec.ValidationError):
        if (version := msgspec.json.decode(content, type=_Header).format) > FORMAT:
            message = f"this season is in format {version}, which only a newer Rulekeeper can read"
            raise _refusal("history-too-new", name, message, "upgrade Rulekeeper")
    if digest(msgspec.json.format(content, indent=-1)) not in name:
        raise _damaged(name, "it was edited after it was written")
    return msgspec.json.decode(content, type=kind)


def picture_name(file: Path) -> str:
    """Names a picture or a download by its content."""
    return f"{digest(file.read_bytes())}{file.suffix.lower()}"


def _files_of(chapter: FrozenChapter) -> Iterator[str]:
    return (link.file for section in chapter.sections for link in section.links.values() if link.file)


def _damaged(name: str, cause: str) -> Refusal:
    return _refusal("history-damaged", name, f"this file of a season is damaged ({cause})", _RESTORE)


def _refusal(code: str, name: str, message: str, hint: str) -> Refusal:
    return Refusal(Problem("error", code, f"{RULES}/{HISTORY}/seasons/{name}", 1, message, hint))
