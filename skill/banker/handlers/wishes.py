"""Saying so, when the banker knows what is wanted and has no way to do it."""

from skill.banker.dialogue.exchange import Exchange
from skill.banker.handlers.registry import handles
from skill.language.intents import Intent, IntentName

WISHES = (
    IntentName.SPECIAL_DEAL,
    IntentName.HIDE_BALANCES,
    IntentName.PUT_IN_POT,
)


@handles(*WISHES)
def decline(exchange: Exchange, intent: Intent) -> None:
    exchange.draft.outcome = "refused"
    exchange.say(f"wish.{intent.name}")


@handles(IntentName.FIX, IntentName.LIKEWISE)
def points_at_nothing(exchange: Exchange, intent: Intent) -> None:
    """`inputs/repairs.py` has found no move that these words could correct or repeat."""
    exchange.draft.outcome = "not_understood"
    exchange.say("unclear.fix" if intent.name is IntentName.FIX else "unclear.likewise")
