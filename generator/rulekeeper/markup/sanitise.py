"""Makes elements of the raw HTML in a section, keeping a safe list of tags and attributes."""

import re
from html import escape
from html.parser import HTMLParser

import nh3

from rulekeeper.markup.element import BLOCK_TAGS, INLINE_TAGS, VOID_TAGS, Element, Node
from rulekeeper.markup.limits import MAX_NESTING, too_deep
from rulekeeper.markup.raw_html import EMBEDS, LEFT_OUT
from rulekeeper.problems import Report

_TAGS = {*BLOCK_TAGS, *INLINE_TAGS, "wiki"}
_CELL = {"colspan", "rowspan", "scope"}
_ATTRIBUTES = {
    "*": {"id", "title", "lang", "dir", "align", "style", "data-line", "data-own"},
    "a": {"href", "name"},
    "img": {"src", "alt", "width", "height"},
    "ol": {"start", "type"},
    "li": {"value"},
    "details": {"open"},
    "td": _CELL,
    "th": _CELL,
}
_CLEANER = nh3.Cleaner(
    tags=_TAGS,
    clean_content_tags={f"left-out-{name}" for name in LEFT_OUT},
    attributes=_ATTRIBUTES,
    allowed_classes={"span": {"no-term"}},
    filter_style_properties={"text-align", "font-weight", "font-style", "vertical-align", "text-decoration"},
    url_schemes={"http", "https", "mailto", "tel", "data"},
    link_rel=None,
)
_ACTIVE = re.compile(
    rf'<(?:left-out|x)-({"|".join(sorted(LEFT_OUT | EMBEDS))}) data-line="(\d+)"[^>]*>([^<]*)'
)
_HOLDS_BLOCKS = {"", "div", "blockquote", "details", "center", "figure"}


def sanitise(root: Element, report: Report) -> None:
    """Replaces the `raw` elements under root. An HTML tag may span several of them, so all go together."""
    own: list[Element] = []
    html = "".join(_serialise(child, own) for child in root.children)
    for tag in _ACTIVE.finditer(html):
        is_kept = tag[1] in LEFT_OUT and tag[0].startswith("<x-")
        if is_kept or (tag[1] == "style" and re.search(r"[{@]|^\s*$", tag[3])):
            continue
        report.warn(
            "unsafe-html",
            int(tag[2]),
            f"<{tag[1]}> is left out, because rule pages run and embed nothing",
            "delete it, or link to what it showed",
        )
    root.children = []
    reader = _TreeReader(root, own)
    reader.feed(_CLEANER.clean(html))
    reader.close()
    for element in [root, *root.descendants()]:
        if element.tag in _HOLDS_BLOCKS:
            element.children = _wrapped(element, "p")
        elif element.tag in ("ul", "ol"):
            element.children = _wrapped(element, "li")


def _serialise(node: Node, own: list[Element]) -> str:
    if isinstance(node, str):
        return escape(node, quote=False)
    if node.tag == "raw":
        return node.text()
    own.append(node)
    tag = "span" if node.tag == "anchor" else node.tag
    opener = f'<{tag} data-own="{len(own) - 1}">'
    if tag in VOID_TAGS:
        return opener
    return f"{opener}{''.join(_serialise(child, own) for child in node.children)}</{tag}>"


class _TreeReader(HTMLParser):
    """Reads nh3's output, in which every tag is balanced."""

    def __init__(self, root: Element, own: list[Element]) -> None:
        super().__init__()
        self.open = [root]
        self.own = {str(index): element for index, element in enumerate(own)}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs if value or name in ("open", "alt")}
        original = self.own.get(attributes.pop("data-own", ""))
        line = attributes.pop("data-line", "")
        if original and not line:  # an author's tag always has a line, so it cannot pose as one of ours
            element = Element(original.tag, original.line, [], dict(original.attributes))
        else:
            tag = "span" if tag in ("wiki", "calculator") else tag
            element = Element(tag, int(line) if line.isdecimal() else self.open[-1].line, [], attributes)
        self.open[-1].children.append(element)
        if tag not in VOID_TAGS:
            self.open.append(element)
        if len(self.open) > MAX_NESTING:
            raise too_deep(element.line)

    def handle_endtag(self, tag: str) -> None:
        if len(self.open) > 1:
            closed = self.open.pop()
            is_empty = not any(isinstance(child, Element) or child.strip() for child in closed.children)
            if is_empty and (closed.tag == "p" or (closed.tag == "div" and "id" not in closed.attributes)):
                self.open[-1].children.pop()

    def handle_data(self, data: str) -> None:
        if data.strip() and any(
            "line-through" in element.attributes.get("style", "") for element in self.open
        ):
            self.open[-1].children.append(Element("s", self.open[-1].line, [data]))
        elif data.strip() or self.open[-1].tag not in ("table", "thead", "tbody", "tfoot", "tr", "ul", "ol"):
            self.open[-1].add_text(data)


def _wrapped(parent: Element, tag: str) -> list[Node]:
    """Wraps loose text in a paragraph or an item, so that it can be a clause."""
    children: list[Node] = []
    loose: Element | None = None
    for node in parent.children:
        if isinstance(node, Element) and any(e.tag in BLOCK_TAGS for e in (node, *node.elements())):
            children.append(node)
            loose = None
        elif loose:
            loose.children.append(node)
        elif isinstance(node, Element) or node.strip():
            loose = Element(tag, node.line if isinstance(node, Element) else parent.line, [node])
            children.append(loose)
    return children
