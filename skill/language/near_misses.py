"""Words that fit no template but come close. What is found here is always confirmed before it is done."""

from functools import cache
from typing import NamedTuple

from rapidfuzz.distance.OSA import normalized_similarity as likeness

from skill.language.intents import Intent, Mention, SlotKind
from skill.language.matching import DOUBT, MOST_SLOT_WORDS, Matcher
from skill.language.pack import Language
from skill.language.words import sound_of, squash, words_of

MOST_STRAY_WORDS = 2
NEAR = 0.68
MARGIN = 0.08


class _Sentence(NamedTuple):
    intent: str
    ends_in_street: bool
    spelling: str
    sound: str


def among_strays(matcher: Matcher, first: int, last: int) -> Intent | None:
    """A whole sentence with a word or two around it that we cannot place."""
    for strays in range(1, min(MOST_STRAY_WORDS, last - first - 2) + 1):
        for before in range(strays + 1):
            start, end = first + before, last - (strays - before)
            if matcher.vocabulary.is_talk(matcher.words[first:start] + matcher.words[end:last]):
                continue
            reading = matcher.best([start], [end], rough=False)
            if reading and reading.intent.name != "Answer" and not _drops_a_name(matcher, start, end):
                reading.intent.unsure = True
                return reading.intent
    return None


def near_miss(matcher: Matcher, first: int, last: int) -> Intent | None:
    """Words that sound like a command, perhaps between a player and a street: "they rent on board walk"."""
    language = matcher.vocabulary.language
    slots: dict[str, Mention] = {}
    if last - first > 1 and (player := matcher.exact("player", first, first + 1)):
        slots["player"], first = player, first + 1
    if street := _last_street(matcher, first, last):
        last, slots["property"] = street
    # The first word is the one most often misheard, so of the marks of talk only a question word counts there.
    if first >= last or matcher.vocabulary.is_talk(matcher.words[first + 1 : last]):
        return None
    if matcher.words[first] in language.style.hearing.questions:
        return None
    spelling = squash(matcher.words[first:last])
    sound = sound_of(spelling, language)
    scores: dict[str, float] = {}
    for sentence in _sentences(language):
        if sentence.ends_in_street == bool(street):
            score = (likeness(spelling, sentence.spelling) + likeness(sound, sentence.sound)) / 2
            scores[sentence.intent] = max(score, scores.get(sentence.intent, 0))
    best, second, *_ = [*sorted(scores.values(), reverse=True), 0, 0]
    if best < NEAR or best - second < MARGIN:
        return None
    return Intent(max(scores, key=scores.__getitem__), slots, unsure=True)


def _drops_a_name(matcher: Matcher, start: int, end: int) -> bool:
    kinds: tuple[SlotKind, ...] = ("property", "player", "amount")
    return any(
        (first < start or last > end) and mention.fit in ("sure", "elsewhere")
        for kind in kinds
        for first, last, mention in matcher.spot(kind)
    )


def _last_street(matcher: Matcher, first: int, last: int) -> tuple[int, Mention] | None:
    starts = range(max(first + 1, last - MOST_SLOT_WORDS["property"]), last)
    for start in starts:
        if (street := matcher.exact("property", start, last)) and street.ids:
            return start, street
    rough = [(start, matcher.mention("property", start, last)) for start in reversed(starts)]
    return min((pair for pair in rough if pair[1].ids), key=lambda pair: DOUBT[pair[1].fit], default=None)


@cache
def _sentences(language: Language) -> list[_Sentence]:
    return [
        _Sentence(intent, sentence.endswith("{property}"), spelling, sound_of(spelling, language))
        for intent, sentences in language.phrasebook.intents.items()
        for sentence in sentences.near
        for spelling in [squash(words_of(sentence.removesuffix("{property}"), language))]
    ]
