"""Reads a table's cell as a number, a range or dice."""

import re
from functools import lru_cache

from msgspec import Struct

from rulekeeper.dice.ranges import read_ranges
from rulekeeper.model.odds import Dice, Span

BLANK = ("", "-", "--", "–", "—", "−")
# The letter is D in English, W in German, K in Polish and Czech, T in Swedish and К in Russian.
DICE = r"(?P<count>[1-9][0-9]{0,6})?(?P<letter>[dDwWkKкКдД]|(?<=[0-9])[tT])(?P<sides>[1-9][0-9]{0,6}|%)"
FACTOR = r"(?:\ ?[x×*]\ ?(?P<factor>[1-9][0-9]{0,2}(?:,000)+|[1-9][0-9]{0,6}))?"
_BONUS = r"(?:\ ?(?P<bonus>[-+−–]\ ?[0-9]{1,6})(?![0-9]|[dD][0-9]))?"
_ROLL = re.compile(rf"(?<![^\W_]){DICE}{FACTOR}{_BONUS}(?![0-9])")
_NUMBER = re.compile(r"[$£€¤]?(?P<digits>[-+]?(?:[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12})(?:\.[0-9]{1,6})?)")
# What may follow an amount: a footnote's mark or a unit. In "2xS" and "2 times S" the letters are a sum.
_SUM = r"(?:times|plus|minus|thousand|million|drop|keep|highest|lowest|twice|exploding|halved|doubled)\b"
_UNIT = re.compile(
    rf"""(?:["”″'’′%°¢€]{{1,2}}|(?![xk]\b)[a-z]+\.?|\ m|(?:\ (?!(?i:{_SUM}))[^\W\d_]{{2,}}\.?)+)?\ ?[*†‡]*"""
)
_LENGTH = re.compile(r"""(?<=[0-9])\ ?(?:["”″]|''|(?:cm|mm|in|ft|m)\b\.?)""")
_MINUS = str.maketrans("−–", "--")


class CellValue(Struct, frozen=True):
    """All that a cell can stand for. Words, and sums such as "S+1", stand for nothing."""

    number: int | float | None = None  # 4 for "4+", 24 for '24"', and 0 for a blank
    spans: tuple[Span, ...] = ()  # for "4+", "1-3" and "2 or less", but not for a lone number
    dice: Dice | None = None
    is_blank: bool = False


@lru_cache(maxsize=16_384)
def read_cell(cell: str) -> CellValue:
    if cell.rstrip("*†‡ ") in BLANK:
        return CellValue(0, is_blank=True) if cell in BLANK or cell[0] in BLANK else CellValue()
    if (roll := _ROLL.match(cell)) and _is_plainly_dice(roll):
        return CellValue(dice=_dice(roll)) if _UNIT.fullmatch(cell, roll.end()) else CellValue()
    spans, rest = read_ranges(_LENGTH.sub("", cell).replace("++", "+"))
    if len(spans) == 1 and spans[0][0] != spans[0][1] and _UNIT.fullmatch(rest and f" {rest}"):
        low, high = spans[0]
        return CellValue(low if high is None and cell[0].isdigit() else None, spans)
    text = cell.translate(_MINUS)
    if (found := _NUMBER.match(text)) and _UNIT.fullmatch(text, found.end()):
        digits = found["digits"].replace(",", "")
        return CellValue(float(digits) if "." in digits else int(digits))
    return CellValue(spans=spans if spans[1:] and not rest else ())


def dice_in(text: str) -> list[Dice]:
    """Returns the rolls that a text names, such as the 2D6 in "Lose 2D6 credits"."""

    return [_dice(roll) for roll in _ROLL.finditer(text) if _is_plainly_dice(roll)]


def _is_plainly_dice(roll: re.Match[str]) -> bool:
    """Returns whether the match can only be a roll. A lone "W3" is as likely to be three Wounds."""
    return bool(roll["count"]) or roll["letter"] not in "wWkK"


def _dice(roll: re.Match[str]) -> Dice:
    return Dice(
        name=roll[0],
        count=int(roll["count"] or 1),
        sides=int(roll["sides"].replace("%", "100")),
        factor=int((roll["factor"] or "1").replace(",", "")),
        bonus=int((roll["bonus"] or "0").translate(_MINUS).replace(" ", "")),
    )
