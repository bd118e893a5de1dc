"""Tells where an amendment's new words may run on into a remark about them. `<ins>` says that they do not."""

import re
from textwrap import shorten

from rulekeeper.consolidate.amendment import Misfit
from rulekeeper.model.body import Body, words

_REASON = (
    r"(?:we|because|agreed|voted|previously|formerly|used to|too \w+|(?:(?:it|this|that|they) )?(?:was|were)"
    r"|(?:why|reason|rationale) ?:)(?!\w)"
)
_ASIDE = re.compile(rf"(?:\(|\s[-–—]+\s|—|\s//|(?<=[.!?])\s)\s*{_REASON}", re.IGNORECASE)
_BECAUSE = re.compile(r"(?<=[^\s.!?])\s(?:because\b|(?:why|reason|rationale) ?:)", re.IGNORECASE)
_STARTS_WITH_REASON = re.compile(r"\(?(?:We|Because|Agreed|Voted|Previously)\b")
_SENTENCE_END = re.compile(r"""[.!?]["')”]*(?=\s+[^\sa-z\d]|\s*\Z)""")
_NEW_LINE_OF_PROSE = re.compile(r"\n\s*(?=[^\W\da-z]\w*,? [a-z]\S* \S)")
_GOES_ON = re.compile(r"[,;:)]|\s+[a-z\d]")
_INS = re.compile("</?ins>")
_FULL_LINE = 50  # characters of old and new words. A shorter line was not wrapped, but ended on purpose


def checked_addition(new: Body) -> Body:
    """Returns the words of an `Add:` for the rule. Raises Misfit if they give a reason."""
    bare, text = _without_ins(new), words(new).strip()
    if bare == new and (remark := _STARTS_WITH_REASON.match(text) or _ASIDE.search(text)):
        raise _doubt(text[remark.start() :])
    return bare


def checked_change(old: str, new: Body, following: str) -> Body:
    """Returns the new words for the rule, in which `following` comes after the old. Raises Misfit."""
    if (bare := _without_ins(new)) == new:
        _check(old, words(new), following)
    return bare


def _without_ins(body: Body) -> Body:
    return tuple(_INS.sub("", piece) if isinstance(piece, str) else piece for piece in body)


def _check(old: str, new: str, following: str) -> None:
    """Raises Misfit if the end of the new words may be a remark."""
    patterns = (_ASIDE,) if old.endswith((".", "!", "?")) else (_ASIDE, _BECAUSE)
    for pattern in patterns:
        if (remark := pattern.search(new)) and not pattern.search(old + following):
            raise _doubt(new[remark.start() :])
    ends = [end.end() for end in _SENTENCE_END.finditer(new)]
    has_more_sentences = len(ends) > len(_SENTENCE_END.findall(old))
    for line in _NEW_LINE_OF_PROSE.finditer(new):
        is_cut_short = len(old) + line.start() < _FULL_LINE
        if (is_cut_short or line.start() in ends) and (has_more_sentences or not ends):
            raise _doubt(new[line.end() :])
    # Whole sentences cannot stand in the middle of another.
    if has_more_sentences and ends[1:] and ends[-1] == len(new) and _GOES_ON.match(following):
        raise _doubt(new[ends[0] :])


def _doubt(remark: str) -> Misfit:
    start = shorten(remark.lstrip(" -–—/\n"), 40, placeholder="…")
    hint = "move a remark above the instruction; if it is all rule, put the new words in <ins> and </ins>"
    return Misfit(f'it is not clear whether "{start}" is rule or remark', hint)
