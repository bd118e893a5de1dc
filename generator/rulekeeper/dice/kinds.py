"""What the checker knows of a value, and which kinds of value can stand for which."""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

Kind = Literal["number", "switch", "text", "range", "dice", "numbers", "texts", "row", "rows"]
# What the evaluator runs: a number, a text, or [operation, *parts].
Formula: TypeAlias = int | str | list[Any]

_CALLED: dict[Kind, str] = {
    "number": "a number",
    "switch": "yes or no",
    "text": "text",
    "range": "a range",
    "dice": "dice",
    "numbers": "a list of numbers",
    "texts": "a list of texts",
    "row": "a table's row",
    "rows": "a list of rows",
}
_HINTS: dict[tuple[Kind, Kind], str] = {
    ("number", "switch"): 'compare it with something, as in "hits > 0" or "D6 is 4+"',
    ("dice", "switch"): 'compare the roll with something, as in "D6 is 4+"',
    ("range", "switch"): 'say what is rolled, as in "D6 is 4+"',
    ("range", "number"): 'a range such as 4+ goes after "is", or in count(...) or reroll(...)',
    ("number", "dice"): "give the dice themselves, such as 3D6, and add to the result afterwards",
    ("numbers", "number"): "use total(...), highest(...) or count(...) on it",
    ("rows", "number"): "count them with count(...), or add up a column with total(list.column)",
    ("rows", "numbers"): "name a column, as in weapons.hands",
    ("row", "number"): "name a column, as in weapon.hands",
    (
        "text",
        "number",
    ): 'text can only be compared with "is"; a table\'s column is text unless all of it is numbers',
}


class Unsuitable(Exception):
    """A mistake in a formula, before it is known on which line."""

    def __init__(self, code: str, message: str, hint: str) -> None:
        self.code, self.message, self.hint = code, message, hint


class Typed(Struct, frozen=True):
    kind: Kind
    formula: Formula
    varies: bool = False  # it depends on dice
    fresh: bool = False  # it rolls dice of its own each time it is worked out
    depth: int = 0
    labels: tuple[str, ...] = ()  # the texts that it can be, in the author's order
    columns: "Mapping[str, Typed]" = {}  # of a row or rows


def constant(value: int | str) -> Typed:
    return Typed("text", value, labels=(value,)) if isinstance(value, str) else Typed("number", value)


YES, NO = Typed("switch", 1), Typed("switch", 0)


def made(kind: Kind, operation: str, *parts: Typed, like: Typed | None = None) -> Typed:
    """`like` is the value whose labels and columns carry over."""
    return Typed(
        kind,
        [operation, *(part.formula for part in parts)],
        varies=any(part.varies for part in parts),
        fresh=any(part.fresh for part in parts),
        depth=1 + max(part.depth for part in parts),
        labels=like.labels if like else (),
        columns=like.columns if like else {},
    )


def rolled(value: Typed) -> Typed:
    return replace(value, varies=True, fresh=True)


def named(value: Typed, formula: Formula) -> Typed:
    """The same value behind a name, where it is rolled once."""
    return replace(value, formula=formula, fresh=False, depth=value.depth + 1)


def wrong_kind(value: Typed, wanted: Kind, user: str) -> Unsuitable:
    message = f"{user} needs {_CALLED[wanted]}, but is given {_CALLED[value.kind]}"
    return Unsuitable("wrong-kind", message, _HINTS.get((value.kind, wanted), f"give it {_CALLED[wanted]}"))


def require(value: Typed, user: str, *kinds: Kind) -> Typed:
    if value.kind not in kinds:
        raise wrong_kind(value, kinds[0], user)
    return value


def single(value: Typed) -> Typed:
    """Dice stand for their total, and a row for its name."""
    if value.kind == "dice":
        return made("number", "total", value)
    if value.kind == "row":
        return made("text", "name", value, like=value.columns["name"])
    return value


def as_number(value: Typed, user: str) -> Typed:
    return single(require(value, user, "number", "switch", "dice"))


def as_match(wanted: Typed, subject: Typed, user: str) -> Typed:
    """What a number or a text, or each in a list of them, is compared with."""
    if subject.kind not in ("text", "texts"):
        return wanted if wanted.kind == "range" else as_number(wanted, user)
    return single(require(wanted, user, "text", "row"))


def either_of(condition: Typed, then: Typed, otherwise: Typed) -> Typed:
    if then.kind != otherwise.kind:
        then, otherwise = single(then), single(otherwise)
    kinds = {then.kind, otherwise.kind}
    if len(kinds) > 1 and kinds != {"number", "switch"}:
        message = f'"then" gives {_CALLED[then.kind]}, but "else" gives {_CALLED[otherwise.kind]}'
        raise Unsuitable("wrong-kind", message, "make both give the same kind of value")
    columns = {
        name: replace(column, labels=column.labels + other.labels)
        for name, column in then.columns.items()
        if (other := otherwise.columns.get(name)) and other.kind == column.kind
    }
    labels = tuple(dict.fromkeys(then.labels + otherwise.labels))
    chosen = made(then.kind if len(kinds) == 1 else "number", "if", condition, then, otherwise)
    return replace(chosen, labels=labels, columns=columns)


def for_showing(value: Typed) -> Typed:
    if value.kind in ("numbers", "texts", "rows"):
        return made("text", "names", value)
    return require(single(value), '"show"', "number", "switch", "text")
