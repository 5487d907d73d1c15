"""Everything that the bank knows about one game. Undo restores exactly this."""

from enum import StrEnum
from typing import Literal

import msgspec
from msgspec import Struct

BANK = "bank"
POT = "pot"


class Phase(StrEnum):
    JOINING = "joining"
    TAKING_OVER = "taking over"  # the players are telling the bank how their paper game stands
    PLAYING = "playing"
    OVER = "over"


PLAYING = Phase.PLAYING  # for the checks of every move: on Python 3.11, looking up an enum's member is slow


class Player(Struct, omit_defaults=True):
    seat: int
    cash: int = 0
    name: str | None = None
    jail_cards: list[str] = []  # the decks that they came from
    bankrupt: bool = False
    computer: bool = False
    position: int = 0
    in_jail: bool = False
    jail_misses: int = 0
    on_first_lap: bool = False  # kept in every game, since the house rule may be switched on later
    token_card: bool = False
    rent_card: tuple[str, int] | None = None  # a colour, and what a card multiplies its next rent by


class Deed(Struct, omit_defaults=True):
    owner: str
    level: int = 0  # the houses; a hotel is one more than a street holds
    mortgaged: bool = False


class Bid(Struct, frozen=True):
    player: str
    amount: int


class Auction(Struct):
    lot: str  # a street, or in a shortage "house" or "hotel"
    order: list[str]  # who may bid, next to be asked first
    bids: list[Bid] = []
    passed: list[str] = []

    @property
    def top(self) -> Bid | None:
        return self.bids[-1] if self.bids else None


class Debt(Struct, frozen=True):
    player: str
    creditor: str
    amount: int  # what is still to pay
    buys: str | None = None  # the street that paying it gets
    rent_on: str = ""  # the street, if it is rent


class Loan(Struct, frozen=True):
    player: str
    creditor: str
    amount: int  # what is still to pay back


class Favour(Struct, omit_defaults=True):
    """A player's free landings or half rent, on streets that the owner who gave it holds."""

    player: str
    owner: str
    half: bool = False
    landings: int | None = None  # that are left. None for the rest of the game
    streets: tuple[str, ...] = ()  # none for all of the owner's


class Choice(Struct, frozen=True, omit_defaults=True):
    """What a player must decide before they can do anything else."""

    kind: Literal[
        "buy",  # `streets[0]`, or let it go
        "swap",  # whether to use a Trade space
        "claim",  # one of `streets` for nothing
        "token_card",  # one of `streets` to go to and buy
        "site",  # one of `streets` for a building won at auction
        "steps",  # how far to move, up to `most`
        "step_or_draw",
        "card",  # what the paper card from the deck `lot` says
        "dice",  # a fresh roll, for the rent on `streets[0]`
        "first",  # who starts
    ]
    streets: tuple[str, ...] = ()
    most: int = 0
    lot: str = ""  # the building to place, or the deck to draw from


class Turn(Struct, omit_defaults=True):
    player: str
    number: int = 1
    stage: Literal["starting", "rolling", "moved"] = "starting"
    again: bool = False
    doubles: int = 0
    roll: int = 0
    steps: int = 0  # still to move, once the Jail fine is settled


class TimeLimit(Struct, frozen=True):
    minutes: int  # 0 for none
    from_ms: int  # how long the game had been played when it was set


class Game(Struct, omit_defaults=True):
    edition: str  # the key under which the table keeps this game's edition
    seed: str
    houses: int  # left in the supply
    hotels: int
    guided: bool = False
    boards: dict[str, str] = {}  # the keys of the family's other editions, as they left them
    to_ask: list[str] = []  # of "box" and "turns", what a new table has yet to choose
    phase: Phase = Phase.JOINING
    under_way: bool = False  # someone has made a move
    time_limit: TimeLimit | None = None  # set during the game, in place of the edition's
    bank: int = 0  # below zero by as much as the players and the pot hold
    pot: int = 0
    players: dict[str, Player] = {}
    benched: dict[str, Player] = {}  # until the start: those for whom the box or the way to play has no place
    departed: dict[str, int] = {}  # the cash that each leaver handed in
    deeds: dict[str, Deed] = {}
    draws: dict[str, int] = {}  # how often each source of luck has been used
    turn: Turn | None = None
    choices: dict[str, Choice] = {}  # by player
    auction: Auction | None = None
    lots: list[str] = []  # a bankrupt's streets, still to be auctioned
    debts: list[Debt] = []
    loans: list[Loan] = []  # one for each borrower and lender
    favours: list[Favour] = []
    interest_paid: list[str] = []  # mortgaged streets that changed hands in the last move
    winners: list[str] = []

    @property
    def is_waiting(self) -> bool:
        return bool(self.choices or self.debts or self.auction)

    @property
    def is_in_progress(self) -> bool:
        """Whether a new game would lose anything."""
        return self.phase is Phase.TAKING_OVER or (self.under_way and self.phase is Phase.PLAYING)

    def copy(self) -> "Game":
        return _DECODER.decode(msgspec.msgpack.encode(self))

    def owner_of(self, street: str) -> str | None:
        deed = self.deeds.get(street)
        return deed.owner if deed else None

    def debt_of(self, player: str) -> Debt | None:
        return next((debt for debt in self.debts if debt.player == player), None) if self.debts else None


_DECODER = msgspec.msgpack.Decoder(Game)
