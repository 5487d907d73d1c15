"""Synthetic speech. A voice is a synthesiser and its own name for the speaker, such as "flite rms"."""

import hashlib
import json
import os
import random
import subprocess
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from piper import PiperConfig, PiperVoice, SynthesisConfig

from testkit.sound import kokoro
from testkit.sound.samples import RATE, Samples, as_wav, levelled, padded, read, resampled

CLIPS = Path(os.environ.get("BANKER_BENCH_CLIPS", Path(tempfile.gettempdir(), "voice-banker-clips")))
PIPER_VOICES = ("rhasspy/piper-voices", "787e2bde51f316fdd6727dbe37b765f37c766413")
TEMPOS = (0.85, 1.0, 1.2)
CHILD_CENTS = 400

# Only the benchmark's report hears these, at any tempo or pitch.
HELD_OUT_VOICES = {
    "en-US": (
        *("piper en_US-bryce-medium", "piper en_US-kristin-medium", "piper en_US-norman-medium"),
        *("piper en_GB-cori-high", "flite rms", "flite kal16", "espeak-ng en-gb"),
    ),
    "ru-RU": (
        *("rhvoice anna", "rhvoice arina", "rhvoice tatiana", "rhvoice evgeniy-rus", "rhvoice mikhail"),
        *("rhvoice pavel", "rhvoice vitaliy", "espeak-ng ru"),
    ),
}
TUNING_VOICES = {
    "en-US": (
        *("rhvoice alan", "rhvoice bdl", "rhvoice clb", "rhvoice evgeniy-eng", "rhvoice lyubov"),
        *("espeak-ng en-029+m3", "piper en_US-john-medium", "piper en_US-ljspeech-medium", "flite awb"),
    ),
    "ru-RU": (
        *("rhvoice aleksandr", "rhvoice elena", "rhvoice artemiy", "rhvoice victoria", "rhvoice yuriy"),
        *("rhvoice irina", "espeak-ng ru+f3"),
    ),
}


class Take(NamedTuple):
    voice: str
    tempo: float = 1.0
    cents: int = 0  # of a rise in pitch and formants together

    @classmethod
    def drawn(cls, voices: Sequence[str], chance: random.Random) -> "Take":
        """Pick a voice and a tempo. One take in four is pitched up like a child's voice."""
        return cls(chance.choice(voices), chance.choice(TEMPOS), chance.choice([0, 0, 0, CHILD_CENTS]))


def synthesised(text: str, take: Take) -> Samples:
    """Say a text just as it is written, with no quiet added."""
    rise = 2 ** (take.cents / 1200)  # the speech is made that much slower, and then played that much faster
    return resampled(_synthesised(text, take.voice, take.tempo / rise), RATE * rise)


def spoken(text: str, take: Take) -> Samples:
    return read(clip_of(text, take))


def clip_of(text: str, take: Take) -> Path:
    """Say a text as a page would record it, and keep the clip: Piper never says a thing twice alike."""
    file = CLIPS / f"{hashlib.sha256(repr((text, *take)).encode()).hexdigest()[:20]}.wav"
    if not file.exists():
        CLIPS.mkdir(parents=True, exist_ok=True)
        made = file.with_suffix(f".{os.getpid()}")
        made.write_bytes(as_wav(padded(levelled(synthesised(text, take)))))
        made.replace(file)
    return file


def _synthesised(text: str, voice: str, tempo: float) -> Samples:
    engine, name = voice.split()
    if engine == "kokoro":
        return kokoro.said(text, name, tempo)
    if engine == "piper":
        chunks = list(_piper(name).synthesize(text, SynthesisConfig(length_scale=1 / tempo)))
        return resampled(np.concatenate([chunk.audio_float_array for chunk in chunks]), chunks[0].sample_rate)
    with tempfile.TemporaryDirectory() as folder:
        file = f"{folder}/speech.wav"
        commands = {
            "flite": ["flite", "-voice", name, "--setf", f"duration_stretch={1 / tempo}", "-t", text, "-o", file],
            "rhvoice": ["RHVoice-test", "-p", name, "-r", str(round(100 * tempo)), "-o", file],
            "pico": ["pico2wave", "-l", name, "-w", file, f'<speed level="{round(100 * tempo)}">{text}</speed>'],
            "espeak-ng": ["espeak-ng", "-v", name, "-s", str(round(160 * tempo)), "-w", file, "--stdin"],
        }
        subprocess.run(commands[engine], input=text.encode(), check=True)
        return read(Path(file))


@cache
def _piper(name: str) -> PiperVoice:
    repository, revision = PIPER_VOICES
    path = f"en/{name.replace('-', '/')}/{name}.onnx"
    model, config = (hf_hub_download(repository, each, revision=revision) for each in (path, f"{path}.json"))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the other cores have work of their own
    return PiperVoice(
        session=onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"]),
        config=PiperConfig.from_dict(json.loads(Path(config).read_text("utf-8"))),
    )
