"""Taking a room's echo out of speech from far away, by weighted prediction error (Nakatani and others, 2010).

In each narrow band, an echo is the part of the sound that the last quarter of a second predicts. Speech itself is not.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from skill.speech.samples import Floats

FRAME, HOP = 1024, 256
OVERLAP = FRAME // HOP
WINDOW = np.hanning(FRAME + 1)[:-1].astype(np.float32)
DELAY = 3  # frames. Nearer ones share too many of their samples
TAPS, ROUNDS = 14, 4
BANDS_AT_ONCE = 32  # so that a long recording takes little memory
FLOOR = 1e-3  # of a band's highest power, so that silent frames do not count for everything
DAMPING = 1e-4
# A few bands and taps show whether there is an echo. Close speech loses about 0.02 dB there, and far speech 0.3.
TRIAL_BANDS, TRIAL_TAPS = slice(16, 256, 10), 6
ECHOING_DECIBELS = 0.09

Spectra = NDArray[np.complex64]  # by band and frame


def without_echo(samples: Floats) -> Floats:
    """Close speech is given back as it is, since it would only be bent."""
    frames = sliding_window_view(np.pad(samples, FRAME), FRAME)[::HOP]
    heard = np.fft.rfft(frames * WINDOW).T.astype(np.complex64)
    trial = heard[TRIAL_BANDS]
    before, after = (_power(each).sum(axis=1) for each in (trial, _unpredicted(trial, TRIAL_TAPS, 1)))
    if np.median(before / after) < 10 ** (ECHOING_DECIBELS / 10):
        return samples
    for start in range(0, len(heard), BANDS_AT_ONCE):
        heard[start : start + BANDS_AT_ONCE] = _unpredicted(heard[start : start + BANDS_AT_ONCE], TAPS, ROUNDS)
    return _joined(np.fft.irfft(heard.T) * WINDOW)[FRAME : FRAME + len(samples)]


def _unpredicted(heard: Spectra, taps: int, rounds: int) -> Spectra:
    """Quiet frames count most in the fit, since they are mostly echo. Each round knows better which those are."""
    past = np.ascontiguousarray(
        sliding_window_view(np.pad(heard, ((0, 0), (DELAY + taps - 1, 0))), heard.shape[1], 1)[:, :taps]
    )
    mirrored, left = past.conj().swapaxes(1, 2), heard
    for _ in range(rounds):
        power = _power(left)
        weighted = past / np.maximum(power, FLOOR * power.max(axis=1, keepdims=True))[:, None]
        among = weighted @ mirrored
        among += np.eye(taps, dtype=np.float32) * (DAMPING * np.einsum("bii->b", among) / taps + 1e-9)[:, None, None]
        shares = np.linalg.solve(among, weighted @ heard.conj()[..., None])
        left = heard - (shares.conj().swapaxes(1, 2) @ past)[:, 0]
    return left


def _power(spectra: Spectra) -> Floats:
    return np.asarray(spectra.real**2 + spectra.imag**2 + 1e-12, np.float32)


def _joined(frames: NDArray[np.floating]) -> Floats:
    hops = np.zeros((len(frames) + OVERLAP - 1, HOP), np.float32)
    for at, part in enumerate(np.hsplit(frames, OVERLAP)):
        hops[at : at + len(frames)] += part
    return hops.ravel() / np.float32((WINDOW**2).sum() / HOP)
