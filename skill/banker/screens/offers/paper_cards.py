"""Buttons for what a paper card may say, while guided play waits to hear one."""

from functools import partial

from msgspec.structs import replace

from skill.banker.screens.offers import deeds
from skill.banker.screens.offers.offer import Field, Offers
from skill.language.intents import IntentName
from skill.language.slots import Mention
from skill.play import paper_cards


def read_out(offers: Offers) -> None:
    bank, player, word = offers.bank, offers.player, offers.word
    edition, add = bank.edition, partial(offers.add, "card")
    deeds.card_payments(offers)
    here = edition.spaces[bank.game.players[player].position].id
    for space in edition.places:
        if space != here:
            add(replace(offers.command(IntentName.CARD_MOVE, space=space), confirmed=True), word("tap.advance"))
    add(offers.command(IntentName.GO_BACK), word("tap.go_back"), fields=(Field(("amount",), word("ask.spaces")),))
    for card in paper_cards.nearest_cards(bank):
        nearest = offers.command(IntentName.GO_TO_NEAREST)
        nearest.slots["property"] = Mention("", edition.colours[card.colour])
        add(nearest, word(f"tap.nearest.{card.colour}"))
    if edition.jail is not None:
        add(offers.command(IntentName.GO_TO_JAIL), word("tap.go_to_jail"))
        add(offers.command(IntentName.KEEP_JAIL_CARD), word("tap.keep_card"))
    for street in edition.streets:
        if offers.allows(partial(paper_cards.claim, player=player, street=street)):
            add(offers.command(IntentName.CLAIM, property=street), word("tap.claim"))
    add(offers.command(IntentName.PASS), word("tap.skip_card"))
