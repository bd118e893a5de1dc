from playwright.sync_api import expect


def test_a_player_searches_for_disarm_reads_it_and_gets_exact_odds(page, host, shipped):
    site, requests = host(shipped), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(site)
    page.get_by_role("button", name="Search the rules and rulings").tap()
    page.get_by_role("combobox", name="Search the rules").fill("disarm")
    first = page.get_by_role("listbox").get_by_role("option").first
    expect(first).to_contain_text("Disarm Skill")
    first.tap()

    rule = page.locator("[data-rule=disarm]")
    expect(rule.locator("[data-clause='1']")).to_be_in_viewport()
    expect(rule.locator(".rk-badge")).to_have_text("House rule")

    calculator = rule.locator("[data-calculator=disarm]")
    calculator.scroll_into_view_if_needed()
    lost = calculator.locator("tr:has-text('Lost for good') + .rk-fraction")
    calculator.get_by_role("button", name="Fractions").tap()
    expect(lost).to_contain_text("1/3")
    calculator.get_by_label("A roll equal to Initiative passes").check()
    expect(lost).to_contain_text("1/4")
    assert [url for url in requests if not url.startswith(site)] == []
