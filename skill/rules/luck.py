"""Luck is a function of the seed and a counter kept in the game, so undo cannot roll again.

It rests on BLAKE2 and not on `random`, whose shuffle may differ between Python versions.
"""

from functools import lru_cache
from hashlib import blake2b

from skill.rules.game import Game


def pick(game: Game, source: str, count: int) -> int:
    """One of `range(count)`."""
    return _noise(f"{game.seed}/{source}/{_use(game, source)}") % count


def throw(game: Game, dice: int) -> tuple[int, bool]:
    """The total, and whether it is a double."""
    first, second = divmod(pick(game, "dice", 36), 6)
    return (first + 1, False) if dice == 1 else (first + second + 2, first == second)


def deal(game: Game, deck: str, size: int) -> int:
    """The next card's index. The deck is shuffled again each time that it runs out."""
    shuffle, place = divmod(_use(game, deck), size)
    return _shuffled(game.seed, deck, shuffle, size)[place]


def next_seed(seed: str) -> str:
    return str(_noise(f"{seed}/next game"))


def _use(game: Game, source: str) -> int:
    used = game.draws.get(source, 0)
    game.draws[source] = used + 1
    return used


@lru_cache(maxsize=256)
def _shuffled(seed: str, deck: str, shuffle: int, size: int) -> tuple[int, ...]:
    return tuple(sorted(range(size), key=lambda card: _noise(f"{seed}/{deck}/{shuffle}/{card}")))


def _noise(name: str) -> int:
    return int.from_bytes(blake2b(name.encode(), digest_size=16).digest())
