"""A made-up game that is mostly tables."""

HEADER = """\
| Weapon | Rg S | Rg L | Ac S | Ac L | S | AP | D | Am | Traits | AL | Cost |
|:--|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:--|:-:|:-:|
"""
GUNS = f"""\
# Guns

## Rivet gun

{HEADER}\
| Rivet gun | 12" | 24" | +1 | - | 4 | -1 | 2 | 6+ | Rapid Fire (1) | R8 | 55 |
| - Smoke rivets | 12" | 24" | +1 | - | - | - | (1) | 6+ | Blast (3"), Smoke | R11 | +25 |
| - Hot rivets | 12" | 24" | +1 | - | 3 | -1 | 1 | 6+ | Blast (3"), Rapid Fire (1) | R9 | +15 |

## Nailer

{HEADER}\
| Nailer | 8" | 24" | +1 | - | 3 | - | 1 | 4+ | Rapid Fire (1) | C | 15 |
| Long nailer | 18" | 36" | - | +1 | 4 | -1 | 1 | 4+ | Knockback | R7 | 30 |
| Twin nailer | 8" | 24" | - | -1 | 3 | - | 1 | 4+ | Rapid Fire (2) | R8 | 45 |

## Arc lance

{HEADER}\
| Arc lance | | | | | | | | | | R9 | 100* |
| - low | 12" | 24" | +2 | - | 5 | -1 | 2 | 5+ | Rapid Fire (1) | | |
| - high | 12" | 24" | +1 | - | 7 | -2 | D3 | 5+ | Unstable | | |

## Claw

| Profile | Rg S | Rg L | Ac S | Ac L | S | AP | D | Am | Traits |
|-|-|-|-|-|-|-|-|-|-|
| Claw | - | E | - | - | S+1 | -1 | 1 | - | Melee |

## Old cannon

{HEADER}\
| Old cannon | 20" | 40" | - | - | 6 | -2 | 3 | 6+ | Unwieldy | R9 | 130 |
"""
CHARTS = "\n".join(
    [
        "# Charts\n\n## Gunnery\n",
        "| Guns \\\\ Range | " + " | ".join(f"{10 * n} cm" for n in range(1, 11)) + " |",
        "|-" * 11 + "|",
        *(
            f"| {guns} | " + " | ".join(str(guns * 10 // n) for n in range(1, 11)) + " |"
            for guns in range(1, 25)
        ),
        *(
            f"\n## {name}\n\n| D6 | Result |\n|-|-|\n"
            + "".join(f"| {n} | {name} {n} |\n" for n in range(1, 7))
            for name in ("Weather", "Loot", "Luck")
        ),
    ]
)
HOUSE = f"""\
---
status: house
---
# Our rules

## Dearer nailers

- Amends: [[Nailer]]

Change:

| Weapon | Cost |
|-|-|
| Nailer | 20 |
| ~~Twin nailer~~ | |

Add:

{HEADER}\
| Short nailer | 4" | 8" | +2 | - | 3 | - | 1 | 4+ | Sidearm | C | 10 |

## Blunt claws

- Amends: [[Claw]]

Claws never pierce armour.

## New cannon

- Replaces: [[Old cannon]]

{HEADER}\
| New cannon | 20" | 40" | - | - | 7 | -2 | 3 | 6+ | Unwieldy | R9 | 150 |

## Ray gun

- Status: proposed

{HEADER}\
| Ray gun | 20" | 40" | - | - | 9 | -4 | 3 | 2+ | Rapid Fire (3) | C | 5 |

## At the table

See [[Rivet gun]].

![[Nailer]]
"""
GLOSSARY = "# Traits\n\n## Rapid Fire (X)\n\nRoll more dice.\n\n## Blast\n\nPlace a marker.\n"


def armoury(project):
    files = {"guns": GUNS, "charts": CHARTS, "house": HOUSE, "glossary": GLOSSARY}
    for name, text in files.items():
        project.write(f"yard/{name}.md", text)
    return project


def many_guns(count):
    """Returns a chapter of `count` rows, five to a table."""
    traits = ("Rapid Fire (1)", 'Blast (3"), Smoke', "Knockback, Unwieldy", "Rapid Fire (2), Scarce")
    rows = [
        f'| Gun {n} | {4 + n % 9}" | {12 + n % 30}" | +1 | - | {2 + n % 7} | -{1 + n % 3} | {1 + n % 3} '
        f"| {2 + n % 5}+ | {traits[n % 4]} | R{7 + n % 6} | {5 + n * 7 % 200} |\n"
        for n in range(count)
    ]
    return "# Many\n" + "".join(
        f"\n## Maker {n}\n\n{HEADER}{''.join(rows[n : n + 5])}" for n in range(0, count, 5)
    )
