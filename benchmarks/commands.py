"""How long a command takes, from words in to reply out: `make bench`. Exits 1 if a target is missed."""

import itertools
import json
import sqlite3
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles

from skill.banker.banker import Banker
from skill.banker.requests import Request, Say, Setup
from skill.editions.catalogue import load_edition
from skill.ledger.store import Store
from skill.store.memory import MemoryStore
from skill.store.sqlite import SqliteStore

MOST_CPU_MS = 1.0
MOST_GROWTH = 1.2
WINDOW = 100

# Each round leaves the game as it found it, so early and late rounds do the same work.
ROUND = [
    ("um, I'd like to buy Baltic please", "dog", "done"),
    ("cat pays rent on Baltic Avenue", None, "done"),
    ("I passed go", "cat", "done"),
    ("what's my balance?", "dog", "answered"),
    ("buy Mediteranean", "dog", "done"),
    ("build a house on Baltic", "dog", "done"),
    ("buy Baltic", "cat", "refused"),
    ("who's winning?", None, "answered"),
    ("don't buy Boardwalk", "cat", "answered"),
    ("could somebody pass the popcorn", None, "not_understood"),
    *[("undo", None, "done")] * 5,
]


class Game:
    def __init__(self, store: Store, edition: str) -> None:
        self._banker = Banker(store)
        tokens = load_edition(edition).tokens
        self._table, self._key = self._banker.create_table(Setup(edition, players=tokens))
        # A game in full swing: all but the browns are sold.
        for number, street in enumerate(list(load_edition(edition).streets)[2:]):
            text = f"{tokens[number % len(tokens)]} wins {street} for 50"
            self._banker.handle(self._table, Request(None, Say(text)))
        self._commands = enumerate(itertools.cycle(ROUND))

    def times(self, count: int, clock: Callable[[], float]) -> Iterator[float]:
        """Milliseconds for each of the next commands."""
        for number, (text, player, outcome) in itertools.islice(self._commands, count):
            start = clock()
            reply = self._banker.handle(self._table, Request(str(number), Say(text), player), self._key)
            yield (clock() - start) * 1000
            if reply.outcome != outcome:
                raise SystemExit(f"{text!r} was {reply.outcome}: {reply.speech}")


def baseline_ms() -> float:
    """The least that any banker does: a state of our size through the standard library's JSON, and back."""
    state = {f"street-{number}": {"owner": "dog", "level": 1, "cash": 1500} for number in range(40)}
    start = time.process_time()
    for _ in range(2000):
        json.loads(json.dumps(state))
    return (time.process_time() - start) / 2


def in_memory(edition: str) -> bool:
    game = Game(MemoryStore(), edition)
    list(game.times(len(ROUND), time.process_time))
    times = list(game.times(200 * len(ROUND), time.process_time))
    middle, baseline = median(times), baseline_ms()
    print(f"In memory, CPU: median {middle:.3f} ms (target {MOST_CPU_MS}), p99 {quantiles(times, n=100)[98]:.3f} ms")
    print(f"  {middle / baseline:.1f} times a JSON round trip of a state ({baseline:.3f} ms)")
    return middle < MOST_CPU_MS


def on_sqlite(edition: str, folder: Path) -> bool:
    """The two tables take turns, each in its own file, so that the machine's moods hit both alike."""
    with closing(SqliteStore(folder / "old")) as old_store, closing(SqliteStore(folder / "young")) as young_store:
        old, young = Game(old_store, edition), Game(young_store, edition)
        list(old.times(10_000 - WINDOW // 2, time.perf_counter))
        list(young.times(100 - WINDOW // 2, time.perf_counter))
        pairs = list(zip(young.times(WINDOW, time.perf_counter), old.times(WINDOW, time.perf_counter), strict=True))
    early, late = (median(times) for times in zip(*pairs, strict=True))
    print(f"On SQLite {sqlite3.sqlite_version}, elapsed, median of the {WINDOW} commands around each:")
    print(f"  100th {early:.3f} ms, 10,000th {late:.3f} ms: {late / early:.2f} times (target {MOST_GROWTH})")
    return bool(late / early <= MOST_GROWTH)


def main() -> bool:
    results = []
    for edition in ("voice-banking", "classic"):
        print(f"{edition}, {len(load_edition(edition).tokens)} players")
        with tempfile.TemporaryDirectory() as scratch:
            results += [in_memory(edition), on_sqlite(edition, Path(scratch))]
    return all(results)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
