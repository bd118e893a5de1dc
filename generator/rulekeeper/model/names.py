"""How titles become names that can be compared or put in an address."""

import re
import unicodedata
from functools import lru_cache

_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_CLEANED = _INVISIBLE | _LIGATURES
_needs_cleaning = re.compile(f"[{''.join(map(chr, _CLEANED))}]").search
_TYPED_PUNCTUATION = str.maketrans("‘’“”‐‑–—", "''\"\"----")
# A leading or trailing sign carries meaning in a rule's name: "Save 4+", "-1 to hit".
_SIGNS = re.compile(r"\+|(?<![\w-])[-−](?=\d)")
_LATIN_ACCENTS = re.compile(r"(?<=[a-z])[\u0300-\u036f]+")


def clean(text: str) -> str:
    """Returns the text as it looks: without invisible characters, ligatures or runs of spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_CLEANED) if _needs_cleaning(text) else text)
    # Of all white space, only the plain space is printable.
    return text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())


def name_key(name: str) -> str:
    """Returns a key that is equal for two ways of typing one name."""
    return (
        " ".join(name.lower().split())
        if name.isascii()
        else clean(name).translate(_TYPED_PUNCTUATION).casefold()
    )


def slug(title: str) -> str:
    """Returns lower-case words joined by hyphens, in any script: none if the title has no letter or digit."""
    text = _SIGNS.sub(lambda sign: " plus " if sign[0] == "+" else " minus ", name_key(title))
    if not text.isascii():
        text = unicodedata.normalize("NFC", _LATIN_ACCENTS.sub("", unicodedata.normalize("NFKD", text)))
    return "-".join("".join(map(_word_character, text)).split())


@lru_cache(maxsize=4096)
def _word_character(character: str) -> str:
    if character == "'":
        return ""
    return character if unicodedata.category(character)[0] in "LMN" else " "


def title_from_name(name: str) -> str:
    """Returns a title for a file or folder that gives none: "02-close_combat" is "Close combat"."""
    words = clean(re.sub(r"[-_]+", " ", re.sub(r"^\d{1,3}[-_. ]+(?=\D)", "", name))) or name
    return words[0].upper() + words[1:]


@lru_cache(maxsize=4096)
def comparable(text: str) -> str:
    """Returns the text without what an amendment need not match: capitals, spacing, curly quotes."""
    plain = name_key(text.replace("″", '"').replace("′", "'").replace("−", "-").replace("…", "..."))
    return plain.replace(" ", "")
