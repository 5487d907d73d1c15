"""`banker replay`: saved request bodies through Alexa's skill or Alice's, one JSON response a line."""

import itertools
import json
import sys
import time
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from skill.banker.banker import Banker
from skill.channels.alexa import simulator
from skill.channels.alexa.envelope import AlexaRequest, parse_request
from skill.channels.alexa.music import STAND_IN_URL
from skill.channels.alexa.saved import SavedConversation
from skill.channels.alexa.skill import AlexaSkill, Delivery
from skill.channels.alice.envelope import Envelope, read_envelope
from skill.channels.alice.skill import AliceSkill
from skill.channels.envelopes import LARGEST_BODY, BadEnvelope
from skill.language.text import encoding_of
from skill.ledger.archive import import_table
from skill.ledger.errors import LedgerError
from skill.ledger.store import Store

NO_TABLE = (
    "is from the test panel, but has no table-before.jsonl beside it, so it starts at an empty table with other luck. "
    "A request from the middle of a game needs its conversation's whole folder."
)


class _Session(Struct):
    session_id: Raw = Raw()


class _Sniffed(Struct):
    """What only Alice sends."""

    meta: Raw = Raw()
    session: _Session | None = None


class _Replay:
    def __init__(self, store: Store, music_url: str | None) -> None:
        self._store = store
        self._now = self._started = time.time()
        banker = Banker(store, lambda: self._now)
        self._alexa, self._alice = AlexaSkill(banker, music_url=music_url), AliceSkill(banker)
        self._panel = AlexaSkill(banker, music_url=STAND_IN_URL)
        self._ids = map(str, itertools.count())
        self._reached: dict[SavedConversation, tuple[str, str]] = {}  # its table's id, and the last file sent
        self._has_warned = False

    def respond(self, file: Path) -> object:
        if saved := SavedConversation.holding(file):
            return self._go_on(saved, file)
        request, self._now = _parse(_body(file)), self._started
        if not isinstance(request, AlexaRequest):
            return msgspec.to_builtins(self._alice.respond(request, next(self._ids)))
        is_simulated = request.skill_id == simulator.SKILL_ID
        if is_simulated and not self._has_warned:
            self._has_warned = True
            _tell(f"{file} {NO_TABLE}")
        return (self._panel if is_simulated else self._alexa).respond(request, Delivery(request_id=next(self._ids)))

    def _go_on(self, saved: SavedConversation, file: Path) -> object:
        """Answer one request of a conversation, after any earlier ones that have not been sent yet."""
        table_id, last = self._reached.get(saved) or (self._restore(saved), "")
        if file.name <= last:
            table_id, last = self._restore(saved), ""
        self._reached[saved] = table_id, file.name
        if earlier := [each for each in saved.requests() if last < each.name < file.name]:
            _tell(f"{file} needs the game as it was then, so {earlier[0].name} to {earlier[-1].name} go first, unseen.")
        for each in earlier:
            self._as_sent(each, table_id)
        return self._as_sent(file, table_id)

    def _restore(self, saved: SavedConversation) -> str:
        try:
            with saved.table.open(encoding="utf-8") as export:
                return import_table(self._store, export, int(self._started), f"saved-{next(self._ids)}").table
        except LedgerError as error:
            raise BadEnvelope(f"Its {saved.table.name} cannot be read. {error}") from error

    def _as_sent(self, file: Path, table_id: str) -> object:
        request = parse_request(_body(file))
        try:
            self._now = msgspec.convert(request.timestamp, datetime).timestamp()
        except msgspec.ValidationError as error:
            raise BadEnvelope(f"{file.name} has no readable timestamp.") from error
        return self._panel.respond(request, Delivery(table_id, next(self._ids)))


def replay(files: Sequence[Path], store: Store, music_url: str | None = None) -> bool:
    """Print each file's response, or a line with `error`. Return whether every file was a request."""
    replaying, all_good = _Replay(store, music_url), True
    for file in (file for given in files for file in _files_in(given)):
        try:
            response = replaying.respond(file)
        except (BadEnvelope, OSError, UnicodeError) as error:
            problem = f"{file}: {getattr(error, 'strerror', None) or error}"
            _tell(problem)
            response, all_good = {"error": problem}, False
        # As UTF-8 whatever the terminal's code page, so that Russian can be both read and parsed.
        sys.stdout.buffer.write(json.dumps(response, ensure_ascii=False).encode(errors="replace") + b"\n")
        sys.stdout.buffer.flush()
    return all_good


def _tell(message: str) -> None:
    print(f"banker: {message}", file=sys.stderr)


def _files_in(path: Path) -> list[Path]:
    """A folder's JSON files, by name. Anything else stands for itself, and is reported if it cannot be read."""
    return sorted(path.glob("*.json")) or [path]


def _body(file: Path) -> bytes:
    """Read a file as plain UTF-8, whichever form of Unicode an editor saved it in."""
    with file.open("rb") as stream:
        saved = stream.read(4 * LARGEST_BODY + 8)
    return saved.decode(encoding_of(saved)).encode()


def _parse(body: bytes) -> AlexaRequest | Envelope:
    """Parse a body as Alexa's or else as Alice's. If it is neither, the error is for the one that it resembles."""
    try:
        return parse_request(body)
    except BadEnvelope:
        if not _is_from_alice(body):
            raise
    return read_envelope(body)


def _is_from_alice(body: bytes) -> bool:
    try:
        sniffed = msgspec.json.decode(body, type=_Sniffed)
    except (msgspec.DecodeError, RecursionError):
        return False
    return bool(sniffed.meta or (sniffed.session and sniffed.session.session_id))
