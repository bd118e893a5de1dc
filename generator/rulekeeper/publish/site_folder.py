"""The folder that a site is built into, which may also hold files of the keeper's.

A manifest in the folder lists what we wrote there. Only those files are ever replaced or deleted.
"""

import os
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path, PurePosixPath

from msgspec import DecodeError, Struct, json

from rulekeeper.problems import Problem, shown
from rulekeeper.publish.plan import Plan
from rulekeeper.publish.theme import Themed
from rulekeeper.render.offline.copy import fingerprint

MANIFEST = ".rulekeeper.json"
ANY_CONTENT = ""
_NAMED_LATE = (".json", ".js", ".webmanifest")  # the search index and the offline copy are in no plan

# Release 0.1 wrote no manifest, but its offline copy listed all its files except these.
_OLD_LISTING = "offline-copy/files.json"
_OLD_UNLISTED = (
    _OLD_LISTING,
    "offline-copy/summary.json",
    "offline-worker.js",
    "rules.json",
    "sitemap.xml",
    "sitemap.xml.gz",
)


class Manifest(Struct, frozen=True):
    files: dict[str, str] = {}  # path -> fingerprint, or ANY_CONTENT
    has_history: bool = False


class SiteFolder:
    def __init__(self, path: Path | None) -> None:
        """Opens the folder. None stands for no folder, as under `serve`."""
        self._path = path
        self._manifest = _read_manifest(path) if path else None
        self.files = self._manifest.files if self._manifest else {}
        self.had_history = bool(self._manifest and self._manifest.has_history)

    @cached_property
    def path(self) -> Path:
        assert self._path
        return self._path.resolve()

    def obstacles(self, plan: Plan, themed: Themed) -> list[Problem]:
        """Returns the problems that forbid writing the site.

        One for each file that the new site would replace or delete, unless we know that we wrote it.
        """
        if self._path is None:
            return []
        if os.path.lexists(self._path) and not self._path.is_dir():
            return [self._problem("", "this is not a folder, so the site cannot be written", "cannot-write")]
        others = [path for path in self._present if path not in self.files]
        if self._manifest is None and "rules.json" in others:
            return [self._problem("", "this holds a site, but nothing says which of its files are your own")]
        planned = {*plan.pages, *plan.files, *themed.files}
        in_the_way = self._in_the_way(others, planned, plan, themed) if others else []
        changed = [path for path in self.stale(planned) if not plan.is_reserved(path) and self._changed(path)]
        return [
            *(
                self._problem(path, "Rulekeeper did not write this, and needs its place")
                for path in in_the_way
            ),
            *(self._problem(path, "this has left the site, but was changed by hand") for path in changed),
        ]

    def stale(self, wanted: Container[str]) -> list[str]:
        """Returns the files that we wrote and that are no longer wanted."""
        return [path for path in self._present if path not in wanted and path in self.files]

    def delete(self, path: str) -> None:
        """Deletes a file, and the folders that this leaves empty."""
        os.unlink(f"{self.path}/{path}")
        while path := path.rpartition("/")[0]:
            with suppress(OSError):
                os.rmdir(f"{self.path}/{path}")

    def write_manifest(self, files: Mapping[str, str], *, has_history: bool) -> None:
        unfinished = self.path / f"{MANIFEST}.unfinished"
        unfinished.write_bytes(json.encode(Manifest(dict(files), has_history), order="deterministic"))
        unfinished.replace(self.path / MANIFEST)

    @cached_property
    def _present(self) -> list[str]:
        return list(_files_in(str(self.path)))

    def _in_the_way(self, others: list[str], planned: set[str], plan: Plan, themed: Themed) -> list[str]:
        """Returns the other files that the site would replace.

        Case is ignored, as the disk may ignore it. A file that is already as planned is no obstacle.
        """
        files = {path.casefold() for path in planned}
        folders = {path.rpartition("/")[0] for path in files}
        folders |= {str(above) for folder in folders for above in PurePosixPath(folder).parents} | {"search"}

        def is_in_the_way(path: str) -> bool:
            name = path.casefold()
            if name in folders or any(str(above) in files for above in PurePosixPath(name).parents):
                return True
            if name in files:
                return self._content(path) != plan.read(path, themed)
            return plan.is_reserved(path) and path.endswith(_NAMED_LATE)

        return list(filter(is_in_the_way, others))

    def _changed(self, path: str) -> bool:
        return self.files[path] not in (ANY_CONTENT, fingerprint(self._content(path)))

    def _content(self, path: str) -> bytes:
        file = self.path / path
        return file.read_bytes() if file.is_file() else b""

    def _problem(self, path: str, message: str, code: str = "site-not-ours") -> Problem:
        assert self._path
        hint = "move it away or delete it, or name another folder as site_dir in mkdocs.yml"
        return Problem("error", code, shown(self._path / path), 1, message, hint)


def _read_manifest(folder: Path) -> Manifest | None:
    with suppress(OSError, DecodeError):
        return json.decode((folder / MANIFEST).read_bytes(), type=Manifest)
    with suppress(OSError, DecodeError):
        listing = json.decode((folder / _OLD_LISTING).read_bytes(), type=dict[str, tuple[int, str]])
        files = {path: found for path, (_, found) in listing.items()} | dict.fromkeys(
            _OLD_UNLISTED, ANY_CONTENT
        )
        return Manifest(files, has_history=b"#v-" in (folder / "rules.json").read_bytes())
    return None


def _files_in(folder: str, prefix: str = "") -> Iterator[str]:
    """Follows no link, and leaves out the hidden entries at the top, such as .git."""
    with suppress(FileNotFoundError), os.scandir(folder) as entries:
        for entry in entries:
            if not prefix and entry.name.startswith("."):
                continue
            if entry.is_dir(follow_symlinks=False):
                yield from _files_in(entry.path, f"{prefix}{entry.name}/")
            else:
                yield prefix + entry.name
