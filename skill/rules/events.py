"""What can happen in a game. `cash` is always the player's balance afterwards.

The ledger stores these under their class names, so neither names nor fields may change.
"""

from typing import Literal

from msgspec import Struct

Building = Literal["bare", "house", "hotel"]


class Event(Struct, frozen=True, tag_field="event", tag=True):
    pass


class Paid(Event, frozen=True):
    """One movement of money. The event beside it tells the reason."""

    payer: str
    payee: str
    amount: int


class Joined(Event, frozen=True):
    player: str
    cash: int


class Named(Event, frozen=True):
    token: str
    name: str


class Left(Event, frozen=True):
    player: str


class Started(Event, frozen=True):
    players: tuple[str, ...]


class Renewed(Event, frozen=True):
    pass


class Bought(Event, frozen=True):
    player: str
    street: str
    price: int
    cash: int


class SetCompleted(Event, frozen=True):
    player: str
    colour: str


class RentPaid(Event, frozen=True):
    player: str
    owner: str
    street: str
    building: Building
    rent: int
    cash: int


class AuctionOpened(Event, frozen=True):
    street: str
    amount: int


class BidMade(Event, frozen=True):
    player: str
    amount: int


class BidWithdrawn(Event, frozen=True):
    player: str
    amount: int


class Passed(Event, frozen=True):
    player: str


class Sold(Event, frozen=True):
    player: str
    street: str
    price: int
    cash: int


class Unsold(Event, frozen=True):
    street: str


class Built(Event, frozen=True):
    player: str
    street: str
    building: Building
    price: int
    rent: int
    cash: int


class Razed(Event, frozen=True):
    colour: str


class Traded(Event, frozen=True):
    player: str
    street: str
    owner: str
    wanted: str
    fee: int
    cash: int


class PassedGo(Event, frozen=True):
    player: str
    amount: int
    cash: int


class Rode(Event, frozen=True):
    player: str
    street: str


class Drew(Event, frozen=True):
    player: str
    card: str


class Collected(Event, frozen=True):
    player: str
    amount: int
    cash: int


class FeePaid(Event, frozen=True):
    player: str
    amount: int
    cash: int


class Spared(Event, frozen=True):
    player: str


class PaidEach(Event, frozen=True):
    player: str
    amount: int
    cash: int


class CollectedFromEach(Event, frozen=True):
    player: str
    amount: int
    cash: int


class SentToStreet(Event, frozen=True):
    player: str
    street: str


class SentToGo(Event, frozen=True):
    player: str


class SentBack(Event, frozen=True):
    player: str
    count: int


class SentToJail(Event, frozen=True):
    player: str


class JailCardKept(Event, frozen=True):
    player: str


class JailCardUsed(Event, frozen=True):
    player: str


class FinePaid(Event, frozen=True):
    player: str
    amount: int
    cash: int


class FellShort(Event, frozen=True):
    player: str
    creditor: str
    amount: int
    paid: int


class Surrendered(Event, frozen=True):
    player: str
    creditor: str
    street: str


class WentBankrupt(Event, frozen=True):
    player: str


class Ended(Event, frozen=True):
    winners: tuple[str, ...]
    worths: tuple[tuple[str, int], ...]  # richest first


class Undone(Event, frozen=True):
    entry: int  # where the move that was taken back began
