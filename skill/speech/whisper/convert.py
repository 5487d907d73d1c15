"""Whisper's published weights as two 8-bit ONNX graphs.

The usual runtimes pad every clip to 30 seconds, and keep the search to themselves. Here the encoder takes a clip of
any length, and the decoder takes any tree of tokens: a mask says which earlier ones each follows.
"""

from pathlib import Path

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

from skill.speech.samples import Floats

HEAD = 64  # numbers in each attention head
LARGEST = 64  # of the rounded weights: with more, AVX2's sums of two products would overflow
PRODUCT = "DynamicQuantizeMatMul"
OPERATORS = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]


def convert(weights: Path, folder: Path, adapter: Path | None = None) -> None:
    """The adapter's changes are added into the weights, so they cost no time."""
    tensors, changes = load_file(weights), load_file(adapter) if adapter else {}
    for name, build in (("encoder", _encoder), ("decoder", _decoder)):
        graph = _Graph(tensors, changes)
        graph.save(folder / f"{name}.onnx", *build(graph))
    if adapter:
        (folder / "adapted").touch()
    np.save(folder / "tokens.npy", graph.weight("decoder.embed_tokens.weight").astype(np.float16))
    np.save(folder / "positions.npy", graph.weight("decoder.embed_positions.weight"))


class _Graph:
    def __init__(self, weights: dict[str, Floats], adapter: dict[str, Floats]) -> None:
        self._weights = weights
        self._adapter = adapter
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self.width = len(self.weight("encoder.conv1.bias"))
        self.layers = range(sum(".encoder." in name and name.endswith("fc1.bias") for name in self._weights))

    def weight(self, name: str) -> Floats:
        weight = np.asarray(self._weights[f"model.{name}"], np.float32)
        if f"{name}.up" in self._adapter:
            weight = weight + np.matmul(self._adapter[f"{name}.up"], self._adapter[f"{name}.down"], dtype=np.float32)
        return weight

    def op(self, kind: str, *inputs: str | NDArray[np.generic], out: str = "", **attributes: object) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        out = out or f"value{len(self._nodes)}"
        domain = "com.microsoft" if kind == PRODUCT else ""
        self._nodes.append(helper.make_node(kind, names, [out], None, None, domain, None, **attributes))
        return out

    def rows(self, x: str | Floats, numbers: str) -> str:
        return self.op("Gather", x, self.op("Cast", numbers, to=TensorProto.INT64))

    def norm(self, x: str, name: str) -> str:
        return self.op("LayerNormalization", x, self.weight(f"{name}.weight"), self.weight(f"{name}.bias"))

    def linear(self, x: str, name: str, factor: float = 1) -> str:
        x = self.product(x, self.weight(f"{name}.weight") * factor)
        has_bias = f"model.{name}.bias" in self._weights
        return self.op("Add", x, self.weight(f"{name}.bias") * factor) if has_bias else x

    def product(self, x: str, weight: Floats) -> str:
        """The runtime rounds all of `x` on one scale, so each row is first brought to the same size."""
        scales = np.maximum(np.abs(weight).max(axis=1), 1e-12) / LARGEST
        rounded = np.ascontiguousarray(np.rint(weight / scales[:, None]).astype(np.int8).T)
        sizes = self.op("ReduceMax", self.op("Abs", x), np.array([1]))
        return self.op("Mul", self.op(PRODUCT, self.op("Div", x, sizes), rounded, scales), sizes)

    def heads(self, x: str, name: str, out: str = "") -> str:
        """A projection, as [head, position, number]. Keys have the last two the other way round."""
        x = self.op(
            "Reshape", self.linear(x, name, HEAD**-0.5 if name.endswith("q_proj") else 1), np.array([0, -1, HEAD])
        )
        return self.op("Transpose", x, out=out, perm=[1, 2, 0] if name.endswith("k_proj") else [1, 0, 2])

    def attend(self, x: str, normed: str, name: str, keys: str, values: str, bias: str) -> str:
        scores = self.op("MatMul", self.heads(normed, f"{name}.q_proj"), keys)
        mixed = self.op("MatMul", self.op("Softmax", self.op("Add", scores, bias)), values)
        joined = self.op("Reshape", self.op("Transpose", mixed, perm=[1, 0, 2]), np.array([0, -1]))
        return self.op("Add", x, self.linear(joined, f"{name}.out_proj"))

    def feed_forward(self, x: str, layer: str) -> str:
        wide = self.op("Gelu", self.linear(self.norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1"))
        return self.op("Add", x, self.linear(wide, f"{layer}.fc2"))

    def save(self, file: Path, inputs: list[str], outputs: list[str]) -> None:
        ends = [
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in each]
            for each in (inputs, outputs)
        ]
        graph = helper.make_graph(self._nodes, file.stem, ends[0], ends[1], self._constants)
        onnx.save(helper.make_model(graph, opset_imports=OPERATORS, ir_version=10), file)

    def _constant(self, array: NDArray[np.generic]) -> str:
        self._constants.append(numpy_helper.from_array(array, f"constant{len(self._constants)}"))
        return str(self._constants[-1].name)


def _encoder(graph: _Graph) -> tuple[list[str], list[str]]:
    """From the spectrogram to the keys and values that each layer of the decoder attends to."""
    x = "spectrogram"
    for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
        weights = graph.weight(f"{name}.weight"), graph.weight(f"{name}.bias")
        x = graph.op("Gelu", graph.op("Conv", x, *weights, pads=[1, 1], strides=[stride]))
    x = graph.op("Transpose", graph.op("Squeeze", x, np.array([0])), perm=[1, 0])
    x = graph.op("Add", graph.rows(x, "frames"), graph.rows(graph.weight("encoder.embed_positions.weight"), "places"))
    for layer in (f"encoder.layers.{number}" for number in graph.layers):
        normed, name = graph.norm(x, f"{layer}.self_attn_layer_norm"), f"{layer}.self_attn"
        keys, values = (graph.heads(normed, f"{name}.{kind}_proj") for kind in "kv")
        x = graph.attend(x, normed, name, keys, values, "counts")
        x = graph.feed_forward(x, layer)
    x = graph.norm(x, "encoder.layer_norm")
    return ["spectrogram", "frames", "places", "counts"], [
        graph.heads(x, f"decoder.layers.{number}.encoder_attn.{kind}_proj", f"audio_{kind}{number}")
        for number in graph.layers
        for kind in "kv"
    ]


def _decoder(graph: _Graph) -> tuple[list[str], list[str]]:
    """From new tokens to the log-probabilities of what follows each of those in `wanted`."""
    x, inputs, outputs = "embedded", ["embedded", "mask", "wanted", "counts"], []
    for number in graph.layers:
        layer = f"decoder.layers.{number}"
        normed, name = graph.norm(x, f"{layer}.self_attn_layer_norm"), f"{layer}.self_attn"
        keys, values = (
            graph.op(
                "Concat",
                f"past_{kind}{number}",
                graph.heads(normed, f"{name}.{kind}_proj"),
                out=f"now_{kind}{number}",
                axis=axis,
            )
            for kind, axis in (("k", 2), ("v", 1))
        )
        x = graph.attend(x, normed, name, keys, values, "mask")
        normed = graph.norm(x, f"{layer}.encoder_attn_layer_norm")
        x = graph.attend(x, normed, f"{layer}.encoder_attn", f"audio_k{number}", f"audio_v{number}", "counts")
        x = graph.feed_forward(x, layer)
        inputs += [f"{part}_{kind}{number}" for part in ("past", "audio") for kind in "kv"]
        outputs += [keys, values]
    x = graph.norm(graph.rows(x, "wanted"), "decoder.layer_norm")
    # What all tokens share makes no difference to their odds, and would only use up their few bits.
    tokens = graph.weight("decoder.embed_tokens.weight")
    return inputs, [graph.op("LogSoftmax", graph.product(x, tokens - tokens.mean(axis=0))), *outputs]
