"""A small game whose club has changed much."""

BOOK = """\
---
status: official
---
# Rulebook

## Disarm

1. Pick an enemy within 2" and roll a D6. ^pick
2. On a **4+** they drop one weapon. A 6 always fails. ^drop
3. The weapon is destroyed. ^destroyed
4. Each fighter may try once a turn.
5. The fight then goes on.

Example: A sword falls down a drain.

> **Q:** Can a pistol be knocked away? ^pistols

## Boltgun

| Weapon       | Rg  | S | D | Traits     | Cost |
|--------------|-----|---|---|------------|------|
| Boltgun      | 24" | 4 | 2 | Rapid Fire | 55   |
| - Gas shells | 18" | - | - | Gas        | 25   |
| Bolt pistol  | 12" | 4 | 2 | Sidearm    | 45   |

^bolters

```calculator
id: price
title: What does it cost?
inputs:
  weapon: {pick: bolters}
steps:
  cost: weapon.cost
show: [cost]
```

## Injury

A fighter who loses the last Wound rolls on this table.

| D6  | Result        |
|-----|---------------|
| 1-2 | Flesh wound   |
| 3-5 | Down          |
| 6   | Out of action |

^injury

## Recovery

A fighter who is down rolls again in the End phase. He may ~~not~~ crawl first.

!!! note "House rule"
    A friend in contact gives a re-roll.

```calculator
id: recovery
steps:
  fate: {table: injury}
show: [fate]
```
"""
HOUSE = """\
---
status: house
---
# Our rules

## Harder disarms

- Amends: [[Disarm]]

Disarming won every duel.

Change: ~~On a 4+~~ On a 5+

Change: ~~A 6 always fails.~~

Change: ~~Each fighter may try once a turn.~~

Add: A shield cannot be knocked away.

## Dropped weapons

- Replaces: [[Disarm#^destroyed]]

The weapon lands D3" away, and anyone may pick it up.

Example: A ganger takes the sword.

## Dearer boltguns

- Amends: [[Boltgun]]

Change:

| Weapon         | Cost |
|----------------|------|
| Boltgun        | 70   |
| ~~Gas shells~~ |      |

Add:

| Weapon  | Rg  | S | D | Traits | Cost |
|---------|-----|---|---|--------|------|
| Stalker | 30" | 4 | 2 | Sniper | 90   |

## Kinder injuries

- Replaces: [[Injury]]

A fighter who loses the last Wound rolls on this table instead.

| D6  | Result        |
|-----|---------------|
| 1-3 | Flesh wound   |
| 4-5 | Down          |
| 6   | Out of action |

## Longer reach

- Status: proposed
- Amends: [[Disarm]]

Change: ~~2"~~ 3"

## Pistols

- About: [[Disarm]]

> **Q:** Can a pistol be knocked away?
>
> **A (2026-04-02, the committee):** Yes.

## At the table

![[Disarm#^drop]]

![[Boltgun]]

![[Injury]]
"""


def amended(project):
    return project.write("war/book.md", BOOK).write("war/house.md", HOUSE)
