import pytest
from rulekeeper.history.diff import changed_clauses
from rulekeeper.model.clause import Clause

MARKS = {"same": "{}", "del": "[-{}]", "ins": "[+{}]"}


def marked(old, new):
    passages = changed_clauses(*([Clause("1", "text", text, 1) for text in texts] for texts in (old, new)))
    return ["".join(MARKS[run.kind].format(run.text) for run in passage.runs) for passage in passages]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (["Same.", "On a 3+, hit."], ["Same.", "On a 4+, hit."], ["On a[- 3+][+ 4+], hit."]),
        (["Take -1 to hit."], ["Take +1 to hit."], ["Take[- -1][+ +1] to hit."]),
        (["1-3 | Hit"], ["1-2 | Hit"], ["[-1-3][+1-2] | Hit"]),
        (["Move 1.5 or 2D6+1."], ["Move 1.75 or 2D6+2."], ["Move[- 1.5][+ 1.75] or[- 2D6+1][+ 2D6+2]."]),
        (["One."], ["New.", "One."], ["[+New.]"]),
        (["One.", "Gone."], ["One."], ["[-Gone.]"]),
        (["射撃は二回"], ["射撃は三回"], ["射撃は[-二][+三]回"]),
    ],
)
def test_only_the_changed_words_are_marked(old, new, expected):
    assert marked(old, new) == expected


def test_a_long_clause_is_shown_only_around_its_change():
    words = " ".join(f"w{number}" for number in range(5000))
    [passage] = marked([words], [words.replace("w2500", "other")])
    assert passage.startswith(" … w2480 ")
    assert "w2499[- w2500][+ other] w2501" in passage
    assert passage.endswith(" w2520 …")


def test_a_vast_rewrite_is_shown_as_replaced_whole():
    old, new = (" ".join(f"{letter}{number} x" for number in range(5000)) for letter in "ab")
    assert marked([old], [new]) == [f"[-{old[:-2]}][+{new[:-2]}] x"]
