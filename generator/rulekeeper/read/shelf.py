"""Reads many files on all cores, and only those that have changed since the last run or save."""

from collections.abc import Sequence
from functools import partial
from hashlib import sha256
from pathlib import Path

from msgspec import Raw, Struct, msgpack

from rulekeeper import user_cache
from rulekeeper.model.source import Document
from rulekeeper.parallel import Jobs
from rulekeeper.problems import Problem, Report
from rulekeeper.read.scan import SourceFile
from rulekeeper.read.text import read_text

_CACHE = "readings"
_SECONDS_TO_LOAD_THE_PARSER = 0.05
_CHARACTERS_A_SECOND = 4e6


class Reading(Struct, frozen=True, array_like=True):
    document: Document | None  # None if the file could not be read at all
    problems: list[Problem]


_DECODER = msgpack.Decoder(Reading)


class Shelf:
    def __init__(self, root: Path) -> None:
        self._project = user_cache.project_key(root)
        self._readings: dict[SourceFile, Reading] = {}
        self._batch: _Batch | None = None

    def start(self, files: Sequence[SourceFile]) -> None:
        """Sets workers going, for a caller that has something else to do before `read`."""
        unread = [file for file in files if file not in self._readings]
        # Only a first reading of all the files uses the cache: after that, memory is quicker.
        self._batch = _Batch(unread, None if self._readings else self._project) if unread else None

    def read(self, files: Sequence[SourceFile]) -> dict[SourceFile, Reading]:
        self._finish()
        self.start(files)
        self._finish()
        self._readings = {file: self._readings[file] for file in files}
        return self._readings

    def _finish(self) -> None:
        batch, self._batch = self._batch, None
        if batch:
            self._readings |= batch.readings()


class _Batch:
    def __init__(self, files: list[SourceFile], project: str | None) -> None:
        self._project = project
        self._stored = user_cache.load(_CACHE, project) if project else {}
        self._unreadable: dict[SourceFile, Reading] = {}
        self._keys: dict[SourceFile, bytes] = {}
        self._texts: list[tuple[SourceFile, str]] = []
        for file in files:
            report = Report(file.file)
            text = read_text(Path(file.location), report)
            if text is None:
                self._unreadable[file] = Reading(None, report.problems)
                continue
            self._keys[file] = sha256(f"{file.file}\0{text}".encode()).digest()
            if self._keys[file] not in self._stored:
                self._texts.append((file, text))
        self._texts.sort(key=lambda job: -len(job[1]))  # so that no core is left with a long one at the end
        seconds = (
            _SECONDS_TO_LOAD_THE_PARSER + sum(len(text) for _, text in self._texts) / _CHARACTERS_A_SECOND
        )
        self._jobs = Jobs(partial(_read, self._texts), len(self._texts), seconds)

    def readings(self) -> dict[SourceFile, Reading]:
        results = self._jobs.results("Reading")
        fresh = {
            self._keys[file]: Raw(result) for (file, _), result in zip(self._texts, results, strict=True)
        }
        self._texts.clear()
        entries = {key: fresh.get(key) or self._stored[key] for key in self._keys.values()}
        if self._project and entries.keys() != self._stored.keys():
            user_cache.store(_CACHE, self._project, entries)
        return {file: _DECODER.decode(entries[key]) for file, key in self._keys.items()} | self._unreadable


def _read(texts: list[tuple[SourceFile, str]], number: int) -> bytes:
    from rulekeeper.read.document import read_document  # a run that has all in its cache needs no parser

    file, text = texts[number]
    return msgpack.encode(Reading(*read_document(file.path, file.file, text)))
