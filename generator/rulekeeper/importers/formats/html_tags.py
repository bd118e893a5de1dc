"""The kinds of HTML tag, as a browser sorts them."""

HEADINGS = {f"h{level}": level for level in range(1, 7)}
BLOCKS = {*HEADINGS, "p", "div", "ul", "ol", "li", "dl", "dt", "dd", "blockquote", "pre", "center", "hr"}
BLOCKS |= {"table", "caption", "tr", "td", "th", "figure", "figcaption", "details", "summary", "address"}
BLOCKS |= {"main", "article", "section", "aside", "header", "footer", "nav", "form", "option"}
EMPTY = {"br", "hr", "img", "meta", "link", "input", "col", "area", "base", "wbr", "source", "embed"}
EMPTY |= {"param", "track"}
# These may go unclosed: a tag ends the nearest of the first set, unless one of the second is nearer.
IMPLIED_ENDS = {
    "li": ({"li"}, {"ul", "ol", "table"}),
    "tr": ({"tr"}, {"table"}),
    **dict.fromkeys(("td", "th"), ({"td", "th"}, {"table"})),
    **dict.fromkeys(("dt", "dd"), ({"dt", "dd"}, {"dl", "table"})),
}
