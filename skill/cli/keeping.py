"""The commands that work on stored tables: serving them, and listing, moving and removing them."""

import argparse
import gc
import json
import logging
import os
import sys
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from skill.editions.catalogue import load_edition
from skill.language.pack import load_language
from skill.language.vocabulary import Vocabulary
from skill.ledger import archive
from skill.ledger.errors import LedgerError
from skill.ledger.store import Store
from skill.logs import log_as_json
from skill.store.sqlite import SqliteStore

DATABASE = "banker.sqlite3"


def serve(options: argparse.Namespace) -> int:
    from skill.banker.banker import Banker
    from skill.channels.alexa.signature import Verifier
    from skill.channels.web import server
    from skill.channels.web.app import create_app
    from skill.language.understanding import warm_up

    log_as_json(logging.WARNING)
    # Otherwise each of the first requests would build the matcher for itself, all at the same time.
    warm_up(Vocabulary(load_language(), load_edition(), {}))
    gc.freeze()  # a full collection pauses every request, and need not look at all this again
    with closing(_store(options)) as store:
        host_key = os.environ.get("BANKER_HOST_KEY", "").strip() or server.host_key_in(_folder(options))
        skill_id = os.environ.get("BANKER_SKILL_ID", "").strip() or None
        app = create_app(Banker(store), host_key, None if options.unsigned_alexa else Verifier(), skill_id)
        notes = [f"The endpoint for the Alexa console is {options.public_url}/alexa"] if options.public_url else []
        if options.public_url and not skill_id:
            notes.append("Alexa will be turned away until BANKER_SKILL_ID is set.")
        server.serve(app, host_key, options.port, options.lan, not options.no_browser, notes)
    return 0


def list_tables(options: argparse.Namespace) -> int:
    with closing(_store(options)) as store:
        for table, used_at in sorted(store.tables()):
            if used_at:
                print(f"{table}\t{datetime.fromtimestamp(used_at, UTC).date()}")
    return 0


def export_table(options: argparse.Namespace) -> int:
    with closing(_store(options)) as store:
        sys.stdout.buffer.writelines(archive.export_table(store, options.table))
    return 0


def import_table(options: argparse.Namespace) -> int:
    data = sys.stdin.buffer.read() if options.file == "-" else Path(options.file).read_bytes()
    try:
        text = data.decode(json.detect_encoding(data))  # PowerShell's > writes UTF-16
    except UnicodeError as error:
        raise LedgerError(f"{options.file} is not a file that `banker export` wrote.") from error
    with closing(_store(options)) as store:
        table = archive.import_table(store, text.split("\n"), int(time.time()), options.name)
    print(f"Imported the table {table}.")
    return 0


def delete_table(options: argparse.Namespace) -> int:
    with closing(_store(options)) as store:
        if not store.delete(options.table):
            raise LedgerError(f"There is no table {options.table!r}. `banker tables` lists them.")
    print(f"Deleted the table {options.table}.")
    return 0


def sweep(options: argparse.Namespace) -> int:
    with closing(_store(options)) as store:
        print(f"Idle tables removed: {archive.sweep(store, options.idle_days, int(time.time()))}.")
    return 0


def sqlite_in(folder: Path) -> SqliteStore:
    folder.mkdir(parents=True, exist_ok=True)
    return SqliteStore(folder / DATABASE)


def _store(options: argparse.Namespace) -> Store:
    if name := os.environ.get("BANKER_DYNAMODB_TABLE"):
        from skill.store.dynamodb import DynamoStore

        return DynamoStore(name)
    return sqlite_in(_folder(options))


def _folder(options: argparse.Namespace) -> Path:
    from platformdirs import user_data_path

    folder: Path = options.data or user_data_path("voice-banker", appauthor=False)
    folder.mkdir(parents=True, exist_ok=True)
    return folder
