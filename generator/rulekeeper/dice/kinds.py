"""What the checker knows of a value, and which kinds of value can stand for which."""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from rulekeeper.dice.cells import CellValue, read_cell
from rulekeeper.dice.mistake import Unsuitable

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
    ("text", "number"): 'compare it with "is"; it is never a number, a range such as 4+, or dice',
}


class Typed(Struct, frozen=True):
    kind: Kind
    formula: Formula
    varies: bool = False  # it depends on dice
    fresh: bool = False  # it rolls dice of its own each time it is worked out
    depth: int = 0
    labels: tuple[str, ...] = ()  # the texts that it can be, in the author's order
    columns: "Mapping[str, Typed]" = {}  # of a row or rows
    heading: str = ""  # of the column that it is a cell of
    as_text: "Typed | None" = (
        None  # for a number, the words that the reader sees: a cell, or a choice's label
    )
    may_vary: bool = False  # it depends on a cell that is dice in some rows


def constant(value: int | str) -> Typed:
    return Typed("text", value, labels=(value,)) if isinstance(value, str) else Typed("number", value)


YES, NO = Typed("switch", 1), Typed("switch", 0)


def made(kind: Kind, operation: str, *parts: Typed, like: Typed | None = None) -> Typed:
    """Builds the typed formula of an operation. `like` is the value whose labels and columns carry over."""
    return Typed(
        kind,
        [operation, *(part.formula for part in parts)],
        varies=any(part.varies for part in parts),
        fresh=any(part.fresh for part in parts),
        depth=1 + max(part.depth for part in parts),
        labels=like.labels if like else (),
        columns=like.columns if like else {},
        heading=like.heading if like else "",
        may_vary=any(part.may_vary for part in parts),
    )


def rolled(value: Typed) -> Typed:
    return replace(value, varies=True, fresh=True)


def named(value: Typed, formula: Formula) -> Typed:
    """Puts the value behind a name, where it is rolled once."""
    as_text = None if value.varies else value.as_text
    return replace(value, formula=formula, fresh=False, depth=value.depth + 1, as_text=as_text)


def wrong_kind(value: Typed, wanted: Kind, user: str) -> Unsuitable:
    message = f"{user} needs {_CALLED[wanted]}, but is given {_CALLED[value.kind]}"
    return Unsuitable("wrong-kind", message, _HINTS.get((value.kind, wanted), f"give it {_CALLED[wanted]}"))


def require(value: Typed, user: str, *kinds: Kind) -> Typed:
    if value.kind not in kinds:
        raise wrong_kind(value, kinds[0], user)
    return value


def single(value: Typed) -> Typed:
    """Reduces a value to one number or text: dice to their total, and a row to its name."""
    if value.kind == "dice":
        return made("number", "total", value)
    if value.kind == "row":
        return made("text", "name", value, like=value.columns["name"])
    return value


def is_amount(value: Typed) -> bool:
    """Returns whether this is text that can be a number, a range or dice, as a table's cell often is."""
    filled = [cell for cell in map(read_cell, value.labels) if not cell.is_blank]
    return (
        value.kind in ("text", "texts")
        and bool(value.labels)
        and (not filled or any(map(_is_readable, filled)))
    )


def is_from_amounts(value: Typed) -> bool:
    """Returns whether this is a cell of a column that holds more amounts than words."""
    cells = list(map(read_cell, value.labels)) if value.kind == "text" and value.heading else []
    return is_amount(value) and 2 * sum(map(_is_readable, cells)) >= len(cells) > 0


def as_number(value: Typed, user: str) -> Typed:
    if value.kind == "text" and is_amount(value):
        return amount_in(value, any(read_cell(label).dice for label in value.labels))
    return single(require(value, user, "number", "switch", "dice"))


def amount_in(text: Typed, has_dice: bool) -> Typed:
    """Reads a cell. Its dice are a fresh roll, unless a name holds the cell: that is rolled once."""
    number = made("number", "amount" if has_dice else "number", text, constant(text.heading))
    is_named = isinstance(text.formula, list) and text.formula[0] in ("step", "argument")
    return replace(number, may_vary=True, fresh=not is_named) if has_dice else number


def as_numbers(texts: Typed) -> Typed:
    return replace(made("numbers", "numbers", texts, constant(texts.heading)), as_text=texts)


def as_compared(subject: Typed, wanted: Typed) -> Typed:
    """Reads a cell for a comparison: as text with text, and as a number with anything else."""
    if wanted.kind == "text" and subject.as_text:
        is_words = isinstance(wanted.formula, str) or not is_amount(wanted)
        return subject.as_text if is_words else subject
    if wanted.kind not in ("text", "row") and is_amount(subject):
        return as_numbers(subject) if subject.kind == "texts" else as_number(subject, '"is"')
    return subject


def as_match(wanted: Typed, subject: Typed, user: str) -> Typed:
    """Converts `wanted` to the text, range or number that the subject can be compared with."""
    if subject.kind in ("text", "texts"):
        return single(require(wanted.as_text or wanted, user, "text", "row"))
    if wanted.kind == "text" and any(read_cell(label).spans for label in wanted.labels):
        return made("range", "span", wanted, constant(wanted.heading))
    return wanted if wanted.kind == "range" else as_number(wanted, user)


def either_of(condition: Typed, then: Typed, otherwise: Typed) -> Typed:
    if then.kind != otherwise.kind:
        then, otherwise = _like(single(then), otherwise), _like(single(otherwise), then)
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
    return replace(chosen, labels=labels, columns=columns, heading=then.heading or otherwise.heading)


def for_showing(value: Typed) -> Typed:
    if value.kind in ("numbers", "texts", "rows"):
        return made("text", "names", value)
    if is_from_amounts(value) and any(read_cell(label).dice for label in value.labels):
        return as_number(value, '"show"')
    return require(single(value), '"show"', "number", "switch", "text")


def _like(value: Typed, other: Typed) -> Typed:
    """Reads a cell as the kind of value that the other branch gives."""
    if (
        value.kind != "text"
        or not is_amount(value)
        or other.kind not in ("number", "switch", "dice", "range")
    ):
        return value
    if other.kind == "range":
        return made("range", "span", value, constant(value.heading))
    return as_number(value, '"if"')


def _is_readable(cell: CellValue) -> bool:
    return isinstance(cell.number, int) or bool(cell.dice or cell.spans)
