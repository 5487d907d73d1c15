"""A beam search for the likeliest transcripts of a clip."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skill.language.transcripts import Transcript
from skill.speech.recognition.phrasing import Phrasing
from skill.speech.samples import Floats
from skill.speech.whisper.runtime import Decoding
from skill.speech.whisper.tokens import Tokens

BEAMS = 5
WIDTH = 3.5  # a transcript this much less likely than the best, in nats, is dropped. So clear speech is quick
DEPTH = 8  # and a token this much less likely than the best is not even tried
MOST_TRIED = 40
FEW_BEAMS = 3  # with more, guessing at their next tokens seldom spares a run
PHRASING = 0.35  # how far the usual phrasing counts, beside the sound
USUAL_CHANCE = 0.01  # a token this likely in it gains no more, or the search would write what nobody said
NAME_CHANCE = 0.02  # of a token of the family's own names, at the least
TOKENS_A_SECOND = 12  # of quick Russian. Beyond that, Whisper is repeating itself
SPARE_TOKENS = 6

# Whisper writes what is no speech in brackets or with notes.
_UNSPOKEN = re.compile(r'[\[\](){}*♪♫<>#"\n]')
_UNHEARD = re.compile(r"[.,!;:…]+(?!\d)")  # marks that the reader can do without


class _Beam(NamedTuple):
    score: float  # `sound`, with the phrasing
    sound: float  # Whisper's log-probability
    tokens: tuple[int, ...]
    path: tuple[int, ...]  # up to the last token


class Search:
    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._end = tokens.end
        self._unspoken = np.flatnonzero([bool(_UNSPOKEN.search(tokens.text([token]))) for token in range(self._end)])

    def run(
        self, decoding: Decoding, opening: list[int], phrasing: Phrasing | None, seconds: float
    ) -> list[Transcript]:
        """Return the transcripts, the likeliest first. There are none if Whisper never comes to an end."""
        least_chances = np.zeros(self._end + 1, np.float32)
        least_chances[[token for token in opening if token < self._end]] = NAME_CHANCE

        def grown_from(beam: _Beam, path: tuple[int, ...], following: Floats) -> Iterator[_Beam]:
            tokens = self._likely(following)
            scores = sounds = following[tokens]
            if phrasing:
                usual = np.maximum(phrasing.chances(beam.tokens, tokens), least_chances[tokens])
                scores = (sounds + PHRASING * np.log(np.minimum(usual / USUAL_CHANCE, 1))).astype(np.float32)
            for at in np.argsort(-scores)[:BEAMS]:
                score, sound = beam.score + float(scores[at]), beam.sound + float(sounds[at])
                yield _Beam(score, sound, (*beam.tokens, int(tokens[at])), path)

        after = [decoding.begin(opening)]
        beams, ended = [_Beam(0, 0, (), ())], list[_Beam]()
        for _ in range(SPARE_TOKENS + round(seconds * TOKENS_A_SECOND)):
            grown = [each for beam, step in zip(beams, after, strict=True) for each in grown_from(beam, *step)]
            least = max(beam.score for beam in (*grown, *ended)) - WIDTH
            ended += [beam for beam in grown if beam.tokens[-1] == self._end]
            beams = self._merged([beam for beam in grown if beam.tokens[-1] != self._end and beam.score > least])
            if not beams:
                break
            guesses = [phrasing.guess(beam.tokens) for beam in beams if phrasing and len(beams) <= FEW_BEAMS]
            after = decoding.extend([(beam.path, beam.tokens[-1]) for beam in beams], guesses)
        return self._transcripts(self._merged([beam._replace(tokens=beam.tokens[:-1]) for beam in ended]))

    def _likely(self, following: Floats) -> NDArray[np.intp]:
        scores = following[: self._end + 1]
        scores[self._unspoken] = -np.inf
        likely = np.flatnonzero(scores > scores.max() - DEPTH)
        return likely[np.argsort(-scores[likely])[:MOST_TRIED]]

    def _merged(self, beams: list[_Beam]) -> list[_Beam]:
        """Keep the best. Those that differ only in capitals, stops or their cuts into tokens are one."""
        merged: dict[str, _Beam] = {}
        for beam in sorted(beams, key=lambda each: -each.score):
            written = b"".join(self._tokens.bytes[token] for token in beam.tokens).decode(errors="backslashreplace")
            key = _UNHEARD.sub("", written.lower())
            if twin := merged.get(key):
                score, sound = np.logaddexp(twin[:2], beam[:2]).tolist()
                beam = twin._replace(score=score, sound=sound)
            merged[key] = beam
        return sorted(merged.values(), key=lambda each: -each.score)[:BEAMS]

    def _transcripts(self, beams: list[_Beam]) -> list[Transcript]:
        """The phrasing only shares out the chance that Whisper gives them all, so it cannot make a guess sure."""
        likely = [beam for beam in beams if beam.score > beams[0].score - WIDTH]
        odds = [math.exp(beam.score - beams[0].score) for beam in likely]
        whole = sum(math.exp(beam.sound) for beam in likely)
        texts = (self._tokens.text(beam.tokens).strip() for beam in likely)
        return [Transcript(text, whole * each / sum(odds)) for text, each in zip(texts, odds, strict=True)]
