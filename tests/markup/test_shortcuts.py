"""What we parse ourselves, for speed, is what markdown-it would give."""

import random
from itertools import pairwise

from markdown_it import MarkdownIt
from rulekeeper.markup import Element, parse
from rulekeeper.markup.parser import configured_markdown
from rulekeeper.markup.simple_inline import simple_nodes
from rulekeeper.markup.tree import TreeBuilder
from rulekeeper.problems import Report

SIMPLE = ["*a*", "**b c**", "_d.:_", "__2__", "***e***", "**_f+_**", "_**g**_", "[h i](j.md#k)", "[l](m_n*o)"]
OTHERS = [
    *"*_[]()!.,:\n\t=é“”—/'&~;#+-^2D",
    "**",
    "  \n",
    " \n",
    "amp",
    " ",
    " ",
    " ",
    " ",
    "word",
    "http://a",
    "\u00a0",
]


def test_simple_text():
    choose, taken = random.Random(1), 0
    builder = TreeBuilder(configured_markdown(), {"closed": set()}, [], Report(""))
    for _ in range(30_000):
        text = "".join(choose.choices(SIMPLE + OTHERS, k=choose.randint(1, 7))).strip()
        if nodes := simple_nodes(text, 1):
            expected = Element("p", 1)
            builder.add_parsed_inline(expected, text, 1)
            assert nodes == expected.children, text
            taken += len(nodes) > 1
    assert taken > 1000


def test_tables():
    choose, stock = random.Random(1), MarkdownIt().enable("table")
    for _ in range(300):
        width, edge = choose.randint(2, 4), choose.choice(["|", "| ", ""])
        rows = [choose.choices(["a", " b c ", "d\\|e"], k=width) for _ in range(choose.randint(1, 4))]
        rows.insert(1, choose.choices(["--", ":--", ":-:", "--: "], k=width))
        prefix, ending = choose.choice(["", "> ", "  "]), choose.choice(["", "text", "- item", "> quote"])
        text = "\n".join([*(prefix + edge + "|".join(row) + edge[::-1] for row in rows), ending])
        tokens = stock.parse(text)
        expected = [
            (token.tag, token.attrs, following.content)
            for token, following in pairwise(tokens)
            if token.type in ("th_open", "td_open")
        ]
        elements = parse(text, 1, Report(""))[0].body.descendants()
        assert [(e.tag, e.attributes, e.text()) for e in elements if e.tag in ("th", "td")] == expected, text
        assert expected
