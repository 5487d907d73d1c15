"""Whether reading the books costs more as a game grows: `make bench`. Exits 1 if a target is missed."""

import itertools
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from statistics import median

from skill.banker.banker import Banker
from skill.banker.requests import Request, Say, Setup
from skill.ledger.store import Store
from skill.store.sqlite import SqliteStore

SHORT, LONG = 200, 20_000  # commands
MOST_GROWTH = 3
READINGS = 101
PLAYERS = ("dog", "cat", "t-rex", "racecar")
ROUND = [
    *(f"{player} passes go" for player in PLAYERS),
    *(f"{player} pays rent on Baltic" for player in PLAYERS[1:]),
    "dog pays 50",
    "undo",
    "who's winning?",
]


class Game:
    def __init__(self, store: Store, commands: int) -> None:
        self._banker = Banker(store)
        self._table, self._key = self._banker.create_table(Setup("classic", players=PLAYERS))
        for text in itertools.islice(itertools.chain(["dog buys Baltic"], itertools.cycle(ROUND)), commands):
            reply = self._banker.handle(self._table, Request(None, Say(text)))
            if reply.outcome not in ("done", "answered"):
                raise SystemExit(f"{text!r} was {reply.outcome}: {reply.speech}")

    def statement(self) -> object:
        return self._banker.watching.books(self._table, self._key, "cat")

    def early_statement(self) -> object:
        return self._banker.watching.books(self._table, self._key, "cat", before=SHORT)

    def history(self) -> object:
        return self._banker.watching.books(self._table, self._key)

    def chart(self) -> object:
        return self._banker.watching.worths(self._table, self._key)

    def story(self) -> object:
        return self._banker.handle(self._table, Request(None, Say("tell the story of the game")))


READS: dict[str, Callable[[Game], object]] = {
    "A statement's newest page": Game.statement,
    "A statement's page near the start": Game.early_statement,
    "The history's newest page": Game.history,
    "The chart": Game.chart,
    "The story": Game.story,  # last, since asking adds an entry
}


def milliseconds(read: Callable[[Game], object], game: Game) -> float:
    start = time.process_time()
    read(game)
    return (time.process_time() - start) * 1000


def main() -> bool:
    """The two games take turns, so that the machine's moods hit both alike."""
    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(SqliteStore(Path(scratch, "short"))) as short_store,
        closing(SqliteStore(Path(scratch, "long"))) as long_store,
    ):
        games, ratios = (Game(short_store, SHORT), Game(long_store, LONG)), []
        print(f"The books on SQLite, CPU, median of {READINGS}, at {SHORT} and {LONG:,} commands:")
        for name, read in READS.items():
            pairs = [[milliseconds(read, game) for game in games] for _ in range(READINGS)]
            early, late = (median(times) for times in zip(*pairs, strict=True))
            ratios.append(late / early)
            print(f"  {name}: {early:.2f} ms, {late:.2f} ms: {late / early:.2f} times (target under {MOST_GROWTH})")
    return bool(max(ratios) < MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
