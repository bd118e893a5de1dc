"""What a line's wording says about its part. Both the finders and the proof-reader ask."""

import re

BULLETS = "-*•·◦▪■●○‣⁃–—➢►\uf0b7\uf0a7"  # the last two are Word's, from its symbol fonts
ITEM = re.compile(rf"\s*(?:[{BULLETS}]\s+|[•◦▪●]|o\t|(?P<number>\d{{1,3}})[.)]\s+)(?=\S)")
# Markdown has no list that is numbered in these ways, so they stay as typed.
OTHER_ITEM = re.compile(r"\s*(?:\(?(?:[a-zA-Z]|[ivx]{2,4})\)|[a-z]\.|\(\d{1,3}\)|\d{1,3}(?:\.\d{1,3})+\.?)\s")
QUESTION = re.compile(r"\s*(?P<name>Q|Question)(?P<number> ?\d{1,3})?(?: ?[:.)]| [-–—])\s*", re.I)
ANSWER = re.compile(
    r"\s*(?P<name>A|Answer)(?P<number> ?\d{1,3})?(?P<by> ?\([^()]{1,80}\))?(?: ?[:.)]| [-–—])\s*", re.I
)
EXAMPLE = re.compile(r"\s*(?P<label>Example(?: \d{1,3})?)(?: ?[:.]| [-–—]|$)\s*", re.I)
DICE = re.compile(r"\d{0,2}[DW]\d{1,3}\b", re.I)  # W is the German D
RANGE = re.compile(r"\d{1,3}(?: ?[-–—] ?\d{1,3}|\+|(?:, ?\d{1,3}){1,9}| or (?:less|more|lower|higher))?")
PAGE_REFERENCE = re.compile(r"\b(?:pages? |pp?\. ?|pg\.? ?|(?-i:p))\d{1,4}\b", re.I)
NAMES_A_TABLE = re.compile(r"(?:list|table) of (?!contents).*|.* (?:table|chart)", re.I)

_CLOSERS = "\"'”’»)]*†\ufffc "
_NEEDS_MORE = re.compile(
    r"(?:^| )(?:a|an|the|and|or|but|of|to|for|with|from|by|at|as|if|than|that|their|its)$"
)


def ends_sentence(words: str) -> bool:
    return words.rstrip(_CLOSERS).endswith(tuple(".!?:…。！？："))


def dangles(words: str) -> bool:
    """Returns whether the text stops on a word that no sentence or heading ends with."""
    return bool(_NEEDS_MORE.search(words[-8:]))


def is_labelled(words: str) -> bool:
    return any(label.match(words) for label in (QUESTION, ANSWER, EXAMPLE))


def excerpt(words: str, *, end: bool = False) -> str:
    """Returns enough of the words to find the place by, in quotes."""
    pieces = words.split()
    shown = " ".join(pieces[-7:] if end else pieces[:7])[:80]
    if len(pieces) <= 7:
        return f'"{shown}"'
    return f'"… {shown}"' if end else f'"{shown} …"'
