"""The entry point of the worker processes. Each job imports only its own libraries."""

import os
import signal
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from skill.speech.errors import SpeechError, SpeechUnavailable
from skill.speech.install.models import Models
from skill.speech.messages import Recognition, RecognitionRequest
from skill.speech.processes import DONE, failure, receive, send

if TYPE_CHECKING:
    from skill.speech.recognition.recogniser import Recogniser

Handler = Callable[[bytes], bytes]

VOICE_NICENESS = 10


def convert(weights: str, folder: str, adapter: str = "") -> None:
    from skill.speech.whisper import convert as conversion

    conversion.convert(Path(weights), Path(folder), Path(adapter) if adapter else None)


def fetch(folder: str, size: str) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that what is half fetched is removed
    models = Models(Path(folder), size)
    models.fetch(lambda done, total: print(done, total, flush=True), voice=True)
    models.recogniser()
    models.voice()


def recognise(folder: str, size: str) -> None:
    @cache
    def recogniser() -> "Recogniser":
        converted = Models(Path(folder), size).recogniser()
        from skill.speech.recognition.recogniser import Recogniser

        return Recogniser(converted)

    def answer(message: bytes) -> bytes:
        from skill.speech.decoding import samples_of
        from skill.speech.samples import RATE

        request = msgspec.msgpack.decode(message, type=RecognitionRequest)
        if request.recording is None:
            recogniser().prepare(request.hints)
            return b""
        samples = samples_of(request.recording)  # a bad file waits for no model
        transcripts = tuple(recogniser().hear(samples, request.hints, request.overheard))
        return msgspec.msgpack.encode(Recognition(transcripts, len(samples) * 1000 // RATE))

    _serve(lambda: answer)


def synthesise(folder: str) -> None:
    if sys.platform != "win32":
        os.nice(VOICE_NICENESS)  # hearing comes first

    def load() -> Handler:
        from skill.speech.voice.piper import Synthesiser

        synthesiser = Synthesiser(Models(Path(folder)).voice())
        return lambda words: synthesiser.wav_of(words.decode())

    _serve(load)


def _serve(load: Callable[[], Handler]) -> None:
    """Answer messages from stdin until the parent closes it. The model is loaded at the first message."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the whole group, and is the parent's to act on
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not get among the answers
    loaded = cache(load)
    while True:
        message = receive(sys.stdin.buffer)
        try:
            send(answers, DONE + loaded()(message))
        except SpeechError as error:
            send(answers, failure(error))
        except ImportError as error:
            send(answers, failure(SpeechUnavailable(f"The speech extra is damaged: {error}. Install it again.")))


if __name__ == "__main__":
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    jobs: dict[str, Callable[..., None]] = {job.__name__: job for job in (convert, fetch, recognise, synthesise)}
    try:
        jobs[sys.argv[1]](*sys.argv[2:])
    except SpeechError as error:
        sys.exit(str(error))
    except (EOFError, BrokenPipeError, KeyboardInterrupt):
        os._exit(1)  # nobody is left to tell, and flushing would only fail again
