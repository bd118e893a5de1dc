"""A page that stands inside the theme's shell."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from rulekeeper.render.place import Place


class ContentsEntry(Struct, frozen=True):
    title: str
    fragment: str
    level: int


class ThemedPage(Struct, frozen=True):
    address: str
    title: str
    content: Callable[[Place], str]  # HTML, from its <h1> on
    contents: Callable[[], Sequence[ContentsEntry]] = tuple
    description: str = ""
    # The folder of rules_src in whose menu the page is listed, "" for the top menu, or None for no menu.
    menu: str | None = ""
    source: str | None = None  # its file inside rules_src, by which docs/ and `nav` can name it
    also: tuple[str, ...] = ()  # other names by which search finds it
