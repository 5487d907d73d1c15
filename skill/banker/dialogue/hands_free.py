"""What changes at a table whose microphone stays open: which answers need the banker's name, and how long it waits."""

from skill.banker.dialogue import questions
from skill.banker.dialogue.exchange import Exchange
from skill.language.intents import Intent, IntentName
from skill.ledger.formats import Question
from skill.rules import bankruptcy
from skill.rules.game import Phase

# Both count from when the banker has finished speaking.
ANSWER_MS = 60_000  # for an answer or a roll with no name
CALLED_MS = 6000  # for any words, after the name alone
HANDS_FREE_MS = 10 * 60_000  # a table counts as hands-free for this long after it last spoke so

WEIGHTY = frozenset(
    {
        IntentName.BANKRUPT,
        IntentName.LEAVE,
        IntentName.LEAVE_TO_AUCTION,
        IntentName.LEAVE_TO_COMPUTER,
        IntentName.LEAVE_TO_PLAYER,
        IntentName.UNDO,
        IntentName.UNDO_MINE,
        IntentName.TAKE_BACK,
        IntentName.CANCEL_OR_UNDO,
        IntentName.FIX,
        IntentName.REDO,
        IntentName.REVERSE,
        IntentName.NEW_GAME,
        IntentName.END_GAME,
    }
)


def is_on(exchange: Exchange) -> bool:
    at = exchange.talk.hands_free_at
    return at is not None and exchange.timing.now - at <= HANDS_FREE_MS and not exchange.incoming.smart_speaker


def is_weighty(intent: Intent) -> bool:
    """Whether a command always needs the name or a tap."""
    return intent.name in WEIGHTY


def needs_name(question: Question) -> bool:
    """Whether a yes to this question is an approval, or leads to a weighty command."""
    is_approval = question.kind in ("approve", "offer") or (question.for_anyone and not question.forced)
    return is_approval or any(map(is_weighty, (*question.earlier, question.intent, *question.later)))


def answers_end(exchange: Exchange) -> int:
    """When it is too late to begin an answer without the name. An auction takes bids for as long as it runs."""
    return max(_voice_ends(exchange) + ANSWER_MS, (exchange.game.auction and exchange.timing.timer_ends()) or 0)


def call_ends(exchange: Exchange) -> int | None:
    return _voice_ends(exchange) + CALLED_MS if exchange.talk.called else None


def answer_for(exchange: Exchange) -> float | None:
    """For how many more seconds the banker awaits an answer, a bid or a roll that needs no name."""
    game, timing, asked = exchange.game, exchange.timing, exchange.talk.questions
    if game.auction:
        ends = timing.timer_ends()
    elif asked and needs_name(asked[-1]):
        ends = None
    elif game.is_waiting or game.to_ask or (game.turn and game.phase is Phase.PLAYING):
        ends = answers_end(exchange)
    else:
        ends = min(answers_end(exchange), max(map(timing.question_ends, asked))) if asked else None
    return timing.seconds_until(ends) or None


def called_for(exchange: Exchange) -> float | None:
    return exchange.timing.seconds_until(call_ends(exchange)) or None


def tell_how_to_answer(exchange: Exchange) -> None:
    """Say so before a question whose answer needs the name. It never quotes a whole answer, which could be obeyed."""
    draft = exchange.draft
    asked = next((each for each in questions.open_questions(exchange) if each.text == draft.prompt), None)
    if asked and (needs_name(asked) or _offers_bankruptcy(exchange, asked)):
        draft.afterword = " ".join(filter(None, (draft.afterword, exchange.word("hands_free.name_first"))))


def wait_for_the_voice(exchange: Exchange) -> None:
    """Keep the time that the banker takes to speak out of the time for an answer or a bid."""
    talk, now, ends = exchange.talk, exchange.timing.now, _voice_ends(exchange)
    for question in talk.questions:
        if question.asked_at == now or question.text == exchange.draft.prompt:
            question.asked_at = min(ends, question.asked_at + ends - now)
    if talk.timer and exchange.game.auction:
        talk.timer.since = min(ends, talk.timer.since + ends - now)


def _voice_ends(exchange: Exchange) -> int:
    return max([exchange.talk.played_at, *(each.until for each in exchange.talk.aloud)])


def _offers_bankruptcy(exchange: Exchange, question: Question) -> bool:
    return question.intent.name is IntentName.RAISE and not bankruptcy.can_cover(exchange.bank, str(question.player))
