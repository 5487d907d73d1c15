import json
import subprocess
import sys

import pexpect
import pytest

from tests.speaker import envelope, heard_in, intent
from tests.tools import BANKER, banker, json_lines

PLAY = ("play", "--players", "dog,cat", "--json")


def test_json_gives_exactly_one_reply_for_each_line():
    lines = [
        "dog: buy Baltic Avenue",
        "",
        "/press cat",
        "/wait 10",
        "/wait soon",
        "/press",
        "/press hat",
        "/dance",
        "x" * 20_000,
        "/press x",
    ]
    done = banker(*PLAY, stdin="\n".join(lines))
    outcomes = [reply["outcome"] for reply in json_lines(done.stdout)]
    assert (done.returncode, done.stderr) == (0, "")
    assert outcomes == ["done", "not_understood", "answered", "answered", *["not_understood"] * 4, "refused", "done"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_script_saved_on_windows_plays_the_same(encoding):
    script = "Dog: I’m Zoë\ndog: buy Baltic\n"
    assert (
        banker(*PLAY, stdin=script.replace("\n", "\r\n").encode(encoding)).stdout == banker(*PLAY, stdin=script).stdout
    )


def test_the_same_seed_gives_the_same_game():
    games = [banker(*PLAY, "--seed", seed, stdin="dog: chance\ncat: train ride\n" * 3).stdout for seed in (7, 7, 8)]
    assert games[0] == games[1] != games[2]


def test_a_kept_game_resumes_where_it_stopped_with_its_own_rules(tmp_path):
    banker(*PLAY, "--data", tmp_path, "--rule", "starting-cash=900", stdin="auction off Baltic\n/press cat\n/wait 3")
    first, second = json_lines(banker(*PLAY, "--data", tmp_path, stdin="/wait 1\n/wait 6").stdout)
    assert first["state"]["pending"]["ends_in"] == 6
    assert second["state"]["players"]["cat"]["cash"] == 850


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play --edition deluxe", "deluxe"),
        ("play --language xx", "xx"),
        ("play --players dog", "at least 2"),
        ("play --players dog,hat", "hat"),
        ("play --rule free-money", "free-money"),
        ("play --rule one-undo=2", "no amount"),
        ("play --edition junior-1990 --rule no-auctions", "no-auctions"),
        ("play --board nowhere.csv", "nowhere.csv"),
        ("simulate --players 5", "2 to 4"),
        ("simulate --games 0", "--games"),
        ("board export deluxe", "deluxe"),
        ("play --seed many", "--seed"),
        ("play --loudly", "--loudly"),
        ("serve --port 99999", "99999"),
        ("serve --lan --unsigned-alexa", "--lan"),
        ("serve --public-url https://example.com --unsigned-alexa", "--public-url"),
        ("serve --public-url http://example.com", "https"),
        ("replay", "FILE"),
        ("dance", "dance"),
    ],
)
def test_a_bad_option_exits_2_with_one_line(arguments, cause):
    done = banker(*arguments.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n"), cause in done.stderr) == (2, "", 1, True)


@pytest.mark.parametrize("command", ["tables", "export", "delete home", "sweep --idle-days 1"])
def test_a_mistyped_data_folder_is_named_and_not_made(tmp_path, command):
    done = banker(*command.split(), "--data", tmp_path / "typo")
    assert (done.returncode, "typo" in done.stderr, list(tmp_path.iterdir())) == (1, True, [])


def test_a_new_data_folder_is_private(tmp_path):
    banker("play", "--data", tmp_path / "games")
    assert (tmp_path / "games").stat().st_mode & 0o777 == 0o700


def test_a_data_folder_that_cannot_be_made_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    done = banker("play", "--data", tmp_path / "file" / "games")
    assert (done.returncode, done.stderr.count("\n"), "games" in done.stderr) == (1, 1, True)


def test_play_loads_no_web_framework_or_cloud_sdk(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "skill", *PLAY, "--data", tmp_path]
    imports = subprocess.run(command, input="dog: buy Baltik", capture_output=True, text=True, check=True).stderr
    assert "rapidfuzz" in imports
    assert [name for name in ("flask", "werkzeug", "boto", "ask_sdk", "pydantic") if name in imports] == []


def test_replay_takes_each_file_as_a_new_request_and_reports_bad_ones(tmp_path):
    files = [tmp_path / name for name in ("start", "go", "broken", "missing", "go")]
    files[0].write_text(json.dumps(envelope(intent("Start", player="dog", second="cat"))), "utf-16")
    files[1].write_text(json.dumps(envelope(intent("PassGo", player="dog"))), "utf-8-sig")
    files[2].write_text("{")
    done = banker("replay", *files)
    responses = json_lines(done.stdout)
    assert (done.returncode, ["error" in response for response in responses]) == (1, [False, False, True, True, False])
    assert "$1,900" in heard_in(responses[-1]["response"]).speech


def test_at_a_keyboard_there_is_colour_history_a_table_and_announcements_on_time():
    environment = {"TERM": "xterm-256color", "PROMPT_TOOLKIT_NO_CPR": "1", "LANG": "C.UTF-8"}
    terminal = pexpect.spawn(BANKER, ["play", "--players", "dog,cat"], env=environment, encoding="utf-8", timeout=30)

    def enter(keys, *expected):
        terminal.expect_exact("\x1b[?2004h")  # the prompt is ready
        terminal.send(keys + "\r")
        for words in expected:
            terminal.expect_exact(words)

    enter("dog: pass go", "\x1b[1;32mDog passes GO", "Cash", "$1,700")
    enter("\x1b[A", "$1,900")
    enter("dog: call me [b]Max", "[b]Max (Dog)")
    enter("auction off Baltic", "Last chance")
    terminal.sendeof()
    terminal.expect(pexpect.EOF)
    terminal.close()
    assert terminal.exitstatus == 0
