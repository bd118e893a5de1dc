"""Writes elements as a body: safe HTML, with slots for words and references."""

import re
from collections.abc import Callable
from functools import partial
from html import escape

from rulekeeper.markup import Element, Node
from rulekeeper.markup.element import BLOCK_TAGS, ESCAPED, STRIKE_TAGS, VOID_TAGS
from rulekeeper.model.body import Anchor, Body, Html, Image, Link, Piece, Plain, Prose, Reference, Struck
from rulekeeper.problems import Report
from rulekeeper.read.addresses import classify
from rulekeeper.read.headings import anchor_name

# As plain digits, 1<sup>1</sup>/<sub>2</sub> would read "11/2" in search, quotes and data.
_SMALL_FIGURES = {
    "sup": str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"),
    "sub": str.maketrans("0123456789+-", "₀₁₂₃₄₅₆₇₈₉₊₋"),
}
_NO_TERMS = {"a", "code", "pre", "kbd", "th", "summary", "h1", "h2", "h3", "h4", "h5", "h6"}
_PICTURE = re.compile(r"\.(?:png|jpe?g|gif|webp|avif|svg|bmp)$", re.IGNORECASE)
_IMAGE_OPTIONS = re.compile(r"\{:? *(?:[.#]?[\w-]+=\S+? *|[.#][\w-]+ *)+\}")


class InlineWriter:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.pieces: list[Piece] = []
        self.references: list[Reference] = []
        self.anchors: list[str] = []
        self.has_struck = False
        self._words: type[Prose | Plain] = Prose

    def captured(self, write: Callable[[], None]) -> Body:
        """Returns what `write` writes, and leaves it out of the body."""
        outer, self.pieces = self.pieces, []
        write()
        body, self.pieces = tuple(self.pieces), outer
        return body

    def label(self, nodes: list[Node]) -> Body:
        """Returns the nodes as a body in which no glossary term links."""
        outer, self._words = self._words, Plain
        body = self.captured(partial(self.write_all, nodes))
        self._words = outer
        return body

    def content(self, element: Element) -> Body:
        """Returns what is inside the element."""
        children = element.children
        if len(children) == 1 and isinstance(text := children[0], str) and not element.attributes:
            return ((Plain if element.tag in _NO_TERMS else self._words)(text.replace(ESCAPED, "")),)
        return self.captured(partial(self._write_content, element))

    def html(self, html: str) -> None:
        pieces = self.pieces
        if pieces and isinstance(pieces[-1], str) and len(pieces[-1]) < 10_000:
            pieces[-1] += html
        else:
            pieces.append(html)

    def write_all(self, nodes: list[Node]) -> None:
        options = 0
        for index, node in enumerate(nodes, 1):
            if isinstance(node, Element):
                options = _apply_options(node, nodes[index : index + 1]) if node.tag in ("img", "a") else 0
                self.write(node)
            else:
                self.pieces.append(self._words(node[options:].replace(ESCAPED, "")))
                options = 0

    def write(self, element: Element) -> None:
        tag = element.tag
        if tag == "wiki":
            self._write_wiki(element)
        elif tag == "img":
            self._write_image(element)
        elif tag == "a" or tag == "anchor":
            self._write_link(element)
        elif tag == "rk-label":
            self.pieces.append(
                Html(f'<b class="rk-label">{element.text()}</b> ', element.attributes["words"])
            )
        elif tag in _SMALL_FIGURES and element.text().strip("+-").isdecimal() and not any(element.elements()):
            self.pieces.append(Plain(element.text().translate(_SMALL_FIGURES[tag])))
        elif tag in STRIKE_TAGS:
            self._write_struck(element)
        else:
            self._write_tags(element)

    def write_children(self, element: Element) -> None:
        self.write_all(element.children)

    def anchor(self, name: str | None) -> None:
        if name:
            self.anchors.append(name)
            self.pieces.append(Anchor(name))

    def _write_tags(self, element: Element) -> None:
        tag = element.tag
        opening = f"<{tag}{attributes_html(element)}>"
        if tag in VOID_TAGS:
            self.pieces.append(Html(opening, "" if tag == "wbr" else " "))
            self.anchor(anchor_name(element))
            return
        self.html(opening)
        self._write_content(element)
        if tag in BLOCK_TAGS:
            self.pieces.append(_GAP)
        self.html(f"</{tag}>")

    def _write_content(self, element: Element) -> None:
        outer = self._words
        if element.attributes:
            self.anchor(anchor_name(element))
        if element.tag in _NO_TERMS or element.attributes.get("class") == "no-term":
            self._words = Plain
        self.write_children(element)
        self._words = outer

    def _write_struck(self, strike: Element) -> None:
        if any(inner.tag in BLOCK_TAGS for inner in strike.descendants()):
            self.write_all(_struck_inside(strike))
        else:
            self.anchor(anchor_name(strike))
            self.has_struck = True
            self.pieces.append(Struck(self.label(strike.children)))

    def _refer(self, reference: Reference) -> int:
        self.references.append(reference)
        return len(self.references) - 1

    def _write_wiki(self, element: Element) -> None:
        target = element.attributes["target"]
        if not is_embed(element) and element.attributes["embed"]:
            label = element.text() if element.children else ""
            shown = {"alt": "", "width": label} if label.isdecimal() else {"alt": label}
            self._write_image(Element("img", element.line, [], {"src": target, **shown}))
            return
        index = self._refer(Reference("wiki", target, element.line))
        body = self.label(element.children or [f"[[{target}]]"])
        self.pieces.append(Link(index, body, not element.children, is_embed(element)))

    def _write_link(self, link: Element) -> None:
        self.anchor(anchor_name(link))
        address = link.attributes.get("href", "").strip()
        kind = self._judge(address, link) if address and link.text().strip("\u200b¶") + _alt(link) else None
        if kind == "inside":
            index = self._refer(Reference("link", address, link.line))
            self.pieces.append(Link(index, self.label(link.children)))
        elif kind == "outside":
            self._write_tags(Element("a", link.line, link.children, {"href": address}))
        else:
            self.write_all(link.children)

    def _write_image(self, image: Element) -> None:
        address = image.attributes.pop("src", "").strip()
        alt = image.attributes.setdefault("alt", "")
        attributes = attributes_html(image) + ' loading="lazy"'
        kind = self._judge(address, image) if address else None
        if kind == "inside":
            self.pieces.append(Image(self._refer(Reference("image", address, image.line)), attributes, alt))
        elif kind == "outside":
            html = f'<img src="{escape(address)}"{attributes} referrerpolicy="no-referrer">'
            self.pieces.append(Html(html, alt))
        else:
            self.pieces.append(Plain(alt))

    def _judge(self, address: str, element: Element) -> str:
        kind = classify(address, image=element.tag == "img")
        if kind == "unsafe":
            message = f'the address "{address[:40]}" is left out, because it is not a web address'
            self.report.warn("unsafe-link", element.line, message, "use https://, mailto: or a file's path")
        return kind


_GAP = Html("", " ")  # the end of a block parts two words


def label_element(label: str, line: int, *, is_read: bool) -> Element:
    """Makes a label such as "Q:", which counts among the clause's words if it `is_read`."""
    return Element("rk-label", line, [label], {"words": f"{label} " if is_read else ""})


def is_embed(node: Node) -> bool:
    """Tells whether the node is `![[a rule]]`, as opposed to a picture or a plain reference."""
    if isinstance(node, str) or node.tag != "wiki":
        return False
    return bool(node.attributes["embed"]) and not _PICTURE.search(node.attributes["target"])


def attributes_html(element: Element) -> str:
    """Writes an element's attributes.

    An id is left out here: it becomes an Anchor, which the page can refuse if it is taken.
    """
    if not element.attributes:
        return ""
    shown = element.attributes.items()
    return "".join([f' {name}="{escape(value)}"' for name, value in shown if name not in ("id", "name")])


def _struck_inside(parent: Element) -> list[Node]:
    """Strikes the words of each block apart, so that every clause knows that it is struck."""
    nodes: list[Node] = []
    for node in parent.children:
        if isinstance(node, Element) and node.tag in BLOCK_TAGS:
            node.children = _struck_inside(node) if node.tag != "calculator" else node.children
            nodes.append(node)
        else:
            nodes.append(
                Element("s", parent.line, [node]) if isinstance(node, Element) or node.strip() else node
            )
    return nodes


def _apply_options(element: Element, following: list[Node]) -> int:
    """Gives a picture the width in MkDocs' { width="300" }. Returns how long the braces are."""
    options = (
        _IMAGE_OPTIONS.match(following[0][:200]) if following and isinstance(following[0], str) else None
    )
    if options and (width := re.search(r"""width=["']?(\d+%?)""", options[0])):
        element.attributes["width"] = width[1]
    return options.end() if options else 0


def _alt(link: Element) -> str:
    return "".join(image.tag for image in link.descendants() if image.tag == "img")
