"""Changing what is played: the box, the way to play, the house rules and a family's own board."""

from collections.abc import Sequence

from skill.editions.schema import Edition
from skill.rules import seating
from skill.rules.bank import Bank
from skill.rules.events import Amended, Arranged, Renewed
from skill.rules.game import Game, Phase
from skill.rules.refusal import Refusal

QUESTIONS = ("box", "turns")  # what a new table on a smart speaker is asked


def ask_first(bank: Bank) -> None:
    bank.game.to_ask = list(QUESTIONS)


def arrange(bank: Bank, edition: Edition, guided: bool, *, begin: bool, answers: Sequence[str] = ()) -> None:
    """Set up a new game for the same players. `answers` are those of `QUESTIONS` that this settles."""
    to_ask = [question for question in bank.game.to_ask if question not in answers]
    bank.record(Arranged(edition.id, guided, edition.house_rules, "turns" in to_ask))
    seating.renew(bank, edition, guided, begin=begin)
    bank.game.to_ask = to_ask


def play_again(bank: Bank, players: Sequence[str]) -> None:
    """Start a new game as the last was set up, for these players or else for everyone."""
    bank.record(Renewed())
    seating.renew(bank, bank.edition, bank.game.guided, players)


def add_computer(bank: Bank, player: str, *, wait: bool = False) -> None:
    """Give a seat to a computer. It needs guided play, which it turns on if the game has yet to start."""
    game = bank.game
    if game.phase is Phase.JOINING and not game.guided:
        game.guided = True
        game.to_ask = [question for question in game.to_ask if question != "turns"]
        bank.record(Arranged(bank.edition.id, True, bank.edition.house_rules))
    seating.set_computer(bank, player, True, wait=wait)


def use_board(bank: Bank, edition: Edition) -> None:
    """Go on with the same game, under other names and amounts. Money of another scale needs a new game."""
    game = bank.game
    if edition.theme.scale != bank.edition.theme.scale:
        if game.is_in_progress:
            raise Refusal("board.other_scale")
        arrange(bank, edition, game.guided, begin=game.phase is Phase.PLAYING)
        return
    bank.require_no_auction()
    bank.game.edition = edition.key
    bank.begin(edition, bank.game)
    bank.record(Amended())


def with_settings(earlier: Game, now: Game, board: Edition, other_boards: dict[str, str]) -> Game:
    """A copy of an earlier game on these boards, with the players' names as they are now."""
    game = earlier.copy()
    game.edition, game.boards = board.key, other_boards
    for token in game.players.keys() & now.players.keys():
        game.players[token].name = now.players[token].name
    return game
