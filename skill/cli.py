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
from skill.editions.catalogue import DEFAULT_EDITION, BadChoice
from skill.language.pack import DEFAULT_LANGUAGE
from skill.ledger.errors import StoreUnavailable
from skill.store.memory import MemoryStore
from skill.store.sqlite import SqliteStore

DEFAULT_PORT = 8765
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
    play.add_argument("--edition", default=DEFAULT_EDITION, metavar="ID", help="default: %(default)s")
    play.add_argument("--language", default=DEFAULT_LANGUAGE, metavar="L", help="default: %(default)s")
    play.add_argument("--players", type=_tokens, default=[], metavar="dog,cat", help="seat these tokens and start")
    play.add_argument("--rule", action="append", default=[], metavar="NAME", help="a house rule; may be repeated")
    play.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same cards and rides")
    play.add_argument("--data", type=Path, metavar="DIR", help="keep the game there, and resume it")
    play.add_argument("--json", action="store_true", help="print one JSON reply for each line")
    play.set_defaults(run=_play)

    replay = commands.add_parser("replay", help="send saved Alexa requests through the skill")
    replay.add_argument("files", nargs="+", type=Path, metavar="FILE")
    replay.set_defaults(run=_replay)
    return parser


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

    setup = Setup(options.edition, options.language, options.players, options.rule, options.seed)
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


def _tokens(text: str) -> list[str]:
    tokens = [token for token in text.split(",") if token.strip()]
    if not tokens:
        raise argparse.ArgumentTypeError("name the tokens, as in dog,cat")
    return tokens


def _fail(message: str) -> int:
    print(f"banker: {message}", file=sys.stderr)
    return 1
