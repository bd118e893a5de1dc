"""Heavy rolls, each as calculator steps and as the quickest icepool program that we could write for it."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from icepool import Die, d, d6, map_function


class Case(NamedTuple):
    steps: dict[str, str]
    icepool: Callable[[], Any]


def parried_round(dice: int, parries: int) -> Case:
    """The loser makes the other fighter re-roll his best dice. Extra sixes add and ones take away."""
    steps = {
        "worth(roll)": "highest(roll) + max(count(roll, 6) - 1, 0) - count(roll, 1)",
        "mine": f"worth({dice}D6)",
        "theirs": f"{dice}D6",
        "out": f"mine - worth(if mine <= worth(theirs) then reroll_highest(theirs, {parries}) else theirs)",
    }

    def worth(roll: tuple[int, ...]) -> int:
        return max(roll) + max(roll.count(6) - 1, 0) - roll.count(1)

    def solve() -> Any:
        rolls, fresh = d6.pool(dice).expand(), d6.pool(parries).expand()

        @cache
        def parried(standing: tuple[int, ...]) -> Any:
            return fresh.map(lambda new: worth(standing + new), star=False)

        def both(roll: tuple[int, ...]) -> Any:
            before = worth(roll)
            return parried(roll[:-parries]).map(lambda after: (before, after))

        @map_function(star=False)  # type: ignore[untyped-decorator]
        def margin(mine: int, theirs: tuple[int, int]) -> int:
            return mine - (theirs[1] if mine <= theirs[0] else theirs[0])

        return margin(rolls.map(worth, star=False), rolls.map(both, star=False))

    return Case(steps, solve)


def volley(attack_dice: int, damage: int) -> Case:
    """Hit on 3+ re-rolling ones, wound on 4+, save on 5+."""
    steps = {
        "hits": f"count(reroll(({attack_dice}D6)D6, 1), 3+)",
        "wounds": "count(hits D6, 4+)",
        "out": f"(wounds - count(wounds D6, 5+))D{damage}",
    }

    def solve() -> Any:
        unsaved = (d6.reroll([1], depth=1) >= 3) & (d6 >= 4) & (d6 < 5)
        return (attack_dice @ d6) @ unsaved.if_else(d(damage), 0).simplify()

    return Case(steps, solve)


def counted_twice(dice: int) -> Case:
    steps = {"roll": f"{dice}D6", "out": "count(roll, 4+) + count(roll, 6)"}
    return Case(steps, lambda: dice @ Die([0, 0, 0, 1, 1, 2]))


CASES = {
    "100D6": Case({"out": "100D6"}, lambda: 100 @ d6),
    "30D100": Case({"out": "30D100"}, lambda: 30 @ d(100)),
    "best 5 of 20D10": Case({"out": "highest(20D10, 5)"}, lambda: d(10).highest(20, 5)),
    "best 25 of 50D6": Case({"out": "highest(50D6, 25)"}, lambda: d6.highest(50, 25)),
    "30D6 exploding 5 deep": Case({"out": "explode(30D6, 6, 5)"}, lambda: 30 @ d6.explode(depth=5)),
    "50D6 beats 40D8": Case({"out": "(50D6 > 40D8) + 0"}, lambda: (50 @ d6 > 40 @ d(8)).if_else(1, 0)),
    "20D6 counted two ways": counted_twice(20),
    "100D6 counted two ways": counted_twice(100),
    "6 dice each, 1 parry": parried_round(6, 1),
    "6 dice each, 2 parries": parried_round(6, 2),
    "10 dice each, 1 parry": parried_round(10, 1),
    "10D6 attacks, D3 damage": volley(10, 3),
    "20D6 attacks, D6 damage": volley(20, 6),
}
