"""The Homebrewery and GM Binder, whose markup lays out printed pages."""

from rulekeeper.markup.dialects.dialect import Dialect, Rewrite

_BREAK = r"^\\(?:page|column)(?:break|breakNum)?(?: *\{[^{}\n]*\})?[ \t]*$"
_STYLES = r"""(?:[\w#,.:=%()/+-]|"[^"\n]*")"""
_OPENER = rf"^[ \t]*\{{\{{{_STYLES}*+[ \t]*$"
_CLOSER = r"^[ \t]*\}\}[ \t]*$"
_LINE = rf"(?!{_OPENER}|{_CLOSER}).*\n"
_CONTENT = rf"\n(?:{_LINE}|{_OPENER}\n(?:{_LINE})*+{_CLOSER}\n)*+"

HOMEBREWERY = Dialect(
    ("\\page", "\\column", "{{", "::", "```metadata"),
    (
        Rewrite(r"\A\s*```metadata\n(?:(?!```).*\n)*+```(?:\s*```css\n(?:(?!```).*\n)*+```)?"),
        Rewrite(
            rf"^\{{\{{(?:toc\b{_STYLES}*|{_STYLES}*display:none{_STYLES}*)[ \t]*{_CONTENT}{_CLOSER}", " "
        ),
        # A space keeps the line, so that what is above and below it stays apart.
        Rewrite(rf"{_BREAK}|{_OPENER}|{_CLOSER}|^:{{1,2}}[ \t]*$", " "),
        Rewrite(rf"\{{\{{(?:pageNumber|footnote|{_STYLES}*display:none)[^{{}}\n]*\}}\}}"),
        Rewrite(rf"\{{\{{\w{_STYLES}*+ ([^{{}}\n]*)\}}\}}", r"\1"),
        Rewrite(rf"\{{\{{(?={_STYLES}*[,:]){_STYLES}++\}}\}}"),
        Rewrite(rf"(?<=[)*]) ?\{{(?=[^{{}}\n]*:){_STYLES}++\}}|^\{{[a-z]{_STYLES}*+\}}[ \t]*$"),
        Rewrite(r"^(.*?\S)[ \t]*(?<!:)::(?!:)[ \t]*(\S.*?)[ \t]*$", r"\1 \2  "),
    ),
    evidence=rf"{_BREAK}|^[ \t]*\{{\{{\w{_STYLES}*+[ \t]*$|^::[ \t]*$"
    r"|^\*\*.*\*\* *:: |\{\{pageNumber|\A\s*```metadata",
)
