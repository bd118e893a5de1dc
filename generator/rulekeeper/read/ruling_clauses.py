"""Writes a question and its answer as one clause."""

from html import escape

from rulekeeper.markup import Element
from rulekeeper.model.body import Body, RulingLink
from rulekeeper.model.clause import Ruling
from rulekeeper.read.clauses import ClauseWriter
from rulekeeper.read.inline import label_element


def write_ruling(writer: ClauseWriter, element: Element) -> None:
    parts = list(element.elements())
    is_open = len(parts) == 1
    ruling = Ruling("", None, parts[-1].attributes.get("date"), parts[-1].attributes.get("by"))

    def content() -> Body:
        cells = []
        for part, label in zip(parts, ("Q:", "A:"), strict=False):
            next(part.elements()).children.insert(0, label_element(label, part.line, is_read=False))
            cells.append(writer.cell(Element("div", part.line, part.children, {"class": f"rk-{part.tag}"})))
        note = "Open question" if is_open else escape(ruling.signature)
        return (*cells, f'<p class="rk-signed" data-bracketed>{note}', RulingLink(), "</p>")

    kind = {"class": "rk-ruling"}
    if is_open:
        kind = {"class": "rk-ruling rk-open-question", "data-optional": "questions"}
    shown = Element("div", element.line, element.children, kind)
    writer.write_clause(shown, content, "ruling", ruling=ruling)
