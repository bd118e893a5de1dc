"""Jekyll: the Liquid that only builds addresses, and kramdown's attribute lists."""

import re

from rulekeeper.markup.dialects.dialect import Dialect, Rewrite
from rulekeeper.markup.hidden_html import looks_hidden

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


def _unless_hidden(block: re.Match[str]) -> str:
    is_hidden = looks_hidden(block["list"], re.findall(r"\.([\w-]+)", block["list"]))
    return block["heading"] if is_hidden else block[0]


KRAMDOWN = Dialect(
    ("{:",),
    (
        Rewrite(r"^(?<![^\n]\n)(?P<heading>(?:#.*\n)?)(?:(?!\{:).+\n)++(?P<list>\{:.*\})", _unless_hidden),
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
