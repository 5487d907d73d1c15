"""Reading a table, and appending to it under a condition until that succeeds."""

import random
import threading
import time
from collections.abc import Callable
from typing import TypeVar

import msgspec
from msgspec import Raw, Struct

from skill.editions.schema import Edition
from skill.ledger.errors import IdReused, StoreUnavailable, WrongKey
from skill.ledger.formats import FORMAT, Before, Entry, Head, Receipt
from skill.ledger.store import Conflict, Store, Write
from skill.rules.events import Event

PATIENCE = 3.0  # seconds; well within what a smart speaker waits for a reply
LONGEST_PAUSE = 0.05
MOST_CACHED_EDITIONS = 256
LOCKS = 64

T = TypeVar("T")
Founding = Callable[[], tuple[Head, Edition]]


class _Versioned(Struct):
    format: int


class Table:
    """One attempt at changing a table. Change `head`, then `save`."""

    def __init__(
        self, ledger: "Ledger", table_id: str, head: Head, request_id: str | None, receipt: bytes | None
    ) -> None:
        self.head = head
        self.events: list[Event] = []
        self.before: Before | None = None
        self._ledger = ledger
        self._id = table_id
        self._request_id = request_id
        self._receipt = receipt
        self._new_editions: dict[str, Edition] = {}

    @property
    def edition(self) -> Edition:
        return self.edition_of(self.head.game.edition)

    def edition_of(self, key: str) -> Edition:
        return self._new_editions.get(key) or self._ledger.edition(self._id, key)

    def keep(self, edition: Edition) -> None:
        """Stores an edition with the next entry, for games to refer to by its key."""
        self._new_editions[edition.key] = edition

    def first_reply(self, digest: str) -> bytes | None:
        """The reply that this request already got, if it is a retry."""
        if self._receipt is None:
            return None
        receipt = _decode(self._receipt, Receipt)
        if receipt.digest != digest:
            raise IdReused
        return bytes(receipt.reply)

    def before_entry(self, number: int) -> Before:
        if number > self.head.number and self.before:  # a deadline's move, settled by this very request
            unsaved, self.before = self.before, None
            return unsaved
        before = _decode(self._ledger.store.entry(self._id, number), Entry).before
        if before is None:
            raise StoreUnavailable(f"The saved game is damaged: entry {number} cannot be undone.")
        return before

    def save(self, now: int, request: object, reply: object = None, digest: str = "") -> None:
        encode, head = msgspec.json.encode, self.head
        head.number += 1
        head.used_at = now
        entry = Entry(now, Raw(encode(request)), Raw(encode(self.events)), self.before)
        receipt = Receipt(digest, Raw(encode(reply)))
        write = Write(
            head.number,
            encode(head),
            encode(entry),
            None if self._request_id is None else (self._request_id, encode(receipt)),
            tuple((key, encode(edition)) for key, edition in self._new_editions.items()),
        )
        self._ledger.store.append(self._id, write)


class Ledger:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._editions: dict[str, Edition] = {}
        # Threads of one process take turns, and so need no retries. The store's condition is what keeps it safe.
        self._locks = [threading.Lock() for _ in range(LOCKS)]

    def update(
        self,
        table_id: str,
        work: Callable[[Table], T],
        request_id: str | None = None,
        found: Founding | None = None,
    ) -> T:
        """Runs `work` on the table as it stands, again whenever another writer got in first.

        `found` makes the table if there is none.
        """
        give_up = time.monotonic() + PATIENCE
        pause = 0.002
        while True:
            try:
                with self._locks[hash(table_id) % LOCKS]:
                    return work(self._open(table_id, request_id, found))
            except Conflict:
                if time.monotonic() > give_up:
                    raise StoreUnavailable("The table is too busy. Nothing has changed: try again.") from None
                time.sleep(random.uniform(0, pause))
                pause = min(pause * 2, LONGEST_PAUSE)

    def edition(self, table_id: str, key: str) -> Edition:
        edition = self._editions.get(key)
        if edition is None:
            if len(self._editions) >= MOST_CACHED_EDITIONS:
                self._editions.clear()
            edition = self._editions[key] = _decode(self.store.edition(table_id, key), Edition)
        return edition

    def _open(self, table_id: str, request_id: str | None, found: Founding | None) -> Table:
        stored, receipt = self.store.load(table_id, request_id)
        if stored is not None:
            return Table(self, table_id, _decode_head(stored), request_id, receipt)
        if found is None:
            raise WrongKey
        head, edition = found()
        table = Table(self, table_id, head, request_id, None)
        table.keep(edition)
        return table


def _decode_head(stored: bytes) -> Head:
    version = _decode(stored, _Versioned).format
    if version > FORMAT:
        raise StoreUnavailable(f"This game was saved in format {version} by a newer Voice Banker. Update to open it.")
    return _decode(stored, Head)


def _decode(stored: bytes, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(stored, type=shape)
    except msgspec.DecodeError as error:
        raise StoreUnavailable(f"The saved game is damaged: {error}") from error
