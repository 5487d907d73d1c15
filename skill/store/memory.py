"""A store that lasts as long as the process: for games that are not kept."""

import threading

from skill.ledger.store import Conflict, Loaded, Write


class MemoryStore:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._heads: dict[str, tuple[int, bytes]] = {}
        self._entries: dict[tuple[str, int], bytes] = {}
        self._receipts: dict[tuple[str, str | None], bytes] = {}
        self._editions: dict[tuple[str, str], bytes] = {}

    def load(self, table: str, request_id: str | None) -> Loaded:
        with self._lock:
            _, head = self._heads.get(table, (0, None))
            return Loaded(head, self._receipts.get((table, request_id)))

    def append(self, table: str, write: Write) -> None:
        with self._lock:
            number, _ = self._heads.get(table, (0, None))
            if write.number != number + 1 or (write.receipt and (table, write.receipt[0]) in self._receipts):
                raise Conflict
            self._heads[table] = (write.number, write.head)
            self._entries[table, write.number] = write.entry
            if write.receipt:
                self._receipts[table, write.receipt[0]] = write.receipt[1]
            self._editions.update(((table, key), edition) for key, edition in write.editions)

    def entry(self, table: str, number: int) -> bytes:
        return self._entries[table, number]

    def edition(self, table: str, key: str) -> bytes:
        return self._editions[table, key]
