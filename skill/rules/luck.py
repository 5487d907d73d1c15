"""Luck is a function of the seed and a counter kept in the game, so undo cannot roll again.

It rests on BLAKE2 and not on `random`, whose shuffle may differ between Python versions.
"""

import struct
from functools import lru_cache
from hashlib import blake2b
from itertools import product

from skill.rules.game import Game

BLOCK = struct.Struct("<16I")  # one digest serves sixteen picks
FACES = tuple(product(range(1, 7), repeat=2))
THROWS = {  # by the number of dice
    1: tuple((first, False) for first, _ in FACES),
    2: tuple((first + second, first == second) for first, second in FACES),
}


def pick(game: Game, source: str, count: int) -> int:
    """Draw a number from `range(count)`."""
    used = _use(game, source)
    return _block(game.seed, source, used // 16)[used % 16] % count


def throw(game: Game, dice: int) -> tuple[int, bool]:
    """The total, and whether it is a double."""
    return THROWS[dice][pick(game, "dice", 36)]


def deal(game: Game, deck: str, size: int) -> int:
    """The next card's index. The deck is shuffled again each time that it runs out."""
    shuffle, place = divmod(_use(game, deck), size)
    return shuffled(game.seed, deck, shuffle, size)[place]


def next_seed(seed: str) -> str:
    return blake2b(f"{seed}/next game".encode(), digest_size=16).hexdigest()


def _use(game: Game, source: str) -> int:
    used = game.draws.get(source, 0)
    game.draws[source] = used + 1
    return used


@lru_cache(maxsize=256)
def _block(seed: str, source: str, block: int) -> tuple[int, ...]:
    return BLOCK.unpack(blake2b(f"{seed}/{source}/{block}".encode()).digest())


@lru_cache(maxsize=256)
def shuffled(seed: str, deck: str, shuffle: int, size: int) -> tuple[int, ...]:
    keys = [key for block in range(-(-size // 16)) for key in _block(seed, f"{deck}/{shuffle}", block)]
    return tuple(sorted(range(size), key=keys.__getitem__))
