"""How players phrase things: an n-gram model of Whisper's tokens, which `training/hearing/phrasing.py` counts.

An adapter has heard only a few thousand sentences. This has read all of the reader's examples.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from skill.speech.samples import Floats

FOLDER = Path(__file__).with_name("phrasings")
ORDER = 4
BITS = 16  # of each token in an n-gram's key
START = (1 << BITS) - 2  # stands before a sentence
MOST_GUESSED, LEAST_GUESSED = 4, 0.2  # tokens, and the chance of them all
UNSEEN = 2e-5  # the chance of a token that it has never seen, and the least of any

Keys = NDArray[np.uint64]


def key_of(tokens: Sequence[int]) -> int:
    key = 0
    for token in tokens:
        key = key << BITS | token + 1
    return key


def file_of(language: str) -> Path:
    return FOLDER / f"{language.partition('-')[0]}.safetensors"


class Phrasing:
    def __init__(self, language: str) -> None:
        tables = load_file(file_of(language))
        self._grams, self._chances = tables["grams"], tables["chances"]
        self._contexts, self._left_over = tables["contexts"], tables["left_over"]

    def chances(self, before: Sequence[int], tokens: NDArray[np.intp]) -> Floats:
        """The chance of each token after those before. One that a context lacks shares what that has left over."""
        before, chances = (START, *before), np.full(len(tokens), UNSEEN, np.float32)
        for length in range(min(ORDER, len(before) + 1)):
            context = key_of(before[len(before) - length :])
            at, is_known = _find(self._contexts, np.array([context], np.uint64))
            if not is_known[0]:
                break
            places, are_known = _find(self._grams, np.uint64(context << BITS) | (tokens + 1).astype(np.uint64))
            chances = np.where(are_known, self._chances[places], chances * self._left_over[at[0]])
        return np.asarray(np.maximum(chances, UNSEEN), np.float32)

    def guess(self, before: Sequence[int]) -> list[int]:
        """The next few tokens, as far as they are fairly likely."""
        said, chance = [START, *before], 1.0
        while len(said) <= len(before) + MOST_GUESSED:
            contexts = [key_of(said[-length:]) << BITS for length in range(min(ORDER - 1, len(said)), 0, -1)]
            bounds = np.searchsorted(self._grams, np.array([(each, each + START) for each in contexts], np.uint64))
            start, end = next((each for each in bounds if each[0] < each[1]), (0, 0))
            best = start + self._chances[start:end].argmax() if end else None
            if best is None or (chance := chance * float(self._chances[best])) < LEAST_GUESSED:
                break
            said.append((int(self._grams[best]) & (1 << BITS) - 1) - 1)
        return said[len(before) + 1 :]


def _find(keys: Keys, wanted: Keys) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    places = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return places, keys[places] == wanted
