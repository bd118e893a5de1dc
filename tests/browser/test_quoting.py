import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from bbcode import render_html as bbcode_html
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from playwright.sync_api import expect

COMBAT = """\
---
status: house
notice: A restatement.
---
# Combat

## Disarm

1. Pick an enemy.
   - Only one in contact.
2. On a 4+ they drop a weapon.

Example: A sword ~~breaks~~ falls.

> **Q:** Shields too?
>
> **A (2026-04-02, the committee):** No.

| D6  | Lands       |
|-----|-------------|
| 1-3 | Nearby.     |
| 4+  | In a drain. |
"""
AWKWARD = "8) [b]x[/b] [/quote] 2*D6*3 _a_ `c` @everyone <@1> <b> &amp; ||s|| ~~t~~ :) :D [a](b) # \\ 😀"
FORMATS = ["Markdown", "BBCode", "Discord", "Plain text", "Link"]


@pytest.fixture
def chapter(project, host, page):
    def open_chapter(source=COMBAT):
        page.goto(f"{host(project.write('war/combat.md', source).build())}rules/war/combat/")

    return open_chapter


def clipboard(page, media_type="text/plain"):
    expect(page.get_by_role("dialog", name="Quote").get_by_role("status")).to_contain_text("Copied")
    read = "async (type) => (await (await navigator.clipboard.read())[0].getType(type)).text()"
    return page.evaluate(read, media_type)


def quote(page, clause, format=None):
    page.keyboard.press("Escape")  # the last quote's panel may cover the button
    page.get_by_role("button", name=f"Quote clause {clause} of").tap()
    copied = clipboard(page)
    return copy_as(page, format) if format else copied


def copy_as(page, format):
    page.get_by_role("radio", name=format).click()
    return clipboard(page)


def link_in(text):
    return re.search(r"http://[^\s\])>]+", text)[0]


def seen(html):
    return BeautifulSoup(html, "html.parser").text.replace("\u200b", "")


def test_a_clause_quoted_in_each_format_still_opens_after_the_rule_changes(project, page, chapter):
    chapter()
    quotes = {format: quote(page, 3, format) for format in FORMATS}
    url = quotes["Link"]
    date = next((project.root / "rules_src/_history").iterdir()).name[5:15]
    words, credit = (
        "On a 4+ they drop a weapon.",
        f"(War › Combat; house rule; wording of {date}). A restatement.",
    )
    assert re.fullmatch(r".*/club/rules/r/disarm/#v-[0-9a-f]+-3", url)
    assert quotes == {
        "Markdown": f"> 2\\. {words}\n\n— [Disarm]({url}) {credit}",
        "BBCode": f"[quote]2. {words}[/quote]\n— [url={url}]Disarm[/url] {credit}",
        "Discord": f"> 2\\. {words}\n— **Disarm** {credit}\n<{url}>",
        "Plain text": f"“2. {words}”\n— Disarm {credit}\n{url}",
        "Link": url,
    }

    project.write("war/combat.md", COMBAT.replace("2. On a 4+", "2. Shout.\n3. On a 5+")).build()
    page.goto(url)
    expect(page.locator(":target")).to_have_text(words)
    for marked in (":target", ".rk-past .rk-alert", ".rk-diff del"):
        expect(page.locator(marked).first).to_be_in_viewport()
    page.locator(":target button").tap()
    assert "in force until" in copy_as(page, "Plain text")
    assert link_in(clipboard(page)) == url


def test_every_kind_of_clause_is_quoted_as_it_reads(page, chapter):
    chapter()
    assert [quote(page, clause, "Plain text").split("”")[0][1:] for clause in (1, 2, 4, 5, 7)] == [
        "1. Pick an enemy.\n• Only one in contact.",
        "• Only one in contact.",
        "Example: A sword [struck out: breaks] falls.",
        "Q: Shields too? A: No. (2026-04-02, the committee)",
        "D6: 4+ | Lands: In a drain.",
    ]


def test_a_whole_rule_is_quoted_by_keyboard_and_the_format_is_remembered(page, chapter):
    chapter()
    button = page.get_by_role("button", name="Quote", exact=True)
    button.press("Enter")
    clipboard(page)
    assert Axe().run(page, ".rk-quote-panel, .rk-rule").violations_count == 0
    page.keyboard.press("ArrowRight")
    assert clipboard(page).startswith("[quote]1. Pick an enemy.\n• Only one in contact.\n2. On a 4+")
    page.keyboard.press("Escape")
    expect(button).to_be_focused()
    page.reload()
    assert quote(page, 3).startswith("[quote]")


def test_selected_words_are_quoted_with_the_cuts_marked(page, chapter):
    chapter()
    page.locator("[data-clause='3'] button").wait_for()
    page.evaluate("""() => {
        const text = (n) => document.querySelector(`[data-clause="${n}"]`).firstChild;
        getSelection().setBaseAndExtent(text(3), 8, text(4), 16);
    }""")
    page.get_by_role("button", name="Quote selection").tap()
    copied = copy_as(page, "Plain text")
    assert copied.startswith("“… they drop a weapon.\nExample: A sword …”")
    assert re.search(r"/\?to=4#v-\w+-3$", copied)


def test_a_rules_text_stays_text_in_every_format(page, chapter):
    typed = re.sub(r"[^\w\s😀]", r"\\\g<0>", AWKWARD).replace("_", r"\_")
    chapter(f"# Combat\n\n## {typed}\n\n{typed}\n")
    assert AWKWARD in quote(page, 1, "Plain text")
    markdown = MarkdownIt().enable("strikethrough").render
    copies = [(copy_as(page, name), read) for name, read in (("Markdown", markdown), ("Discord", markdown))]
    copies += [(copy_as(page, "BBCode"), bbcode_html), (clipboard(page, "text/html"), str)]
    for copied, read in copies:
        assert seen(read(copied)).count(AWKWARD) == 2, copied
        assert not re.search(r"@everyone|<@1|\b8\\?\)|:\)|:D", copied)


def test_a_long_quote_for_discord_is_cut_and_says_so(page, chapter):
    chapter("# Combat\n\n## Long\n\n" + "Roll 2\\*D6 😀 again. " * 300)
    copied = quote(page, 1, "Discord")
    assert 1900 < len(copied.encode("utf-16-le")) / 2 <= 2000
    assert "cut short" in copied
    assert copied.endswith("-1>")


def test_a_phone_can_share_the_quote(page, chapter):
    page.add_init_script("navigator.share = async (data) => { window.shared = data; }")
    chapter()
    url = link_in(quote(page, 3))
    page.get_by_role("button", name="Share").tap()
    assert re.fullmatch(f"“2. On a 4.*{url}", page.evaluate("shared.text"), re.DOTALL)


def test_quoting_works_on_plain_http_with_storage_blocked(page, chapter):
    page.add_init_script("""
        window.realClipboard = navigator.clipboard;
        delete Navigator.prototype.clipboard;
        Object.defineProperty(window, "localStorage", { get() { throw new DOMException("blocked"); } });
    """)
    chapter()
    page.get_by_role("button", name="Quote clause 3 of").tap()
    expect(page.get_by_text("Copied as Markdown")).to_be_visible()
    assert page.evaluate("realClipboard.readText()").startswith("> 2\\. On a 4+")


def test_numbers_and_fractions_are_quoted_as_the_page_shows_them(page, chapter):
    chapter('# Combat\n\n## Move\n\n1. Walk.\n2. Run.\n4. Jump 1<sup>1</sup>/<sub>2</sub>".\n')
    assert quote(page, 3, "Plain text").startswith('“4. Jump 1¹/₂".”')


def select(page, start, end):
    """Each is a selector, and an offset into its first text."""
    page.locator("[data-clause] button").first.wait_for()
    page.evaluate(
        """([[a, from], [b, to]]) => {
            const text = (selector) => document.querySelector(selector).firstChild;
            getSelection().setBaseAndExtent(text(a), from, text(b), to);
        }""",
        [start, end],
    )
    page.get_by_role("button", name="Quote selection").tap()
    return copy_as(page, "Plain text")


def test_a_selection_across_a_heading_quotes_each_rule_in_its_own_name(page, chapter):
    chapter("# Combat\n\n## Walk\n\nGo slowly.\n\n## Run\n\nGo quickly now.\n")
    first, second = select(page, ("#walk p", 3), ("#run p", 10)).split("\n\n")
    assert first.startswith("“… slowly.”\n— Walk")
    assert second.startswith("“Go quickly …”\n— Run")


def test_part_of_a_row_keeps_its_headings_and_its_name(page, chapter):
    chapter("# Combat\n\n## Guns\n\n| Gun | S | D | Cost |\n|-|-|-|-|\n| Bolter | 4 | 2 | 55 |\n")
    assert select(page, ("td:nth-child(3)", 0), ("td:nth-child(3)", 1)).startswith(
        "“Gun: Bolter | … | D: 2 | …”"
    )


def test_addresses_and_dollars_survive_markdown_and_plain_text_is_only_text(page, chapter):
    address = "https://example.org/a_b_c#d"
    chapter(f"# Combat\n\n## Fees\n\nPay $3, as at {address}. [b]Now[/b]\n")
    copied = quote(page, 1, "Markdown")
    assert f"Pay $3, as at <{address}>." in copied
    assert "[b]" not in clipboard(page, "text/html")
    copy_as(page, "Plain text")
    assert page.evaluate("async () => (await navigator.clipboard.read())[0].types") == ["text/plain"]
