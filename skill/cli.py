"""The `banker` command. Each subcommand imports only what it needs, so that `play` starts at once."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from contextlib import closing, nullcontext
from pathlib import Path
from typing import NoReturn

from skill.banker.requests import Setup
from skill.editions.catalogue import DEFAULT_EDITION, BadChoice, edition_ids, load_edition
from skill.editions.schema import Edition
from skill.language.pack import DEFAULT_LANGUAGE, load_language
from skill.ledger.errors import StoreUnavailable
from skill.store.memory import MemoryStore
from skill.store.sqlite import SqliteStore

DEFAULT_PORT = 8765
MOST = 10_000_000  # games or turns
DATABASE = "banker.sqlite3"


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"banker: {' '.join(message.split())}\n")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "serve")
    parser = _parser()
    options = parser.parse_args(words)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        if options.version:
            return _version()
        return int(options.run(options))
    except BadChoice as error:
        parser.error(str(error))
    except StoreUnavailable as error:
        return _fail(str(error))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
        return 1
    except OSError as error:
        return _fail(f"Cannot use {error.filename}: {error.strerror}." if error.filename else str(error))
    except KeyboardInterrupt:
        return 130


def _parser() -> Parser:
    parser = Parser(prog="banker", description="A banker for Monopoly that you talk to.", allow_abbrev=False)
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    serve = commands.add_parser("serve", help="run the page and the HTTP API (the default)", allow_abbrev=False)
    serve.add_argument("--port", type=_port, default=DEFAULT_PORT, metavar="N", help="default: %(default)s")
    serve.add_argument("--data", type=Path, metavar="DIR", help="where games are kept (default: your data folder)")
    reach = serve.add_mutually_exclusive_group()
    reach.add_argument("--lan", action="store_true", help="let other devices in your home connect")
    reach.add_argument("--unsigned-alexa", action="store_true", help="answer unsigned requests on /alexa, to test")
    serve.add_argument("--no-browser", action="store_true", help="do not open the page")
    serve.set_defaults(run=_serve)

    play = commands.add_parser("play", help="play in the terminal", allow_abbrev=False)
    _add_game_options(play)
    play.add_argument("--language", default=DEFAULT_LANGUAGE, metavar="L", help="default: %(default)s")
    play.add_argument("--players", type=_tokens, default=[], metavar="dog,cat", help="seat these tokens and start")
    play.add_argument("--computers", type=_tokens, default=[], metavar="cat", help="those that a computer plays")
    play.add_argument("--guided", action="store_true", help="the banker also keeps the turns and the positions")
    play.add_argument("--data", type=Path, metavar="DIR", help="keep the game there, and resume it")
    play.add_argument("--json", action="store_true", help="print one JSON reply for each line")
    play.set_defaults(run=_play)

    replay = commands.add_parser("replay", help="send saved Alexa requests through the skill")
    replay.add_argument("files", nargs="+", type=Path, metavar="FILE")
    replay.set_defaults(run=_replay)

    simulate = commands.add_parser("simulate", help="play games out with computer players", allow_abbrev=False)
    _add_game_options(simulate)
    simulate.add_argument("--players", type=_count, default=4, metavar="N", help="default: %(default)s")
    simulate.add_argument("--games", type=_count, default=1000, metavar="N", help="default: %(default)s")
    simulate.add_argument("--max-turns", type=_count, default=1000, metavar="N", help="of all players together")
    simulate.add_argument("--json", action="store_true", help="print the figures as JSON")
    simulate.set_defaults(run=_simulate)

    board = commands.add_parser("board", help="write a board as a spreadsheet, or check an edited one")
    actions = board.add_subparsers(title="actions", metavar="ACTION", required=True)
    export = actions.add_parser("export", help="write an edition's deeds as CSV")
    export.add_argument("edition", metavar="ID")
    export.set_defaults(run=_export_board)
    check = actions.add_parser("check", help="check an edited board, and print it back")
    check.add_argument("board", type=Path, metavar="FILE")
    check.set_defaults(run=_check_board)
    for action in (export, check):
        action.add_argument("--language", default=DEFAULT_LANGUAGE, metavar="L", help="default: %(default)s")
    return parser


def _add_game_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("--edition", metavar="ID", help=f"{', '.join(edition_ids())}; default: {DEFAULT_EDITION}")
    command.add_argument("--board", type=Path, metavar="FILE", help="your own names and amounts, as CSV")
    command.add_argument("--rule", action="append", default=[], metavar="NAME", help="a house rule; may be repeated")
    command.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same luck")


def _serve(options: argparse.Namespace) -> int:
    from platformdirs import user_data_path

    from skill.banker.banker import Banker
    from skill.channels.web.app import create_app
    from skill.channels.web.server import CannotServe, host_key_in, serve

    folder = options.data or user_data_path("voice-banker", appauthor=False)
    with closing(_store_in(folder)) as store:
        host_key = os.environ.get("BANKER_HOST_KEY", "").strip() or host_key_in(folder)
        skill_id = os.environ.get("BANKER_SKILL_ID") or None
        app = create_app(Banker(store), host_key, unsigned_alexa=options.unsigned_alexa, skill_id=skill_id)
        try:
            serve(app, host_key, options.port, options.lan, open_browser=not options.no_browser)
        except CannotServe as error:
            return _fail(str(error))
    return 0


def _play(options: argparse.Namespace) -> int:
    from skill.banker.founding import found
    from skill.channels.terminal.session import Session

    setup = Setup(
        edition=options.edition or DEFAULT_EDITION,
        language=options.language,
        players=options.players,
        rules=options.rule,
        seed=options.seed,
        guided=options.guided,
        computers=options.computers,
        board=options.board and _read_board(options.board, options.language, options.edition),
    )
    found(setup)  # a bad option must not leave a data folder behind
    with closing(_store_in(options.data)) if options.data else nullcontext(MemoryStore()) as store:
        session = Session(store, setup)
        if sys.stdin.isatty() and sys.stdout.isatty() and not options.json:
            from skill.channels.terminal.interactive import play_interactive

            play_interactive(session, kept=options.data is not None)
        else:
            from skill.channels.terminal.piped import play_piped

            play_piped(session, options.json)
    return 0


def _replay(options: argparse.Namespace) -> int:
    from skill.channels.alexa.replay import replay

    return 0 if replay(options.files, MemoryStore()) else 1


def _simulate(options: argparse.Namespace) -> int:
    from skill.channels.terminal.simulation import simulate
    from skill.editions.house_rules import with_house_rules

    board = options.board and _read_board(options.board, DEFAULT_LANGUAGE, options.edition)
    edition = with_house_rules(board or load_edition(options.edition or DEFAULT_EDITION), options.rule)
    simulate(edition, options.players, options.games, options.max_turns, options.seed, options.json)
    return 0


def _export_board(options: argparse.Namespace) -> int:
    return _print_board(load_edition(options.edition), options.language)


def _check_board(options: argparse.Namespace) -> int:
    from skill.boards.sheets import BadBoard

    try:
        return _print_board(_read_board(options.board, options.language), options.language)
    except BadBoard as error:
        return max(_fail(fault) for fault in error.faults)


def _read_board(file: Path, language: str, edition: str | None = None) -> Edition:
    from skill.boards.board_file import read_board
    from skill.boards.sheets import LARGEST_FILE, BadBoard

    try:
        with file.open("rb") as stream:
            data = stream.read(LARGEST_FILE + 1)
    except OSError as error:
        raise BadBoard(f"Cannot read {file}: {error.strerror}.") from error
    board = read_board(data, load_language(language), edition and load_edition(edition).id)
    for warning in board.warnings:
        print(f"banker: warning: {warning}", file=sys.stderr)
    return board.edition


def _print_board(edition: Edition, language: str) -> int:
    from skill.boards.board_file import export

    sys.stdout.buffer.write(export(edition, load_language(language)).encode())
    return 0


def _version() -> int:
    from importlib.metadata import version

    print(f"banker {version('voice-banker')}")
    return 0


def _store_in(folder: Path) -> SqliteStore:
    folder.mkdir(parents=True, exist_ok=True)
    return SqliteStore(folder / DATABASE)


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _count(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) <= MOST):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 1 to {MOST}")
    return int(text)


def _tokens(text: str) -> list[str]:
    tokens = [token for token in text.split(",") if token.strip()]
    if not tokens:
        raise argparse.ArgumentTypeError("name the tokens, as in dog,cat")
    return tokens


def _fail(message: str) -> int:
    print(f"banker: {message}", file=sys.stderr)
    return 1
