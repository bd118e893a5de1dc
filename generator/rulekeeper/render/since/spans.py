"""The page's data: every change up to one moment, each with the span of starting points for which it holds.

The browser only picks the spans that hold its reader's starting point. A rule has one span for each of its
events, so the data grows in step with the history.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from msgspec import Struct, json

from rulekeeper.history.diff import DiffPassage
from rulekeeper.render.since.moments import Moment
from rulekeeper.render.since.net import NetChange, NetChanges
from rulekeeper.render.since.wording import Kind
from rulekeeper.render.templating import macro

_Found = tuple[int, int, NetChange | None]


class RecordSpan(Struct, frozen=True):
    start: int
    stop: int  # the first starting point at which it does not hold
    kind: Kind
    rank: int
    ids: Sequence[str]  # the rules that it marks
    html: str
    lines: list[str]  # for a forum post
    notice: str


def since_records(net: NetChanges, stops: range) -> Iterator[_Found]:
    """Yields the changes up to now whose spans stop within `stops`. Starting points are records."""
    game = net.game
    now = game.at(game.last)
    for lineage, own in game.changed.items():
        events = (
            event for party in net.attribution.parties(lineage) for event in game.timelines.get(party, ())
        )
        for start, stop in pairwise(
            sorted({game.first, *(e.order for e in events if e.order <= own[-1].order)})
        ):
            if stop in stops:
                yield start, stop, net.of_rule(lineage, game.at(start), now)
    for arrival in net.arrivals:
        if arrival.order in stops:
            yield game.first, arrival.order, net.of_book(arrival, game.at(game.first), now)


def since_seasons(net: NetChanges, seasons: Sequence[Moment], until: Moment) -> Iterator[_Found]:
    """Yields the changes up to a moment. Starting points are positions in `seasons`."""
    rows = [[net.of_rule(lineage, old, until) for old in seasons] for lineage in net.game.changed]
    rows += [[net.of_book(arrival, old, until) for old in seasons] for arrival in net.arrivals]
    for row in rows:
        for change, alike in groupby(range(len(seasons)), row.__getitem__):
            points = list(alike)
            yield points[0], points[-1] + 1, change


def spans_json(found: Iterable[_Found], root: str) -> bytes:
    """Encodes the spans for the browser. `root` leads from the page to the site's front page."""
    html = macro("since/change.html", "change")
    spans = [
        RecordSpan(start, stop, c.difference.kind, c.rank, c.ids, str(html(c, root)), _lines(c), c.notice)
        for start, stop, c in found
        if c
    ]
    return json.encode(spans)


def _lines(change: NetChange) -> list[str]:
    found = change.difference
    return [
        " ".join([f"• {change.title}{':' * bool(found.notes)}", *found.notes]),
        *(line for passage in found.passages for line in _plain(passage).splitlines() if line.strip()),
        *found.rulings,
        *(f"Why: {reason}" for reason in change.reasons),
    ]


def _plain(passage: DiffPassage) -> str:
    """Writes a difference as plain text.

    No strike-through is common to all forums, so words say which is which.
    """
    labels = {"del": "was", "ins": "now"}
    text, kinds = "", ["", *(run.kind for run in passage.runs), ""]
    for index, run in enumerate(passage.runs, 1):
        if run.kind == "same":
            text += run.text
            continue
        is_pair = (kinds[index - 1], run.kind) == ("del", "ins") or (run.kind, kinds[index + 1]) == (
            "del",
            "ins",
        )
        label = labels[run.kind] if is_pair else "removed" if run.kind == "del" else "added"
        text += " " * (bool(text) and not text[-1].isspace()) + f"[{label}: {' '.join(run.text.split())}]"
    return text
