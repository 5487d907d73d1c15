"""What can happen in a game. `cash` is always the player's balance afterwards.

The ledger stores these under their class names, so neither names nor fields may change.
"""

from typing import Literal

from msgspec import Struct

Building = Literal["bare", "house", "hotel"]
Basis = Literal["bare", "set", "house", "hotel", "count", "dice", "card"]  # what made a rent what it is
Excuse = Literal["own", "mortgaged", "jailed"]
Worths = tuple[tuple[str, int], ...]  # the best placed first


class Bundle(Struct, frozen=True):
    """One side of a trade."""

    streets: tuple[str, ...] = ()
    cash: int = 0
    jail_cards: int = 0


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


class Seated(Event, frozen=True):
    """A computer takes over a seat, or gives it back."""

    player: str
    computer: bool


class Started(Event, frozen=True):
    players: tuple[str, ...]
    cash: int


class Dealt(Event, frozen=True):
    player: str
    streets: tuple[str, ...]
    price: int


class Renewed(Event, frozen=True):
    pass


class Arranged(Event, frozen=True):
    box: str
    guided: bool
    house_rules: tuple[str, ...]


class Amended(Event, frozen=True):
    """The family has corrected its board."""


class RolledFirst(Event, frozen=True):
    player: str
    count: int


class TurnBegan(Event, frozen=True):
    player: str
    in_jail: bool


class RollsAgain(Event, frozen=True):
    player: str


class Rolled(Event, frozen=True):
    player: str
    count: int
    double: bool
    space: str


class Moved(Event, frozen=True):
    player: str
    space: str


class Relocated(Event, frozen=True):
    player: str
    space: str


class Rested(Event, frozen=True):
    player: str
    space: str


class ThirdDouble(Event, frozen=True):
    player: str


class Missed(Event, frozen=True):
    player: str
    count: int


class Freed(Event, frozen=True):
    player: str


class PassedGo(Event, frozen=True):
    player: str
    amount: int
    cash: int


class LandedOnGo(Event, frozen=True):
    player: str
    amount: int
    cash: int


class Rode(Event, frozen=True):
    player: str
    street: str


class TollPaid(Event, frozen=True):
    player: str
    space: str
    amount: int
    cash: int


class PotWon(Event, frozen=True):
    player: str
    amount: int
    cash: int


class Bought(Event, frozen=True):
    player: str
    street: str
    price: int
    cash: int


class BoughtFrom(Event, frozen=True):
    player: str
    owner: str
    street: str
    price: int
    cash: int


class Declined(Event, frozen=True):
    player: str
    street: str


class Unaffordable(Event, frozen=True):
    player: str
    street: str


class OutOfMarkers(Event, frozen=True):
    player: str


class Claimed(Event, frozen=True):
    player: str
    street: str


class Taken(Event, frozen=True):
    player: str
    owner: str
    street: str


class SetCompleted(Event, frozen=True):
    player: str
    colour: str


class RentPaid(Event, frozen=True):
    player: str
    owner: str
    street: str
    basis: Basis
    rent: int
    cash: int


class NoRent(Event, frozen=True):
    player: str
    street: str
    basis: Excuse


class AuctionOpened(Event, frozen=True):
    lot: str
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
    lot: str
    price: int
    cash: int


class Unsold(Event, frozen=True):
    lot: str


class Built(Event, frozen=True):
    player: str
    streets: tuple[str, ...]
    building: Building
    count: int
    price: int
    rent: int
    cash: int


class Placed(Event, frozen=True):
    player: str
    street: str
    building: Building


class BuildingsSold(Event, frozen=True):
    player: str
    streets: tuple[str, ...]
    count: int  # a hotel is one more than its houses
    amount: int
    cash: int


class Razed(Event, frozen=True):
    colour: str


class StreetSold(Event, frozen=True):
    player: str
    street: str
    amount: int
    cash: int


class Mortgaged(Event, frozen=True):
    player: str
    street: str
    amount: int
    cash: int


class Unmortgaged(Event, frozen=True):
    player: str
    street: str
    amount: int
    cash: int


class Traded(Event, frozen=True):
    player: str
    street: str
    owner: str
    wanted: str
    fee: int
    cash: int


class Exchanged(Event, frozen=True):
    player: str
    owner: str
    gives: Bundle
    gets: Bundle
    cash: int


class InterestPaid(Event, frozen=True):
    player: str
    streets: tuple[str, ...]
    amount: int


class Drew(Event, frozen=True):
    player: str
    card: str


class Redrawn(Event, frozen=True):
    player: str


class Collected(Event, frozen=True):
    player: str
    amount: int
    cash: int


class FeePaid(Event, frozen=True):
    player: str
    amount: int
    cash: int


class Transferred(Event, frozen=True):
    player: str
    creditor: str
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


class SentTo(Event, frozen=True):
    player: str
    space: str


class SentToGo(Event, frozen=True):
    player: str


class SentStraight(Event, frozen=True):
    player: str
    space: str


class SentToNext(Event, frozen=True):
    player: str
    colour: str
    count: int


class SentBack(Event, frozen=True):
    player: str
    count: int


class SentUpTo(Event, frozen=True):
    player: str
    count: int


class SentOnOrToDraw(Event, frozen=True):
    player: str


class SentToJail(Event, frozen=True):
    player: str


class TokenCardGiven(Event, frozen=True):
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


class Owes(Event, frozen=True):
    player: str
    creditor: str
    amount: int
    cash: int


class DebtPaid(Event, frozen=True):
    player: str
    creditor: str
    amount: int
    cash: int


class Surrendered(Event, frozen=True):
    player: str
    creditor: str
    street: str


class WentBankrupt(Event, frozen=True):
    player: str


class WoundUp(Event, frozen=True):
    player: str
    creditor: str


class TimeUp(Event, frozen=True):
    pass


class Ended(Event, frozen=True):
    winners: tuple[str, ...]
    worths: Worths


class Undone(Event, frozen=True):
    """Names the entry where the move that was taken back began."""

    entry: int
