"""Following a table from a screen: what was said since it last looked, and what it should show."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from skill.banker import access
from skill.banker.dialogue import deadlines
from skill.banker.dialogue.exchange import Exchange
from skill.banker.reply import Reply
from skill.banker.requests import LOOK, Request, Wait
from skill.banker.screens import books, state
from skill.banker.screens.deed import Deed, deed_of
from skill.banker.screens.panel import Panel, panel_of
from skill.language.pack import Language, load_language
from skill.ledger import tally
from skill.ledger.formats import Chart, Key
from skill.ledger.ledger import Ledger, Table
from skill.ledger.notifications import Subscription

MOST_MISSED = 200

T = TypeVar("T")


class News(NamedTuple):
    replies: dict[int, bytes]  # as JSON, by the number of their entries
    number: int
    due_in: float | None  # seconds until the next deadline


class Light(Struct):
    """Whose press is lit, and for how many more seconds."""

    seat: int | None
    ends_in: float | None


class Watching:
    def __init__(self, ledger: Ledger, now: Callable[[], int], settle: Callable[[str, str], object]) -> None:
        self._ledger = ledger
        self._now = now
        self._settle = settle

    def subscribe(self, table_id: str) -> AbstractContextManager[Subscription]:
        """Give an event that is set whenever this process changes the table."""
        return self._ledger.notifier.subscribe(table_id)

    def news(self, table_id: str, secret: str, after: int | None) -> News:
        """Every reply since an entry. It ends with the table as it stands, if need be in a reply with no words."""

        def work(table: Table) -> News:
            exchange, number = Exchange(table, LOOK, access.watcher(table, secret), self._now()), table.head.number
            due_in = exchange.timing.seconds_until(deadlines.next_due(exchange))
            missed = {} if after is None else table.entries(max(after, number - MOST_MISSED) + 1, number)
            replies = {at: bytes(entry.reply) for at, entry in missed.items() if entry.reply}
            if after != number and number not in replies:
                replies[number] = msgspec.json.encode(state.standing(exchange))
            return News(replies, number, due_in)

        news = self._ledger.read(table_id, work)
        if news.due_in == 0:
            self._settle(table_id, secret)
            news = self._ledger.read(table_id, work)
        return news

    def panel(self, table_id: str, secret: str, player: str | None) -> Panel:
        """`player` is the seat that a shared screen is acting for."""
        return self._ledger.read(table_id, lambda table: panel_of(self._seen_by(table, secret, player)))

    def deed(self, table_id: str, secret: str, space: str, player: str | None) -> Deed:
        return self._ledger.read(table_id, lambda table: deed_of(self._seen_by(table, secret, player), space))

    def light(self, table_id: str, secret: str) -> Light:
        def work(table: Table) -> Light:
            access.key_of(table, secret)
            exchange = Exchange(table, LOOK, Key(), self._now())
            floor = exchange.floor
            if floor is None or floor.player not in exchange.game.players:
                return Light(None, None)
            return Light(
                exchange.game.players[floor.player].seat,
                exchange.timing.seconds_until(exchange.timing.floor_ends(floor)),
            )

        return self._ledger.read(table_id, work)

    def speech_of(self, table_id: str, secret: str, number: int) -> tuple[str, Language]:
        """What the banker said in an entry, if anything."""

        def work(table: Table) -> tuple[str, Language]:
            entry = table.entries(number, min(number, table.head.number)).get(number)
            speech = msgspec.json.decode(entry.reply, type=Reply).speech if entry and entry.reply else ""
            return speech, load_language(table.head.language)

        return self._read(table_id, secret, work)

    def worths(self, table_id: str, secret: str) -> Chart:
        return self._read(table_id, secret, tally.worths)

    def books(
        self, table_id: str, secret: str, player: str | None = None, before: int | None = None, since: int = 0
    ) -> books.Page:
        """A page of the game's history, or of a player's statement. `before` is the last page's `older`."""

        def work(table: Table) -> books.Page:
            return books.page_of(Exchange(table, LOOK, Key(), self._now()), player, before, since)

        return self._read(table_id, secret, work)

    def _seen_by(self, table: Table, secret: str, player: str | None) -> Exchange:
        key = access.watcher(table, secret)
        return Exchange(table, Request(None, Wait(), None if key.player else player), key, self._now())

    def _read(self, table_id: str, secret: str, work: Callable[[Table], T]) -> T:
        def checked(table: Table) -> T:
            access.watcher(table, secret)
            return work(table)

        return self._ledger.read(table_id, checked)
