"""A small game whose calculators use lists, checks, tables and one another."""

PACKING = """
# Packing

- Id: packing

1. A scout has two hands. ^hands

| Item        | Hands | Sharp | Sort   |
|-------------|-------|-------|--------|
| Dagger      | 1     | yes   | Weapon |
| Pike, long  | 2     | yes   | Weapon |
| Lantern     | 1     | no    | Gear   |

^kit

```calculator
id: scout
title: Can the scout carry it?
assumes: Stowed items take no hands.
inputs:
  skill: {label: Skill, from: 1, to: 6, start: 4}
  pack: {label: Pack, pick: kit, states: [ready, stowed], start: [dagger, lantern stowed]}
steps:
  blades: pack.ready where sharp and sort is "weapon"
  roll: count(blades) D6
  hits: count(roll, skill+)
  dropped: if count(pack) > 0 then random(pack).name else "Nothing"
checks:
  - {require: total(pack.ready.hands) <= 2, say: Too few hands., rule: ^hands}
show: {hits: Hits, blades: Blades, dropped: Dropped}
examples:
  - name: Two daggers
    with: {pack: [dagger, dagger]}
    expect: {hits: {2: 1/4}, blades: [Dagger, Dagger]}
  - name: Overloaded
    with: {pack: ["pike, long", {lantern: ready}]}
    fails: [^hands]
```
"""

DUEL = """
# Duel

- Id: duel

The scout with more hits wins.

| D6  | Weather                |
|-----|------------------------|
| 1-4 | Clear. Nothing changes |
| 5+  | Fog: hits need 6       |

^weather

```calculator
id: duel
title: Who wins?
inputs:
  ground: {label: Ground, choose: {Level: 0, Uphill: +1}}
  tired: {label: Tired, start: no}
use:
  you: {calculator: scout, label: You, with: {pack: [dagger, dagger]}}
  foe: {calculator: scout, label: Foe, set: {skill: 4 + tired}}
steps:
  weather: {table: weather}
  lead: you.hits - foe.hits - ground
  result:
    first:
      Win: lead > 0
      Draw: lead is 0
      Loss: otherwise
show: [result, weather]
```
"""


def skirmish(project):
    return project.write("skirmish/packing.md", PACKING).write("skirmish/duel.md", DUEL)
