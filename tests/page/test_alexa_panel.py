"""The page's stand-in for the developer console's Test tab."""

import json
import re

import pytest
from playwright.sync_api import expect

from skill.cli import main
from tests.support.browsers import PHONE, check_accessible, front, tap
from tests.support.forking import Server
from tests.support.home import HOST, Home

LAPTOP = {"width": 1280, "height": 720}


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as running:
        yield running


def open_panel(page):
    tap(page, "Settings", "Try it as Alexa")
    return front(page).get_by_role("log").get_by_role("listitem"), front(page).get_by_role("region", name="Session")


def type_in(page, *lines):
    for line in lines:
        front(page).get_by_role("textbox").fill(line)
        page.keyboard.press("Enter")


def test_the_conversation_is_a_list_with_intents_first_and_json_on_demand(server, devices):
    page = devices.open(server.link, LAPTOP)
    turns, session = open_panel(page)
    expect(session).to_contain_text("Not opened yet")
    type_in(page, "open board game banker")
    expect(session).to_contain_text(re.compile("waiting for an answer.*Reprompt.*music"))
    type_in(page, "start a game with dog and cat", "<b>x</b> & y", "cat: help", "dog: buy Baltic")
    expect(turns.last).to_contain_text("Dog buys Baltic Avenue")
    expect(turns).to_have_count(5)
    expect(turns.nth(2).locator(".typed")).to_have_text("<b>x</b> & y")
    expect(turns.nth(3)).to_contain_text("The name before the colon was left out")
    expect(turns.last.locator(".intent")).to_contain_text(re.compile("^Buy.*property “baltic” → baltic-avenue"))
    expect(turns.last.locator(".intent")).to_be_in_viewport(ratio=1)
    expect(front(page).get_by_role("textbox")).to_be_in_viewport(ratio=1)
    expect(session).to_contain_text("Ended")
    expect(turns.last.locator("pre").first).to_be_hidden()
    turns.last.get_by_text("JSON", exact=True).click()
    sent, received = map(json.loads, turns.last.locator("pre").all_inner_texts())
    assert (sent["request"]["intent"]["name"], received["response"]["shouldEndSession"]) == ("Buy", True)
    with page.expect_download() as download:
        turns.last.get_by_role("button", name="Download").click()
    assert json.loads(download.value.path().read_text()) == sent
    expect(page.locator("[data-player=dog]")).to_contain_text("$1,440")
    assert page.evaluate("spoken") == []
    check_accessible(page)

    page.set_viewport_size(PHONE)
    page.reload()
    turns, _ = open_panel(page)
    expect(turns).to_have_count(5)
    expect(turns.last.locator(".intent")).to_be_in_viewport(ratio=1)
    check_accessible(page)


def test_a_new_users_saved_requests_replay_to_the_same_responses(server, devices, capsys):
    page = devices.open(server.link)
    turns, session = open_panel(page)
    tap(page, "As a new user")
    type_in(page, "open board game banker")
    tap(page, "Say nothing")
    expect(turns.last).to_contain_text("SessionEndedRequest")
    type_in(page, "yes", "ours is classic", "no", "start a game with dog and cat", "dog passed go and bought Baltic")
    expect(turns.last.locator(".reply")).to_contain_text(re.compile(r"\$200.*Baltic Avenue for \$60"))
    expect(turns.last.locator(".music")).to_have_text([re.compile("Table music plays")])
    expect(turns.last.locator(".intent")).to_contain_text("FreeSpeech")
    expect(turns.filter(has_text="the catch-all, carries")).to_have_count(1)
    expect(page.locator("[data-player=dog]")).to_have_count(0)
    shown = [json.loads(text) for text in turns.locator("pre").all_text_contents()]
    sessions = [request["session"] for request in shown[:8:2]]
    assert [each["new"] for each in sessions] == [True, False, True, False]
    assert len({each["sessionId"] for each in sessions}) == 2
    folder = re.fullmatch('banker replay "(.+)"', session.locator("code").inner_text())[1]
    assert main(["replay", folder]) == 0
    assert [json.loads(line) for line in capsys.readouterr().out.splitlines()] == shown[1::2]


def test_a_request_that_cannot_be_saved_is_answered_with_a_note(server, tmp_path):
    (tmp_path / "alexa-requests").write_text("a file is in the way")
    server.call("POST", "/harness/table", server.host_key)
    turn = server.call("POST", "/harness/alexa", server.host_key, {"id": "1", "text": "help"}).json
    assert (turn["notes"], turn["folder"], "outputSpeech" in turn["response"]["response"]) == (["not_saved"], None, True)  # fmt: skip


@pytest.mark.parametrize("bad", [{"conversation": "../../outside"}, {"number": 0}, {"player": "unicorn"}])
def test_a_bad_line_is_refused(bad):
    assert Home().send("/harness/alexa", HOST, text="help", **bad).status_code == 400
