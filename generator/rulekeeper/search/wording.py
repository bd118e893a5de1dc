"""Counts the words of all the wordings: most of the index's cost, so it is done in blocks that are cached."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from math import log2

from msgspec import Struct, json, msgpack

from rulekeeper.runtime.cache import Cache, cache_key
from rulekeeper.search.layout import LAYOUT
from rulekeeper.search.records import SearchRecord
from rulekeeper.search.tally import Tally, Tokeniser

RECORDS_A_BLOCK = 1000

_Texts = tuple[str, list[tuple[str, ...]]]  # a record's wording, and its tables' headers


class _Block(Struct):
    postings: dict[str, bytes]  # as JSON
    sizes: list[int]


def count_wordings(
    records: Sequence[SearchRecord], tokeniser: Tokeniser, cache: Cache
) -> tuple[dict[str, list[bytes]], list[int]]:
    """Returns each word's postings in each block that has it, and the records' sizes."""
    found: defaultdict[str, list[bytes]] = defaultdict(list)
    sizes: list[int] = []
    names = []
    for first in range(0, len(records), RECORDS_A_BLOCK):
        texts = [_texts(record) for record in records[first : first + RECORDS_A_BLOCK]]
        names.append(cache_key(first, texts))
        block = msgpack.decode(cache.cached(names[-1], partial(_count, texts, first, tokeniser)), type=_Block)
        sizes += block.sizes
        for word, postings in block.postings.items():
            found[word].append(postings)
    cache.keep_only(names)
    return found, sizes


def _texts(record: SearchRecord) -> _Texts:
    return "\n".join(record.wording), record.headers


def _count(texts: list[_Texts], first: int, tokeniser: Tokeniser) -> _Block:
    tally, sizes = Tally(), []
    for number, (text, headers) in enumerate(texts, first):
        sizes.append(round(LAYOUT.sizes_a_doubling * log2(tally.add(text, number) + 1)))
        for header in headers:
            tally.add(" ".join(header), number)
    return _Block({word: json.encode(gaps) for word, gaps in tally.postings(tokeniser).items()}, sizes)
