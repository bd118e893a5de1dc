"""Reads and writes the files of rules_src for the editor: only those, atomically, and so that it can undo."""

import os
import re
import shutil
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from secrets import token_hex

from rulekeeper.project import HISTORY, RULES
from rulekeeper.read.scan import MARKDOWN_SUFFIXES, MAX_FOLDER_DEPTH
from rulekeeper.read.text import MAX_FILE_BYTES

MOST_UNDONE = 100
# Hidden names, "..", and what Windows would take for a drive, a stream or another name.
_BAD_NAME = re.compile(r"\A(?:\.|\Z)|[\\\0]" + (r"|:|[. ]\Z" if os.name == "nt" else ""))

# Each file's bytes before and after, by its path inside rules_src. None where there is no such file.
Writes = Mapping[str, tuple[bytes | None, bytes | None]]


class Declined(Exception):
    """Nothing was written. The message is a sentence for the keeper."""


class SourceFolder:
    def __init__(self, folder: Path, on_write: Callable[[list[Path]], None]) -> None:
        self._folder, self._on_write = folder.resolve(), on_write
        self._done: deque[tuple[str, Writes]] = deque(maxlen=MOST_UNDONE)

    @property
    def undoable(self) -> str | None:
        """Says what `undo` would take back."""
        return self._done[-1][0] if self._done else None

    def read(self, path: str) -> bytes | None:
        """Returns None if there is no such file. Raises Declined if it is no rule source."""
        file = self._locate(path)
        if file.suffix.lower() not in MARKDOWN_SUFFIXES:
            raise Declined(f"{RULES}/{path} is not a rule source.")
        if file.exists() and file.stat().st_size > MAX_FILE_BYTES:
            raise Declined(f"{RULES}/{path} is larger than {MAX_FILE_BYTES // 1_000_000} MB.")
        return _content(file)

    def write(self, what: str, writes: Writes) -> None:
        """Writes all the files or none. Raises Declined unless each is as it was before."""
        self._apply(writes)
        self._done.append((what, writes))

    def undo(self) -> None:
        if not self._done:
            raise Declined("There is nothing to undo since the preview was started.")
        self._apply({path: (after, before) for path, (before, after) in self._done[-1][1].items()})
        self._done.pop()

    def _apply(self, writes: Writes) -> None:
        files = {path: self._locate(path) for path in writes}
        for path, (before, _) in writes.items():
            if _content(files[path]) != before:
                cause = "already exists" if before is None else "has changed on disk"
                raise Declined(f"{RULES}/{path} {cause}, so it was left as it is.")
            if before is not None and not os.access(files[path], os.W_OK):  # replacing it would not ask
                raise Declined(f"{RULES}/{path} is read-only.")
        written = []
        try:
            for path, (_, after) in writes.items():
                self._put(files[path], after)
                written.append(path)
        except OSError:
            for path in written:
                self._put(files[path], writes[path][0])
            raise
        self._on_write(list(files.values()))

    def _locate(self, path: str) -> Path:
        names = path.split("/")
        if len(names) <= MAX_FOLDER_DEPTH and not any(map(_BAD_NAME.search, names)):
            file = Path(os.path.realpath(self._folder.joinpath(*names)))
            inside = file.relative_to(self._folder).parts if file.is_relative_to(self._folder) else ()
            if inside and HISTORY not in (inside[0].casefold(), names[0].casefold()):
                return file
        raise Declined(f"Only the rule sources inside {RULES} can be changed here.")

    def _put(self, file: Path, content: bytes | None) -> None:
        if content is None:
            file.unlink()
            with suppress(OSError):  # an empty folder would still be listed in a file manager
                for folder in file.parents[: len(file.relative_to(self._folder).parts) - 1]:
                    folder.rmdir()
            return
        file.parent.mkdir(parents=True, exist_ok=True)
        temporary = file.with_name(f".{token_hex(8)}.saving")
        try:
            with temporary.open("xb") as stream:
                stream.write(content)
                stream.flush()
                os.fsync(stream.fileno())
            if file.exists():
                shutil.copymode(file, temporary)
            temporary.replace(file)
        finally:
            temporary.unlink(missing_ok=True)


def _content(file: Path) -> bytes | None:
    return file.read_bytes() if file.exists() else None
