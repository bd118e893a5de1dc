"""MkDocs and its Material theme. Their `!!!` callouts and `===` tabs are part of our Markdown."""

from rulekeeper.markup.dialects.dialect import Dialect, Rewrite

MKDOCS = Dialect(
    ("[TOC]", "[[_TOC_]]", "[[toc]]", ":material-", ":octicons-", ":fontawesome-", "/// ", "*["),
    (
        Rewrite(r"^(?:\[TOC\]|\[\[(?:_TOC_|toc)\]\])[ \t]*$"),
        Rewrite(r":(?:material|octicons|fontawesome)-[a-z0-9-]{1,60}:(?:\{ *\.[^{}\n]*\})? ?"),
        Rewrite(r"^\*\[([^\[\]\n]+)\]: *(?=\S)", r"- \1: "),  # an abbreviation
        Rewrite(
            r"^/// ([a-z]+)(?: \| (.*))? *\n((?:(?!///).*\n)*+)/// *$",
            r":::\1 \2\n\3:::",
        ),
    ),
)
