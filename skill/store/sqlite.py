"""The ledger in one SQLite file, which several processes may share."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from skill.ledger.errors import StoreUnavailable
from skill.ledger.store import Conflict, Loaded, Write

SCHEMA_VERSION = 1
BUSY_SECONDS = 2.0

SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS heads
    (table_id TEXT PRIMARY KEY, number INTEGER NOT NULL, body BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS entries
    (table_id TEXT, number INTEGER, body BLOB NOT NULL, PRIMARY KEY (table_id, number));
CREATE TABLE IF NOT EXISTS receipts
    (table_id TEXT, request_id TEXT, body BLOB NOT NULL, PRIMARY KEY (table_id, request_id));
CREATE TABLE IF NOT EXISTS editions
    (table_id TEXT, key TEXT, body BLOB NOT NULL, PRIMARY KEY (table_id, key));
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""


class SqliteStore:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()
        with self._turn():
            self._db = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
            try:
                self._prepare()
            except BaseException:
                self._db.close()
                raise

    def close(self) -> None:
        with self._turn():
            self._db.close()

    def load(self, table: str, request_id: str | None) -> Loaded:
        with self._turn():
            row = self._db.execute(
                "SELECT body, (SELECT body FROM receipts WHERE table_id = :table AND request_id = :request)"
                " FROM heads WHERE table_id = :table",
                {"table": table, "request": request_id},
            ).fetchone()
        return Loaded(*row) if row else Loaded(None, None)

    def append(self, table: str, write: Write) -> None:
        db = self._db
        with self._turn(), db:
            db.execute("BEGIN IMMEDIATE")
            newest = db.execute("SELECT number FROM heads WHERE table_id = ?", (table,)).fetchone()
            if write.number != (newest[0] if newest else 0) + 1:
                raise Conflict
            if write.receipt:
                added = db.execute("INSERT OR IGNORE INTO receipts VALUES (?, ?, ?)", (table, *write.receipt))
                if not added.rowcount:
                    raise Conflict
            for edition in write.editions:
                db.execute("INSERT OR IGNORE INTO editions VALUES (?, ?, ?)", (table, *edition))
            db.execute("INSERT INTO entries VALUES (?, ?, ?)", (table, write.number, write.entry))
            db.execute(
                "INSERT INTO heads VALUES (?, ?, ?)"
                " ON CONFLICT (table_id) DO UPDATE SET number = excluded.number, body = excluded.body",
                (table, write.number, write.head),
            )

    def entry(self, table: str, number: int) -> bytes:
        return self._body("SELECT body FROM entries WHERE table_id = ? AND number = ?", table, number)

    def edition(self, table: str, key: str) -> bytes:
        return self._body("SELECT body FROM editions WHERE table_id = ? AND key = ?", table, key)

    def _body(self, query: str, table: str, key: str | int) -> bytes:
        with self._turn():
            row = self._db.execute(query, (table, key)).fetchone()
        if row is None:
            raise StoreUnavailable(f"{self._path} is damaged: part of a game is missing.")
        return bytes(row[0])

    def _prepare(self) -> None:
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > SCHEMA_VERSION:
            raise StoreUnavailable(f"{self._path} was saved by a newer Voice Banker. Update to open it.")
        self._use_write_ahead_log()
        # FULL flushes the log at each commit, so that what was announced survives a power cut as well.
        self._db.execute("PRAGMA synchronous = FULL")
        if version < SCHEMA_VERSION:
            self._db.executescript(SCHEMA)

    def _use_write_ahead_log(self) -> None:
        # SQLite does not wait its turn for this switch, and two processes may open a new file together.
        give_up = time.monotonic() + BUSY_SECONDS
        while True:
            try:
                self._db.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                    raise
                time.sleep(0.01)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except sqlite3.Error as error:
            raise StoreUnavailable(f"Cannot use {self._path}: {error}. Nothing has changed.") from error
