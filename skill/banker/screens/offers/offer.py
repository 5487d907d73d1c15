"""A button, and the list of them that is taking shape."""

from collections.abc import Mapping
from hashlib import blake2b
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from skill.banker.dialogue.exchange import Exchange
from skill.language.intents import Intent, IntentName
from skill.language.replies.wording import Detail
from skill.language.slots import SLOT_NAMED, Mention, Slot
from skill.ledger.formats import Question
from skill.play.flow import Move
from skill.rules.bank import Bank
from skill.rules.debt import total_owed
from skill.rules.refusal import Refusal

# "now" is shown at once, "undo" beside the history, and "books" with the books. Of the others, one that is about a
# space is on that space's deed, and the rest open from a button for each menu.
Menu = Literal["now", "undo", "books", "land", "build", "raise", "lift", "trade", "deal", "card", "more"]


class Field(Struct, frozen=True):
    """One of the options for each slot, or an amount if there are no options."""

    slots: tuple[Slot, ...]
    label: str
    options: dict[str, str] = {}
    required: bool = True


class Offer(Struct, frozen=True):
    id: str  # changes with anything that the player goes by
    intent: IntentName
    label: str
    menu: Menu
    space: str | None
    cash: int | None  # what it brings, or below zero costs, if that is known beforehand
    fields: tuple[Field, ...]
    partner: str | None  # the other player in a deal


class Choice(NamedTuple):
    offer: Offer
    intent: Intent
    question: Question | None  # that it answers


class Offers:
    def __init__(self, exchange: Exchange) -> None:
        self.exchange = exchange
        self.bank = exchange.bank
        self.player = exchange.incoming.device or ""
        self.choices: list[Choice] = []
        self._wording = exchange.wording

    def word(self, key: str, /, **details: Detail) -> str:
        return self._wording.say(key, **details)

    def label(self, space: str) -> str:
        return self._wording.label(space)

    def allows(self, move: Move) -> bool:
        return self.price(move) is not None

    def price(self, move: Move) -> int | None:
        """The change in the player's cash, counting a debt as paid. None if the rules refuse."""
        bank = Bank(self.bank.edition, self.bank.game.copy())
        bank.next_move()
        try:
            move(bank)
        except Refusal:
            return None
        return self._means(bank) - self._means(self.bank) if self.player in bank.game.players else 0

    def add_priced(self, menu: Menu, intent: Intent, label: str, move: Move, fields: tuple[Field, ...] = ()) -> None:
        """Add a button with its price, if the rules allow the move. Not for one that draws on luck: it would show."""
        if (cash := self.price(move)) is not None:
            self.add(menu, intent, label, cash or None, fields)

    def add(
        self,
        menu: Menu,
        intent: Intent,
        label: str,
        cash: int | None = None,
        fields: tuple[Field, ...] = (),
        question: Question | None = None,
        about: object = None,
    ) -> None:
        """Add a button. Its id changes with anything that it shows, and with `about`."""
        content = msgspec.json.encode((menu, intent, label, cash, question and question.text, about))
        space = intent.value("property") or intent.value("space")
        name = blake2b(content, digest_size=8).hexdigest()
        offer = Offer(name, intent.name, label, menu, space, cash, fields, intent.value("owner"))
        self.choices.append(Choice(offer, intent, question))

    def command(self, name: IntentName, /, **slots: str) -> Intent:
        """An intent of this seat's player, with these slots filled."""
        return intent_of(name, {"player": self.player, **slots})

    def _means(self, bank: Bank) -> int:
        return bank.cash(self.player) - total_owed(bank, self.player)


def intent_of(name: IntentName, slots: Mapping[str, str]) -> Intent:
    return Intent(name, {SLOT_NAMED[slot]: Mention(value, (value,)) for slot, value in slots.items()})
