"""Finding the banker's name in what was said, and telling words to the banker from words about it."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from skill.editions.schema import Data
from skill.language.pack import Language
from skill.language.words import Utterance, Words, words_of

LONGEST_BEFORE_NAME = 12  # words in a sentence that ends in the name
_FULL_STOPS = frozenset(".!?…")


class Calling(Data, frozen=True):
    """A language's `address.toml`."""

    names: frozenset[str]
    quoting: tuple[str, ...]
    hails: tuple[str, ...]
    leads: tuple[str, ...]
    replies: tuple[str, ...]
    about: str
    answers: tuple[str, ...]
    with_answers: tuple[str, ...]
    urging: str
    rolling: str
    with_rolls: frozenset[str]
    for_me: tuple[str, ...]
    abbreviations: frozenset[str]


class Address(NamedTuple):
    words: Utterance  # those that are for the banker. There are none if it was only called
    is_plain: bool  # if not, the name may be part of other talk, unless the words ask for something


@cache
def calling(language: Language) -> Calling:
    return language.read("address.toml", Calling)


def sentences_of(utterance: Utterance, language: Language) -> list[range]:
    """Cut the words into sentences. A full stop straight after the name counts as a comma."""
    words, known = utterance.words, calling(language)
    sentences, start = [], 0
    for at, word in enumerate(words):
        is_call = word in known.names and _only(words[start:at], language, known.hails, known.leads)
        stops = not (_FULL_STOPS.isdisjoint(utterance.between(at)) or word in known.abbreviations or is_call)
        if stops or at == len(words) - 1:
            sentences.append(range(start, at + 1))
            start = at + 1
    return sentences


def addresses_in(utterance: Utterance, language: Language) -> Iterator[Address]:
    """Yield what follows each use of the name that may call the banker, or the sentence that the name ends.

    The recogniser may set any "banker" off with a comma, so a comma does not rule out talk about the banker.
    """
    words, known = utterance.words, calling(language)
    for sentence in sentences_of(utterance, language):
        for at in sentence:
            if words[at] not in known.names or _is_quoted(words[:at], known):
                continue
            before, last = words[sentence.start : at], at
            while last + 1 in sentence and words[last + 1] in known.names:
                last += 1
            after = utterance.part(last + 1, len(words))
            is_set_off = not after.words or utterance.pauses_before(last + 1)
            is_hailed = any(_ends_with(before, hail) for hail in known.hails)
            is_subject = _starts_as_talk_about_it(after, language)
            if is_subject and not is_set_off:
                continue
            if _only(before, language, known.hails, known.leads):
                yield Address(after, is_hailed or (is_set_off and not is_subject))
            elif last == sentence[-1]:
                yield from _ending_in_name(utterance.part(sentence.start, at + 1), language)
            elif is_hailed or (is_set_off and utterance.pauses_before(at)):
                yield Address(after, False)


def is_only_an_answer(utterance: Utterance, language: Language, names: Iterable[str]) -> bool:
    """Whether a yes or a no is in the plain words of an answer, with nothing more but these names."""
    answers, extras = _answers(language)
    found = _phrases_in(utterance.words, language, answers, extras, _spelt(names, language))
    given = [phrase for phrase in found or () if phrase in answers]
    return 0 < len(given) == len(set(given))


def is_only_a_roll(utterance: Utterance, language: Language, names: Iterable[str]) -> bool:
    """Whether numbers are plainly those on the dice, and not someone's age or the time."""
    known, style = calling(language), language.style
    named = {word for name in _spelt(names, language) for word in name.split()}
    plain = {*named, *known.with_rolls, *style.hearing.hesitations, *style.numbers.values}
    speaks_of_dice = any(re.fullmatch(known.rolling, word) for word in utterance.words)
    return speaks_of_dice or all(word in plain or word.isdecimal() for word in utterance.words)


def is_a_chant(utterance: Utterance) -> bool:
    """Whether the same few words are said again and again, as to egg a player on: "sell the Zoo, sell the Zoo!"."""
    words = utterance.words
    return any(words == words[:size] * (len(words) // size) for size in range(2, len(words) // 2 + 1))


def eggs_on(utterance: Utterance, language: Language) -> bool:
    """Whether the words tell a player what to do: "just pay the fifty"."""
    return re.search(calling(language).urging, " ".join(utterance.words)) is not None


def says_for_me(utterance: Utterance, language: Language) -> bool:
    return any(f" {phrase} " in f" {' '.join(utterance.words)} " for phrase in calling(language).for_me)


def written(utterance: Utterance) -> str:
    """The words as they were written, with the mark that ends them."""
    places = utterance.places
    return utterance.text[places[0][0] : places[-1][1]].rstrip(",;:") if places else ""


def has_the_name(utterance: Utterance, language: Language) -> bool:
    return not calling(language).names.isdisjoint(utterance.words)


def _starts_as_talk_about_it(after: Utterance, language: Language) -> bool:
    """Whether the words make the name their subject. An opener with a comma does not: «Банкир, всё, сдаюсь»."""
    is_opener = len(after.words) > 1 and after.words[0] in language.style.hearing.openers and after.pauses_before(1)
    return not is_opener and re.match(calling(language).about, " ".join(after.words)) is not None


def _is_quoted(before: Words, known: Calling) -> bool:
    """Whether someone is only told what to say, or what was said: "just say, hey banker, undo"."""
    hails = [len(hail.split()) for hail in known.hails if _ends_with(before, hail)]
    return any(_ends_with(before[: len(before) - max(hails, default=0)], phrase) for phrase in known.quoting)


def _ending_in_name(sentence: Utterance, language: Language) -> Iterator[Address]:
    known, name = calling(language), len(sentence.words) - 1
    end = name - max((len(hail.split()) for hail in known.hails if _ends_with(sentence.words[:name], hail)), default=0)
    is_reply = _only(sentence.words[:end], language, known.replies)
    if 0 < end <= LONGEST_BEFORE_NAME and (sentence.pauses_before(end) or is_reply):
        words = sentence.part(0, end)
        if "?" in sentence.between(name):  # "Buy Baltic, banker?" is still a question
            words = _as_a_question(words)
        yield Address(words, is_reply)


def _as_a_question(words: Utterance) -> Utterance:
    start, end = words.places[-1]
    text = words.text[:end].rstrip(",;:") + "?"
    return Utterance(text, words.words, (*words.places[:-1], (start, len(text))))


def _ends_with(words: Words, phrase: str) -> bool:
    return f" {' '.join(words)}".endswith(f" {phrase}")


def _only(words: Words, language: Language, *lists: tuple[str, ...]) -> bool:
    return _phrases_in(words, language, *lists) is not None


def _phrases_in(words: Words, language: Language, *lists: tuple[str, ...]) -> list[str] | None:
    """Cut the words into hesitations and phrases from these lists, if they hold nothing else."""
    found = []
    while words:
        phrases = (phrase for each in (*lists, language.style.hearing.hesitations) for phrase in each)
        if not (last := max((phrase for phrase in phrases if _ends_with(words, phrase)), key=len, default="")):
            return None
        found.append(last)
        words = words[: -len(last.split())]
    return found


@cache
def _answers(language: Language) -> tuple[tuple[str, ...], tuple[str, ...]]:
    known = calling(language)
    return _spelt(known.answers, language), _spelt((*known.with_answers, *language.style.hearing.pleas), language)


def _spelt(phrases: Iterable[str], language: Language) -> tuple[str, ...]:
    return tuple(" ".join(words_of(phrase, language)) for phrase in phrases)
