"""Fitting a whole run of words to the templates."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from skill.language.grammar import Meaning, Place, grammar_of
from skill.language.intents import SLOTS, Intent, Mention, SlotKind
from skill.language.vocabulary import Vocabulary
from skill.language.words import Utterance

MOST_SLOT_WORDS = {"player": 4, "property": 5, "amount": 8, "topic": 6, "name": 3}
DOUBT = {"sure": 0, "pronoun": 0, "elsewhere": 0, "unsure": 1, "unknown": 2}

# Costs choose among readings: a template's own word beats a name, and a name beats a skipped word.
SLOT_WORD = 2
SOUND_ALIKE = 3
SKIPPED_WORD = 4

Span = tuple[str, int, int]  # a slot and the words in it


class Reading(NamedTuple):
    doubt: int
    cost: int
    intent: Intent


class _Path(NamedTuple):
    meaning: Meaning
    spans: tuple[Span, ...]
    cost: int
    mended: bool  # a word was taken for its sound-alike


class Matcher:
    """Reads one utterance. `expecting` is the kind of slot that the banker has just asked for."""

    def __init__(self, utterance: Utterance, vocabulary: Vocabulary, expecting: SlotKind | None) -> None:
        self._utterance = utterance
        self.words = utterance.words
        self.vocabulary = vocabulary
        self._expecting = expecting
        self._alikes = vocabulary.language.style.hearing.sound_alikes
        self._grammar = grammar_of(vocabulary.language)
        self._exact: dict[tuple[SlotKind, int, int], Mention | None] = {}
        self._rough: dict[tuple[SlotKind, int, int], Mention] = {}

    def best(self, starts: list[int], ends: list[int], rough: bool) -> Reading | None:
        """The best reading from any start to any end. `rough` also allows names that are not spelled right."""
        readings = (
            self._read(path)
            for start in starts
            for path in self._walk(self._grammar, start, ends, rough, (), start * SKIPPED_WORD, False)
        )
        return min(filter(None, readings), key=lambda reading: reading[:2], default=None)

    def exact(self, kind: SlotKind, start: int, end: int) -> Mention | None:
        if (kind, start, end) not in self._exact:
            found = self.vocabulary.exactly(kind, self.words[start:end])
            self._exact[kind, start, end] = found and replace(found, heard=self._utterance.quote(start, end))
        return self._exact[kind, start, end]

    def mention(self, kind: SlotKind, start: int, end: int) -> Mention:
        if (kind, start, end) not in self._rough:
            words, written = self.words[start:end], self._utterance.quote(start, end)
            found = self.exact(kind, start, end) or self.vocabulary.mention(kind, words, written)
            if kind == "name" and start == 0 and found.ids:
                # Any word has a capital at the start of a sentence.
                found = replace(found, fit=self.vocabulary.mention(kind, words, written.lower()).fit)
            self._rough[kind, start, end] = found
        return self._rough[kind, start, end]

    def spot(self, kind: SlotKind) -> Iterator[tuple[int, int, Mention]]:
        """Every name that is spelled right, with its start and end, taking the longest at each place."""
        start = 0
        while start < len(self.words):
            for end in range(min(start + MOST_SLOT_WORDS[kind], len(self.words)), start, -1):
                if mention := self.exact(kind, start, end):
                    yield start, end, mention
                    break
            start = end

    def _walk(
        self,
        place: Place,
        at: int,
        ends: list[int],
        rough: bool,
        spans: tuple[Span, ...],
        cost: int,
        mended: bool,
    ) -> Iterator[_Path]:
        words = self.words
        if at in ends:
            for meaning in place.meanings:
                yield _Path(meaning, spans, cost + (len(words) - at) * SKIPPED_WORD, mended)
        if at == len(words):
            return
        if onward := place.ways.get(words[at]):
            yield from self._walk(onward, at + 1, ends, rough, spans, cost, mended)
        if onward := place.ways.get(self._alikes.get(words[at], "")):
            yield from self._walk(onward, at + 1, ends, rough, spans, cost + SOUND_ALIKE, True)
        for slot, onward in place.slots:
            kind = SLOTS[slot]
            for end in range(at + 1, min(at + MOST_SLOT_WORDS[kind], len(words)) + 1):
                if self._may_go_on(onward, end, ends) and self._may_fill(kind, at, end, rough):
                    price = (end - at) * SLOT_WORD - (kind == self._expecting)
                    yield from self._walk(onward, end, ends, rough, (*spans, (slot, at, end)), cost + price, mended)

    def _may_go_on(self, place: Place, at: int, ends: list[int]) -> bool:
        if at in ends and place.meanings:
            return True
        word = self.words[at] if at < len(self.words) else None
        return word is not None and bool(word in place.ways or word in self._alikes or place.slots)

    def _may_fill(self, kind: SlotKind, start: int, end: int, rough: bool) -> bool:
        if self.exact(kind, start, end):
            return True
        if not rough or kind in ("amount", "topic") or (kind == "player" and end - start > 2):
            return False
        return kind == "name" or not self.vocabulary.is_talk(self.words[start:end])

    def _read(self, path: _Path) -> Reading | None:
        slots = {slot: self.mention(SLOTS[slot], start, end) for slot, start, end in path.spans}
        doubts = [DOUBT[mention.fit] for mention in slots.values()]
        if DOUBT["unknown"] in doubts and not self._worth_naming(path, slots):
            return None
        intent = Intent(path.meaning.intent, slots, path.meaning.unsure)
        return Reading(max(doubts, default=0), path.cost, intent)

    def _worth_naming(self, path: _Path, slots: dict[str, Mention]) -> bool:
        """Whether "I know no such name" is a fair answer: the rest of the sentence must be beyond doubt."""
        unknown = [span for span in path.spans if slots[span[0]].fit == "unknown"]
        slot, start, end = unknown[0]
        if len(unknown) > 1 or path.mended or path.meaning.unsure or path.meaning.intent == "Answer":
            return False
        return SLOTS[slot] != "player" or (end - start == 1 and bool(self.mention("name", start, end).ids))
