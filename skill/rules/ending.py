"""Counting up, and the winner (V30)."""

from skill.rules.bank import Bank
from skill.rules.events import Ended
from skill.rules.game import Phase


def end(bank: Bank) -> None:
    bank.require_playing()
    game = bank.game
    game.phase, game.auction, game.debts = Phase.OVER, None, []
    game.winners = list(leaders(bank))
    bank.record(Ended(tuple(game.winners), standings(bank)))


def worth(bank: Bank, player: str) -> int:
    streets = (bank.edition.streets[street] for street in bank.streets_of(player))
    return bank.cash(player) + sum(s.price + bank.level(s.id) * s.house_cost for s in streets)


def standings(bank: Bank) -> tuple[tuple[str, int], ...]:
    """Each remaining player's worth, the best placed first."""
    ranks = _ranks(bank)
    return tuple((player, ranks[player][0]) for player in sorted(ranks, key=ranks.__getitem__, reverse=True))


def leaders(bank: Bank) -> tuple[str, ...]:
    ranks = _ranks(bank)
    best = max(ranks.values(), default=None)
    return tuple(player for player, rank in ranks.items() if rank == best)


def _ranks(bank: Bank) -> dict[str, tuple[int, int]]:
    remaining = (token for token, player in bank.game.players.items() if not player.bankrupt)
    return {player: (worth(bank, player), len(bank.streets_of(player))) for player in remaining}
