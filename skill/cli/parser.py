"""The subcommands and their options. Each imports only what it needs, so that `play` starts at once."""

import argparse
import os
import sys
from collections.abc import Callable
from typing import NoReturn

from skill import __version__
from skill.cli import tables, values
from skill.cli.board import check_board, export_board
from skill.cli.data import usual_folder
from skill.cli.play import play
from skill.cli.replay import replay
from skill.cli.serve import serve
from skill.cli.simulate import simulate
from skill.editions.catalogue import DEFAULT_EDITION, edition_ids
from skill.editions.house_rules import house_rules
from skill.language.pack import DEFAULT_LANGUAGE, language_codes
from skill.speech.install.manifest import RECOGNISERS

DEFAULT_PORT = 8765

Run = Callable[[argparse.Namespace], int]


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"banker: {' '.join(message.split())}\n")


class _Commands:
    def __init__(self, parser: Parser, kind: str) -> None:
        self._commands = parser.add_subparsers(title=f"{kind}s", metavar=kind.upper(), required=True)

    def add(self, name: str, does: str, run: Run | None = None) -> Parser:
        description = f"{does[0].upper()}{does[1:]}."
        command = self._commands.add_parser(name, help=does, description=description, allow_abbrev=False)
        command.set_defaults(run=run)
        return command


def parser() -> Parser:
    banker = Parser(
        prog="banker",
        description="A banker for Monopoly that you talk to.",
        epilog="With no command, it serves the page. `banker COMMAND --help` lists a command's options.",
        allow_abbrev=False,
    )
    banker.add_argument("--version", action="version", version=f"banker {__version__}")
    commands = _Commands(banker, "command")
    for add in (_serve, _play, _replay, _listen, _simulate, _board, _button, _stored_tables):
        add(commands)
    return banker


def _serve(commands: _Commands) -> None:
    command = commands.add("serve", "run the page and the HTTP API (the default)", serve)
    command.add_argument("--port", type=values.port, default=DEFAULT_PORT, metavar="N", help="default: %(default)s")
    _add_data(command)
    _add_language(command, None, "as it was, or for a new table the browser's")
    command.add_argument("--lan", action="store_true", help="let other devices in your home connect")
    command.add_argument("--address", type=values.address, metavar="HOST", help="this machine, as phones reach it")
    command.add_argument(
        "--public-url",
        type=values.public_url,
        default=os.environ.get("BANKER_PUBLIC_URL", "").strip() or None,
        metavar="URL",
        help="the HTTPS tunnel or proxy in front",
    )
    command.add_argument("--unsigned-alexa", action="store_true", help="answer unsigned requests on /alexa, to test")
    command.add_argument("--wyoming", type=values.port, metavar="PORT", help="answer Home Assistant's voice speakers")
    command.add_argument(
        "--wyoming-allow",
        type=values.networks,
        action="extend",
        default=[],
        metavar="ADDRESS",
        help="Home Assistant's address, if it is not on this machine",
    )
    command.add_argument("--no-browser", action="store_true", help="do not open the page")
    _add_models(command)


def _play(commands: _Commands) -> None:
    command = commands.add("play", "play in the terminal", play)
    _add_game(command)
    seat = "seat these tokens, by id or by name, and start"
    command.add_argument("--players", type=values.tokens, default=[], metavar="dog,cat", help=seat)
    command.add_argument(
        "--computers", type=values.tokens, default=[], metavar="cat", help="those that a computer plays"
    )
    command.add_argument("--guided", action="store_true", help="the banker also keeps the turns and the positions")
    command.add_argument("--brief", action="store_true", help="the banker gives shorter answers")
    command.add_argument("--data", type=values.path, metavar="DIR", help="keep the game there, and resume it")
    command.add_argument("--json", action="store_true", help="print one JSON reply for each line")


def _replay(commands: _Commands) -> None:
    command = commands.add("replay", "send saved Alexa or Alice requests through the skill", replay)
    command.add_argument("files", nargs="+", type=values.path, metavar="FILE", help="a request as JSON, or a folder")


def _listen(commands: _Commands) -> None:
    listen = commands.add("listen", "recognise recordings", _run_listen)
    listen.add_argument("files", nargs="+", type=values.path, metavar="FILE", help="a recording of up to 15 seconds")
    _add_edition(listen)
    _add_language(listen)
    _add_models(listen)


def _simulate(commands: _Commands) -> None:
    command = commands.add("simulate", "play games out with computer players", simulate)
    _add_game(command)
    command.add_argument("--players", type=values.count, default=4, metavar="N", help="default: %(default)s")
    command.add_argument("--games", type=values.count, default=1000, metavar="N", help="default: %(default)s")
    limit = "of all players together (default: %(default)s)"
    command.add_argument("--max-turns", type=values.count, default=1000, metavar="N", help=limit)
    command.add_argument("--json", action="store_true", help="print the figures as JSON")


def _board(commands: _Commands) -> None:
    actions = _Commands(commands.add("board", "write a board as a spreadsheet, or check an edited one"), "action")
    export = actions.add("export", "write an edition's deeds as CSV", export_board)
    export.add_argument("edition", type=values.edition, metavar="ID", help=", ".join(edition_ids()))
    check = actions.add("check", "check an edited board, and print it back", check_board)
    check.add_argument("board", type=values.path, metavar="FILE", help="xlsx, ods or CSV")
    check.add_argument("--edition", type=values.edition, metavar="ID", help="its box, if the file does not tell")
    for action in (export, check):
        _add_language(action)
        action.add_argument("--excel", action="store_true", help="write it as that language's Excel expects it")


def _button(commands: _Commands) -> None:
    button = commands.add("button", "set up an ESP32 button over USB", _run_button)
    button.add_argument("--port", metavar="PORT", help="the board's serial port (default: the only one)")
    button.add_argument("--wifi", metavar="NAME", help="its password is asked for, or taken from BANKER_WIFI_PASSWORD")
    button.add_argument("--address", metavar="URL", help="the banker's, as the page shows it")
    button.add_argument("--code", metavar="DIGITS", help="the pairing code, as the page shows it")
    button.add_argument("--pins", metavar="32:23,33:22", help="each button's pin and its LED's, if not the usual ones")
    button.add_argument("--ca", type=values.path, metavar="FILE", help="the root certificate of your own HTTPS server")


def _stored_tables(commands: _Commands) -> None:
    listing = commands.add("tables", "list the stored tables", tables.list_tables)
    dump = commands.add("export", "print a table with its whole history", tables.export_table)
    dump.add_argument("table", nargs="?", default="home", metavar="TABLE", help="default: the page's table")
    restore = commands.add("import", "store an exported table", tables.import_table)
    restore.add_argument("file", metavar="FILE", help="what `banker export` wrote, or - for standard input")
    restore.add_argument("--as", dest="name", metavar="TABLE", help="under another id")
    delete = commands.add("delete", "remove a table for good", tables.delete_table)
    delete.add_argument("table", metavar="TABLE", help="its id, as `banker tables` lists it")
    sweep = commands.add("sweep", "remove the tables that have long been idle", tables.sweep)
    sweep.add_argument("--idle-days", type=values.count, required=True, metavar="N", help="for longer than this")
    for command in (listing, dump, restore, delete, sweep):
        _add_data(command)


def _add_game(command: Parser) -> None:
    _add_edition(command)
    _add_language(command)
    command.add_argument(
        "--board", type=values.path, metavar="FILE", help="your own names and amounts: xlsx, ods or CSV"
    )
    rules = f"a house rule, as NAME or NAME=AMOUNT; may be repeated: {', '.join(house_rules())}"
    command.add_argument("--rule", action="append", default=[], metavar="NAME", help=rules)
    command.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same luck")


def _add_edition(command: Parser) -> None:
    editions = f"{', '.join(edition_ids())} (default: {DEFAULT_EDITION})"
    command.add_argument("--edition", type=values.edition, metavar="ID", help=editions)


def _add_language(command: Parser, default: str | None = DEFAULT_LANGUAGE, otherwise: str = DEFAULT_LANGUAGE) -> None:
    languages = f"{', '.join(language_codes())} (default: {otherwise})"
    command.add_argument("--language", type=values.language, default=default, metavar="L", help=languages)


def _add_data(command: Parser) -> None:
    usual = str(usual_folder()).replace("%", "%%")
    command.add_argument("--data", type=values.path, metavar="DIR", help=f"where games are kept (default: {usual})")


def _add_models(command: Parser) -> None:
    command.add_argument("--models", type=values.path, metavar="DIR", help="where the speech models are, or are to go")
    command.add_argument(
        "--recogniser",
        type=values.recogniser,
        default=os.environ.get("BANKER_RECOGNISER", "").strip() or None,
        metavar="SIZE",
        help=f"{' or '.join(RECOGNISERS)} (default: what suits this machine)",
    )


def _run_button(options: argparse.Namespace) -> int:
    from skill.cli.button import command, settings

    try:
        command.set_up(options)
    except settings.SetupFailed as error:
        print(f"banker: {error}", file=sys.stderr)
        return 1
    return 0


def _run_listen(options: argparse.Namespace) -> int:
    from skill.cli import listen

    return listen.listen(options)
