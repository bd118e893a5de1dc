"""Jekyll: the Liquid that only builds addresses, and kramdown's attribute lists."""

from rulekeeper.markup.dialects.dialect import Dialect, Rewrite

LIQUID = Dialect(
    ("{%", "{{"),
    (
        Rewrite(r"\{%-? *(?:end)?raw *-?%\}"),
        Rewrite(r"\{\{ *site\.(?:baseurl|url|github\.url) *\}\}"),
        Rewrite(r"\{% *(?:link|post_url) +/?([^\s%]+) *%\}", r"/\1"),
        Rewrite(
            r"""\{\{ *["']([^"'\n]*)["'] *\| *(?:relative_url|absolute_url|prepend: *site\.\w+) *\}\}""",
            r"\1",
        ),
        Rewrite(r"""\{\{[<%] *(?:rel)?ref +"([^"\n]*)" *[>%]\}\}""", r"\1"),  # Hugo's
    ),
)

_CONTENTS = r"^[ \t]*(?:[-*+]|1\.) .*\n[ \t]*\{: *toc *\}[ \t]*$"
_ATTRIBUTES = r"""\{:(?: *(?:\.[\w.-]++|[\w-]++=(?:"[^"\n]*"|'[^'\n]*'|[^\s{}]++)))++ *\}"""

KRAMDOWN = Dialect(
    ("{:",),
    (
        Rewrite(rf"^<details[^>]*>\s*<summary[^>]*>[^<]*</summary>\s*(?:\{{:.*\s*)?{_CONTENTS}\s*</details>"),
        Rewrite(rf"{_CONTENTS}|\{{: *toc *\}}"),
        Rewrite(r"^[ \t]*\{: *#([\w-]+)[^{}\n]*\}[ \t]*$", r'<a id="\1"></a>'),
        # A picture's width is read from the list that follows it.
        Rewrite(
            rf"(?!(?<=\))\{{[^{{}}\n]*width=){_ATTRIBUTES}|\{{::(?:options[^{{}}\n]*|nomarkdown)\}}|\{{:/\w*\}}"
        ),
    ),
)

# CommonMark allows no space in an address. kramdown and Obsidian do.
SPACED_PATHS = Dialect(
    ("](",),
    (
        Rewrite(
            r"""\]\((?=[^\s()<>"']++ )([^()<>"'\n]{1,300}\.(?:md|png|jpe?g|gif|svg|webp|pdf))\)""", r"](<\1>)"
        ),
    ),
)
