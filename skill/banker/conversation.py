"""One request from start to finish: settle what is due, take in the input, and shape the reply."""

from msgspec.structs import replace

from skill.banker.dialogue import approvals, change_language, deadlines, hands_free, questions
from skill.banker.dialogue.exchange import Exchange
from skill.banker.dialogue.words import clauses_in
from skill.banker.handlers import setup, taking_over
from skill.banker.inputs import dispatch, echoes, grounding, platform_intents, presses, recordings, taps
from skill.banker.reply import Pending, Reply
from skill.banker.requests import (
    LONGEST_UTTERANCE,
    Amend,
    Arrange,
    ChooseLanguage,
    Enter,
    Heard,
    Press,
    Recognised,
    Say,
    Sit,
    Spoken,
    Tap,
    Wait,
)
from skill.banker.screens.state import payments_of, pending_of, state_of
from skill.language.intents import SAYABLE, Intent, IntentName
from skill.language.slots import SLOT_NAMED, SLOTS

MOST_MISSES = 3  # after these a smart speaker stops listening to what must be table talk


def converse(exchange: Exchange) -> Reply:
    head, talk, heard = exchange.head, exchange.talk, exchange.incoming.request.input
    game, pending = head.game, _timeless(pending_of(exchange))
    if exchange.incoming.smart_speaker:  # it has a microphone of its own, and nothing must be heard twice
        talk.has_speaker, talk.hands_free_page = True, None
    if exchange.incoming.smart_speaker and talk.unheard:
        exchange.draft.lines.append(talk.unheard)
        talk.unheard = ""
    with dispatch.outcomes(exchange):
        deadlines.settle(exchange, aloud=isinstance(heard, Wait))
    news = len(exchange.draft.lines)
    if not isinstance(heard, Wait):
        exchange.draft.outcome, exchange.draft.prompt = "answered", None
        _take_in(exchange, heard)
        _close_turn(exchange)
    if hands_free.is_on(exchange):
        hands_free.tell_how_to_answer(exchange)
    speech = exchange.draft.speech()
    is_slip = exchange.draft.outcome in ("refused", "not_understood") and head.game is game and not news
    only_for = exchange.incoming.device if is_slip else None
    if speech and (exchange.draft.worth_repeating or news):
        talk.last_said = speech if exchange.draft.worth_repeating else " ".join(exchange.draft.lines[:news])
        talk.last_only_for = only_for
    if speech and not (exchange.draft.pressed or exchange.draft.called or exchange.draft.outcome == "not_understood"):
        talk.replied_in = head.number + 1
    if speech:
        echoes.note(exchange, speech)
        talk.called = exchange.draft.called
        if hands_free.is_on(exchange):
            hands_free.wait_for_the_voice(exchange)

    state = state_of(exchange)
    if head.game is not game or _timeless(state.pending) != pending:
        head.version += 1
        talk.changed_at = exchange.timing.now
    floor = exchange.floor.player if exchange.floor else None
    talk.last_page = exchange.incoming.request.page or talk.last_page
    spoken_by = None if exchange.incoming.smart_speaker else talk.speaking_page or talk.last_page
    return Reply(
        exchange.draft.outcome,
        speech,
        head.version,
        state,
        exchange.draft.prompt,
        exchange.draft.sound,
        floor,
        spoken_by,
        exchange.timing.hushed_for(),
        heard.text if isinstance(heard, Spoken) else None,
        hands_free.answer_for(exchange),
        hands_free.called_for(exchange),
        exchange.draft.pressed,
        only_for,
        payments_of(exchange),
    )


def _take_in(exchange: Exchange, heard: Heard) -> None:
    floor = exchange.talk.floor
    expecting = dispatch.note_who_was_asked(exchange)
    match heard:
        case Press():
            presses.press(exchange, heard.button)
        case Tap():
            taps.tap(exchange, heard)
        case Sit():
            taps.sit(exchange, heard)
        case Arrange() | Amend():
            with dispatch.outcomes(exchange):
                setup.from_screen(exchange, heard)
        case Enter():
            with dispatch.outcomes(exchange):
                taking_over.from_form(exchange, heard.position)
        case ChooseLanguage():
            with dispatch.outcomes(exchange):
                change_language.choose_language(exchange, heard.language)
        case Spoken():
            recordings.hear(exchange, heard, expecting)
        case Say() | Recognised() if _length(heard) > LONGEST_UTTERANCE:
            exchange.draft.outcome = "refused"
            exchange.say("unclear.too_long", count=LONGEST_UTTERANCE)
        case Recognised():
            intent = _intent_of(exchange, heard)
            if words := platform_intents.stray_words(exchange, intent):
                grounding.hear(exchange, clauses_in(exchange, words, expecting))
            else:
                platform_intents.hear_recognised(exchange, intent)
        case Say():
            grounding.hear(exchange, clauses_in(exchange, heard.text, expecting))
    # A press is good for one command, so that the next words are not put down to the same player.
    # Its light goes out with the microphone that it opened, whatever was heard.
    has_closed = floor is not None and floor.page is not None and isinstance(heard, Spoken)
    spent = (has_closed or exchange.draft.outcome != "not_understood") and exchange.talk.floor is floor
    if spent and floor and exchange.incoming.device in (None, floor.player):
        exchange.talk.floor = None


def _close_turn(exchange: Exchange) -> None:
    """Keep a smart speaker listening if something is open, or let it go after too many misses."""
    talk = exchange.talk
    talk.misses = talk.misses + 1 if exchange.draft.outcome == "not_understood" else 0
    if exchange.incoming.smart_speaker and talk.misses >= MOST_MISSES:
        talk.misses, exchange.draft.prompt = 0, None
        exchange.say("unclear.giving_up")
    elif exchange.incoming.smart_speaker and exchange.draft.prompt is None and not exchange.draft.closing:
        questions.keep_listening(exchange)
    approvals.leave_to_screens(exchange)


def _intent_of(exchange: Exchange, heard: Recognised) -> Intent:
    if heard.intent not in SAYABLE or not heard.slots.keys() <= SLOTS.keys():
        return Intent(IntentName.UNCLEAR)
    vocabulary = exchange.vocabulary
    # In another language's model a street's id goes with another name: Mayfair's is "boardwalk".
    same_streets = exchange.incoming.request.language in (None, exchange.language.code)
    intent = Intent(SAYABLE[heard.intent])
    for name, value in heard.slots.items():
        slot = SLOT_NAMED[name]
        ids = value.ids if same_streets or SLOTS[slot] != "property" else ()
        intent.slots[slot] = vocabulary.resolved(SLOTS[slot], value.words, ids)
    return intent


def _length(heard: Say | Recognised) -> int:
    return len(heard.text) if isinstance(heard, Say) else sum(len(value.words) for value in heard.slots.values())


def _timeless(pending: Pending | None) -> Pending | None:
    return pending and replace(pending, ends_in=None)
