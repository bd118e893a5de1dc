"""A player's journey in real WebKit and Firefox. `python -m scripts.engines` runs it.

Its name keeps it out of the ordinary run, which needs only Chromium.
"""

import shutil
import threading
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from support.browser import StaticHost
from support.offline import COMBAT

PATIENCE_SECONDS = 60
TRANSPARENT = "rgba(0, 0, 0, 0)"


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(
        options=options, service=webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    )


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    return webdriver.Firefox(options=options, service=webdriver.FirefoxService(shutil.which("geckodriver")))


class Player:
    """Every step waits for its result, and looks for its element again each time."""

    def __init__(self, driver):
        self.driver = driver

    def until(self, what, condition):
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.1, ignored_exceptions=[WebDriverException])
        return wait.until(lambda _: condition(), what)

    def shown(self, selector):
        return [each for each in self.driver.find_elements(By.CSS_SELECTOR, selector) if each.is_displayed()]

    def sees(self, selector, words=""):
        def first():
            return next((each for each in self.shown(selector) if words in each.text), None)

        return self.until(f"{selector} never showed {words!r}", first)

    def presses(self, selector, *, until):
        """Presses again if nothing happens, because a page's scripts may not have arrived yet."""

        def has_worked():
            if not self.shown(until):
                self.sees(selector).click()
            return WebDriverWait(self.driver, 3, 0.1).until(lambda _: self.shown(until))

        self.until(f"pressing {selector} never showed {until}", has_worked)

    def points_at(self, selector, *, until):
        def has_worked():
            target = self.sees(selector)
            webdriver.ActionChains(self.driver).move_to_element(self.sees("h1")).move_to_element(
                target
            ).perform()
            return WebDriverWait(self.driver, 3, 0.1).until(lambda _: self.shown(until))

        self.until(f"pointing at {selector} never showed {until}", has_worked)


@pytest.fixture(params=[webkit, firefox])
def player(request, host):
    """It leaves before its host does."""
    with request.param() as driver:
        driver.set_window_size(500, 900)
        driver.set_page_load_timeout(PATIENCE_SECONDS)
        yield Player(driver)


def journey(player, site):
    player.driver.get(site)
    player.presses(".rk-masthead [href='#rk-menu']", until="#rk-menu a")
    assert player.sees("#rk-menu").value_of_css_property("background-color") != TRANSPARENT

    player.driver.get(site + "rules/duel/weather/")
    assert player.sees(".rk-wording").size["width"] > 300
    player.points_at(".rk-wording a[data-preview]", until=".rk-preview")
    player.sees(".rk-preview", "Disarm on a 4+")

    player.presses("[data-open-search]", until="[role=combobox]")
    player.sees("[role=combobox]").send_keys("disarm")
    player.sees("[role=option]", "Disarm on a").click()

    player.sees("[data-calculator]", "50")
    player.presses("[data-action=roll]", until=".rk-sample:not(:empty)")
    player.driver.get(site + "r/disarm/?lost.needed=6")
    player.sees("[data-calculator]", "16.7%")

    player.presses("[data-quote]", until=".rk-quote-panel")
    player.until(
        "no quote", lambda: "Disarm on a 4+" in player.sees(".rk-quote-panel textarea").get_property("value")
    )


def test_a_player_searches_previews_calculates_and_quotes_online_and_then_offline(player, host, project):
    is_cut = threading.Event()

    class Host(StaticHost):
        def do_GET(self):
            if not is_cut.is_set():  # otherwise the connection closes with no answer, even one already open
                super().do_GET()

    project.write("duel/combat.md", COMBAT.format("4+"))
    project.write("duel/weather.md", "# Weather\n\n## Fog\n\nNobody can [[Disarm]] in it.\n")
    site = host(project.build(), Host)
    journey(player, site)

    player.driver.get(site + "offline-copy/")
    player.sees("[data-offline-panel]", "Ready for use offline")
    is_cut.set()
    journey(player, site)
    player.sees(".rk-offline", "Offline copy from")
