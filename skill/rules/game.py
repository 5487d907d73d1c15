"""Everything that the bank knows about one game. Undo restores exactly this."""

from enum import StrEnum

import msgspec
from msgspec import Struct

BANK = "bank"


class Phase(StrEnum):
    JOINING = "joining"
    PLAYING = "playing"
    OVER = "over"


class Player(Struct, omit_defaults=True):
    seat: int
    cash: int = 0
    name: str | None = None
    jail_cards: list[str] = []  # the decks that they came from
    bankrupt: bool = False


class Deed(Struct, omit_defaults=True):
    owner: str
    level: int = 0  # indexes the street's rents


class Bid(Struct, frozen=True):
    player: str
    amount: int


class Auction(Struct):
    street: str
    order: list[str]  # the players, next to be asked first
    bids: list[Bid] = []
    passed: list[str] = []

    @property
    def top(self) -> Bid | None:
        return self.bids[-1] if self.bids else None


class Debt(Struct, frozen=True):
    player: str
    creditor: str
    amount: int  # what the player's cash did not cover


class Game(Struct, omit_defaults=True):
    edition: str  # the key under which the table keeps this game's edition
    seed: str
    houses: int  # left in the supply
    hotels: int
    phase: Phase = Phase.JOINING
    bank: int = 0  # below zero by as much as the players hold
    players: dict[str, Player] = {}
    departed: dict[str, int] = {}  # the cash that each leaver handed in
    deeds: dict[str, Deed] = {}
    draws: dict[str, int] = {}  # how often each source of luck has been used
    auction: Auction | None = None
    debts: list[Debt] = []
    winners: list[str] = []

    def copy(self) -> "Game":
        return _DECODER.decode(msgspec.msgpack.encode(self))

    def owner_of(self, street: str) -> str | None:
        deed = self.deeds.get(street)
        return deed.owner if deed else None

    def debt_of(self, player: str) -> Debt | None:
        return next((debt for debt in self.debts if debt.player == player), None)


_DECODER = msgspec.msgpack.Decoder(Game)
