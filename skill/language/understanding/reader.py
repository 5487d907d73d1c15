"""Reading words that fit no template, with the learned model: split them into clauses, and rank each one's meanings."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

import msgspec

from skill.language.clauses import LIKELY, Clause, Reading
from skill.language.intents import Intent, IntentName
from skill.language.names.vocabulary import Vocabulary
from skill.language.understanding import features
from skill.language.understanding.filling import Filling
from skill.language.understanding.model import INSTEAD, NOTHING, SETUP, SEVERAL, model_of
from skill.language.understanding.spotting import tokens_of
from skill.language.words import Utterance, by_first_word

MOST_CLAUSES = 6
MOST_NAMES = 14  # and amounts
MOST_READINGS = 5
LEAST_CHANCE = 0.01
SPLITS = 0.5
WORDS_BEFORE_CORRECTION = 3  # as in "oh no, sorry, I meant"
SURELY_TALK = 0.9
# The two opinions of a kind are multiplied, each to this power. Their errors are partly shared, so it is under 1.
COUNTS = 0.55
TINY = 1e-9


class Reader:
    def __init__(self, utterance: Utterance, vocabulary: Vocabulary, players_first: bool = True) -> None:
        self._utterance = utterance
        self._vocabulary = vocabulary
        model = model_of(vocabulary.language)
        self._network, self._classifier = model.network, model.classifier
        self._tokens = tokens_of(utterance, vocabulary, model.words, players_first)
        self._words = features.of_words(self._tokens, utterance, vocabulary.language)
        self._states = self._network.states(self._words)

    def clauses(self) -> list[tuple[Utterance, Clause]]:
        """Each with its own words. There are none if the utterance holds too much."""
        gaps = [self._network.gap_before(state) for state in self._states]
        breaks = {at: _starts_a_clause(gaps, at) for at in range(1, len(gaps))}
        spans = list(pairwise([0, *(at for at, chance in breaks.items() if chance >= SPLITS), len(gaps)]))
        if len(spans) > MOST_CLAUSES or sum(token.is_name for token in self._tokens) > MOST_NAMES:
            return []
        asks = 1 - self._second_opinion(0, len(gaps))[IntentName.TALK] / 2 if len(spans) > 1 else 1
        found = []
        for start, end in spans:
            kinds = self._kinds(start, end, max((breaks[at] for at in range(start + 1, end)), default=0))
            replaces = gaps[start][INSTEAD] / (1 - gaps[start][NOTHING] if start else 1)
            words = self._utterance.part(self._tokens[start].start, self._tokens[end - 1].end)
            if self._has_repair_at(self._tokens[start].start) if start else self._opens_with_a_correction(end):
                replaces = max(replaces, LIKELY)  # so it is at least asked about, and both are never simply done
            found.append((words, self._clause(start, end, kinds, asks)._replace(replaces=replaces)))
        return found

    def _opens_with_a_correction(self, end: int) -> bool:
        """Whether "I meant" stands near the start of the first clause, before any name or amount."""
        words, language = self._utterance.words, self._vocabulary.language
        opening = takewhile(lambda token: not token.is_name, self._tokens[: min(end, WORDS_BEFORE_CORRECTION + 1)])
        corrections = by_first_word(language, language.style.hearing.corrections)
        return any(
            words[at : at + len(correction)] == correction
            for at in (token.start for token in opening)
            for correction in corrections.get(words[at], ())
        )

    def _has_repair_at(self, place: int) -> bool:
        """Whether "sorry" or "no wait" stands just before or after this place in the words, with no "and" after it."""
        language, words = self._vocabulary.language, self._utterance.words
        hearing = language.style.hearing
        return any(
            words[start : start + len(repair)] == repair
            and hearing.conjunctions.isdisjoint(words[start + len(repair) :][:1])
            for repairs in by_first_word(language, hearing.repairs).values()
            for repair in repairs
            for start in (place, max(0, place - len(repair)))
        )

    def _second_opinion(self, start: int, end: int) -> dict[str, float]:
        return self._classifier.kind_of(features.of_clause(self._words[start:end]))

    def _kinds(self, start: int, end: int, splits: float) -> dict[str, float]:
        """The chance of each kind, and of `SEVERAL`: that a second clause hides in this one."""
        first = self._network.kind_of(self._states[start:end])
        first = {kind: chance * (1 - splits) for kind, chance in first.items()} | {SEVERAL: splits}
        second = self._second_opinion(start, end)
        odds = {kind: ((chance + TINY) * second[kind]) ** COUNTS for kind, chance in first.items()}
        whole = sum(odds.values())
        return {kind: each / whole for kind, each in odds.items()}

    def _clause(self, start: int, end: int, kinds: dict[str, float], asks: float) -> Clause:
        """`asks` is the chance that the whole utterance is more than talk."""
        talk = 1 - asks * (1 - kinds.pop(IntentName.TALK))
        filling = Filling(self._tokens[start:end], self._states[start:end], self._utterance, self._vocabulary)
        found: dict[bytes, Reading] = {}
        for kind in sorted(kinds, key=kinds.__getitem__, reverse=True)[:MOST_READINGS]:
            if kinds[kind] * asks >= LEAST_CHANCE and kind not in (SETUP, SEVERAL):
                for chance, intent in filling.readings(IntentName(kind)):
                    key = msgspec.msgpack.encode(intent, order="sorted")
                    earlier = found[key].chance if key in found else 0
                    found[key] = Reading(earlier + chance * kinds[kind] * asks, intent)
        likeliest = sorted(found.values(), key=lambda reading: -reading.chance)[:MOST_READINGS]
        readings = [Reading(talk, Intent(IntentName.TALK))]
        readings += [reading for reading in likeliest if reading.chance >= LEAST_CHANCE]
        readings.sort(key=lambda reading: -reading.chance)
        return Clause(readings, filling.remark(is_talk=talk > SURELY_TALK), is_own=filling.is_own)


def _starts_a_clause(gaps: Sequence[dict[str, float]], at: int) -> float:
    """The chance of that. It may be spread over neighbouring words, as around "and": the likeliest gets it all."""
    chances = {each: 1 - gaps[each][NOTHING] for each in range(max(1, at - 1), min(len(gaps), at + 2))}
    if chances[at] < SPLITS and chances[at] < max(chances.values()):
        return 0
    return min(1, sum(chance for each, chance in chances.items() if each == at or chance < SPLITS))
