"""Auctions (V18). When to warn and when to sell is the banker's business: the rules have no clock."""

from skill.rules.bank import Bank
from skill.rules.events import AuctionOpened, BidMade, BidWithdrawn, Passed, Sold, Unsold
from skill.rules.game import BANK, Auction, Bid
from skill.rules.refusal import Refusal
from skill.rules.streets import require_unowned


def open_bidding(bank: Bank, street: str, caller: str | None) -> None:
    _require_for_auction(bank, street)
    order = bank.round_from(caller) if caller else list(bank.game.players)
    bank.game.auction = Auction(street, order)
    bank.record(AuctionOpened(street, bank.options.opening_bid))


def bid(bank: Bank, player: str, amount: int | None = None) -> None:
    """Without an amount, the least that takes the lead."""
    auction = running(bank)
    bank.require_seated(player)
    if auction.top and auction.top.player == player:
        raise Refusal("auction.leading", player=player, amount=auction.top.amount)
    least = next_bid(bank)
    amount = least if amount is None else amount
    if amount < least:
        raise Refusal("auction.too_low", amount=least)
    if (amount - least) % bank.options.bid_step:
        raise Refusal("auction.off_step", step=bank.options.bid_step, amount=least)
    _require_cash(bank, player, amount)
    auction.bids.append(Bid(player, amount))
    auction.passed = [other for other in auction.passed if other != player]
    auction.order = bank.round_from(player)
    bank.record(BidMade(player, amount))


def drop_out(bank: Bank, player: str) -> None:
    """The player is not asked again, but may still bid."""
    auction = running(bank)
    bank.require_seated(player)
    if auction.top and auction.top.player == player:
        raise Refusal("auction.leading", player=player, amount=auction.top.amount)
    if player not in auction.passed:
        auction.passed.append(player)
    bank.record(Passed(player))
    if next_bidder(bank) is None:
        close(bank)


def withdraw(bank: Bank) -> None:
    auction = running(bank)
    if not auction.bids:
        raise Refusal("auction.no_bid")
    last = auction.bids.pop()
    auction.passed = []  # they passed on a higher price
    auction.order = bank.round_from(last.player)
    bank.record(BidWithdrawn(last.player, last.amount))


def close(bank: Bank) -> None:
    auction = running(bank)
    bank.game.auction = None
    if auction.top:
        _sell(bank, auction.street, auction.top.player, auction.top.amount)
    else:
        bank.record(Unsold(auction.street))


def record_result(bank: Bank, street: str, winner: str, price: int) -> None:
    """The outcome of an auction that the players held themselves."""
    auction = bank.game.auction
    least = bank.options.opening_bid
    if auction is None or auction.street != street:
        _require_for_auction(bank, street)
    elif auction.top:
        least = auction.top.amount if auction.top.player == winner else next_bid(bank)
    bank.require_seated(winner)
    if price < least:
        raise Refusal("auction.too_low", amount=least)
    _require_cash(bank, winner, price)
    bank.game.auction = None
    _sell(bank, street, winner, price)


def running(bank: Bank) -> Auction:
    bank.require_playing()
    if bank.game.auction is None:
        raise Refusal("auction.none")
    return bank.game.auction


def next_bid(bank: Bank) -> int:
    top = running(bank).top
    return top.amount + bank.options.bid_step if top else bank.options.opening_bid


def next_bidder(bank: Bank) -> str | None:
    """Whom to ask when going round the table: someone still in who can afford to take the lead."""
    auction = running(bank)
    out = [*auction.passed, auction.top.player] if auction.top else auction.passed
    least = next_bid(bank)
    return next((player for player in auction.order if player not in out and bank.cash(player) >= least), None)


def _require_for_auction(bank: Bank, street: str) -> None:
    bank.require_playing()
    bank.require_no_auction()
    for player in bank.game.players:
        bank.require_no_debt(player)
    require_unowned(bank, street)


def _require_cash(bank: Bank, player: str, amount: int) -> None:
    if bank.cash(player) < amount:
        raise Refusal("auction.short", player=player, amount=amount, cash=bank.cash(player))


def _sell(bank: Bank, street: str, player: str, price: int) -> None:
    bank.pay(player, BANK, price)
    bank.record(Sold(player, street, price, bank.cash(player)))
    bank.hand_over(street, player)
