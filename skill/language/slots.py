"""The slots that an intent can have, and what fills one."""

from typing import Literal

from msgspec import Struct

SlotKind = Literal["player", "property", "space", "amount", "die", "code", "topic", "box", "rule", "name", "title"]
Slot = Literal[
    SlotKind,
    "second", "third", "fourth", "owner",
    "property_two", "property_three", "wanted", "wanted_two", "wanted_three",
    "amount_two", "roll", "die_two",
    "landings", "site",  # of a favour in a trade: how often it holds, and where
    "favour",  # which one, and whose. No word fills it: an intent or a form names it
    "building",  # only asked for: its answer is an intent, and no word fills it
    "mistaken",  # what a correction takes back, of any kind
    "move", "line",  # a place in the books, which no word fills
]  # fmt: skip

PLAYER_SLOTS: tuple[Slot, ...] = ("player", "second", "third", "fourth")
DICE_SLOTS: tuple[Slot, ...] = ("amount", "roll", "die", "die_two")
PROPERTY_SLOTS: tuple[Slot, ...] = ("property", "property_two", "property_three")
WANTED_SLOTS: tuple[Slot, ...] = ("wanted", "wanted_two", "wanted_three")  # the other side of a trade
SLOTS: dict[Slot, SlotKind] = {
    **dict.fromkeys(PLAYER_SLOTS, "player"),
    "owner": "player",  # the other party, who need not own anything
    **dict.fromkeys(PROPERTY_SLOTS + WANTED_SLOTS, "property"),
    "amount": "amount",
    "amount_two": "amount",
    "roll": "amount",
    "landings": "amount",
    "site": "property",
    "die": "die",  # an amount from 1 to 6
    "die_two": "die",
    "space": "space",  # one without a deed
    "code": "code",  # for pairing
    "topic": "topic",
    "box": "box",
    "rule": "rule",  # a house rule
    "name": "name",  # for a player
    "title": "title",  # a new name for a street
}
SLOT_NAMED: dict[str, Slot] = {slot: slot for slot in SLOTS}  # for a name that comes from a template or a platform

EVERY_LANDING = "every"  # may stand for a number of `landings`
JAIL_CARD = "jail-card"  # may stand where a street does, since it can be traded like one


Fit = Literal[
    "sure",  # one of `ids`; with several, the words fit them all
    "unsure",  # sounds like `ids`
    "pronoun",  # "it", "me"
    "third",  # "he", "her", "you": some other player
    "elsewhere",  # a name from another board
    "unknown",
]


class Mention(Struct, frozen=True, omit_defaults=True):
    """The words in one slot, and what they may stand for."""

    heard: str
    ids: tuple[str, ...] = ()
    fit: Fit = "sure"
