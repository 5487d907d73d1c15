"""`banker play`."""

import argparse
import sys
from contextlib import closing

from skill.banker.requests import Setup
from skill.channels.terminal.output import prepare_for
from skill.cli.board import board_in
from skill.cli.data import sqlite_in
from skill.editions.catalogue import DEFAULT_EDITION, load_edition
from skill.language.text import decode
from skill.store.memory import MemoryStore


def play(options: argparse.Namespace) -> int:
    from skill.banker.new_table import found
    from skill.channels.terminal.session import Session, tokens_named

    def readable(name: str) -> str:
        """Decode the bytes of an argument that Python could not, as in the C locale."""
        return decode(name.encode(errors="surrogateescape"), language)

    language = prepare_for(options.language)
    board = options.board and board_in(options.board, language, options.edition)
    edition = board or load_edition(options.edition or DEFAULT_EDITION)
    setup = Setup(
        edition=edition.id,
        language=options.language,
        players=tokens_named(map(readable, options.players), edition, language),
        rules=options.rule,
        seed=options.seed,
        guided=options.guided,
        computers=tokens_named(map(readable, options.computers), edition, language),
        board=board,
        brief=options.brief,
    )
    found(setup)  # a bad option must not leave a data folder behind
    with closing(sqlite_in(options.data) if options.data else MemoryStore()) as store:
        session = Session(store, setup)
        prepare_for(session.language.code)  # a resumed game has its own
        if sys.stdin.isatty() and sys.stdout.isatty() and not options.json:
            from skill.channels.terminal.interactive import play_interactive

            play_interactive(session, kept=options.data is not None)
        else:
            from skill.channels.terminal.piped import play_piped

            play_piped(session, options.json)
    return 0
