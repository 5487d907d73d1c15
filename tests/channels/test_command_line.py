import codecs
import json
import os
import re
import subprocess
import sys

import pexpect
import pytest

from skill import __version__
from skill.banker.requests import Setup
from skill.boards.faults import board_words
from skill.channels.terminal.session import Session
from skill.channels.terminal.words import terminal_words
from skill.language.pack import language_codes, load_language
from skill.store.memory import MemoryStore
from testkit.alexa import envelope, heard_in, intent
from testkit.paths import BANKER, ROOT
from tests.support.tools import banker, json_lines

PLAY = ("play", "--players", "dog,cat", "--json")
RUSSIAN = ("play", "--language", "ru-RU", "--players", "Шарик,барсик")
COMMANDS = ["serve", "play", "replay", "listen", "simulate", "board export", "board check", "button"]
COMMANDS += ["tables", "export", "import", "delete", "sweep"]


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


@pytest.mark.parametrize("encoding", ["cp866", "utf-16"])
def test_a_live_pipe_is_answered_line_by_line(encoding):
    encoder = codecs.getincrementalencoder(encoding)()
    with subprocess.Popen([BANKER, *RUSSIAN, "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
        for line, outcome in [("/wait 1", "answered"), ("закончить игру", "asked"), ("Да", "done")]:
            game.stdin.write(encoder.encode(f"{line}\r\n"))
            game.stdin.flush()
            assert json.loads(game.stdout.readline())["outcome"] == outcome


def test_the_same_seed_gives_the_same_game():
    games = [
        banker(*PLAY, "--seed", seed, stdin="dog: chance\ncat: train ride\n" * 3, fresh=True).stdout
        for seed in (7, 7, 8)
    ]
    assert games[0] == games[1] != games[2]


def test_a_kept_game_resumes_where_it_stopped_with_its_own_rules(tmp_path):
    banker(*PLAY, "--data", tmp_path, "--rule", "starting-cash=900", stdin="auction off Baltic\n/press cat\n/wait 3")
    first, second = json_lines(banker(*PLAY, "--data", tmp_path, stdin="/wait 1\n/wait 6").stdout)
    assert first["state"]["pending"]["ends_in"] == 6
    assert second["state"]["players"]["cat"]["cash"] == 850


def test_a_resumed_game_opens_with_its_debt():
    store, setup = MemoryStore(), Setup("classic", players=("dog", "cat"))
    session = Session(store, setup)
    for line in ("dog buys Boardwalk", "dog pays cat 1200", "who owns Baltic"):
        session.enter(line)
    assert "Dog still owes Cat $1,200. Dog, " in Session(store, setup).greeting()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play --edition deluxe", "deluxe"),
        ("play --language xx", "xx"),
        ("play --edition clasic", "Did you mean classic?"),
        ("board export junior-2012", "Did you mean junior-2013?"),
        ("serve --language en-UK", "Did you mean en-"),
        ("simulate --language russian", "Did you mean ru-RU?"),
        ("listen --language русский a.wav", "Did you mean ru-RU?"),
        ("play --language ru --players Шарик,Мурзилка", "cat (Барсик)"),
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


@pytest.mark.parametrize("command", ["play", "serve --no-browser --port 0"])
def test_a_data_folder_that_cannot_be_made_or_written_gets_one_line(tmp_path, command):
    (tmp_path / "file").touch()
    (tmp_path / "locked").mkdir(0o500)
    locked = "/proc" if os.geteuid() == 0 else tmp_path / "locked"  # root ignores a folder's mode
    for folder in (tmp_path / "file", tmp_path / "file" / "games", locked):
        done = banker(*command.split(), "--data", folder)
        assert (done.returncode, done.stdout) == (1, "")
        assert re.fullmatch(f"banker: Cannot keep games in {folder}: .+ --data.\n", done.stderr)


def test_the_version_and_every_commands_help_agree_with_the_manual():
    manual = "".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
    assert banker("--version").stdout == f"banker {__version__}\n"
    assert re.findall(r"^    (\w+) ", banker("--help").stdout, re.MULTILINE) == list(dict.fromkeys(each.split()[0] for each in COMMANDS))  # fmt: skip
    for command in COMMANDS:
        done = banker(*command.split(), "--help")
        assert (done.returncode, done.stdout.startswith(f"usage: banker {command} ")) == (0, True)
        assert [option for option in re.findall(r"^  (--[\w-]+)", done.stdout, re.MULTILINE) if option not in manual] == []  # fmt: skip


@pytest.mark.parametrize(
    ("written", "street"), [("ru", "Житная"), ("ru_RU.UTF-8", "Житная"), ("en-gb", "Mayfair"), ("EN", "Baltic")]
)
def test_a_language_may_be_written_as_a_locale(written, street):
    assert street in banker("board", "export", "classic", "--language", written).stdout


def test_in_russian_a_token_goes_by_its_name_or_its_id():
    lines = ["Шарик: купить Житную", "cat: купить Нагатинскую", "/press Шарик", "/нажать барсик", "/press dog", "/ждать 9", "/нажать отмена"]  # fmt: skip
    replies = json_lines(banker(*RUSSIAN, "--json", stdin="\n".join(lines)).stdout)
    assert [reply["floor"] for reply in replies[2:5]] == ["dog", "cat", "dog"]
    assert [reply["outcome"] for reply in replies if reply["outcome"] == "not_understood"] == []
    assert [list(player["properties"]) for player in replies[1]["state"]["players"].values()] == [["mediterranean-avenue"], ["baltic-avenue"]]  # fmt: skip
    said = banker(*RUSSIAN, stdin="/press шляпа\n/танец\nвыход\nШарик: купить Житную").stdout
    assert (said.count("\n"), re.findall("[a-zA-Z]+", said)) == (3, [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251", "cp866"])
def test_a_russian_script_saved_on_windows_plays_the_same(encoding):
    script = "Шарик: меня зовут Алёна\nАлёна: купить Житную\nзакончить игру\nнет\nЗАКОНЧИТЬ ИГРУ\nда\n"
    played = banker(*RUSSIAN, "--json", stdin=script.replace("\n", "\r\n").encode(encoding)).stdout
    assert played == banker(*RUSSIAN, "--json", stdin=script).stdout
    assert json_lines(played)[-1]["state"]["over"]


@pytest.mark.parametrize(
    ("settings", "written_in"),
    [
        ({"PYTHONIOENCODING": "cp1251"}, "cp1251"),
        ({"PYTHONIOENCODING": "cp866"}, "cp866"),
        ({"PYTHONIOENCODING": "cp1252"}, "utf-8"),
        ({"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}, "utf-8"),
    ],
)
def test_russian_stays_readable_in_any_encoding_of_the_output(settings, written_in):
    def printed(*arguments, stdin=""):
        done = subprocess.run([BANKER, *arguments], input=stdin.encode(), env=settings, capture_output=True, check=True)
        return done.stdout.decode(written_in)

    said = printed(*RUSSIAN, stdin="Шарик: купить Житную\nБарсик: помощь")
    assert re.search(r"Шарик покупает Житную улицу за 60\s(₽|руб)", said)
    assert "?" not in re.sub(r"\w\?", "", said)
    report = printed("simulate", "--language", "ru", "--games", "3", "--edition", "classic")
    assert ("Ленинградская железная дорога" in report, re.findall("[a-zA-Z?]+", report)) == (True, [])


def test_a_russian_board_comes_back_as_russian_excel_saves_it(tmp_path):
    plain = banker("board", "export", "classic", "--language", "ru").stdout
    for_excel = banker("board", "export", "classic", "--language", "ru", "--excel").stdout
    heading, _, deeds = for_excel.partition("\n")
    assert heading.startswith("\N{BYTE ORDER MARK}код;название;цена;рента;рента с 1 домом;")
    assert deeds == plain.replace(",", ";").partition("\n")[2]
    edited = for_excel[1:].replace("Житная улица;60", "Улица Ёлкина;1\xa0200,00 р.").replace("название;цена", "Название;Цена")  # fmt: skip
    file = tmp_path / "поле.csv"
    for encoding in ("cp1251", "cp866", "utf-16"):
        file.write_bytes(edited.replace("\n", "\r\n").encode(encoding))
        assert banker("board", "check", file, "--language", "ru").stdout == plain.replace("Житная улица,60", "Улица Ёлкина,1200")  # fmt: skip
    assert "Улицу Ёлкина".lower() in banker(*RUSSIAN, "--board", file, stdin="Шарик: купить улицу Ёлкина").stdout.lower()  # fmt: skip
    for data, fault in [
        (plain.encode("cp1252", "replace"), "пропали буквы"),
        (edited.replace("1\xa0200,00 р.", "2 млн").encode(), "Строка 2: в столбце „цена“ стоит „2 млн“"),
    ]:
        file.write_bytes(data)
        assert fault in banker("board", "check", file, "--language", "ru").stderr


@pytest.mark.parametrize("code", language_codes())
def test_every_language_has_the_words_of_the_terminal_and_of_board_files(code):
    def keys(language):
        terminal, board = terminal_words(language), board_words(language)
        return [table.keys() for table in (terminal.commands, terminal.buttons, board.columns, board.faults)]

    assert keys(load_language(code)) == keys(load_language())


def test_the_simulator_runs_where_processes_are_spawned_and_not_forked():
    arguments = ["simulate", "--games", "60", "--max-turns", "30", "--seed", "1", "--json"]
    script = f"import multiprocessing as m, skill.cli; m.set_start_method('spawn'); skill.cli.main({arguments})"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == banker(*arguments).stdout


def test_play_loads_no_web_framework_or_cloud_sdk(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "skill", *PLAY, "--data", tmp_path]
    imports = subprocess.run(command, input="dog: buy Baltik", capture_output=True, text=True, check=True).stderr
    assert "rapidfuzz" in imports
    heavy = ("flask", "werkzeug", "boto", "ask_sdk", "pydantic", "charset_normalizer", "calamine")
    assert [name for name in heavy if name in imports] == []


def test_replay_takes_each_file_as_a_new_request_and_reports_bad_ones(tmp_path):
    files = [tmp_path / name for name in ("start", "go", "broken", "missing", "go")]
    files[0].write_text(json.dumps(envelope(intent("Start", player="dog", second="cat"))), "utf-16")
    files[1].write_text(json.dumps(envelope(intent("PassGo", player="dog"))), "utf-8-sig")
    files[2].write_text("{")
    done = banker("replay", *files)
    responses = json_lines(done.stdout)
    assert (done.returncode, ["error" in response for response in responses]) == (1, [False, False, True, True, False])
    assert "twice in a row" in heard_in(responses[-1]["response"]).speech


def keyboard(*arguments):
    environment = {"TERM": "xterm-256color", "PROMPT_TOOLKIT_NO_CPR": "1", "LANG": "C.UTF-8"}
    return pexpect.spawn(BANKER, list(arguments), env=environment, encoding="utf-8", timeout=30)


def enter(terminal, keys, *expected):
    terminal.expect_exact("\x1b[?2004h")  # the prompt is ready
    terminal.send(keys + "\r")
    for words in expected:
        terminal.expect_exact(words)


def exit_status(terminal):
    terminal.expect(pexpect.EOF)
    terminal.close()
    return terminal.exitstatus


def test_at_a_keyboard_there_is_colour_history_a_table_and_announcements_on_time():
    terminal = keyboard("play", "--players", "dog,cat")
    enter(terminal, "dog: pass go", "\x1b[1;32mDog passes GO", "Cash", "$1,700")
    enter(terminal, "\x1b[A", "$1,900")
    enter(terminal, "dog: call me [b]Max", "[b]Max (Dog)")
    enter(terminal, "auction off Baltic", "Last chance")
    terminal.sendeof()
    assert exit_status(terminal) == 0


def test_at_a_russian_keyboard_tab_the_table_and_quitting_are_russian():
    terminal = keyboard(*RUSSIAN)
    terminal.expect_exact("\x1b[?2004h")
    terminal.send("Шарик: купить нагат\t")
    terminal.expect_exact("инская")
    terminal.send("\r")
    for words in ("Шарик покупает Нагатинскую улицу", "Игрок", "Нагатинская улица"):
        terminal.expect_exact(words)
    enter(terminal, "Выход")
    assert exit_status(terminal) == 0
