"""A number that is put right in the same breath, with no other words: "fifty, no, sixty"."""

from functools import cache
from typing import NamedTuple

from skill.language.names.numbers import read_amount
from skill.language.pack import Language
from skill.language.words import Utterance, Words, without_noises, words_of


class Slip(NamedTuple):
    mistaken: int  # of two dice, their sum
    meant: str


def slip_in(utterance: Utterance, language: Language) -> Slip | None:
    """There is none if the second number may replace only a part of the first: "one fifty, no, sixty"."""
    said = without_noises(utterance, language)
    repair = [at for at, word in enumerate(said.words) if word in repair_words(language)]
    if not repair or "?" in said.text or repair[-1] - repair[0] >= len(repair):
        return None
    before, after = (_numbers_in(words, language) for words in (said.words[: repair[0]], said.words[repair[-1] + 1 :]))
    if not 0 < len(before) <= len(after) or (before[0] % 100 and before[0] > 100 > after[0]):
        return None
    return Slip(sum(before), said.quote(repair[-1] + 1, len(said.words)))


@cache
def repair_words(language: Language) -> frozenset[str]:
    return frozenset(word for repair in language.style.hearing.repairs for word in words_of(repair, language))


def _numbers_in(words: Words, language: Language) -> list[int]:
    """One amount or two dice, if the words are no more than that."""
    numbers, conjunctions = language.style.numbers, language.style.hearing.conjunctions
    if words and (amount := read_amount(words, numbers)):
        return [int(amount.ids[0])] if amount.fit == "sure" else []
    dice = [read_amount((word,), numbers) for word in words if word not in (*numbers.one, *conjunctions)]
    return [int(die.ids[0]) for die in dice if die] if len(dice) == 2 and all(dice) else []
