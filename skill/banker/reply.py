"""What every channel gets back. These are the public JSON fields: add, never rename."""

from typing import Literal

from msgspec import Struct

Outcome = Literal["done", "answered", "asked", "refused", "not_understood"]
Sound = Literal["ping", "coins"]


class PropertyState(Struct):
    houses: int
    hotel: bool
    mortgaged: bool


class PlayerState(Struct):
    name: str | None
    cash: int
    position: int | None
    in_jail: bool
    jail_cards: int
    bankrupt: bool
    computer: bool
    properties: dict[str, PropertyState]
    seat: int = 0  # only in a retry of what format 1 answered


class Pending(Struct):
    """What the banker waits for. In an auction, `player` and `amount` are the top bid."""

    kind: Literal["question", "auction", "debt", "offer"]
    player: str | None
    property: str | None
    amount: int | None
    ends_in: float | None


class State(Struct):
    edition: str
    guided: bool
    rules: tuple[str, ...]
    started: bool
    over: bool
    winners: list[str]
    pot: int
    turn: str | None
    players: dict[str, PlayerState]
    pending: Pending | None
    brief: bool = False


class Payment(Struct):
    """`payer` and `payee` are each a token, "bank" or "pot". `space` is what it was for, if it was for one."""

    payer: str
    payee: str
    amount: int
    space: str | None


class Reply(Struct):
    """`prompt` is the question that ends `speech`, if any. `floor` is the player whose press is still lit.

    `spoken_by` is the one page that is to say it aloud, once nobody is talking: `hushed_for` is the most seconds
    that it has to wait. `heard` is what the banker made of a recording. `pressed` is the player whose press has just
    asked for the table's microphone. `only_for` is the player whose slip it answers, which is no news to the others.

    An open microphone's words need not name the banker for `answer_for` seconds if they are the answer, bid or roll
    that it awaits, and for `called_for` seconds whatever they are.
    """

    outcome: Outcome
    speech: str
    version: int
    state: State
    prompt: str | None
    sound: Sound | None
    floor: str | None
    spoken_by: str | None = None
    hushed_for: float | None = None
    heard: str | None = None
    answer_for: float | None = None
    called_for: float | None = None
    pressed: str | None = None
    only_for: str | None = None
    payments: list[Payment] = []
