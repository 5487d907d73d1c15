"""Buying a street and paying rent (V17, V19)."""

from skill.rules import debt
from skill.rules.bank import Bank
from skill.rules.events import Bought, RentPaid
from skill.rules.game import BANK
from skill.rules.refusal import Refusal


def buy(bank: Bank, player: str, street: str, stated: int | None = None) -> None:
    """`stated` is the price that the player named, if any."""
    bank.require_free(player)
    if bank.game.owner_of(street) == player:
        raise Refusal("buying.own", player=player, street=street)
    require_unowned(bank, street)
    price = bank.edition.streets[street].price
    if stated not in (None, price):
        raise Refusal("buying.other_price", street=street, price=price)
    if bank.cash(player) < price:
        raise Refusal("buying.short", player=player, street=street, price=price, cash=bank.cash(player))
    bank.pay(player, BANK, price)
    bank.record(Bought(player, street, price, bank.cash(player)))
    bank.hand_over(street, player)


def pay_rent(bank: Bank, player: str, street: str, payee: str | None = None, stated: int | None = None) -> None:
    """`payee` and `stated` are the owner and the rent that the player named, if any."""
    bank.require_free(player)
    owner = bank.game.owner_of(street)
    if owner is None:
        raise Refusal("rent.unowned", street=street)
    if owner == player:
        raise Refusal("rent.own", player=player, street=street)
    rent = rent_of(bank, street)
    if payee not in (None, owner) or stated not in (None, rent):
        raise Refusal("rent.misstated", street=street, owner=owner, rent=rent)
    if debt.charge(bank, player, owner, rent):
        bank.record(RentPaid(player, owner, street, bank.building_on(street), rent, bank.cash(player)))
    debt.find_bankrupts(bank)


def rent_of(bank: Bank, street: str) -> int:
    return bank.edition.streets[street].rents[bank.level(street)]


def require_unowned(bank: Bank, street: str) -> None:
    if owner := bank.game.owner_of(street):
        raise Refusal("buying.owned", street=street, owner=owner)
