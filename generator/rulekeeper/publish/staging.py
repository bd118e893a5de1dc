"""Writes what has changed beside the last good site, and moves it in only once all of it is there."""

import os
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from msgspec import Struct, msgpack

from rulekeeper.render.offline.copy import fingerprint
from rulekeeper.runtime.cache import Cache, cache_key


class Written(Struct, frozen=True, array_like=True, gc=False):
    size: int
    fingerprint: str
    time: int  # as the disk has it, to tell whether anyone has touched the file since
    basis: str  # names all that it was rendered from, or is empty


class Staging:
    """Paths are plain strings here: with tens of thousands of files, pathlib costs more than the disk."""

    def __init__(self, site: Path, cache: Cache) -> None:
        self.site = site.resolve()
        self.folder = self.site.with_name(f".{self.site.name}-unfinished")
        self.discard()  # a killed build may have left one
        self.folder.mkdir(parents=True)
        self.ignores_case = self.folder.with_name(self.folder.name.upper()).exists()
        self._cache, self._name = cache, cache_key(bytes(self.site))
        last = cache.get(self._name)
        self._last = msgpack.decode(last, type=dict[str, Written]) if last else {}
        self._published: list[str] = []

    def list_published(self) -> list[str]:
        """The files of the last site, but for its own hidden entries. They are listed only once."""
        self._published = self._published or list(_files(str(self.site)))
        return self._published

    def put(self, path: str, render: Callable[[], str | bytes], basis: str = "") -> Written:
        """Renders nothing where the basis is as it was, and writes nothing where the content is."""
        last = self._untouched(path)
        if last and basis and basis == last.basis:
            return last
        content = render()
        data = content.encode() if isinstance(content, str) else content
        found = fingerprint(data)
        time = last.time if last and last.fingerprint == found else self._write(path, data)
        return Written(len(data), found, time, basis)

    def publish(self, written: Mapping[str, Written]) -> None:
        """The site's folder stays, as a server may be running in it."""
        for path in self.list_published():
            if path not in written:
                os.unlink(f"{self.site}/{path}")
                while path := path.rpartition("/")[0]:
                    with suppress(OSError):
                        os.rmdir(f"{self.site}/{path}")
        self._cache.keep_only(())  # a build that is killed now must leave nothing to trust
        self.site.mkdir(exist_ok=True)
        _merge(str(self.folder), str(self.site))
        self._cache.put(self._name, msgpack.encode(written))
        self.discard()

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def _untouched(self, path: str) -> Written | None:
        if last := self._last.get(path):
            with suppress(OSError):
                now = os.stat(f"{self.site}/{path}")
                return last if now.st_size == last.size and now.st_mtime_ns == last.time else None
        return None

    def _write(self, path: str, content: bytes) -> int:
        file = f"{self.folder}/{path}"
        parent = file.rpartition("/")[0]
        try:
            os.mkdir(parent)
        except (FileExistsError, FileNotFoundError):
            os.makedirs(parent, exist_ok=True)
        with open(file, "wb") as new:
            new.write(content)
        return os.stat(file).st_mtime_ns


def _files(folder: str, prefix: str = "") -> Iterator[str]:
    with suppress(FileNotFoundError), os.scandir(folder) as entries:
        for entry in entries:
            if not prefix and entry.name.startswith("."):
                continue
            if entry.is_dir(follow_symlinks=False):
                yield from _files(entry.path, f"{prefix}{entry.name}/")
            else:
                yield prefix + entry.name


def _merge(source: str, target: str) -> None:
    for entry in list(os.scandir(source)):
        destination = f"{target}/{entry.name}"
        if entry.is_dir() and os.path.isdir(destination):
            _merge(entry.path, destination)
        else:
            shutil.move(entry.path, destination)  # a rename, unless the site is on a disk of its own
