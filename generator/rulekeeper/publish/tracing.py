"""Finds out what a page is rendered from, so that the next build can skip it if none of that has changed.

A renderer is a `partial` of a plain function. It can learn of the rules only through its arguments, so its
key is a hash of those. The Site among them is too large to count whole: the renderer is handed a copy that
notes each field read and each key looked up, and only those values count.
"""

import pickle
from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import partial
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar

from msgspec import Struct, msgpack
from msgspec.structs import astuple
from xxhash import xxh3_128_digest

from rulekeeper.model.outline import Chapter, Folder
from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.model.source import Section
from rulekeeper.render.page import ThemedPage

T = TypeVar("T")

_Read = tuple[str] | tuple[str, Hashable]  # a field of the Site, such as "history.ids", and perhaps one key
_KEY_BYTES = 16
_SHARED = {Rule, Section, Chapter, Folder}


class Tracer:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._reads: set[_Read] = set()
        self._fields: dict[str, Any] = {}
        self._watched_site = self._watched(site, "")
        self._hashes: dict[_Read, bytes] = {}
        self._shared: dict[int, tuple[bytes, object]] = {}  # by id(); holding the value keeps its id taken

    def run(self, render: Callable[[], T]) -> tuple[T, bytes]:
        """Returns the renderer's result and its trace, which is empty if its inputs cannot be hashed."""
        self._reads.clear()
        result = self._with_watched_site(render)()
        reads = list(self._reads)
        key = self._key(render, reads)
        return result, key and key + pickle.dumps(reads)

    def is_current(self, render: Callable[[], object], trace: bytes) -> bool:
        """Whether the renderer would give what it gave when it left this trace."""
        return bool(trace) and trace[:_KEY_BYTES] == self._key(render, pickle.loads(trace[_KEY_BYTES:]))

    def _watched(self, struct: Struct, prefix: str) -> Any:
        """Returns a copy that notes its reads. It is of a subclass, so that its methods are watched too."""
        kind, values, properties = type(struct), {}, {}
        for field in struct.__struct_fields__:
            name, value = prefix + field, getattr(struct, field)
            self._fields[name] = value
            if isinstance(value, Mapping):
                value = _WatchedMapping(value, name, self._reads.add)
            elif isinstance(value, Struct) and any(isinstance(inner, Mapping) for inner in astuple(value)):
                value = self._watched(value, f"{name}.")
            else:
                properties[field] = _watched_field(getattr(kind, field), name, self._reads.add)
            values[field] = value
        return type(kind.__name__, (kind,), properties)(**values)

    def _with_watched_site(self, value: Any) -> Any:
        swap = self._with_watched_site
        if value is self._site:
            return self._watched_site
        if isinstance(value, partial):
            keywords = {name: swap(inner) for name, inner in value.keywords.items()}
            return partial(value.func, *map(swap, value.args), **keywords)
        return ThemedPage(*map(swap, astuple(value))) if isinstance(value, ThemedPage) else value

    def _key(self, render: Callable[[], object], reads: list[_Read]) -> bytes:
        hashes = self._hashes
        try:
            found = [hashes.get(read) or hashes.setdefault(read, self._hash_of_read(*read)) for read in reads]
            return _hash((self._arguments(render), found))
        except (TypeError, OverflowError):  # a closure, or an object that may hold anything
            return b""

    def _arguments(self, value: object) -> object:
        """Goes where `_with_watched_site` goes, and leaves out the Site wherever that swaps it."""
        if value is self._site:
            return None
        if isinstance(value, partial):
            return [
                value.func,
                *map(self._arguments, (*value.args, *value.keywords.values())),
                *value.keywords,
            ]
        if isinstance(value, ThemedPage):
            return list(map(self._arguments, astuple(value)))
        return self._condensed(value)

    def _hash_of_read(self, field: str, *key: Hashable) -> bytes:
        if field not in self._fields:
            return b"gone"
        value = self._fields[field]
        if key:
            if key[0] not in value:
                return b"absent"
            value = value[key[0]]
            if field == "assets":  # the one way from the Site to the disk
                value = Path(value).read_bytes()
        elif isinstance(value, Mapping):
            value = {name: self._condensed(inner) for name, inner in value.items()}
        return _hash(self._condensed(value))

    def _condensed(self, value: Any) -> object:
        """Puts a hash, made once, in place of each large value that many others hold, to save time."""
        kind = type(value)
        if kind in _SHARED:
            if id(value) not in self._shared:
                parts = value if kind is Section else list(map(self._condensed, astuple(value)))
                self._shared[id(value)] = _hash(parts), value
            return self._shared[id(value)][0]
        if kind in (tuple, list) and value and type(value[0]) in _SHARED:
            return list(map(self._condensed, value))
        return value


class _WatchedMapping(Mapping[Any, Any]):
    __slots__ = ("_items", "_name", "_note")

    def __init__(self, items: Mapping[Any, Any], name: str, note: Callable[[_Read], None]) -> None:
        self._items, self._name, self._note = items, name, note

    def __getitem__(self, key: Hashable) -> Any:
        self._note((self._name, key))
        return self._items[key]

    def __contains__(self, key: Hashable) -> bool:
        self._note((self._name, key))
        return key in self._items

    def get(self, key: Hashable, default: Any = None) -> Any:
        self._note((self._name, key))
        return self._items.get(key, default)

    def __iter__(self) -> Iterator[Any]:
        self._note((self._name,))
        return iter(self._items)

    def __len__(self) -> int:
        self._note((self._name,))
        return len(self._items)


def _watched_field(slot: Any, name: str, note: Callable[[_Read], None]) -> property:
    read = (name,)

    def get(struct: Struct) -> Any:
        note(read)
        return slot.__get__(struct)

    return property(get)


def _encodable(value: object) -> str:
    """Returns a text that stands for the value in a hash.

    Raises TypeError for a value whose content cannot be known.
    """
    if isinstance(value, str):
        return "".join(value)
    if isinstance(value, type) or (
        isinstance(value, FunctionType) and "<" not in value.__qualname__ and not value.__closure__
    ):
        return f"{value.__module__}.{value.__qualname__}"
    if key := getattr(value, "cache_key", ""):
        return key
    raise TypeError(type(value))


_encode = msgpack.Encoder(enc_hook=_encodable).encode


def _hash(value: object) -> bytes:
    return xxh3_128_digest(_encode(value))
