"""Opening the skill once: table music, at a simulated Echo that keeps Amazon's times."""

import json
from urllib.request import Request, urlopen

import pytest
import soundfile

from skill.banker.banker import HOME_TABLE, Banker
from skill.channels.alexa import music
from skill.channels.alexa.skill import AlexaSkill, Delivery
from skill.store.memory import MemoryStore
from testkit.alexa import Speaker, envelope, heard_in, intent
from testkit.echo import MUSIC_URL, Echo, SlowFamily, session_after
from testkit.paths import ROOT
from testkit.table import Table
from tests.support.forking import Server
from tests.support.tools import banker, node_package, run_node

OPEN = "open board game banker"
LAUNCH = {"type": "LaunchRequest"}


def with_music(*arguments, **setup):
    echo = Echo(*arguments, **setup)
    echo.talk(f"{OPEN}\n< quiet music\nyes\n< Music is on")
    return echo


def has_music(response):
    return MUSIC_URL in json.dumps(response)


@pytest.mark.parametrize("answer", ["no", "cancel", "dog passes go"])
def test_music_is_offered_once_and_is_off_until_accepted(answer):
    echo = Echo()
    assert echo.say(OPEN).speech.endswith("Shall I?")
    assert not has_music(echo.response)
    echo.say(answer)
    assert not has_music(echo.response)
    assert echo.say(OPEN).speech == "Hello again! Yes?"
    echo.say("music on")
    assert has_music(echo.response)


@pytest.mark.parametrize("locale", ["en-US", "en-GB"])
def test_a_first_launch_offers_music_and_then_sets_up_the_game(locale):
    skill = AlexaSkill(Banker(MemoryStore()), music_url=MUSIC_URL)

    def send(request):
        return skill.respond(json.dumps(envelope(request | {"locale": locale})).encode())["response"]

    assert heard_in(send(LAUNCH)).speech.endswith("Shall I?")
    accepted = send(intent("AMAZON.YesIntent"))
    assert "Which box" in heard_in(accepted).speech
    assert [spell.kind for spell in session_after(accepted)] == ["speech", "listening", "music", "speech", "listening"]


def test_the_offer_waits_while_a_yes_could_mean_something_else():
    echo = Echo()
    echo.talk(f"dog auctions off baltic\n{OPEN}\n< Dog, $\nno\nno\n{OPEN}\n< quiet music")


def test_there_is_no_music_without_an_address_or_a_speaker():
    Speaker().talk(f"{OPEN}\n< Hello there! Yes?\nmusic on\n< needs the banker to have a public address")
    Table().talk("music on\n< refused: for an Alexa speaker")
    Table(language="ru-RU").talk("включи фоновую музыку\n< refused: музыки нет")


def test_the_microphone_is_shut_during_the_music_and_opens_only_after_a_question():
    echo = with_music()
    echo.say("dog buys baltic")
    assert [spell.words or spell.kind for spell in echo.ahead] == [
        *("music", "music", "What's the next move?", "listening"),
        *("music", "What's the next move?", "listening"),
    ]
    echo.wait(280)
    assert echo.preface != "skill's name"


def test_a_plain_question_is_listened_to_at_once_and_still_stands_after_the_music():
    echo = with_music()
    assert echo.say("buy baltic").speech == "Who's that?"
    assert echo.preface == "nothing"
    echo.wait(100)
    echo.talk("cat\n< Cat buys Baltic")
    assert echo.prefaces["skill's name"] == 1


def test_in_guided_play_only_the_roll_waits_for_the_music():
    echo = with_music(edition="classic", guided=True)
    echo.talk("dog goes first\n< What did you roll")
    assert echo.preface == "wake word"
    for line in ("help", "I rolled one and two"):
        assert echo.say(line).speech.endswith("?")
        assert echo.preface == "nothing"


@pytest.mark.parametrize(("between", "streets"), [([], ["baltic-avenue"]), (["cat passes go"], [])])
def test_a_street_can_be_thought_over_until_something_else_is_said(between, streets):
    echo = with_music(edition="classic")
    for line in ("dog landed on baltic", *between):
        echo.say(line)
        echo.wait(120)
    echo.say("dog buys it")
    assert (echo.streets("dog"), echo.prefaces["skill's name"]) == (streets, 1)


def test_a_mortgaged_street_leaves_nothing_to_ask():
    speaker = Speaker(edition="classic")
    assert not speaker.talk("cat buys baltic\ncat mortgages baltic\ndog landed on baltic\n< no rent").listening


def test_an_offer_can_be_thought_over_for_as_long_as_the_music_lasts():
    echo = with_music(edition="classic")
    echo.talk("dog buys baltic\ncat buys baltic from dog for 100")
    echo.wait(280)
    echo.say("yes")
    assert (echo.streets("cat"), echo.prefaces["skill's name"]) == (["baltic-avenue"], 1)


def test_an_auction_outlasts_the_reprompt_and_is_settled_once_it_is_abandoned():
    echo = with_music()
    echo.talk("dog auctions off baltic\n< Dog, $50?\nyes\n< Cat, $100?")
    echo.wait(100)
    assert echo.preface == "nothing"
    echo.talk("yes\n< Dog, $150?")
    echo.wait(400)
    echo.talk(f"{OPEN}\n< Cat wins Baltic Avenue for $100")


def test_a_lapsed_session_resumes_with_a_greeting_of_two_words_and_its_music():
    echo = with_music()
    echo.wait(3600)
    assert echo.preface == "skill's name"
    assert echo.say(OPEN).speech == "Hello again!"
    echo.wait(120)
    assert echo.preface == "wake word"


def test_music_off_lasts_and_ends_the_session():
    echo = with_music()
    echo.talk("turn the music off\n< No music")
    assert echo.response["shouldEndSession"]
    assert echo.say(OPEN).speech == "Hello again! Yes?"
    assert not has_music(echo.response)


def test_stop_silences_the_music_until_it_is_accepted_again():
    """So a model that has no intent for the music can still turn it off."""
    echo = with_music()
    for line in ("stop", "dog passes go"):
        echo.say(line)
        assert echo.response["shouldEndSession"]
        assert not has_music(echo.response)
    echo.talk(f"{OPEN}\n< quiet music")


@pytest.mark.parametrize("lines", [["cancel"], ["flibber"] * 3, ["dog buys baltic", "end the game", "yes"]])
def test_leaving_giving_up_and_the_end_of_the_game_end_the_session(lines):
    echo = with_music()
    for line in lines:
        echo.say(line)
    assert echo.response["shouldEndSession"]
    assert not has_music(echo.response)


def test_a_retry_gets_the_same_music():
    echo, body = with_music(), envelope(intent("PassGo", player="dog"))
    echo.deliver(body)
    first = echo.response
    echo.deliver(body)
    assert echo.response == first


@pytest.mark.parametrize(("message", "stays"), [("Invalid Audio Content", False), ("Bad card", True), (None, True)])
def test_music_that_alexa_cannot_fetch_is_turned_off_and_the_table_is_told(message, stays):
    echo = with_music()
    ended = {"type": "SessionEndedRequest", "reason": "ERROR", "error": {"message": message}}
    assert echo.skill.respond(json.dumps(envelope(ended)).encode(), Delivery(HOME_TABLE))["response"] == {}
    assert ("wouldn't load" in echo.say(OPEN).speech) != stays
    assert has_music(echo.response) == stays


@pytest.mark.parametrize(("guided", "has_screen"), [(False, True), (True, False)])
def test_a_whole_game_with_two_minutes_before_every_move_needs_the_name_once(guided, has_screen):
    echo = with_music(edition="junior-2013", guided=guided, has_screen=has_screen)
    assert SlowFamily(echo, moves=(120, 120), answers=(2, 100)).play().over
    assert echo.prefaces["skill's name"] == 1


def test_without_music_only_a_screen_keeps_the_session_and_only_for_half_a_minute():
    for has_screen, seconds, preface in (False, 1, "skill's name"), (True, 29, "wake word"), (True, 31, "skill's name"):
        echo = Echo(has_screen=has_screen)
        echo.say("dog passes go")
        echo.wait(seconds)
        assert echo.preface == preface


def test_the_music_is_quiet_and_in_alexas_format():
    data = music.FILE.read_bytes()
    # At 48 kbps and 24 kHz a frame has 144 bytes. Its header says MPEG 2, layer III, and those two rates.
    assert {data[at : at + 3] for at in range(0, len(data), 144)} == {b"\xff\xf3\x64"}
    sound, rate = soundfile.read(music.FILE)
    assert 85 < len(sound) / rate < 90
    assert 0.02 < abs(sound).max() < 0.12


def test_a_public_server_gives_its_music_to_anyone(tmp_path):
    with Server(tmp_path, "--public-url", "https://banker.example") as server:
        with urlopen(Request(server.url + music.ROUTE, headers={"Host": "banker.example"})) as answer:
            assert answer.read() == music.FILE.read_bytes()
        assert answer.headers["Content-Type"] == "audio/mpeg"
        assert "public" in answer.headers["Cache-Control"]
    assert music.music_url_in({}, "https://banker.example") == MUSIC_URL
    assert f'{music.ROUTE}"' in (ROOT / "template.yaml").read_text()


def test_an_address_that_alexa_would_refuse_is_refused_at_the_start(tmp_path, monkeypatch):
    monkeypatch.setenv("BANKER_MUSIC_URL", "http://banker.example/music.mp3")
    done = banker("serve", "--data", tmp_path, "--no-browser", fresh=True)
    assert done.returncode == 2
    assert "BANKER_MUSIC_URL must start with https://" in done.stderr


GAME = [
    (None, "quiet music"),
    ("yes", "Which box"),
    ("voice banking", "keep the turns"),
    ("no", "Who's playing"),
    ("dog", "Dog is in"),
    ("cat", "Cat is in"),
    ("yes", "Game on for Dog and Cat"),
    ("dog buys boardwalk", "Dog buys Boardwalk"),
    ("buy baltic avenue", "Who's that?"),
    ("cat", "Cat snaps up Baltic Avenue"),
    ("cat auctions off park place", "Cat, $50?"),
    ("yes", "Dog, $100?"),
    ("yes", "Cat, $150?"),
    ("no", "Dog wins Park Place for $100"),
    ("cat buys kentucky", "Kentucky Avenue goes to Cat"),
    ("dog builds a house on boardwalk", "a house on Boardwalk"),
    ("dog builds a hotel on boardwalk", "a hotel on Boardwalk"),
    ("cat passes go", "collects $200"),
    ("undo", "Undone"),
    ("cat pays rent on boardwalk", "which street will you give Dog"),
    ("baltic avenue", "the debt is cleared"),
    ("cat pays rent on park place", "Dog wins!"),
]


def test_virtual_alexa_plays_a_whole_game_on_one_opening(tmp_path):
    node_package("virtual-alexa")
    model = ROOT / "interaction_model/interactionModels/custom/en-US.json"
    with Server(tmp_path, "--unsigned-alexa", BANKER_MUSIC_URL=MUSIC_URL) as server:
        responses = run_node("speak.js", [sentence for sentence, _ in GAME], model, f"{server.url}/alexa")
    for (sentence, words), response in zip(GAME, responses, strict=True):
        assert words in heard_in(response).speech, sentence
    assert [response["shouldEndSession"] for response in responses] == [False] * (len(GAME) - 1) + [True]
    for response in responses[1:-1]:
        spells = session_after(response)
        was_asked = next(spell for spell in spells if spell.kind == "speech").words.endswith("?")
        assert sum(spell.seconds for spell in spells) > (100 if was_asked else 240)
    spoken = [part["outputSpeech"]["ssml"] for each in responses[:-1] for part in (each, each["reprompt"])]
    assert run_node("check_ssml.js", spoken) == []
