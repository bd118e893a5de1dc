"""Definition lists, by the stock plugin, but only with a colon: `~ 5 minutes` is ordinary text."""

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from mdit_py_plugins.deflist import deflist_plugin


def add_definition_lists(markdown: MarkdownIt) -> None:
    deflist_plugin(markdown)
    ruler = markdown.block.ruler
    stock = ruler.getRules("")[ruler.get_active_rules().index("deflist")]

    def definition_list(state: StateBlock, start: int, end: int, silent: bool) -> bool:
        line = start if silent else start + 1 + (start + 1 < end and state.isEmpty(start + 1))
        has_marker = line < end and state.src.startswith(":", state.bMarks[line] + state.tShift[line])
        return has_marker and stock(state, start, end, silent)

    ruler.at("deflist", definition_list, {"alt": ["paragraph", "reference", "blockquote"]})
