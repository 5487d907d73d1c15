"""Running an auction: by presses and spoken bids, or, on a smart speaker, by asking round the table."""

from skill.banker import slots
from skill.banker.exchange import Exchange
from skill.banker.transactions import commit, perform
from skill.language.intents import Intent, Mention
from skill.rules import auction
from skill.rules.refusal import Refusal


def auction_off(exchange: Exchange, intent: Intent) -> None:
    bank = exchange.bank
    bank.require_playing()
    bank.require_no_auction()
    # Anyone may call an auction and all may bid, so it is not worth asking who spoke.
    caller = slots.named_player(exchange, intent, "player") or exchange.speaker
    if caller:
        bank.require_seated(caller)
        bank.require_no_debt(caller)
        intent.slots.setdefault("player", Mention(caller, (caller,)))
    street = slots.street(exchange, intent, "ask.auction", caller)
    bank = exchange.attempt(lambda bank: auction.open_bidding(bank, street, caller))
    slots.confirm_doubts(exchange, intent, "confirm.AuctionOff", street=street)
    commit(exchange, bank, exchange.seat or caller)
    exchange.drop_subject(caller)
    if not exchange.slow:
        exchange.say("auction.how")
    _sell_if_uncontested(exchange)


def bid(exchange: Exchange, intent: Intent) -> None:
    lot = auction.running(exchange.bank).street
    player = slots.actor(exchange, intent, called(exchange))
    mention = intent.slots.get("property")
    if mention and mention.fit != "pronoun" and lot not in mention.ids:
        raise Refusal("auction.running", street=lot)
    stated = slots.amount(exchange, intent)
    amount = auction.next_bid(exchange.bank) if stated is None else stated
    perform(exchange, intent, player, lambda bank: auction.bid(bank, player, amount), follows=True, amount=amount)
    _sell_if_uncontested(exchange)


def drop_out(exchange: Exchange, intent: Intent) -> None:
    if exchange.game.auction is None:
        raise Refusal("auction.nothing_to_pass")
    player = slots.actor(exchange, intent, called(exchange))
    perform(exchange, intent, player, lambda bank: auction.drop_out(bank, player), follows=True)


def withdraw(exchange: Exchange, intent: Intent) -> None:
    top = auction.running(exchange.bank).top
    if top:
        slots.require_own_seat(exchange, intent, top.player)
        intent.unsure |= intent.name != "X" and exchange.presser not in (None, top.player)
        slots.confirm_doubts(exchange, intent, "confirm.WithdrawBid", player=top.player, amount=top.amount)
    bank = exchange.attempt(auction.withdraw)
    commit(exchange, bank, None, follows=True)
    if not exchange.slow:
        describe(exchange)


def close(exchange: Exchange, intent: Intent) -> None:
    bank = exchange.attempt(auction.close)
    slots.approve_for_seat(exchange, intent, "confirm.CloseAuction")
    slots.confirm_doubts(exchange, intent, "confirm.CloseAuction")
    commit(exchange, bank, exchange.speaker, follows=True)


def record_win(exchange: Exchange, intent: Intent) -> None:
    exchange.bank.require_playing()
    running = exchange.game.auction
    winner = slots.actor(exchange, intent)
    mention = intent.slots.get("property")
    if running and (mention is None or mention.fit == "pronoun"):
        intent.settle("property", running.street)
    street = slots.street(exchange, intent, "ask.auction_won", None)
    stated = slots.amount(exchange, intent)
    if stated is None and running and running.top and running.top.player == winner:
        stated = running.top.amount
    if stated is None:
        raise slots.ask_for(exchange, intent, "amount", "ask.winning_bid", player=winner)
    price = stated
    bank = exchange.attempt(lambda bank: auction.record_result(bank, street, winner, price))
    # The winner's word alone would let anyone have any street for the opening bid.
    slots.approve_for_seat(exchange, intent, "confirm.AuctionWon", player=winner, street=street, price=price)
    slots.confirm_doubts(exchange, intent, "confirm.AuctionWon", player=winner, street=street, price=price)
    commit(exchange, bank, winner, follows=running is not None)


def called(exchange: Exchange) -> str | None:
    """The player whom the banker is asking, when it goes round the table."""
    timer = exchange.talk.timer
    return auction.next_bidder(exchange.bank) if exchange.game.auction and timer and timer.slow else None


def describe(exchange: Exchange) -> None:
    running = auction.running(exchange.bank)
    if running.top:
        exchange.say("auction.leader", street=running.street, player=running.top.player, amount=running.top.amount)
    else:
        exchange.say("auction.no_bids", street=running.street, amount=auction.next_bid(exchange.bank))


def _sell_if_uncontested(exchange: Exchange) -> None:
    if exchange.slow and auction.next_bidder(exchange.bank) is None:
        commit(exchange, exchange.attempt(auction.close), None, follows=True)
