"""Choosing among what a recogniser may have heard."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

SURE = 0.85  # below this chance, a move is confirmed first
CERTAIN = 0.97  # from which a lone transcript needs no judging
UNLISTED = 3  # the weight of the chance that one word was none of the transcripts


class Transcript(NamedTuple):
    text: str  # empty if nobody spoke
    chance: float


class Judgement(NamedTuple):
    result: Hashable  # equal for words that come to the same thing
    weight: float  # how much likelier they are just now than words that mean nothing


def likeliest(transcripts: Sequence[Transcript], judge: Callable[[str], Judgement]) -> tuple[str, bool]:
    """Give what was said, and whether that is sure. Transcripts with the same result add up their chances."""
    if len(transcripts) == 1 and transcripts[0].chance >= CERTAIN:
        return transcripts[0].text, True
    shares: dict[Hashable, float] = defaultdict(float)
    texts: dict[Hashable, str] = {}
    judged = [(text, chance, *judge(text)) for text, chance in transcripts]
    for text, chance, result, weight in sorted(judged, key=lambda each: -each[1] * each[3]):
        shares[result] += chance * weight
        texts.setdefault(result, text)
    best = max(shares, key=shares.__getitem__)
    # The longer the words, the likelier that an unlisted transcript differs only in an "a" or a "the".
    unlisted = UNLISTED / max(1, len(texts[best].split())) ** 3.5
    whole = sum(shares.values()) + unlisted * max(0, 1 - sum(each.chance for each in transcripts))
    return texts[best], shares[best] >= SURE * whole
