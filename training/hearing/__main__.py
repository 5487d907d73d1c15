"""Trains the adapter of one size of Whisper, for all languages at once: `python -m training.hearing base`."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import torch

from skill.speech.install.manifest import RECOGNISERS
from skill.speech.install.models import ADAPTERS, Models
from skill.speech.whisper.tokens import Tokens
from training.hearing import lessons
from training.hearing.network import Example, Network

RATE = 1e-3
WARMING = 0.02  # the share of the examples in which the rate rises. It falls to nothing from `COOLING` on
COOLING = 0.35
BATCHES_A_STEP = 2
REPORTS = 40


def train(network: Network, batches: Iterator[list[Example]], count: int, file: Path) -> None:
    weights = list(network.adapter.values())
    optimiser = torch.optim.AdamW(weights, RATE, betas=(0.9, 0.98), fused=True)
    done, losses = 0, list[float]()
    for number, batch in enumerate(batches, 1):
        loss = network.loss(batch)
        loss.backward()
        done += len(batch)
        losses += [loss.item() / len(batch)] * len(batch)
        if number % BATCHES_A_STEP == 0:
            optimiser.param_groups[0]["lr"] = RATE * min(done / count / WARMING, 1, (1 - done / count) / (1 - COOLING))
            torch.nn.utils.clip_grad_norm_(weights, 1)
            optimiser.step()
            optimiser.zero_grad()
        if len(losses) >= count / REPORTS or done == count:
            print(f"{done} of {count}: {sum(losses) / len(losses):.2f} nats a clip", flush=True)
            losses.clear()
            network.save(file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("size", choices=RECOGNISERS)
    parser.add_argument("--clips", type=int, default=26_000, help="how many to learn from")
    parser.add_argument(
        "--after", type=int, default=0, metavar="ROUNDS", help="go on from the adapter of so many rounds"
    )
    options = parser.parse_args()

    models = Models(size=options.size)
    models.fetch(lambda done, total: None, voice=False)
    weights, tokenizer = (models.folder / file.local_path for file in RECOGNISERS[options.size])
    torch.manual_seed(0)
    network, file = Network(weights), ADAPTERS / f"{options.size}.safetensors"
    if options.after:
        network.load(file)
    batches = lessons.batches(options.clips, Tokens(tokenizer, keep_loaded=True), options.after)
    train(network, batches, options.clips, file)


if __name__ == "__main__":
    main()
