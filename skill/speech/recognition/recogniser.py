"""Recognising one utterance: find the speech, and search for what may have been said."""

import re
from functools import cache, lru_cache
from pathlib import Path

from skill.language.transcripts import Transcript
from skill.speech.messages import Hints
from skill.speech.recognition.phrasing import Phrasing, file_of
from skill.speech.recognition.reverberation import without_echo
from skill.speech.recognition.search import Search
from skill.speech.recognition.voice_activity import VoiceActivityDetector
from skill.speech.samples import RATE, Floats
from skill.speech.whisper.runtime import Decoding, Whisper

MOST_TABLES = 16  # whose names are kept ready
ONE_WORD_SECONDS = 1.25  # with its margins. The usual phrasing would only turn a lone word into a yes or a no
SILENCE = [Transcript("", 1)]


class Recogniser:
    """Not thread-safe. `folder` holds what `whisper/convert.py` wrote, and `tokenizer.json`."""

    def __init__(self, folder: Path, threads: int = 2) -> None:
        self._whisper = Whisper(folder, threads)
        self._search = Search(self._whisper.tokens)
        self._detector = VoiceActivityDetector()
        self._opening = lru_cache(MOST_TABLES)(self._whisper.tokens.opening)

    def prepare(self, hints: Hints) -> list[int]:
        """Work out a table's prompt, so that its first clip need not wait. An adapter has learnt the boxes' names."""
        return self._opening(hints.language, hints.own_names if self._whisper.is_adapted else hints.board)

    def hear(self, samples: Floats, hints: Hints, overheard: bool = False) -> list[Transcript]:
        """Transcribe samples that are mono, at `RATE`. Only an adapter has learnt to write nothing for noise."""
        speech = self._detector.speech_in(without_echo(samples), faint_too=self._whisper.is_adapted and not overheard)
        if speech is None:
            return SILENCE
        seconds = len(speech) / RATE
        phrasing = _phrasing(hints.language) if seconds > ONE_WORD_SECONDS else None
        found = self._search.run(Decoding(self._whisper, speech), self.prepare(hints), phrasing, seconds)
        return [each._replace(text=_as_said(each.text, dict(hints.shorthand))) for each in found] or SILENCE


@cache
def _phrasing(language: str) -> Phrasing | None:
    return Phrasing(language) if file_of(language).exists() else None


def _as_said(text: str, shorthand: dict[str, str]) -> str:
    """Undo two of Whisper's habits: writing a sentence again and again, and writing "why" as "Y"."""
    once = " ".join(dict.fromkeys(re.split(r"(?<=[.?!]) ", text)))
    return re.sub(r"[\w']+", lambda word: shorthand.get(word[0].lower(), word[0]), once)
