"""What a channel can send to a table."""

import hashlib
from collections.abc import Sequence

import msgspec
from msgspec import Struct

from skill.editions.catalogue import DEFAULT_EDITION
from skill.editions.schema import Edition
from skill.language.pack import DEFAULT_LANGUAGE

LONGEST_UTTERANCE = 500
LATEST_PRESS_MS = 2000


class BadRequest(ValueError):
    """A request that names something this table does not have. The message says what."""


class Input(Struct, frozen=True, tag=True):
    pass


class Say(Input, frozen=True):
    text: str


class SlotValue(Struct, frozen=True):
    words: str
    ids: tuple[str, ...] = ()  # what the platform took them for


class Recognised(Input, frozen=True):
    """An intent that a platform picked out by itself."""

    intent: str
    slots: dict[str, SlotValue] = {}


class Press(Input, frozen=True):
    button: str  # a token, a seat's number, "repeat" or "x"


class Arrange(Input, frozen=True):
    """The host's choices on a screen, which need no confirming. Another box, way of play or rule starts a new game."""

    edition: str
    guided: bool
    rules: tuple[str, ...]


class Amend(Input, frozen=True):
    """A family's own names and amounts, for the game in hand if it is of that edition."""

    board: Edition


class Wait(Input, frozen=True):
    """Nothing but time passing."""


class Request(Struct, frozen=True, omit_defaults=True):
    id: str | None  # None where the sender never retries
    input: Say | Recognised | Press | Arrange | Amend | Wait
    player: str | None = None  # whose button or phone the words came with
    smart_speaker: bool = False
    voice: str | None = None  # the platform's guess at who speaks
    age_ms: int = 0

    def digest(self, seat: str | None) -> str:
        """The same for a retry, which may be older."""
        content = msgspec.json.encode((self.input, self.player or seat))
        return hashlib.blake2b(content, digest_size=12).hexdigest()


class Setup(Struct, frozen=True):
    """A new table's first game. Naming players seats them and starts it."""

    edition: str = DEFAULT_EDITION
    language: str = DEFAULT_LANGUAGE
    players: Sequence[str] = ()
    rules: Sequence[str] = ()
    seed: int | None = None
    guided: bool = False
    computers: Sequence[str] = ()  # those of the players whom a computer plays
    board: Edition | None = None  # in place of the edition's own
    ask: bool = False  # for the box and the way to play, before anyone joins
