"""Putting a slip of the tongue right: in the same breath, as in "fifty, no, sixty", or in the next, after an "oops"."""

from functools import cache
from typing import NamedTuple

from skill.language.names.numbers import read_amount
from skill.language.pack import Language
from skill.language.words import Utterance, Words, without_noises, words_of

OPENING_WORDS = 2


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


def has_second_thoughts(utterance: Utterance, language: Language) -> bool:
    """Whether the words start or end as a correction does, and do not say that they add something: "oops, Dad too"."""
    said, hearing = without_noises(utterance, language), language.style.hearing
    words = said.words
    # Where there are commas, a "no" without one belongs to the next word: "no use crying".
    joined = {at for at in range(len(words) - 1) if words[at] in hearing.negations and not said.pauses_before(at + 1)}
    marks = {at for at, word in enumerate(words) if word in hearing.second_thoughts}
    marks -= {at for at in joined if "," in said.text or words[at + 1] in hearing.after_no}
    last_opening = max((at for at in marks if at < OPENING_WORDS), default=None)
    if last_opening is not None and not hearing.conjunctions.isdisjoint(words[last_opening + 1 :][:1]):
        return False
    return (last_opening is not None or len(words) - 1 in marks) and hearing.additions.isdisjoint(words)


def denial_in(utterance: Utterance, language: Language) -> Slip | None:
    """The number that the words end by denying, and those before it: "I rolled four, not six"."""
    said, style = without_noises(utterance, language), language.style
    at = max((at for at, word in enumerate(said.words) if word == style.hearing.denial), default=0)
    denied = said.words[at + 1 :]
    numbers = _numbers_in(denied, language) or _numbers_in(denied[1:], language)  # after "a"
    end = at - (said.words[at - 1] in (*style.hearing.conjunctions, *style.hearing.openers)) if at else 0
    return Slip(sum(numbers), said.quote(0, end)) if end and numbers else None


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
