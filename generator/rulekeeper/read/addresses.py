"""Which addresses in a link or an image are safe to publish."""

import re
from typing import Literal

_SCHEME = re.compile(r"([a-z][a-z0-9+.-]*):")
_IGNORED_BY_BROWSERS = re.compile("[\x00- ]")
_PICTURE_DATA = re.compile(r"data:image/(?:png|gif|jpeg|webp|avif)[;,]")


def classify(address: str, *, image: bool) -> Literal["inside", "outside", "unsafe"]:
    plain = _IGNORED_BY_BROWSERS.sub("", address).lower()
    scheme = _SCHEME.match(plain)
    if not scheme:
        return "outside" if plain.startswith("//") else "inside"
    if scheme[1] in ("http", "https") or (
        _PICTURE_DATA.match(plain) if image else scheme[1] in ("mailto", "tel")
    ):
        return "outside"
    return "unsafe"
