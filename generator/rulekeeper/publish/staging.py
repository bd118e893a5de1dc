"""Writes what has changed beside the last good site, and moves it in only once all of it is there."""

import os
import shutil
from collections.abc import Container, Iterator
from contextlib import suppress
from pathlib import Path


class Staging:
    """Paths are plain strings here: with tens of thousands of files, pathlib costs more than the disk."""

    def __init__(self, site: Path) -> None:
        self.site = site.resolve()
        self.folder = self.site.with_name(f".{self.site.name}-unfinished")
        self.discard()  # a killed build may have left one
        self.folder.mkdir(parents=True)
        self.ignores_case = self.folder.with_name(self.folder.name.upper()).exists()
        self._published = set(_files(str(self.site)))

    def write(self, path: str, content: bytes) -> None:
        if path in self._published:
            with suppress(OSError), open(f"{self.site}/{path}", "rb", buffering=0) as old:
                if old.read() == content:
                    return
        file = f"{self.folder}/{path}"
        parent = file.rpartition("/")[0]
        try:
            os.mkdir(parent)
        except (FileExistsError, FileNotFoundError):
            os.makedirs(parent, exist_ok=True)
        with open(file, "wb") as new:
            new.write(content)

    def publish(self, wanted: Container[str]) -> None:
        """The site's folder stays, as a server may be running in it, and so do its own hidden entries."""
        for path in self._published:
            if path not in wanted:
                os.unlink(f"{self.site}/{path}")
                while path := path.rpartition("/")[0]:
                    with suppress(OSError):
                        os.rmdir(f"{self.site}/{path}")
        self.site.mkdir(exist_ok=True)
        _merge(str(self.folder), str(self.site))
        self.discard()

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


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
