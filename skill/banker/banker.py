"""The banker as channels see it: open a table, send it a request, look at it, give out keys."""

import secrets
import time
from collections.abc import Callable
from typing import NamedTuple

import msgspec

from skill.banker import founding
from skill.banker.conversation import converse
from skill.banker.exchange import Exchange
from skill.banker.pairing import ON_OWN_TABLE
from skill.banker.reply import Reply
from skill.banker.requests import Amend, BadRequest, Press, Recognised, Request, Setup, Wait
from skill.editions.schema import Edition
from skill.language.vocabulary import Vocabulary
from skill.language.wording import Wording
from skill.ledger import keys, pairing
from skill.ledger.errors import NotAllowed, WrongKey
from skill.ledger.formats import Grant, Key
from skill.ledger.ledger import Ledger, Table
from skill.ledger.store import DAY, Store

Clock = Callable[[], float]  # seconds since 1970

HOME_TABLE = "home"  # the one that the page and the terminal share
TABLE_KEY = Key(issues_keys=True)
LOOK = Request(None, Wait())


class Sight(NamedTuple):
    """A table as it stands. The reply's speech is empty unless a deadline has just been settled."""

    reply: Reply
    last_said: str
    edition: Edition
    wording: Wording


class Banker:
    """Where `secret` is None, the channel vouches for the request, which then counts as the host's."""

    def __init__(self, store: Store, clock: Clock = time.time) -> None:
        self._ledger = Ledger(store)
        self._clock = clock

    def create_table(self, setup: Setup) -> tuple[str, str]:
        """The new table's id and key."""
        table_id, secret = secrets.token_hex(8), keys.new_secret()
        self.open_table(table_id, setup, secret)
        return table_id, secret

    def open_table(self, table_id: str, setup: Setup, secret: str | None = None) -> bool:
        """Makes sure that the table is there and that `secret` is its key. True if it is new."""

        def work(table: Table) -> bool:
            is_new = table.head.number == 0
            lacks_key = secret is not None and keys.hash_of(secret) not in table.head.keys
            if secret is not None and lacks_key:
                # A table has one key of its own, so that changing the host's key shuts the old one out.
                table.head.keys = {hashed: key for hashed, key in table.head.keys.items() if not key.issues_keys}
                keys.add(table.head, secret, TABLE_KEY)
            if is_new or lacks_key:
                table.save(self._now(), "open")
            return is_new

        return self._ledger.update(table_id, work, found=lambda: founding.found(setup, self._now()))

    def handle(self, table_id: str, request: Request, secret: str | None = None, setup: Setup | None = None) -> Reply:
        """The reply, once it is durable. With `setup`, a table that is not there yet is made."""
        # With an id of its own, even a request that nobody will retry is safe from an unanswered write.
        request_id, effort = request.id or keys.new_secret(), self._ledger.effort()
        found = None if setup is None else lambda: founding.found(setup, self._now())

        def at_home(table: Table) -> Reply | Grant:
            key, heard = _key(table, secret), request.input
            stays = not request.smart_speaker or (isinstance(heard, Recognised) and heard.intent in ON_OWN_TABLE)
            if table.head.link is None or stays:
                return self._converse(table, request, key)
            if self._now() - table.head.used_at > DAY * 1000:
                table.save(self._now(), "link")  # so that the sweep does not take the speaker's table for idle
            return table.head.link

        link = self._ledger.update(table_id, at_home, request_id, found, effort)
        if isinstance(link, Reply):
            return link
        try:
            return self._ledger.update(
                link.table, lambda table: self._converse(table, request, link.key), request_id, None, effort
            )
        except WrongKey:  # the table that the speaker had joined is gone
            return self._ledger.update(table_id, self._unlink, None, None, effort)

    def look(self, table_id: str, secret: str | None = None) -> Sight:
        """Also settles what is due, and writes only if that changed something."""

        def work(table: Table) -> Sight:
            key, head = _key(table, secret), table.head
            if key.press_only:
                raise NotAllowed("This key can only press buttons.")
            exchange = Exchange(table, LOOK, key, self._now())
            reply = converse(exchange)
            if reply.speech:
                table.save(exchange.now, LOOK.input)
            return Sight(reply, head.talk.last_said, exchange.edition, exchange.wording)

        return self._ledger.update(table_id, work)

    def vocabulary(self, table_id: str) -> Vocabulary:
        return self._ledger.update(table_id, lambda table: Exchange(table, LOOK, TABLE_KEY, self._now()).vocabulary)

    def last_used(self, table_id: str) -> float:
        return self._ledger.update(table_id, lambda table: table.head.used_at / 1000)

    def issue_key(self, table_id: str, secret: str, player: str | None, press_only: bool) -> str:
        return self._add_key(table_id, lambda table: _key_to_give(table, secret, player, press_only))

    def issue_code(self, table_id: str, secret: str, player: str | None, press_only: bool) -> str:
        return self._ledger.update(
            table_id, lambda table: table.new_code(_key_to_give(table, secret, player, press_only), self._now())
        )

    def pair(self, code: str, caller: str) -> tuple[str, str]:
        """The table's id, and a new key. `caller` is whatever tells one guesser from another."""
        effort = self._ledger.effort()
        grant = effort.keep_trying(lambda: pairing.redeem(effort.store, code, caller, self._now() // 1000))
        return grant.table, self._add_key(grant.table, lambda table: grant.key)

    def delete_table(self, table_id: str, secret: str) -> None:
        self._ledger.update(table_id, lambda table: _require_own_key(table, secret))
        self._ledger.store.delete(table_id)

    def _unlink(self, table: Table) -> Reply:
        leave = Request(None, Recognised("LeaveTable"), smart_speaker=True)
        reply = self._converse(table, leave, TABLE_KEY)
        reply.speech = Exchange(table, leave, TABLE_KEY, self._now()).word("pairing.gone")
        return reply

    def _add_key(self, table_id: str, key_for: Callable[[Table], Key]) -> str:
        secret = keys.new_secret()

        def work(table: Table) -> None:
            keys.add(table.head, secret, key_for(table))
            table.save(self._now(), "key")

        self._ledger.update(table_id, work)
        return secret

    def _converse(self, table: Table, request: Request, key: Key) -> Reply:
        _check_sender(table.edition, request, key)
        digest = request.digest(key.player)
        if first := table.first_reply(digest):
            return msgspec.json.decode(first, type=Reply)
        exchange = Exchange(table, request, key, self._now())
        reply = converse(exchange)
        reply.speech = reply.speech or exchange.word("time.nothing")
        told = request.input.board.key if isinstance(request.input, Amend) else request.input
        table.save(exchange.now, (told, exchange.device), reply, digest)
        return reply

    def _now(self) -> int:
        return round(self._clock() * 1000)


def _key(table: Table, secret: str | None) -> Key:
    return TABLE_KEY if secret is None else keys.check(table.head, secret)


def _require_own_key(table: Table, secret: str) -> None:
    if not _key(table, secret).issues_keys:
        raise NotAllowed("Only the table's own key can do that.")


def _key_to_give(table: Table, secret: str, player: str | None, press_only: bool) -> Key:
    _require_own_key(table, secret)
    if player is not None:
        _check_token(table.edition, player)
    return Key(player=player, press_only=press_only)


def _check_sender(edition: Edition, request: Request, key: Key) -> None:
    if key.press_only and not isinstance(request.input, Press):
        raise NotAllowed("This key can only press buttons.")
    if request.player is not None:
        _check_token(edition, request.player)
        if key.player not in (None, request.player):
            raise NotAllowed(f"This key is for {key.player}, and cannot speak for {request.player}.")


def _check_token(edition: Edition, token: str) -> None:
    if token not in edition.tokens:
        raise BadRequest(f"There is no token {token[:40]!r}. The tokens are: {', '.join(edition.tokens)}.")
