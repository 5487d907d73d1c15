"""What can happen in a game. `cash` is always the player's balance afterwards.

The ledger stores these under their class names, so neither names nor fields may change.
"""

from typing import Literal

from msgspec import Struct

Building = Literal["bare", "house", "hotel"]
Basis = Literal["bare", "set", "house", "hotel", "count", "dice", "card", "half"]  # what made a rent what it is
Excuse = Literal["own", "mortgaged", "jailed"]
Worths = tuple[tuple[str, int], ...]  # the best placed first


class RentTerms(Struct, frozen=True):
    """Free landings or half rent, as a term of a trade. `game.Favour` explains the fields."""

    half: bool
    landings: int | None
    streets: tuple[str, ...]


class Bundle(Struct, frozen=True):
    """One side of a trade."""

    streets: tuple[str, ...] = ()
    cash: int = 0
    jail_cards: int = 0
    favour: RentTerms | None = None  # on the giver's streets


class _Tagged(Struct, frozen=True, tag_field="event", tag=True):
    pass


class Plain(_Tagged, frozen=True):
    """An event that every language words in one way, as `event.<Name>`. Any other must be listed in `Event`."""


class Paid(_Tagged, frozen=True):
    """One movement of money. The event beside it tells the reason."""

    payer: str
    payee: str
    amount: int


class Joined(Plain, frozen=True):
    player: str
    cash: int


class Named(Plain, frozen=True):
    token: str
    name: str


class Unnamed(Plain, frozen=True):
    token: str
    name: str  # that it had


class Left(Plain, frozen=True):
    player: str


class LeftTo(Plain, frozen=True):
    """A player leaves, and another gets their cash and their `count` deeds."""

    player: str
    creditor: str
    amount: int
    count: int


class LeftToAuction(Plain, frozen=True):
    player: str


class Seated(_Tagged, frozen=True):
    """A computer takes over a seat, or gives it back."""

    player: str
    computer: bool


class Started(Plain, frozen=True):
    players: tuple[str, ...]
    cash: int


class Dealt(_Tagged, frozen=True):
    player: str
    streets: tuple[str, ...]
    price: int


class Renewed(Plain, frozen=True):
    pass


class Arranged(_Tagged, frozen=True):
    box: str
    guided: bool
    house_rules: tuple[str, ...]
    asks_turns: bool = False  # the table has yet to say who keeps them


class Amended(Plain, frozen=True):
    """The family has corrected its board."""


class RulesChanged(_Tagged, frozen=True):
    house_rules: tuple[str, ...]


class PotReturned(Plain, frozen=True):
    amount: int


class TurnsKept(Plain, frozen=True):
    pass


class PlacesWanted(Plain, frozen=True):
    """Guided play begins in the middle of a game, with the tokens in unknown places."""


class TurnsHandedBack(Plain, frozen=True):
    pass


class TimeLimited(Plain, frozen=True):
    count: int  # of minutes


class TimeUnlimited(Plain, frozen=True):
    pass


class BalanceSet(Plain, frozen=True):
    player: str
    before: int
    amount: int


class DeedsCorrected(Plain, frozen=True):
    player: str
    streets: tuple[str, ...]


class TakeoverBegan(Plain, frozen=True):
    pass


class CashStated(Plain, frozen=True):
    player: str
    amount: int


class PotStated(Plain, frozen=True):
    amount: int


class DeedsStated(Plain, frozen=True):
    player: str
    streets: tuple[str, ...]


class UnownedStated(Plain, frozen=True):
    street: str


class HousesStated(Plain, frozen=True):
    streets: tuple[str, ...]
    count: int


class HousesOnEachStated(Plain, frozen=True):
    streets: tuple[str, ...]
    count: int


class HotelsStated(Plain, frozen=True):
    streets: tuple[str, ...]


class MortgagesStated(Plain, frozen=True):
    streets: tuple[str, ...]


class NoMortgagesStated(Plain, frozen=True):
    streets: tuple[str, ...]


class JailStated(Plain, frozen=True):
    player: str


class TurnStated(Plain, frozen=True):
    player: str


class PositionEntered(Plain, frozen=True):
    """A form has given the whole of a paper game."""


class TakenOver(Plain, frozen=True):
    pass


class RolledFirst(Plain, frozen=True):
    player: str
    count: int


class TurnBegan(_Tagged, frozen=True):
    player: str
    in_jail: bool


class RollsAgain(Plain, frozen=True):
    player: str


class Rolled(_Tagged, frozen=True):
    player: str
    count: int
    double: bool
    space: str


class Moved(Plain, frozen=True):
    player: str
    space: str


class Relocated(Plain, frozen=True):
    player: str
    space: str


class Rested(Plain, frozen=True):
    player: str
    space: str


class ThirdDouble(Plain, frozen=True):
    player: str


class Missed(_Tagged, frozen=True):
    player: str
    count: int


class Freed(Plain, frozen=True):
    player: str


class PassedGo(Plain, frozen=True):
    player: str
    amount: int
    cash: int


class LandedOnGo(Plain, frozen=True):
    player: str
    amount: int
    cash: int


class LapDone(Plain, frozen=True):
    """The first, after which the house rule lets the player buy."""

    player: str


class NotYetForSale(Plain, frozen=True):
    player: str
    street: str


class SnakeEyesPaid(Plain, frozen=True):
    player: str
    amount: int
    cash: int


class Assessed(Plain, frozen=True):
    """The toll that follows is a tenth of this."""

    player: str
    worth: int


class Rode(Plain, frozen=True):
    player: str
    street: str


class TollPaid(Plain, frozen=True):
    player: str
    space: str
    amount: int
    cash: int


class PotWon(Plain, frozen=True):
    player: str
    amount: int
    cash: int


class Bought(Plain, frozen=True):
    player: str
    street: str
    price: int
    cash: int


class BoughtFrom(Plain, frozen=True):
    player: str
    owner: str
    street: str
    price: int
    cash: int


class Declined(Plain, frozen=True):
    player: str
    street: str


class Unaffordable(Plain, frozen=True):
    player: str
    street: str


class OutOfMarkers(Plain, frozen=True):
    player: str


class Claimed(Plain, frozen=True):
    player: str
    street: str


class Taken(Plain, frozen=True):
    player: str
    owner: str
    street: str


class SetCompleted(Plain, frozen=True):
    player: str
    colour: str


class RentPaid(_Tagged, frozen=True):
    player: str
    owner: str
    street: str
    basis: Basis
    rent: int
    cash: int


class RolledForRent(Plain, frozen=True):
    """By the banker."""

    count: int


class NoRent(_Tagged, frozen=True):
    player: str
    street: str
    basis: Excuse


class AuctionOpened(Plain, frozen=True):
    lot: str
    amount: int


class BidMade(Plain, frozen=True):
    player: str
    amount: int


class BidWithdrawn(Plain, frozen=True):
    player: str
    amount: int


class Passed(Plain, frozen=True):
    player: str


class Sold(Plain, frozen=True):
    player: str
    lot: str
    price: int
    cash: int


class Unsold(Plain, frozen=True):
    lot: str


class Built(_Tagged, frozen=True):
    player: str
    streets: tuple[str, ...]
    building: Building
    count: int
    price: int
    rent: int
    cash: int


class Placed(_Tagged, frozen=True):
    player: str
    street: str
    building: Building


class BuildingsSold(Plain, frozen=True):
    player: str
    streets: tuple[str, ...]
    count: int  # a hotel is one more than its houses
    amount: int
    cash: int


class Razed(Plain, frozen=True):
    colour: str


class StreetSold(Plain, frozen=True):
    player: str
    street: str
    amount: int
    cash: int


class Mortgaged(Plain, frozen=True):
    player: str
    street: str
    amount: int
    cash: int


class Unmortgaged(Plain, frozen=True):
    player: str
    street: str
    amount: int
    cash: int


class Traded(Plain, frozen=True):
    player: str
    street: str
    owner: str
    wanted: str
    fee: int
    cash: int


class Exchanged(Plain, frozen=True):
    player: str
    owner: str
    gives: Bundle
    gets: Bundle
    cash: int


class Lent(Plain, frozen=True):
    """`owner` is the borrower."""

    player: str
    owner: str
    amount: int
    cash: int


class Repaid(Plain, frozen=True):
    player: str
    creditor: str
    amount: int
    cash: int


class LoanStands(Plain, frozen=True):
    player: str
    creditor: str
    amount: int


class LoanCleared(Plain, frozen=True):
    pass


class LoanForgiven(Plain, frozen=True):
    player: str
    creditor: str
    amount: int


class LoanPassed(Plain, frozen=True):
    player: str
    creditor: str
    amount: int


class LoanWrittenOff(Plain, frozen=True):
    player: str
    creditor: str
    amount: int


class LandedFree(Plain, frozen=True):
    player: str
    owner: str
    street: str


class RentHalved(Plain, frozen=True):
    player: str
    owner: str


class FavourStands(Plain, frozen=True):
    player: str
    count: int


class FavourUsedUp(Plain, frozen=True):
    pass


class RentWaived(Plain, frozen=True):
    player: str
    owner: str


class RentReturned(Plain, frozen=True):
    player: str
    owner: str
    street: str
    rent: int
    cash: int


class RentCovered(Plain, frozen=True):
    """`owner` is the player whose rent it is to pay."""

    player: str
    owner: str
    street: str
    rent: int
    cash: int


class DebtForgiven(Plain, frozen=True):
    player: str
    creditor: str
    amount: int


class DebtCovered(Plain, frozen=True):
    """`owner` is the debtor."""

    player: str
    owner: str
    amount: int
    cash: int


class InterestPaid(Plain, frozen=True):
    player: str
    streets: tuple[str, ...]
    amount: int


class Drew(_Tagged, frozen=True):
    player: str
    card: str


class CardSkipped(Plain, frozen=True):
    player: str


class Redrawn(Plain, frozen=True):
    player: str


class Collected(Plain, frozen=True):
    player: str
    amount: int
    cash: int


class FeePaid(Plain, frozen=True):
    player: str
    amount: int
    cash: int


class Transferred(Plain, frozen=True):
    player: str
    creditor: str
    amount: int
    cash: int


class Spared(Plain, frozen=True):
    player: str


class PaidEach(Plain, frozen=True):
    player: str
    amount: int
    cash: int


class CollectedFromEach(Plain, frozen=True):
    player: str
    amount: int
    cash: int


class SentTo(Plain, frozen=True):
    player: str
    space: str


class SentToGo(Plain, frozen=True):
    player: str


class SentStraight(Plain, frozen=True):
    player: str
    space: str


class SentToNext(_Tagged, frozen=True):
    player: str
    colour: str
    count: int


class SentBack(Plain, frozen=True):
    player: str
    count: int


class SentUpTo(Plain, frozen=True):
    player: str
    count: int


class SentOnOrToDraw(Plain, frozen=True):
    player: str


class SentToJail(Plain, frozen=True):
    player: str


class TokenCardGiven(Plain, frozen=True):
    player: str


class JailCardKept(Plain, frozen=True):
    player: str


class JailCardUsed(Plain, frozen=True):
    player: str


class FinePaid(Plain, frozen=True):
    player: str
    amount: int
    cash: int


class FellShort(_Tagged, frozen=True):
    player: str
    creditor: str
    amount: int
    paid: int
    rent_on: str = ""  # the street, if it is rent


class Owes(Plain, frozen=True):
    player: str
    creditor: str
    amount: int
    cash: int


class DebtPaid(Plain, frozen=True):
    player: str
    creditor: str
    amount: int
    cash: int
    rent_on: str = ""  # the street, if it is rent


class Surrendered(_Tagged, frozen=True):
    player: str
    creditor: str
    street: str


class WentBankrupt(Plain, frozen=True):
    player: str


class WoundUp(_Tagged, frozen=True):
    player: str
    creditor: str


class TimeUp(Plain, frozen=True):
    pass


class TargetReached(Plain, frozen=True):
    amount: int


class Ended(_Tagged, frozen=True):
    winners: tuple[str, ...]
    worths: Worths


class Undone(_Tagged, frozen=True):
    """Names the entry where the move that was taken back began."""

    entry: int


class Redone(_Tagged, frozen=True):
    """Names the entry where a move first began. Its events follow, all over again."""

    entry: int


class Reversed(Plain, frozen=True):
    """One line of an older move is taken back."""

    entry: int
    line: int
    told: str  # what it was, in the table's language at the time
    rent_on: str = ""  # the street, if it was rent
    owner: str = ""  # who had earned that


SETTINGS = (Named, Unnamed, Amended)  # these change the table, and are no moves

Event = (
    Plain | Paid | Seated | Dealt | Arranged | RulesChanged | TurnBegan | Rolled | Missed | NoRent | RentPaid
    | Built | Placed | Drew | SentToNext | FellShort | Surrendered | WoundUp | Ended | Undone | Redone
)  # fmt: skip
