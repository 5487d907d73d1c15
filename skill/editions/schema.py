"""What an edition's data file may say.

A game stores the edition that it started with, so a new field needs a default that keeps today's play.
"""

from functools import cached_property
from hashlib import blake2b

import msgspec
from msgspec import Struct


class Data(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Kind(Data, frozen=True, tag_field="kind", tag=True):
    """A member of a union. The data file names its class as `kind`."""


class Street(Kind, frozen=True):
    id: str
    colour: str
    price: int
    rents: tuple[int, ...]  # by level: bare, with each house, and last with a hotel
    house_cost: int

    @property
    def hotel_level(self) -> int:
        return len(self.rents) - 1


class Draw(Kind, frozen=True):
    deck: str


class Go(Kind, frozen=True): ...


class Jail(Kind, frozen=True): ...


class GoToJail(Kind, frozen=True): ...


class FreeParking(Kind, frozen=True): ...


class TrainRide(Kind, frozen=True): ...


class Trade(Kind, frozen=True): ...


Space = Street | Draw | Go | Jail | GoToJail | FreeParking | TrainRide | Trade


class AnyCard(Kind, frozen=True):
    id: str  # names the card's text in each language


class Gain(AnyCard, frozen=True):
    amount: int


class Fee(AnyCard, frozen=True):
    amount: int


class PayEach(AnyCard, frozen=True):
    amount: int


class CollectFromEach(AnyCard, frozen=True):
    amount: int


class Repairs(AnyCard, frozen=True):
    per_house: int
    per_hotel: int


class MoveTo(AnyCard, frozen=True):
    space: int


class MoveBack(AnyCard, frozen=True):
    spaces: int


class Arrest(AnyCard, frozen=True): ...


class JailCard(AnyCard, frozen=True): ...


Card = Gain | Fee | PayEach | CollectFromEach | Repairs | MoveTo | MoveBack | Arrest | JailCard


class Options(Data, frozen=True):
    """The choices among the rules. A house rule overrides one of them."""

    fewest_players: int
    starting_cash: int
    salary: int
    jail_fine: int
    trade_fee: int
    opening_bid: int
    bid_step: int
    houses: int
    hotels: int
    single_undo: bool = False


class Timing(Data, frozen=True):
    """How many seconds the banker waits."""

    alone: int
    countdown: int
    floor: int
    nudge: int
    question: int
    auction_warning: int
    auction: int
    subject: int
    speaker_floor: int
    speaker_question: int


class Edition(Data, frozen=True, dict=True):
    id: str
    tokens: tuple[str, ...]
    options: Options
    timing: Timing
    spaces: tuple[Space, ...]
    decks: dict[str, tuple[Card, ...]]
    house_rules: tuple[str, ...] = ()

    def __hash__(self) -> int:
        return hash(self.key)

    @cached_property
    def key(self) -> str:
        """Names exactly this content, so that a table can keep one copy for all its games."""
        return blake2b(msgspec.json.encode(self), digest_size=12).hexdigest()

    @cached_property
    def streets(self) -> dict[str, Street]:
        """By id, in board order."""
        return {space.id: space for space in self.spaces if isinstance(space, Street)}

    @cached_property
    def colours(self) -> dict[str, tuple[str, ...]]:
        """The ids of each colour's streets."""
        sets: dict[str, tuple[str, ...]] = {}
        for street in self.streets.values():
            sets[street.colour] = (*sets.get(street.colour, ()), street.id)
        return sets

    def set_of(self, street: str) -> tuple[str, ...]:
        return self.colours[self.streets[street].colour]
