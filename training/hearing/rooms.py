"""Making a few voices stand for many people, in many rooms, on many microphones."""

import random
from collections.abc import Sequence

import numpy as np
import soxr

from testkit.sound.samples import RATE, Samples, levelled, mixed

SIZES = (0.85, 1.33)  # of the change in pitch, formants and tempo together
DECIBELS = (2, 24)
ECHOING, COLOURED, NOISY = 0.55, 0.5, 0.6  # shares of the clips
TAIL_DECIBELS = (-5, 13, 18)  # least, likeliest and most, over the direct sound. At three metres they are about 13
BENT_BANDS, BENT_TEMPO = 2, 0.25
AUDIBLE = 0.02  # of the peak


def in_a_room(speech: Samples, noises: Sequence[Samples], chance: random.Random) -> Samples:
    """The clip comes out with such margins as the voice detector leaves."""
    numbers = np.random.default_rng(chance.getrandbits(32))
    size = chance.choice([chance.uniform(*SIZES), chance.uniform(0.93, 1.08)])
    margins = [round(RATE * chance.uniform(0.1, 1 if chance.random() < 0.1 else most)) for most in (0.42, 0.3)]
    speech = np.pad(soxr.resample(_trimmed(speech), RATE * size, RATE), margins)
    spectrum = np.fft.rfft(speech, 1 << (len(speech) + RATE).bit_length())
    if chance.random() < COLOURED:
        spectrum *= _colouring(len(spectrum), numbers)
    if chance.random() < ECHOING:
        spectrum *= np.fft.rfft(_echoes(chance.triangular(0.2, 0.8, 0.55), numbers), 2 * len(spectrum) - 2)
    speech = np.fft.irfft(spectrum)[: len(speech)].astype(np.float32)
    if chance.random() < NOISY:
        return mixed(speech, chance.choice(noises), chance.uniform(*DECIBELS), chance.getrandbits(32))
    return levelled(speech)


def in_another_accent(spectrogram: Samples, chance: random.Random) -> Samples:
    """Shift each formant a little by itself, and speed some syllables up and slow others down."""
    numbers = np.random.default_rng(chance.getrandbits(32))
    _, bands, frames = spectrogram.shape
    shifted = np.arange(bands) + _smooth(numbers.uniform(-BENT_BANDS, BENT_BANDS, 7), bands)
    paces = np.cumsum(1 + _smooth(numbers.uniform(-BENT_TEMPO, BENT_TEMPO, 2 + frames // 20), frames))
    times = np.round((paces - paces[0]) / (paces[-1] - paces[0]) * (frames - 1)).astype(int)
    return spectrogram[:, np.clip(np.round(shifted).astype(int), 0, bands - 1)][:, :, times]


def one_after_another(sounds: Sequence[Samples]) -> Samples:
    """Over a faint hum, since some end in pure silence."""
    joined = np.concatenate([levelled(sound) for sound in sounds])
    return joined + levelled(np.resize(hum(60), len(joined))) / 50


def hum(seconds: int) -> Samples:
    """Pink noise, as of a fan."""
    spectrum = np.fft.rfft(np.random.default_rng(0).normal(size=seconds * RATE))
    return np.fft.irfft(spectrum / np.sqrt(np.arange(len(spectrum)) + 50 * seconds)).astype(np.float32)


def babble(voices: Sequence[Samples], people: int = 5) -> Samples:
    """Several people talking at once."""
    talk = np.concatenate([levelled(voice) for voice in voices])
    return np.asarray(talk[: len(talk) // people * people].reshape(people, -1).mean(axis=0))


def _smooth(knots: np.ndarray, length: int) -> np.ndarray:
    return np.asarray(np.interp(np.linspace(0, len(knots) - 1, length), range(len(knots)), knots))


def _trimmed(speech: Samples) -> Samples:
    audible = np.flatnonzero(np.abs(speech) >= AUDIBLE * np.abs(speech).max())
    return speech[max(0, audible[0] - RATE // 20) : audible[-1] + RATE // 20]


def _colouring(bins: int, numbers: np.random.Generator) -> Samples:
    """Up to 8 dB either way, and now and then no treble at all."""
    gains = 10 ** (numbers.uniform(-8, 8, 17) / 20)
    if numbers.random() < 0.25:
        gains[numbers.integers(8, 15) :] = 0.01
    return _smooth(gains, bins).astype(np.float32)


def _echoes(seconds: float, numbers: np.random.Generator) -> Samples:
    """The direct sound, and a tail that falls by 60 dB in that time. Far from the speaker the tail is the louder."""
    length = round(seconds * RATE)
    is_reflection = numbers.random(length) < (np.arange(length) / (RATE * numbers.uniform(0.01, 0.08))) ** 2
    tail = numbers.normal(size=length) * is_reflection * np.logspace(0, -3, length)
    tail *= 10 ** (numbers.triangular(*TAIL_DECIBELS) / 20) / np.linalg.norm(tail)
    tail[0] = 1
    return tail.astype(np.float32)
