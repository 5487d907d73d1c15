"""The JSON that the API takes, and what it gives besides a reply."""

from typing import Annotated, Literal

from msgspec import Struct
from pydantic import BaseModel, ConfigDict, Field

from skill.banker.reply import State
from skill.banker.requests import LATEST_PRESS_MS, LONGEST_UTTERANCE

OLDEST_RECORDING_MS = 3_600_000

RequestId = Annotated[str, Field(min_length=1, max_length=128, description="Yours to choose. A retry reuses it.")]
Word = Annotated[str, Field(max_length=64)]


class Body(BaseModel):
    # A misspelt field is refused: dropping "plyer" would put the words down to someone else.
    model_config = ConfigDict(strict=True, extra="forbid")


class NewTable(Body):
    edition: Word | None = None
    language: Word | None = None
    players: list[Word] | None = Field(None, max_length=8, description="Tokens. Naming them starts the game.")
    guided: bool | None = Field(None, description="Whether the banker also keeps the turns and the positions.")
    computers: list[Word] | None = Field(None, max_length=8, description="Those of the players that a computer plays.")
    rules: list[Word] | None = Field(None, max_length=16, description="House rules.")
    seed: int | None = Field(None, description="The same seed gives the same cards, rides and words.")
    brief: bool | None = Field(None, description="Whether the banker keeps to the facts, as after “shorter answers”.")


class Words(Body):
    id: RequestId
    text: str = Field(max_length=LONGEST_UTTERANCE)
    player: Word | None = Field(None, description="The token of who is speaking.")


class Recorded(Body):
    """The query of `listen`, whose body is the recording."""

    model_config = ConfigDict(strict=False)  # a query has only text

    id: RequestId
    player: Word | None = Field(None, description="The token of who is speaking.")
    overheard: bool = Field(False, description="It came from an open microphone, and may not be meant for the banker.")
    age_ms: int = Field(0, ge=0, le=OLDEST_RECORDING_MS, description="Since the recording ended.")
    over_voice: bool | None = Field(None, description="Whether the banker spoke during it. Leave out if unknown.")


class ButtonPress(Body):
    id: RequestId
    button: Word | int = Field(description="A token, a seat's number from 1, `repeat` or `x`.")
    age_ms: int | None = Field(None, ge=0, description=f"Since the press. Over {LATEST_PRESS_MS} is refused.")


class NewKey(Body):
    player: Word | None = Field(None, description="The only token that the key may act for.")
    press_only: bool | None = None
    seat: int | None = Field(None, description="With `press_only`: the only seat whose button it may press.")


class Pairing(Body):
    code: Word
    id: str | None = Field(None, min_length=16, max_length=128, description="Random and secret. A retry reuses it.")
    press_only: bool | None = Field(None, description="Whether this is a button. The other kind of code is refused.")


class IssuedCode(Struct):
    code: str


class Health(Struct):
    status: Literal["ok"]


class TableKey(Struct):
    id: str
    key: str


class PairedKey(TableKey):
    seat: int | None
    press_only: bool


class IssuedKey(Struct):
    key: str


class TableState(Struct):
    version: int
    state: State
