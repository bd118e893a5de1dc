"""Writes a question and its answer as one clause."""

from html import escape

from msgspec.structs import replace

from rulekeeper.markup import Element
from rulekeeper.model.body import ClauseMark, RulingLink
from rulekeeper.model.source import Ruling
from rulekeeper.read.clauses import ClauseWriter


def write_ruling(writer: ClauseWriter, element: Element) -> None:
    parts = list(element.elements())
    signature = parts[-1].attributes
    date, by = signature.get("date"), signature.get("by")
    signed = ", ".join(filter(None, (date, by)))
    texts: list[str] = []

    def write(number: int) -> None:
        kind = "rk-ruling" if len(parts) > 1 else "rk-ruling rk-open-question"
        writer.open(Element("div", element.line, [], {"class": kind}), ClauseMark(number))
        for part, label in zip(parts, ("Q:", "A:"), strict=False):
            next(part.elements()).children[:0] = [
                Element("b", part.line, [label], {"class": "rk-label"}),
                " ",
            ]
            shown = Element("div", part.line, part.children, {"class": f"rk-{part.tag}"})
            texts.append(writer.plain(shown).removeprefix(label).lstrip())
        note = escape(signed) if len(parts) > 1 else "Open question"
        writer.html(f'<p class="rk-signed">{note}')
        writer.pieces.append(RulingLink(number))
        writer.html("</p></div>")

    clause = writer.clause(element, write)
    ruling = Ruling(texts[0], texts[1] if len(texts) > 1 else None, date, by)
    answer = "" if ruling.answer is None else f" A{f' ({signed})' if signed else ''}: {ruling.answer}"
    text = f"Q: {ruling.question}{answer}"
    writer.clauses[clause.number - 1] = replace(clause, kind="ruling", text=text, ruling=ruling)
