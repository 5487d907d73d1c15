"""Getting out of Jail (V24, V26). In banker play the bank is not told who is inside."""

from skill.rules import debt
from skill.rules.bank import Bank
from skill.rules.events import FinePaid, JailCardUsed
from skill.rules.game import BANK
from skill.rules.refusal import Refusal


def get_out(bank: Bank, player: str) -> None:
    bank.require_free(player)
    fine = bank.options.jail_fine
    if bank.game.players[player].jail_cards:
        use_card(bank, player)
    elif debt.charge(bank, player, BANK, fine):
        bank.record(FinePaid(player, fine, bank.cash(player)))
    debt.find_bankrupts(bank)


def use_card(bank: Bank, player: str) -> None:
    bank.require_free(player)
    cards = bank.game.players[player].jail_cards
    if not cards:
        raise Refusal("jail.no_card", player=player, amount=bank.options.jail_fine)
    cards.pop()
    bank.record(JailCardUsed(player))


def card_holder(bank: Bank, deck: str) -> str | None:
    return next((token for token, player in bank.game.players.items() if deck in player.jail_cards), None)
