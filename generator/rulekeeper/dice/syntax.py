"""Parses a formula. The only importer of Lark."""

import re
from functools import cache, lru_cache
from importlib.resources import files

from lark import Lark, Token, Tree, UnexpectedInput

from rulekeeper.dice.field import Field

Syntax = Tree[Token]

MAX_LENGTH = 2_000

# What people write, tried against the formula from where the parser stopped.
_HINTS = (
    (r"!=|<>|≠", 'write "is not"'),
    (r"=", 'write "is" for equal, ">=" for at least and "<=" for at most'),
    (r"&|\||!", 'write "and", "or" and "not"'),
    (r"[.,]\d", "only whole numbers are allowed; for a half, write / 2"),
    (r"['‘]", 'put text in "double quotes"'),
    (r"[<>≤≥]", 'compare two things at a time, and join comparisons with "and"'),
    (r"(?i)d\d+(k|kh|kl|dl|dh)\d", "to keep dice, write highest(4D6, 3) or lowest(2D20)"),
    (r"if\b", 'put brackets around an "if" inside a sum'),
    (r"\w", "put + - x or / between two values; a name has no spaces, so join its words with _"),
)


def parse(field: Field) -> Syntax:
    """Parses a formula. Raises Mistake."""
    formula = field.text()
    if len(formula) > MAX_LENGTH:
        message = f"this formula is longer than {MAX_LENGTH:,} characters"
        raise field.mistake("calculator-too-big", message, "split it into several steps")
    try:
        return _parse(formula)
    except UnexpectedInput as error:
        ended = getattr(getattr(error, "token", None), "type", "") == "$END"
        rest = "" if ended else formula[error.pos_in_stream :]
        message = f'the formula cannot be read from "{rest[:30]}"' if rest else "the formula stops too soon"
        raise field.mistake("bad-formula", message, _hint(formula, rest)) from None


@lru_cache(maxsize=4096)
def _parse(formula: str) -> Syntax:
    return _parser().parse(formula)


@cache
def _parser() -> Lark:
    grammar = files(__package__).joinpath("grammar.lark").read_text("utf-8")
    return Lark(grammar, start="formula", parser="lalr")


def _hint(formula: str, rest: str) -> str:
    if formula.count("(") != formula.count(")"):
        return 'each "(" needs a ")"; between { and }, put a formula that holds a comma in quotes'
    if formula.count("[") != formula.count("]"):
        return 'each "[" needs a "]"; between { and }, put a formula that holds a comma in quotes'
    if re.search(r"\botherwise\b", rest, re.IGNORECASE):
        return 'inside a formula, write "else"'
    if re.match(r"else\b", rest) and not re.search(r"\bthen\b", formula):
        return 'write "if ... then ... else ...", with all three parts'
    if not rest and re.search(r"\bif\b", formula):
        return 'write "if ... then ... else ...", with all three parts'
    hints = (hint for pattern, hint in _HINTS if re.match(pattern, rest))
    return next(hints, 'a formula looks like "2D6 + 1 >= 7" or "count(4D6, 5+)"')
