"""Markup that is surely another tool's, and that only that tool can work out."""

from rulekeeper.markup.dialects.dialect import KEPT, Dialect, Rewrite

TEMPLATES = Dialect(
    ("{%", "{{"),
    (
        Rewrite(r"\{%-? *[a-z_]+\b(?:(?!\{%)[^\n]){0,300}?%\}", "", "a template's tag"),
        Rewrite(r"\{\{(?:[<%] */?\w[^{}]{0,300}?[>%]|#[a-z_]+ [^{}\n]{1,300})\}\}", "", "a shortcode"),
        Rewrite(r"\{\{-? *(?:page|site|include|config)\.\w[^{}\n]{0,300}\}\}", KEPT, "a template's variable"),
    ),
)

# `$3 and $5` holds no TeX command, and a formula has no space just inside its signs.
MATHS = Dialect(
    ("$",),
    (
        Rewrite(
            r"\$\$[^$]{0,500}?(?:\\[a-zA-Z]{2}|[_^]\{)[^$]{0,500}\$\$"
            r"|\$(?=\S)[^$\n]{0,200}?(?:\\[a-zA-Z]{2}|[_^]\{)[^$\n]{0,200}(?<=\S)\$(?!\d)",
            KEPT,
            "a TeX formula",
        ),
    ),
)

DIAGRAMS = Dialect(
    ("```",),
    (
        Rewrite(
            r"^[ \t>]*`{3,}(?:mermaid|dataview(?:js)?|statblock|leaflet"
            r"|encounter(?:-table)?|math|plantuml)[ \t]*$",
            KEPT,
            "a plugin's block, which is shown as code,",
        ),
    ),
)
