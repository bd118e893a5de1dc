"""Gathers `Q:` and `A (date, who):` paragraphs into rulings."""

import re

from rulekeeper.markup import Element, Node
from rulekeeper.model.names import clean
from rulekeeper.problems import Report
from rulekeeper.read import dates
from rulekeeper.read.paragraphs import split_before

_QUESTION_LABEL = r"Q(?:uestion)?\s?\d{0,3}[:：]\s*"
_QUESTION = re.compile(rf"\s*{_QUESTION_LABEL}")
_SIGNATURE = rf"\((?P<note>(?:[^()]|\([^()]*\)){{0,200}})\)|(?P<bare>{dates.DATE}[^:\n]{{0,100}})"
_ANSWER_LABEL = rf"A(?:nswer)?\s?(?:\d{{1,3}}\s?)??(?:{_SIGNATURE})?\s?[:：]\s*"
_ANSWER = re.compile(rf"\s*{_ANSWER_LABEL}")
# People put the answer on the line below the question, or after it, without a blank line.
_LABEL_INSIDE = re.compile(rf"(?:(?<=\n)|(?<=\? ))(?={_QUESTION_LABEL}|{_ANSWER_LABEL})")
_DATE = re.compile(dates.DATE)


def gather_rulings(blocks: list[Node], report: Report) -> list[Node]:
    """Makes each ruling a `ruling` element: its question, then the blocks of its answer."""
    if not any(_starts_with("Q", block) for block in blocks):
        return blocks
    gathered: list[Node] = []
    ruling: Element | None = None
    for block, continues in _paragraphs(blocks):
        text = block.text() if isinstance(block, Element) and block.tag == "p" else ""
        if isinstance(block, Element) and (label := _QUESTION.match(text)):
            block.drop_text(label.end())
            ruling = Element("ruling", block.line, [Element("question", block.line, [block])])
            gathered.append(ruling)
        elif isinstance(block, Element) and ruling and len(ruling.children) == 1 and _ANSWER.match(text):
            ruling.children.append(_answer(block, report))
        elif ruling and (continues or _introduces(ruling, block)):
            list(ruling.elements())[-1].children.append(block)
        else:
            gathered.append(block)
            ruling = None
    return gathered


def is_question(item: Element) -> bool:
    return _starts_with("Q", item) and bool(_QUESTION.match(item.text()))


def _starts_with(letters: str, node: Node) -> bool:
    while isinstance(node, Element) and node.children:
        node = node.children[0]
    return isinstance(node, str) and node[:1] in letters


def _paragraphs(blocks: list[Node]) -> list[tuple[Node, bool]]:
    """Takes rulings out of their quote marks. The flag says that a block shared a quote with the last."""
    found: list[tuple[Node, bool]] = []
    for block in blocks:
        text = block.text() if isinstance(block, Element) and _starts_with("QA", block) else ""
        if isinstance(block, str) or not (_QUESTION.match(text) or _ANSWER.match(text)):
            found.append((block, False))
        elif block.tag == "blockquote":
            found += [(inner, True) for inner, _ in _paragraphs(block.children)]
        elif block.tag == "p":
            found += [(piece, False) for piece in split_before(block, _LABEL_INSIDE)]
        else:
            found.append((block, False))
    return found


def _introduces(ruling: Element, block: Node) -> bool:
    is_list = isinstance(block, Element) and block.tag in ("ul", "ol")
    return is_list and ruling.text().rstrip().endswith(":")


def _answer(paragraph: Element, report: Report) -> Element:
    label = _ANSWER.match(paragraph.text())
    assert label
    paragraph.drop_text(label.end())
    answer = Element("answer", paragraph.line, [paragraph])
    note = clean(label["note"] or label["bare"] or "")
    if typed := _DATE.search(note):
        try:
            answer.attributes["date"] = dates.iso_date(typed[0])
            note = note.replace(typed[0], "").strip(" ,;-–")
        except ValueError as cause:
            # Any published FAQ may have a date with slashes, and plain Markdown must build.
            say = report.error if re.match(r"\d{4}-", typed[0]) else report.warn
            say("bad-date", paragraph.line, str(cause), dates.HINT)
    if note:
        answer.attributes["by"] = note
    return answer
