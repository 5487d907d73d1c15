"""GO and the train (V13, V15). In banker play the players move their own tokens."""

from skill.rules import luck
from skill.rules.bank import Bank
from skill.rules.events import PassedGo, Rode
from skill.rules.game import BANK
from skill.rules.refusal import Refusal


def pass_go(bank: Bank, player: str, stated: int | None = None) -> None:
    """`stated` is the amount that the player named, if any."""
    bank.require_free(player)
    salary = bank.options.salary
    if stated not in (None, salary):
        raise Refusal("go.other_amount", amount=salary)
    bank.pay(BANK, player, salary)
    bank.record(PassedGo(player, salary, bank.cash(player)))


def ride_train(bank: Bank, player: str) -> None:
    bank.require_free(player)
    streets = list(bank.edition.streets)
    bank.record(Rode(player, streets[luck.pick(bank.game, "rides", len(streets))]))
