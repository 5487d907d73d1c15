"""`banker simulate`: many games on all cores, and what came of them."""

import json
import os
import secrets
import signal
import sys
from collections import Counter
from collections.abc import Iterator
from functools import partial
from multiprocessing import Pool

from rich.console import Console
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from skill.editions.catalogue import BadChoice
from skill.editions.schema import Edition
from skill.language.pack import load_language
from skill.language.wording import Wording
from skill.play.simulator import Tally, play_games

BATCH = 50
BAR_WIDTH = 40
BINS = 10


def simulate(edition: Edition, players: int, games: int, most_turns: int, seed: int | None, as_json: bool) -> None:
    if not edition.options.fewest_players <= players <= len(edition.tokens):
        raise BadChoice(f"{edition.id} is for {edition.options.fewest_players} to {len(edition.tokens)} players.")
    tally = Tally.empty(edition, players)
    with Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as progress:
        task = progress.add_task("Playing", total=games)
        for batch in _batches(edition, players, games, most_turns, secrets.token_hex(8) if seed is None else str(seed)):
            tally.add(batch)
            progress.update(task, completed=tally.games)
    if as_json:
        figures = {"games": tally.games, "unfinished": tally.unfinished, "median_turns": tally.median_turns}
        print(json.dumps(figures | {"wins_by_seat": tally.wins, "landings": tally.shares}))
    else:
        _report(tally, edition, most_turns)


def _batches(edition: Edition, players: int, games: int, most_turns: int, seed: str) -> Iterator[Tally]:
    """Each game has a seed of its own, so the result does not depend on the number of cores."""
    play = partial(play_games, edition, players, most_turns, seed)
    batches = [range(start, min(start + BATCH, games)) for start in range(0, games, BATCH)]
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if min(cores, len(batches)) == 1:
        yield from map(play, batches)
        return
    with Pool(min(cores, len(batches)), signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap_unordered(play, batches)


def _report(tally: Tally, edition: Edition, most_turns: int) -> None:
    console, wording = Console(highlight=False), Wording(load_language(), edition, {})
    console.print(f"{tally.games:,} games of {edition.id}. The median game took {tally.median_turns:g} turns in all.")
    console.print(f"{tally.unfinished:,} were stopped at {most_turns:,} turns.")
    console.print("Wins by seat: " + ", ".join(f"{wins:,}" for wins in tally.wins))
    names = [wording.label(space.id) for space in edition.spaces]
    console.print(_chart("Where rolls end", list(zip(names, tally.shares, strict=True))))
    width = -(-max(tally.lengths) // BINS) or 1
    bins: Counter[int] = Counter()
    for turns, games in tally.lengths.items():
        bins[max(turns - 1, 0) // width] += games
    rows = [(f"{n * width + 1} to {(n + 1) * width} turns", bins[n] / tally.games) for n in range(max(bins) + 1)]
    console.print(_chart("How long games take", rows))


def _chart(title: str, shares: list[tuple[str, float]]) -> Table:
    chart = Table(title=f"\n{title}", title_justify="left", title_style="bold", box=None, show_header=False)
    chart.add_column()
    chart.add_column(justify="right")
    largest = max(share for _, share in shares) or 1
    for label, share in shares:
        chart.add_row(Text(label), f"{share:.2%}", Text("█" * round(share / largest * BAR_WIDTH), "green"))
    return chart
