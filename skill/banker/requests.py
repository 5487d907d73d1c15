"""What a channel can send to a table."""

import hashlib
from collections.abc import Sequence
from typing import Literal

import msgspec
from msgspec import Struct

from skill.editions.catalogue import DEFAULT_EDITION
from skill.editions.schema import Edition
from skill.language.pack import DEFAULT_LANGUAGE
from skill.language.transcripts import Transcript
from skill.rules.taking_over import Position

LONGEST_UTTERANCE = 500
LATEST_PRESS_MS = 2000
LATEST_TAP_MS = 10_000


class BadRequest(ValueError):
    """A request that names something this table does not have. The message says what."""


class NotForTheBanker(Exception):
    """An open microphone's words were meant for someone else. Nothing has been said or stored."""


class Input(Struct, frozen=True, tag=True):
    pass


class Say(Input, frozen=True):
    text: str


class Spoken(Input, frozen=True):
    """What the banker's own recogniser made of a recording."""

    checksum: str  # of the recording, which is not kept
    ended_at: int
    length_ms: int
    text: str = ""
    sure: bool = False
    overheard: bool = False  # it came from an open microphone, and so may not be meant for the banker
    over_voice: bool | None = None  # whether the banker was speaking meanwhile, if the sender knows
    transcripts: tuple[Transcript, ...] = ()  # what it may say, until the table has settled on `text`

    @property
    def began_at(self) -> int:
        return self.ended_at - self.length_ms


class SlotValue(Struct, frozen=True):
    words: str
    ids: tuple[str, ...] = ()  # what the platform took them for


class Recognised(Input, frozen=True):
    """An intent that a platform picked out by itself."""

    intent: str
    slots: dict[str, SlotValue] = {}


class Press(Input, frozen=True):
    button: str  # a token, a seat's number, "repeat" or "x"


class Tap(Input, frozen=True):
    """One of the buttons that a screen was offered, with what was entered in each of its fields."""

    offer: str
    entered: tuple[tuple[str, ...], ...] = ()
    version: int | None = None  # the table's, where the button must not outlive any change


class Sit(Input, frozen=True):
    """A token and a name, picked on a screen. A phone also sends the hash of the key that it has made itself."""

    token: str
    name: str = ""
    phone: str | None = None


class Arrange(Input, frozen=True):
    """The host's choices on a screen, which need no confirming. They lead to a new game that has yet to start."""

    edition: str
    guided: bool
    rules: tuple[str, ...] | None  # None for those that the box was last played with


class ChooseLanguage(Input, frozen=True):
    """The host's choice, which keeps the game in hand."""

    language: str


class Amend(Input, frozen=True):
    """A family's own names and amounts, for the game in hand if it is of that edition."""

    board: Edition
    tokens: dict[str, str] = {}  # new names for these
    currency: str | None = None


class Enter(Input, frozen=True):
    """How a paper game stands, from the form for taking it over."""

    position: Position


class Wait(Input, frozen=True):
    """Nothing but time passing."""


Heard = Say | Spoken | Recognised | Press | Tap | Sit | Arrange | ChooseLanguage | Amend | Enter


class Request(Struct, frozen=True, omit_defaults=True):
    id: str | None  # None where the sender never retries
    input: Heard | Wait
    player: str | None = None  # whose button or phone the words came with
    smart_speaker: bool = False
    voice: str | None = None  # the platform's guess at who speaks
    age_ms: int = 0
    page: str | None = None  # the sender, if it is one that can speak
    language: str | None = None  # a smart speaker's own, which need not be the table's
    plays_only: bool = False  # it came with no key, so it gets no pairing code and gives no host's approval
    music: Literal["ready", "failed"] | None = None  # a smart speaker's table music, if it has any

    def can_play_in(self, language: str) -> bool:
        """Whether a smart speaker can play at a table in this language: a British one can at an American table."""
        return self.language is None or self.language.partition("-")[0] == language.partition("-")[0]

    def digest(self, seat: str | int | None) -> str:
        """A hash of the content, which tells a retry from another request with the same id."""
        sender = None if isinstance(self.input, Sit) else self.player or seat  # sitting down changes the seat
        # The same recording may be heard otherwise once the table has moved on.
        content = msgspec.json.encode((self.input.checksum if isinstance(self.input, Spoken) else self.input, sender))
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
    brief: bool = False  # shorter answers


LOOK = Request(None, Wait())
