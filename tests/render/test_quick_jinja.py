import pytest
from markupsafe import Markup, escape
from rulekeeper.render.quick_jinja import escaped
from rulekeeper.render.templating import macro


@pytest.mark.parametrize("value", ["", "Cover", *"&<>'\"", '6" <b>& more', Markup("<b>bold</b>"), 4, None])
def test_a_value_is_escaped_as_markupsafe_would(value):
    assert escaped(value) == escape(value)


def test_a_template_escapes_text_and_keeps_markup():
    html = macro("chapter/chapter_entry.html", "heading")("<i>", 'a"b', 2, Markup("<span></span>"), "")
    assert 'id="a&#34;b"><span></span>' in html
    assert "<h2>&lt;i&gt;</h2>" in html
