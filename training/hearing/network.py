"""Whisper in PyTorch, with a low-rank change to learn beside each matrix of its layers.

It computes what `skill/speech/whisper/convert.py` does. Products are in 16 bits, which recent CPUs do twice as fast.
"""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from safetensors.numpy import load_file, save_file
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from skill.speech.samples import Floats
from skill.speech.whisper.convert import HEAD
from skill.speech.whisper.runtime import MASKED

RANK = 24
HALF = torch.bfloat16
ROUNDED = 8  # lengths are padded to a multiple of this, since each new shape has its product compiled
UNSCORED = -100


class Example(NamedTuple):
    sound: dict[str, Floats]  # the encoder's inputs
    opening: list[int]
    words: list[int]  # with the end


class Network:
    def __init__(self, weights: Path) -> None:
        self._weights = {
            name.removeprefix("model."): torch.from_numpy(tensor).to(torch.float32 if "norm" in name else HALF)
            for name, tensor in load_file(weights).items()
        }
        self._layers = range(sum(name.startswith("encoder") and name.endswith("fc1.bias") for name in self._weights))
        self.adapter: dict[str, Tensor] = {}
        for name, weight in self._weights.items():
            if ".layers." in name and weight.dim() == 2:
                outputs, inputs = weight.shape
                self.adapter[f"{name}.down"] = (torch.randn(RANK, inputs) / math.sqrt(inputs)).requires_grad_()
                self.adapter[f"{name}.up"] = torch.zeros(outputs, RANK, requires_grad=True)

    def save(self, file: Path) -> None:
        save_file({name: part.detach().numpy().astype(np.float16) for name, part in self.adapter.items()}, file)

    def load(self, file: Path, share: float = 1) -> None:
        """Take that share of an adapter's change."""
        for name, part in load_file(file).items():
            self.adapter[name].data.copy_(torch.from_numpy(part)).mul_(math.sqrt(share))

    def loss(self, examples: Sequence[Example]) -> Tensor:
        """The sum over the examples, in nats."""
        audio, counts = self._encoded([example.sound for example in examples])
        tokens = _padded([torch.tensor([*each.opening, *each.words[:-1]]) for each in examples], 0, 4)
        wanted = _padded([torch.tensor([UNSCORED] * len(e.opening[1:]) + e.words) for e in examples], UNSCORED, 4)
        embeddings = self._weights["decoder.embed_tokens.weight"]
        x = embeddings[tokens].float() + self._weights["decoder.embed_positions.weight"][: tokens.shape[1]]
        earlier = torch.full((tokens.shape[1], tokens.shape[1]), MASKED, dtype=HALF).triu(1)
        for layer in (f"decoder.layers.{number}" for number in self._layers):
            x = self._attended(x, f"{layer}.self_attn", None, earlier)
            x = self._fed_forward(self._attended(x, f"{layer}.encoder_attn", audio, counts), layer)
        scored = wanted != UNSCORED
        rows = _padded([self._norm(x[scored], "decoder.layer_norm")], 0, 2 * ROUNDED)[0]
        words = _padded([wanted[scored]], UNSCORED, 2 * ROUNDED)[0]
        return functional.cross_entropy((rows @ embeddings.T).float(), words, reduction="sum", ignore_index=UNSCORED)

    def _encoded(self, sounds: Sequence[dict[str, Floats]]) -> tuple[Tensor, Tensor]:
        """The encoder's output, and each frame's weight in the attention."""
        frames, places, counts = (
            _padded([torch.from_numpy(sound[name]) for sound in sounds], filler)
            for name, filler in (("frames", 0), ("places", 0), ("counts", MASKED))
        )
        x = _padded([torch.from_numpy(sound["spectrogram"][0].T) for sound in sounds], 0, 2 * ROUNDED).mT.to(HALF)
        for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
            weights = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
            x = functional.gelu(functional.conv1d(x, *weights, stride=stride, padding=1))
        x = x.mT[torch.arange(len(sounds))[:, None], frames.long()].float()
        x = x + self._weights["encoder.embed_positions.weight"][places.long()]
        counts = counts[:, None, None].to(HALF)
        for layer in (f"encoder.layers.{number}" for number in self._layers):
            x = self._fed_forward(self._attended(x, f"{layer}.self_attn", None, counts), layer)
        return self._norm(x, "encoder.layer_norm"), counts

    def _attended(self, x: Tensor, name: str, audio: Tensor | None, bias: Tensor) -> Tensor:
        normed = self._norm(x, f"{name}_layer_norm")
        source = normed if audio is None else audio
        queries, keys, values = (
            self._linear(given, f"{name}.{kind}_proj").unflatten(2, (-1, HEAD)).transpose(1, 2)
            for kind, given in zip("qkv", (normed, source, source), strict=True)
        )
        # On a CPU, PyTorch's own attention takes three times as long.
        mixed = (queries * HEAD**-0.5 @ keys.mT).add_(bias).softmax(-1) @ values
        return x + self._linear(mixed.transpose(1, 2).flatten(2), f"{name}.out_proj")

    def _fed_forward(self, x: Tensor, layer: str) -> Tensor:
        wide = functional.gelu(self._linear(self._norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1"))
        return x + self._linear(wide, f"{layer}.fc2")

    def _linear(self, x: Tensor, name: str) -> Tensor:
        down, up = (self.adapter[f"{name}.weight.{part}"].to(HALF) for part in ("down", "up"))
        rows = x.flatten(0, 1)
        plain = functional.linear(rows, self._weights[f"{name}.weight"], self._weights.get(f"{name}.bias"))
        return plain.addmm_(rows @ down.T, up.T).unflatten(0, x.shape[:2])

    def _norm(self, x: Tensor, name: str) -> Tensor:
        weights = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        return functional.layer_norm(x, x.shape[-1:], *weights).to(HALF)


def _padded(rows: list[Tensor], filler: float, multiple: int = ROUNDED) -> Tensor:
    together = pad_sequence(rows, batch_first=True, padding_value=filler)
    spare = (0, 0) * (together.dim() - 2) + (0, -together.shape[1] % multiple)
    return functional.pad(together, spare, value=filler)
