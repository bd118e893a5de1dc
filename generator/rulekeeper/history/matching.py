"""Recognises the ledger's rules in the sources: exactly and one to one, never by resemblance."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Container, Hashable, Iterable, Mapping, Sequence
from operator import attrgetter
from typing import TypeVar

from msgspec.structs import replace

from rulekeeper.history.digest import characters
from rulekeeper.history.ledger import Ledger
from rulekeeper.model.ledger import Entry
from rulekeeper.model.outline import game_of

T = TypeVar("T")
Key = Callable[[Entry], Hashable]  # None where the key does not apply
_TELLING_LENGTH = 200  # characters


def source_of(entry: Entry) -> str:
    """Returns one key for entries of one source, however it is wrapped or changed by other rules."""
    return entry.hash if entry.redacted else characters(entry.wording)


def _source_and(*names: str) -> Key:
    others = attrgetter(*names)
    return lambda entry: (source_of(entry), others(entry))


# The strongest evidence first. Each is tried with the headings above, which separate rules of one name.
_SAME_PAGE: tuple[Key, ...] = (
    attrgetter("path", "title", "wording", "redacted", "parents", "fragments"),
    _source_and("path", "title", "parents", "fragments"),
    _source_and("path", "title", "parents"),
    _source_and("path", "title"),
)
_SAME_WORDS: tuple[Key, ...] = (
    *_SAME_PAGE,
    _source_and("title", "parents"),
    _source_and("title"),
    lambda entry: (source_of(entry), entry.path, entry.parents) if entry.wording else None,
    lambda entry: (source_of(entry), entry.path) if entry.wording else None,
    lambda entry: (source_of(entry), game_of(entry.path)) if entry.wording else None,
    # Two games may well both say "See the rulebook."
    lambda entry: source_of(entry) if len(entry.wording) >= _TELLING_LENGTH else None,
)
_SAME_TITLE: tuple[Key, ...] = (
    attrgetter("path", "title", "parents"),
    attrgetter("path", "title"),
    lambda entry: (game_of(entry.path), entry.title, entry.parents),
    lambda entry: (game_of(entry.path), entry.title),
)


class Matching:
    def __init__(self, entries: Mapping[int, Entry]) -> None:
        self.unmatched = dict(entries)
        self.lineages: dict[int, str] = {}
        self.claimed: set[str] = set()

    def claim(self, index: int, lineage: str) -> None:
        del self.unmatched[index]
        self.lineages[index] = lineage
        self.claimed.add(lineage)

    def pair(self, known: Iterable[Entry], keys: Iterable[Key]) -> None:
        """Pairs an unmatched entry with a known rule wherever only those two share a key."""
        for key in keys:
            known = [entry for entry in known if entry.lineage not in self.claimed] if self.unmatched else ()
            if not known:
                return
            old = _unambiguous(list(map(key, known)), [entry.lineage for entry in known])
            new = _unambiguous(list(map(key, self.unmatched.values())), list(self.unmatched))
            for value, index in new.items():
                if (lineage := old.get(value)) and lineage not in self.claimed:
                    self.claim(index, lineage)

    def pair_in_order(self, known: Iterable[Entry], key: Key) -> None:
        """Pairs the rules that nothing tells apart, in their order."""
        waiting: defaultdict[Hashable, deque[str]] = defaultdict(deque)
        for entry in known:
            if entry.lineage not in self.claimed:
                waiting[key(entry)].append(entry.lineage)
        for index, entry in list(self.unmatched.items()):
            if lineages := waiting.get(key(entry)):
                self.claim(index, lineages.popleft())


def _unambiguous(keys: list[Hashable], values: list[T]) -> dict[Hashable, T]:
    last = dict(zip(keys, values, strict=True))
    if len(last) < len(keys):
        for key in {key for key, value in zip(keys, values, strict=True) if last[key] != value}:
            del last[key]
    last.pop(None, None)
    return last


def match(
    entries: Sequence[Entry], given: Mapping[int, str], ledger: Ledger, drafted: Container[str]
) -> dict[int, str]:
    """Returns the lineage of each entry that the ledger knows, by index. `drafted` holds paths."""
    matching = Matching(dict(enumerate(entries)))
    _claim_given_ids(matching, given, ledger)
    timelines = {lineage: t for lineage, t in ledger.timelines.items() if t[-1].entry.path not in drafted}
    standing = [timeline[-1].entry for timeline in timelines.values() if not timeline[-1].removed]
    matching.pair(standing, _SAME_WORDS)
    if not matching.unmatched:
        return matching.lineages
    standing = _following_moves(standing, entries, matching)
    matching.pair(standing, _SAME_WORDS + _SAME_TITLE)
    matching.pair_in_order(standing, _source_and("path", "title"))
    matching.pair_in_order(standing, _source_and("title"))
    # After a merge or a revert, the sources may hold any earlier state. A removed rule returns only with
    # its words: another rule under its title must not inherit its links.
    left = [timeline for lineage, timeline in timelines.items() if lineage not in matching.claimed]
    earlier = [event.entry for timeline in left if not timeline[-1].removed for event in timeline]
    matching.pair(earlier, _SAME_WORDS + _SAME_TITLE)
    matching.pair([event.entry for timeline in left for event in timeline], _SAME_WORDS)
    # A draft's rule may come back, so it is taken for another only if it has plainly been moved out.
    drafts = [
        timeline[-1].entry for lineage, timeline in ledger.timelines.items() if lineage not in timelines
    ]
    matching.pair(drafts, [lambda entry: (game_of(entry.path), entry.title, source_of(entry))])
    return matching.lineages


def joins(
    entries: Sequence[Entry], lineages: Mapping[int, str], gone: Sequence[Entry], ledger: Ledger
) -> dict[str, str]:
    """Returns which of the vanished rules were one rule with a lineage that goes on.

    An `Id:` line may have reunited a rule with its past, or two branches may have added the same rule.
    """
    if not gone:
        return {}
    last = {index: ledger.timelines[lineage][-1] for index, lineage in lineages.items()}
    place = attrgetter("path", "title")
    arrived = Matching(
        {
            i: entries[i]
            for i, event in last.items()
            if event.removed or place(event.entry) != place(entries[i])
        }
    )
    arrived.pair(gone, (*_SAME_PAGE, *_SAME_TITLE[:2]))
    twins = Matching({index: event.entry for index, event in last.items()})
    twins.pair(gone, (attrgetter("id", "path", "title"),))
    return {part: lineages[index] for index, part in (*arrived.lineages.items(), *twins.lineages.items())}


def _claim_given_ids(matching: Matching, given: Mapping[int, str], ledger: Ledger) -> None:
    if not given:
        return
    holders = defaultdict(list)
    for timeline in ledger.timelines.values():
        holders[timeline[-1].entry.id.casefold()].append(timeline[-1])
    for index, rule_id in given.items():
        entry = matching.unmatched[index]
        if events := holders.get(rule_id.casefold()):  # several, where two branches used one id
            best = max(
                events,
                key=lambda e: (
                    source_of(e.entry) == source_of(entry),
                    e.entry.path == entry.path,
                    not e.removed,
                ),
            )
            matching.claim(index, best.entry.lineage)


def _following_moves(standing: Sequence[Entry], entries: Sequence[Entry], matching: Matching) -> list[Entry]:
    """Returns the unmatched entries, each at the path to which the rest of its file or folder has gone."""
    present = {prefix for path in {entry.path for entry in entries} for prefix in _prefixes(path)}
    now = {lineage: entries[index].path for index, lineage in matching.lineages.items()}
    moves: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for entry in standing:
        if entry.path not in present and entry.lineage in now:
            for old, new in zip(_prefixes(entry.path), _prefixes(now[entry.lineage]), strict=False):
                if old not in present:
                    moves[old][new] += 1

    def moved(entry: Entry) -> Entry:
        old = next((prefix for prefix in _prefixes(entry.path) if prefix in moves), None)
        return replace(entry, path=moves[old].most_common(1)[0][0] + entry.path[len(old) :]) if old else entry

    return [moved(entry) for entry in standing if entry.lineage not in now]


def _prefixes(path: str) -> list[str]:
    """Returns the path, then each folder above it."""
    parts = path.split("/")
    return ["/".join(parts[:length]) for length in range(len(parts), 0, -1)]
