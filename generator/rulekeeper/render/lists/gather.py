"""Chooses the tables that are worth gathering, and makes a list of each family of them."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rulekeeper.dice.cells import CellValue, read_cell
from rulekeeper.dice.game_tables import Family, column_key, families, played_tables
from rulekeeper.model.clause import Table
from rulekeeper.model.names import slug
from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.render.lists.titles import shared_name, subject_of
from rulekeeper.render.rule.table_shape import is_matrix, is_scale, is_stat_line

_FEWEST_CELLS = 20
_LONE_TABLE_ROWS = 20
_WIDE = 4  # columns
_FEWEST_NAMESAKE_ROWS = 8
_MOST_LISTS = 50
_LONGEST_SLUG = 60


class ListedTable(Struct, frozen=True):
    """A table in a list."""

    rule: str
    index: int  # into the rule's tables
    header: tuple[str, ...]  # as the list spells it


class GameList(Struct, frozen=True):
    slug: str
    title: str
    name_heading: str  # over the rows' names
    headings: tuple[str, ...]  # of the values
    members: tuple[ListedTable, ...]


def lists_of(site: Site, rules: Iterable[Rule]) -> list[GameList]:
    """Returns a game's lists, the one with the most cells first."""
    tables = [
        (rule, table)
        for rule, table in played_tables(rules)
        if rule.chapter.kind == "rules" and not site.odds.table(rule, rule.tables.index(table))
    ]
    chosen = sorted(filter(_is_worth_listing, families(tables)), key=_size, reverse=True)
    lists: dict[str, GameList] = {}
    for family in chosen[:_MOST_LISTS]:
        made = _list(family)
        if same := next((other for other in lists.values() if _are_respelt(other, made)), None):
            lists[same.slug] = _joined(same, made)
        elif made.slug not in lists:
            lists[made.slug] = made
        elif _size(family) >= _FEWEST_NAMESAKE_ROWS * len(family.header):
            made = _told_apart(made, lists)
            lists[made.slug] = made
    return list(lists.values())


def read_amount(cell: str) -> CellValue:
    """Reads a cell without a remark in brackets: "16 (+3)" is 16."""
    return read_cell(cell.partition(" (")[0])


def is_numeric(cells: Iterable[str]) -> bool:
    """Whether at least half of those that are filled are numbers or dice."""
    values = [value for value in map(read_amount, cells) if not value.is_blank]
    return bool(values) and 2 * sum(v.number is not None or bool(v.dice) for v in values) >= len(values)


def _size(family: Family) -> int:
    return len(family.header) * sum(len(table.rows) for _, table in family.tables)


def _cells(table: Table) -> list[Sequence[str]]:
    return [row.cells for row in table.rows if any(row.cells)]


def _is_worth_listing(family: Family) -> bool:
    """Whether it holds named things with values to compare: not rolls, levels, charts or definitions."""
    size, width = _size(family), len(family.header)
    is_small = width < _WIDE or size < _LONE_TABLE_ROWS * width
    if size < _FEWEST_CELLS or (len(family.tables) == 1 and is_small):
        return False
    if 3 * sum(is_matrix(table.header, _cells(table)) for _, table in family.tables) > len(family.tables):
        return False
    headings = _headings(family)
    keys = set(map(column_key, headings))
    names = [
        row[0] if row[0] and column_key(table.header[0]) not in keys else rule.title
        for rule, table in family.tables
        for row in _cells(table)
        if any(row[1:])
    ]
    if not _are_names(names):
        return False
    rows = [row for _, table in family.tables for row in _cells(table)]
    has_numbers = any(is_numeric(row[at] for row in rows if at < len(row)) for at in range(1, width))
    return has_numbers or (width >= _WIDE and not is_matrix(family.header, rows))


def _are_names(cells: Sequence[str]) -> bool:
    """Whether the cells are names: not numbers, "Level 1" to "Level 10", or the same few words repeated."""
    uses = len(cells) / max(1, len(set(cells)))
    numbers = sum(cell[:1].isdigit() for cell in cells)
    return uses < (1.5 if is_scale(cells) else 4) and 2 * numbers < len(cells)


def _headings(family: Family) -> tuple[str, ...]:
    """Returns those of the values. In stat lines the first column is a value too."""
    widest = [table for _, table in family.tables if len(table.header) == len(family.header)]
    header = Counter(table.header for table in widest).most_common(1)[0][0]
    stat_lines = sum(is_stat_line(table.header, _cells(table)) for table in widest)
    return header if len(header) >= _WIDE and 2 * stat_lines > len(widest) else header[1:]


def _list(family: Family) -> GameList:
    headings = _headings(family)
    keys = set(map(column_key, headings))
    name = shared_name([t.header[0] if column_key(t.header[0]) not in keys else "" for _, t in family.tables])
    subject = subject_of(name, [rule for rule, _ in family.tables])
    title = f"{subject} list" if subject else f"List by {', '.join(headings[:3])}"
    members = tuple(
        ListedTable(rule.id, rule.tables.index(table), table.header) for rule, table in family.tables
    )
    return GameList(_slug(subject or " ".join(headings[:3])), title, name or "Name", headings, members)


def _are_respelt(one: GameList, other: GameList) -> bool:
    """Whether they have the same columns in the same order, a few shortened differently: "Am" and "Ammo"."""
    if len(one.headings) != len(other.headings) or one.name_heading != other.name_heading:
        return False
    pairs = list(zip(map(column_key, one.headings), map(column_key, other.headings), strict=True))
    differing = [sorted(pair, key=len) for pair in pairs if pair[0] != pair[1]]
    return 2 * len(differing) <= len(pairs) and all(_is_short_for(*pair) for pair in differing)


def _is_short_for(short: str, long: str) -> bool:
    letters = iter(long)
    return short[:1] == long[:1] and all(letter in letters for letter in short)


def _joined(larger: GameList, smaller: GameList) -> GameList:
    spelling = dict(zip(map(column_key, smaller.headings), larger.headings, strict=True))
    respelt = (
        replace(member, header=tuple(spelling.get(column_key(heading), heading) for heading in member.header))
        for member in smaller.members
    )
    return replace(larger, members=(*larger.members, *respelt))


def _told_apart(made: GameList, lists: dict[str, GameList]) -> GameList:
    """Adds to its name the first columns that its namesake lacks."""
    own = [heading for heading in made.headings if heading not in lists[made.slug].headings] or made.headings
    name = _slug(f"{made.slug} {' '.join(own[:2])}")
    name += f"-{len(lists)}" if name in lists else ""
    return replace(made, title=f"{made.title} ({', '.join(own[:2])})", slug=name)


def _slug(words: str) -> str:
    return slug(words)[:_LONGEST_SLUG] or "list"
