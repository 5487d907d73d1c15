"""The forced swap of a Trade space (V22)."""

from skill.rules.bank import Bank
from skill.rules.building import built_in_set
from skill.rules.events import Traded
from skill.rules.game import BANK
from skill.rules.refusal import Refusal


def trade(bank: Bank, player: str, street: str, wanted: str) -> None:
    require_offer(bank, player, street)
    owner = bank.game.owner_of(wanted)
    if owner is None:
        raise Refusal("trading.unowned", street=wanted)
    if owner == player:
        raise Refusal("trading.own", player=player, street=wanted)
    bank.require_no_debt(owner)
    _require_bare(bank, wanted)
    bank.pay(player, BANK, bank.options.trade_fee)
    bank.record(Traded(player, street, owner, wanted, bank.options.trade_fee, bank.cash(player)))
    del bank.game.deeds[street], bank.game.deeds[wanted]
    bank.hand_over(wanted, player)
    bank.hand_over(street, owner)


def require_trader(bank: Bank, player: str) -> None:
    bank.require_free(player)
    if not bank.streets_of(player):
        raise Refusal("trading.nothing", player=player)
    if bank.cash(player) < bank.options.trade_fee:
        raise Refusal("trading.short", player=player, fee=bank.options.trade_fee, cash=bank.cash(player))


def require_offer(bank: Bank, player: str, street: str) -> None:
    require_trader(bank, player)
    if bank.game.owner_of(street) != player:
        raise Refusal("trading.not_yours", player=player, street=street)
    _require_bare(bank, street)


def _require_bare(bank: Bank, street: str) -> None:
    if built_in_set(bank, street):
        raise Refusal("trading.built", street=street, colour=bank.edition.streets[street].colour)
