"""Random calculators, each with its odds by plain enumeration. It shares no idea with the evaluator."""

import operator
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

ARITHMETIC = {"+": operator.add, "-": operator.sub, "x": operator.mul}
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "is": operator.eq}
SIDES = 4


class TooSlow(Exception):
    pass


@dataclass
class Term:
    text: str
    odds: Callable  # from the values of the named steps to {outcome: chance}; a pool is a sorted tuple


def sure(outcome):
    return {outcome: Fraction(1)}


class Inventor:
    def __init__(self, random):
        self.random = random
        self.names = {"pool": [], "number": []}
        self.work = 0
        self.die = {face: Fraction(1, SIDES) for face in range(1, SIDES + 1)}

    def calculator(self):
        """Steps, and the odds of "out". Raises TooSlow."""
        terms = {}
        for name in "abc"[: self.random.randint(1, 3)]:
            kind = self.random.choice(["pool", "pool", "number"])
            terms[name] = getattr(self, kind)(2)
            self.names[kind].append(name)
        terms["out"] = self.plain("({} + {})", operator.add, self.number(3), self.number(2))

        def rest(known, names):
            odds = terms[names[0]].odds(known)
            if not names[1:]:
                return odds
            return self.then(odds, lambda value: rest(known | {names[0]: value}, names[1:]))

        return {name: term.text for name, term in terms.items()}, rest({}, list(terms))

    def then(self, odds, follow):
        joined = Counter()
        for first, chance in odds.items():
            for second, share in follow(first).items():
                joined[second] += chance * share
                self.work += 1
        if self.work > 30_000:
            raise TooSlow
        return joined

    def rolling(self, pattern, follow, *parts):
        def odds(known, values=()):
            if len(values) == len(parts):
                return follow(*values)
            return self.then(parts[len(values)].odds(known), lambda value: odds(known, (*values, value)))

        return Term(pattern.format(*(part.text for part in parts)), odds)

    def plain(self, pattern, work, *parts):
        return self.rolling(pattern, lambda *values: sure(work(*values)), *parts)

    def pool_of(self, dice):
        odds = sure(())
        for die in dice:
            odds = self.then(
                odds, lambda pool, die=die: {tuple(sorted((*pool, face))): p for face, p in die.items()}
            )
        return odds

    def named(self, kind):
        name = self.random.choice(self.names[kind])
        return Term(name, lambda known: sure(known[name]))

    def literal(self, least, most):
        number = self.random.randint(least, most)
        return Term(str(number), lambda known: sure(number))

    def small(self, depth):
        if depth > 0 and self.random.random() < 0.3:
            return self.plain("min({}, 2)", lambda number: min(number, 2), self.number(depth - 1))
        return self.literal(0, 3)

    def faces(self, depth):
        """A range, whose value is the test for it."""
        pattern, test = self.random.choice([("{}+", operator.ge), ("{}-", operator.le), ("{}", operator.eq)])
        bound = self.small(depth) if self.random.random() < 0.3 else self.literal(1, SIDES)
        return self.plain(pattern, lambda number: lambda face: test(face, number), bound)

    def condition(self, depth):
        sign, compare = self.random.choice(list(COMPARISONS.items()))
        test = self.plain(f"({{}} {sign} {{}})", compare, self.number(depth), self.number(depth))
        if depth and self.random.random() < 0.3:
            word, join = self.random.choice([("and", operator.and_), ("or not", lambda a, b: a or not b)])
            return self.plain(f"({{}} {word} {{}})", join, test, self.condition(0))
        return test

    def either(self, depth, kind):
        parts = self.condition(depth), kind(depth), kind(depth)
        return self.plain("(if {} then {} else {})", lambda test, a, b: a if test else b, *parts)

    def pool(self, depth):
        if self.names["pool"] and self.random.random() < 0.55:
            return self.named("pool")
        kind = self.random.randrange(7) if depth > 0 else 0
        if kind < 2:
            count = self.small(depth) if kind else self.literal(1, 5)
            return self.rolling(f"({{}})D{SIDES}", lambda count: self.pool_of([self.die] * count), count)
        if kind == 2:
            return self.either(depth - 1, self.pool)
        if kind == 3:
            return self.rolling("reroll({}, {})", self.reroll, self.pool(depth - 1), self.faces(depth - 1))
        if kind == 4:
            parts = self.pool(depth - 1), self.faces(0), self.literal(0, 2)
            return self.rolling("explode({}, {}, {})", self.explode, *parts)
        end = "highest" if kind == 5 else "lowest"

        def reroll_end(pool, count):
            ordered = pool[::-1] if end == "highest" else pool
            return self.pool_of(self.die if at < count else sure(face) for at, face in enumerate(ordered))

        return self.rolling(f"reroll_{end}({{}}, {{}})", reroll_end, self.pool(depth - 1), self.small(depth))

    def reroll(self, pool, test):
        return self.pool_of(self.die if test(face) else sure(face) for face in pool)

    def explode(self, pool, test, depth):
        def total(face, left):
            if not (left and test(face)):
                return sure(face)
            further = self.then(self.die, lambda extra: total(extra, left - 1))
            return {face + extra: chance for extra, chance in further.items()}

        return self.pool_of(total(face, depth) for face in pool)

    def number(self, depth):
        if self.names["number"] and self.random.random() < 0.3:
            return self.named("number")
        kind = self.random.randrange(-1, 9 if depth > 0 else 4)
        if kind < 0:
            return self.literal(0, 6)
        if kind < 4:
            return self.reading(kind, depth - 1)
        if kind == 4:
            return self.either(depth - 1, self.number)
        if kind == 5:
            return self.repeat(depth - 1)
        patterns = {f"({{}} {sign} {{}})": work for sign, work in ARITHMETIC.items()}
        patterns |= {"min({}, {})": min, "max({}, {})": max}
        patterns["(({} - {}) / 3)"] = lambda a, b: (a - b) // 3
        return self.plain(
            *self.random.choice(list(patterns.items())), *(self.number(depth - 1) for _ in "ab")
        )

    def reading(self, kind, depth):
        pool = self.pool(depth)
        if kind == 0:
            return self.plain("total({})", sum, pool)
        if kind == 1:
            return self.plain(
                "count({}, {})", lambda dice, test: sum(map(test, dice)), pool, self.faces(depth)
            )
        name, step = ("highest", -1) if kind == 2 else ("lowest", 1)
        return self.plain(
            f"{name}({{}}, {{}})",
            lambda dice, count: sum(dice[::step][: max(count, 0)]),
            pool,
            self.small(depth),
        )

    def repeat(self, depth):
        times, body = self.small(depth), self.number(depth)

        def odds(known):
            each = self.then(body.odds(known), lambda a: {a + face: p for face, p in self.die.items()})
            pools = self.then(times.odds(known), lambda count: self.pool_of([each] * count))
            return self.then(pools, lambda pool: sure(sum(pool[-2:])))

        return Term(f"highest(repeat({times.text}, {body.text} + D{SIDES}), 2)", odds)
