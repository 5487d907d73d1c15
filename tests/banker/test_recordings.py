"""What the banker does with words that may be misheard, or its own. They come as text, so no model is needed."""

import pytest
from hassil import Alternative, ListReference, RuleReference, TextChunk

from skill.language.pack import load_language
from skill.language.slots import SLOTS
from skill.language.understanding.templates import parse
from tests.support.rooms import Room

EXAMPLES = {"player": "dog", "property": "Baltic", "amount": "150", "topic": "auctions", "name": "Maya", "die": "3"}
EXAMPLES |= {
    "space": "Free Parking",
    "box": "classic",
    "rule": "double go",
    "title": "Sesame Street",
    "code": "12345678",
}


def test_a_doubtful_command_is_confirmed_and_a_doubtful_yes_is_not_enough():
    room = Room()
    assert room.hear("buy Baltic", sure=False).speech == "Dog buys Baltic Avenue: is that right?"
    assert room.hear("yes", sure=False, after=1).speech == "Dog buys Baltic Avenue: is that right?"
    assert room.hear("yes", after=1).state.players["dog"].cash == 1440


def test_a_doubtful_no_does_not_turn_down_a_street():
    room = Room("I rolled 3", guided=True)
    assert room.hear("no", sure=False, after=1).state.pending.kind == "question"
    assert room.hear("no", after=1).state.pending.kind == "auction"


SCENES = {
    "joining": ((), {"players": []}),
    "playing": (("cat buys Baltic", "dog buys Boardwalk"), {"edition": "classic"}),
    "asked which": (("dog buys Saint",), {}),
    "asked who": (("cat buys Baltic", "pay rent on Baltic"), {"players": ["dog", "cat", "t-rex"]}),
    "offered": (("cat buys Baltic", "cat sells Baltic to dog for 100"), {"edition": "classic"}),
    "auction": (("auction off Baltic", "dog bids 50"), {}),
    "choosing": (("I rolled 3",), {"guided": True}),
}


def shortest(expression, rules):
    """The words of a template's shortest sentence, but with every slot that it can have."""
    match expression:
        case TextChunk():
            return expression.text.split()
        case ListReference():
            return [f"{{{expression.list_name}}}"]
        case RuleReference():
            return shortest(parse(rules[expression.rule_name]), rules)
    parts = [shortest(item, rules) for item in expression.items]
    if isinstance(expression, Alternative):
        return min(parts, key=lambda words: (-"".join(words).count("{"), len(words)))
    return [word for words in parts for word in words]


@pytest.mark.exhaustive
@pytest.mark.parametrize(("lines", "setup"), SCENES.values(), ids=SCENES)
def test_no_doubtful_words_change_the_game(lines, setup):
    book = load_language().phrasebook
    examples = {slot: EXAMPLES[kind] for slot, kind in SLOTS.items()} | {"second": "cat", "owner": "cat"}
    for sentences in book.intents.values():
        for template in sentences.sure[:3]:
            room = Room(*lines, **setup)
            before = room.banker.look(room.table).reply.state
            words = " ".join(shortest(parse(template), book.rules)).format_map(examples)
            after = room.hear(words, sure=False).state
            assert (after.players, after.started, after.over, after.rules, after.turn, after.edition) == (
                (before.players, before.started, before.over, before.rules, before.turn, before.edition)
            ), words
            assert before.pending is None or before.pending.kind != "auction" or after.pending == before.pending, words


@pytest.mark.parametrize("hushed", [False, True])
def test_the_bankers_whole_reply_is_ignored(hushed):
    room = Room()
    said = room.say("dog buys Baltic").speech
    if hushed:
        room.hold()
    reply = room.hear("dog buys Baltic Avenue for sixty dollars dog has one thousand four hundred forty left", after=6)
    assert (reply.outcome, reply.version, "my own voice" in reply.speech) == ("not_understood", 1, True)
    assert room.say("repeat").speech == said


@pytest.mark.parametrize(
    ("command", "echo"),
    [
        ("dog passes go", "dog passes go collects two hundred dollars"),
        ("dog buys Boardwalk", "dog buys boardwalk for 400"),
    ],
)
def test_a_clause_of_the_reply_that_is_being_spoken_is_not_even_asked_about(command, echo):
    assert Room(command).hear(echo, after=3).outcome == "not_understood"


def test_a_command_that_the_banker_is_quoting_is_only_confirmed():
    room = Room("dog buys Baltic")
    assert "undo" in room.say("help").speech
    assert room.hear("undo", after=3).outcome == "asked"
    assert room.hear("yes", after=1).state.players["dog"].cash == 1500


def test_a_player_may_repeat_a_command_later_or_at_once_by_hushing_the_banker():
    room = Room("dog passes go")
    assert room.hear("dog passed go", after=1).outcome == "asked"
    assert room.hear("dog passes go", after=20).outcome == "done"
    room.hold()
    assert room.hear("dog passes go", after=1).outcome == "done"


def test_a_smart_speaker_cannot_be_hushed():
    room = Room()
    room.say("dog passes go", smart_speaker=True)
    room.hold()
    assert room.hear("dog passes go", after=1).outcome == "asked"


def test_the_table_is_hushed_until_the_last_talker_is_done_or_has_vanished():
    room = Room()
    held = room.hold()
    assert (held.speech, held.floor, held.hushed_for) == ("", "dog", 20)
    room.hold("cat", page="other")
    assert room.hear("buy Baltic", after=2).hushed_for == 18
    assert room.hold("cat", talking=False, page="other").hushed_for is None
    room.hold()
    room.now += 20
    assert room.say("cat passes go").hushed_for is None


def test_holding_gives_time_to_answer_but_neither_bids_nor_delays_an_auction():
    room = Room("dog buys")
    room.now += 14
    room.hold()
    assert room.hear("Baltic", after=4).outcome == "done"
    room.say("auction off Boardwalk")
    room.now += 3
    pending = room.hold().state.pending
    assert (pending.player, pending.ends_in) == (None, 7)
