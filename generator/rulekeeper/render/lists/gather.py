"""Chooses the tables that are worth gathering, and names their lists."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rulekeeper.dice.cells import CellValue, read_cell
from rulekeeper.dice.game_tables import Family, column_key, families, played_tables
from rulekeeper.model.names import slug
from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.render.rule.table_shape import is_matrix, is_scale, is_stat_line

_FEWEST_CELLS = 20
_LONE_TABLE_ROWS, _LONE_TABLE_COLUMNS = 20, 4
_LONGEST_SLUG = 60


class GameList(Struct, frozen=True):
    slug: str
    title: str
    name_heading: str  # over the rows' names
    headings: tuple[str, ...]  # of the values
    tables: tuple[tuple[str, int], ...]  # each one's rule, and its index there


def lists_of(site: Site, rules: Iterable[Rule]) -> list[GameList]:
    """Returns a game's lists, the one with the most cells first."""
    tables = [
        (rule, table)
        for rule, table in played_tables(rules)
        if rule.chapter.kind == "rules" and not site.odds.table(rule, rule.tables.index(table))
    ]
    chosen = sorted(filter(_is_worth_listing, families(tables)), key=_size, reverse=True)
    lists: dict[str, GameList] = {}
    for family in chosen:
        made = _list(family)
        if namesake := lists.get(made.slug):
            own = [heading for heading in made.headings if heading not in namesake.headings] or made.headings
            title = f"{made.title} ({', '.join(own[:2])})"
            made = replace(made, title=title, slug=_slug(f"{made.slug} {' '.join(own[:2])}"))
        while made.slug in lists:
            made = replace(made, slug=f"{made.slug}-{len(lists)}")
        lists[made.slug] = made
    return list(lists.values())


def is_numeric(cells: Iterable[str]) -> bool:
    """Whether at least half of those that are filled are numbers or dice."""
    values = [value for value in map(read_amount, cells) if not value.is_blank]
    return bool(values) and 2 * sum(v.number is not None or bool(v.dice) for v in values) >= len(values)


def read_amount(cell: str) -> CellValue:
    """Reads a cell without a remark in brackets: "16 (+3)" is 16."""
    return read_cell(cell.partition(" (")[0])


def _size(family: Family) -> int:
    return len(family.header) * sum(len(table.rows) for _, table in family.tables)


def _grids(family: Family) -> list[tuple[Sequence[str], list[Sequence[str]]]]:
    return [(table.header, [row.cells for row in table.rows if row.cells]) for _, table in family.tables]


def _is_worth_listing(family: Family) -> bool:
    """A list holds named things with values to compare: not rolls, levels, charts or definitions."""
    size, width = _size(family), len(family.header)
    is_small = width < _LONE_TABLE_COLUMNS or size < _LONE_TABLE_ROWS * width
    if size < _FEWEST_CELLS or (len(family.tables) == 1 and is_small):
        return False
    grids = _grids(family)
    if 3 * sum(is_matrix(*grid) for grid in grids) > len(grids):
        return False
    rows = [row for _, rows in grids for row in rows if any(row[1:])]
    if not _is_nameless(family):
        names = [row[0] for row in rows if row[0]]
        if is_scale(names) or 4 * len(set(names)) <= len(names):
            return False
    elif width < _LONE_TABLE_COLUMNS:
        return False
    return width > 3 or any(is_numeric(row[at] for row in rows if at < len(row)) for at in range(1, width))


def _is_nameless(family: Family) -> bool:
    """Whether the first column is a value like the others, so that each row takes its rule's name."""
    widest = [grid for grid in _grids(family) if len(grid[0]) == len(family.header)]
    return 2 * sum(is_stat_line(*grid) for grid in widest) > len(widest)


def _list(family: Family) -> GameList:
    usual = Counter(table.header for _, table in family.tables if len(table.header) == len(family.header))
    header = usual.most_common(1)[0][0]
    headings = header if _is_nameless(family) else header[1:]
    keys = set(map(column_key, headings))
    firsts = [table.header[0] for _, table in family.tables]
    name = _shared_name([first if column_key(first) not in keys else "" for first in firsts])
    chapters = [rule.chapter for rule, _ in family.tables]
    subject = (
        name
        or _shared_name([chapter.title for chapter in chapters])
        or _shared_name([chapter.book.title for chapter in chapters])
    )
    title = f"{subject} list" if subject else f"List of {', '.join(headings[:3])}"
    tables = tuple((rule.id, rule.tables.index(table)) for rule, table in family.tables)
    return GameList(_slug(subject or " ".join(headings[:3])), title, name or "Name", headings, tables)


def _shared_name(names: Sequence[str]) -> str:
    """Returns the name that half of them have, or else the word that half of them end in."""
    for candidates in (names, [name.rpartition(" ")[2] for name in names]):
        name, count = Counter(candidates).most_common(1)[0]
        if name and 2 * count >= len(names) and (count > 1 or len(names) <= 2):
            return name.capitalize() if name.isupper() or name.islower() else name
    return ""


def _slug(words: str) -> str:
    return slug(words)[:_LONGEST_SLUG] or "list"
