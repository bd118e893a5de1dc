"""Draws a list's entries as a table."""

from collections.abc import Sequence
from html import escape

from markupsafe import Markup

from rulekeeper.render.calculators.tables import odds_url
from rulekeeper.render.lists.entries import ListEntry, Value
from rulekeeper.render.lists.gather import GameList
from rulekeeper.render.place import Place
from rulekeeper.render.rule.inline import InlineRenderer
from rulekeeper.render.rule.table_frame import HEADER_ROW, LONG_CELL, framed
from rulekeeper.render.rule.table_shape import Shape, records_shape

FIRST_ROWS = 20  # the rest stand in a <noscript>, which costs a browser with scripts next to nothing


def list_tables(place: Place, listed: GameList, entries: Sequence[ListEntry]) -> tuple[Markup, Markup]:
    """Returns a table of the first rows, and one of the rest with each row on a line of its own."""
    header = (listed.name_heading, *listed.headings)
    shape = records_shape(header, [[e.name.text, *(value.text for value in e.values)] for e in entries])
    headings = "".join(f'<th scope="col">{escape(heading)}</th>' for heading in header)
    rows = [_row_html(place, entry, shape) for entry in entries]

    def table(body: str) -> Markup:
        return Markup(framed(shape, f"<thead><tr{HEADER_ROW}>{headings}</tr></thead><tbody>{body}</tbody>"))

    return table("".join(rows[:FIRST_ROWS])), table("\n".join(["", *rows[FIRST_ROWS:], ""]))


def source_of(entry: ListEntry) -> str:
    """Says where a row is written, which tells namesakes apart."""
    rule = entry.rule
    titles = dict.fromkeys((rule.chapter.title, rule.title))
    shown = " › ".join(title for title in titles if not entry.name.text.lower().startswith(title.lower()))
    return " · ".join(filter(None, (shown, "House rule" if rule.status == "house" else "")))


def _row_html(place: Place, entry: ListEntry, shape: Shape) -> str:
    rule, words = entry.rule, InlineRenderer(place, entry.rule, live=True)
    url = place.url(rule.chapter.address, rule.fragment(entry.clause))
    name = _marked(words, entry.name, f'<a href="{url}">{escape(entry.name.text)}</a>')
    notes = [escape(source_of(entry))]
    for other in map(place.site.rules.__getitem__, entry.notes):
        link = f'<a href="{place.rule_url(other)}" data-preview="{other.id}">{escape(other.title)}</a>'
        notes.append(f"<b>Amended by {link}</b>")
    small = " · ".join(filter(None, notes))
    cells = [f'<th scope="row">{name}<small>{small}{_odds_link(place, entry)}</small></th>']
    for column, value in enumerate(entry.values, 1):
        words.linked = {rule.id}
        html = _marked(words, value, words.prose(value.text))
        base = value.added_to and f"<small>on {escape(value.added_to)}</small>"
        cells.append(f"<td{LONG_CELL if column in shape.long else ''}>{html}{base}</td>")
    return f"<tr>{''.join(cells)}</tr>"


def _odds_link(place: Place, entry: ListEntry) -> str:
    pick = place.site.odds.picks_of(entry.rule).get(entry.clause.number)
    if pick is None:
        return ""
    return (
        f' <a href="{odds_url(place, pick)}" aria-label="Odds: {escape(entry.name.text)}" data-odds>Odds</a>'
    )


def _marked(words: InlineRenderer, value: Value, html: str) -> str:
    return f"<ins>{html}</ins>{''.join(map(words.mark, value.changed_by))}" if value.changed_by else html
