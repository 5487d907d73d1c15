"""The page, in a real browser."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.servers import Server
from tests.tools import chromium

RECORD_SPEECH = "window.spoken = []; speechSynthesis.speak = (utterance) => spoken.push(utterance.text);"
COUNT_POLLS = """
window.polls = 0;
const realFetch = fetch;
window.fetch = (...request) => (polls++, (window.answered = realFetch(...request)));
"""
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    path = chromium()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def page(browser):
    page = browser.new_page()
    page.add_init_script(RECORD_SPEECH)
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert errors == []


def say(page, words, reply):
    page.get_by_label("Tell the banker").fill(words)
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text(reply)


def press(page, name, reply):
    page.get_by_role("button", name=name).click()
    expect(page.get_by_role("status")).to_contain_text(reply)


def test_a_whole_game_on_the_page(page, tmp_path):
    dog = page.locator("[data-player=dog]")
    with Server(tmp_path) as server:
        page.goto(server.link)
        press(page, "Dog", "Dog is in")
        say(page, "call me <i>Maya", "Hello, <i>Maya!")
        press(page, "Cat", "We start in 10 seconds")
        say(page, "start", "Game on")
        press(page, "Maya", "Yes, <i>Maya?")
        say(page, "buy Boardwalk", "<i>Maya buys Boardwalk")
        expect(dog).to_contain_text("<i>Maya (Dog)$1,100Boardwalk")
        say(page, "cat: auction off Park Place", "up for auction")
        press(page, "Cat", "Cat bids $50")
        press(page, "Maya", "bids $100")
        expect(page.locator("#pending")).to_contain_text("Auction of Park Place: <i>Maya leads at $100")
        expect(page.get_by_role("status")).to_contain_text("Sold!")
        say(page, "dog: pass go", "$1,200")
        press(page, "Undo", "Undone")
        press(page, "Repeat", "Undone")
    expect(page.get_by_role("alert")).to_contain_text("can't be reached")
    with Server(tmp_path, port=server.port):
        expect(page.get_by_role("alert")).to_be_hidden()
        spoken = page.evaluate("spoken")
        page.reload()
        say(page, "dog builds a hotel on Boardwalk", "$600 left")
        say(page, "cat pays rent on Boardwalk", "Cat is bankrupt")
        expect(dog).to_contain_text("Winner!")
    assert "key" not in page.url
    assert sum(speech.startswith("Sold!") for speech in spoken) == 1
    assert "Cat bids $50." in spoken


def test_the_switch_sends_the_line_as_an_alexa_request(page, tmp_path):
    with Server(tmp_path) as server:
        page.goto(server.link)
        page.get_by_role("switch", name="Send as Alexa").check()
        say(page, "Alexa, open board game banker", "Who's playing")
        expect(page.locator("#alexa-request")).to_contain_text('"LaunchRequest"')
        say(page, "start a game with dog and cat", "Game on")
        say(page, "dog: buy Baltic", "Dog buys Baltic Avenue")
        expect(page.locator("#alexa-request")).to_contain_text('"id": "baltic-avenue"')
        expect(page.locator("#alexa-response")).to_contain_text('"shouldEndSession": true')
        expect(page.locator("[data-player=dog]")).to_contain_text("$1,440")


def test_a_page_left_open_slows_its_polling_until_it_is_used(page, tmp_path):
    def polls_in(ticks):
        before = page.evaluate("window.polls")
        for _ in range(ticks):
            page.clock.run_for(400)
            page.evaluate("window.answered.then(() => null)")
            page.wait_for_timeout(30)
        return page.evaluate("window.polls") - before

    page.add_init_script(COUNT_POLLS)
    page.clock.install(time=0)
    with Server(tmp_path) as server:
        page.goto(server.link)
        say(page, "dog is playing", "Dog is in")
        expect(page.locator("[data-player=dog]")).to_be_visible()  # the page is done with that command
        page.clock.pause_at(3600)
        polls_in(2)
        assert 1 <= polls_in(50) <= 2
        say(page, "cat is playing", "Cat is in")
        assert polls_in(20) > 5


def test_without_its_key_the_page_says_what_to_do(page, tmp_path):
    with Server(tmp_path) as server:
        page.goto(server.url)
        expect(page.get_by_role("alert")).to_contain_text("Open the link that the banker printed")
        page.goto(server.link)
        expect(page.get_by_role("status")).to_contain_text("Welcome")


def test_the_box_the_rules_and_the_board_are_set_up_on_the_page(page, tmp_path):
    with Server(tmp_path) as server:
        page.goto(server.link)
        page.get_by_text("Box and rules").click()
        page.get_by_label("Box").select_option("classic")
        page.get_by_label("The banker keeps the turns").check()
        page.get_by_label("Starting cash: amount").fill("2000")
        press(page, "Set up a new game", "everyone starts with $2,000")
        page.get_by_text("Box and rules").click()
        page.get_by_label("Baltic Avenue: price").fill("lots")
        page.get_by_role("button", name="Save names").click()
        expect(page.locator("#setup-result")).to_contain_text("Row 2: the price 'lots'")
        page.get_by_label("Baltic Avenue: price").fill("$80")
        press(page, "Save names", "next games")
        with page.expect_download() as download:
            page.get_by_role("button", name="Download").click()
        edited = download.value.path().read_bytes().replace(b"Baltic Avenue", b"<b>Sesame Street")
        page.get_by_label("Or use a file").set_input_files(
            {"name": "our.csv", "mimeType": "text/csv", "buffer": edited}
        )
        expect(page.locator("#for-sale")).to_contain_text("<b>Sesame Street$80")
        press(page, "Penguin", "Penguin is in, with $2,000")
        press(page, "Add a computer", "The computer plays T-Rex")
        say(page, "start with penguin and t-rex", "It's Penguin's turn")
        say(page, "I rolled three", "moves to <b>Sesame Street. Penguin, do you want to buy <b>Sesame Street for $80?")
        expect(page.locator("[data-player=penguin]")).to_contain_text("On <b>Sesame Street")
