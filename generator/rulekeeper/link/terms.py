"""Finds glossary terms in a rule's prose: the longest match, from the nearest glossary, at its first use."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import compress

from rulekeeper.model.document import FrontMatter, is_glossary
from rulekeeper.model.glossary import Glossary, Spelling
from rulekeeper.model.outline import Chapter
from rulekeeper.model.rule import Rule
from rulekeeper.problems import Problem, Report

# Chinese and Japanese put no spaces between words, so each character counts as one.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"([{_UNSPACED}]|[^\W_{_UNSPACED}]+)")
_ASCII_WORD = re.compile("([A-Za-z0-9]+)")
_ONLY_ASCII_WORDS = bytes(code if bytes([code]).isalnum() else ord(" ") for code in range(256)).lower()
_SAME_GAP = str.maketrans("’\n\u00a0-‑", "'    ")
_PLURALS = (("y", "ies"), ("fe", "ves"), ("f", "ves"), ("man", "men"), ("", "es"), ("", "s"))
_Terms = tuple[tuple[str, str, tuple[str, ...]], ...]  # id, title and other spellings


def glossaries(rules: Iterable[Rule]) -> tuple[dict[str, Glossary], list[Problem]]:
    """Returns each glossary by the folder that it covers."""
    problems: list[Problem] = []
    by_folder: dict[str, dict[str, Rule]] = {}
    for term in rules:
        if term.chapter.kind != "glossary" or not term.section.details.autolink or _is_title(term):
            continue
        terms = by_folder.setdefault(_covered_folder(term.chapter), {})
        if (first := terms.setdefault(term.title.casefold(), term)) is not term:
            message = f'"{term.title}" is already defined on line {first.section.line}, and links lead there'
            hint = "join the two, or move one to the glossary of its own book's folder"
            Report(term.chapter.file, problems).warn("duplicate-term", term.section.line, message, hint)
    return {
        folder: _glossary(tuple((term.id, term.title, term.section.details.also) for term in terms.values()))
        for folder, terms in by_folder.items()
    }, problems


def _covered_folder(glossary: Chapter) -> str:
    """Returns the folder whose rules use the glossary.

    `glossary.md` covers its own folder, and a file that says `glossary: true` its whole game.
    """
    if glossary.game and not is_glossary(glossary.path, FrontMatter()):
        return glossary.game.path
    return posixpath.dirname(glossary.path)


def _is_title(term: Rule) -> bool:
    sections = term.chapter.sections
    return term.section is sections[0] and (len(sections) == 1 or sections[1].parent == 0)


@lru_cache(maxsize=256)
def _glossary(terms: _Terms) -> Glossary:
    names = [(id, title) for id, title, _ in terms] + [(id, name) for id, _, also in terms for name in also]
    names += [(id, part) for id, name in names for part in _with_brackets_apart(name)]
    spellings: dict[str, Spelling] = {}
    names += [(id, form) for id, name in names for form in _other_numbers(name)]
    for id, name in names:
        parts = _WORD.split(name)
        if len(parts) > 1:
            typed = "".join(parts[1:-1])
            is_abbreviation = len(parts) == 3 and typed.removesuffix("s").isupper()
            spellings.setdefault(
                _key(typed), Spelling(id, parts[0], parts[-1], typed if is_abbreviation else None)
            )
    longest: dict[str, int] = {}
    for key in spellings:
        words = _WORD.findall(key)
        longest[words[0]] = max(len(words), longest.get(words[0], 0))
    is_ascii = all(map(str.isascii, longest))
    return Glossary(spellings, longest, dict.fromkeys(map(str.encode, longest)) if is_ascii else None)


def _with_brackets_apart(name: str) -> list[str]:
    """Returns the spellings in a name that ends in brackets.

    `Weapon Skill (WS)` is two spellings. In `Rapid Fire (X)` the bracket only stands for a number.
    """
    if not name.endswith(")"):
        return []
    head, *bracketed = re.split(r"\s*\(", name[:-1])
    return [head, *(part for part in bracketed if re.search(rf"[^\W\d_]{{2}}|[{_UNSPACED}]", part))]


def _key(text: str) -> str:
    return text.lower() if text.isalnum() else text.lower().translate(_SAME_GAP)


def _other_numbers(name: str) -> Iterator[str]:
    """Plurals of a singular and singulars of a plural. A form that is no word simply never matches."""
    if head := re.match(r"(.+?)( of .+)", name):
        yield from (form + head[2] for form in _other_numbers(head[1]))
    for singular, plural in _PLURALS:
        needs_es = name.endswith(("s", "x", "z", "ch", "sh", "o"))
        if name.endswith(singular) and (plural != "es" or needs_es):
            yield name.removesuffix(singular) + plural
        if name.endswith(plural) and len(name) > 3 and not name.endswith(("ss", "us", "is")):
            stem = name.removesuffix(plural)
            if plural != "es" or stem.endswith(("ss", "x", "z", "ch", "sh", "o")):
                yield stem + singular


def glossaries_over(chapter: Chapter, known: dict[str, Glossary]) -> list[Glossary]:
    """Returns the glossaries that cover the chapter, nearest first."""
    folders = [*(folder.path for folder in reversed(chapter.folders)), ""]
    return [known[folder] for folder in folders if folder in known]


def may_use_terms(text: str, over: list[Glossary]) -> bool:
    """Whether the text may have a term's first word: a quick test that rules out most."""
    words = text.encode().translate(_ONLY_ASCII_WORDS).split()
    for glossary in over:
        if glossary.ascii_firsts is None or not glossary.ascii_firsts.keys().isdisjoint(words):
            return True
    return False


def term_uses(text: str, over: list[Glossary]) -> Iterator[tuple[int, int, str]]:
    """Yields the start, the end and the term's id of each use."""
    parts = (_ASCII_WORD if text.isascii() else _WORD).split(text)  # gap, word, gap, ..., gap
    words = list(map(str.lower, parts[1::2]))
    firsts = {word for glossary in over for word in glossary.longest.keys() & words}
    resume = 0
    for position in compress(range(len(words)), map(firsts.__contains__, words)):
        most = max([glossary.longest.get(words[position], 0) for glossary in over])
        if position >= resume and (match := _longest(parts, 2 * position + 1, most, over)):
            spelling, first, last = match
            resume = last // 2 + 1
            if not _inside_a_longer_name(parts, first, last):
                start = sum(map(len, parts[:first]))
                end = start + sum(map(len, parts[first : last + 1]))
                yield start - len(spelling.before), end + len(spelling.after), spelling.term


def _longest(
    parts: list[str], first: int, most: int, over: list[Glossary]
) -> tuple[Spelling, int, int] | None:
    for last in range(min(first + 2 * most - 2, len(parts) - 2), first - 1, -2):
        typed = "".join(parts[first : last + 1])
        key = _key(typed)
        for glossary in over:
            spelling = glossary.spellings.get(key)
            if (
                spelling
                and spelling.exact in (None, typed)
                and parts[first - 1].endswith(spelling.before)
                and parts[last + 1].startswith(spelling.after)
            ):
                return spelling, first, last
    return None


def _inside_a_longer_name(parts: list[str], first: int, last: int) -> bool:
    """Whether the words are part of another name, as in "Agile Manoeuvre" or "heavy-handed"."""
    if "-" in (parts[first - 1], parts[last + 1]) and not parts[first].isupper():
        return True
    if not parts[first].istitle():
        return False
    followed = parts[last + 1] == " " and last + 2 < len(parts) and _is_name(parts[last + 2])
    mid_sentence = first > 3 and parts[first - 3] == " "
    return followed or (mid_sentence and parts[first - 1] == " " and _is_name(parts[first - 2]))


def _is_name(word: str) -> bool:
    return len(word) > 1 and word.isalpha() and word.istitle()
