"""One line of input to one reply, and the clock that the lines run on."""

import re
import time
from collections.abc import Iterable

from skill.banker.banker import HOME_TABLE, Banker, Sight
from skill.banker.reply import Reply
from skill.banker.requests import BadRequest, Press, Recognised, Request, Say, Setup, Wait
from skill.channels.terminal.words import terminal_words
from skill.editions.catalogue import BadChoice
from skill.editions.schema import Edition
from skill.language.names.vocabulary import Vocabulary
from skill.language.pack import Language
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
    """A game at the terminal. Its clock stands still until it is told to run."""

    def __init__(self, store: Store, setup: Setup) -> None:
        self.clock = Stopwatch()
        self._banker = Banker(store, self.clock)
        self._is_new = self._banker.open_table(HOME_TABLE, setup)
        # No time has passed for a resumed game: an open auction is still open.
        self.clock.add(self._banker.last_used(HOME_TABLE) - self.clock())
        self._sight = self.look()

    @property
    def language(self) -> Language:
        return self._sight.wording.language

    def is_quitting(self, line: str) -> bool:
        return terminal_words(self.language).command(line.strip().lstrip("/").rstrip(".!")) == "quit"

    def look(self) -> Sight:
        self._sight = self._banker.look(HOME_TABLE)
        return self._sight

    def greeting(self) -> str:
        say = self._sight.wording.say
        if self._is_new:
            return (
                self._sight.last_said or f"{say('hello.welcome')} {say('table.need_more')} {say('setup.note')}".strip()
            )
        return f"{say('terminal.resumed')} {self._sight.recap() or self._sight.last_said}".strip()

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
        words = terminal_words(self.language)
        command = words.command(command[1:])
        if command == "help":
            return Request(None, Recognised("Help"))
        if command == "press" and (button := self._button(words.button(argument))):
            return Request(None, Press(button))
        if command == "wait" and (seconds := SECONDS.fullmatch(argument)) and float(seconds[1]) <= LONGEST_WAIT:
            self.clock.add(float(seconds[1]))
            return Request(None, Wait())
        raise BadRequest(self._sight.wording.say("terminal.bad_line", token=self._sight.edition.tokens[-1]))

    def _button(self, name: str) -> str | None:
        seats = map(str, range(1, len(self._sight.edition.tokens) + 1))
        return name if name in (*terminal_words(self.language).buttons, *seats) else self._token(name)

    def _token(self, name: str) -> str | None:
        return _token_named(name, self._sight.edition, self._banker.vocabulary(HOME_TABLE))

    def _turned_down(self, problem: str) -> Reply:
        reply = self.look().reply
        reply.outcome, reply.speech = "not_understood", f"{reply.speech} {problem}".strip()
        return reply


def tokens_named(names: Iterable[str], edition: Edition, language: Language) -> list[str]:
    vocabulary, tokens = Vocabulary(language, edition, {}), []
    for name in names:
        if (token := _token_named(name, edition, vocabulary)) is None:
            known = ", ".join(f"{each} ({language.names.tokens[each].name})" for each in edition.tokens)
            raise BadChoice(f"There is no token {name.strip()[:40]!r}. Choose from: {known}.")
        tokens.append(token)
    return tokens


def _token_named(name: str, edition: Edition, vocabulary: Vocabulary) -> str | None:
    """Find a token by its name, or by its id, which works in every language."""
    if name.strip().lower() in edition.tokens:
        return name.strip().lower()
    mention = vocabulary.written("player", name[:100])
    return mention.ids[0] if mention.fit == "sure" else None
