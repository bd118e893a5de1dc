"""Readable ids for new rules. Rules that want one name all take a longer one, so order never decides."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import count

from rulekeeper.history.candidates import Candidate
from rulekeeper.history.digest import characters, digest_of
from rulekeeper.history.ids import is_usable, shortened
from rulekeeper.model.names import slug

_TITLE_BYTES = 56
_PREFIX_BYTES = 30


def _game(rule: Candidate) -> str:
    return rule.chapter.game.path if rule.chapter.game else ""


# What may stand before the title, from the plainest name to the fullest.
_PREFIXES: tuple[Callable[[Candidate], tuple[str, ...]], ...] = (
    lambda rule: (),
    lambda rule: (rule.above[-1],),
    lambda rule: (rule.chapter.title,),
    lambda rule: (_game(rule),),
    lambda rule: (rule.chapter.book.title,),
    lambda rule: rule.above[-2:],
    lambda rule: (_game(rule), rule.above[-1]),
    lambda rule: (rule.chapter.book.title, rule.above[-1]),
)


def mint(rules: Mapping[int, Candidate], taken: set[str]) -> dict[int, str]:
    """Makes an id for each rule. `taken` holds every id there has been, case-folded, and gains these."""
    minted: dict[int, str] = {}
    for prefix in _PREFIXES:
        for kind in ("rules", "glossary"):
            wanted = {
                index: _name(*prefix(rule), title=rule.entry.title)
                for index, rule in rules.items()
                if rule.chapter.kind == kind and index not in minted
            }
            demand = Counter(wanted.values())
            for index, name in wanted.items():
                if demand[name] == 1 and name.casefold() not in taken and is_usable(name):
                    minted[index] = name
                    taken.add(name.casefold())
    attempts: dict[tuple[str, ...], count[int]] = {}
    for index, rule in rules.items():
        while index not in minted:
            # Not a number: "effects-2" is what GitHub calls the third "Effects" on a page.
            seed = (rule.entry.path, rule.entry.title, characters(rule.entry.wording))
            suffix = digest_of(*seed, str(next(attempts.setdefault(seed, count()))))[:5]
            name = f"{_name(title=rule.entry.title) or 'rule'}-{suffix}"
            if name.casefold() not in taken:
                minted[index] = name
                taken.add(name.casefold())
    return minted


def _name(*prefixes: str, title: str) -> str:
    own = _slug(title, _TITLE_BYTES)
    parts = dict.fromkeys(_slug(prefix, _PREFIX_BYTES) for prefix in prefixes if prefix != title)
    return "-".join(filter(None, (*parts, own)))


@lru_cache(maxsize=1 << 14)
def _slug(title: str, size: int) -> str:
    return shortened(slug(title), size)
