"""The shared screen and the phones, in a real browser. `e2e/` plays whole games on them."""

import re
import threading

import pytest
import segno
from playwright.sync_api import expect
from werkzeug.serving import make_server

from skill.banker.banker import Banker
from skill.channels.web.app import create_app
from skill.store.memory import MemoryStore
from tests.support.browsers import (
    HOME_NAME,
    PHONE,
    check_accessible,
    front,
    has_cash,
    hears,
    invitation,
    qr_link,
    say,
    tap,
    touch,
)
from tests.support.forking import Server

COUNT_LOOKS = """
window.looks = 0;
const realFetch = fetch;
window.fetch = (path, ...rest) => ((looks += path.endsWith("/events")), realFetch(path, ...rest));
"""


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, "--address", "127.0.0.2") as running:
        yield running


@pytest.fixture
def table(server, devices):
    """The shared screen and Dog's phone, in a game with Cat, who has none."""
    screen = devices.open(server.link)
    phone = devices.phone(invitation(screen), "Dog")
    tap(screen, "Cat", "Add a player")
    hears(screen, "Cat is in")
    tap(phone, "Start the game")
    hears(screen, "Game on")
    return screen, phone


@pytest.fixture
def lambda_like():
    """The application with no server that could hold a stream open."""
    server = make_server("127.0.0.1", 0, create_app(Banker(MemoryStore()), "key", None), threaded=True)
    threading.Thread(target=server.serve_forever).start()
    yield f"http://127.0.0.1:{server.port}/#key=key"
    server.shutdown()
    server.server_close()


def cash(phone):
    return phone.locator(".purse .cash")


def test_the_qr_code_holds_its_link_and_the_host_acts_for_a_child_without_a_phone(table):
    screen, phone = table
    tap(screen, "Cat $1,500", "Pass GO")
    has_cash(phone, cat=1700)
    tap(screen, "Settings", "Phones and buttons")
    dark = [(x, y) for y, row in enumerate(segno.make_qr(qr_link(screen), error="m").matrix) for x, bit in enumerate(row) if bit]  # fmt: skip
    assert front(screen).locator(".qr path").get_attribute("d") == "".join(f"M{x} {y}h1v1h-1z" for x, y in dark)
    check_accessible(screen)


def test_a_phone_finds_a_mistake_in_its_statement_and_the_host_lets_it_be_taken_back(table):
    screen, phone = table
    say(screen, "Cat buys Baltic", "Cat buys")
    say(screen, "Dog pays rent on Baltic", "Dog pays Cat")
    for passes in range(1, 22):
        say(screen, "Dog passes go", "$200")
        expect(cash(phone)).to_have_text(f"${1440 + 200 * passes:,}")
    tap(phone, "The books")
    expect(front(phone).get_by_role("listitem")).to_have_count(20)
    tap(phone, "Earlier moves", "Take back: Dog pays Cat")
    hears(screen, "outside the rule book")
    tap(screen, "Yes")
    expect(cash(phone)).to_have_text("$5,700")
    tap(screen, "Undo")
    expect(cash(phone)).to_have_text("$5,640")
    tap(screen, "The books", "Redo")
    expect(cash(phone)).to_have_text("$5,700")
    tap(phone, "The books", "Cat")
    expect(front(phone).locator("mark")).to_have_text(["Outside the rule book", "Taken back"])
    check_accessible(phone)
    tap(screen, "The books")
    expect(front(screen).locator("mark")).to_have_count(1)


def test_a_tap_counts_once_through_a_double_tap_a_lost_answer_lost_wifi_and_a_reload(table):
    screen, phone = table
    phone.get_by_role("button", name="Pass GO").dblclick()
    expect(cash(phone)).to_have_text("$1,700")

    phone.route("**/tap", lambda route: (route.fetch(), route.abort()), times=2)
    tap(phone, "Pass GO")
    expect(cash(phone)).to_have_text("$1,900")
    expect(phone.get_by_role("button", name="Pass GO")).to_be_enabled()

    phone.context.set_offline(True)
    expect(phone.get_by_role("alert")).to_contain_text("Offline")
    expect(phone.get_by_role("button", name="Pass GO")).to_be_disabled()
    say(screen, "dog buys Baltic", "Dog buys Baltic")
    phone.context.set_offline(False)
    hears(phone, "Dog buys Baltic")
    expect(phone.get_by_role("alert")).to_be_empty()

    phone.reload()
    expect(cash(phone)).to_have_text("$1,840")
    assert "join" not in phone.url


def test_an_offer_counts_down_on_the_screen_and_the_phone_until_it_is_answered(server, devices):
    screen = devices.open(server.link)
    screen.get_by_role("radio", name="Classic").check()
    phone = devices.phone(invitation(screen), "Dog")
    say(screen, "start with dog and cat", "Game on")
    say(screen, "cat buys Baltic", "Cat buys")
    say(screen, "cat sells Baltic to dog for 100", "Do you accept?")
    for page in (screen, phone):
        expect(page.get_by_role("timer")).to_have_text(re.compile(r"^[2-5]\d$"))
    check_accessible(phone)
    tap(phone, "No deal")
    for page in (screen, phone):
        expect(page.get_by_role("timer")).to_be_hidden()


def test_a_phone_that_was_locked_catches_up(table):
    screen, phone = table
    set_hidden = """(hidden) => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    phone.evaluate(set_hidden, True)
    say(screen, "dog passes go", "$1,700")
    expect(cash(phone)).to_have_text("$1,500")
    phone.evaluate(set_hidden, False)
    expect(cash(phone)).to_have_text("$1,700")


def test_a_lost_phones_seat_goes_to_another(table, devices):
    screen, old = table
    tap(screen, "Settings", "Phones and buttons", "Hand to a phone")
    expect(front(screen)).to_contain_text("new phone for Dog")
    new = devices.open(qr_link(screen), PHONE)
    tap(new, "Pass GO")
    expect(cash(new)).to_have_text("$1,700")
    expect(old.get_by_role("alert")).to_contain_text("no longer connected")
    expect(old.get_by_role("radio", name="Dog")).to_be_disabled()


def test_the_voice_moves_to_a_phone_on_request_and_when_the_screen_closes(table):
    screen, phone = table
    tap(phone, "Let the banker speak on this device")
    expect(screen.get_by_role("button", name="Let the banker speak")).to_be_visible()
    say(screen, "cat passes go", "Cat passes")
    tap(screen, "Let the banker speak")
    expect(screen.get_by_role("button", name="Mute")).to_be_visible()
    say(screen, "cat buys Baltic", "Cat buys")
    hears(phone, "Cat buys")
    assert [[words[:8] for words in page.evaluate("spoken") if words[:5] in "Cat p Cat b"] for page in table] == [
        ["Cat buys"],
        ["Cat pass"],
    ]
    with phone.expect_response(lambda response: "/panel" in response.url and not response.json()["speaking_page"]):
        screen.goto("about:blank")
    tap(phone, "Pass GO")
    phone.wait_for_function("() => spoken.at(-1).startsWith('Dog collects $200')")


def test_a_phone_that_speaks_for_want_of_a_screen_shows_that_and_can_be_muted(table):
    screen, phone = table
    with phone.expect_response(lambda response: "/panel" in response.url and not response.json()["speaking_page"]):
        screen.goto("about:blank")
    tap(phone, "Pass GO")
    hears(phone, "Dog passes")
    tap(phone, "Mute")
    before = phone.evaluate("spoken")
    tap(phone, "Undo")
    hears(phone, "Undone")
    assert (len(before), phone.evaluate("spoken")) == (1, before)


def test_the_first_touch_starts_speech_and_sound_as_webkit_demands(server, devices):
    """Chromium has neither rule, so the page's calls are noted with whether a gesture was being handled."""
    script = """
    window.started = [];
    navigator.audioSession = {type: "auto"};
    const note = (what) => window.event?.type === "click" && started.push(what);
    speechSynthesis.speak = () => note("speech");
    AudioScheduledSourceNode.prototype.start = () => note("sound");
    AudioScheduledSourceNode.prototype.stop = () => {};
    """
    screen = devices.open(server.link, script=script)
    phone = devices.phone(invitation(screen), "Dog", script=script)
    for page in (screen, phone):
        assert page.evaluate("[[...new Set(started)], navigator.audioSession.type]") == [
            ["sound", "speech"],
            "playback",
        ]


def test_a_game_can_be_joined_and_played_by_keyboard(server, devices):
    def reach(page, name):
        focused = "document.activeElement.textContent + document.activeElement.ariaLabel"
        for _ in range(80):
            if page.evaluate("document.activeElement !== document.body") and name in page.evaluate(focused):
                expect(page.locator(":focus")).to_be_enabled()
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {name}")

    screen = devices.open(server.link)
    phone = devices.open(invitation(screen), PHONE)
    expect(phone.get_by_role("radio", name="Dog")).to_be_visible()
    for key in ("Tab", "ArrowUp", "Tab", "M", "a", "x", "Enter"):
        phone.keyboard.press(key)
    hears(screen, "Hello, Max! You're Dog.")
    reach(screen, "Cat")
    screen.keyboard.press("Enter")
    expect(screen.get_by_role("button", name="Start")).to_be_visible()
    reach(screen, "Start")
    expect(phone.get_by_role("button", name="Pass GO")).to_be_visible()
    reach(phone, "GO, Collect")
    expect(phone.get_by_role("dialog", name="GO")).to_be_focused()
    for key in ("Escape", "ArrowRight", "ArrowDown", "ArrowDown", "ArrowUp", "Enter"):
        phone.keyboard.press(key)
    expect(phone.get_by_role("button", name="Buy")).to_be_visible()
    phone.keyboard.press("Tab")
    reach(phone, "Buy −$140")
    expect(phone.get_by_role("button", name="St. Charles Place, pink, owned by Max")).to_be_focused()


def test_a_returning_host_resumes_the_game_or_sets_up_another(table, server, devices):
    screen, phone = table
    say(screen, "dog buys Baltic", "Dog buys")
    later = devices.open(server.link)
    expect(later.get_by_role("dialog")).to_contain_text("Dog$1,440")
    check_accessible(later)
    tap(later, "Resume the game")
    expect(later.get_by_role("list", name="So far")).to_contain_text("Dog buys Baltic")
    tap(later, "Settings")
    later.get_by_role("checkbox", name="Shorter answers").click()
    hears(phone, "Short it is")
    expect(later.get_by_role("checkbox", name="Shorter answers")).to_be_checked()
    later.keyboard.press("Escape")
    tap(later, "Settings", "Set up another game", "Go ahead")
    later.get_by_role("radio", name="Rest Rooms").check()
    phone.get_by_role("radio", name="Green").check()
    tap(phone, "Join the game")
    expect(cash(phone)).to_have_text("$31")
    assert "key" not in later.url


def test_without_a_key_the_page_takes_a_code_and_becomes_a_second_screen(table, server, devices):
    screen, _ = table
    other = devices.open(server.url, {"width": 820, "height": 1180})
    other.get_by_label("Code").fill("1234 5678")
    tap(other, "Join")
    expect(other.locator("form")).to_contain_text("The code is wrong")
    check_accessible(other)
    key = server.call("POST", "/harness/table", server.host_key).json["key"]
    for_a_button = server.call("POST", "/api/tables/home/codes", key, {"press_only": True}).json
    listed = server.call("GET", "/harness/devices", key).json
    other.get_by_label("Code").fill(for_a_button["code"])
    tap(other, "Join")
    expect(other.locator("form")).to_contain_text("That code is for a button")
    assert server.call("GET", "/harness/devices", key).json == listed
    assert server.call("POST", "/api/pair", body=for_a_button).status == 200
    tap(screen, "Settings", "Phones and buttons", "Connect a TV")
    other.get_by_label("Code").fill(front(screen).locator(".code").inner_text())
    tap(other, "Join")
    say(other, "cat: buy Boardwalk", "Cat buys Boardwalk")
    check_accessible(other)


def test_a_phone_moves_to_https_with_its_seat_after_the_warning_is_explained(tmp_path, devices):
    with Server(tmp_path, "--address", HOME_NAME) as server:
        key = server.call("POST", "/harness/table", server.host_key).json["key"]
        guest = server.call("POST", "/harness/door", key, {}).json["invitation"]
        phone = devices.phone(
            f"http://{HOME_NAME}:{server.port}/seat#join=home.{guest}", "Cat", ignore_https_errors=True
        )
        tap(phone, "More", "Switch to HTTPS")
        expect(front(phone)).to_contain_text("Your browser will warn")
        check_accessible(phone)
        phone.get_by_role("link", name="Go on").click()
        phone.wait_for_url(f"https://{HOME_NAME}:{server.port}/seat")
        tap(phone, "My button")
        hears(phone, "Yes, Cat?")
        assert phone.evaluate("isSecureContext")


def test_where_no_stream_can_be_held_the_screens_poll_through_an_auction(lambda_like, devices):
    screen = devices.open(lambda_like)
    phone = devices.phone(qr_link(screen), "Dog")
    say(screen, "start with dog and cat", "Game on")
    say(screen, "auction off Baltic", "up for auction")
    tap(phone, "Bid $50")
    hears(screen, "Going once")
    hears(phone, "Sold! Dog wins")


def test_a_page_left_open_slows_its_polling_until_it_is_used(lambda_like, devices):
    def looks_in(seconds):
        before = page.evaluate("looks")
        for _ in range(seconds):
            page.clock.run_for(1000)
            page.wait_for_timeout(100)
        return page.evaluate("looks") - before

    page = devices.open("about:blank", script=COUNT_LOOKS)
    page.clock.install(time=0)
    page.goto(lambda_like)
    hears(page, "Welcome")
    page.clock.pause_at(3600)
    looks_in(4)
    assert looks_in(30) <= 3
    page.mouse.click(1, 1)
    assert looks_in(30) > 6


def test_a_target_is_set_in_the_lobby_and_a_paper_card_is_picked_on_the_screen(server, devices):
    page = devices.open(server.link)
    page.get_by_role("radio", name="Classic").check()
    page.get_by_label("The banker does").check()
    page.get_by_text("House rules").click()
    page.get_by_label("Paper cards").check()
    hears(page, "own cards")
    page.get_by_label("Target worth").fill("1000")
    page.keyboard.press("Tab")
    expect(page.locator("main")).to_contain_text("above the starting cash")
    page.get_by_label("Target worth").fill("1700")
    page.keyboard.press("Tab")
    hears(page, "$1,700 wins")
    say(page, "start with dog and cat", "It's Dog's turn")
    say(page, "I rolled seven", "What does it say?")
    tap(page, "Paper card", "Collect from the bank")
    expect(page.get_by_label("How much?")).to_be_focused()
    check_accessible(page)
    page.keyboard.press("Escape")
    touch(page, "go", "My card sends me here")
    hears(page, "The target of $1,700 has been reached")


def test_the_box_the_rules_and_the_board_are_set_up_on_the_page(server, devices):
    page = devices.open(server.link)
    page.get_by_role("radio", name="Classic").check()
    page.get_by_label("The banker does").check()
    page.get_by_text("House rules").click()
    page.get_by_label("Free Parking pot").check()
    page.get_by_label("Free Parking pot: amount").fill("500")
    page.keyboard.press("Tab")
    hears(page, "$500")
    page.get_by_label("Starting cash").fill("2000")
    page.keyboard.press("Tab")
    hears(page, "everyone starts with $2,000")
    check_accessible(page)

    tap(page, "Settings", "Your own board")
    page.get_by_label("Baltic Avenue: price").fill("lots")
    tap(page, "Save names")
    expect(front(page)).to_contain_text("Row 2: the price 'lots'")
    page.get_by_label("Baltic Avenue: price").fill("$80")
    tap(page, "Save names")
    expect(front(page)).to_contain_text("Saved.")
    with page.expect_download() as download:
        tap(page, "Download")
    edited = download.value.path().read_bytes().replace(b"Baltic Avenue", b"<b>Sesame Street")
    with page.expect_file_chooser() as chooser:
        tap(page, "Use a file")
    chooser.value.set_files({"name": "our.csv", "mimeType": "text/csv", "buffer": edited})
    expect(page.get_by_label("<b>Sesame Street: price")).to_have_value("80")
    check_accessible(page)

    tap(page, "Close", "Penguin", "Add a player")
    hears(page, "Penguin is in, with $2,000")
    tap(page, "Dog", "Add a player")
    hears(page, "Dog is in")
    tap(page, "Dog", "Remove from the game")
    hears(page, "Dog leaves")
    tap(page, "Add a computer")
    hears(page, "The computer plays T-Rex")
    say(page, "start with penguin and t-rex", "It's Penguin's turn")
    say(page, "I rolled three", "do you want to buy <b>Sesame Street for $80?")
    expect(page.locator("[data-player=penguin]")).to_contain_text("<b>Sesame Street")
    expect(page.get_by_role("button", name="$500 in the pot")).to_be_visible()


def test_a_button_that_has_just_appeared_waits_for_a_finger_that_meant_the_old_one(table):
    screen, phone = table
    phone.evaluate("""() => new MutationObserver(() => {
        const yes = document.querySelector("[data-command=Yes]");
        window.tapped ??= yes && (yes.click(), true);
    }).observe(document.body, {subtree: true, childList: true})""")
    say(screen, "end the game", "End the game now")
    phone.wait_for_function("() => window.tapped")
    tap(phone, "No")
    hears(screen, "Cancelled")


def test_the_screen_acts_for_a_player_whom_it_asked_only_until_they_answer(table):
    screen, _ = table
    cat = screen.locator(".players [data-player=cat]")
    say(screen, "Cat buys", "Which property")
    expect(cat).to_have_attribute("aria-pressed", "true")
    say(screen, "Baltic", "Cat buys Baltic")
    expect(cat).to_have_attribute("aria-pressed", "false")
    say(screen, "I passed go", "Who's that?")
