"""What a table stores, as JSON. Times are milliseconds since 1970.

Saved games must open in every later release. A new field needs a default; any other change, here or in the
types that these hold, needs a new FORMAT and a migration.
"""

from typing import Literal, TypeVar

import msgspec
from msgspec import Raw, Struct, field

from skill.language.intents import Intent, IntentName
from skill.language.slots import SLOTS, Slot, SlotKind
from skill.ledger.errors import StoreUnavailable
from skill.rules.events import Basis, Bundle
from skill.rules.game import Game

FORMAT = 3

NO_REPLY = Raw()

T = TypeVar("T")


class Stored(Struct, omit_defaults=True):
    pass


class Key(Stored):
    """What a key may do. The table's own key may do everything."""

    issues_keys: bool = False
    player: str | None = None
    press_only: bool = False
    seat: int | None = None  # in place of `player`: whoever sits there, in any game
    phone: bool = False  # a player has one, so a new one shuts the old one out
    invites: bool = False  # it only watches, and takes a free seat


class Grant(Stored):
    """What a pairing code gives."""

    table: str
    key: Key
    language: str | None = None  # the table's


class Question(Stored):
    """A command that waits for an answer."""

    kind: Literal["slot", "confirm", "approve", "offer"]
    intent: Intent
    text: str
    slot: Slot | None = None  # what an answer fills in or corrects
    choices: tuple[str, ...] = ()
    otherwise: IntentName = IntentName.DECLINED  # the intent that a no stands for
    optional: bool = False  # the game goes on without an answer
    for_anyone: bool = False  # it concerns the whole table
    forced: bool = False  # it cannot be cancelled
    quiet: bool = False  # the banker did not understand, and will take a correction without insisting on one
    player: str | None = None  # whose command it is
    asker: str | None = None  # who gave it
    asked_at: int = 0
    slow: bool = False  # asked through a smart speaker
    nudged: bool = False
    terms: tuple[Bundle, Bundle] | None = None  # of an offer: what its maker gives, and gets
    approvers: tuple[str, ...] = ()  # whom it costs. If nobody in particular, any other player may approve
    # The other moves of the same breath, none of which is made before this is answered.
    earlier: list[Intent] = []
    later: list[Intent] = []

    @property
    def expects(self) -> SlotKind | None:
        """The kind of name or amount that would answer it."""
        return SLOTS.get(self.slot) if self.slot else None


class Timer(Stored):
    """The quiet spell of an auction, or the countdown to the start."""

    since: int
    slow: bool = False
    warned: bool = False


class Floor(Stored):
    player: str
    at: int
    by_joining: bool = False
    page: str | None = None  # whose microphone it has opened. It lasts for as long as that records


class Subject(Stored):
    """The street that "it" stands for."""

    street: str
    player: str | None
    at: int
    landed: bool
    teller: str | None = None  # who spoke of it, if that is known


class Landing(Stored):
    """A player's landing on an owned street."""

    street: str
    at: int
    rate: tuple[int, Basis]  # the rent as it stood then, or as it was paid
    paid_to: str | None = None


class Aloud(Stored):
    """A reply that a microphone may yet pick up."""

    words: str
    until: int
    by_speaker: bool = False  # a smart one
    at: int = 0  # when it was made


class Recorded(Stored):
    """The last recording that was taken, which another page's open microphone may have heard too."""

    page: str
    until: int


class Talk(Stored):
    """The conversation. Unlike the game, undo does not restore it."""

    questions: list[Question] = []
    timer: Timer | None = None
    started_at: int = 0  # the game, which may have a time limit. It moves on by the length of each break
    played_at: int = 0  # the last move
    floor: Floor | None = None
    subjects: list[Subject] = []  # one for each player, the newest last
    landings: dict[str, Landing] = {}  # by player
    spoken_of: Floor | None = None  # the player whom "he" or "she" stands for, and since when
    last_said: str = ""
    last_only_for: str | None = None  # the player whose slip `last_said` answered
    replied_in: int = 0  # the entry of the last reply, but for those that only invite words or ask for them again
    last_change: str = ""
    why: str = ""
    unheard: str = ""  # a result announced while the smart speaker was closed
    misses: int = 0  # utterances in a row that were not understood
    voices: dict[str, str] = {}  # a token for each hashed voice profile, or "" once it has been asked for one
    music: bool | None = None  # whether a smart speaker plays it between moves. None until it has been offered
    speaking_page: str | None = None  # it has asked to say every reply aloud
    last_page: str | None = None  # the last to send a request, which speaks if no other has asked to
    hands_free_page: str | None = None  # the one whose microphone stays open
    has_speaker: bool = False  # a smart speaker has listened for the table, and no shared screen since
    aloud: list[Aloud] = []
    talkers: dict[str, int] = {}  # the pages that are recording, and until when the banker keeps quiet for each
    recorded: Recorded | None = None
    changed_at: int = 0  # the game, or what the banker waits for
    hands_free_at: int | None = None  # when an open microphone's words were last taken with no button
    typing_bids: dict[str, int] = {}  # until when the auction waits for each of these players
    called: bool = False  # the last words were only the banker's name
    times_said: dict[str, int] = {}  # of each reply that has several wordings
    balances: dict[str, int] = {}  # as each player last heard theirs

    def shift(self, ms: int) -> None:
        """Move every time in it by the same amount."""
        self.started_at += ms
        self.played_at += ms
        self.talkers = {page: until + ms for page, until in self.talkers.items()}
        self.typing_bids = {player: until + ms for player, until in self.typing_bids.items()}
        if self.timer:
            self.timer.since += ms
        for floor in filter(None, (self.floor, self.spoken_of)):
            floor.at += ms
        for question in self.questions:
            question.asked_at += ms
        for subject in self.subjects:
            subject.at += ms
        for landing in self.landings.values():
            landing.at += ms
        for reply in self.aloud:
            reply.at += ms
            reply.until += ms
        self.changed_at += ms
        if self.recorded:
            self.recorded.until += ms
        if self.hands_free_at is not None:
            self.hands_free_at += ms


class Transaction(Stored):
    """The newest move that undo would take back."""

    entry: int  # holds the game as it was before
    said: str  # how it was announced
    undone: str  # what to announce then
    command: str  # to notice the same one twice
    players: list[str]
    waiting: list[str] = []  # whose debts and choices it opened, so that their answers belong to it
    counting_down: bool = False  # before it
    moves: list[Intent] = []  # that began it, for "me too" and for corrections
    at: int = 0
    went_on: bool = False  # later requests have added to it
    is_setting: bool = False  # it changed only the board, a name or the language
    under_settings: bool = False  # such a change came after it, and is to outlast its undoing


Chart = dict[str, list[int | None]]  # each player's worth, or None while they were not at the table


class Rent(Struct, frozen=True, array_like=True):
    player: str
    owner: str
    street: str
    amount: int


class Lead(Stored):
    """How the last player to go clearly ahead did so."""

    player: str
    move: int
    rent: Rent | None = None  # that did it, if it was a big one
    colour: str = ""  # the set that they had last completed
    comeback: bool = False


class Story(Stored):
    paid: dict[str, int] = {}  # in rent, by player
    biggest: list[Rent] = []
    lead: Lead | None = None
    trailed: list[str] = []  # who has been far behind, and has not led since
    sets: dict[str, str] = {}  # the last that each player completed
    jailed: dict[str, int] = {}  # how often
    remarks: dict[str, tuple[int, int]] = {}  # how often the banker has made each kind, and at which move last


class Wins(Stored):
    """By the winner's name, or the token of one who had none."""

    counts: dict[str, int] = {}
    last: list[str] = []


class Tally(Stored):
    """A game's running figures. Undo restores them."""

    moves: int = 0
    rents: dict[str, int] = {}  # by street, and by the player who got them
    stride: int = 1  # moves from one point of the chart to the next
    points: Chart = {}  # the newest
    chart_entry: int = 0  # holds the points before those
    story: Story | None = None  # None in a game that began before stories were kept
    wins: Wins = field(default_factory=Wins)  # of the table's earlier games


class Head(Stored):
    format: int
    language: str
    game: Game
    number: int = 0  # of the newest entry
    version: int = 0
    used_at: int = 0
    talk: Talk = field(default_factory=Talk)
    last: Transaction | None = None
    redo: int = 0  # the entry of the newest undo, until a move is made
    tally: Tally | None = None  # None in a game that began before format 3
    brief: bool = False  # the banker keeps to the facts
    keys: dict[str, Key] = {}  # by hash
    link: Grant | None = None  # on a speaker's own table: the one that it has joined


class Before(Stored):
    game: Game
    last: Transaction | None
    language: str | None = None  # if the transaction changed it
    tally: Tally | None = None
    chart: Chart = {}  # in an entry that a tally points to
    earlier_events: int = 0  # how many of the entry's events came before the transaction


class Redoable(Stored):
    """What an undo took away."""

    game: Game
    last: Transaction
    earlier: int = 0  # the entry of the undo before, if that can be redone next


class Entry(Stored):
    at: int
    request: Raw
    events: Raw
    before: Before | None = None
    reply: Raw = NO_REPLY
    undone: Redoable | None = None


class Receipt(Stored):
    """Format 1 kept the reply here. Now it names the entry that holds it."""

    digest: str
    reply: Raw = NO_REPLY
    entry: int = 0


class _Versioned(Struct):
    format: int


def decode_head(stored: bytes) -> Head:
    version = decode(stored, _Versioned).format
    if version > FORMAT:
        raise StoreUnavailable(f"This game was saved in format {version} by a newer Voice Banker. Update to open it.")
    return decode(stored, Head)


def decode(stored: bytes, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(stored, type=shape)
    except msgspec.DecodeError as error:
        raise StoreUnavailable(f"The saved game is damaged: {error}") from error
