"""The contract that every store keeps, and stored data that must go on opening."""

import sqlite3
from contextlib import closing

import pytest

from skill.ledger.store import Conflict, Write
from skill.store.memory import MemoryStore
from skill.store.sqlite import SqliteStore
from tests.tools import ROOT, banker, json_lines


@pytest.fixture(params=["memory", "sqlite"])
def store(request, tmp_path):
    if request.param == "memory":
        yield MemoryStore()
    else:
        with closing(SqliteStore(tmp_path / "db")) as sqlite:
            yield sqlite


def test_a_write_is_read_back_under_its_own_table(store):
    awkward = "'; DROP TABLE heads; --\x00é"
    store.append("one", Write(1, b"head", b"entry", (awkward, b"receipt"), (("key", b"edition"),)))
    store.append("one", Write(2, b"newer", b"second"))
    assert store.load("one", awkward) == (b"newer", b"receipt")
    assert store.load("one", awkward[:-1]) == store.load("one", None) == (b"newer", None)
    assert (store.entry("one", 1), store.edition("one", "key")) == (b"entry", b"edition")
    assert store.load("two", awkward) == (None, None)


@pytest.mark.parametrize(("number", "request_id"), [(1, "new"), (3, "new"), (2, "used")])
def test_a_stale_number_or_a_used_id_writes_nothing(store, number, request_id):
    store.append("one", Write(1, b"head", b"entry", ("used", b"receipt")))
    with pytest.raises(Conflict):
        store.append("one", Write(number, b"lost", b"lost", (request_id, b"lost")))
    assert (store.load("one", "used"), store.load("one", "new")) == ((b"head", b"receipt"), (b"head", None))
    store.append("one", Write(2, b"head", b"second"))
    assert store.entry("one", 2) == b"second"


def restore(sample, folder):
    with closing(sqlite3.connect(folder / "banker.sqlite3")) as db:
        db.executescript((ROOT / "tests" / "saved" / sample).read_text("utf-8"))


def test_a_game_saved_in_format_1_opens_whole(tmp_path):
    restore("format-1.sql", tmp_path)
    lines = ["repeat", "cat: Baltic", *["undo"] * 20]
    replies = json_lines(banker("play", "--data", tmp_path, "--json", stdin="\n".join(lines)).stdout)
    opened, settled, start = replies[0], replies[1], replies[-1]
    assert opened["speech"].endswith("Cat, which street will you give Maya to clear your debt?")
    assert opened["state"]["players"]["dog"]["properties"]["boardwalk"]["hotel"]
    assert "baltic-avenue" in settled["state"]["players"]["dog"]["properties"]
    assert (start["outcome"], [player["cash"] for player in start["state"]["players"].values()]) == (
        "refused",
        [1400, 1400],
    )


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("PRAGMA user_version = 99", "newer"),
        ("UPDATE heads SET body = CAST(json_set(CAST(body AS TEXT), '$.format', 99) AS BLOB)", "newer"),
        ("UPDATE heads SET body = CAST('{' AS BLOB)", "damaged"),
    ],
)
def test_a_newer_or_damaged_game_is_refused_and_left_alone(tmp_path, damage, cause):
    restore("format-1.sql", tmp_path)
    with closing(sqlite3.connect(tmp_path / "banker.sqlite3", isolation_level=None)) as db:
        db.execute(damage)
        before = list(db.iterdump())
        done = banker("play", "--data", tmp_path, stdin="undo")
        assert (done.returncode, done.stderr.count("\n"), cause in done.stderr) == (1, 1, True)
        assert list(db.iterdump()) == before


def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    file = tmp_path / "banker.sqlite3"
    file.write_text("Dear diary" * 100)
    done = banker("play", "--data", tmp_path)
    assert (done.returncode, "not a database" in done.stderr, file.read_text()) == (1, True, "Dear diary" * 100)
