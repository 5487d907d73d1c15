"""A crowded game with long names, measured on every screen that a family has."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from skill.editions.catalogue import load_edition
from tests.support.browsers import act_for, touch
from tests.support.host import Host
from tests.support.still_server import StillServer

CUT_OFF = Path(__file__).with_name("cut_off.js").read_text()
SIZES = {"phone": (360, 640), "laptop": (1366, 650), "tablet": (768, 1024), "tv": (1920, 1080)}
RULES = ("free-parking-pot=100", "target-worth=9000")
SMALLEST_TEXT = 7  # px
NAMES = {
    "en-US": ["Maximiliana", "Grandpa Bartholomew", "Christopher", "Anne-Marie", "Alexandria", "Wolfgang", "Jo", "Evangeline"],
    "ru-RU": ["Александра", "Дедушка Константин", "Владислав", "Анастасия", "Святослав", "Маргарита", "Ян", "Елизавета"],
}  # fmt: skip
# One may scroll to these: on a small shared screen the history, and on any small one the chart at the end.
FURTHER_DOWN = ".compact :is(.acting, .past, .token-buttons), .compact.over :is(.board-place, .chart, .tools)"
IN_ENGLISH_TOO = ("pacific-avenue", "a roll")  # Russian is the longer, so it gets every scene
ON_A_SEAT_ONLY = "a trade before buying"  # on a large screen, long news scrolls under a trade
HEARS = {"hears": True, "speaks": False, "lacks": [], "step": None, "done": 0, "total": 0, "problem": ""}


def scenes(host):
    """Make each scene, and give its name, what shows that it has come, and any deeds to touch in it."""
    host.own(
        "t-rex", "pacific-avenue", "north-carolina-avenue", "pennsylvania-avenue", "baltic-avenue", "states-avenue"
    )
    host.own("racecar", "pennsylvania-railroad", "electric-company", "mediterranean-avenue", "st-charles-place")
    host.move("t-rex", "BuildHouse", "pacific-avenue")
    host.move("t-rex", "Mortgage", "states-avenue")
    host.move("dog", "KeepJailCard")
    host.move("cat", "Landed", "go-to-jail")
    for space in ("pacific-avenue", "electric-company"):
        yield space, ".hint", [space]
    yield "a trade", ".hint", ["baltic-avenue", "states-avenue", "pennsylvania-railroad", "mediterranean-avenue"]
    host.move("racecar", "Trade", None, ["pennsylvania-railroad"], ["100"], ["baltic-avenue"], [], partner="t-rex")
    yield "an offer", "[data-command=Accept]", []
    host.move("t-rex", "Reject")
    host.move("dog", "AuctionOff", "b-o-railroad")
    host.move("dog", "Bid")
    yield "an auction", "[data-command=Bid] .price:text-matches('^[$0-9]')", []
    host.move("", "CloseAuction")
    host.move("t-rex", "Landed", "go-to-jail")
    host.move("", "KeepTurns")
    host.move("", "Yes")
    host.move("", "GoFirst", None, ["t-rex"])
    yield "a roll", ".dice", []
    host.move("t-rex", "Roll", None, ["4"], ["4"])
    yield "a street for sale", ".space-row", []
    yield "a trade before buying", ".goal:has-text('9')", ["baltic-avenue", "mediterranean-avenue"]
    host.move("", "EndGame")
    host.move("", "Yes")
    yield "the end", ".chart-labels b", []
    host.move("", "NewGame")
    if not host.state["started"]:
        host.move("", "Start")
    host.move("", "EndGame")
    host.move("", "Yes")
    yield "a win that all share", ".winner:has(.badge + .badge)", []


def open_on_the_board(page, spaces):
    """Open a deed, or with several put them in a trade."""
    if spaces:
        touch(page, spaces[0])
        expect(page.locator(".deed-moves > *").first).to_be_visible()
    if spaces[1:]:
        page.locator(".desk [data-command=Trade]").click()
        expect(page.locator(".trade option")).to_have_count(7)
        for space in spaces[1:]:
            touch(page, space)


def faults_at(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    return page.evaluate(CUT_OFF, {"scrolls": FURTHER_DOWN, "smallest": SMALLEST_TEXT})


@pytest.mark.parametrize("language", NAMES)
def test_nothing_is_hidden_or_cut_off(language, tmp_path, devices, monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda length: "a fixed seed")  # for the same lines each time
    with StillServer(tmp_path) as server:
        players = dict(zip(load_edition("classic").tokens, NAMES[language], strict=True))
        host = Host(server, language).start("classic", players, *RULES, phones=["t-rex"])
        screen = host.screen(devices)
        seat = host.phone(devices, "t-rex")
        if language == "ru-RU":  # with speech on, there are more buttons
            for page in (screen, seat):
                page.route("**/senses", lambda route: route.fulfill(json=HEARS))
            for page in (screen, seat):
                expect(page.locator(".heard")).not_to_have_attribute("hidden", "")
        found = {}
        for scene, awaited, spaces in scenes(host):
            if language == "en-US" and scene not in IN_ENGLISH_TOO:
                continue
            said = host.get("panel")["last_said"]
            for page, sizes in ((screen, SIZES), (seat, {"seat": SIZES["phone"]})):
                if page is screen and scene == ON_A_SEAT_ONLY:
                    continue
                expect(page.get_by_role("status")).to_contain_text(said[:20])
                if page is screen and scene in ("an offer", "an auction", "a roll"):
                    act_for(screen, "t-rex")
                expect(page.locator(".stage " + awaited).first).to_be_visible()
                open_on_the_board(page, spaces)
                found |= {(scene, name): faults_at(page, *size) for name, size in sizes.items()}
                page.keyboard.press("Escape")
        assert {where: faults for where, faults in found.items() if faults} == {}
