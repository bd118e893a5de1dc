"""Characters that look like plain ones, and that keyboards and word processors put in unasked."""

import re
import unicodedata

# A first-line indent from a word processor. As spaces, it would make the paragraph a block of code.
_INDENT = re.compile(r"\n\n(?=[ \u00a0]{4}) *\u00a0[ \u00a0]*+(?![-*+>|]|\d+[.)]|\S+:\s)")
# French keeps them before some punctuation and inside its quotation marks.
_NO_BREAK_SPACE = re.compile(r"\u00a0(?<!«.)(?:(?<!\w.)|(?![;:!?»]))")


def as_it_looks(text: str) -> str:
    """Returns the text with plain spaces and composed letters.

    A no-break space after "##" or "-" would undo the heading or list without any sign of why.
    """
    if "\u00a0" in text:
        text = _NO_BREAK_SPACE.sub(" ", _INDENT.sub("\n\n", text))
    return unicodedata.normalize("NFC", text)
