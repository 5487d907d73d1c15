"""The page keeps to what the oldest browsers have, and says so to any that is older."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from skill.channels.web.page_routes.documents import OLDEST_BROWSERS, STATIC
from testkit.paths import ROOT
from tests.support.browsers import hears
from tests.support.forking import Server
from tests.support.tools import node_package, run_node

ON_PHONES = {"safari_ios": "safari", "chrome_android": "chrome", "firefox_android": "firefox"}
# A phone has no cursor, the font has others after it, a print has the browser's own margins, and the screen may sleep.
HARMLESS = r"WakeLock|properties\.cursor|properties\.font-family|at-rules\.page"
TOO_NEW = {
    "new.js": "AbortSignal.any([]); new Set().union(new Set()); document.body.showPopover(); document.startViewTransition?.();",
    "new.css": "a { color: light-dark(red, blue); field-sizing: content; & b { top: 1rcap } } @starting-style {}",
}
SAFARIS_WAKE_LOCK = """
window.locks = [];
navigator.wakeLock.request = async () => {
    if (!["click", "keyup"].includes(window.event?.type)) throw new DOMException("", "NotAllowedError");
    return locks[locks.push({released: false}) - 1];
};
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.mark.exhaustive
def test_of_all_scripts_and_styles_only_the_planted_ones_need_a_newer_browser(tmp_path):
    node_package("@mdn/browser-compat-data")
    folder = shutil.copytree(STATIC, tmp_path / "static")
    for name, text in TOO_NEW.items():
        (folder / name).write_text(text)
    oldest = OLDEST_BROWSERS | {phone: OLDEST_BROWSERS[name] for phone, name in ON_PHONES.items()}
    found = run_node("too_new.js", {"folder": str(folder), "oldest": oldest})
    assert {file: features for file, all_ in found.items() if (features := harmful(all_))} == {
        "new.js": ["AbortSignal.any_static", "builtins.Set.union", "HTMLElement.showPopover"],
        "new.css": ["types.color.light-dark", "properties.field-sizing", "properties.field-sizing.content", "selectors.nesting", "types.length.rcap", "at-rules.starting-style"],
    }  # fmt: skip


def harmful(features):
    return [feature for feature in features if not re.match(HARMLESS, feature)]


def test_the_manual_names_the_same_versions():
    assert "Safari or iOS {safari}, Chrome {chrome} or Firefox {firefox}".format(**OLDEST_BROWSERS) in (ROOT / "docs/table.md").read_text()  # fmt: skip


@pytest.mark.parametrize(("locale", "words"), [("en-GB", "too old .* iOS 16.4"), ("ru", "слишком старый .* iOS 16.4")])
def test_an_older_browser_says_so_in_its_language_and_runs_nothing(server, devices, locale, words):
    def without_has(route):
        route.fulfill(content_type="text/html", body=route.fetch().text().replace(":has(", ":unheard-of("))

    page = devices.open("about:blank", locale=locale)
    page.route(f"{server.url}/", without_has)
    page.goto(server.url)
    expect(page.get_by_text(re.compile(words))).to_be_visible()
    assert page.locator("script[src]").count() == 0


def test_the_shared_screen_asks_for_its_wake_lock_in_a_gesture_as_safari_demands(server, devices):
    screen = devices.open(server.link, script=SAFARIS_WAKE_LOCK)
    hears(screen, "")
    expect(screen.get_by_text("too old")).to_be_hidden()
    for _ in range(2):
        screen.mouse.click(1, 1)
    assert screen.evaluate("locks") == [{"released": False}]
    screen.evaluate("locks[0].released = true")
    screen.keyboard.press("Shift")
    assert len(screen.evaluate("locks")) == 2
