"""Work that can be redone, kept between runs. It lives outside the project, so that none is ever shared."""

import os
import time
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

from msgspec import Raw, msgpack
from platformdirs import user_cache_path

_KEPT_DAYS = 30
_LIBRARIES = ("markdown_it", "mdit_py_plugins", "nh3", "yaml", "msgspec")


def cache_folder(name: str) -> Path | None:
    """None where nothing can be kept, as with a read-only home folder."""
    folder = Path(os.environ.get("RULEKEEPER_CACHE") or user_cache_path("rulekeeper")) / name
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None


def project_key(root: Path) -> str:
    return sha256(bytes(root.resolve())).hexdigest()[:16]


def load(name: str, key: str) -> dict[bytes, Raw]:
    """Empty if the file is missing or damaged, or was written by other code than this."""
    folder = cache_folder(name)
    try:
        content = memoryview((folder / key).read_bytes() if folder else b"")
    except OSError:
        return {}
    return msgpack.decode(content[32:], type=dict[bytes, Raw]) if content[:32] == _seal(content[32:]) else {}


def store(name: str, key: str, entries: dict[bytes, Raw]) -> None:
    """Replaces the whole file, so that no text outlives its source."""
    folder = cache_folder(name)
    if folder is None:
        return
    content = msgpack.encode(entries)
    with suppress(OSError):
        with (folder / key).open("wb") as file:
            file.writelines((_seal(content), content))
        for other in folder.iterdir():
            if other.stat().st_mtime < time.time() - _KEPT_DAYS * 86400:
                other.unlink()


def _seal(content: bytes | memoryview) -> bytes:
    digest = sha256(_code_version())
    digest.update(content)
    return digest.digest()


@cache
def _code_version() -> bytes:
    """Any upgrade or edit of the code changes a file's time."""
    files = [spec.origin for name in _LIBRARIES if (spec := find_spec(name)) and spec.origin]
    for folder, inner, names in os.walk(Path(__file__).parent):
        inner[:] = sorted(name for name in inner if name != "__pycache__")
        files += (os.path.join(folder, name) for name in sorted(names))
    return repr([(file, os.stat(file).st_mtime_ns) for file in files]).encode()
