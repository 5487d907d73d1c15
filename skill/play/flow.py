"""Letting a game run on by itself until it needs a person."""

from collections.abc import Callable

from skill.editions.schema import Edition
from skill.play import choices, computer, turns
from skill.rules import bankruptcy, ending, events
from skill.rules.bank import Bank
from skill.rules.game import PLAYING, Game

SETTING_UP = (events.Joined, events.Seated, events.Renewed, events.Arranged, *events.SETTINGS)

Move = Callable[[Bank], object]


def make_move(edition: Edition, game: Game, move: Move) -> Bank:
    """Make a move, and all that follows from it by itself, on a copy of the game. Raises `Refusal`."""
    bank = Bank(edition, game.copy())
    bank.next_move()
    move(bank)
    run_on(bank)
    if game.phase is PLAYING and not any(isinstance(event, SETTING_UP) for event in bank.events):
        bank.game.under_way = True
    return bank


def run_on(bank: Bank) -> None:
    """Let the game go on after a move, computer players' turns included, until it needs a person."""
    while True:
        settle(bank)
        game = bank.game
        if game.phase is not PLAYING or game.turn is None:
            return
        if all(game.players[player].computer for player in bank.remaining):
            ending.end(bank)  # nobody wants to listen to computers play each other
        elif game.is_waiting or not game.players[game.turn.player].computer:
            return
        else:
            computer.take_turn(bank, game.turn.player)


def settle(bank: Bank) -> None:
    """Let the game go on until someone is to roll, or a person is to answer."""
    game = bank.game
    while game.phase is PLAYING:
        if game.debts or game.lots:
            bankruptcy.settle(bank)
            if game.phase is not PLAYING:
                return
        if bank.options.target_worth and ending.end_at_target(bank):
            return
        if game.choices or game.debts or game.auction:
            if not (choices.settle_the_obvious(bank) or computer.answer(bank)):
                return
        elif (turn := game.turn) is None:
            if not game.guided:
                return
            turns.begin(bank)
        elif turn.stage == "rolling" and not game.players[turn.player].bankrupt:
            return
        else:
            turns.go_on(bank, turn)
