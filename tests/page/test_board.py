"""The board as the controls, in a real browser. `e2e/` plays whole games on it."""

import pytest
from playwright.sync_api import expect

from tests.support.browsers import check_accessible, has_cash, roll, tap, touch
from tests.support.host import Host
from tests.support.still_server import StillServer

LAPTOP = {"width": 1366, "height": 650}
# Notes what moves: a token, or the accounts under the two ends of a banknote's flight.
NOTE_MOTION = """
window.moved = [];
const animate = Element.prototype.animate;
Element.prototype.animate = function (frames, options) {
    const ends = this.matches(".banknote") ? [frames[0], frames.at(-1)] : [];
    const under = ends.map(({ transform }) => document.elementFromPoint(...transform.match(/[-\\d.]+(?=px)/g)));
    moved.push([this.dataset.token ?? this.textContent, ...under.map((each) => each.closest("[data-account]").dataset.account)]);
    return animate.call(this, frames, options);
};
"""
# They are found and measured in one step, since a redraw in between would replace them.
DRAWN_OWNERS = """() => [...document.querySelectorAll(":is(.space, .card) .badge use")]
    .map((picture) => picture.getBBox().width > 0)"""


@pytest.fixture
def server(tmp_path):
    with StillServer(tmp_path) as running:
        yield running


def game(server, **setup):
    return Host(server).start("classic", {"dog": "", "cat": ""}, phones=["dog"], **setup)


def test_a_roll_takes_two_taps_and_tokens_and_money_travel_unless_the_device_asks_for_less_motion(server, devices):
    host = game(server, guided=True)
    host.move("", "GoFirst", None, ["dog"])
    screen = host.screen(devices, LAPTOP, script=NOTE_MOTION, reduced_motion="no-preference")
    phone = host.phone(devices, "dog", script=NOTE_MOTION, reduced_motion="reduce")
    check_accessible(phone)
    roll(phone, 1, 2)
    expect(screen.locator(".spotlight")).to_contain_text("Baltic AvenueFor saleRent$4")
    tap(phone, "Buy −$60")
    roll(screen, 2, 1)
    has_cash(phone, dog=1444, cat=1496)
    screen.wait_for_function("() => moved.length === 4")
    assert screen.evaluate("moved") == [["dog"], ["$60", "dog", "bank"], ["cat"], ["$4", "cat", "dog"]]
    assert phone.evaluate("moved") == []
    expect(screen.locator(".banknote")).to_have_count(0)


def test_a_typed_bid_keeps_its_focus_and_its_digits_and_shows_the_countdown_and_the_least_bid(server, devices):
    host = game(server)
    phone = host.phone(devices, "dog")
    touch(phone, "boardwalk")
    host.move("cat", "AuctionOff", "baltic-avenue")
    expect(phone.get_by_role("dialog")).to_be_hidden()
    tap(phone, "Bid another amount")
    phone.keyboard.type("7")
    host.move("cat", "Bid")
    expect(phone.get_by_label("at least $11")).to_be_focused()
    expect(phone.get_by_role("timer")).to_be_in_viewport(ratio=1)
    check_accessible(phone)
    server.now += 25
    phone.keyboard.type("5")
    tap(phone, "Place bid")
    expect(phone.get_by_role("region", name="Auction")).to_contain_text("$75Dog leads")


def test_a_second_tap_in_the_same_place_mortgages_nothing_more_and_offline_the_owners_stay_drawn(server, devices):
    host = game(server)
    host.own("dog", "baltic-avenue", "oriental-avenue", "vermont-avenue")
    host.own("cat", "water-works")
    phone = host.phone(devices, "dog")
    touch(phone, "baltic-avenue")
    phone.evaluate("""() => addEventListener("click", ({ clientX, clientY }) => setTimeout(() => {
        document.elementFromPoint(clientX, clientY).closest("button")?.click();
        window.tappedAgain = true;
    }, 560), { once: true })""")
    tap(phone, "Mortgage +$30")
    phone.wait_for_function("() => window.tappedAgain")
    phone.keyboard.press("Escape")
    touch(phone, "water-works", "12 $48")
    has_cash(phone, dog=1500 - 260 + 30 - 48)

    phone.context.set_offline(True)
    expect(phone.get_by_role("alert")).to_contain_text("Offline")
    touch(phone, "vermont-avenue")
    assert phone.evaluate(DRAWN_OWNERS) == [True] * 5
