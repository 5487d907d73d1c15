"""A table with its whole history as a file of JSON lines, and the removal of idle tables."""

from collections.abc import Callable, Iterable, Iterator

import msgspec
from msgspec import Raw, Struct

from skill.editions.schema import Edition
from skill.ledger.errors import LedgerError, NoSuchTable
from skill.ledger.formats import FORMAT, Entry, Receipt, decode, decode_head
from skill.ledger.keys import LONGEST_TABLE_ID
from skill.ledger.store import DAY, Record, RecordKind, Store

SHAPES: dict[str, type[Struct]] = {"entry": Entry, "receipt": Receipt, "edition": Edition}


class _Opening(Struct):
    format: int
    table: str
    records: int  # so that a file that was cut short is noticed


class _Line(Struct):
    kind: RecordKind
    key: str
    body: Raw


def export_table(store: Store, table: str) -> Iterator[bytes]:
    records = store.dump(table)
    if not records:
        raise NoSuchTable(table)
    yield msgspec.json.encode(_Opening(FORMAT, table, len(records))) + b"\n"
    for kind, key, body in records:
        yield msgspec.json.encode(_Line(kind, key, Raw(body))) + b"\n"


def import_table(store: Store, lines: Iterable[str], now: int, name: str | None = None) -> str:
    """Gives the table's id. The whole file is checked before anything is written."""
    numbered = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    opening: _Opening | None = None
    records: list[Record] = []
    for number, text in numbered:
        try:
            if opening is None:
                opening = _opening(text)
            else:
                records.append(_record(text))
        except (msgspec.DecodeError, LedgerError, RecursionError) as error:
            raise LedgerError(f"Line {number} cannot be imported: {error}") from error
    if opening is None or len(records) != opening.records:
        raise LedgerError("The file is empty or cut short, so nothing was imported.")
    _check_whole(records)
    table = name or opening.table
    if not (0 < len(table) <= LONGEST_TABLE_ID and table.isprintable() and "/" not in table):
        raise LedgerError(f"{table[:80]!r} cannot be a table's id.")
    if not store.restore(table, records, now):
        raise LedgerError(f"The table {table} is there already. Delete it first, or import under another id with --as.")
    return table


def sweep(store: Store, idle_days: int, now: int, has_time: Callable[[], bool] = lambda: True) -> int:
    """Gives how many tables it removed. It can be stopped anywhere: the next sweep goes on from there."""
    since, removed = now - idle_days * DAY, 0
    for table, used_at in store.tables():
        if not has_time():
            return removed
        removed += used_at < since and store.delete(table, since)
    store.drop_notes(now)
    return removed


def _opening(text: str) -> _Opening:
    opening = msgspec.json.decode(text, type=_Opening)
    if opening.format > FORMAT:
        raise LedgerError(f"It was exported in format {opening.format} by a newer Voice Banker. Update to import it.")
    return opening


def _record(text: str) -> Record:
    line = msgspec.json.decode(text, type=_Line)
    body = bytes(line.body)
    if line.kind == "head":
        decode_head(body)
    else:
        decode(body, SHAPES[line.kind])
    return Record(line.kind, line.key, body)


def _check_whole(records: list[Record]) -> None:
    keys = [(kind, key) for kind, key, _ in records]
    head = decode_head(records[0].body) if keys and keys[0][0] == "head" else None
    if head is None or head.number > len(keys):
        raise LedgerError("The file has no head for its history, so nothing was imported.")
    history = {("head", str(head.number)), *(("entry", str(number)) for number in range(1, head.number + 1))}
    whole = history == {key for key in keys if key[0] in ("head", "entry")} and ("edition", head.game.edition) in keys
    if not whole or len(set(keys)) < len(keys):
        raise LedgerError("Part of the table's history is missing from the file, or there twice. Nothing was imported.")
