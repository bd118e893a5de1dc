"""Finds the dice that a table may be rolled with: in its header, or in the words around it."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from rulekeeper.dice.cells import DICE, FACTOR
from rulekeeper.model.clause import Table
from rulekeeper.model.odds import RollTable
from rulekeeper.model.rule import Rule

MAX_DICE = 20
MAX_SCORES = 2_000

_HEADER = re.compile(
    r"""(?:(?:roll|dice|die|result|score)\b[\s:]*(?:(?:a|an|on|of)\s+)*)?\(?
        (?P<dice>(?P<count>[1-9][0-9]{0,6})?\ ?d(?P<sides>[1-9][0-9]{0,6}|%))
        (?:\s*(?P<sign>[-+−–])\s*(?P<added>[^()]+?))?\)?
        (?:\s+\(?(?:dice\ |die\ )?(?:roll|rolled|result|score|total)s?\)?)?
        (?:,?\s+\(?(?P<each>(?:for\ )?each)\)?)?
        (?P<subject>(?:\s+[^\W\d]{2,})*)[:*]?""",
    re.VERBOSE | re.IGNORECASE,
)
_MENTION = re.compile(
    rf"(?<![^\W_])(?P<dice>{DICE}{FACTOR})s?(?![^\W_])"
    r"(?:\s*(?P<sign>[-+−–]|plus\b|minus\b|and add\b|and subtract\b)\s*(?P<added>[0-9]{1,6}\b)?)?"
)
_ROLL_WORDS = (
    r"(?:re-?)?roll\w*|throw\w*|dice|die|w[uü]rf\w*|jets?|lance\w*|dés?|tir[aoe]\w*|dad[oi]s?|rolagem|rzu[tć]\w*"
    r"|heit\w+|noppa|slag|worp|hod|брос\w+"
)
SAYS_ROLL = re.compile(rf"\b(?:{_ROLL_WORDS})\b", re.IGNORECASE)
_EACH = re.compile(r"\b(?:each|every|per) column\b", re.IGNORECASE)
_BEST = r"(?:highest|lowest|higher|lower|best|worst)\b"
_MORE_THAN_A_TOTAL = re.compile(
    rf"""\b(?:keep|tak|pick|choos|us|drop|discard|ignor)(?:e|ing)?\ (?:the\ )?(?:\w+\ )?{_BEST}
      | \b{_BEST}\ of\ \d*d\d | d\d+\W+{_BEST} | (?:with\ |\()(?:dis)?advantage
      | \bre-?roll(?:ing)?\ (?:any\ |all\ )?(?:ones|sixes|\ds?)\b | d\d+\ ?\+\ ?\d*d\d""",
    re.IGNORECASE | re.VERBOSE,
)
_CONDITION = re.compile(r"\b(?:if|when|unless|may|can)\b", re.IGNORECASE)


class Surroundings(Struct, frozen=True):
    """The words around a table, as they are played."""

    heading: str = ""
    sentence: str = ""  # the clause just above it
    farther: tuple[str, ...] = ()  # the clauses and headings before those, nearest first

    @property
    def says_each(self) -> bool:
        return bool(_EACH.search(self.sentence))


def surroundings(rule: Rule, table: Table, parent: Rule | None) -> Surroundings:
    rows = {row.clause for row in table.rows}
    first = next((at for at, clause in enumerate(rule.clauses) if clause.number in rows), 0)
    before = (
        clause for clause in reversed(rule.clauses[max(first - 200, 0) : first]) if clause.kind == "text"
    )
    sentence, *earlier = [clause.text for clause in before if clause.in_force] or [""]
    earlier += [clause.text for clause in reversed(parent.clauses) if clause.kind == "text"] if parent else []
    return Surroundings(rule.title, sentence, (*filter(_says_roll, earlier[:20]), *reversed(rule.trail)))


@lru_cache(maxsize=1 << 14)  # a preview asks again at each save
def _says_roll(text: str) -> bool:
    return bool(SAYS_ROLL.search(text))


def is_more_than_a_total(text: str) -> bool:
    """Whether the text asks for a roll such as "2D6, keep the highest", whose chances no table works out."""
    return any(
        _MORE_THAN_A_TOTAL.search(sentence) and not _CONDITION.search(sentence)
        for sentence in text.split(". ")
        if mentioned(sentence) or SAYS_ROLL.search(sentence)
    )


def in_plain_header(header: str) -> tuple[RollTable, bool] | None:
    """Reads a header such as "2D6 + turn". Also says whether a subject follows, as in "D3 weapons"."""
    found = _HEADER.fullmatch(header) if len(header) < 80 else None
    if found is None:
        return None
    return replace(_rolls(found, found["added"]), each=bool(found["each"])), bool(found["subject"])


@lru_cache(maxsize=4096)
def mentioned(text: str) -> tuple[RollTable, ...]:
    """Returns each roll that a text names: with what it adds, and then bare, since a sign may be a dash."""
    rolls = []
    for found in _MENTION.finditer(text):
        bare = _rolls(found, None)
        added = _rolls(found, found["added"] or "modifier") if found["sign"] else bare
        factor = int((found["factor"] or "1").replace(",", ""))
        if not is_too_big(bare):
            faces = tuple(range(factor, factor * bare.sides + 1, factor)) if factor > 1 else ()
            order = (bare, added) if found["sign"] in ("-", "–") and not found["added"] else (added, bare)
            rolls += [replace(each, faces=faces) for each in order]
    return tuple(dict.fromkeys(rolls))


def usual(lowest: int, highest: int) -> Iterator[RollTable]:
    """Yields the everyday dice that run from one number to the other."""
    known = {(1, sides): f"D{sides}" for sides in (4, 6, 8, 10, 12, 20, 100)}
    yield from mentioned(
        (known | {(2, 12): "2D6", (3, 18): "3D6", (11, 66): "D66"}).get((lowest, highest), "")
    )


def as_digits(rolls: RollTable, bounds: Sequence[int]) -> RollTable:
    """Reads a D44 as a D4 for the tens and one for the units, if the rows are written that way."""
    digits = [int(digit) for digit in str(rolls.sides)]
    if rolls.count > 1 or rolls.faces or len(digits) < 2 or min(digits) < 2 or rolls.sides in (66, 666):
        return rolls
    faces = tuple(int("".join(map(str, face))) for face in product(*(range(1, most + 1) for most in digits)))
    return replace(rolls, faces=faces) if min(bounds, default=0) >= faces[0] else rolls


def is_too_big(rolls: RollTable) -> bool:
    return rolls.count > MAX_DICE or rolls.count * rolls.sides > MAX_SCORES


def _rolls(found: re.Match[str], added: str | None) -> RollTable:
    sign = -1 if found["sign"] in ("-", "−", "–", "minus", "and subtract") else 1
    is_number = added is None or re.fullmatch("[0-9]{1,6}", added)
    return RollTable(
        dice=found["dice"].upper().replace(" ", "").replace("X", "x"),
        count=int(found["count"] or 1),
        sides=int(found["sides"].replace("%", "100")),
        bonus=sign * int(added or 0) if is_number else 0,
        modifier=None if is_number else added,
        sign=1 if is_number else sign,
    )
