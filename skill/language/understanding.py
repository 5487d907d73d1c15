"""Words to an intent.

In order: a template with every name spelled right; a template with names matched by sound; a near miss,
which can only become a question; and last, whatever can be said about words that are no command.
"""

from collections.abc import Iterable
from functools import cache

from skill.language.intents import SLOTS, Intent, Mention, SlotKind
from skill.language.matching import DOUBT, Matcher
from skill.language.near_misses import among_strays, near_miss
from skill.language.pack import Language
from skill.language.vocabulary import Vocabulary
from skill.language.words import Utterance, Words, read, words_of

MOST_WORDS = 40


def understand(text: str, vocabulary: Vocabulary, expecting: SlotKind | None = None) -> Intent:
    language = vocabulary.language
    hearing = language.style.hearing
    spoken = read(text, language)
    utterance = _without_noises(spoken, language)
    if not 0 < len(utterance.words) <= MOST_WORDS:
        return Intent("Unclear")
    listener = _Listener(utterance, vocabulary, expecting)
    intent = listener.intent()
    asking = "?" in text
    if listener.is_request:
        # "Can you buy Baltic?" may ask what is allowed; with "please" it cannot.
        intent.unsure |= hearing.pleas.isdisjoint(spoken.words) and bool(intent.slots)
    elif asking and (sentences := language.phrasebook.intents.get(intent.name)) and sentences.changes:
        return listener.remark("Wonder")
    elif asking and intent.name == "Answer":
        intent.unsure = True
    return intent


class _Listener:
    def __init__(self, utterance: Utterance, vocabulary: Vocabulary, expecting: SlotKind | None) -> None:
        words, language = utterance.words, vocabulary.language
        self._hearing = hearing = language.style.hearing
        self._matcher = Matcher(utterance, vocabulary, expecting)
        openings = _skips(words, _phrases(language, hearing.openers))
        self._starts = _skips(words, _phrases(language, hearing.openers + hearing.requests))
        self._ends = [len(words) - n for n in _skips(words[::-1], _phrases(language, hearing.closers, True))]
        self.is_request = self._starts != openings
        self._core = words[self._starts[-1] : self._ends[-1]]

    def intent(self) -> Intent:
        reading = self._matcher.best(self._starts, self._ends, rough=False)
        if reading is None or reading.doubt:
            reading = self._matcher.best(self._starts, self._ends, rough=True)
        if reading and reading.doubt < DOUBT["unknown"]:
            return reading.intent
        if not self._hearing.negations.isdisjoint(self._core):
            return self.remark("Negation")
        first, last = self._starts[-1], self._ends[-1]
        guess = near_miss(self._matcher, first, last)
        # An unknown first word may be a misheard verb ("builder hotel"), but not if people are called that.
        if reading and (stranger := _stranger(reading.intent)) and (guess is None or self._is_given_name(stranger)):
            return reading.intent
        if guess := among_strays(self._matcher, first, last) or guess:
            return guess
        if reading and not self._hides_a_street(reading.intent):
            return reading.intent
        if self._core and self._core[0] in self._hearing.questions:
            topics = self._spot("topic")
            if topics and not self._spot("property"):
                return Intent("Explain", {"topic": topics[0]})
            return self.remark("Wonder")
        return self.remark("Unclear")

    def remark(self, name: str) -> Intent:
        """An intent that changes nothing, with the street that was spoken of."""
        streets = self._spot("property")
        return Intent(name, {"property": streets[0]} if len(streets) == 1 else {})

    def _is_given_name(self, word: str) -> bool:
        return self._matcher.vocabulary.written("name", word.lower()).fit == "sure"

    def _hides_a_street(self, intent: Intent) -> bool:
        """In "buy Baltic and Oriental", it is untrue that we know no such street."""
        named = [mention for slot, mention in intent.slots.items() if SLOTS[slot] == "property" and mention.ids]
        return len(self._spot("property")) > len(named)

    def _spot(self, kind: SlotKind) -> list[Mention]:
        return [mention for _, _, mention in self._matcher.spot(kind) if mention.ids]


def _stranger(intent: Intent) -> str | None:
    players = (mention for slot, mention in intent.slots.items() if SLOTS[slot] == "player")
    return next((mention.heard for mention in players if mention.fit == "unknown"), None)


def _without_noises(utterance: Utterance, language: Language) -> Utterance:
    """Drops hesitations, "please", and a word said twice over, unless it is a number."""
    hearing, numbers = language.style.hearing, language.style.numbers.values
    words = utterance.words
    kept: list[int] = []
    for index, word in enumerate(words):
        stutter = kept and word == words[kept[-1]] and word not in numbers and not word.isdecimal()
        if not (stutter or word in hearing.hesitations or word in hearing.pleas):
            kept.append(index)
    return utterance.only(kept)


def _skips(words: Words, phrases: frozenset[Words]) -> list[int]:
    """Each number of leading words that is made of `phrases` alone, from 0 up."""
    longest = max(map(len, phrases))
    skips = {0}
    for at in range(len(words)):
        if at in skips:
            reach = range(at + 1, min(at + longest, len(words)) + 1)
            skips.update(end for end in reach if words[at:end] in phrases)
    return sorted(skips)


@cache
def _phrases(language: Language, phrases: Iterable[str], backwards: bool = False) -> frozenset[Words]:
    return frozenset(words_of(phrase, language)[:: -1 if backwards else 1] for phrase in phrases)
