"""Nothing that a family has entered, set up or played is lost to a stray click, a reload or another's slip."""

import uuid

import pytest
from playwright.sync_api import expect

from tests.support.browsers import PHONE, front, hears, invitation, tap
from tests.support.forking import Server

LAPTOP = {"width": 1366, "height": 650}


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, "--address", "127.0.0.2") as running:
        yield running


@pytest.fixture
def key(server):
    return server.call("POST", "/harness/table", server.host_key).json["key"]


@pytest.fixture
def tell(server, key):
    def say(*lines, player=None):
        bodies = [{"id": uuid.uuid4().hex, "text": line, "player": player} for line in lines]
        return [server.call("POST", "/api/tables/home/say", key, body).json["speech"] for body in bodies][-1]

    return say


def test_what_is_entered_outlasts_a_click_outside_another_box_and_saving_something_else(server, devices, tell):
    page = devices.open(server.link, LAPTOP)
    dialogs = page.get_by_role("dialog")
    page.get_by_text("House rules").click()
    cash = page.get_by_label("Starting cash")
    cash.press_sequentially("20")
    tell("go pays 300")
    expect(page.get_by_text("House rules: 1 on")).to_be_visible()
    page.keyboard.type("00\n")
    expect(page.get_by_text("House rules: 2 on")).to_be_visible()

    tap(page, "Dog")
    page.mouse.click(2, 2)
    expect(dialogs).to_have_count(0)
    tap(page, "Dog")
    page.keyboard.type("Maya")
    page.mouse.click(2, 2)
    tap(page, "Add a player")
    hears(page, "Maya")
    page.get_by_role("radio", name="Rest Rooms").check()
    expect(page.get_by_role("button", name="Green")).to_be_visible()
    page.get_by_role("radio", name="Voice Banking").check()
    expect(cash).to_have_value("2000")
    tap(page, "Maya")
    page.get_by_label("Name (optional)").clear()
    tap(page, "Save", "Dog Playing", "Close")

    tap(page, "Settings", "Your own board")
    price, currency = page.get_by_label("Baltic Avenue: price"), page.get_by_label("Currency")
    price.fill("70")
    currency.fill("€")
    page.mouse.click(2, 2)
    page.keyboard.press("Escape")
    tap(page, "Keep editing", "Save tokens")
    expect(front(page)).to_contain_text("Saved.")
    expect(price).to_have_value("70")
    tap(page, "Close", "Throw them away")
    expect(dialogs).to_have_count(0)


def test_the_history_drops_what_is_undone_and_reaches_the_start_after_a_reload(server, devices, tell):
    tell("start with dog and cat", "dog buys Baltic", *["cat passes go"] * 20, *["who owns Baltic"] * 60)
    page = devices.open(server.link, LAPTOP)
    tap(page, "Set up another game", "Keep this game", "Resume")
    history = page.get_by_role("list", name="So far")
    tap(page, "Earlier moves")
    expect(history).to_contain_text("Baltic")
    tell("dog buys Oriental", "cat buys Virginia")
    expect(history).to_contain_text("Virginia")
    tell("undo")
    expect(history).not_to_contain_text("Virginia")
    tell("cat pays rent on Baltic", "dog passes go")
    tell("undo my rent on Baltic", player="cat")
    tell("yes")
    expect(history.locator("s")).to_contain_text("Baltic")
    expect(history.get_by_role("listitem")).to_have_count(26)
    tell("new game", "yes")
    expect(history.get_by_role("listitem")).to_have_count(1)
    tell("undo")
    expect(history).to_contain_text("Oriental")


def test_a_seat_is_taken_by_a_typed_code_on_either_page_and_its_slips_stay_its_own(server, devices, key, tell):
    screen = devices.open(server.link, LAPTOP)
    link = invitation(screen)
    tell("start with dog and cat", "dog buys Baltic")
    dog = devices.open(link, PHONE)
    dog.get_by_text("Have a code").click()
    cat = devices.open(link.partition("/seat")[0], PHONE)
    for page, token in ((dog, "dog"), (cat, "cat")):
        code = server.call("POST", "/harness/handover", key, {"player": token}).json["code"]
        page.get_by_label("Code", exact=True).fill(code)
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", name=token.title(), exact=True)).to_be_visible()
    with cat.expect_response("**/events"):
        cat.goto(link)
    hears(cat, "Baltic")

    with cat.expect_response("**/panel"):
        speech = tell("buy Regent Street", player="dog")
    hears(dog, speech)
    hears(screen, f"Dog: {speech}")
    hears(cat, "Baltic")
