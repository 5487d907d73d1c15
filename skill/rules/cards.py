"""Drawing a card and doing what it says (V16, V26)."""

from typing import assert_never

from skill.editions import schema
from skill.editions.schema import Card
from skill.rules import building, debt, events, jail, luck
from skill.rules.bank import Bank
from skill.rules.game import BANK

CHANCE = "chance"


def draw(bank: Bank, player: str, deck: str = CHANCE) -> None:
    bank.require_free(player)
    card = _top_card(bank, deck)
    bank.record(events.Drew(player, card.id))
    _apply(bank, player, deck, card)
    debt.find_bankrupts(bank)


def _top_card(bank: Bank, deck: str) -> Card:
    cards = bank.edition.decks[deck]
    while True:
        card = cards[luck.deal(bank.game, deck, len(cards))]
        if not (isinstance(card, schema.JailCard) and jail.card_holder(bank, deck)):
            return card


def _apply(bank: Bank, player: str, deck: str, card: Card) -> None:
    match card:
        case schema.Gain():
            bank.pay(BANK, player, card.amount)
            bank.record(events.Collected(player, card.amount, bank.cash(player)))
        case schema.Fee():
            _charge_fee(bank, player, card.amount)
        case schema.Repairs():
            standing = [building.standing(bank, street) for street in bank.streets_of(player)]
            bill = sum(houses * card.per_house + hotels * card.per_hotel for houses, hotels in standing)
            _charge_fee(bank, player, bill)
        case schema.PayEach():
            # Stops at the first player left short, so that one card costs at most one street.
            if all(debt.charge(bank, player, other, card.amount) for other in bank.round_from(player)[1:]):
                bank.record(events.PaidEach(player, card.amount, bank.cash(player)))
        case schema.CollectFromEach():
            others = bank.round_from(player)[1:]
            in_full = [debt.charge(bank, other, player, card.amount) for other in others]
            if any(in_full):
                bank.record(events.CollectedFromEach(player, card.amount, bank.cash(player)))
        case schema.MoveTo():
            space = bank.edition.spaces[card.space]
            if isinstance(space, schema.Street):
                bank.record(events.SentToStreet(player, space.id))
            else:
                bank.record(events.SentToGo(player))
        case schema.MoveBack():
            bank.record(events.SentBack(player, card.spaces))
        case schema.Arrest():
            bank.record(events.SentToJail(player))
        case schema.JailCard():
            bank.game.players[player].jail_cards.append(deck)
            bank.record(events.JailCardKept(player))
        case _:
            assert_never(card)


def _charge_fee(bank: Bank, player: str, amount: int) -> None:
    if amount == 0:
        bank.record(events.Spared(player))
    elif debt.charge(bank, player, BANK, amount):
        bank.record(events.FeePaid(player, amount, bank.cash(player)))
