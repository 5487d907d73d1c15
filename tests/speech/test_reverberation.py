"""Taking a room's echo out of a recording. The speech is bursts of noise, so no model is needed."""

import numpy as np
import pytest

from skill.speech.recognition.reverberation import without_echo
from skill.speech.samples import RATE


def syllables(chance):
    """Four seconds, and which of their samples are pauses."""
    is_pause = np.repeat(chance.random(40) < 0.6, RATE // 10)
    return (chance.normal(0, 0.1, len(is_pause)) * ~is_pause).astype(np.float32), is_pause


def across_a_room(sound, chance):
    echoes = chance.normal(0, 0.1, RATE // 2) * np.logspace(0, -3, RATE // 2)
    echoes[0] = 1
    return np.convolve(sound, echoes)[: len(sound)].astype(np.float32)


@pytest.mark.parametrize("seed", range(3))
def test_the_pauses_in_far_speech_get_quieter_and_the_speech_stays(seed):
    chance = np.random.default_rng(seed)
    said, is_pause = syllables(chance)
    far = across_a_room(said, chance)
    dried = without_echo(far)
    is_late_echo = is_pause & np.roll(is_pause, RATE // 10)
    assert dried[is_late_echo].std() < 0.8 * far[is_late_echo].std()
    assert np.corrcoef(dried[~is_pause], far[~is_pause])[0, 1] > 0.9


@pytest.mark.parametrize("noise", [0, 0.03])
def test_close_speech_is_left_as_it_is(noise):
    chance = np.random.default_rng(0)
    said, _ = syllables(chance)
    said += chance.normal(0, noise, len(said)).astype(np.float32)
    assert np.array_equal(without_echo(said), said)


@pytest.mark.parametrize("length", [1, 300, RATE])
def test_silence_of_any_length_stays_silence(length):
    assert without_echo(np.zeros(length, np.float32)).tolist() == [0] * length
