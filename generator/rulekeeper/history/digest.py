"""Short names for content. Once stored they are looked up, never computed again."""

import re
from hashlib import sha256

_CLAUSE_NAME = re.compile(r"\^(?<![^\s|]\^)[\w-]+(?=[ \t|]*$)", re.MULTILINE)
_QUOTE_MARKS = re.compile(r"\n[ \t]*>[ \t>]*")
_TABLE_RULE = re.compile(r"--+")


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:10]


def digest_of(*texts: str) -> str:
    return digest("\0".join(texts).encode())


def wording_hash(wording: str, clauses: tuple[str, ...]) -> str:
    """The same however the source is wrapped, padded or marked with ^names.

    The clauses count too, so one hash always means one numbering of the same words.
    """
    source = _TABLE_RULE.sub("-", _QUOTE_MARKS.sub("", _CLAUSE_NAME.sub("", wording)))
    return digest_of("".join(source.split()), *(clause.replace("\n", " ") for clause in clauses))
