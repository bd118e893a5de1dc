"""Puts the index together."""

from collections.abc import Callable, Iterable
from itertools import groupby

from msgspec import Raw, json

from rulekeeper.model.site import Site
from rulekeeper.runtime.cache import NO_CACHE, Cache
from rulekeeper.search.figures import figure_levels
from rulekeeper.search.files import Files, SortedFiles, cuts, shortest_start
from rulekeeper.search.layout import layout_for
from rulekeeper.search.records import Page, records
from rulekeeper.search.synonyms import synonyms
from rulekeeper.search.tally import Tally, Tokeniser
from rulekeeper.search.wording import count_wordings

MANIFEST = "search/index.json"

_BYTES_A_WORD_FILE = 5_000
_WORDS_A_SPELLING_FILE = 1000


def index_files(site: Site, cache: Cache = NO_CACHE, pages: Iterable[Page] = ()) -> dict[str, bytes]:
    """Every file of the index, by its path in the site."""
    contents: dict[str, bytes] = {}
    write_index(site, cache, pages, contents.__setitem__)
    return contents


def write_index(
    site: Site, cache: Cache, pages: Iterable[Page], write: Callable[[str, bytes], object]
) -> None:
    every = list(records(site, pages))
    layout = layout_for(len(every))
    files, tokeniser = Files(write, layout), Tokeniser()
    size = layout.cards_a_file
    cards = files.add_series(
        "cards", ([record.card for record in every[n : n + size]] for n in range(0, len(every), size))
    )
    wording, sizes = count_wordings(every, tokeniser, cache)
    in_names, around = Tally(), Tally()
    for text, numbers in groupby(range(len(every)), lambda number: every[number].surroundings):
        around.add_to_each(text, list(numbers))
    for number, record in enumerate(every):
        for kind, name in record.names:
            in_names.add(name, layout.name_place(number, kind, name))
    names, surroundings = in_names.postings(tokeniser), around.postings(tokeniser)
    groups = {group: number for number, group in enumerate(dict.fromkeys(record.group for record in every))}
    meanings = synonyms(site, wording, tokeniser)
    words = sorted({*wording, *names, *surroundings})
    entries = [
        json.encode(
            (
                word,
                _list_of(wording.pop(word, None)),
                names.get(word),
                surroundings.get(word),
                meanings.get(word),
            )
        )
        for word in words
    ]
    parts = list(cuts(list(map(len, entries)), _BYTES_A_WORD_FILE))
    stamps = files.add_series("words", (list(map(Raw, entries[part])) for part in parts))
    spellings = [word for word in words if len(word) > 2 and word.isalpha()]
    games = {
        rule.chapter.game.path: rule.chapter.game.title for rule in site.rules.values() if rule.chapter.game
    }
    manifest = {
        "layout": layout,
        "games": list(games.items()),
        "groups": list(groups),
        "groupNumbers": layout.packed(groups[record.group] for record in every),
        "sizes": layout.packed(sizes),
        "figures": layout.packed(figure_levels(every)),
        "cards": cards,
        "words": SortedFiles([shortest_start(words, part.start) for part in parts], stamps),
        "starts": files.add_word_list("starts", spellings, _WORDS_A_SPELLING_FILE),
        "ends": files.add_word_list("ends", sorted(word[::-1] for word in spellings), _WORDS_A_SPELLING_FILE),
    }
    write(MANIFEST, json.encode(manifest))


def _list_of(items: list[bytes] | None) -> Raw | None:
    return Raw(b"[%b]" % b",".join(items)) if items else None
