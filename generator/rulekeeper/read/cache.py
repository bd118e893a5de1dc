"""Reads many files on all cores, and only those that have changed since the last run or save."""

import sys
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path

from msgspec import Struct, msgpack

from rulekeeper.model.document import Document
from rulekeeper.problems import Problem, Report
from rulekeeper.read.scan import SourceFile
from rulekeeper.read.text import read_text
from rulekeeper.runtime.cache import Cache, cache_key
from rulekeeper.runtime.workers import Jobs

_SECONDS_TO_LOAD_THE_PARSER = 0.06
_BYTES_A_SECOND = 4e6


class Reading(Struct, frozen=True, array_like=True):
    document: Document | None  # None if the file could not be read at all
    problems: list[Problem]


_DECODER = msgpack.Decoder(Reading)


class ReadCache:
    def __init__(self, root: Path) -> None:
        self._cache = Cache.of_project(root, "readings")
        self._readings: dict[SourceFile, Reading] = {}
        self._batch: _Batch | None = None
        self.unsaved: dict[str, str] = {}  # texts that the preview puts in place of the files of these names

    def start(self, files: Sequence[SourceFile]) -> None:
        """Sets workers going, for a caller that has something else to do before `read`."""
        unread = [file for file in files if file not in self._readings]
        self._batch = _Batch(unread, self._cache) if unread else None

    def read(self, files: Sequence[SourceFile]) -> dict[SourceFile, Reading]:
        self._finish()
        self.start(files)
        self._finish()
        self._readings = {file: self._readings[file] for file in files}
        self._cache.keep_only(map(_name, files))
        unsaved = (file for file in files if file.file in self.unsaved)
        return self._readings | {file: _parse(file, self.unsaved[file.file]) for file in unsaved}

    def _finish(self) -> None:
        batch, self._batch = self._batch, None
        if batch:
            self._readings.update(batch.readings())


class _Batch:
    def __init__(self, files: list[SourceFile], cache: Cache) -> None:
        cached = cache.names()
        self._cache = cache
        self._cached = [file for file in files if _name(file) in cached]
        # The longest first, so that no core is left with a long one at the end.
        self._new = sorted((file for file in files if _name(file) not in cached), key=lambda file: -file.size)
        seconds = sum(file.size for file in self._new) / _BYTES_A_SECOND
        if "rulekeeper.read.document" not in sys.modules:
            seconds += _SECONDS_TO_LOAD_THE_PARSER
        self._jobs = Jobs(partial(_read, self._new, cache), len(self._new), seconds)

    def readings(self) -> Iterator[tuple[SourceFile, Reading]]:
        for number, file in enumerate(self._cached):
            yield file, _DECODER.decode(_read(self._cached, self._cache, number))
        for number, encoded in self._jobs.results("Reading"):
            yield self._new[number], _DECODER.decode(encoded)


def _name(file: SourceFile) -> str:
    return cache_key(file.file, file.stamp)


def _read(files: list[SourceFile], cache: Cache, number: int) -> bytes:
    file = files[number]
    report = Report(file.file)
    text = read_text(Path(file.location), report)
    if text is None:
        return msgpack.encode(Reading(None, report.problems))
    # Some disks keep time so coarsely that an edit leaves the stamp as it was.
    return cache.cached(_name(file), partial(_parse, file, text), validator=text)


def _parse(file: SourceFile, text: str) -> Reading:
    return Reading(*parsed(file.path, file.file, text))


@lru_cache(maxsize=4)  # the editor reads a text before it saves it, and the preview afterwards
def parsed(path: str, file: str, text: str) -> tuple[Document, list[Problem]]:
    """Calls `read_document`, unless this text has just been read."""
    from rulekeeper.read.document import read_document  # a run that has all in its cache needs no parser

    return read_document(path, file, text)
