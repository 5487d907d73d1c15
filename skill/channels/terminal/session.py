"""One line of input to one reply, and the clock that the lines run on."""

import re
import time

from skill.banker.banker import HOME_TABLE, Banker, Sight
from skill.banker.reply import Reply
from skill.banker.requests import BadRequest, Press, Recognised, Request, Say, Setup, Wait
from skill.ledger.store import Store

LONGEST_WAIT = 10**8
SECONDS = re.compile(r"(\d{1,9}(?:\.\d+)?|\.\d+) ?s?")


class Stopwatch:
    """A clock that can be stopped and put forward."""

    def __init__(self) -> None:
        self._reading = time.time()
        self._started: float | None = None

    def __call__(self) -> float:
        return self._reading + (0 if self._started is None else time.time() - self._started)

    def run(self, running: bool) -> None:
        self._reading, self._started = self(), time.time() if running else None

    def add(self, seconds: float) -> None:
        self._reading += seconds


class Session:
    """The clock stands still until it is told to run."""

    def __init__(self, store: Store, setup: Setup) -> None:
        self.clock = Stopwatch()
        self._banker = Banker(store, self.clock)
        self._is_new = self._banker.open_table(HOME_TABLE, setup)
        # No time has passed for a resumed game: an open auction is still open.
        self.clock.add(self._banker.last_used(HOME_TABLE) - self.clock())
        self._sight = self.look()

    def look(self) -> Sight:
        self._sight = self._banker.look(HOME_TABLE)
        return self._sight

    def greeting(self) -> str:
        say = self._sight.wording.say
        if self._is_new:
            return (
                self._sight.last_said or f"{say('hello.welcome')} {say('table.need_more')} {say('setup.note')}".strip()
            )
        return f"{say('terminal.resumed')} {self._sight.last_said}".strip()

    def enter(self, line: str) -> Reply:
        line = line.strip()
        try:
            return self._banker.handle(HOME_TABLE, self._slash(line) if line.startswith("/") else self._words(line))
        except BadRequest as error:
            return self._turned_down(str(error))

    def _words(self, line: str) -> Request:
        name, colon, words = line.partition(":")
        player = self._token(name) if colon else None
        if player is None:
            return Request(None, Say(line))
        return Request(None, Say(words.strip()), player)

    def _slash(self, line: str) -> Request:
        command, argument = (*line.lower().split(maxsplit=1), "")[:2]
        if command == "/help":
            return Request(None, Recognised("Help"))
        if command == "/press" and argument:
            return Request(None, Press(self._token(argument) or argument))
        if command == "/wait" and (seconds := SECONDS.fullmatch(argument)) and float(seconds[1]) <= LONGEST_WAIT:
            self.clock.add(float(seconds[1]))
            return Request(None, Wait())
        raise BadRequest(self._sight.wording.say("terminal.bad_line", token=self._sight.edition.tokens[-1]))

    def _token(self, name: str) -> str | None:
        mention = self._banker.vocabulary(HOME_TABLE).written("player", name[:100])
        return mention.ids[0] if mention.fit == "sure" else None

    def _turned_down(self, problem: str) -> Reply:
        reply = self.look().reply
        reply.outcome, reply.speech = "not_understood", f"{reply.speech} {problem}".strip()
        return reply
