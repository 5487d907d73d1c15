"""Which of a recording's transcripts was said. Each is read as if it were typed, and tried on a copy of the table."""

from collections.abc import Callable
from functools import cache

import msgspec
from msgspec.structs import replace

from skill.banker.dialogue.exchange import Exchange
from skill.banker.dialogue.words import clauses_in
from skill.banker.inputs import awaited, dispatch, grounding, overhearing
from skill.banker.requests import NotForTheBanker, Spoken
from skill.language.transcripts import Judgement, Transcript, likeliest

NOTHING = Judgement(None, 1)
GARBLED = Judgement(None, 0.5)  # several words to the banker that mean nothing. A lone one may be any word
ONLY_CALLED = Judgement("called", 1)  # the name, with no request that is understood
# How much likelier than talk it is that someone who speaks to the banker says such a thing. They were chosen on the
# benchmark's tuning material. That has no refusals: with a lower `REFUSED`, a street could be swapped for one on sale.
LACKS_A_PART = 0.5
DOUBTFUL = 0.7  # the reader would ask first
REFUSED = 1
ALLOWED = 5
AWAITED = 8
UNADDRESSED = 5  # an answer that an open microphone picks up, among all else that is said
# The chance of each word, on average, with which overheard words were made out.
FAINT, FAIRLY_CLEAR, CLEAR = 0.25, 0.5, 0.65
FEW_WORDS = 5


def settle(exchange: Exchange, spoken: Spoken) -> None:
    """Leave in the request only the likeliest words. Overheard ones may raise `NotForTheBanker`."""
    if spoken.overheard:
        _settle_overheard(exchange, spoken)
    else:
        settled = _likeliest(spoken, lambda text: _rehearsed(exchange.rehearsal(), text))
        exchange.incoming.request = replace(exchange.incoming.request, input=settled)


def _settle_overheard(exchange: Exchange, spoken: Spoken) -> None:
    @cache
    def meant(text: str) -> overhearing.Meant | None:
        return overhearing.meant(exchange, replace(spoken, text=text))

    @cache
    def judge(text: str) -> Judgement:
        if (found := meant(text)) is None:
            return NOTHING
        tried = exchange.rehearsal()
        tried.incoming.device = tried.incoming.device or overhearing.presser(exchange, spoken)
        if found.by == "answer":
            return _rehearsed(tried, found.text, UNADDRESSED)
        return ONLY_CALLED if (judgement := _rehearsed(tried, found.text)).result is None else judgement

    settled = _likeliest(spoken, judge)
    found = meant(settled.text)
    if found is None or (found.by == "name" and overhearing.is_talk(exchange, found.text)):
        raise NotForTheBanker
    listed = spoken.transcripts or (Transcript(spoken.text, 1),)
    chance = sum(each.chance for each in listed if meant(each.text))
    # What the game allows may choose among requests, but cannot make one out of what sounded more like other talk.
    if chance < sum(each.chance for each in listed) / 2:
        raise NotForTheBanker
    if not (settled.sure or _is_worth_asking(found, judge(settled.text), chance, len(settled.text.split()))):
        raise NotForTheBanker
    overhearing.admit(exchange, settled, found)


def _is_worth_asking(found: overhearing.Meant, judgement: Judgement, chance: float, words: int) -> bool:
    """Whether words in doubt get a reply. A bark or a clatter may be written down as the name and a word or two."""
    if found.by == "answer":
        return chance >= CLEAR
    clarity: float = chance ** (1 / words)
    if judgement is ONLY_CALLED:
        return words > 2 and clarity >= CLEAR
    return found.by == "button" or clarity >= (FAINT if words > FEW_WORDS else FAIRLY_CLEAR)


def _likeliest(spoken: Spoken, judge: Callable[[str], Judgement]) -> Spoken:
    text, sure = likeliest(spoken.transcripts, judge) if spoken.transcripts else (spoken.text, spoken.sure)
    return replace(spoken, text=text, sure=sure, transcripts=())


def _rehearsed(tried: Exchange, text: str, weight: float | None = None) -> Judgement:
    """Without a `weight`, the words get the one that the game gives them."""
    if not text:
        return NOTHING
    if weight is None and awaited.is_awaited(tried, text):
        weight = AWAITED
    grounding.hear(tried, clauses_in(tried, text, dispatch.note_who_was_asked(tried)))
    draft = tried.draft
    if draft.outcome == "not_understood":
        return GARBLED if " " in text else NOTHING
    if weight is None:
        weight = _weight_of(tried)
    return Judgement((msgspec.msgpack.encode(tried.game), draft.speech()), weight)


def _weight_of(tried: Exchange) -> float:
    draft = tried.draft
    if draft.outcome == "refused":
        return REFUSED
    if draft.outcome == "asked" and any(each.kind == "slot" for each in tried.talk.questions[-1:]):
        return LACKS_A_PART
    return DOUBTFUL if draft.in_doubt else ALLOWED
