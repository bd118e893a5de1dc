import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rulekeeper.runtime.quickjs import Module
from rulekeeper.search.tally import Tokeniser

WORDS = Module("search/words.js")
FORMS = Module("search/forms.js")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("-1 to hit, +1 Str, −2 or –3", "-1 to hit +1 str -2 or -3"),
        ('4+, 3++ and 24" or 12” or 360°', '4+ 3++ and 24" or 12" or 360°'),
        ("2D6+1, D6x10, D66", "2d6 +1 d6x10 d66"),
        ('rows 4-5 and 3"-6"', 'rows 4 5 and 3" 6"'),
        ("See 5.3.20. Then 5,000 or 1,2", "see 5.3.20 then 5000 or 1 2"),
        ("C’tan (Scarce) ﬂeet dis\u00adarm Élite STRAẞE", "ctan scarce fleet disarm elite strasse"),
        ("Укрытие: 射撃攻撃 D6回", "укрытие 射撃 撃攻 攻撃 d6 回"),
    ],
)
def test_text_is_cut_into_words(text, expected):
    assert WORDS.call("words", text) == expected.split()


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text("abzé46+-'\".,;:!?()射", min_size=1, max_size=8))
def test_the_shortcut_for_plain_words_agrees_with_the_tokeniser(run):
    assert [Tokeniser().words([run])[run]] == WORDS.call("indexedWords", [run])


@pytest.mark.parametrize(
    "family",
    ["carry carries carried carrying", "use uses used using", "swap swaps swapped swapping", "box boxes"],
)
def test_forms_of_a_word_share_a_stem_and_a_root(family):
    forms = family.split()
    assert len({FORMS.call("stem", form) for form in forms}) == 1
    assert all(other.startswith(FORMS.call("root", form)) for form in forms for other in forms)


@pytest.mark.parametrize("pair", ["rat rate", "car care", "roll role", "d6 d66", "sling sl"])
def test_different_words_keep_different_stems(pair):
    assert len({FORMS.call("stem", word) for word in pair.split()}) == 2
