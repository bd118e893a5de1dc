"""The ledger's files. Each is written whole or not at all, and one that cannot be read stops the build."""

import codecs
import datetime
import os
from collections import Counter
from pathlib import Path, PureWindowsPath

import msgspec

from rulekeeper.history.ids import is_usable
from rulekeeper.history.integrity import edited, sealed
from rulekeeper.history.ledger import FORMAT, Ledger
from rulekeeper.history.steps import ECHOES, differences
from rulekeeper.model.history import History
from rulekeeper.model.ledger import Record
from rulekeeper.problems import Problem, Refusal, Report, counted

_UNFINISHED = ".unfinished"
_RESTORE = "restore it from version control or a backup; without it, links that were posted would break"


class _FormatOnly(msgspec.Struct):
    format: int


def load_ledger(folder: Path) -> tuple[Ledger, list[Problem]]:
    records, problems = read_records(folder)
    return Ledger(records.values()), problems or _gaps(folder, {r.sequence for r in records.values()})


def read_records(folder: Path) -> tuple[dict[Path, Record], list[Problem]]:
    """Returns the records in order. Sequence comes before date, so a wrong clock cannot reorder them."""
    problems: list[Problem] = []
    try:
        paths = sorted(folder.iterdir()) if os.path.lexists(folder) else []
    except OSError as error:
        message = f"the history folder cannot be read ({error.strerror})"
        return {}, [Problem("error", "history-damaged", _shown(folder), 1, message, _RESTORE)]
    found = [
        (path, file)
        for path in paths
        if path.suffix.lower() == ".json" and not path.name.startswith(".")
        if (file := _read(path, Report(_shown(folder, path.name), problems)))
    ]
    files = dict(sorted(found, key=lambda item: (item[1][0].sequence, item[1][0].date, item[0].name)))
    for path in edited(files):
        message = "this history file is damaged (it was edited after it was written)"
        hint = "restore it from version control or a backup, and leave _history out of any search and replace"
        Report(_shown(folder, path.name), problems).error("history-damaged", 1, message, hint)
    return {path: record for path, (record, _) in files.items()}, problems


def is_recorded(history: History) -> bool:
    return history.pending is None


def record(folder: Path, history: History) -> str | None:
    """Writes what is new, and says in one line what that was."""
    if not (pending := history.pending):
        return None
    content, checksum = sealed(pending)
    # Named after its content, so two branches never add different files of one name.
    name = f"{pending.sequence:04}-{pending.date}-{checksum}.json"
    write_whole(folder / name, content)
    sweep(folder)
    return f"Recorded in {_shown(folder, name)}: {_summary(history, pending)}"


def write_whole(path: Path, content: bytes) -> None:
    unfinished = path.with_name(f".{os.getpid()}{_UNFINISHED}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with unfinished.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)
    except OSError as error:
        message = f"the history cannot be written ({error.strerror})"
        hint = "make sure that the disk has room and that you may change this folder"
        raise Refusal(Problem("error", "history-unwritable", _shown(path.parent), 1, message, hint)) from None


def sweep(folder: Path) -> None:
    """Deletes half-written files, such as a build that was killed leaves behind."""
    for leftover in folder.glob(f".*{_UNFINISHED}"):
        leftover.unlink(missing_ok=True)


def _read(path: Path, report: Report) -> tuple[Record, bytes] | None:
    try:
        content = path.read_bytes().removeprefix(codecs.BOM_UTF8)
        try:
            return _checked(msgspec.json.decode(content, type=Record)), content
        except (msgspec.ValidationError, ValueError):
            if (version := msgspec.json.decode(content, type=_FormatOnly).format) <= FORMAT:
                raise
        message = f"this history file is in format {version}, which only a newer Rulekeeper can read"
        report.error("history-too-new", 1, message, "upgrade Rulekeeper, and leave the file as it is")
    except OSError as error:
        report.error("history-damaged", 1, f"this history file cannot be read ({error.strerror})", _RESTORE)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        report.error("history-damaged", 1, f"this history file is damaged ({error})", _RESTORE)
    return None


def _checked(record: Record) -> Record:
    """Returns the record, or raises ValueError.

    Ids and addresses become the names of files, so a damaged one must not lead out of the site.
    """
    if not 1 <= record.format <= FORMAT:
        raise ValueError(f"there is no format {record.format}")
    if datetime.date.fromisoformat(record.date).isoformat() != record.date:
        raise ValueError(f'"{record.date}" is not a date')
    for entry in record.rules:
        if not is_usable(entry.id):
            raise ValueError(f'"{entry.id}" is not an id')
    for address in {entry.address for entry in record.rules}:
        path = PureWindowsPath(address)  # which knows both kinds of slash
        if path.anchor or ".." in path.parts or "\0" in address or not address.endswith("/"):
            raise ValueError(f'"{address}" is not an address in the site')
    return record


def _gaps(folder: Path, sequences: set[int]) -> list[Problem]:
    missing = next((number for number in range(1, len(sequences) + 1) if number not in sequences), None)
    if missing is None:
        return []
    message = f"history file {missing:04} is missing, so links to the wordings in it do not open"
    stand_in = f'{{"format": 1, "sequence": {missing}, "date": "2000-01-01"}}'
    hint = f"restore it from version control; if it is lost for good, save {stand_in} as {missing:04}.json"
    return [Problem("warning", "history-gap", _shown(folder), 1, message, hint)]


def _summary(history: History, pending: Record) -> str:
    counts: Counter[str] = Counter()
    for lineage in (*(entry.lineage for entry in pending.rules), *pending.removed):
        *earlier, event = history.timelines[lineage]
        kinds = [kind for kind in differences(earlier[-1] if earlier else None, event) if kind not in ECHOES]
        moved = earlier and earlier[-1].entry.path != event.entry.path
        counts[kinds[0] if kinds else "moved" if moved else "updated"] += 1
    return ", ".join(f"{counted(count, 'rule')} {kind}" for kind, count in counts.items())


def _shown(folder: Path, *names: str) -> str:
    return "/".join((*folder.parts[-2:], *names))
