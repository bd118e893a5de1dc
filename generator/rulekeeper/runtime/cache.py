"""Work that can be redone, cached between runs. It lives outside the project, so that none is ever shared."""

import os
import shutil
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from msgspec import msgpack
from platformdirs import user_cache_path
from xxhash import xxh3_128, xxh3_128_digest, xxh3_128_hexdigest

_UNUSED_DAYS = 30
_LIBRARIES = ("markdown_it", "mdit_py_plugins", "nh3", "yaml", "msgspec", "jinja2", "mkdocs", "material")
_SEAL_BYTES = 16


def cache_folder(name: str) -> Path | None:
    """Returns a cache's folder, or None if it cannot be written, as with a read-only home folder."""
    folder = Path(os.environ.get("RULEKEEPER_CACHE") or user_cache_path("rulekeeper")) / name
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None


def project_key(root: Path) -> str:
    return xxh3_128_hexdigest(bytes(root.resolve()))[:16]


def cache_key(*values: object) -> str:
    """Hashes these values together with the code's version."""
    return xxh3_128_hexdigest(_code_version() + msgpack.encode(values))


class Cache:
    """One kind of result, a file for each. A file that is damaged counts as missing."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder

    @staticmethod
    def of_project(root: Path, kind: str) -> "Cache":
        return Cache(cache_folder(f"{kind}/{project_key(root)}"))

    def names(self) -> set[str]:
        with suppress(OSError):
            return set(os.listdir(self._folder) if self._folder else ())
        return set()

    def cached(self, name: str, make: Callable[[], object], validator: str = "") -> bytes:
        """Returns what `make` gives, as MessagePack: from the cache, if stored with that validator."""
        if (content := self.get(name, validator)) is None:
            self.put(name, content := msgpack.encode(make()), validator)
        return content

    def get(self, name: str, validator: str = "") -> bytes | None:
        if self._folder:
            with suppress(OSError), open(f"{self._folder}/{name}", "rb", buffering=0) as file:
                seal, content = file.read(_SEAL_BYTES), file.read()
                return content if seal == _seal(name + validator, content) else None
        return None

    def put(self, name: str, content: bytes, validator: str = "") -> None:
        if self._folder:
            with suppress(OSError), open(f"{self._folder}/{name}", "wb") as file:
                file.write(_seal(name + validator, content) + content)

    def keep_only(self, names: Iterable[str]) -> None:
        """Deletes every other entry, so that no text outlives its source, and projects that lie unused."""
        if self._folder is None:
            return
        with suppress(OSError):
            for name in self.names().difference(names):
                (self._folder / name).unlink(missing_ok=True)
            os.utime(self._folder)
            for other in self._folder.parent.iterdir():
                if other.stat().st_mtime < time.time() - _UNUSED_DAYS * 86400:
                    shutil.rmtree(other)


NO_CACHE = Cache()


def _seal(label: str, content: bytes) -> bytes:
    digest = xxh3_128(label.encode())
    digest.update(content)
    return digest.digest()


@cache
def _code_version() -> bytes:
    """Hashes the times of the code's files. Any upgrade or edit of the code changes a file's time."""
    files = [spec.origin for name in _LIBRARIES if (spec := find_spec(name)) and spec.origin]
    for folder, inner, names in os.walk(Path(__file__).parents[1]):
        inner[:] = sorted(name for name in inner if name != "__pycache__")
        files += (os.path.join(folder, name) for name in sorted(names))
    return xxh3_128_digest(repr([(file, os.stat(file).st_mtime_ns) for file in files]).encode())
