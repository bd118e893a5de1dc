"""A small project with every construct and every kind of page, and a past."""

import pytest
from support.projects import CONFIGURATION, new_project

OFFICIAL = """
    ---
    status: official
    author: The publisher
    terms: Summarised with no licence.
    notice: Not the publisher's wording
    ---

    # Rulebook

    ## Falling

    A model that falls is wounded.

    ## Shooting

    1. Pick a target. ^pick
    2. Roll to hit. ^hit
"""
HOUSE = """
    # Fighting

    ## Soft landings

    - Status: house
    - Source: Club night
    - Replaces: [[Falling]]
    - Amends: [[Shooting#^hit]]

    1. A model that falls is pinned. First [[Shooting#^pick|pick]], then [[Shooting#^hit|hit]].
    2. It may then start [[Climbing]].[^1] ^climb

    Example: A scout falls and gets up.

    > **Q:** From any height?
    >
    > **A (2026-04-02, the committee):** Yes. ^height

    Q: And into water?

    [^1]: Ladders are `free`.

    ## Climbing

    - Status: proposed
    - Replaces: Page 12 of the printed book

    !!! warning "Mind the gap"

        See [[Soft landings#^climb]], <mark>closely</mark>.

    > [!TIP]
    > Bring a rope.

    | D6  | Result |
    |-----|--------|
    | 1-3 | Slips. |
    | 4+  | Holds. |

    | Name | Move | Skill | Aim | Strength | Toughness | Wounds | Initiative | Attacks | Notes |
    |-|-|-|-|-|-|-|-|-|-|
    | Scout | 4" | 3 | 3 | 3 | 3 | 1 | 3 | 1 | Climbs any wall without a test, unless it is wet |

    ```calculator
    id: grip
    title: Does the grip hold?
    inputs:
      skill: {from: 1, to: 6, start: 3}
    steps:
      holds: D6 <= skill
    show: [holds]
    ```

    ## Donaudampfschifffahrtsgesellschaftskapitänswitwenrentenauszahlungsstelle

    - Status: retired

    https://example.org/a-very-long-address/with/no/place/to/break/itself/0123456789012345678901234567890123456789

        a line of code that is far too long for the screen of any phone that a player might bring along
"""
MANUAL = """
    # Notes

    Read [the rules](rules/skirmish/index.md).

    ## Commands

    ```
    a line of code that is far too long for the screen of any phone that a player might bring along
    ```

    | Command | Does |
    |---|---|
    | `serve` | Shows the site |
"""

PAGES = [
    "",
    "notes/",
    "404.html",
    "rules/",
    "rules/skirmish/",
    "rules/skirmish/rulebook/",
    "rules/skirmish/fighting/#soft-landings:height",
    "rules/skirmish/glossary/",
    "rules/skirmish/old/",
    "games/skirmish/changed/",
    "games/skirmish/rulings/",
    "games/skirmish/glossary/",
    "games/skirmish/tables/",
    "games/skirmish/booklet/",
    "side-by-side/soft-landings/",
    "r/soft-landings/",
    "r/climbing/",
    "r/falling/",
    "r/swimming/",
    "changes/",
    "dice/",
    "offline-copy/",
]


@pytest.fixture(scope="session")
def showcase(tmp_path_factory):
    """Built once. Do not change it."""
    project = new_project(tmp_path_factory.mktemp("showcase"))
    project.put(
        "mkdocs.yml", CONFIGURATION.replace("[rulekeeper]", "[rulekeeper: {suggest: keeper@example.org}]")
    )
    project.put("docs/notes.md", MANUAL)
    project.write("skirmish/index.md", "# Skirmish\n\nA game of rooftops.\n")
    project.write("skirmish/glossary.md", "# Glossary\n\n## Pinned\n\nLying flat after [[Falling]].\n")
    project.write("skirmish/rulebook.md", OFFICIAL)
    project.write("skirmish/old.md", "# Old\n\n## Swimming\n\nNobody swims.\n")
    project.write("skirmish/fighting.md", HOUSE.replace("is pinned", "is dazed")).build()
    (project.root / "rules_src/skirmish/old.md").unlink()
    return project.write("skirmish/fighting.md", HOUSE).build()
