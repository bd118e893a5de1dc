"""Reads many files, and remembers them, so that a preview reads again only what was saved."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from rulekeeper.model.source import Document
from rulekeeper.problems import Problem, Report
from rulekeeper.read.document import read_document
from rulekeeper.read.scan import SourceFile
from rulekeeper.read.text import read_text


class Reading(Struct, frozen=True, array_like=True):
    document: Document | None  # None if the file could not be read at all
    problems: list[Problem]


class Shelf:
    def __init__(self) -> None:
        self._readings: dict[SourceFile, Reading] = {}

    def read(self, files: Sequence[SourceFile]) -> dict[SourceFile, Reading]:
        self._readings = {file: self._readings.get(file) or _read(file) for file in files}
        return self._readings


def _read(file: SourceFile) -> Reading:
    report = Report(file.file)
    text = read_text(Path(file.location), report)
    return (
        Reading(None, report.problems)
        if text is None
        else Reading(*read_document(file.path, file.file, text))
    )
