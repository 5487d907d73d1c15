"""Racing clients and failing stores, on SQLite and on DynamoDB."""

import itertools
import json
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from skill.banker.banker import Banker
from skill.banker.requests import Request, Say, Setup
from skill.channels.alexa.skill import AlexaSkill
from skill.language.names.vocabulary import Vocabulary
from skill.language.replies.wording import Wording
from skill.language.understanding import understand as understanding
from skill.ledger import archive, effort
from skill.ledger.errors import StoreUnavailable, WrongCode, WrongKey
from skill.ledger.formats import Key
from skill.ledger.store import Record, Retry, Unanswered
from skill.store import dynamodb_client
from skill.store.memory import MemoryStore
from testkit.alexa import envelope, heard_in, intent
from tests.support.api import Api
from tests.support.dynamodb_proxy import DENIED, THROTTLED, cancelled

TWO = Setup(players=["dog", "cat"])
DAY = 86_400


def cash(banker, table):
    return banker.look(table).reply.state.players["dog"].cash


def test_8_clients_sending_25_commands_each_lose_none_and_apply_none_twice(connect):
    """Each has its own connection, as on Lambda. One that is told to try again does, with the same id."""
    bankers = [Banker(connect()) for _ in range(8)]
    table, key = bankers[0].create_table(TWO)

    def send(banker, request_id):
        for _ in range(100):
            try:
                return banker.handle(table, Request(request_id, Say("dog passes go")), key).version
            except StoreUnavailable:
                pass
        raise AssertionError("never got through")

    with ThreadPoolExecutor(8) as pool:
        versions = pool.map(lambda client: [send(bankers[client], f"{client}-{n}") for n in range(25)], range(8))
        assert sorted(itertools.chain(*versions)) == list(range(1, 201))
    assert cash(bankers[0], table) == 1500 + 200 * 200


class Crash(Exception):
    pass


class Faulty:
    """A store that fails at its nth call, before or after making it."""

    def __init__(self, store, nth, after, error):
        self.store, self.calls_left, self.after, self.error = store, nth, after, error

    def __getattr__(self, name):
        def call(*arguments):
            self.calls_left -= 1
            if self.calls_left == 0 and not self.after:
                raise self.error
            result = getattr(self.store, name)(*arguments)
            if self.calls_left == 0:
                raise Unanswered() if name == "append" and self.error is Retry else self.error
            return result

        return call


@pytest.mark.parametrize("error", [Retry, Crash], ids=["passing", "crash"])
@pytest.mark.parametrize("after", [False, True], ids=["before", "after"])
@pytest.mark.parametrize(("words", "result"), [("dog passes go", 1640), ("undo", 1500)])
def test_a_fault_at_any_store_call_leaves_the_command_whole_or_absent(store, words, result, after, error):
    banker = Banker(store)
    for nth in itertools.count(1):
        table, _ = banker.create_table(TWO)
        for setup in ("Oriental costs 90", "yes", "dog buys Baltic"):  # so that the edition must be read too
            banker.handle(table, Request(None, Say(setup)))
        before, faulty, request = (
            len(list(store.dump(table))),
            Faulty(store, nth, after, error),
            Request("once", Say(words)),
        )
        try:
            assert Banker(faulty).handle(table, request).outcome == "done"
        except Crash:
            assert (cash(banker, table), len(list(store.dump(table)))) in ((1440, before), (result, before + 2))
        banker.handle(table, request)
        assert (cash(banker, table), len(list(store.dump(table)))) == (result, before + 2)
        if faulty.calls_left > 0:
            break
    assert nth > 3


def test_idle_tables_are_swept_but_not_one_that_is_used_meanwhile(store):
    now = [10 * DAY]
    banker = Banker(store, lambda: now[0])
    idle, woken = banker.create_table(TWO)[0], banker.create_table(TWO)[0]
    now[0] += 31 * DAY
    listed = list(store.tables())
    banker.handle(woken, Request(None, Say("dog passes go")))
    store.tables = lambda: iter(listed)
    assert archive.sweep(store, 30, now[0], lambda: False) == 0
    assert archive.sweep(store, 30, now[0]) == 1
    assert (list(store.dump(idle)), cash(banker, woken)) == ([], 1700)


def test_a_command_is_one_read_and_one_write_even_in_a_new_process_and_a_retry_only_reads(proxy):
    table, key = Banker(proxy.store).create_table(Setup("classic", players=["dog", "cat"], rules=["double-go"]))
    proxy.calls.clear()
    for _ in range(2):
        Banker(proxy.store).handle(table, Request("once", Say("dog buys Baltic")), key)
    assert proxy.calls == ["BatchGetItem", "TransactWriteItems", "BatchGetItem", "GetItem"]


@pytest.mark.parametrize(
    "script",
    [
        [THROTTLED],
        [(200, {"Responses": {}, "UnprocessedKeys": {"ledger": {"Keys": []}}})],
        ["drop"],
        ["pass", cancelled("TransactionConflict")],
        ["pass", cancelled("ThrottlingError")],
        ["pass", (500, {"__type": "#InternalServerError"})],
        ["pass", "drop"],
        ["pass", "lose the answer"],
    ],
    ids=str,
)
@pytest.mark.parametrize("request_id", ["once", None])
def test_a_passing_fault_of_dynamodb_is_ridden_out(proxy, script, request_id):
    banker = Banker(proxy.store)
    table, _ = banker.create_table(TWO)
    proxy.script = [*script, "pass"]
    assert banker.handle(table, Request(request_id, Say("dog passes go"))).outcome == "done"
    assert cash(banker, table) == 1700


@pytest.mark.parametrize(
    ("script", "words", "kept"),
    [
        (["drop"], "nothing has changed", False),
        (["pass", DENIED], "nothing has changed", False),
        (["pass", cancelled("ValidationError")], "nothing has changed", False),
        (["pass", "lose the answer", "drop"], "can't tell", True),
        (["pass", "drop"], "can't tell", False),
    ],
    ids=str,
)
def test_when_dynamodb_stays_down_the_banker_says_what_it_knows(proxy, script, words, kept):
    skill = AlexaSkill(Banker(proxy.store))

    def say(request):
        return heard_in(skill.respond(json.dumps(envelope(request)).encode())["response"]).speech

    say(intent("Start", player="dog", second="cat"))
    proxy.script = script
    assert words in say(intent("PassGo", player="dog"))
    proxy.script = ["pass"]
    assert ("$1,700" in say(intent("Balance", player="dog"))) is kept


@pytest.fixture
def impatient(monkeypatch):
    """Each pause between attempts counts as a second, and takes no time."""
    clock = SimpleNamespace(now=0)
    clock.monotonic, clock.sleep = lambda: clock.now, lambda _: setattr(clock, "now", clock.now + 1)
    monkeypatch.setattr(effort, "time", clock)


OUTAGES = [[THROTTLED], ["lose the answer", "drop"], ["lose the answer", "pass"]]


@pytest.mark.parametrize(
    ("outage", "named"), [*((each, {}) for each in OUTAGES), (OUTAGES[1], {"id": "x" * 16})], ids=str
)
def test_whichever_call_fails_a_code_lets_exactly_one_device_in(proxy, impatient, outage, named):
    api = Api(proxy.store)
    devices = Banker(proxy.store).devices
    for good_calls in itertools.count():
        api.now += 60
        code, before = (
            api.call("post", "/api/tables/{id}/codes", api.key, {}).json["code"],
            len(devices.listed(api.table, api.key)),
        )
        proxy.script = [*["pass"] * good_calls, *outage]
        answer = api.call("post", "/api/pair", None, {"code": code, **named})
        outage_met, proxy.script = len(proxy.script) < len(outage) or answer.status_code == 503, ["pass"]
        if answer.status_code == 503:
            if "Nothing has changed" in answer.json["detail"]:
                assert len(devices.listed(api.table, api.key)) == before
            answer = api.call("post", "/api/pair", None, {"code": code, **named})
        assert api.call("get", "/api/tables/{id}", answer.json["key"]).status_code == 200
        assert api.call("post", "/api/pair", None, {"code": code}).status_code == 401
        assert len(devices.listed(api.table, api.key)) == before + 1
        if not outage_met:
            break
    assert good_calls > 5


@pytest.mark.parametrize("outage", OUTAGES[:2], ids=str)
def test_a_speaker_whose_link_may_not_have_been_stored_can_give_the_code_again(proxy, impatient, outage):
    banker = Banker(proxy.store)
    skill, table = AlexaSkill(banker), banker.create_table(TWO)

    def say(name, **slots):
        proxy.calls.clear()
        return heard_in(skill.respond(json.dumps(envelope(intent(name, **slots))).encode())["response"]).speech

    say("JoinTable", code=banker.devices.issue_code(*table, Key()))
    before_the_write = ["pass"] * proxy.calls.index("TransactWriteItems")
    say("LeaveTable")
    code = banker.devices.issue_code(*table, Key())
    proxy.script = [*before_the_write, *outage]
    assert ("nothing has changed" if outage == [THROTTLED] else "can't tell") in say("JoinTable", code=code)
    proxy.script = ["pass"]
    assert "has joined" in say("JoinTable", code=code)
    with pytest.raises(WrongCode):
        banker.devices.pair(code, "another")


def test_the_waits_add_up_to_less_than_a_speaker_allows():
    assert effort.PATIENCE + dynamodb_client.CONNECT_SECONDS + dynamodb_client.READ_SECONDS < 4.5


@pytest.mark.parametrize("calls", [1, 3, 5])
@pytest.mark.parametrize("then", ["sweep", "play"])
def test_a_removal_that_is_cut_short_shows_nothing_and_is_finished_later(proxy, calls, then):
    store, banker = proxy.store, Banker(proxy.store, lambda: 100 * DAY)
    store.restore(
        "old", iter([Record("head", "99", b"{}"), *(Record("entry", str(n), b"{}") for n in range(1, 100))]), 0
    )
    proxy.script = [*["pass"] * calls, DENIED]
    with pytest.raises(StoreUnavailable) as failure:
        store.delete("old", DAY)
    assert "Nothing has changed" not in str(failure.value)
    proxy.script = ["pass"]
    with pytest.raises(WrongKey):
        banker.look("old")
    assert list(store.dump("old")) == []
    if then == "sweep":
        assert (archive.sweep(store, 30, 100 * DAY), list(store.tables())) == (1, [])
    banker.open_table("old", TWO)
    assert len(list(store.dump("old"))) == 3


@pytest.mark.parametrize("language", ["en-US", "ru-RU"])
def test_only_waiting_for_the_store_can_time_out(monkeypatch, language):
    """A minute passes wherever the banker is at work, and no time in the store."""
    clock = SimpleNamespace(now=0, sleep=lambda _: None)
    clock.monotonic = lambda: clock.now
    monkeypatch.setattr(effort, "time", clock)

    def slowly(work):
        def slow(*arguments, **named):
            clock.now += 60
            return work(*arguments, **named)

        return slow

    for owner, name in ((understanding, "understand"), (Wording, "say"), (Vocabulary, "__init__")):
        monkeypatch.setattr(owner, name, slowly(getattr(owner, name)))
    banker = Banker(MemoryStore())
    table, _ = banker.create_table(Setup(players=["dog", "cat"], language=language))
    words = {"en-US": "dog buys Baltic", "ru-RU": "Шарик покупает Житную"}[language]
    assert banker.handle(table, Request("1", Say(words))).outcome == "done"
    assert clock.now >= 180


def test_other_commands_go_ahead_while_words_are_being_understood(store, monkeypatch):
    banker, understand, heard = Banker(store), understanding.read_clauses, []
    table, _ = banker.create_table(TWO)

    banker.handle(table, Request("0", Say("cat passes go")))

    def interrupted(text, *arguments):
        heard.append(text)
        if text == "dog buys Baltic":
            assert banker.handle(table, Request("2", Say("dog passes go"))).outcome == "done"
        return understand(text, *arguments)

    monkeypatch.setattr(understanding, "read_clauses", interrupted)
    assert banker.handle(table, Request("1", Say("dog buys Baltic"))).state.players["dog"].cash == 1640
    assert heard == ["dog buys Baltic", "dog passes go"]
