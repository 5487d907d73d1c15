"""Running an auction: by presses and spoken bids, or, on a smart speaker, by asking round the table."""

from skill.banker.dialogue import approvals, slots, subjects
from skill.banker.dialogue.exchange import Exchange
from skill.banker.dialogue.transactions import commit, perform
from skill.banker.handlers.registry import handles
from skill.language.intents import Intent, IntentName
from skill.language.slots import Mention
from skill.play import choices, reported_moves
from skill.play.flow import Move
from skill.rules import auction
from skill.rules.events import Building
from skill.rules.refusal import Refusal

TYPING_MS = 30_000


@handles(IntentName.AUCTION_OFF)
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
    if caller and choices.is_open(bank, caller, "buy") and not bank.options.auctions:
        drop_out(exchange, intent.as_a(IntentName.PASS))
        return
    auction.require_auctions(bank)
    if bank.game.turn and caller != bank.game.turn.player:
        raise Refusal("turns.not_yours", player=bank.game.turn.player)
    street = slots.street(exchange, intent, "ask.auction", caller, fits=bank.is_for_sale)
    if bank.game.turn:
        player = slots.actor(exchange, intent)
        perform(exchange, intent, player, lambda bank: reported_moves.auction_off(bank, street, player), lot=street)
    else:
        _open(exchange, intent, street, lambda bank: reported_moves.auction_off(bank, street, caller))
    subjects.drop(exchange, caller)


@handles(IntentName.AUCTION_HOUSE, IntentName.AUCTION_HOTEL)
def auction_building(exchange: Exchange, intent: Intent) -> None:
    kind: Building = "hotel" if intent.name == IntentName.AUCTION_HOTEL else "house"
    _open(exchange, intent, kind, lambda bank: auction.open_for_building(bank, kind))


@handles(IntentName.BID)
def bid(exchange: Exchange, intent: Intent) -> None:
    lot = auction.running(exchange.bank).lot
    player = slots.actor(exchange, intent, called(exchange))
    exchange.bank.require_seated(player)
    mention = intent.slots.get("property")
    if mention and mention.fit != "pronoun" and lot not in mention.ids:
        raise Refusal("auction.running", lot=lot)
    stated = slots.amount(exchange, intent)
    amount = auction.plain_bid(exchange.bank, player) if stated is None else stated
    perform(exchange, intent, player, lambda bank: auction.bid(bank, player, amount), amount=amount)
    exchange.talk.typing_bids.pop(player, None)


def wait_for_bid(exchange: Exchange, player: str) -> None:
    """Keep the auction open while a player types an amount."""
    exchange.talk.typing_bids[player] = exchange.timing.now + TYPING_MS
    if exchange.talk.timer:
        exchange.talk.timer.warned = False
    exchange.say("auction.waits", player=player)


@handles(IntentName.RAISE_BID)
def raise_bid(exchange: Exchange, intent: Intent) -> None:
    top = auction.running(exchange.bank).top
    step = slots.needed_amount(exchange, intent)
    higher = Intent(IntentName.BID, dict(intent.slots), intent.unsure or intent.slots["amount"].fit == "unsure")
    higher.settle("amount", str(step + (top.amount if top else 0)))
    bid(exchange, higher)


@handles(IntentName.PASS)
def drop_out(exchange: Exchange, intent: Intent) -> None:
    """Pass: in an auction, or else on a chance to buy or trade."""
    if intent.value("property") and not (exchange.game.auction or exchange.game.guided):
        auction_off(exchange, intent.as_a(IntentName.AUCTION_OFF))
    elif exchange.game.auction:
        player = slots.actor(exchange, intent, called(exchange))
        perform(exchange, intent, player, lambda bank: auction.drop_out(bank, player))
    elif exchange.game.choices:
        player = slots.actor(exchange, intent)
        perform(exchange, intent, player, lambda bank: choices.decline(bank, player))
    elif is_on_offer(exchange) and exchange.edition.options.auctions:
        auction_off(exchange, intent.as_a(IntentName.AUCTION_OFF, unsure=True))
    elif is_on_offer(exchange):
        subjects.drop(exchange, exchange.speaker)
        exchange.say("guide.negation")
    else:
        raise Refusal("turns.nothing_to_pass")


def is_on_offer(exchange: Exchange) -> bool:
    """Whether the speaker has just been told that the street they landed on is for sale, in banker play."""
    subject, game = subjects.current(exchange, exchange.speaker), exchange.game
    return bool(subject and subject.landed and not (game.guided or game.auction or game.owner_of(subject.street)))


@handles(IntentName.WITHDRAW_BID)
def withdraw(exchange: Exchange, intent: Intent) -> None:
    top = auction.running(exchange.bank).top
    if top:
        slots.require_own_seat(exchange, intent, top.player)
        intent.unsure |= intent.name != IntentName.X and exchange.presser not in (None, top.player)
        slots.confirm_doubts(exchange, intent, "confirm.WithdrawBid", player=top.player, amount=top.amount)
    bank = exchange.attempt(auction.withdraw)
    commit(exchange, bank, None, follows=True)
    if not exchange.incoming.smart_speaker:
        describe(exchange)


@handles(IntentName.CLOSE_AUCTION)
def close(exchange: Exchange, intent: Intent) -> None:
    bank = exchange.attempt(auction.close)
    approvals.ask_another_seat(exchange, intent, "confirm.CloseAuction")
    slots.confirm_doubts(exchange, intent, "confirm.CloseAuction")
    commit(exchange, bank, exchange.speaker, follows=True)


@handles(IntentName.AUCTION_WON)
def record_win(exchange: Exchange, intent: Intent) -> None:
    exchange.bank.require_playing()
    running = exchange.game.auction
    winner = slots.actor(exchange, intent)
    mention = intent.slots.get("property")
    if running and (mention is None or mention.fit == "pronoun"):
        lot = running.lot
    else:
        lot = slots.street(exchange, intent, "ask.auction_won", None)
    stated = slots.amount(exchange, intent)
    if stated is None and running and running.top and running.top.player == winner:
        stated = running.top.amount
    if stated is None:
        raise slots.ask_for(exchange, intent, "amount", "ask.winning_bid", player=winner)
    price = stated
    bank = exchange.attempt(lambda bank: reported_moves.record_auction(bank, lot, winner, price))
    # The winner's word alone would let anyone have any street for the opening bid.
    approvals.ask_another_seat(exchange, intent, "confirm.AuctionWon", player=winner, lot=lot, price=price)
    slots.confirm_doubts(exchange, intent, "confirm.AuctionWon", player=winner, lot=lot, price=price)
    commit(exchange, bank, winner, follows=running is not None or exchange.game.guided, intent=intent)


def called(exchange: Exchange) -> str | None:
    """The player whom the banker is asking, when it goes round the table."""
    timer = exchange.talk.timer
    return auction.next_bidder(exchange.bank) if exchange.game.auction and timer and timer.slow else None


def describe(exchange: Exchange) -> None:
    running = auction.running(exchange.bank)
    if running.top:
        exchange.say("auction.leader", lot=running.lot, player=running.top.player, amount=running.top.amount)
    else:
        exchange.say("auction.no_bids", lot=running.lot, amount=auction.least_bid(exchange.bank))


def _open(exchange: Exchange, intent: Intent, lot: str, move: Move) -> None:
    bank = exchange.attempt(move)
    slots.confirm_doubts(exchange, intent, "confirm.AuctionOff", lot=lot)
    commit(exchange, bank, exchange.incoming.seat or intent.value("player"), intent=intent)
