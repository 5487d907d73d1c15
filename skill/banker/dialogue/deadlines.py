"""Time as an input: whatever has fallen due is settled by the next request, whichever that is (V2, V4, V18)."""

from skill.banker.dialogue import questions
from skill.banker.dialogue.exchange import Exchange
from skill.banker.dialogue.transactions import commit
from skill.ledger.formats import Question, Timer
from skill.rules import auction, ending, seating


def settle(exchange: Exchange, aloud: bool) -> None:
    """Close what has run out. Results are always announced; nudges and lapses only if nobody spoke (`aloud`)."""
    _settle_timer(exchange, aloud)
    if (ends := exchange.timing.game_ends()) is not None and exchange.timing.now >= ends:
        commit(exchange, exchange.attempt(ending.call_time), None)
    nudge = exchange.edition.timing.nudge * 1000
    for question in exchange.talk.questions:
        if exchange.timing.now >= exchange.timing.question_ends(question):
            questions.forget(exchange, question)
            if aloud and not (question.quiet or question.optional):
                _say_lapsed(exchange, question)
                exchange.draft.outcome = "done"
        elif aloud and exchange.timing.now >= question.asked_at + nudge and _may_nudge(question):
            question.nudged = True
            exchange.say("time.nudge")
            exchange.draft.prompt, exchange.draft.outcome, exchange.draft.sound = question.text, "asked", "ping"


def next_due(exchange: Exchange) -> int | None:
    """When `settle` will next have something to say or to change."""
    if exchange.timing.clock_went_back:
        return exchange.timing.now
    timer, timing = exchange.talk.timer, exchange.edition.timing
    moments = [
        exchange.timing.game_ends(),
        exchange.timing.timer_ends(),
        _warning_due(exchange, timer) if timer else None,
    ]
    for question in exchange.talk.questions:
        if not question.quiet:
            moments.append(exchange.timing.question_ends(question))
        if _may_nudge(question):
            moments.append(question.asked_at + timing.nudge * 1000)
    return min((moment for moment in moments if moment is not None), default=None)


def _say_lapsed(exchange: Exchange, question: Question) -> None:
    if question.kind == "offer":
        exchange.say("time.lapsed_offer", player=str(question.player), owner=str(question.asker))
    elif question.player in exchange.game.players and not question.for_anyone:
        exchange.say("time.lapsed_for", player=str(question.player))
    else:
        exchange.say("time.lapsed")


def _may_nudge(question: Question) -> bool:
    return not (question.nudged or question.slow or question.quiet)


def _warning_due(exchange: Exchange, timer: Timer) -> int | None:
    timing = exchange.edition.timing
    if timer.warned or timer.slow:
        return None
    if exchange.game.auction and (ends := exchange.timing.timer_ends()):
        return ends - (timing.auction - timing.auction_warning) * 1000
    return None if exchange.bank.has_quorum else timer.since + timing.alone * 1000


def _settle_timer(exchange: Exchange, aloud: bool) -> None:
    timer, running = exchange.talk.timer, exchange.game.auction
    if timer is None:
        return
    ends = exchange.timing.timer_ends()
    if ends is not None and exchange.timing.now >= ends:
        commit(exchange, exchange.attempt(auction.close if running else seating.start), None, follows=True)
    elif aloud and (due := _warning_due(exchange, timer)) is not None and exchange.timing.now >= due:
        timer.warned = True
        if running is None:
            exchange.say("time.alone")
        elif running.top:
            exchange.say("time.going", player=running.top.player, amount=running.top.amount)
        else:
            exchange.say("time.any_bids", lot=running.lot)
