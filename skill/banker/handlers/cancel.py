"""The X button, "cancel" and "take that back" (V6). Each first stops what is in progress."""

from skill.banker.dialogue import questions, subjects
from skill.banker.dialogue.exchange import Exchange
from skill.banker.handlers import street_reports
from skill.banker.handlers.auction import withdraw
from skill.banker.handlers.registry import handles
from skill.banker.handlers.undo import undo
from skill.language.intents import Intent, IntentName
from skill.rules.game import Phase


@handles(IntentName.CANCEL_OR_UNDO, IntentName.X)
def press_x(exchange: Exchange, intent: Intent) -> None:
    """Cancel what is in progress, or else undo. Russian has one word for both."""
    if not _cancel_in_progress(exchange):
        undo(exchange, Intent(IntentName.UNDO, unsure=intent.unsure))


@handles(IntentName.TAKE_BACK)
def take_back(exchange: Exchange, intent: Intent) -> None:
    """Undo at once only the speaker's own move, if nothing has been said since and the words fit it."""
    if _cancel_in_progress(exchange, taking_back=True):
        return
    last, whose = exchange.head.last, intent.value("player") or exchange.presser
    is_meant = False
    if last and exchange.comes_straight_after(last):
        in_move = {named for move in last.moves for mention in move.slots.values() for named in mention.ids}
        fits = all(in_move.intersection(mention.ids) for mention in intent.slots.values())
        is_meant = fits and (whose is None or whose in last.players or whose in in_move)
    undo(exchange, Intent(IntentName.UNDO, unsure=intent.unsure or not is_meant))


@handles(IntentName.CANCEL)
def cancel(exchange: Exchange, intent: Intent) -> None:
    if _cancel_in_progress(exchange):
        return
    if (question := questions.own_question(exchange)) and question.player:
        exchange.say("cancel.forced")
        exchange.draft.prompt = question.text
    else:
        exchange.say("cancel.nothing")
        exchange.draft.closing = True


@handles(IntentName.DECLINED)
def declined(exchange: Exchange, intent: Intent) -> None:
    exchange.say("cancel.done")
    exchange.draft.outcome = "done"


@handles(IntentName.REJECTED)
def rejected(exchange: Exchange, intent: Intent) -> None:
    exchange.say("cancel.offer")
    exchange.draft.outcome = "done"


@handles(IntentName.IDLE)
def idle(exchange: Exchange, intent: Intent) -> None:
    """Reply to a yes or a no that answers nothing."""
    exchange.draft.worth_repeating = False
    if question := questions.own_question(exchange):
        exchange.draft.prompt = question.text
        exchange.draft.outcome = "asked"
    elif (subject := subjects.current(exchange, exchange.speaker)) and subject.landed:
        street_reports.describe_landing(exchange, subject.player, subject.street)
    elif exchange.incoming.smart_speaker and exchange.game.phase is Phase.JOINING:  # it asks who plays next
        exchange.say("setup.no_hurry")
    else:
        exchange.say("cancel.no_question")


def _cancel_in_progress(exchange: Exchange, taking_back: bool = False) -> bool:
    auction, floor = exchange.game.auction, exchange.floor
    asked = questions.not_overtaken(exchange) if taking_back else questions.answerable(exchange)
    question = next((each for each in asked if not (each.forced or each.optional)), None)
    if question:
        questions.forget(exchange, question)
        declined(exchange, question.intent)
    elif auction and auction.bids:
        withdraw(exchange, Intent(IntentName.X))
    elif auction:
        undo(exchange, Intent(IntentName.UNDO))
    elif not taking_back and floor and not floor.by_joining and exchange.incoming.device in (None, floor.player):
        exchange.say("cancel.done")
    else:
        return False
    return True
