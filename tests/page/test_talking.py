"""Talking to the page, in a browser whose microphone is a recording."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browsers import HOME_NAME, Devices, check_accessible, front, hears, invitation, say, tap
from tests.support.firmware import Buttons
from tests.support.forking import Server
from tests.support.voices import RATE, evening, samples, silence, wav

LAPTOP = {"width": 1100, "height": 650}
MICROPHONE = {"permissions": ["microphone"]}
# Chromium plays the file from its start when the microphone is opened, and hiding the page closes that.
HIDE_AND_SHOW = """() => [true, false].forEach((hidden) => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
})"""
COUNT_SOUNDS = """
window.sounding = window.sounded = 0;
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (...when) {
    sounding++, sounded++;
    this.addEventListener("ended", () => sounding--);
    start.apply(this, when);
};
const stop = AudioBufferSourceNode.prototype.stop;
AudioBufferSourceNode.prototype.stop = function () { window.cutShort = true; stop.apply(this); };
"""
NEVER_ANSWERED = """
const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = (wanted) => new Promise((allow) => { window.allow = () => allow(ask(wanted)); });
"""
NOTE_TRACKS = """
window.tracks = [];
const connect = AudioContext.prototype.createMediaStreamSource;
AudioContext.prototype.createMediaStreamSource = function (stream) {
    tracks.push(...stream.getTracks());
    return connect.call(this, stream);
};
"""
CLOSED = "() => tracks.every((track) => track.readyState === 'ended')"


@pytest.fixture(scope="module")
def tape(tmp_path_factory):
    path = tmp_path_factory.mktemp("microphone") / "tape.wav"
    path.write_bytes(silence())
    return path


@pytest.fixture(scope="module")
def browser(chromium, tape):
    fake = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-audio-capture={tape}%noloop"]
    with chromium(*fake, whole=True) as opened:
        yield opened


@pytest.fixture(scope="module")
def speaking_server(models, tmp_path_factory):
    """One for all the tests, as its models are slow to load. Loading them later would starve the microphone."""
    options = ("--address", "127.0.0.2", "--models", models, "--recogniser", "base")
    with Server(tmp_path_factory.mktemp("data"), *options) as running:
        path, key = running.new_table()
        assert running.call("POST", f"{path}/listen?id=1", key, wav("Hello.")).status == 200
        assert running.call("HEAD", f"{path.replace('/api', '/harness')}/aloud/2/0", key).status == 200
        yield running


@pytest.fixture
def server(speaking_server):
    """With no table yet, and the phones not let in."""
    server = speaking_server
    key = server.call("POST", "/harness/table", server.host_key).json["key"]
    assert server.call("POST", "/harness/door", key, {"open": False}).status == 200
    assert server.call("DELETE", "/api/tables/home", key).status == 204
    return server


@pytest.fixture
def table(server, devices: Devices):
    screen = devices.open(server.link, script=COUNT_SOUNDS, **MICROPHONE)
    phone = devices.phone(invitation(screen), "Dog", script=COUNT_SOUNDS, **MICROPHONE)
    say(screen, "start with dog and cat", "Game on")
    return screen, phone


def load(tape, page, recording):
    expect(button(page)).not_to_have_attribute("data-phase", re.compile("ing"))
    tape.write_bytes(recording)
    page.evaluate(HIDE_AND_SHOW)


def button(page):
    return page.locator(".talk, .token-button")


def hold(page):
    button(page).hover()
    page.mouse.down()
    expect(button(page)).to_contain_text("Listening")


def after_a_moment(words):
    """The tape starts before the page says "Listening". A person would wait for that."""
    return evening((words, 0), noise=0)


def hold_and_speak(tape, page, words):
    load(tape, page, after_a_moment(words))
    hold(page)
    page.wait_for_timeout(1000 * len(samples(words)) / RATE + 1500)
    page.mouse.up()


def tap_and_speak(tape, page, words, **how):
    load(tape, page, wav(words, **how) if how else after_a_moment(words))
    button(page).click()


def is_done(page, reply, question):
    """Whether the banker first asks depends on how the browser has filtered the sound. It must name the command."""
    status = page.get_by_role("status")
    expect(status).to_contain_text(re.compile(f"{re.escape(reply)}|{re.escape(question)}"))
    if reply not in status.inner_text():
        tap(page, "Yes")
    hears(page, reply)


def test_a_family_joins_buys_pays_rent_and_undoes_by_voice(server, devices, tape):
    screen = devices.open(server.link, script=COUNT_SOUNDS, **MICROPHONE)
    hold_and_speak(tape, screen, "Dog and Cat are playing.")
    is_done(screen, "Cat is in", "deal in Dog and Cat?")
    phone = devices.phone(invitation(screen), "Dog", script=COUNT_SOUNDS, **MICROPHONE)
    tap_and_speak(tape, phone, "Start the game.")
    is_done(phone, "Game on", "Start the game with Dog and Cat?")

    hold_and_speak(tape, phone, "Buy Baltic Avenue.")
    for page in (phone, screen):
        expect(page.locator(".heard")).to_contain_text(re.compile("Heard: .*baltic", re.IGNORECASE))
    is_done(phone, "Dog buys Baltic Avenue for $60", "Dog buys Baltic Avenue: is that right?")
    for page in (phone, screen):
        check_accessible(page)

    tap(screen, "Cat $1,500")
    load(tape, screen, after_a_moment("Pay rent on Baltic Avenue."))
    screen.keyboard.press("t")
    is_done(screen, "Cat pays Dog $60", "Cat pays rent on Baltic Avenue: is that right?")

    tap_and_speak(tape, screen, "Undo the last move.")
    is_done(screen, "Undone", "Undo it?")
    expect(phone.locator(".purse .cash")).to_have_text("$1,440")
    screen.wait_for_function("() => sounded > 0")
    assert phone.evaluate("[sounded, spoken]") == [0, []]


def test_a_tap_ends_at_the_pause_in_a_noisy_room_too(table, tape):
    _, phone = table
    with phone.expect_request("**/listen*") as sent:
        tap_and_speak(tape, phone, "Buy Oriental Avenue.", noise=0.02, seconds=14)
    hears(phone, "Oriental Avenue")
    size = int(sent.value.all_headers()["content-length"])
    assert size / 2 / phone.evaluate("new AudioContext().sampleRate") < 4.5


def test_in_an_auction_a_tap_bids_and_a_hold_only_listens(table, tape):
    screen, phone = table
    say(screen, "auction off Baltic", "up for auction")
    load(tape, phone, silence())
    hold(phone)
    with phone.expect_response("**/listen*") as answer:
        phone.mouse.up()
    assert answer.value.json()["state"]["pending"]["player"] is None
    tap(phone, "Bid $50")
    hears(screen, "Dog")
    expect(phone.locator(".purse .cash")).to_have_text("$1,450")


def test_the_screen_falls_silent_while_a_phone_listens_and_then_catches_up(table, tape):
    screen, phone = table
    load(tape, phone, silence())
    say(screen, "help", "undo")
    screen.wait_for_function("() => sounding > 0")
    screen.evaluate("cutShort = false")
    hold(phone)
    screen.wait_for_function("() => cutShort && sounding === 0")
    check_accessible(phone)
    before = screen.evaluate("sounded")
    asked = []
    screen.on(
        "request", lambda request: "/aloud/" in request.url and request.url.endswith("/0") and asked.append(request)
    )
    say(screen, "cat passes go", "Cat passes")
    assert (asked, screen.evaluate("sounded")) == ([], before)
    phone.mouse.up()
    screen.wait_for_function("(before) => sounded > before", arg=before)
    assert asked


def test_the_browsers_voice_stands_in_when_the_bankers_fails(table):
    screen, _ = table
    screen.route("**/aloud/**", lambda route: route.abort())
    say(screen, "cat passes go", "Cat passes")
    screen.wait_for_function("() => spoken.at(-1)?.startsWith('Cat passes')")


def test_when_a_later_piece_fails_the_browsers_voice_says_only_the_rest(table):
    screen, _ = table
    say(screen, "cat passes go", "Cat passes")
    screen.route(re.compile(r"/aloud/\d+/[1-9]"), lambda route: route.abort())
    say(screen, "dog buys Baltic", "Dog buys Baltic Avenue for $60.")
    screen.wait_for_function("() => spoken.some((words) => words.includes('440'))")
    assert [words for words in screen.evaluate("spoken") if "Baltic" in words] == []


def test_an_unanswered_prompt_ends_the_wait_and_the_banker_speaks_again(server, devices):
    screen = devices.open(server.link, script=COUNT_SOUNDS + NEVER_ANSWERED, **MICROPHONE)
    screen.clock.install()
    button(screen).click()
    expect(button(screen)).to_contain_text("Wait…")
    say(screen, "start with dog and cat", "Game on")
    screen.clock.fast_forward(16_000)
    expect(screen.locator(".heard")).to_contain_text("Allow it, and press again")
    expect(button(screen)).to_contain_text("Hold to talk")
    screen.wait_for_function("() => sounded + spoken.length > 0")
    screen.evaluate("allow()")
    expect(screen.locator(".heard")).to_be_empty()


def test_after_a_failed_recording_the_player_is_told_to_say_it_again_for_a_while(table, tape):
    _, phone = table
    load(tape, phone, silence())
    phone.route("**/listen*", lambda route: route.abort())
    hold(phone)
    phone.mouse.up()
    expect(phone.locator(".heard")).to_contain_text("If nothing has changed, say it again")
    expect(phone.locator(".heard")).to_be_empty()


def test_in_the_line_for_typing_a_held_t_talks_and_a_short_one_types(table, tape):
    screen, _ = table
    load(tape, screen, silence())
    line = screen.get_by_role("textbox", name="Tell the banker")
    line.fill("ca")
    screen.evaluate("""() => ["keydown", "keyup"].forEach((kind) =>
        document.activeElement.dispatchEvent(new KeyboardEvent(kind, {key: "t", bubbles: true})))""")
    screen.wait_for_timeout(600)
    expect(button(screen)).to_contain_text("Hold to talk")
    for _ in range(3):
        screen.keyboard.down("t")
    expect(button(screen)).to_contain_text("Listening")
    screen.keyboard.down("t")
    with screen.expect_request("**/listen*"):
        screen.keyboard.up("t")
    expect(line).to_have_value("ca")


def test_a_denied_microphone_is_explained_and_the_button_still_takes_the_floor(server, devices):
    screen = devices.open(server.link)
    phone = devices.phone(invitation(screen), "Dog", permissions=[])
    tap(phone, "Hold to talk")
    expect(phone.locator(".heard")).to_contain_text("The microphone is blocked")
    hears(screen, "Yes, Dog?")
    check_accessible(phone)


def test_on_plain_http_a_phone_is_offered_https(models, tmp_path, devices):
    with Server(tmp_path, "--address", HOME_NAME, "--models", models) as server:
        key = server.call("POST", "/harness/table", server.host_key).json["key"]
        guest = server.call("POST", "/harness/door", key, {}).json["invitation"]
        link = f"http://{HOME_NAME}:{server.port}/seat#join=home.{guest}"
        phone = devices.phone(link, "Cat", ignore_https_errors=True)
        tap(phone, "To talk, switch to HTTPS")
        front(phone).get_by_role("link", name="Go on").click()
        expect(phone.get_by_role("button", name="Hold to talk")).to_be_visible()


# The table's microphone


def home(server, *lines, **setup):
    """Start a game for Dog and Cat, with the recogniser loaded, and give the table's key."""
    key = server.call("POST", "/harness/table", server.host_key).json["key"]
    setup = {"id": "setup", "edition": "voice-banking", "guided": False, "rules": []} | setup
    assert server.call("POST", "/harness/setup", server.host_key, setup).status == 200
    for line in ("start with dog and cat", *lines):
        assert server.call("POST", "/api/tables/home/say", key, {"id": line, "text": line}).status == 200
    warming = server.call("POST", "/api/tables/home/listen?id=warm&overheard=true", key, silence())
    assert warming.status == 204
    return key


def resumed(devices, server, script=""):
    screen = devices.open(server.link, LAPTOP, NOTE_TRACKS + script, **MICROPHONE)
    tap(screen, "Resume")
    return screen


def switch(screen):
    return screen.get_by_role("switch", name="Hands-free")


def sign(screen):
    return screen.locator(".hands-free")


def go_hands_free(screen):
    switch(screen).click()
    expect(sign(screen)).to_contain_text("Listening")


def requests_of(page, part):
    sent = []
    page.on("request", lambda request: part in request.url and sent.append(request))
    return sent


def test_guided_turns_are_played_hands_free_through_chatter(server, devices, tape):
    """The recording cannot wait for a slow machine, so there is a pause after each move, as at a table."""
    key = home(server, "dog goes first", guided=True)
    tape.write_bytes(
        evening(
            ("Could somebody pass the lemonade?", 1.2),
            ("Banker, I rolled five.", 4),
            ("Yes.", 2.5),
            ("My sister paid two hundred for those shoes.", 1.2),
            ("I rolled six.", 2.5),
            ("We should buy a house by the sea.", 2),
            ("Banker, buy it.", 4),
            ("Yes.", 2),  # in case the banker asks first
        )
    )
    screen = resumed(devices, server)
    tap(screen, "Mute")  # the recording cannot hear when the banker has finished, either
    assert screen.evaluate("tracks.length") == 0
    answers, talking = [], requests_of(screen, "/talking")
    screen.on("response", lambda response: "/listen" in response.url and answers.append(response))
    go_hands_free(screen)
    expect(sign(screen)).to_contain_text("Just say your roll")

    expect(screen.get_by_role("status")).to_contain_text("Cat snaps up Connecticut Avenue", timeout=90_000)
    players = server.call("GET", "/api/tables/home", key).json["state"]["players"]
    assert [(each["position"], len(each["properties"])) for each in players.values()] == [(5, 1), (6, 1)]
    assert 204 in [answer.status for answer in answers]
    assert talking == []
    books = server.call("GET", "/harness/tables/home/books", key).json
    assert sum("buys" in row["text"] for row in books["rows"]) == 2
    expect(screen.locator(".heard")).to_contain_text(re.compile("buy it|yes", re.IGNORECASE))
    check_accessible(screen)

    switch(screen).click()
    expect(sign(screen)).to_be_hidden()
    screen.wait_for_function(CLOSED)


def test_an_addressed_command_interrupts_the_banker(server, devices, tape):
    home(server)
    screen = resumed(devices, server, COUNT_SOUNDS)
    say(screen, "help", "undo")
    screen.wait_for_function("() => sounding > 0")
    tape.write_bytes(evening(("Banker, Dog buys Baltic Avenue.", 2)))
    with screen.expect_request("**/listen*") as sent:
        go_hands_free(screen)
    assert "over_voice=true" in sent.value.url
    hears(screen, "Dog buys Baltic Avenue")
    screen.wait_for_function("() => window.cutShort")  # the stream tells the voice, a moment after the reply


def test_one_screen_at_a_time_is_hands_free_and_a_reload_keeps_it_only_with_permission(server, devices, tape):
    home(server)
    tape.write_bytes(silence())
    first, second = resumed(devices, server), resumed(devices, server)
    with first.expect_response("**/hands-free"):
        go_hands_free(first)
    go_hands_free(second)
    expect(sign(first)).to_contain_text("Hands-free has stopped. Another screen is listening now.")
    expect(switch(first)).not_to_be_checked()
    first.wait_for_function(CLOSED)
    check_accessible(first)

    second.reload()
    expect(sign(second)).to_contain_text("Listening")
    second.evaluate(HIDE_AND_SHOW)
    second.wait_for_function("() => tracks.map((track) => track.readyState).join() === 'ended,live'")
    second.evaluate("tracks[1].dispatchEvent(new Event('ended'))")
    expect(sign(second)).to_contain_text("Hands-free has stopped. The microphone stopped.")

    go_hands_free(second)
    second.add_init_script("navigator.permissions.query = async () => ({state: 'prompt'});")
    second.reload()
    expect(sign(second)).to_contain_text("Switch it on again")
    assert second.evaluate("tracks.length") == 0


def test_the_firmwares_button_and_then_speech_buys_a_street(server, devices, tape, tmp_path):
    key = home(server)
    code = server.call("POST", "/api/tables/home/codes", key, {"press_only": True}).json["code"]
    tape.write_bytes(evening(("Buy Baltic Avenue.", 2)))
    screens = [resumed(devices, server), resumed(devices, server)]
    sent = [requests_of(screen, "/listen") for screen in screens]
    with Buttons(server, code, tmp_path) as board:
        assert board.press(2) == "answered"
        board.until(lambda: board.led(2))
        is_done(screens[0], "Cat buys Baltic Avenue for $60", "Cat buys Baltic Avenue: is that right?")
        board.until(lambda: not board.led(2))
    assert sorted(screen.evaluate("tracks.length") for screen in screens) == [0, 1]
    assert sorted(map(len, sent)) == [0, 1]


def test_the_screens_token_buttons_answer_a_question_and_x_closes_the_microphone(server, devices, tape):
    key = home(server)
    screen = resumed(devices, server)
    sent = requests_of(screen, "/listen")
    tape.write_bytes(evening(("Saint James Place.", 2)))
    say(screen, "cat buys Saint", "Which one")
    tap(screen, "Talk as Cat")
    is_done(screen, "Cat buys St. James Place for $180", "Cat buys St. James Place: is that right?")

    load(tape, screen, silence())
    tap(screen, "Talk as Dog")
    expect(screen.locator(".token-buttons")).to_contain_text("Listening to Dog")
    expect(screen.locator("[data-player=dog]")).to_have_class("lit")
    server.call("POST", "/api/tables/home/press", key, {"id": "x", "button": "x"})
    expect(button(screen)).to_contain_text("Hold to talk")
    check_accessible(screen)
    assert len(sent) == 1
