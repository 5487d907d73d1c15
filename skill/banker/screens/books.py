"""The whole game's history and each player's statement, a page at a time."""

from msgspec import Struct

from skill.banker.dialogue import lookup
from skill.banker.dialogue.exchange import Exchange
from skill.language.replies.wording import Wording
from skill.ledger.history import History
from skill.rules import events, reversal
from skill.rules.journal import Move

ROWS = 20  # on a page, which goes on to the end of a move
MOST_ENTRIES = 400  # read for one page, which comes out short if they hold too few rows


class Row(Struct):
    move: int
    line: int
    text: str
    change: int | None  # in a statement
    balance: int | None
    reversible: bool
    outside_rules: bool
    reverses: tuple[int, int] | None  # the move and the line that it took back


class Page(Struct):
    rows: list[Row]  # the newest first
    older: int | None  # asks for the next page


def page_of(exchange: Exchange, player: str | None, before: int | None, since: int = 0) -> Page:
    """A page of a player's statement, or for None of everyone's moves. What was undone is left out.

    `since` is the newest move that the reader has. The page ends with that, or if it was undone, with the one before.
    """
    history, wording = History(exchange.table, before, MOST_ENTRIES), exchange.wording
    rows: list[Row] = []
    for move in history:
        rows += reversed(_rows(move, player, wording))
        if len(rows) >= ROWS or (rows and rows[-1].move <= since):
            break
    return Page(rows, history.older)


def _rows(move: Move, player: str | None, wording: Wording) -> list[Row]:
    seated = move.before.players.get(player or "")
    balance, rows = seated.cash if seated else 0, []
    shown = dict(lookup.lines_in_game(move))
    for number, line in enumerate(move.lines):
        change = line.change(player) if player else None
        balance += change or 0
        if number in shown and change != 0 and (text := lookup.tell(move, line, wording)):
            reverses = (line.event.entry, line.event.line) if isinstance(line.event, events.Reversed) else None
            reversible = reversal.is_reversible(move, line)
            after = balance if player else None
            rows.append(Row(move.id, number, text, change, after, reversible, line.is_outside_rules, reverses))
    return rows
