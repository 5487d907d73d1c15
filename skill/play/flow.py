"""Letting a game run on by itself until it needs a person."""

from skill.play import choices, computer, turns
from skill.rules import bankruptcy, ending
from skill.rules.bank import Bank
from skill.rules.game import Phase


def run_on(bank: Bank) -> None:
    """To be called after every move. Computer players take their turns too."""
    while True:
        settle(bank)
        game = bank.game
        if game.phase is not Phase.PLAYING or game.turn is None:
            return
        if all(game.players[player].computer for player in bank.remaining):
            ending.end(bank)  # nobody wants to listen to computers play each other
        elif game.is_waiting or not game.players[game.turn.player].computer:
            return
        else:
            computer.take_turn(bank, game.turn.player)


def settle(bank: Bank) -> None:
    """Until someone is to roll, or a person is to answer."""
    game = bank.game
    while game.phase is Phase.PLAYING:
        if game.debts or game.lots:
            bankruptcy.settle(bank)
            if game.phase is not Phase.PLAYING:
                return
        if game.choices or game.debts or game.auction:
            if not (choices.settle_the_obvious(bank) or computer.answer(bank)):
                return
        elif game.turn is None:
            if not game.guided:
                return
            turns.begin(bank)
        elif game.turn.stage == "rolling" and not game.players[game.turn.player].bankrupt:
            return
        else:
            turns.go_on(bank, game.turn)
