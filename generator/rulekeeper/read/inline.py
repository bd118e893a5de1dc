"""Writes elements as a body: safe HTML, with slots for references and for prose."""

import re
from html import escape

from rulekeeper.markup import Element, Node
from rulekeeper.markup.element import BLOCK_TAGS, ESCAPED, VOID_TAGS
from rulekeeper.model.body import Anchor, Body, Image, Link, Piece, Prose, Reference
from rulekeeper.problems import Report
from rulekeeper.read.addresses import classify
from rulekeeper.read.headings import anchor_name

_NO_TERMS = {"a", "code", "pre", "kbd", "th", "summary", "h1", "h2", "h3", "h4", "h5", "h6"}
_PICTURE = re.compile(r"\.(?:png|jpe?g|gif|webp|avif|svg|bmp)$", re.IGNORECASE)
_IMAGE_OPTIONS = re.compile(r"\{:? *(?:[.#]?[\w-]+=\S+? *|[.#][\w-]+ *)+\}")


class InlineWriter:
    """Also collects the plain words of what it writes, in `words`."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.pieces: list[Piece] = []
        self.words: list[str] = []
        self.references: list[Reference] = []
        self.anchors: list[str] = []
        self._links_terms = True

    def separately(self, nodes: list[Node]) -> Body:
        """Writes a label, which is no part of the body and holds no glossary links."""
        outer = self.pieces, self._links_terms
        self.pieces, self._links_terms = [], False
        self.write_all(nodes)
        label = tuple(self.pieces)
        self.pieces, self._links_terms = outer
        return label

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
                continue
            node, options = node[options:].replace(ESCAPED, ""), 0
            self.words.append(node)
            if self._links_terms and len(node) > 1:
                self.pieces.append(Prose(node))
            else:
                self.html(escape(node, quote=False))

    def write(self, element: Element) -> None:
        tag = element.tag
        if tag == "wiki":
            self._write_wiki(element)
        elif tag == "img":
            self._write_image(element)
        elif tag == "a" or tag == "anchor":
            self._write_link(element)
        else:
            self.open(element)
            self.close(element)

    def open(self, element: Element, mark: Piece | None = None) -> None:
        self.html(f"<{element.tag}{_attributes(element)}" if element.attributes else f"<{element.tag}")
        if mark:
            self.pieces.append(mark)
        self.html(">")

    def close(self, element: Element) -> None:
        """Writes the children and the closing tag."""
        tag, outer = element.tag, self._links_terms
        if element.attributes:
            self.anchor(anchor_name(element))
        if tag in _NO_TERMS or element.attributes.get("class") == "no-term":
            self._links_terms = False
        self.write_children(element)
        self._links_terms = outer
        if tag == "br" or tag in BLOCK_TAGS:
            self.words.append(" ")
        if tag not in VOID_TAGS:
            self.html(f"</{tag}>")

    def write_children(self, element: Element) -> None:
        self.write_all(element.children)

    def anchor(self, name: str | None) -> None:
        if name:
            self.anchors.append(name)
            self.pieces.append(Anchor(name))

    def _refer(self, reference: Reference) -> int:
        self.references.append(reference)
        return len(self.references) - 1

    def _write_wiki(self, element: Element) -> None:
        target = element.attributes["target"]
        if element.attributes["embed"] and _PICTURE.search(target):
            label = element.text() if element.children else ""
            shown = {"alt": "", "width": label} if label.isdecimal() else {"alt": label}
            self._write_image(Element("img", element.line, [], {"src": target, **shown}))
            return
        if not element.children:
            self.words.append(f"[[{target}]]")
        index = self._refer(Reference("wiki", target, element.line))
        self.pieces.append(Link(index, self.separately(element.children)))

    def _write_link(self, link: Element) -> None:
        self.anchor(anchor_name(link))
        address = link.attributes.get("href", "").strip()
        kind = self._judge(address, link) if address and link.text().strip("\u200b¶") + _alt(link) else None
        if kind == "inside":
            index = self._refer(Reference("link", address, link.line))
            self.pieces.append(Link(index, self.separately(link.children)))
        elif kind == "outside":
            shown = Element("a", link.line, link.children, {"href": address})
            self.open(shown)
            self.close(shown)
        else:
            self.write_all(link.children)

    def _write_image(self, image: Element) -> None:
        address = image.attributes.pop("src", "").strip()
        self.words.append(image.attributes.setdefault("alt", ""))
        attributes = _attributes(image) + ' loading="lazy"'
        kind = self._judge(address, image) if address else None
        if kind == "inside":
            self.pieces.append(Image(self._refer(Reference("image", address, image.line)), attributes))
        elif kind == "outside":
            self.html(f'<img src="{escape(address)}"{attributes} referrerpolicy="no-referrer">')
        else:
            self.html(escape(image.attributes["alt"]))

    def _judge(self, address: str, element: Element) -> str:
        kind = classify(address, image=element.tag == "img")
        if kind == "unsafe":
            message = f'the address "{address[:40]}" is left out, because it is not a web address'
            self.report.warn("unsafe-link", element.line, message, "use https://, mailto: or a file's path")
        return kind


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


def _attributes(element: Element) -> str:
    """An id is left out here: it becomes an Anchor, which the page can refuse if it is taken."""
    shown = element.attributes.items()
    return "".join([f' {name}="{escape(value)}"' for name, value in shown if name not in ("id", "name")])
