"""A classic evening as each format stored it: nothing is lost, and the books and undo reach back through all of it."""

import io
import json

import msgspec
import pytest

from skill.banker.banker import HOME_TABLE, Banker
from skill.banker.requests import Request, Say, Setup
from skill.ledger import archive
from skill.ledger.formats import FORMAT, Head
from skill.store.memory import MemoryStore
from testkit.paths import ROOT
from testkit.table import Table

HOST = "host"  # the table's key in formats 1 and 2, which also hold the key "cat" for that seat
EARLIER = [1, 2]
EVERY = range(1, FORMAT + 1)


def sample(version):
    return (ROOT / "tests" / "saved" / f"format-{version}.classic.jsonl").read_text("utf-8")


class Evening(Table):
    def __init__(self, version):
        store = MemoryStore()
        archive.import_table(store, io.StringIO(sample(version)), 0)
        super().__init__("", store=store)
        self.banker = Banker(store, self.session.clock)
        if version not in EARLIER:
            self.banker.open_table(HOME_TABLE, Setup(), HOST)

    def statement(self, player):
        """Each line's change and the balance after it, the oldest first."""
        page = self.banker.watching.books(HOME_TABLE, HOST, player)
        assert page.older is None
        return [(row.change, row.balance) for row in reversed(page.rows)]


def lost(stored, read, path=""):
    """The paths of whatever was stored and is not in what was read."""
    if isinstance(stored, dict):
        return [each for key in stored for each in lost(stored[key], read.get(key, {}), f"{path}.{key}")]
    if isinstance(stored, list) and len(stored) == len(read):
        return [each for pair in zip(stored, read, strict=True) for each in lost(*pair, path)]
    return [path] if stored and stored != read else []


@pytest.mark.parametrize("version", EVERY)
def test_every_stored_field_is_still_read(version):
    for record in map(json.loads, sample(version).splitlines()[1:]):
        shape = (archive.SHAPES | {"head": Head})[record["kind"]]
        read = msgspec.json.decode(json.dumps(record["body"]), type=shape)
        assert lost(record["body"], json.loads(msgspec.json.encode(read))) == []
        assert record["kind"] != "edition" or read.key == record["key"]


@pytest.mark.parametrize("version", EARLIER)
def test_an_earlier_game_keeps_its_board_its_keys_and_its_open_offer(version):
    evening = Evening(version)
    evening.do("penguin: yes")
    assert evening.streets("penguin") == ["baltic-avenue", "oriental-avenue"]
    evening.talk("how much is Baltic?\n< $70\nwho owns Granny Lane?\n< Maya")
    said = [evening.banker.handle(HOME_TABLE, Request(None, Say(words)), "cat") for words in ("pass go", "dog passes go")]  # fmt: skip
    assert ([reply.outcome for reply in said], evening.cash["cat"]) == (["done", "refused"], 1669)


@pytest.mark.parametrize("version", EARLIER)
def test_the_books_read_earlier_entries(version):
    evening = Evening(version)
    assert evening.statement("cat") == [(-70, 1430), (4, 1434), (-50, 1384), (-15, 1369)]
    assert evening.statement("penguin") == [(-90, 1410), (200, 1610)]  # one entry closed the auction and paid for GO
    evening.talk("how much rent has Granny Lane earned?\n< $50\npenguin: did I get my two hundred?\n< 5 moves ago")
    assert evening.banker.watching.worths(HOME_TABLE, HOST)["penguin"][::8] == [1500, 1710]


@pytest.mark.parametrize("version", EARLIER)
def test_an_earlier_move_is_taken_back_alone(version):
    evening = Evening(version)
    evening.talk("""
        undo Cat's purchase of Baltic
        < refused: Maya pays Cat $4 rent
        undo Penguin's purchase of Oriental
        < asked
        yes
        cat: undo my rent on Granny Lane
        < asked
        yes
    """)
    assert (evening.cash, evening.streets("penguin")) == ({"dog": 1056, "cat": 1419, "penguin": 1700}, [])


@pytest.mark.parametrize("version", EARLIER)
def test_undo_passes_over_an_earlier_board_and_name(version):
    evening = Evening(version)
    while evening.streets("dog"):
        last = evening.do("undo").say("repeat")
    assert "Maya" in last.speech
    evening.talk("how much is Baltic?\n< $70\ncat: buy Granny Lane\n< done")


@pytest.mark.parametrize("version", EVERY)
def test_undo_goes_back_to_the_start_and_redo_comes_all_the_way_forward(version):
    evening = Evening(version)
    states = [evening.state.players]
    while (reply := evening.say("undo")).outcome != "refused":
        if reply.speech.startswith("Undone"):  # and not an open question cancelled
            states.append(reply.state.players)
    assert {(player.cash, len(player.properties)) for player in states[-1].values()} == {(1500, 0)}
    for state in reversed(states[:-1]):
        assert evening.say("redo").state.players == state


@pytest.mark.parametrize("version", EARLIER)
def test_an_earlier_game_takes_deals_and_rules_that_came_after_it(version):
    evening = Evening(version)
    evening.talk("""
        penguin: no
        dog: lend Cat 200
        cat accepts
        snake eyes pay 100
        yes
        cat: snake eyes
        dog: pay rent on Baltic
        how much is Baltic?
        < $70
    """)
    assert evening.statement("cat")[-3:] == [(200, 1569), (100, 1669), (4, 1673)]


@pytest.mark.parametrize("version", EVERY)
def test_a_game_from_before_stories_were_kept_still_tells_one_and_its_winner_is_remembered(version):
    Evening(version).talk("""
        tell the story of the game
        < The biggest rent was
        end the game
        yes
        new game
        yes
        < won last time
    """)


def test_format_3_keeps_deals_rules_the_clock_and_what_was_undone():
    evening = Evening(3)
    evening.talk("""
        cat: what do I owe Maya?
        < 150 credits
        how much time is left?
        < 89 minutes
        how much rent has Boardwalk earned?
        < 2,000 credits
        t-rex: buy Vermont
        < refused: first lap
        redo
        < done: Maya pays
        penguin: pay rent on Baltic
        < for free
    """)
    assert evening.statement("cat")[-1] == (-2000, 850)
    Evening(3).talk("penguin: yes\n< done: half rent")
    Evening(3).talk("dog: cancel\nundo\nt-rex: what's my balance?\n< Ben has")
