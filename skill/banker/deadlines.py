"""Time as an input: whatever has fallen due is settled by the next request, whichever that is (V2, V4, V18)."""

from skill.banker import waiting
from skill.banker.exchange import Exchange
from skill.banker.transactions import commit
from skill.rules import auction, ending, seating


def settle(exchange: Exchange, aloud: bool) -> None:
    """Results are always announced. Nudges and lapses are news only to a silent table: `aloud`."""
    _settle_timer(exchange, aloud)
    if (ends := exchange.game_ends()) is not None and exchange.now >= ends:
        commit(exchange, exchange.attempt(ending.call_time), None)
    nudge = exchange.edition.timing.nudge * 1000
    for question in exchange.talk.questions:
        if exchange.now >= exchange.question_ends(question):
            waiting.forget(exchange, question)
            if aloud and not (question.quiet or question.optional):
                exchange.say("time.lapsed")
                exchange.outcome = "done"
        elif (
            aloud
            and exchange.now >= question.asked_at + nudge
            and not (question.nudged or question.slow or question.quiet)
        ):
            question.nudged = True
            exchange.say("time.nudge")
            exchange.prompt, exchange.outcome, exchange.sound = question.text, "asked", "ping"


def _settle_timer(exchange: Exchange, aloud: bool) -> None:
    timer, timing, running = exchange.talk.timer, exchange.edition.timing, exchange.game.auction
    if timer is None:
        return
    ends = exchange.timer_ends()
    if ends is not None and exchange.now >= ends:
        commit(exchange, exchange.attempt(auction.close if running else seating.start), None, follows=True)
    elif aloud and not (timer.warned or timer.slow):
        quiet = (exchange.now - timer.since) / 1000
        if running and quiet >= timing.auction_warning:
            timer.warned = True
            if running.top:
                exchange.say("time.going", player=running.top.player, amount=running.top.amount)
            else:
                exchange.say("time.any_bids", lot=running.lot)
        elif ends is None and quiet >= timing.alone:
            timer.warned = True
            exchange.say("time.alone")
