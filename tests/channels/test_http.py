import json

import openapi_spec_validator
import pytest

from skill.boards.exporting import export
from skill.editions.catalogue import edition_ids, load_edition
from skill.language.pack import load_language
from skill.store.sqlite import SqliteStore
from testkit.alexa import envelope
from tests.support.api import HOST, Api


@pytest.fixture
def api(tmp_path):
    store = SqliteStore(tmp_path / "db")
    yield Api(store)
    store.close()


def test_the_description_is_valid_and_covers_the_public_routes(api):
    openapi_spec_validator.validate(api.description)
    rules = {
        rule.rule.replace("<table_id>", "{id}").replace("<secret>", "{secret}")
        for rule in api.client.application.url_map.iter_rules()
    }
    assert {rule for rule in rules if not rule.startswith(("/harness", "/static"))} - {"/", "/seat"} == api.description[
        "paths"
    ].keys()
    assert api.call("get", "/healthz", None).json == {"status": "ok"}


def test_the_reply_has_the_documented_shape(api):
    reply = api.say("buy Baltic Avenue", player="dog")
    assert (reply["outcome"], reply["speech"]) == ("done", "Dog buys Baltic Avenue for $60. Dog has $1,440 left.")
    assert reply["state"] | {"players": None} == {
        "edition": "voice-banking", "guided": False, "brief": False, "rules": [],
        "started": True, "over": False, "winners": [], "pot": 0, "turn": None, "players": None, "pending": None,
    }  # fmt: skip
    assert reply["state"]["players"]["dog"] == {
        "name": None, "seat": 1, "cash": 1440, "position": None, "in_jail": False, "jail_cards": 0, "bankrupt": False, "computer": False,
        "properties": {"baltic-avenue": {"houses": 0, "hotel": False, "mortgaged": False}},
    }  # fmt: skip
    assert api.look() == {"version": reply["version"], "state": reply["state"]}


def test_a_repeated_id_gets_the_first_reply_and_other_content_is_a_conflict(api):
    first = api.say("dog passes go", id="once")
    api.say("undo")
    assert api.say("dog passes go", id="once") == first
    assert api.post("say", id="once", text="cat passes go").status_code == 409
    assert api.post("press", id="once", button="x").status_code == 409
    assert api.cash("dog") == 1500


def test_an_id_belongs_to_its_table(api):
    api.say("dog passes go", id="same")
    other = Api(api.store)
    assert other.say("cat passes go", id="same")["outcome"] == "done"
    assert other.call("get", "/api/tables/{id}", api.key).status_code == 401


def test_a_late_press_is_refused_but_a_late_retry_gets_its_first_reply(api):
    api.say("auction off Baltic")
    assert api.press("dog", age_ms=2001)["outcome"] == "refused"
    bid = api.press("dog", id="bid", age_ms=2000)
    assert bid["speech"] == "Dog bids $50."
    assert api.press("dog", id="bid", age_ms=9000) == bid


def test_a_get_settles_what_is_due(api):
    api.say("auction off Baltic")
    version = api.press("cat")["version"]
    api.now += 4
    assert (api.look()["version"], api.look()["state"]["pending"]["ends_in"]) == (version, 6)
    api.now += 6
    assert (api.look()["version"], api.cash("cat")) == (version + 1, 1450)


def test_a_numbered_button_stays_with_its_seat(api):
    assert [api.press(button)["floor"] for button in (1, "2")] == ["dog", "cat"]
    table = api.call("post", "/api/tables", HOST, {}).json
    api.table, api.key = table["id"], table["key"]
    assert [api.press(button)["floor"] for button in (3, 3, "t-rex", 1, 4)] == ["cat", "cat", "t-rex", "t-rex", "dog"]


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("say", b"{", "JSON"),
        ("say", b"\xff", "JSON"),
        ("say", b"[" * 100_000, "JSON"),
        ("say", b'{"id": "a", "text": "\\ud800"}', "JSON"),
        ("say", b"[]", "object"),
        ("say", {"text": "dog passes go"}, "id"),
        ("say", {"id": "", "text": "dog passes go"}, "id"),
        ("say", {"id": "x" * 129, "text": "dog passes go"}, "128"),
        ("say", {"id": 7, "text": "dog passes go"}, "id"),
        ("say", {"id": "a", "text": ["dog passes go"]}, "text"),
        ("say", {"id": "a", "text": "dog passes go".ljust(501)}, "500"),
        ("say", {"id": "a", "text": "pass go", "player": "thimble"}, "thimble"),
        ("say", {"id": "a", "text": "pass go", "plyer": "dog"}, "plyer"),
        ("press", {"id": "a", "button": "thimble"}, "thimble"),
        ("press", {"id": "a", "button": 5}, "1 to 4"),
        ("press", {"id": "a", "button": True}, "button"),
        ("press", {"id": "a", "button": "dog", "age_ms": -1}, "age_ms"),
        ("keys", {"player": "thimble"}, "thimble"),
        ("keys", {"press_only": "yes"}, "press_only"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_body_is_a_400_that_names_the_cause(api, route, body, cause):
    before = api.look()
    response = api.call("post", "/api/tables/{id}/" + route, api.key, body)
    assert (response.status_code, cause in response.json["detail"]) == (400, True)
    assert api.look() == before


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ({"edition": "../x"}, "voice-banking"),
        ({"language": "xx"}, "en-US"),
        ({"players": ["dog"]}, "at least 2"),
        ({"players": ["dog", "dog"]}, "twice"),
        ({"players": "dog,cat"}, "players"),
        ({"rules": ["free-money"]}, "free-money"),
        ({"rules": ["starting-cash=lots"]}, "amount"),
        ({"seed": "one"}, "seed"),
        ({"edition": "classic", "rules": ["no-selling"]}, "no-selling does not fit classic"),
        ({"players": ["dog", "cat"], "computers": ["cat"]}, "guided"),
    ],
)
def test_a_bad_setup_is_a_400_that_names_the_cause(api, setup, cause):
    response = api.call("post", "/api/tables", HOST, setup)
    assert (response.status_code, cause in response.json["detail"]) == (400, True)


def test_a_body_over_the_limit_is_a_413(api):
    body = json.dumps({"id": "a", "text": "dog passes go"}).encode()
    assert api.call("post", "/api/tables/{id}/say", api.key, body.ljust(128 * 1024 + 1)).status_code == 413
    assert api.call("post", "/api/tables/{id}/say", api.key, body.ljust(128 * 1024)).status_code == 200


@pytest.mark.parametrize("key", [None, "wrong", "é"])
def test_a_missing_or_wrong_key_is_a_401(api, key):
    api.say("dog passes go", id="seen")
    assert api.call("post", "/api/tables", key, {}).status_code == 401
    assert api.call("get", "/api/tables/{id}", key).status_code == 401
    assert api.call("post", "/api/tables/{id}/say", key, {"id": "seen", "text": "dog passes go"}).status_code == 401
    assert api.client.post("/harness/table", headers={"Authorization": f"Bearer {key}"}).status_code == 401


def test_an_unknown_table_looks_like_a_wrong_key_and_a_table_key_is_not_the_hosts(api):
    assert (
        api.call("get", "/api/tables/{id}", api.key, table="nope").json
        == api.call("get", "/api/tables/{id}", "no").json
    )
    assert api.call("post", "/api/tables", api.key, {}).status_code == 401
    assert api.client.post("/harness/alexa", headers={"Authorization": f"Bearer {api.key}"}).status_code == 401


def test_unknown_routes_and_methods_are_problems_too(api):
    for response, status in ((api.client.get("/nowhere"), 404), (api.client.delete("/api/tables"), 405)):
        assert (response.status_code, response.content_type) == (status, "application/problem+json")


def test_a_store_that_is_down_is_a_503(api):
    api.store.close()
    response = api.post("say", text="dog passes go")
    assert (response.status_code, response.headers["Retry-After"]) == (503, "1")


def test_keys_are_stored_only_as_hashes(api, tmp_path):
    keys = [api.key, api.new_key(player="dog")]
    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert api.table.encode() in stored
    assert not any(key.encode() in stored for key in keys)


def test_a_seats_key_acts_only_for_its_seat(api):
    dog = api.new_key(player="dog")
    assert api.say("buy Baltic", dog)["speech"].startswith("Dog buys")
    before = api.look()
    assert api.post("say", dog, text="pass go", player="cat").status_code == 403
    assert [api.post("press", dog, button=button).status_code for button in ("cat", 2)] == [403, 403]
    assert api.post("keys", dog).status_code == 403
    for words in ("cat passes go", "cat leaves the game", "cat is Max", "cat wins Oriental for 900"):
        assert api.say(words, dog)["outcome"] == "refused"
    assert api.say("collect rent on Baltic", dog)["outcome"] == "asked"
    assert api.say("cat", dog)["outcome"] == "asked"
    assert api.say("yes", dog)["outcome"] == "refused"
    api.say("cancel", dog)
    assert api.look()["state"] == before["state"]


def test_a_seat_cannot_answer_for_another(api):
    dog, cat = api.new_key(player="dog"), api.new_key(player="cat")
    api.say("buy", cat)
    api.say("Baltic", dog)
    api.press("x", dog)
    assert api.say("Oriental", cat)["speech"].startswith("Cat buys Oriental")
    api.say("auction off Baltic", dog)
    api.press("cat", cat)
    assert api.press("x", dog)["outcome"] == "refused"


@pytest.mark.parametrize("command", ["end the game", "new game", "undo", "I win Boardwalk for 50"])
@pytest.mark.parametrize("approver", ["host", "cat"])
def test_what_concerns_everyone_needs_a_yes_from_someone_else(api, command, approver):
    dog = api.new_key(player="dog")
    before = api.say("cat buys Baltic")["state"]
    assert api.say(command, dog)["outcome"] == "asked"
    refused = api.say("yes", dog)
    assert (refused["outcome"], refused["state"] | {"pending": None}) == ("refused", before)
    approved = api.say("yes", api.key if approver == "host" else api.new_key(player=approver))
    assert approved["outcome"] == "done"
    assert approved["state"] != before


def test_a_seat_undoes_its_own_move_and_a_yes_never_undoes_a_later_one(api):
    dog = api.new_key(player="dog")
    api.say("pass go", dog)
    assert api.press("x", dog)["outcome"] == "done"
    api.say("cat passes go")
    api.say("undo", dog)
    api.say("racecar passes go")
    api.say("yes")
    assert [api.cash(token) for token in ("dog", "cat", "racecar")] == [1500, 1700, 1700]


def test_a_seat_cannot_accept_its_own_offer_or_take_anothers_money(api):
    table = api.call("post", "/api/tables", HOST, {"edition": "classic", "players": ["dog", "cat"]}).json
    api.table, api.key = table["id"], table["key"]
    dog, cat = api.new_key(player="dog"), api.new_key(player="cat")
    api.say("buy Baltic", dog)
    api.say("sell Baltic to cat for 900", dog)
    for words in (
        "yes",
        "cat accepts",
        "collect 500 from cat",
        "collect 500 from everyone",
        "yes",
        "Baltic costs 1",
        "yes",
    ):
        assert api.say(words, dog)["outcome"] in ("refused", "asked")
    api.say("cancel", dog)
    assert (api.cash("cat"), api.say("yes", cat)["outcome"], api.cash("cat")) == (1500, "done", 600)


@pytest.mark.parametrize("edition", edition_ids())
def test_the_page_can_switch_to_any_editions_own_board(api, edition):
    host = {"Authorization": f"Bearer {HOST}"}
    api.client.post("/harness/table", headers=host)
    board = export(load_edition(edition), load_language()).replace("Boardwalk", "Pier").replace("Pony", "Camel")
    reply = api.client.post("/harness/board", headers=host, data=board).json["reply"]
    assert (reply["outcome"], reply["state"]["edition"]) == ("done", edition)


def test_only_its_own_key_deletes_a_table(api):
    statuses = [api.call("delete", "/api/tables/{id}", key).status_code for key in (api.new_key(), api.key, api.key)]
    assert (statuses, list(api.store.tables())) == ([403, 204, 401], [])


def test_undo_leaves_keys_alone(api):
    api.say("dog passes go")
    dog = api.new_key(player="dog")
    api.say("undo")
    assert api.say("pass go", dog)["outcome"] == "done"


def test_a_press_only_key_can_only_press(api):
    button = api.new_key(player="dog", press_only=True)
    assert api.press("dog", button)["floor"] == "dog"
    assert api.post("say", button, text="pass go").status_code == 403
    assert api.post("keys", button).status_code == 403


@pytest.mark.parametrize(("press_only", "started"), [(True, True), (False, False)])
def test_v2_the_countdown_is_for_buttons_and_not_for_phones(api, press_only, started):
    table = api.call("post", "/api/tables", HOST, b"").json
    api.table, api.key = table["id"], table["key"]
    for token in ("dog", "cat"):
        api.press(token, api.new_key(player=token, press_only=press_only))
    api.now += 10
    assert api.look()["state"]["started"] is started


def test_alexa_is_answered_only_when_unsigned_requests_are_allowed(api):
    launch = envelope({"type": "LaunchRequest"})
    assert "--unsigned-alexa" in api.call("post", "/alexa", None, launch).json["detail"]
    unsigned = Api(api.store, signed=False)
    assert "Welcome" in unsigned.call("post", "/alexa", None, launch).text
    assert unsigned.call("post", "/alexa", None, b"{").status_code == 400
    assert unsigned.client.post("/alexa", json=launch, headers={"Origin": "https://example.com"}).status_code == 400
