"""Works the editing forms as a reader does: by touch or by keyboard alone."""

import pytest
from axe_playwright_python.sync_playwright import Axe

DUEL = """
# Duel

## Disarm

1. Roll a D6.
2. On a 4+ the enemy drops a weapon.

Q: Can a shield be knocked away?

## Weapons

| Weapon | S | Cost |
|--------|---|------|
| Sword  | 3 | 10   |
| Axe    | 4 | 15   |
"""


class Hands:
    def __init__(self, page, way):
        self.page, self._way = page, way

    def press(self, name, role="button"):
        self.use(self.page.get_by_role(role, name=name))

    def press_and_wait(self, name):
        """For a button after which the page is loaded again."""
        with self.page.expect_event("load"):
            self.press(name)

    def use(self, control):
        if self._way == "touch":
            control.tap()
        else:
            self._tab_to(control)
            self.page.keyboard.press("Enter")

    def type(self, label, text):
        field = self.page.get_by_role("textbox", name=label)
        if self._way == "touch":
            field.fill(text)
        else:
            self._tab_to(field)
            self.page.keyboard.press("ControlOrMeta+a")
            self.page.keyboard.insert_text(text)

    def choose(self, label, start):
        field = self.page.get_by_role("combobox", name=label)
        if self._way == "touch":
            field.select_option(label=field.locator("option", has_text=start).inner_text())
        else:
            self._tab_to(field)
            self.page.keyboard.type(start.split()[0])

    def check_accessibility(self, within=".rk-editor"):
        found = Axe().run(self.page, within)
        assert found.violations_count == 0, found.generate_report()

    def _tab_to(self, control):
        control.wait_for()
        for _ in range(100):
            if control.evaluate("element => element === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {control}")


@pytest.fixture(params=[("touch", "light"), ("keyboard", "dark")], ids=lambda param: param[0])
def hands(page, request):
    way, scheme = request.param
    page.emulate_media(color_scheme=scheme)
    return Hands(page, way)
