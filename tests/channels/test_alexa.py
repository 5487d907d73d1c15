import json

import pytest

from skill.banker.banker import Banker
from skill.channels.alexa.envelope import parse_request
from skill.channels.alexa.skill import AlexaSkill
from skill.channels.envelopes import BadEnvelope
from skill.store.memory import MemoryStore
from skill.store.sqlite import SqliteStore
from testkit.alexa import Speaker, envelope, heard_in, intent, resolved
from testkit.paths import ROOT
from tests.support.tools import banker, json_lines, public_data

LAUNCH = {"type": "LaunchRequest"}


def respond(skill, body):
    return skill.respond(json.dumps(body).encode())["response"]


def test_a_speaker_alone_sets_up_a_game():
    speaker = Speaker("")
    assert speaker.send(LAUNCH).speech.endswith("Who's playing: T-Rex, Racecar, Cat, or Dog?")
    speaker.talk("""
        the dog
        < Who else is playing: T-Rex, Racecar, or Cat?
        Maya joins
        < Which token is yours?
        cat
        < Anyone else, or shall we start?
    """)
    assert speaker.talk("start\n< Game on for Dog and Maya").listening is False
    assert speaker.send(LAUNCH) == ("Hello there! Yes?", True, None)


def test_a_game_and_its_question_outlive_sessions_and_restarts(tmp_path):
    def one_shot(request, user="family"):
        store = SqliteStore(tmp_path / "db")
        response = respond(AlexaSkill(Banker(store)), envelope(request, user))
        store.close()
        return heard_in(response).speech if response else None

    one_shot(intent("Start", player="dog", second="cat"))
    assert "Which property" in one_shot(intent("Buy", player="dog"))
    assert one_shot({"type": "SessionEndedRequest", "reason": "ERROR", "error": {"type": "NEW_KIND"}}) is None
    assert "No game has started" in one_shot(intent("Buy", player="dog", property="baltic"), user="neighbours")
    assert "Which property" in one_shot(LAUNCH)
    assert "Dog buys Baltic Avenue" in one_shot(intent("Answer", property="baltic"))


def test_an_auction_goes_round_the_table():
    speaker = Speaker("dog,cat,racecar")
    speaker.talk("""
        cat auctions off Boardwalk
        < Boardwalk is up for auction, starting at $50! Cat, $50?
        yes
        < Cat bids $50. Racecar, $100?
        no
        < Racecar passes. Dog, $100?
        two hundred
        < $200 from Dog! Cat, $250?
        what's my balance
        < Cat has $1,500. Cat, $250?
        racecar bids 300
        < Dog, $350?
        pass
        < Cat, $350?
    """)
    speaker.wait(30)
    assert speaker.talk("no\n< Sold! Racecar wins Boardwalk for $300").listening is False


def test_an_auction_held_by_the_players_is_recorded():
    speaker = Speaker()
    speaker.talk(
        "auction off Baltic\ndog wins it for 150\n< Dog wins Baltic Avenue for $150\nundo\n< the auction of Baltic"
    )
    assert speaker.state.pending is None


def test_nobody_is_asked_for_a_bid_that_they_cannot_afford():
    speaker = Speaker()
    speaker.table.leave_with("cat", 60, "Oriental")
    speaker.talk("dog auctions off Baltic\nyes\n< Sold to Dog: Baltic Avenue, for $50")


def test_a_spoken_auction_that_went_quiet_is_settled_by_the_next_request():
    speaker = Speaker()
    speaker.talk("dog auctions off Baltic\nyes")
    speaker.wait(60)
    speaker.talk("cat passes go\n< Sold! Dog wins Baltic Avenue for $50. Dog has $1,450 left. Cat passes GO")


def test_what_was_announced_while_the_speaker_was_closed_is_told_once():
    speaker = Speaker()
    speaker.talk("auction off Baltic\n/press cat\n/wait 10\n< Sold!\nwho's winning\n< Earlier, Cat won Baltic")
    assert "Earlier" not in speaker.say("who's winning").speech


def test_a_debt_made_elsewhere_is_asked_about():
    speaker = Speaker()
    speaker.table.own("dog", "Boardwalk").own("cat", "Baltic").leave_with("cat", 0, "Oriental").say(
        "cat: pay rent on Boardwalk"
    )
    assert "Hello there! Cat, which street will you give Dog to clear your debt?" in speaker.send(LAUNCH).speech
    assert "give Baltic Avenue to Dog?" in speaker.send(intent("Rent", property="baltic")).speech
    speaker.talk("no\n< which street")
    assert speaker.streets("cat") == ["baltic-avenue", "oriental-avenue"]
    assert "Cat gives Baltic Avenue to Dog" in speaker.send(intent("Buy", property="baltic")).speech


@pytest.mark.parametrize(("seconds", "words"), [(15, "Cat passes GO"), (16, "Who's that?")])
def test_v3_a_press_allows_for_the_wake_phrase(seconds, words):
    Speaker().talk(f"/press cat\n/wait {seconds}\npass go\n< {words}")


@pytest.mark.parametrize(("seconds", "streets"), [(59, ["baltic-avenue"]), (60, [])])
def test_v4_a_speakers_question_stays_open_for_a_minute(seconds, streets):
    speaker = Speaker()
    speaker.talk(f"dog buys\n/wait {seconds}\nBaltic")
    assert speaker.streets("dog") == streets


def test_a_voice_profile_is_only_a_hint():
    speaker, maya = Speaker(), {"personId": "maya"}
    speaker.send(intent("IAm", player="cat"), person=maya)
    speaker.wait(100)
    assert "Cat passes GO" in speaker.send(intent("PassGo"), person=maya).speech
    assert "Dog collects $200" in speaker.send(intent("PassGo", player="dog"), person=maya).speech
    assert speaker.send(intent("PassGo"), person={"personId": "guest"}).speech.endswith("Who's that?")


def test_a_new_voice_is_told_once_how_to_be_known_and_only_its_own_word_teaches_it():
    speaker, sam = Speaker(), {"personId": "sam"}
    assert "I'll know your voice. Who's that?" in speaker.send(intent("PassGo"), person=sam).speech
    assert "Cat passes GO" in speaker.send(intent("Answer", player="cat"), person=sam).speech
    speaker.wait(100)
    assert speaker.send(intent("PassGo"), person=sam).speech == "Who's that?"
    assert "Dog collects $200" in speaker.send(intent("IAm", player="dog"), person=sam).speech
    speaker.wait(100)
    assert "Dog buys Baltic" in speaker.send(intent("Buy", property="baltic"), person=sam).speech


@pytest.mark.parametrize("change", ["new game", "new owner"])
def test_a_voice_is_forgotten_when_its_token_may_have_changed_hands(change):
    speaker, maya = Speaker(""), {"personId": "maya"}
    speaker.send(intent("IAm", player="cat"), person=maya)
    speaker.talk("dog is playing\nstart")
    speaker.wait(100)
    assert "Cat passes GO" in speaker.send(intent("PassGo"), person=maya).speech
    if change == "new game":
        speaker.talk("new game\nyes\n< Game on")
    else:
        speaker.send(intent("IAm", player="cat"), person={"personId": "sam"})
    speaker.wait(100)
    assert speaker.send(intent("PassGo"), person=maya).speech.endswith("Who's that?")


def test_a_voice_is_learned_however_many_came_before_and_the_manifest_asks_for_voices():
    speaker = Speaker()
    for guest in range(20):
        speaker.send(intent("PassGo"), person={"personId": str(guest)})
    speaker.talk("cancel")
    speaker.send(intent("IAm", player="cat"), person={"personId": "19"})
    speaker.wait(100)
    assert "Cat passes GO" in speaker.send(intent("PassGo"), person={"personId": "19"}).speech
    manifest = json.loads((ROOT / "interaction_model/skill.json").read_text("utf-8"))["manifest"]
    assert {"name": "alexa::person_id:read"} in manifest["permissions"]


@pytest.mark.parametrize(
    ("slot", "words"),
    [
        ("baltic avenue", "Dog buys Baltic Avenue for"),
        (resolved("marven gardens"), "Dog buys Marvin Gardens for"),
        (resolved("the cheap one", "baltic-avenue"), "Dog buys Baltic Avenue for"),
        (resolved("avenue", "baltic-avenue", "pacific-avenue"), "Baltic Avenue or Pacific Avenue?"),
        (resolved("vermont avenue", "virginia-avenue"), "Vermont Avenue isn't on this board"),
        (resolved("not baltic", "baltic-avenue"), "I don't know a property"),
        (resolved("narnia", "no-such-id"), "I don't know a property called narnia"),
        ("<speak> & co", "I don't know a property called <speak> & co"),
        ({"resolutions": None}, "Which property"),
        ({"slotValue": {"type": "Simple", "value": "baltic"}}, "Dog buys Baltic Avenue for"),
        (
            {
                "slotValue": {
                    "type": "List",
                    "values": [resolved("baltic", "baltic-avenue"), resolved("park", "park-place")],
                }
            },
            "Which one",
        ),
        ("baltic " * 100, "more than 500 characters"),
    ],
)
def test_a_slot_in_every_shape(slot, words):
    assert words in Speaker().send(intent("Buy", player="dog", property=slot)).speech


@pytest.mark.parametrize(
    ("number", "words"),
    [
        ("150", "for $150."),
        ("one fifty", "for $150."),
        ("to hundred", "for $200."),
        ("?", "How much"),
        ("-5", "I heard -5"),
    ],
)
def test_a_number_in_every_shape(number, words):
    assert words in Speaker().send(intent("AuctionWon", player="dog", property="baltic", amount=number)).speech


def test_a_bare_answer_may_come_under_any_intent():
    speaker = Speaker()
    speaker.table.do("cat: buy Baltic")
    speaker.send(intent("PayRentOn"))
    assert "Rent on which" in speaker.send(intent("Join", player="dog")).speech
    assert "Dog pays Cat $60" in speaker.send(intent("Buy", property="baltic")).speech


def test_an_answer_that_could_also_be_a_new_command_is_confirmed():
    speaker = Speaker()
    speaker.send(intent("Buy", player="dog"))
    assert speaker.send(intent("AuctionOff", property="baltic")).speech == "Dog buys Baltic Avenue: is that right?"
    assert speaker.state.pending.kind == "question"


@pytest.mark.parametrize(
    "request_",
    [
        intent("OrderPizza"),
        intent("X"),
        intent("AMAZON.FallbackIntent"),
        intent("PassGo", player="dog", topping="olives"),
        intent("Negation", property="baltic"),
        {
            "type": "IntentRequest",
            "intent": {**intent("PassGo", player="dog")["intent"], "confirmationStatus": "DENIED"},
        },
    ],
)
def test_what_is_no_command_is_answered_and_changes_nothing(request_):
    speaker = Speaker()
    before = speaker.table.do("cat: pass go").state
    assert "othing" in speaker.send(request_).speech
    assert speaker.state == before


def test_the_speaker_stops_listening_to_table_talk():
    speaker = Speaker()
    assert [speaker.send(intent("AMAZON.FallbackIntent")).listening for _ in range(3)] == [True, True, False]


@pytest.mark.parametrize(
    ("name", "listening"), [("Stop", False), ("Cancel", False), ("NavigateHome", False), ("Help", True)]
)
@pytest.mark.parametrize("players", ["", "dog,cat"])
def test_the_required_intents(name, listening, players):
    assert Speaker(players).send(intent(f"AMAZON.{name}Intent")).listening is listening


def test_a_request_that_arrives_twice_is_applied_once():
    speaker = Speaker()
    body = envelope(intent("PassGo", player="dog"))
    assert speaker.deliver(body) == speaker.deliver(body)
    body["request"]["intent"]["name"] = "Chance"
    assert "nothing has changed" in speaker.deliver(body).speech
    assert speaker.cash["dog"] == 1700


def test_request_types_and_screens_newer_than_the_sdk_do_no_harm():
    skill = AlexaSkill(Banker(MemoryStore()))
    launch = envelope(LAUNCH)
    launch["context"]["Viewports"] = [{"type": "HOLOGRAM"}]
    event = envelope({"type": "AlexaSkillEvent.SomethingNew"})
    del event["session"]
    assert heard_in(respond(skill, launch)).listening
    assert respond(skill, event) == {}


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"\xff\xfe",
        b'{"request": {"type": "LaunchRequest", "requestId": "r"}}',
        b'{"request": {"type": 5, "requestId": "r"}}',
        b'{"junk": ' + b"[" * 100_000,
        json.dumps(envelope({"type": "IntentRequest"})).encode(),
        json.dumps(envelope(intent("Buy", property={"value": ["baltic"]}))).encode(),
        json.dumps(envelope(LAUNCH)).encode() + b" " * 140_000,
    ],
    ids=range(10),
)
def test_a_body_that_is_no_request_is_turned_down(body):
    with pytest.raises(BadEnvelope):
        AlexaSkill(Banker(MemoryStore())).respond(body)


def test_a_decoded_event_is_checked_and_read_as_its_bytes_are():
    event = envelope(intent("Buy", player="dog", property=resolved("baltic", "baltic-avenue")))
    assert parse_request(event) == parse_request(json.dumps(event).encode())
    with pytest.raises(BadEnvelope, match="Expected `str"):
        parse_request(envelope(intent("Buy", property={"value": ["baltic"]})))


def test_only_the_signature_check_needs_a_readable_timestamp():
    assert respond(AlexaSkill(Banker(MemoryStore())), envelope(LAUNCH | {"timestamp": 0}))


def test_a_request_for_another_skill_is_turned_down():
    assert respond(AlexaSkill(Banker(MemoryStore()), "our-skill"), envelope(LAUNCH))
    with pytest.raises(BadEnvelope, match="another skill"):
        respond(AlexaSkill(Banker(MemoryStore()), "their-skill"), envelope(LAUNCH))


def test_a_store_that_is_down_is_explained(tmp_path):
    store = SqliteStore(tmp_path / "db")
    store.close()
    assert "nothing has changed" in heard_in(respond(AlexaSkill(Banker(store)), envelope(LAUNCH))).speech


def test_every_public_request_body_gets_a_valid_and_sensible_response():
    files = sorted(public_data("requests/alexa").glob("*.json"))
    done = banker("replay", *files)
    assert (done.returncode, done.stderr, len(files) > 5) == (0, "", True)
    for file, response in zip(files, json_lines(done.stdout), strict=True):
        kind = json.loads(file.read_text())["request"]["type"]
        assert response["version"] == "1.0"
        if kind in ("SessionEndedRequest", "System.ExceptionEncountered"):
            assert response["response"] == {}
        else:
            assert ("Welcome" if kind == "LaunchRequest" else "didn't understand") in heard_in(
                response["response"]
            ).speech
