"""Tells a history file that Rulekeeper wrote from one that was edited afterwards."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

import msgspec
from msgspec.structs import replace

from rulekeeper.history.digest import digest, wording_hash
from rulekeeper.model.ledger import Record

_DIGEST_IN_NAME = re.compile(r"\d+-\d{4}-\d\d-\d\d-([0-9a-f]{10})")
_BLANK = "0" * 10


def sealed(record: Record) -> tuple[bytes, str]:
    """Returns the content of the record's file, and the checksum that it holds."""
    blank = msgspec.json.encode(replace(record, checksum=_BLANK))
    checksum = digest(blank)
    content = blank.replace(_member(_BLANK), _member(checksum))
    return msgspec.json.format(content, indent=1) + b"\n", checksum


def edited(files: Mapping[Path, tuple[Record, bytes]]) -> Iterator[Path]:
    """Yields each file that has been edited, other than in its spacing. `files` are in the ledger's order."""
    last_file = {entry.hash: path for path, (record, _) in files.items() for entry in record.rules}
    for path, (record, content) in files.items():
        if not (
            _matches_checksum(record, content) if record.format > 1 else _is_whole(path, files, last_file)
        ):
            yield path


def _member(checksum: str) -> bytes:
    return f'"checksum":"{checksum}"'.encode()


def _matches_checksum(record: Record, content: bytes) -> bool:
    compact = msgspec.json.format(content, indent=-1)
    return digest(compact.replace(_member(record.checksum), _member(_BLANK))) == record.checksum


def _is_whole(path: Path, files: Mapping[Path, tuple[Record, bytes]], last_file: Mapping[str, Path]) -> bool:
    """Whether the file matches its checksum.

    Format 1 has its checksum in the file's name, and `redact` left that as it was.
    """
    record, content = files[path]
    named = _DIGEST_IN_NAME.match(path.name)
    if named and named[1] == digest(msgspec.json.format(content, indent=1).strip() + b"\n"):
        return True
    # It also took former reasons, without a trace, from an entry whose wording went on.
    may_be_redacted = any(e.redacted or not e.title or last_file[e.hash] != path for e in record.rules)
    if named and not may_be_redacted:
        return False
    return all(e.redacted or e.hash == wording_hash(e.wording, e.texts) for e in record.rules)
