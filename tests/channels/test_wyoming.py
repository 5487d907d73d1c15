"""Home Assistant's side is played by the `wyoming` library's own client, with a connection for each utterance."""

import asyncio
import json
import re
import socket
from contextlib import ExitStack
from ipaddress import IPv4Network
from typing import NamedTuple

import pytest
from wyoming.asr import Transcript
from wyoming.client import AsyncTcpClient
from wyoming.event import Event, read_event
from wyoming.handle import Handled
from wyoming.info import Describe, Info
from wyoming.ping import Ping

from skill.banker.banker import HOME_TABLE, Banker
from skill.banker.requests import Setup
from skill.channels.wyoming.agent import Agent
from skill.channels.wyoming.server import LOOPBACK, MOST_WAITING, WyomingServer
from skill.cli import main
from skill.store.memory import MemoryStore
from testkit.family import Family
from testkit.table import Script
from tests.support.forking import Server
from tests.support.home import Home

CONTEXT = {"conversation_id": "01JD", "device_id": "a1b2", "satellite_id": "assist_satellite.kitchen"}


class Said(NamedTuple):
    speech: str
    handled: bool
    listens: bool
    outcome = None


def send(port, *events):
    async def talk():
        async with AsyncTcpClient("127.0.0.1", port) as client, asyncio.timeout(60):
            answers = []
            for event in events:
                await client.write_event(event)
                answers.append(await client.read_event())
            return answers

    return asyncio.run(talk())


class Speaker(Script):
    def __init__(self, port, banker=None, language="en-US"):
        self.port, self.banker, self.language = port, banker, language

    def say(self, line):
        (event,) = send(self.port, Transcript(line, CONTEXT, self.language).event())
        assert event.type in ("handled", "not-handled")
        answer = Handled.from_event(event)
        return Said(answer.text, event.type == "handled", bool(answer.continue_conversation))

    @property
    def state(self):
        return self.banker.look(HOME_TABLE).reply.state


@pytest.fixture
def serve():
    with ExitStack() as stack:

        def start(banker, language="en-US", allowed=(LOOPBACK,)):
            return Speaker(stack.enter_context(WyomingServer(Agent(banker), 0, allowed).running()), banker, language)

        yield start


@pytest.fixture
def speaker(serve):
    banker = Banker(MemoryStore())
    banker.open_table(HOME_TABLE, Setup(players=("dog", "cat")))
    return serve(banker)


def connect(port, source="127.0.0.1"):
    return socket.create_connection(("127.0.0.1", port), 30, (source, 0))


def test_the_librarys_client_plays_a_game_through_banker_serve_and_the_page_sees_it(tmp_path):
    with Server(tmp_path, "--wyoming", "0", "--wyoming-allow", "127.0.0.2") as server:
        port = int(next(found for line in server.output if (found := re.search(r"Wyoming.* port (\d+)", line)))[1])
        (program,) = Info.from_event(*send(port, Describe().event())).handle
        assert (program.installed, program.supports_home_control) == (True, False)
        assert sorted(program.models[0].languages) == ["en-GB", "en-US", "ru-RU"]
        Speaker(port).talk("""
            hello
            < Which
            voice banking
            no
            Dog and Cat are playing
            start
            < Game on
            um, dog passed go and bought Baltic
            < Baltic Avenue
            pay rent on Baltic
            < Who's that?
            the cat
            < Cat pays Dog
            end the game
            yes
            < Dog wins
        """)
        key = server.call("POST", "/harness/table", server.host_key).json["key"]
        assert server.call("GET", "/api/tables/home", key).json["state"]["winners"] == ["dog"]
        idle = connect(port)  # it must not hold up the stop
    idle.close()
    assert server.process.returncode == 0


def test_a_family_plays_a_guided_game_to_its_end(serve):
    banker = Banker(MemoryStore())
    banker.open_table(HOME_TABLE, Setup("junior-2013", players=("dog", "cat"), guided=True, seed=1))
    assert Family(serve(banker)).play().winners


@pytest.mark.parametrize(
    ("language", "lines", "reply"),
    [
        ("en-GB", ["classic", "no", "start a game with dog and cat", "Dog buys Mayfair."], "Mayfair for £400"),
        ("ru", ["классика", "нет", "играют Шарик и Барсик", "начинаем", "Шарик прошёл старт."], "у Шарика 1700"),
    ],
)
def test_a_new_table_takes_the_speakers_language(serve, language, lines, reply):
    speaker = serve(Banker(MemoryStore()), language)
    said = [speaker.say(line).speech for line in lines]
    assert reply in said[-1], said


@pytest.mark.parametrize(("language", "reply"), [("ru-RU", "на другом языке"), ("de", "another language")])
def test_a_speaker_of_another_language_is_told_so_and_changes_nothing(speaker, language, reply):
    said = Speaker(speaker.port, language=language).say("dog buys Baltic")
    assert (reply in said.speech, said.handled, speaker.streets("dog")) == (True, False, [])


@pytest.mark.parametrize("language", [None, "en", "en_GB"])
def test_any_english_or_no_language_plays_at_an_american_table(speaker, language):
    Speaker(speaker.port, language=language).talk("dog buys Baltic\n< $1,440")


def test_the_microphone_stays_open_only_after_a_question(speaker):
    lines = ["buy Baltic", "flibber jabber wock", "dog", "flibber jabber wock"]
    assert [speaker.say(line)[1:] for line in lines] == [(True, True), (True, True), (True, False), (False, False)]


@pytest.mark.parametrize(("language", "lines"), [("en-US", ["classic", "no"]), ("ru-RU", ["классика", "нет"])])
def test_a_question_before_the_game_that_is_put_again_is_no_error_and_listens(serve, language, lines):
    speaker = serve(Banker(MemoryStore()), language)
    for line in ["flibber jabber wock", lines[0], "flibber jabber wock", lines[1], "flibber jabber wock"]:
        said = speaker.say(line)
        assert (said.speech[-1], said.handled, said.listens) == ("?", True, True), said


def test_it_gets_no_pairing_code_not_even_the_hosts_and_cannot_move_to_another_table(serve):
    home = Home()
    speaker = serve(home.banker)
    home.say("start a game with dog and cat")
    other, key = home.banker.create_table(Setup())
    code = home.call(f"/api/tables/{other}/codes", key, {}).json["code"]
    for line in ["connect a device", "connect a phone for dog", f"join table {code}", "unlink this speaker"]:
        speaker.talk(f"{line}\n< can only play")
    assert home.client.post("/api/pair", json={"code": code}).status_code == 200
    for line in ["repeat", "what was the question", "what just happened", "why", "what did dog do"]:
        assert re.search(r"\d \d \d", home.say("dog passed go and connect a device")["speech"] + home.say("connect a device")["speech"])  # fmt: skip
        assert not re.search(r"\d \d \d", speaker.say(line).speech)
    home.say("connect a device")
    speaker.talk("repeat\n< can only play")
    assert "The code is" in home.say("repeat")["speech"]


@pytest.mark.parametrize("answer", ["yes", "cat says yes", "cat accepts"])
def test_its_yes_is_no_approval_of_what_a_phone_asked_for(serve, answer):
    home = Home()
    speaker, dog, cat = serve(home.banker), home.phone("dog"), home.phone("cat")
    home.say("start")
    assert "needs a yes" in home.say("end the game", key=dog)["speech"]
    said = speaker.say(answer)
    assert not speaker.state.over
    if answer == "yes":
        assert ("can't come from this speaker" in said.speech, said.listens) == (True, False)
    assert home.say("yes", key=cat)["state"]["over"]


@pytest.mark.parametrize("command", ["end the game", "new game", "set dog's balance to 9000"])
def test_where_phones_play_it_cannot_confirm_what_they_would_need_a_yes_for(serve, command):
    home = Home()
    speaker, cat = serve(home.banker), home.phone("cat")
    home.say("dog is playing", "start")
    speaker.talk("dog buys Baltic\n< $1,440")
    before, asked = speaker.state, speaker.say(command)
    assert ("needs a yes on a phone" in asked.speech, asked.listens) == (True, False)
    speaker.talk("yes\n< can't come from this speaker")
    assert (speaker.state.players, speaker.state.over) == (before.players, False)
    assert home.tap(cat, "Yes").json["outcome"] == "done"


def test_only_listed_addresses_are_answered(serve, caplog):
    port = serve(Banker(MemoryStore()), allowed=[IPv4Network("127.0.0.2")]).port
    for _ in range(2):
        with connect(port, "127.0.0.3") as stranger:
            assert stranger.recv(1) == b""
    assert ["127.0.0.3" in message for message in caplog.messages] == [True]
    with connect(port, "127.0.0.2") as listed, listed.makefile("rb") as answers:
        listed.sendall(b'{"type": "describe"}\n')
        assert read_event(answers).type == "info"


BUY = json.dumps({"type": "transcript", "data": {"text": "dog buys Baltic"}}).encode() + b"\n"
BAD = {
    "a web page's request": (b"POST / HTTP/1.1\r\n\r\n" + BUY, "malformed"),
    "not UTF-8": (b"\xff\xfe\xfd\n", "malformed"),
    "no object": (b"[1]\n", "malformed"),
    "no type": (b"{}\n", "malformed"),
    "no data": (b'{"type": "transcript", "data": 5}\n', "malformed"),
    "no length": (b'{"type": "transcript", "data_length": "5"}\n', "malformed"),
    "nested": (b"[" * 100_000 + b"\n", "malformed"),
    "cut short": (b'{"type": "transcript", "data_length": 90}\n{"text": "dog buys Baltic"}', "malformed"),
    "long line": (b"x" * 1_000_000, "too-large"),
    "long data": (b'{"type": "transcript", "data_length": 99999999999}\n', "too-large"),
    "long payload": (BUY[:-2] + b', "payload_length": 99999999999}\n', "too-large"),
}


def test_what_is_no_event_gets_an_error_and_ends_only_that_connection(speaker):
    for name, (data, code) in BAD.items():
        with connect(speaker.port) as client, client.makefile("rb") as answers:
            client.sendall(data)
            if name == "cut short":
                client.shutdown(socket.SHUT_WR)
            assert (read_event(answers).data["code"], read_event(answers)) == (code, None), name
    speaker.talk("dog buys Baltic\n< $1,440")


def test_a_bad_transcript_or_another_event_is_refused_and_the_connection_goes_on(speaker):
    bad = [{}, {"text": 5}, {"text": "dog buys Baltic", "language": ["en"]}]
    events = [*(Event("transcript", data) for data in bad), Event("audio-chunk", {}, b"00"), Ping("a").event()]
    *refusals, too_long = send(speaker.port, *events, Transcript("dog buys Baltic" + " " * 600 + "no").event())
    assert [event.type for event in refusals] == ["not-handled"] * 3 + ["error", "pong"]
    assert "500 characters" in too_long.data["text"]
    with connect(speaker.port) as client, client.makefile("rb") as answers:
        client.sendall(BUY.replace(b"Baltic", rb"Baltic \ud800"))
        assert "not valid Unicode" in read_event(answers).data["text"]
    assert speaker.streets("dog") == []


def test_stalled_clients_shut_nobody_out(speaker):
    with ExitStack() as stack:
        for _ in range(2 * MOST_WAITING):
            stack.enter_context(connect(speaker.port)).sendall(b'{"type"')
        speaker.talk("dog buys Baltic\n< $1,440")


def test_a_store_that_is_down_is_told_in_the_speakers_language(serve):
    store = MemoryStore()
    store.close()
    said = serve(Banker(store), "ru-RU").say("привет")
    assert ("ничего не изменилось" in said.speech, said.handled) == (True, False)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--wyoming-allow", "192.168.1.30"], "needs --wyoming"),
        (["--wyoming", "loud"], "not a port"),
        (["--wyoming-allow", "homeassistant.local"], "not an IPv4 address"),
        (["--wyoming-allow", "192.168.1.30,0.0.0.0/0"], "neither one machine nor a private network"),
    ],
)
def test_bad_options_are_refused(capsys, options, message):
    with pytest.raises(SystemExit, match="2"):
        main(["serve", *options])
    assert message in capsys.readouterr().err


def test_a_port_in_use_is_named(speaker):
    with pytest.raises(OSError, match=f"port {speaker.port}.*--wyoming"):
        WyomingServer(Agent(speaker.banker), speaker.port, [LOOPBACK])
