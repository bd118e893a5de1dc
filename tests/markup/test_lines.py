import pytest
from rulekeeper.markup import parse
from rulekeeper.problems import Report


@pytest.mark.parametrize(
    "wrapped",
    ["`a\nb`", '<span\ntitle="a">b</span>', '[a](b.md\n"c")', "![a\nb](c.png)", "*a\nb*", "a\\\nb"],
)
def test_a_reference_knows_its_line_after_markup_that_is_wrapped(wrapped):
    body = parse(f"See [[one]] {wrapped} [[two]]\nand [[three]].", 1, Report(""))[0].body
    assert [element.line for element in body.descendants() if element.tag == "wiki"] == [1, 2, 3]
