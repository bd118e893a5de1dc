"""Tells apart two sources that differ only in their margins, where those change what belongs to what."""

import re
from functools import lru_cache

from rulekeeper.history.digest import digest_of

# What stands before a block: blank lines, indentation and quotation marks. Wrapping changes none of it.
_MARGIN = re.compile(r"\A[ \t>]*|(?:\n[ \t>]*+){2,}|\n[ \t>]*+(?=[-*+] |\d+[.)] |\|)")


def have_same_margins(old: str, new: str) -> bool:
    return old == new or _MARGIN.findall(old) == _MARGIN.findall(new)


def are_laid_out_alike(old: str, new: str) -> bool:
    """Whether two sources with the same characters read as the same clauses, nested in the same way.

    Both are read by this release, so its way of reading makes no difference.
    """
    return have_same_margins(old, new) or layout_hash(old) == layout_hash(new)


@lru_cache(maxsize=1 << 10)
def layout_hash(wording: str) -> str:
    from rulekeeper.read.document import read_wording  # a build that has read nothing has no parser loaded

    clauses = read_wording(wording).clauses
    return digest_of(*(f"{c.tag} {c.marker} {c.parent} {c.is_aside} {c.standing} {c.text}" for c in clauses))
