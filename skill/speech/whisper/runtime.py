"""Running the converted Whisper on one clip."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime

from skill.speech.samples import RATE, Floats
from skill.speech.whisper.tokens import Tokens

WINDOW = 400
HOP = 160
BANDS = 80
FRAMES = 1500
STRIDE = 13  # with a coarser sample of the silence, Whisper stammers or stops at the first syllable
ADAPTED_STRIDE = 90  # unless it has learnt not to
QUIET = RATE // 4
MASKED = -1e9

Step = tuple[tuple[int, ...], int]  # a path, and a token to add to it
Outcome = tuple[tuple[int, ...], Floats]  # the new path, and the log-probabilities of its next token


def session(file: Path, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    # Memory goes back after each clip, and waiting threads leave the cores to the server.
    options.enable_cpu_mem_arena = False
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(file, options, ["CPUExecutionProvider"])


class Whisper:
    def __init__(self, folder: Path, threads: int) -> None:
        self._encoder = session(folder / "encoder.onnx", threads)
        self.decoder = session(folder / "decoder.onnx", threads)
        self.is_adapted = (folder / "adapted").exists()
        self.embeddings = np.load(folder / "tokens.npy", mmap_mode="r")
        self.positions = np.load(folder / "positions.npy")
        self.tokens = Tokens(folder / "tokenizer.json")

    def encode(self, samples: Floats) -> dict[str, Floats]:
        """Compute the keys and values for each layer of the decoder, and each frame's weight in the attention."""
        names = [each.name for each in self._encoder.get_outputs()]
        inputs = encoder_inputs(samples, ADAPTED_STRIDE if self.is_adapted else STRIDE)
        return dict(zip(names, self._encoder.run(names, inputs), strict=True), counts=inputs["counts"])


class Decoding:
    """A tree of tokens over one clip. A path through it is a list of the numbers that `extend` has given out."""

    def __init__(self, whisper: Whisper, samples: Floats) -> None:
        self._whisper = whisper
        self._audio = whisper.encode(samples)
        self._past = {
            name.replace("audio", "past"): part[:, :, :0] if "_k" in name else part[:, :0]
            for name, part in self._audio.items()
            if name != "counts"
        }
        self._size = 0
        self._known: dict[Step, Outcome] = {}

    def begin(self, tokens: Sequence[int]) -> Outcome:
        """Feed in the prompt."""
        paths = [tuple(range(count + 1)) for count in range(len(tokens))]
        return paths[-1], self._run(tokens, paths, [len(tokens) - 1])[0]

    def extend(self, steps: Sequence[Step], guesses: Sequence[Sequence[int]] = ()) -> list[Outcome]:
        """Add one token to each path.

        A run's time goes on reading the weights. So each step's guess at the tokens after it is fed in too, and if
        all the next steps were guessed, they need no run.
        """
        fed: dict[Step, tuple[int, ...]] = {}
        for (path, first), guess in zip(steps, guesses or [()] * len(steps), strict=True):
            for token in () if (path, first) in self._known else (first, *guess):
                fed[path, token] = (*path, self._size + len(fed))
                path = fed[path, token]
        if fed:
            following = self._run([token for _, token in fed], list(fed.values()), range(len(fed)))
            self._known |= zip(fed, zip(fed.values(), following, strict=True), strict=True)
        return [self._known.pop(step) for step in steps]

    def _run(self, tokens: Sequence[int], paths: list[tuple[int, ...]], wanted: Sequence[int]) -> Floats:
        whisper = self._whisper
        self._size += len(tokens)
        mask = np.full((len(tokens), self._size), MASKED, np.float32)
        for row, path in zip(mask, paths, strict=True):
            row[list(path)] = 0
        embedded = whisper.embeddings[list(tokens)] + whisper.positions[[len(path) - 1 for path in paths]]
        inputs = {"embedded": embedded, "mask": mask, "wanted": np.array(wanted, np.float32)}
        following, *past = whisper.decoder.run(None, inputs | self._past | self._audio)
        self._past = dict(zip(self._past, past, strict=True))
        return np.asarray(following)


def encoder_inputs(samples: Floats, stride: int) -> dict[str, Floats]:
    """Build the encoder's inputs, with a sample of silent frames in place of padding to 30 seconds.

    Whisper loops or stops short without the padding. Each sampled frame counts for `stride` frames in the attention.
    """
    spectrogram = _spectrogram(np.pad(samples, (0, QUIET)))
    heard = spectrogram.shape[2] // 2 - 2  # the last frames touch the edge
    silent = np.arange(heard + stride // 2, FRAMES, stride)
    places = np.concatenate([np.arange(heard), silent]).astype(np.float32)
    counts = np.where(places < heard, 0, np.log(stride)).astype(np.float32)
    return {"spectrogram": spectrogram, "places": places, "frames": np.minimum(places, heard), "counts": counts}


def _spectrogram(samples: Floats) -> Floats:
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(samples, WINDOW // 2, "reflect"), WINDOW)[::HOP][:-1]
    power = np.abs(np.fft.rfft(frames * np.hanning(WINDOW + 1)[:-1].astype(np.float32))) ** 2
    # Not a matrix product, whose threads would go on spinning against the model's.
    bands = np.log10(np.maximum(np.einsum("bf,tf->bt", _mel_filters(), power), 1e-10))
    return np.asarray((np.maximum(bands, bands.max() - 8) + 4) / 4, np.float32)[None]


@cache
def _mel_filters() -> Floats:
    """Build mel filters on Slaney's scale, which is linear up to 1 kHz (15 mel), with triangles of equal area."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / step, BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp((mels - 15) * step))
    hertz = np.fft.rfftfreq(WINDOW, 1 / RATE)
    corners = (edges[band : band + 3] for band in range(BANDS))
    return np.array([np.interp(hertz, each, [0, 2 / (each[2] - each[0]), 0]) for each in corners], np.float32)
