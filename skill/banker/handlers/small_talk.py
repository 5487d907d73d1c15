"""Greetings and thanks, which move nothing, and how much the banker says."""

from skill.banker.dialogue import questions
from skill.banker.dialogue.exchange import Exchange
from skill.banker.handlers import music, seating
from skill.banker.handlers.registry import handles
from skill.language.intents import Intent, IntentName
from skill.rules.game import Phase


@handles(IntentName.HELLO)
def hello(exchange: Exchange, intent: Intent) -> None:
    game = exchange.game
    exchange.draft.worth_repeating = False
    music.offer(exchange)
    if game.phase is Phase.JOINING:
        exchange.say("hello.again" if game.players else "hello.welcome")
        if not exchange.incoming.smart_speaker:
            exchange.say(seating.next_step(exchange))
    elif game.phase is Phase.OVER:
        exchange.say("hello.over")
        if exchange.draft.prompt is None:
            exchange.invite("invite.anything")
    else:
        exchange.say("hello.again")
        if not (game.auction or game.turn or questions.open_questions(exchange) or exchange.has_music):
            exchange.invite("invite.short")


@handles(IntentName.THANKS)
def thanks(exchange: Exchange, intent: Intent) -> None:
    exchange.say("guide.thanks")
    exchange.draft.worth_repeating = False


@handles(IntentName.GOOD_GAME)
def good_game(exchange: Exchange, intent: Intent) -> None:
    key = {Phase.OVER: "good_game.over", Phase.JOINING: "good_game.to_come"}.get(exchange.game.phase, "good_game.on")
    exchange.say(key)
    exchange.draft.worth_repeating = False


@handles(IntentName.SHORTER_ANSWERS, IntentName.LONGER_ANSWERS)
def set_length(exchange: Exchange, intent: Intent) -> None:
    """It holds for the table's later games too. It is no move, so undo passes over it."""
    head, brief = exchange.head, intent.name is IntentName.SHORTER_ANSWERS
    if head.brief != brief:
        head.brief, head.version, exchange.draft.outcome = brief, head.version + 1, "done"
    exchange.say("length.brief" if brief else "length.full")
    exchange.draft.worth_repeating = False
