"""Short names for content."""

import re
from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256

_CLAUSE_NAME = re.compile(r"\^(?<![^\s|]\^)[\w-]+(?=[ \t|]*$)", re.MULTILINE)
_QUOTE_MARKS = re.compile(r"\n[ \t]*>[ \t>]*")
_TABLE_RULE = re.compile(r"--+")
_BLOCK_BREAK = re.compile(r"\n\s*\n|\n(?=\s*(?:[-*+] |\d+[.)] |\w+:))")
_CELL_EDGE = re.compile(r"\|")


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:10]


def digest_of(*texts: str) -> str:
    return digest("\0".join(texts).encode())


@lru_cache(maxsize=1 << 14)
def characters(wording: str) -> str:
    """Returns the source without its spacing and ^names."""
    source = _TABLE_RULE.sub("-", _QUOTE_MARKS.sub("", _CLAUSE_NAME.sub("", wording)))
    return "".join(source.replace(" ", "").split())  # far fewer pieces to join


@lru_cache(maxsize=1 << 12)
def blocks(wording: str) -> str:
    """Returns the source without its wrapping, padding and ^names, but with its words and blocks apart."""
    source = _TABLE_RULE.sub("-", _QUOTE_MARKS.sub("\n", _CLAUSE_NAME.sub("", wording)))
    return " ".join(_CELL_EDGE.sub(" | ", _BLOCK_BREAK.sub(" \0 ", source)).split())


def wording_hash(wording: str, shown: Iterable[str]) -> str:
    """Hashes a source with what it was shown as. Format 1 files are checked by it: never change it."""
    return digest_of(characters(wording), *[text.replace("\n", " ") for text in shown])
