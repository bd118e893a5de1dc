"""The built-in functions: what each takes and gives."""

from collections.abc import Callable
from functools import partial, reduce
from inspect import signature

from msgspec.structs import replace

from rulekeeper.dice.cells import dice_in
from rulekeeper.dice.kinds import (
    Kind,
    Typed,
    amount_in,
    as_compared,
    as_match,
    as_number,
    as_numbers,
    constant,
    is_amount,
    is_from_amounts,
    made,
    require,
    rolled,
    single,
)
from rulekeeper.dice.mistake import Unsuitable
from rulekeeper.problems import did_you_mean

_ONE = constant(1)


def call(name: str, arguments: list[Typed]) -> Typed:
    function, usage = FUNCTIONS[name]
    try:
        signature(function).bind(*arguments)
    except TypeError:
        given = f"{len(arguments)} value{'' if len(arguments) == 1 else 's'}"
        raise Unsuitable(
            "wrong-arguments", f"{name} cannot take {given}", f"write it as in {usage}"
        ) from None
    return function(*arguments)


def column_of(value: Typed, name: str) -> Typed:
    """Checks `list.column`, `row.column`, or `list.state` for the rows in one state."""
    require(value, f'".{name}"', "rows", "row")
    if column := value.columns.get(name.lower()):
        if value.kind == "rows":
            texts = made("texts", "column", value, constant(name.lower()), like=column)
            return texts if column.kind == "text" else as_numbers(texts)
        cell = made("text", "cell", value, constant(name.lower()), like=column)
        return (
            cell if column.kind == "text" else replace(amount_in(cell, False), kind=column.kind, as_text=cell)
        )
    states = value.columns["state"].labels if "state" in value.columns and value.kind == "rows" else ()
    if name.lower() in map(str.lower, states):
        return made("rows", "in_state", value, constant(name), like=value)
    known = [*value.columns, *states]
    hint = did_you_mean(name, known, f"use one of {', '.join(known)}")
    raise Unsuitable("unknown-name", f'the table has no column "{name}"', hint)


def _kept(operation: str, pool: Typed, count: Typed = _ONE) -> Typed:
    return made("number", operation, _numbers(pool, operation), as_number(count, operation))


def _total(pool: Typed) -> Typed:
    if pool.kind == "text":
        return as_number(pool, "total")
    if pool.kind == "texts" and not pool.varies and is_amount(pool) and any(map(dice_in, pool.labels)):
        return replace(made("number", "amounts", pool, constant(pool.heading)), may_vary=True, fresh=True)
    return pool if pool.kind == "number" else made("number", "total", _numbers(pool, "total"))


def _count(items: Typed, *wanted: Typed) -> Typed:
    if items.kind == "rows" and wanted:
        items = column_of(items, "name")
    require(items, "count", "dice", "numbers", "texts", "rows")
    items = as_compared(items, wanted[0]) if wanted else items
    return made("number", "count", items, *(as_match(each, items, "count") for each in wanted))


def _extreme(operation: str, first: Typed, *others: Typed) -> Typed:
    if not others:
        return _kept("highest" if operation == "max" else "lowest", first)
    numbers = [as_number(value, operation) for value in (first, *others)]
    return reduce(partial(made, "number", operation), numbers)


def _repeat(times: Typed, roll: Typed) -> Typed:
    roll = as_number(roll, "repeat") if is_from_amounts(roll) else roll
    if (roll.varies or roll.may_vary) and not roll.fresh:
        raise Unsuitable(
            "rolled-once",
            "repeat needs a fresh roll each time, but a name is rolled only once",
            'write the dice out, or make the step a recipe: "hit(): D6 is 4+", then "repeat(3, hit())"',
        )
    each = require(single(roll), "repeat", "number", "switch", "text")
    kind: Kind = "texts" if each.kind == "text" else "dice"
    return rolled(made(kind, "repeat", as_number(times, "repeat"), each, like=each))


def _reroll(pool: Typed, face: Typed, *faces: Typed) -> Typed:
    require(pool, "reroll", "dice")
    return rolled(made("dice", "reroll", pool, *(as_match(each, pool, "reroll") for each in (face, *faces))))


def _reroll_end(operation: str, pool: Typed, count: Typed = _ONE) -> Typed:
    return rolled(made("dice", operation, require(pool, operation, "dice"), as_number(count, operation)))


def _explode(pool: Typed, face: Typed, depth: Typed) -> Typed:
    require(pool, "explode", "dice")
    return rolled(made("dice", "explode", pool, as_match(face, pool, "explode"), as_number(depth, "explode")))


def _random(items: Typed) -> Typed:
    require(items, "random", "rows", "texts", "numbers", "dice")
    picked = rolled(made("number", "random", items, like=items))
    return replace(picked, kind={"rows": "row", "texts": "text"}.get(items.kind, "number"))


def _trait(traits: Typed, name: Typed) -> Typed:
    texts = require(traits.as_text or traits, "trait", "text")
    found = made("text", "trait", texts, require(name, "trait", "text"), like=texts)
    wanted = [label.lower() for label in name.labels]
    having = (label for label in texts.labels if any(trait in label.lower() for trait in wanted))
    return amount_in(found, any(map(dice_in, having)))


def _numbers(pool: Typed, user: str) -> Typed:
    if pool.kind == "texts" and is_amount(pool):
        return as_numbers(pool)
    return require(pool, user, "numbers" if pool.kind == "rows" else "dice", "numbers")


FUNCTIONS: dict[str, tuple[Callable[..., Typed], str]] = {
    "highest": (partial(_kept, "highest"), "highest(4D6) or highest(4D6, 3)"),
    "lowest": (partial(_kept, "lowest"), "lowest(2D6) or lowest(3D6, 2)"),
    "total": (_total, "total(3D6)"),
    "count": (_count, "count(5D6, 4+)"),
    "min": (partial(_extreme, "min"), "min(D6, 3)"),
    "max": (partial(_extreme, "max"), "max(D6 - 2, 1)"),
    "repeat": (_repeat, "repeat(3, D6 + 1)"),
    "reroll": (_reroll, "reroll(3D6, 1)"),
    "reroll_highest": (partial(_reroll_end, "reroll_highest"), "reroll_highest(3D6, 1)"),
    "reroll_lowest": (partial(_reroll_end, "reroll_lowest"), "reroll_lowest(3D6, 1)"),
    "explode": (_explode, "explode(2D6, 6, 3), for up to 3 further rolls on a 6"),
    "random": (_random, "random(weapons)"),
    "trait": (_trait, 'trait(weapon.traits, "Rapid Fire")'),
}
