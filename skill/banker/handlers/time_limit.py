"""Ending the game after so many more minutes, and how many are left."""

import math

from skill.banker.dialogue import approvals, slots
from skill.banker.dialogue.exchange import Exchange
from skill.banker.dialogue.transactions import commit
from skill.banker.handlers.help import rule
from skill.banker.handlers.registry import handles
from skill.language.intents import Intent, IntentName
from skill.rules import rule_changes


@handles(IntentName.END_IN_MINUTES)
def end_in_minutes(exchange: Exchange, intent: Intent) -> None:
    limit(exchange, intent, slots.needed_amount(exchange, intent, "ask.minutes"))


@handles(IntentName.END_IN_HOURS)
def end_in_hours(exchange: Exchange, intent: Intent) -> None:
    hours = slots.amount(exchange, intent)
    limit(exchange, intent, 60 if hours is None else 60 * hours)


@handles(IntentName.END_IN_HALF_AN_HOUR)
def end_in_half_an_hour(exchange: Exchange, intent: Intent) -> None:
    limit(exchange, intent, 30)


def limit(exchange: Exchange, intent: Intent, minutes: int | None) -> None:
    """With None, take the limit away."""
    bank = exchange.attempt(lambda bank: rule_changes.limit_time(bank, minutes, exchange.timing.played()))
    approvals.ask_the_table(
        exchange, intent, "confirm.time_limit" if minutes else "confirm.no_limit", count=minutes or 0
    )
    commit(exchange, bank, exchange.speaker)


@handles(IntentName.TIME_LEFT)
def time_left(exchange: Exchange, intent: Intent) -> None:
    left = exchange.timing.time_left()
    if left is None:
        exchange.say("report.no_time_limit")
        exchange.draft.lines.append(rule(exchange, "winning"))
        return
    exchange.say("report.time_left", count=math.ceil(left / 60_000))
    if exchange.timing.clock_stops() is None:
        exchange.say("report.clock_stopped")
