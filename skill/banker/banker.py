"""The banker as channels see it: open a table, send it a request, and look at it."""

import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import msgspec

from skill.banker import access, new_table
from skill.banker.access import TABLE_KEY
from skill.banker.conversation import converse
from skill.banker.devices import Devices
from skill.banker.dialogue import game_questions
from skill.banker.dialogue.exchange import Exchange
from skill.banker.inputs import mishearing
from skill.banker.inputs.microphones import Microphones
from skill.banker.reply import Reply
from skill.banker.requests import LOOK, Amend, Recognised, Request, Setup, Spoken
from skill.banker.screens.feed import Watching
from skill.banker.smart_speaker import Replied, is_passed_on
from skill.editions.schema import Edition
from skill.language.intents import IntentName
from skill.language.names.vocabulary import Vocabulary
from skill.language.replies.wording import Wording
from skill.ledger import keys
from skill.ledger.effort import Effort
from skill.ledger.errors import WrongKey
from skill.ledger.formats import Grant, Key
from skill.ledger.ledger import Ledger, Table
from skill.ledger.store import DAY, Store

Clock = Callable[[], float]  # seconds since 1970

HOME_TABLE = "home"  # the one that the page and the terminal share


class Sight(NamedTuple):
    """A table as it stands. The reply's speech is empty unless a deadline has just been settled."""

    reply: Reply
    last_said: str
    edition: Edition
    wording: Wording
    recap: Callable[[], str]  # words any debt, and the question that the game waits on


class Banker:
    """Where `secret` is None, the channel vouches for the request, which is the host's unless `plays_only`."""

    def __init__(self, store: Store, clock: Clock = time.time) -> None:
        self._ledger = Ledger(store)
        self._clock = clock
        self.devices = Devices(self._ledger, self._now)
        self.microphones = Microphones(self._ledger, self._now)
        self.watching = Watching(self._ledger, self._now, self.look)

    def create_table(self, setup: Setup) -> tuple[str, str]:
        """Make a table, and give its id and its key."""
        table_id, secret = secrets.token_hex(8), keys.new_secret()
        self.open_table(table_id, setup, secret)
        return table_id, secret

    def open_table(self, table_id: str, setup: Setup, secret: str | None = None) -> bool:
        """Make sure that the table is there and that `secret` is its key. True if it is new."""

        def work(table: Table) -> bool:
            is_new = table.head.number == 0
            lacks_key = secret is not None and keys.hash_of(secret) not in table.head.keys
            if secret is not None and lacks_key:
                keys.add(table.head, keys.hash_of(secret), TABLE_KEY)
                # The invitation is made from the table's key, and must not outlive it.
                table.head.keys = {hashed: key for hashed, key in table.head.keys.items() if not key.invites}
            if is_new or lacks_key:
                table.save(self._now(), "open")
            return is_new

        return self._ledger.update(table_id, work, found=lambda: new_table.found(setup, self._now()))

    def handle(self, table_id: str, request: Request, secret: str | None = None, setup: Setup | None = None) -> Reply:
        """Answer a request, once its effect is durable. With `setup`, a table that is not there yet is made.

        Overheard words that are not meant for the banker raise `NotForTheBanker`.
        """
        return self._handle(table_id, request, secret, setup, self._ledger.effort()).reply

    def handle_speaker(self, table_ids: Sequence[str], request: Request, setup: Setup | None) -> Replied:
        """Answer a smart speaker at the first of these tables that exists. If none does, the first is made."""
        effort = self._ledger.effort()
        for table_id in table_ids if len(table_ids) > 1 else ():
            with suppress(WrongKey):
                return self._handle(table_id, request, None, None, effort)
        return self._handle(table_ids[0], request, None, setup, effort)

    def look(self, table_id: str, secret: str | None = None) -> Sight:
        """Show the table, after settling any deadline that is due. It writes only if that changed something."""

        def work(table: Table) -> Sight:
            head, version = table.head, table.head.version
            exchange = Exchange(table, LOOK, access.watcher(table, secret), self._now())
            reply = converse(exchange)
            if reply.speech or reply.version != version or exchange.timing.clock_went_back:
                table.save(exchange.timing.now, LOOK.input, reply)
            recap = partial(game_questions.recap, exchange)
            return Sight(reply, head.talk.last_said, exchange.edition, exchange.wording, recap)

        return self._ledger.update(table_id, work)

    def vocabulary(self, table_id: str) -> Vocabulary:
        return self._ledger.read(table_id, lambda table: Exchange(table, LOOK, TABLE_KEY, self._now()).vocabulary)

    def last_used(self, table_id: str) -> float:
        return self._ledger.read(table_id, lambda table: table.head.used_at / 1000)

    def export_table(self, table_id: str) -> Iterator[bytes]:
        from skill.ledger import archive  # Lambda pays for every import

        return archive.export_table(self._ledger.store, table_id)

    def delete_table(self, table_id: str, secret: str) -> None:
        self._ledger.read(table_id, lambda table: access.require_own_key(table, secret))
        self._ledger.store.delete(table_id)

    def _handle(
        self, table_id: str, request: Request, secret: str | None, setup: Setup | None, effort: Effort
    ) -> Replied:
        # With an id of its own, even a request that nobody will retry is safe from an unanswered write.
        request_id = request.id or keys.new_secret()
        found = None if setup is None else lambda: new_table.found(setup, self._now())

        def at_home(table: Table) -> Replied | Grant:
            key = Key() if request.plays_only else access.key_of(table, secret)
            if table.head.link is None or not is_passed_on(Exchange(table, request, key, self._now())):
                return self._converse(table, request, key)
            if self._now() - table.head.used_at > DAY * 1000:
                table.save(self._now(), "link")  # so that the sweep does not take the speaker's table for idle
            return table.head.link

        link = self._ledger.update(table_id, at_home, request_id, found, effort)
        if isinstance(link, Replied):
            return link

        def away(table: Table) -> Replied | None:
            return self._converse(table, request, link.key) if request.can_play_in(table.head.language) else None

        try:
            replied, why = self._ledger.update(link.table, away, request_id, None, effort), "pairing.other_language"
        except WrongKey:
            replied, why = None, "pairing.gone"
        return replied or self._ledger.update(table_id, lambda table: self._unlink(table, why), None, None, effort)

    def _unlink(self, table: Table, why: str) -> Replied:
        replied = self._converse(
            table, Request(None, Recognised(IntentName.LEAVE_TABLE), smart_speaker=True), TABLE_KEY
        )
        replied.reply.speech = replied.wording.say(why)
        return replied

    def _converse(self, table: Table, request: Request, key: Key) -> Replied:
        access.check_sender(table.edition, request, key)
        digest, exchange = request.digest(key.seat or key.player), Exchange(table, request, key, self._now())
        if first := table.first_reply(digest):
            return Replied(msgspec.json.decode(first, type=Reply), exchange)
        if isinstance(request.input, Spoken):
            mishearing.settle(exchange, request.input)
        reply, taken = converse(exchange), exchange.incoming.request.input
        reply.speech = reply.speech or exchange.word("time.nothing")
        told = taken.board.key if isinstance(taken, Amend) else taken
        table.save(exchange.timing.now, (told, exchange.incoming.device), reply, digest)
        return Replied(reply, exchange)

    def _now(self) -> int:
        return round(self._clock() * 1000)
