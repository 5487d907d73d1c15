"""Trains the adapter of one size of Whisper, for all languages at once: `python -m training.hearing base`."""

import argparse
import multiprocessing
import os
import random
from collections.abc import Iterator
from pathlib import Path

import torch

from skill.speech.install.manifest import RECOGNISERS
from skill.speech.install.models import ADAPTERS, Models
from skill.speech.whisper.tokens import Tokens
from training.hearing import lessons
from training.hearing.network import Example, Network

# At three times this rate and with no decay, the change grows to 38% of Whisper's weights, and much of it is noise.
RATE = 3e-4
DECAY = 0.4
KEPT = 0.75  # of an earlier round's change
WARMING = 0.02  # the share of the examples in which the rate rises. It falls to nothing from `COOLING` on
COOLING = 0.3
BATCHES_A_STEP = 3
CLIPS_A_REPORT = 1000
KERNELS_KEPT = "20000"  # PyTorch compiles a product for each shape, and would keep too few of them


def learn(network: Network, batches: Iterator[list[Example]], done: torch.Tensor, count: int, file: Path) -> None:
    """One learner's part. All of them change the same adapter and count in `done`, and none waits for another."""
    weights = list(network.adapter.values())
    optimiser = torch.optim.AdamW(weights, RATE, betas=(0.9, 0.98), weight_decay=DECAY, fused=True)
    losses = list[float]()
    for number, batch in enumerate(batches, 1):
        if (share := done.add_(len(batch)).item() / count) > 1:
            return
        loss = network.loss(batch)
        loss.backward()
        losses += [loss.item() / len(batch)] * len(batch)
        if number % BATCHES_A_STEP == 0:
            optimiser.param_groups[0]["lr"] = RATE * min(share / WARMING, 1, (1 - share) / (1 - COOLING))
            torch.nn.utils.clip_grad_norm_(weights, 1)
            optimiser.step()
            optimiser.zero_grad()
        if len(losses) >= CLIPS_A_REPORT:
            print(f"{share:.0%}: {sum(losses) / len(losses):.2f} nats a clip", flush=True)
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

    os.environ["ONEDNN_PRIMITIVE_CACHE_CAPACITY"] = os.environ["LRU_CACHE_CAPACITY"] = KERNELS_KEPT
    torch.set_num_threads(1)
    torch.manual_seed(0)
    models = Models(size=options.size)
    models.fetch(lambda done, total: None, voice=False)
    weights, tokenizer = (models.folder / file.local_path for file in RECOGNISERS[options.size])
    network, file = Network(weights), ADAPTERS / f"{options.size}.safetensors"
    if options.after:
        network.load(file, KEPT)
    done, clips = torch.tensor(0), lessons.synthetic_clips(options.after)
    for shared in (done, *network.adapter.values()):
        shared.share_memory_()

    def work(core: int) -> None:
        chance = random.Random(f"{options.after} {core}")
        learn(network, lessons.batches(clips, Tokens(tokenizer, keep_loaded=True), chance), done, options.clips, file)

    forking = multiprocessing.get_context("fork")
    learners = [forking.Process(target=work, args=(core,)) for core in os.sched_getaffinity(0)]
    for learner in learners:
        learner.start()
    for learner in learners:
        learner.join()
    if any(learner.exitcode for learner in learners):
        raise SystemExit("A learner has failed, so the adapter is not finished.")
    network.save(file)


if __name__ == "__main__":
    main()
