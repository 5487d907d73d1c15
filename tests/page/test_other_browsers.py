"""A short game in Safari's engine and in Firefox, on a shared screen and a phone."""

import pytest
from selenium.webdriver import Keys

from tests.support import other_browsers
from tests.support.other_browsers import Window
from tests.support.still_server import StillServer

ENTER = Keys.ENTER
SIDEWAYS = "return document.documentElement.scrollWidth > innerWidth"
CHART_MISFIT = """
const [plot, axis] = [".chart svg", ".chart-axis"].map((part) => document.querySelector(part).getBoundingClientRect());
return Math.round(plot.height - axis.height);
"""

pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's WebKit driver does so itself


@pytest.fixture(params=["webkit", "firefox"])
def other_browser(request, tmp_path):
    with getattr(other_browsers, request.param)(tmp_path) as driver:
        yield driver


def test_a_game_is_set_up_joined_played_on_the_board_and_ended(other_browser, tmp_path):
    def have(dog, cat):
        for window in (screen, phone):
            window.sees("[data-account=dog]", f"${dog:,}")
            window.sees("[data-account=cat]", f"${cat:,}")

    with StillServer(tmp_path) as server:
        screen = Window(other_browser, server.link, 1366, 768)
        screen.click("label", "Classic")
        screen.sees("button", "Penguin")
        screen.tap("Cat")
        screen.type("input", "Leo")
        screen.click_outside()
        screen.tap("Add a player")
        screen.sees(".seated", "Leo")
        key = server.call("POST", "/harness/table", server.host_key).json["key"]
        invitation = server.call("POST", "/harness/door", key, {}).json["invitation"]
        phone = Window(other_browser, f"{server.url}/seat#join=home.{invitation}", 400, 800, left=1400)
        phone.click("label", "Dog")
        phone.type("input[autocapitalize]", f"Maya{ENTER}")
        phone.tap("Start the game")
        have(1500, 1500)

        phone.touch("boardwalk", "Buy")
        have(1100, 1500)
        screen.touch("boardwalk", "Pay")
        have(1150, 1450)
        screen.type(".typing input", f"Leo buys Baltic{ENTER}")
        have(1150, 1390)
        phone.touch("baltic-avenue", "Trade")
        phone.type(".trade input", f"100{ENTER}")
        screen.tap("Accept")
        have(1050, 1490)
        screen.tap("Undo")
        have(1150, 1390)
        phone.tap("The books")
        phone.sees(".books li", "Boardwalk")
        phone.click_outside()
        phone.tap("More", "End the game")
        screen.tap("Yes")
        for window in (screen, phone):
            window.sees("h2", "Maya wins")
            window.sees(".chart")
            assert (window.run("return faults"), window.run(SIDEWAYS), window.run(CHART_MISFIT)) == ([], False, 0)
