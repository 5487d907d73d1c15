"""`banker listen`, and the progress bar for the models."""

import argparse
import json
import os
import sys
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from skill.editions.catalogue import DEFAULT_EDITION, load_edition
from skill.language.intents import Intent, IntentName
from skill.language.names.vocabulary import Vocabulary
from skill.language.pack import load_language
from skill.language.transcripts import Judgement, Transcript, likeliest
from skill.speech import containers
from skill.speech.errors import BadAudio, SpeechUnavailable
from skill.speech.install import extra
from skill.speech.install.models import Models
from skill.speech.messages import Hints

if TYPE_CHECKING:
    from skill.speech.recognition.recogniser import Recogniser
    from skill.speech.samples import Floats

BAR = 30
NO_COMMAND = (IntentName.UNCLEAR, IntentName.WONDER, IntentName.NEGATION)
MEANINGFUL = 3  # how much likelier a recording is to hold a command than other words


class ProgressBar:
    """Shows a download's progress on stderr. Where that is no terminal, it prints a line for each tenth."""

    def __init__(self) -> None:
        self._shown: int | None = None

    def __call__(self, done: int, total: int) -> None:
        redraws = sys.stderr.isatty()
        step = done * (100 if redraws else 10) // total
        if step != self._shown:
            self._shown = step
            bar = ("#" * (done * BAR // total)).ljust(BAR, ".")
            line = f"Fetching the speech models [{bar}] {done / 1e6:.0f} of {total / 1e6:.0f} MB"
            print(line, end="\r" if redraws and done < total else "\n", file=sys.stderr, flush=True)


def listen(options: argparse.Namespace) -> int:
    vocabulary = Vocabulary(load_language(options.language), load_edition(options.edition or DEFAULT_EDITION), {})
    status = 0
    line: dict[str, object]
    for path in options.files:
        try:
            samples = _read(path)
        except BadAudio as error:
            print(f"banker: {path}: {error}", file=sys.stderr)
            line, status = {"heard": None, "intent": None, "slots": {}, "sure": False, "error": str(error)}, 1
        else:
            transcripts = _recogniser(options.models, options.recogniser).hear(samples, Hints.of(vocabulary))
            line = _likeliest(transcripts, vocabulary)
        print(json.dumps({"file": str(path), **line}), flush=True)
    return status


def _read(path: Path) -> "Floats":
    try:
        with path.open("rb") as file:
            content = file.read(containers.LARGEST_FILE + 1)
    except OSError as error:
        raise BadAudio(f"It cannot be read: {error.strerror}.") from error
    containers.inspect(content)
    if not extra.is_installed():
        raise SpeechUnavailable(f"Listening needs the speech libraries. {extra.install_advice()}")
    from skill.speech.decoding import samples_of

    return samples_of(content)


@cache
def _recogniser(folder: Path | None, size: str | None) -> "Recogniser":
    """Load the recogniser. It is first called for a good file, so that a bad one is refused at once."""
    models = Models(folder, size)
    models.fetch(ProgressBar(), voice=False)
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    from skill.speech.recognition.recogniser import Recogniser

    return Recogniser(models.recogniser())


def _likeliest(transcripts: list[Transcript], vocabulary: Vocabulary) -> dict[str, object]:
    """With no game to try them on, transcripts are judged by their intents and slots."""
    from skill.language.understanding.understand import understand

    def judge(text: str) -> Judgement:
        meaning = _describe(understand(text, vocabulary), sure=False)
        return Judgement(json.dumps(meaning, sort_keys=True), MEANINGFUL if meaning["intent"] else 1)

    text, sure = likeliest(transcripts, judge)
    return {"heard": text, **_describe(understand(text, vocabulary), sure)}


def _describe(intent: Intent, sure: bool) -> dict[str, object]:
    if intent.name in NO_COMMAND:
        return {"intent": None, "slots": {}, "sure": False}
    slots = {slot: intent.value(slot) or mention.ids for slot, mention in intent.slots.items() if mention.ids}
    then = {"then": _describe(intent.then, sure)} if intent.then else {}
    is_named = all(mention.fit in ("sure", "pronoun", "elsewhere") for mention in intent.slots.values())
    return {"intent": intent.name, "slots": slots, "sure": sure and is_named and not intent.unsure, **then}
