"""A rule's text goes through neither Jinja nor Python-Markdown."""

import pytest


@pytest.mark.parametrize("address", ["rules/duel/cost", "r/cost"])
def test_what_a_template_would_work_out_is_shown_as_typed(project, address):
    project.write("duel/cost.md", "# Cost\n\nPay {{ 1200 + 34 }} to {{ config.site_name }}.\n").build()
    assert "Pay {{ 1200 + 34 }} to {{ config.site_name }}." in project.html(address)
