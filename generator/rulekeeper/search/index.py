"""Puts the index together."""

from msgspec import Raw, json

from rulekeeper.model.site import Site
from rulekeeper.search.files import Files, Shelf, cuts
from rulekeeper.search.records import Records
from rulekeeper.search.synonyms import synonyms

MANIFEST = "search/index.json"

_BYTES_A_WORD_FILE = 12_000
_WORDS_A_SPELLING_FILE = 1000


def index_files(site: Site) -> dict[str, bytes]:
    """Every file of the index, by its path in the site."""
    files, records = Files(), Records(site)
    cards = files.add_series("cards", records.read())
    wording, names, surroundings = (
        tally.postings() for tally in (records.wording, records.names, records.surroundings)
    )
    meanings = synonyms(site, wording)
    words = sorted({*wording, *names, *surroundings})
    entries = [
        json.encode((word, wording.get(word), names.get(word), surroundings.get(word), meanings.get(word)))
        for word in words
    ]
    parts = list(cuts(list(map(len, entries)), _BYTES_A_WORD_FILE))
    stamps = files.add_series("words", (list(map(Raw, entries[part])) for part in parts))
    spellings = [word for word in words if len(word) > 2 and word.isalpha()]
    games = {
        rule.chapter.game.path: rule.chapter.game.title for rule in site.rules.values() if rule.chapter.game
    }
    manifest = {
        "games": list(games.items()),
        "groups": list(records.groups),
        "groupNumbers": records.group_numbers,
        "sizes": records.sizes,
        "cards": cards,
        "words": Shelf([words[part.start] for part in parts], stamps),
        "starts": files.add_word_list("starts", spellings, _WORDS_A_SPELLING_FILE),
        "ends": files.add_word_list("ends", sorted(word[::-1] for word in spellings), _WORDS_A_SPELLING_FILE),
    }
    return {MANIFEST: json.encode(manifest), **files.contents}
