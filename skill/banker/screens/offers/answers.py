"""Buttons for what the banker is waiting for: an answer, a bid, a way out of debt, or a choice."""

from functools import partial

from msgspec.structs import replace

from skill.banker.dialogue import approvals
from skill.banker.dialogue.exchange import Exchange
from skill.banker.screens.offers import deeds, movement, paper_cards
from skill.banker.screens.offers.offer import Field, Offers, intent_of
from skill.language.intents import Intent, IntentName
from skill.ledger.formats import Question
from skill.play import choices, reported_moves
from skill.rules import auction as bidding
from skill.rules import bankruptcy, trading
from skill.rules.bank import Bank
from skill.rules.refusal import Refusal


def questions(offers: Offers) -> None:
    """Offer answers to this device's newest question only, so that one Yes is never beside another."""
    newest_first = reversed(offers.exchange.talk.questions)
    # An offer to answer comes before one's own, which only waits.
    for question in sorted(newest_first, key=lambda each: each.kind == "offer" and each.asker == offers.player):
        parties = {question.player, question.asker}
        if not question.quiet and (question.for_anyone or offers.player in parties or parties == {None}):
            _answers(offers, question)
            break
    if any(choice.kind == "first" for choice in offers.bank.game.choices.values()):
        for token in offers.bank.remaining:
            offers.add(
                "now", intent_of(IntentName.GO_FIRST, {"player": token}), offers.word("tap.player", player=token)
            )


def auction(offers: Offers) -> None:
    running, player = offers.bank.game.auction, offers.player
    if running is None:
        return
    amount = bidding.plain_bid(offers.bank, player)
    if offers.allows(lambda bank: bidding.bid(bank, player, amount)):
        offers.add(
            "now",
            offers.command(IntentName.BID, amount=str(amount)),
            offers.word("tap.bid"),
            -amount,
            about=running.lot,
        )
        field = Field(("amount",), offers.word("tap.least_bid", amount=bidding.least_bid(offers.bank)))
        offers.add(
            "now", offers.command(IntentName.BID), offers.word("tap.send_bid"), fields=(field,), about=running.lot
        )
        if not offers.exchange.incoming.smart_speaker:
            offers.add("now", offers.command(IntentName.WAITING), offers.word("tap.bid_more"), about=running.lot)
        if player not in running.passed:
            offers.add("now", offers.command(IntentName.PASS), offers.word("tap.pass"), about=running.lot)
    elif running.top and running.top.player == player:
        offers.add("more", offers.command(IntentName.WITHDRAW_BID), offers.word("tap.withdraw"), about=running.top)


def debt(offers: Offers) -> None:
    bank, player = offers.bank, offers.player
    if not bank.game.debt_of(player):
        return
    if bank.options.debt == "surrender":
        for street in bank.streets_of(player):
            offers.add("now", offers.command(IntentName.SURRENDER, property=street), offers.word("tap.give"))
    elif offers.allows(lambda bank: bankruptcy.declare(bank, player)):
        offers.add("now", replace(offers.command(IntentName.BANKRUPT), unsure=True), offers.word("tap.bankrupt"))


def choice(offers: Offers) -> None:
    game, player, word = offers.bank.game, offers.player, offers.word
    chosen = game.choices.get(player)
    if chosen is None or game.auction or game.debt_of(player):
        return
    match chosen.kind:
        case "buy":
            street = chosen.streets[0]
            buy = partial(reported_moves.buy, player=player, street=street)
            offers.add_priced("now", offers.command(IntentName.BUY, property=street), word("tap.buy"), buy)
            label = word("tap.auction" if offers.bank.options.auctions else "tap.leave_it")
            offers.add("now", offers.command(IntentName.PASS, property=street), label)
        case "swap":
            deeds.swap(offers, "now")
            offers.add("now", offers.command(IntentName.PASS), word("tap.no_swap"))
        case "claim" | "token_card" | "site":
            for street in chosen.streets:
                pick = partial(choices.pick_street, player=player, street=street)
                offers.add_priced("now", offers.command(IntentName.CHOOSE, property=street), word("tap.choose"), pick)
        case "steps" | "step_or_draw":
            board, here = offers.bank.edition.spaces, game.players[player].position
            for steps in range(1, chosen.most + 1):
                space = offers.label(board[(here + steps) % len(board)].id)
                offers.add(
                    "now", offers.command(IntentName.CHOOSE, amount=str(steps)), word("tap.move", count=steps, to=space)
                )
            if chosen.kind == "step_or_draw":
                offers.add("now", offers.command(IntentName.DRAW_AGAIN), word("tap.draw_again"))
        case "card":
            paper_cards.read_out(offers)
        case "dice":
            movement.roll_for_rent(offers, chosen.streets[0])
        case "first":
            pass  # every screen is offered this, in `questions`


def obstacle(exchange: Exchange, question: Question) -> str | None:
    """Say why a trade offer has no button to accept it."""
    if question.terms:
        try:
            exchange.attempt(partial(_accept, question=question))
        except Refusal as refusal:
            return exchange.word(f"refused.{refusal.reason}", **refusal.details)
    return None


def _answers(offers: Offers, question: Question) -> None:
    add, word = partial(offers.add, "now", question=question), offers.word
    if question.optional:
        add(Intent(IntentName.ANSWER), word("tap.answer"), fields=(Field(("amount",), question.text),))
        add(Intent(IntentName.DUNNO), word("tap.tell_me"))
    elif question.kind == "offer" and question.player == offers.player:
        if (cash := offers.price(partial(_accept, question=question))) is not None:
            add(Intent(IntentName.ACCEPT), word("tap.accept"), cash or None)
        add(Intent(IntentName.REJECT), word("tap.reject"))
    elif question.kind in ("confirm", "approve") and not approvals.objection(offers.exchange, question):
        add(Intent(IntentName.YES), word("tap.yes"))
        add(Intent(IntentName.NO), word("tap.no"))
    else:
        kind = question.expects
        if question.slot == "player" and offers.player in offers.bank.game.players:
            add(Intent(IntentName.ME), word("tap.me"))
        elif kind in ("property", "space"):
            for place in question.choices:
                add(intent_of(IntentName.ANSWER, {kind: place}), word("tap.choose"))
        add(Intent(IntentName.NO), word("tap.cancel"))


def _accept(bank: Bank, question: Question) -> None:
    if question.terms:
        trading.deal(bank, str(question.asker), str(question.player), *question.terms)
