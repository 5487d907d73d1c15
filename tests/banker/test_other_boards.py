"""A street of another box's board, wherever a street can be named."""

import pytest

from skill.banker.requests import Recognised, Request, SlotValue
from skill.language.intents import IntentName
from tests.support.rooms import Room

USUAL = {"player": "dog", "owner": "cat", "amount": "50", "wanted": "Boardwalk"}


@pytest.mark.parametrize("name", [name for name in IntentName if "property" in name.slots])
def test_it_gets_a_reply(name):
    room = Room("dog buys Baltic", edition="classic")
    slots = {slot: SlotValue(words) for slot, words in {**USUAL, "property": "Mayfair"}.items() if slot in name.slots}
    assert room.banker.handle(room.table, Request(None, Recognised(name, slots), "dog")).speech


def test_undoing_it_takes_back_nothing():
    reply = Room("dog buys Baltic", edition="classic").say("undo buying Mayfair")
    assert (reply.outcome, reply.state.players["dog"].cash) == ("refused", 1440)
