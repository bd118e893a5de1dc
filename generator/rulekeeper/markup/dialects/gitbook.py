"""GitBook's blocks."""

import re

from rulekeeper.markup.dialects.dialect import Dialect, Rewrite, callout, end_of_callout
from rulekeeper.markup.tags import attributes_of


def _block(names: str) -> str:
    return rf"\{{%-? *(?P<name>{names})(?P<rest> [^{{}}\n]*?)?-?%\}}"


def _callout(match: re.Match[str]) -> str:
    given = attributes_of(match["rest"] or "")
    return callout(match, "tab" if match["name"] == "tab" else given.get("style"), given.get("title"))


def _link(match: re.Match[str]) -> str:
    given = attributes_of(match["rest"] or "")
    if "page" in given:
        return f"[[{given['page']}]]"
    address = given.get("url") or given.get("src", "")
    label = address if "url" in given else address.rpartition("/")[2]
    return f"[{given.get('caption') or label}](<{address}>)"


GITBOOK = Dialect(
    ("{%",),
    (
        Rewrite(_block("hint|tab"), _callout),
        Rewrite(_block("endhint|endtab"), end_of_callout),
        Rewrite(_block("page-ref|embed|file"), _link),
        # A space keeps the line, so that what is above and below it stays apart.
        Rewrite(
            _block("(?:end)?(?:tabs|stepper|step|columns|column|code|content-ref)|endembed|endfile"), " "
        ),
    ),
)
