"""Not being able to pay: giving up a street, or going bankrupt (V27-V29, V31)."""

from skill.rules import building, ending
from skill.rules.bank import Bank
from skill.rules.events import FellShort, Razed, Surrendered, WentBankrupt
from skill.rules.game import BANK, Debt
from skill.rules.refusal import Refusal


def charge(bank: Bank, player: str, creditor: str, amount: int) -> bool:
    """Whether the player paid in full. If not, they paid all they had and are now in debt.

    Call `find_bankrupts` once the move's last charge is made.
    """
    paid = min(amount, bank.cash(player))
    if paid:
        bank.pay(player, creditor, paid)
    if paid < amount:
        bank.game.debts.append(Debt(player, creditor, amount - paid))
        bank.record(FellShort(player, creditor, amount, paid))
    return paid == amount


def find_bankrupts(bank: Bank) -> None:
    debtors = dict.fromkeys(debt.player for debt in bank.game.debts)
    ruined = [player for player in debtors if len(bank.streets_of(player)) <= 1]
    for player in ruined:
        bank.game.players[player].bankrupt = True
        bank.record(WentBankrupt(player))
    if ruined:
        ending.end(bank)


def surrender(bank: Bank, player: str, street: str) -> None:
    debt = owed_by(bank, player)
    if bank.game.owner_of(street) != player:
        raise Refusal("debt.not_yours", player=player, street=street, choices=bank.streets_of(player))
    bank.game.debts.remove(debt)
    bank.record(Surrendered(player, debt.creditor, street))
    if built := building.built_in_set(bank, street):
        for other in built:
            building.clear(bank, other)
        bank.record(Razed(bank.edition.streets[street].colour))
    del bank.game.deeds[street]
    if debt.creditor != BANK:
        bank.hand_over(street, debt.creditor)
    find_bankrupts(bank)


def owed_by(bank: Bank, player: str) -> Debt:
    bank.require_playing()
    debt = bank.game.debt_of(player)
    if debt is None:
        raise Refusal("selling.no_gifts")
    return debt
