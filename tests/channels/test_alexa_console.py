"""What the test panel sends and saves, and how `banker replay` repeats it."""

import json
import shutil
from datetime import UTC, datetime

import pytest

from skill.banker.banker import HOME_TABLE, Banker
from skill.banker.requests import BadRequest, Setup
from skill.channels.alexa import simulator
from skill.channels.alexa.console import Console, Line
from skill.cli import main
from skill.store.memory import MemoryStore

CARDS = ["dog takes a chance card", "cat takes a community chest card"] * 2
AUCTION = ["auction Baltic", "dog bids 20", "who owns Baltic"]


class Panel:
    """Its clock stands in for the machine's, which gives a request its timestamp."""

    def __init__(self, folder, monkeypatch, new_user=False, **setup):
        self.seconds, self.turns, self.new_user = 1_800_000_000, [], new_user
        monkeypatch.setattr(simulator, "datetime", self)
        banker = Banker(MemoryStore(), lambda: self.seconds)
        banker.open_table(HOME_TABLE, Setup(**{"edition": "classic", "players": ["dog", "cat"]} | setup))
        self.console, self.folder = Console(banker, folder), folder / "conversation"

    def now(self, zone):
        return datetime.fromtimestamp(self.seconds, UTC)

    def say(self, *lines):
        for text in lines:
            number = len(self.turns) + 1
            self.turns.append(
                self.console.send(Line(str(number), text, None, "conversation", number, None, self.new_user))
            )
        return self.turns[-1]


@pytest.fixture
def replay(capsys):
    def run(*files):
        status, (out, err) = main(["replay", *map(str, files)]), capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()], err

    return run


@pytest.mark.parametrize("new_user", [False, True])
def test_a_replay_has_the_same_music_cards_and_deadlines(tmp_path, monkeypatch, replay, new_user):
    panel = Panel(tmp_path, monkeypatch, new_user)
    assert "table-music.mp3" in json.dumps(panel.say("Alexa, open board game banker", "yes").response)
    if new_user:
        panel.say("classic", "no", "start a game with dog and cat")
    panel.say(*AUCTION[:2])
    panel.seconds += 400
    assert "baltic-avenue" in panel.say(AUCTION[2]).game.players["dog"].properties
    panel.say(*CARDS)
    assert replay(panel.folder) == (0, [turn.response for turn in panel.turns], "")


def test_one_request_is_replayed_after_the_earlier_ones_or_says_what_it_lacks(tmp_path, monkeypatch, replay):
    panel = Panel(tmp_path, monkeypatch)
    last, file = panel.say("dog buys Baltic", "cat pays rent on Baltic", CARDS[0]), panel.folder / "0003.json"
    status, responses, notes = replay(file, file)
    assert (status, responses, "0001.json to 0002.json go first" in notes) == (0, [last.response] * 2, True)
    status, responses, notes = replay(shutil.copy(file, tmp_path))
    assert (status, responses == [last.response], "needs its conversation's whole folder" in notes) == (0, False, True)
    (panel.folder / "table-before.jsonl").write_text("damaged")
    status, responses, notes = replay(file)
    assert (status, "table-before.jsonl cannot be read" in responses[0]["error"]) == (1, True)


@pytest.mark.parametrize("preface", ["Alexa, ", "alexa ", "Alexa, tell board game banker that "])
def test_the_words_are_what_an_echo_would_pass_on(tmp_path, monkeypatch, preface):
    turn = Panel(tmp_path, monkeypatch).say(f"{preface}Dog passed go, and bought Baltic.")
    assert turn.request["request"]["intent"]["slots"]["words"]["value"] == "dog passed go and bought baltic"


def test_a_table_in_a_language_that_alexa_lacks_is_refused(tmp_path, monkeypatch):
    with pytest.raises(BadRequest, match="ru-RU"):
        Panel(tmp_path, monkeypatch, language="ru-RU").say("привет")
