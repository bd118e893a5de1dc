"""Writes what has changed beside the last good site, and moves it in only once all of it is there."""

import errno
import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from typing import Self

from msgspec import Struct, msgpack

from rulekeeper.publish.site_folder import ANY_CONTENT, SiteFolder
from rulekeeper.render.offline.copy import fingerprint
from rulekeeper.runtime.cache import Cache, cache_key


class Written(Struct, frozen=True, array_like=True, gc=False):
    size: int
    fingerprint: str
    time: int  # as the disk has it, to tell whether anyone has touched the file since
    trace: bytes  # what it was rendered from, as a Tracer gives it; empty if that is not known


class Staging:
    """Paths are plain strings here: with tens of thousands of files, pathlib costs more than the disk."""

    def __init__(self, site: SiteFolder, cache: Cache) -> None:
        self._site = site
        self._folder = site.path.with_name(f".{site.path.name}-unfinished")
        self._discard()  # a killed build may have left one
        self._folder.mkdir(parents=True)
        self.ignores_case = self._folder.with_name(self._folder.name.upper()).exists()
        self._cache, self._name = cache, cache_key(bytes(site.path))
        last = cache.get(self._name)
        self._last = msgpack.decode(last, type=dict[str, Written]) if last else {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._discard()

    def untouched(self, path: str) -> Written | None:
        """Returns how the last build wrote the file, if it is still so."""
        if last := self._last.get(path):
            with suppress(OSError):
                now = os.stat(f"{self._site.path}/{path}")
                return last if now.st_size == last.size and now.st_mtime_ns == last.time else None
        return None

    def untouched_under(self, folder: str) -> dict[str, Written]:
        """Returns all that the last build wrote in the folder, or nothing if any of it has been touched."""
        files = {path: file for path, file in self._last.items() if path.startswith(folder)}
        return files if all(map(self.untouched, files)) else {}

    def put(self, path: str, content: str | bytes, trace: bytes = b"") -> Written:
        """Stages a file, unless the site has it already."""
        data = content.encode() if isinstance(content, str) else content
        found, last = fingerprint(data), self.untouched(path)
        time = last.time if last and last.fingerprint == found else self._write(path, data)
        return Written(len(data), found, time, trace)

    def swap(self, written: Mapping[str, Written], *, has_history: bool) -> None:
        """Makes the site hold these files. Its folder stays, as a server may be running in it."""
        site = self._site
        stale = site.stale(written)
        site.path.mkdir(exist_ok=True)
        # If we are killed from here on, the next build trusts no file, and knows them all as ours.
        self._cache.keep_only(())
        site.write_manifest(dict.fromkeys((*stale, *written), ANY_CONTENT), has_history=has_history)
        for path in stale:
            site.delete(path)
        _merge(str(self._folder), str(site.path))
        site.write_manifest(
            {path: file.fingerprint for path, file in written.items()}, has_history=has_history
        )
        self._cache.put(self._name, msgpack.encode(written))

    def _discard(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)

    def _write(self, path: str, content: bytes) -> int:
        file = f"{self._folder}/{path}"
        parent = file.rpartition("/")[0]
        try:
            os.mkdir(parent)  # most files have a folder to themselves
        except FileExistsError:
            pass
        except FileNotFoundError:
            os.makedirs(parent, exist_ok=True)
        with open(file, "wb") as new:
            new.write(content)
        return os.stat(file).st_mtime_ns


def _merge(source: str, target: str) -> None:
    for entry in list(os.scandir(source)):
        destination = f"{target}/{entry.name}"
        if os.path.isdir(destination) and entry.is_dir():
            _merge(entry.path, destination)
            continue
        try:
            os.replace(entry.path, destination)
        except OSError as error:
            if error.errno != errno.EXDEV:
                raise
            shutil.move(entry.path, destination)  # the site is on a disk of its own
