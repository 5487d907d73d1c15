"""What the ledger needs from a database. Stores hold bytes and know nothing of their meaning."""

from typing import NamedTuple, Protocol


class Conflict(Exception):
    """Someone else wrote first, and nothing of this write was kept."""


class Loaded(NamedTuple):
    head: bytes | None
    receipt: bytes | None


class Write(NamedTuple):
    number: int  # of the new entry; the first is 1
    head: bytes
    entry: bytes
    receipt: tuple[str, bytes] | None = None  # under its request's id
    editions: tuple[tuple[str, bytes], ...] = ()  # each under its key


class Store(Protocol):
    """Any method may raise `StoreUnavailable`."""

    def load(self, table: str, request_id: str | None) -> Loaded:
        """The head and the request's receipt, as of one moment."""

    def append(self, table: str, write: Write) -> None:
        """All of it, durably, or none. `Conflict` unless the number is the next and the request's id is new."""

    def entry(self, table: str, number: int) -> bytes: ...

    def edition(self, table: str, key: str) -> bytes: ...
