"""Which words from an open microphone are meant for the banker. The others get no reply, and are not kept."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from skill.banker.dialogue import deadlines, hands_free
from skill.banker.dialogue.exchange import Exchange
from skill.banker.dialogue.words import clauses_in
from skill.banker.inputs import awaited, dispatch, echoes, own_voice
from skill.banker.requests import Spoken
from skill.language import address
from skill.language.clauses import LIKELY, Clause
from skill.language.intents import IntentName, Role
from skill.language.words import Utterance, without_noises

REMARKS = (IntentName.TALK, IntentName.NEGATION, IntentName.WONDER)
NO_REQUEST = (*REMARKS, IntentName.UNCLEAR, IntentName.JOIN, IntentName.I_AM, IntentName.CALL_ME)
ONLY_TALK = 0.98  # below this chance, the words may be a garbled request, and the speaker should hear so
OVERLAP_MS = 300  # two microphones that share more than this have heard the same words


class Meant(NamedTuple):
    text: str  # without the name, other talk and the banker's own voice. Empty if the banker was only called
    by: Literal["name", "button", "answer"]
    is_whole: bool = True  # none of it was lost under the banker's voice


def admit(exchange: Exchange, spoken: Spoken, found: Meant) -> None:
    """Leave in the request only the words that are for the banker."""
    incoming, sure = exchange.incoming, spoken.sure and found.is_whole
    incoming.request = replace(incoming.request, input=replace(spoken, text=found.text, sure=sure))
    incoming.device = incoming.device or presser(exchange, spoken)
    if found.by != "button":
        exchange.talk.hands_free_at = exchange.timing.now
    if found.by == "answer" or spoken.over_voice is False:
        echoes.note_silence(exchange)


def meant(exchange: Exchange, spoken: Spoken) -> Meant | None:
    """What a transcript holds for the banker, if anything. It changes nothing."""
    heard, language = exchange.vocabulary.read(spoken.text), exchange.language
    if _is_on_another_page(exchange, spoken):
        return None
    stretches = own_voice.players_words(exchange, spoken, heard)
    for stretch in stretches:
        for words, is_plain in address.addresses_in(stretch.words, language):
            text = address.written(words)
            if (is_plain or _is_request(exchange, text)) and not _is_late_echo(exchange, spoken, stretch.words):
                is_whole = stretch.ends_clear and (stretch.starts_clear or words.places[:1] != stretch.words.places[:1])
                return Meant(text, "name", is_whole)

    if not stretches or not (stretches[-1].starts_clear and stretches[-1].ends_clear):
        return None
    words = stretches[-1].words
    if not without_noises(words, language).words or _is_late_echo(exchange, spoken, words):
        return None
    text = address.written(words)
    if presser(exchange, spoken):
        return Meant(text, "button")
    if spoken.began_at <= (hands_free.call_ends(exchange) or -1):
        return Meant(text, "name")
    is_answer = not address.has_the_name(words, language) and _is_answer(exchange, spoken, text)
    return Meant(text, "answer") if is_answer else None


def is_talk(exchange: Exchange, text: str) -> bool:
    """Whether words with the name surely ask for nothing. Then it was only mentioned, or misheard."""
    clauses = clauses_in(exchange, text, dispatch.note_who_was_asked(exchange.rehearsal())) if text else []
    return bool(clauses) and all(_is_only_talk(clause) for clause in clauses)


def presser(exchange: Exchange, spoken: Spoken) -> str | None:
    """The player in whose floor the words began. They may well end after it."""
    floor = exchange.talk.floor
    follows = floor and floor.at <= spoken.ended_at and spoken.began_at <= exchange.timing.floor_ends(floor)
    return floor.player if floor and follows and exchange.incoming.device in (None, floor.player) else None


def _is_only_talk(clause: Clause) -> bool:
    """A protest is more than that: "I didn't want to sell the Zoo"."""
    return clause.talk >= ONLY_TALK and clause.otherwise.name is IntentName.TALK


def _is_on_another_page(exchange: Exchange, spoken: Spoken) -> bool:
    """Whether the words were said into a phone, which sends them itself."""
    talk, page = exchange.talk, exchange.incoming.request.page or ""
    if any(other != page and until > exchange.timing.now for other, until in talk.talkers.items()):
        return True
    last = talk.recorded
    return last is not None and last.page != page and spoken.began_at < last.until - OVERLAP_MS


def _is_late_echo(exchange: Exchange, spoken: Spoken, words: Utterance) -> bool:
    """Whether the words are most of a long reply, which a device may have been slow to say."""
    is_possible = spoken.over_voice is not False
    return is_possible and echoes.echo_in(exchange, replace(spoken, text=address.written(words)), True) == "whole"


def _is_request(exchange: Exchange, text: str) -> bool:
    is_joining = not exchange.game.under_way
    for clause in clauses_in(exchange, text):
        chance, intent = clause.readings[0]
        is_known = intent.name not in NO_REQUEST or (is_joining and intent.value("player") is not None)
        is_bare = intent.name.role is Role.ANSWER and any(not each.ids for each in intent.slots.values())
        if chance >= LIKELY and is_known and not is_bare:
            return True
    return False


def _is_answer(exchange: Exchange, spoken: Spoken, text: str) -> bool:
    """Words that were over before the question came up do not answer it, so a late retry stays unanswered too."""
    is_early = spoken.ended_at < exchange.talk.changed_at and not exchange.game.auction
    if is_early or spoken.began_at > hands_free.answers_end(exchange):
        return False
    settled = exchange.rehearsal()
    with dispatch.outcomes(settled):
        deadlines.settle(settled, aloud=False)
    return settled.game == exchange.game and awaited.is_awaited(settled, text)
