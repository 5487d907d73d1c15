"""Screens and phones in a real browser."""

import re

from playwright.sync_api import expect

from tests.support.tools import node_package

TV = {"width": 1920, "height": 1080}
PHONE = {"width": 360, "height": 740}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
HOME_NAME = "banker.test"  # a name for loopback that, as in a home network, is no secure context
FLAGS = [*QUIET, f"--host-resolver-rules=MAP {HOME_NAME} 127.0.0.1"]
RECORD_SPEECH = "window.spoken = []; speechSynthesis.speak = ({text}) => text && spoken.push(text);"

expect.set_options(timeout=30_000)


def check_accessible(page):
    if page.evaluate("!window.axe"):
        page.evaluate((node_package("axe-core") / "axe.min.js").read_text())
    found = page.evaluate("axe.run({preload: false, resultTypes: ['violations']}).then((found) => found.violations)")
    assert [(each["id"], node["html"], node["failureSummary"]) for each in found for node in each["nodes"]] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "the page scrolls sideways"


class Devices:
    """Opens pages, each in a browser profile of its own, and notes whatever goes wrong in any of them."""

    def __init__(self, browser):
        self.browser = browser
        self.pages = []
        self.faults = []

    def open(self, link, size=TV, script="", **options):
        options.setdefault("reduced_motion", "reduce")  # without a graphics card, animation is most of the work
        page = self.browser.new_context(viewport=size, **options).new_page()
        page.add_init_script(RECORD_SPEECH + script)
        page.on("pageerror", lambda error: self.faults.append(error.stack or error.message))
        page.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))
        page.on("request", self.note_foreign)
        self.pages.append(page)
        page.goto(link)
        return page

    def note_foreign(self, request):
        if not any(f"//{host}" in request.url for host in ("127.0.0.", HOME_NAME)):
            self.faults.append(f"loaded {request.url}")

    def phone(self, link, token, name="", **options):
        page = self.open(link, PHONE, **options)
        page.get_by_role("radio", name=token).check()
        page.get_by_label("Your name").fill(name)
        tap(page, "Join the game")
        expect(page.get_by_role("heading", name=name or token, exact=True)).to_be_visible()
        return page

    def close(self):
        for page in self.pages:
            page.context.close()
        assert self.faults == []


def front(page):
    """The dialog that is on top, or else the page."""
    return page.locator("main, dialog[open]").last


def tap(page, *names):
    """Buttons by their names, one after another. The board's spaces are for `touch`."""
    for name in names:
        front(page).get_by_role("button", name=name).and_(page.locator(":not(.touch)")).first.click()


def touch(page, space, *names):
    """A space on the board by its id, and then buttons on its deed."""
    page.locator(f".space[data-space={space}] > .touch").first.click()
    tap(page, *names)


def act_for(screen, token):
    player = screen.locator(f".players [data-player={token}]")
    if player.get_attribute("aria-pressed") == "false":
        player.click()


def roll(page, *faces):
    for die, face in enumerate(faces):
        page.locator(".dice > div").nth(die).get_by_role("button", name=str(face)).click()


def has_cash(page, **amounts):
    """Wait until a page shows these balances, by token."""
    for token, amount in amounts.items():
        expect(page.locator(f"[data-account={token.replace('_', '-')}]")).to_contain_text(re.compile(rf"(?<![\d,]){amount:,}(?![\d,])"))  # fmt: skip


def hears(page, words):
    expect(page.get_by_role("status")).to_contain_text(words)


def say(page, words, reply):
    front(page).get_by_role("textbox", name="Tell the banker").fill(words)
    page.keyboard.press("Enter")
    hears(page, reply)


def invitation(screen):
    tap(screen, "Let phones in")
    return qr_link(screen)


def qr_link(screen):
    return front(screen).get_by_role("link", name="QR code").get_attribute("href")
