"""Kokoro, a synthesiser whose speakers are lists of numbers. Mixing them gives a new speaker for every sentence."""

import json
import random
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from piper.phonemize_espeak import EspeakPhonemizer

from skill.speech.whisper.runtime import session
from testkit.sound import recordings
from testkit.sound.samples import Samples, resampled

REPOSITORY, REVISION = "onnx-community/Kokoro-82M-v1.0-ONNX", "1939ad2a8e416c0acfeecc08a694d14ef25f2231"
ITS_RATE = 24_000
HALF = 128  # of a speaker's numbers are the timbre, and the rest the melody
NATIVE = 0.7  # the share of English that its American and British speakers say


def said(text: str, language: str, tempo: float) -> Samples:
    """`language` is eSpeak NG's name for it. Kokoro has not learnt Russian, and says it with a foreign accent."""
    model, phonemiser, numbers = _loaded()
    phonemes = " ".join("".join(sentence) for sentence in phonemiser.phonemize(language, text))
    tokens = [numbers[each] for each in phonemes if each in numbers]
    speaker = _speaker(len(tokens), language.startswith("en"), random.Random(f"{text} {tempo}"))
    inputs = {"input_ids": [[0, *tokens, 0]], "style": speaker[None], "speed": np.array([tempo], np.float32)}
    return resampled(model.run(None, inputs)[0][0], ITS_RATE)


def _speaker(length: int, is_english: bool, chance: random.Random) -> Samples:
    files = sorted(recordings.folder("kokoro-js/voices").glob("*.bin"))
    native = [file for file in files if file.name[0] in "ab"]
    chosen = chance.sample(native if is_english and chance.random() < NATIVE else files, 3)
    main, timbre, melody = (np.fromfile(file, np.float32).reshape(-1, 2 * HALF)[length] for file in chosen)
    other = np.concatenate([timbre[:HALF], melody[HALF:]])
    return np.asarray(main + chance.uniform(-0.2, 0.4) * (other - main), np.float32)


@cache
def _loaded() -> tuple[onnxruntime.InferenceSession, EspeakPhonemizer, dict[str, int]]:
    model, tokenizer = (
        Path(hf_hub_download(REPOSITORY, name, revision=REVISION)) for name in ("onnx/model.onnx", "tokenizer.json")
    )
    return session(model, 1), EspeakPhonemizer(), json.loads(tokenizer.read_bytes())["model"]["vocab"]
