"""Recordings sent to a real server and to `banker listen`, and heard by the real recogniser."""

import http.client
import itertools
import os
import signal
import struct
import subprocess
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager

import pytest

from skill.banker.banker import Banker
from skill.banker.requests import Setup
from skill.channels.web.app import create_app
from skill.language.pack import load_language
from skill.speech.voice.pronouncing import pieces_of
from skill.store.memory import MemoryStore
from tests.support.forking import Server
from tests.support.recordings import KINDS, encoded
from tests.support.tools import banker, json_lines
from tests.support.voices import RATE, samples, silence, wav

BUY = "Dog buys Baltic Avenue."
IDS = map(str, itertools.count())
BAD_FILES = {
    "empty": (b"", 400, "is empty"),
    "only a header": (silence(0), 400, "no sound"),
    "cut in the header": (silence()[:30], 400, "cut off"),
    "cut in the sound": (silence()[:-1000], 400, "cut off"),
    "text": (b"buy Baltic Avenue, please", 400, "not a WAV file"),
    "another kind of RIFF": (silence().replace(b"WAVE", b"WEBP"), 400, "not a WAV file"),
    "compressed": (silence(tag=0x55), 400, "not plain PCM"),
    "no channels": (silence(channels=0), 400, "0 channels"),
    "a rate too low": (silence(rate=100), 400, "100 Hz"),
    "too long": (silence(15.1), 413, "longest is 15 seconds"),
    "too long by its header alone": (silence(60)[:100], 413, "lasts 60.00 seconds"),
    "too long, of unset length": (silence(0) + bytes(16 * 32_000), 413, "longest is 15 seconds"),
    "too large": (silence(17, 48_000, 2, bits=32), 413, "longest is 15 seconds"),
}


class Table:
    def __init__(self, server, **setup):
        self.server = server
        self.path, self.key = server.new_table(**setup)

    def listen(self, recording, query="", key=None, request_id=None, headers=None):
        path = f"{self.path}/listen?id={request_id or next(IDS)}{query}"
        return self.server.call("POST", path, key or self.key, recording, headers)

    def post(self, route, **body):
        return self.server.call("POST", f"{self.path}/{route}", self.key, body).json

    def say(self, text):
        return self.post("say", id=next(IDS), text=text)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def server(data, models):
    with Server(data, "--models", models, "--recogniser", "base") as running:
        yield running


@pytest.fixture(scope="module")
def without_models(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("no-models")) as running:
        yield running


def recogniser_of(server):
    listed = subprocess.run(["ps", "-A", "-ww", "-o", "pid=,ppid=,args="], capture_output=True, text=True).stdout
    rows = (line.split(None, 2) for line in listed.splitlines())
    (pid,) = (
        int(pid) for pid, parent, command in rows if int(parent) == server.process.pid and " recognise " in command
    )
    return pid


@contextmanager
def frozen(pid):
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


def test_a_recording_is_a_command_and_a_retry_gets_the_first_reply(server, data):
    table, recording = Table(server), wav("Buy Baltic Avenue.")
    first = table.listen(recording, "&player=cat", request_id="one").json
    assert (first["outcome"], first["state"]["players"]["cat"]["cash"]) == ("done", 1440)
    assert "baltic" in first["heard"].lower()
    with frozen(recogniser_of(server)):
        assert table.listen(recording, "&player=cat", request_id="one").json == first
        assert table.listen(wav("Buy Baltic Avenue.", 16_000), "&player=cat", request_id="one").status == 409
    middle = recording[len(recording) // 2 :][:64]
    assert [path.name for path in data.rglob("*") if path.is_file() and middle in path.read_bytes()] == []


def test_a_russian_table_is_heard_in_russian_and_left_to_the_browsers_voice(server):
    table = Table(server, language="ru-RU", players=["dog", "cat"])
    with server.follow(table.path, table.key) as events:
        next(events)
        table.say("Барсик покупает Житную")
        next(events)
    cash = []
    for words in ("Шарик покупает Нагатинскую улицу.", "Шарик платит ренту за Житную улицу."):
        reply = table.listen(wav(words)).json
        if reply["outcome"] == "asked":
            reply = table.say("да")
        cash.append([player["cash"] for player in reply["state"]["players"].values()])
    assert cash == [[1440, 1440], [1380, 1500]]
    harness = table.path.replace("/api", "/harness")
    assert server.call("GET", f"{harness}/senses", table.key).json == {"hears": True, "speaks": False, "step": None}
    assert server.call("GET", f"{harness}/aloud/{events.last}/0", table.key).status == 501


def test_a_familys_own_names_are_heard(server):
    table = Table(server)
    for line in ("call dog Zanele", "Baltic is called Pumpkin Hollow", "yes"):
        table.say(line)
    reply = table.listen(wav("Zanele buys Pumpkin Hollow.")).json
    if reply["outcome"] == "asked":
        reply = table.say("yes")
    assert reply["speech"].startswith("Zanele buys Pumpkin Hollow for $60")


def test_words_that_fit_no_template_are_heard(server):
    reply = Table(server).listen(wav("Ooh, Boardwalk is still free, I'm grabbing that one."), "&player=cat").json
    assert reply["speech"].startswith("Cat buys Boardwalk")


def test_the_longest_and_largest_recording_is_heard(server):
    assert Table(server).listen(wav(BUY, 48_000, 2, "PCM_32", seconds=15)).json["outcome"] == "done"


@pytest.mark.parametrize("kind", ["m4a", "opus", "live webm", "mp3", "flac"])
def test_what_a_phone_records_is_heard_whole_or_not_at_all(server, kind):
    table, recording = Table(server), encoded(kind, samples(BUY), RATE)
    cut = table.listen(recording[: len(recording) * 4 // 5])
    assert (cut.status, "cut off" in cut.json["detail"]) == (400, True)
    assert table.listen(recording).json["state"]["players"]["dog"]["cash"] == 1440


def test_a_small_file_of_a_long_silence_is_too_long(server):
    answer = Table(server).listen(encoded("live webm", samples(BUY)[:100].repeat(4000), RATE))
    assert (answer.status, "longest is 15 seconds" in answer.json["detail"]) == (413, True)


def test_overheard_talk_gets_no_content_and_leaves_no_trace(server):
    table, flag = Table(server, players=["dog", "cat"], guided=True, seed=1), "&overheard=true"
    table.say("dog goes first")
    with server.follow(table.path, table.key) as events:
        next(events)
        entry = events.last
        for recording in (silence(), wav(BUY), wav("Could you pass the crisps?"), wav("Undo.")):
            answer = table.listen(recording, flag, request_id="one")
            assert (answer.status, answer.headers.get("Content-Length", "0")) == (204, "0")
        assert table.listen(wav("I rolled three."), f"{flag}&age_ms=600000").status == 204
        first = table.listen(wav("I rolled three."), f"{flag}&over_voice=false", request_id="one").json
        assert (first["speech"].startswith("Dog rolls 3"), first["answer_for"] > 30) == (True, True)
        next(events)
        assert int(events.last) == int(entry) + 1
    assert table.listen(wav("I rolled three."), flag, request_id="one").json == first


def test_the_bankers_overheard_question_is_not_obeyed_and_the_answer_is(server):
    table, flags = Table(server, players=["dog", "cat"], guided=True, seed=1), "&overheard=true&over_voice=true"
    table.say("dog goes first")
    pieces = pieces_of(table.say("I rolled 3")["speech"], load_language())
    assert [table.listen(wav(piece), flags).status for piece in pieces] == [204] * len(pieces)
    assert table.listen(wav("Yes, please."), flags).json["state"]["players"]["dog"]["cash"] == 1400


def test_overheard_recordings_crowd_out_no_pressed_one(server):
    table = Table(server)
    table.listen(silence())
    with ThreadPoolExecutor(13) as pool:
        with frozen(recogniser_of(server)):
            overheard = [pool.submit(table.listen, silence(), "&overheard=true") for _ in range(4)]
            assert next(as_completed(overheard)).result().status == 503
            pressed = [pool.submit(table.listen, silence()) for _ in range(9)]
            assert next(as_completed(pressed)).result().status == 503
        assert sorted(clip.result().status for clip in overheard) == [204] * 3 + [503]
        assert sorted(clip.result().status for clip in pressed) == [200] * 8 + [503]


def test_silence_gets_a_short_reply_and_leaves_the_question_open(server):
    table = Table(server)
    table.say("dog buys")
    reply = table.listen(silence()).json
    assert (reply["outcome"], reply["heard"], reply["state"]["pending"]["kind"]) == ("not_understood", "", "question")
    assert "didn't hear anyone" in reply["speech"]


@pytest.mark.parametrize(("recording", "status", "words"), BAD_FILES.values(), ids=BAD_FILES)
def test_a_bad_file_is_refused_before_any_model_is_needed(without_models, recording, status, words):
    answer = Table(without_models).listen(recording)
    assert (answer.status, answer.headers["Content-Type"]) == (status, "application/problem+json")
    assert words in answer.json["detail"]


def test_the_key_and_the_query_are_checked_before_speech_is_found_missing(without_models):
    table = Table(without_models)
    seat, button = (table.post("keys", **wish)["key"] for wish in ({"player": "dog"}, {"press_only": True}))
    assert table.listen(silence(), key="wrong").status == 401
    assert table.listen(silence(), key=button).status == 403
    assert table.listen(silence(), "&player=cat", key=seat).status == 403
    assert table.listen(silence(), "&player=horse").status == 400
    assert "plyer" in table.listen(silence(), "&plyer=dog").json["detail"]
    assert "overheard" in table.listen(silence(), "&overheard=perhaps").json["detail"]
    assert table.listen(silence(), "&age_ms=-1").status == 400
    assert table.listen(silence(), "&overheard=true").status == 501
    assert without_models.call("POST", f"{table.path}/listen", table.key, silence()).status == 400
    missing = table.listen(silence(), key=seat)
    assert (missing.status, "Turn it on from the host's page" in missing.json["detail"]) == (501, True)
    assert without_models.call("POST", "/harness/senses", table.key, {"on": True}).status == 401


@pytest.mark.parametrize("query", ["id=1", "id=1&overheard=true"])
def test_without_a_home_server_a_recording_gets_a_clear_problem(query):
    bank = Banker(MemoryStore())
    table, key = bank.create_table(Setup())
    client = create_app(bank, "key", None).test_client()
    answer = client.post(
        f"/api/tables/{table}/listen?{query}", data=silence(), headers={"Authorization": f"Bearer {key}"}
    )
    assert (answer.status_code, "cannot listen" in answer.json["detail"]) == (501, True)


def test_bids_are_answered_while_recognition_is_stuck_and_its_queue_is_full(server):
    table = Table(server)
    table.listen(silence())
    with ThreadPoolExecutor(9) as pool:
        with frozen(recogniser_of(server)):
            clips = [pool.submit(table.listen, silence()) for _ in range(9)]
            turned_away = next(as_completed(clips)).result()
            assert (turned_away.status, turned_away.headers["Retry-After"]) == (503, "1")
            table.say("auction off Baltic")
            assert table.post("press", id="bid", button="dog")["state"]["pending"]["player"] == "dog"
            assert sum(clip.done() for clip in clips) == 1
        assert sorted(clip.result().status for clip in clips) == [200] * 8 + [503]


def test_a_recogniser_that_has_died_is_replaced(server):
    table = Table(server)
    table.listen(silence())
    os.kill(recogniser_of(server), signal.SIGKILL)
    answers = (table.listen(wav(BUY), request_id="again") for _ in range(2))
    assert next(answer for answer in answers if answer.status != 503).json["outcome"] == "done"


@pytest.mark.parametrize("command", ["dog passes go", "dog buys Baltic", "help"])
def test_the_bankers_own_voice_played_back_changes_nothing(server, command):
    table = Table(server)
    with server.follow(table.path, table.key) as events:
        next(events)
        said = table.say(command)
        next(events)
    route = f"{table.path.replace('/api', '/harness')}/aloud/{events.last}"
    pieces = []
    for piece in range(len(pieces_of(said["speech"], load_language()))):
        connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
        connection.request("GET", f"{route}/{piece}", headers={"Authorization": f"Bearer {table.key}"})
        pieces.append(connection.getresponse().read())
        connection.close()
    for piece in pieces[:2]:
        again = Table(server)  # so that the banker is still speaking, however long the voice took to start
        again.say(command)
        reply = again.listen(piece, "&player=dog").json
        assert (bool(reply["heard"]), reply["state"]["players"]) == (True, said["state"]["players"])
    assert server.call("GET", f"{route}/{len(pieces)}", table.key).status == 404
    assert server.call("GET", f"{route}/0", "wrong").status == 401


def test_the_voice_says_a_familys_own_sign_after_the_amount():
    assert pieces_of("Cat pays €1,500,000.", load_language()) == ["Cat pays 1,500,000 €."]


def test_the_voice_reads_amounts_and_abbreviations_in_words():
    speech = "Cat passes GO, and pays $1 on St. James Place, leaving $1,440. Say “buy B&O Railroad” or [[x]]."
    assert pieces_of(speech, load_language()) == [
        "Cat passes go,",
        "and pays 1 dollar on Saint James Place,",
        "leaving 1,440 dollars.",
        "Say buy B and O Railroad or x.",
    ]


def test_every_kind_of_file_gives_the_same_result_and_a_bad_file_stops_no_other(models, tmp_path):
    plain = wav(BUY)
    files = {
        "8k-8": wav(BUY, 8000, 1, "PCM_U8"),
        "8k-ulaw": wav(BUY, 8000, 1, "ULAW"),
        "44k-24-stereo": wav(BUY, 44_100, 2, "PCM_24"),
        "48k-32": wav(BUY, 48_000, 1, "PCM_32"),
        "float": wav(BUY, 16_000, 2, "FLOAT"),
        "extensible": wav(BUY, 48_000, 2, "PCM_24", "WAVEX"),
        "extensible-float": wav(BUY, 32_000, 1, "FLOAT", "WAVEX"),
        "chunks": plain[:12] + b"JUNK\3\0\0\0abc\0" + plain[12:36] + b"LIST\4\0\0\0data" + plain[36:] + b"id3 \2\0\0\0hi",
        **{f"unset-{size}": plain[:4] + struct.pack("<I", size) + plain[8:40] + struct.pack("<I", size) + plain[44:] for size in (0, 0x7FFFF000, 0xFFFFFFFF)},
        **{kind: encoded(kind, samples(BUY), RATE) for kind in KINDS},
    }  # fmt: skip
    for name, content in {**files, "cut": plain[:9000], "quiet": silence()}.items():
        (tmp_path / name).write_bytes(content)
    paths = [tmp_path / name for name in ("cut", "absent", "quiet", *files)]
    done = banker("listen", "--models", models, "--recogniser", "base", *paths)
    cut, absent, quiet, *heard = json_lines(done.stdout)
    assert {name: (line["intent"], line["slots"]) for name, line in zip(files, heard, strict=True)} == dict.fromkeys(
        files, ("Buy", {"player": "dog", "property": "baltic-avenue"})
    )
    assert (quiet["heard"], quiet["intent"], quiet["sure"]) == ("", None, False)
    assert ("cut off" in cut["error"], "No such file" in absent["error"]) == (True, True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 2)


def test_the_edition_gives_the_names(models, tmp_path):
    (tmp_path / "clip").write_bytes(wav("Green pays rent on the roller coaster."))
    done = banker("listen", "--models", models, "--edition", "junior-1990", tmp_path / "clip")
    assert json_lines(done.stdout)[0]["slots"] == {"player": "green", "property": "roller-coaster"}
    assert banker("listen", "--edition", "nonesuch", tmp_path / "clip").returncode == 2


@pytest.mark.parametrize(
    ("language", "words", "intent", "slots"),
    [
        ("ru-RU", "Покупаю Житную улицу.", "Buy", {"property": "mediterranean-avenue"}),
        ("ru-RU", "Заложить Рублёвское шоссе.", "Mortgage", {"property": "new-york-avenue"}),
        ("en-GB", "Pay rent on Whitechapel Road.", "PayRentOn", {"property": "baltic-avenue"}),
    ],
)
def test_the_language_gives_the_sentences(models, tmp_path, language, words, intent, slots):
    (tmp_path / "clip").write_bytes(wav(words))
    done = banker("listen", "--models", models, "--language", language, tmp_path / "clip")
    assert [(line["intent"], line["slots"]) for line in json_lines(done.stdout)] == [(intent, slots)]
