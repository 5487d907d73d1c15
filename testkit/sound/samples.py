"""Sound as the recogniser takes it, 16 kHz float32, and mixing it with noise."""

import io
import random
from pathlib import Path

import numpy as np
import soundfile
import soxr

from skill.speech.samples import RATE as RATE
from skill.speech.samples import Floats

FRAME = 2048

Samples = Floats


def read(file: Path) -> Samples:
    samples, rate = soundfile.read(file, dtype="float32", always_2d=True)
    return resampled(samples.mean(axis=1), rate)


def resampled(samples: Samples, rate: float) -> Samples:
    return np.asarray(samples if rate == RATE else soxr.resample(samples, rate, RATE), np.float32)


def as_wav(samples: Samples) -> bytes:
    wav = io.BytesIO()
    soundfile.write(wav, samples, RATE, "PCM_16", format="WAV")
    return wav.getvalue()


def padded(samples: Samples) -> Samples:
    """Add the quiet that a page records before and after the words."""
    return np.pad(samples, (round(0.3 * RATE), round(0.4 * RATE)))


def levelled(samples: Samples) -> Samples:
    """Bring the peak to half of full scale."""
    return np.asarray(samples / (2 * np.abs(samples).max()), np.float32)


def mixed(speech: Samples, noise: Samples, decibels: float, seed: int) -> Samples:
    """Add a stretch of noise. As in Picovoice's benchmark, the ratio is between the loudest frame of each."""
    start = random.Random(seed).randrange(len(noise) - len(speech))
    part = noise[start : start + len(speech)]
    return levelled(speech + part * np.sqrt(_loudest(speech) / _loudest(part) / 10 ** (decibels / 10)))


def _loudest(samples: Samples) -> float:
    return float((samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME) ** 2).sum(axis=1).max())
