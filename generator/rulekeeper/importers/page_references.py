"""Lists each "see page 7", with the rule that it probably means if the document's pages are known."""

import re
from collections.abc import Callable

from rulekeeper.importers import phrases
from rulekeeper.importers.blocks import Block, Paragraph, passages
from rulekeeper.model.names import clean
from rulekeeper.problems import Report

_IN_A_BOOK = re.compile(r"(?:-\d+)?,? (?:of|in) (?!this\b)")  # "page 62 of the rulebook" leads somewhere
_NEAR = 80  # characters around a reference that may name its rule


def warn_of_page_references(
    blocks: list[Block], page_of: Callable[[int], str] | None, report: Report
) -> None:
    titles = _titles_by_page(blocks, page_of) if page_of else {}
    for line, words in passages(blocks):
        for page in phrases.PAGE_REFERENCE.finditer(words):
            before = words[max(page.start() - _NEAR, 0) : page.start()]
            if _IN_A_BOOK.match(words, page.end()) or before.lower().rstrip(" ,").endswith("book"):
                continue
            hint = "link to the rule as [[Its title]], or name the book"
            if candidates := titles.get(re.sub(r"\D", "", page[0])):
                title = _likeliest(candidates, before + words[page.end() : page.end() + _NEAR // 2])
                hint = f"it probably means [[{title}]]; write that in its place"
            message = f'"{page[0]}" points to a page, and the site has no page numbers'
            report.warn("import-page-reference", line, message, hint)


def _titles_by_page(blocks: list[Block], page_of: Callable[[int], str]) -> dict[str, list[str]]:
    """Lists the rules that start on each page, the most prominent first, then the one that runs on to it."""
    ranked: dict[str, list[tuple[int, str]]] = {}
    title = ""
    for block in blocks:
        level = block.level if isinstance(block, Paragraph) else 0
        page = ranked.setdefault(page_of(block.line), [(7, title)] if title and not level else [])
        if isinstance(block, Paragraph) and level:
            page.append((level, title := clean(block.words)))
    return {
        page: [title for _, title in sorted(found, key=lambda pair: pair[0])]
        for page, found in ranked.items()
    }


def _likeliest(titles: list[str], context: str) -> str:
    nearby = _stems(context)
    return max(titles, key=lambda title: len(_stems(title) & nearby) ** 2 / (len(_stems(title)) or 1))


def _stems(words: str) -> set[str]:
    return {word[:5].removesuffix("s") for word in re.findall(r"[^\W\d]{3,}", words.lower())} - {"the", "and"}
