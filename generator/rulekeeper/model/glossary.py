"""A glossary as an index of the ways in which its terms are written."""

from msgspec import Struct


class Spelling(Struct, frozen=True):
    term: str  # its id
    before: str  # signs that belong to it, as in "+1 Strength" or "Waaagh!"
    after: str
    exact: str | None  # an abbreviation matches in its own case only: "AS" is not "as"


class Glossary(Struct, frozen=True):
    spellings: dict[str, Spelling]  # by their words in lower case
    longest: dict[str, int]  # first word -> the most words of any spelling that starts with it
    ascii_firsts: dict[bytes, None] | None  # the first words again, unless some are in another script
