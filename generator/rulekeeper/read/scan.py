"""Lists the files of a source folder, never looking outside the project."""

import os
import unicodedata
from pathlib import Path

from msgspec import Struct

from rulekeeper.problems import Problem, Report

MAX_FOLDER_DEPTH = 20
MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdx")


class SourceFile(Struct, frozen=True):
    path: str  # inside the source folder, with forward slashes
    file: str  # from the project's folder
    location: str  # on this machine
    stamp: tuple[int, int, int]  # changes whenever the file does

    @property
    def size(self) -> int:
        return self.stamp[2]

    @property
    def is_markdown(self) -> bool:
        return self.path.lower().endswith(MARKDOWN_SUFFIXES)


def scan(root: Path, folder: Path, *, skip: str = "") -> tuple[list[SourceFile], list[Problem]]:
    """Returns every file that is not hidden, in name order.

    Each problem means that something was left out.
    """
    scanner = _FolderScanner(root.resolve(), Path(os.path.relpath(folder, root)).as_posix(), skip)
    if scanner.may_follow(str(folder), "") if folder.is_symlink() else folder.exists():
        scanner.walk(str(folder), "", ())
    return scanner.files, scanner.problems


class _FolderScanner:
    def __init__(self, root: Path, name: str, skip: str) -> None:
        self.root, self.name, self.skip = root, name, skip
        self.files: list[SourceFile] = []
        self.problems: list[Problem] = []

    def report(self, path: str) -> Report:
        return Report(f"{self.name}/{path}".rstrip("/"), self.problems)

    def walk(self, folder: str, prefix: str, above: tuple[str, ...]) -> None:
        real = os.path.realpath(folder)
        if real in above or len(above) > MAX_FOLDER_DEPTH:
            message = f"folders are nested more than {MAX_FOLDER_DEPTH} deep here, or link to themselves"
            self.report(prefix).error("too-deep", 1, message, "move the files up, or delete the link")
            return
        try:
            for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
                self._visit(entry, prefix, (*above, real))
        except OSError as error:
            message = f"the folder cannot be read: {error.strerror}"
            self.report(prefix).error("unreadable-file", 1, message, "check that it exists and may be opened")

    def _visit(self, entry: os.DirEntry[str], prefix: str, above: tuple[str, ...]) -> None:
        # macOS stores accents apart from their letters, and addresses must not depend on who builds.
        path = prefix + unicodedata.normalize("NFC", os.fsencode(entry.name).decode("utf-8", "replace"))
        if entry.name.startswith((".", "~$")) or entry.name == "__MACOSX" or path == self.skip:
            return
        if entry.is_symlink() and not self.may_follow(entry.path, path):
            return
        if entry.is_dir():
            self.walk(entry.path, f"{path}/", above)
        elif entry.is_file():
            stat = entry.stat()
            stamp = stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size
            self.files.append(SourceFile(path, f"{self.name}/{path}", entry.path, stamp))

    def may_follow(self, link: str, path: str) -> bool:
        target = Path(os.path.realpath(link))
        inside = target.exists() and target.is_relative_to(self.root)
        if inside and not any(part.startswith(".") for part in target.relative_to(self.root).parts):
            return True
        message = "this link is left out, because it leads out of the project, to a hidden file or nowhere"
        self.report(path).warn("outside-project", 1, message, "copy what it leads to into the project")
        return False
