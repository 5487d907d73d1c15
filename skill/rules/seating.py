"""Joining, names, starting, leaving and starting again (V1, V2, V8)."""

from collections.abc import Sequence

from skill.editions.schema import Edition
from skill.rules import building, ending, luck
from skill.rules.bank import Bank
from skill.rules.events import Joined, Left, Named, Renewed, Started
from skill.rules.game import BANK, Game, Phase, Player
from skill.rules.refusal import Refusal

LONGEST_NAME = 30


def empty_game(edition: Edition, edition_key: str, seed: str) -> Game:
    return Game(edition_key, seed, edition.options.houses, edition.options.hotels)


def join(bank: Bank, player: str, seat: int | None = None) -> None:
    game = bank.game
    bank.require_unfinished()
    if player in game.players:
        raise Refusal("joining.already_in", player=player)
    bank.require_no_auction()
    taken = {other.seat for other in game.players.values()}
    game.players[player] = Player(seat or min(set(range(1, len(taken) + 2)) - taken))
    # Leaving and coming back is no way to get fresh money.
    bank.pay(BANK, player, game.departed.pop(player, bank.options.starting_cash))
    bank.record(Joined(player, bank.cash(player)))
    if game.phase is Phase.JOINING and len(game.players) == len(bank.edition.tokens):
        start(bank)


def token_at(bank: Bank, seat: int) -> str:
    """Who sits there, or else the token that its button would join as: the seat's own if that is free."""
    players, tokens = bank.game.players, bank.edition.tokens
    seated = [token for token, player in players.items() if player.seat == seat]
    return (seated or [token for token in (tokens[seat - 1], *tokens) if token not in players])[0]


def name(bank: Bank, player: str, given: str) -> None:
    bank.require_seated(player)
    bank.require_no_auction()
    if len(given) > LONGEST_NAME:
        raise Refusal("joining.long_name", count=LONGEST_NAME)
    bank.game.players[player].name = given
    bank.record(Named(player, given))


def start(bank: Bank) -> None:
    if not bank.has_quorum:
        raise Refusal("joining.too_few", count=bank.options.fewest_players)
    bank.game.phase = Phase.PLAYING
    bank.record(Started(tuple(bank.game.players)))


def seat_and_start(bank: Bank, players: Sequence[str]) -> None:
    for player in players:
        if player not in bank.game.players:
            join(bank, player)
    if bank.game.phase is Phase.JOINING:
        start(bank)


def leave(bank: Bank, player: str) -> None:
    game = bank.game
    bank.require_unfinished()
    bank.require_seated(player)
    bank.require_no_auction()
    for debt in game.debts:
        if player in (debt.player, debt.creditor):
            bank.require_no_debt(debt.player)
    if game.phase is Phase.PLAYING:
        game.departed[player] = bank.cash(player)
    bank.pay(player, BANK, bank.cash(player))
    for street in bank.streets_of(player):
        building.clear(bank, street)
        del game.deeds[street]
    del game.players[player]
    bank.record(Left(player))
    if game.phase is Phase.PLAYING and not bank.has_quorum:
        ending.end(bank)


def renew(bank: Bank, players: Sequence[str] = ()) -> None:
    """A new game, for those named or else for the same players. They keep their names and seats."""
    old = bank.game
    for token, player in old.players.items():
        bank.pay(token, BANK, player.cash)
    bank.game = empty_game(bank.edition, old.edition, luck.next_seed(old.seed))
    bank.record(Renewed())
    everyone = list(players or old.players)
    for token in filter(everyone.__contains__, old.players):
        join(bank, token, old.players[token].seat)
        bank.game.players[token].name = old.players[token].name
    if players or len(everyone) >= bank.options.fewest_players:
        seat_and_start(bank, everyone)
