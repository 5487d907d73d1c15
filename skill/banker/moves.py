"""A player's moves in a running game: fill in the command, then hand it to the rules."""

from skill.banker import slots, street_reports
from skill.banker.exchange import Exchange
from skill.banker.transactions import perform
from skill.language.intents import Intent
from skill.rules import cards, debt, events, jail, moving, streets, trading
from skill.rules.game import Phase
from skill.rules.refusal import Refusal


def buy(exchange: Exchange, intent: Intent) -> None:
    player = mover(exchange, intent, on_street=True)
    street = slots.street(exchange, intent, "ask.buy", player)
    price = slots.amount(exchange, intent)
    perform(exchange, intent, player, lambda bank: streets.buy(bank, player, street, price), street=street)
    exchange.drop_subject(player)


def pay_rent(exchange: Exchange, intent: Intent) -> None:
    player = mover(exchange, intent, on_street=True)
    owner = slots.named_player(exchange, intent, "owner")
    street = slots.street(exchange, intent, "ask.rent", player)
    rent = slots.amount(exchange, intent)
    perform(
        exchange,
        intent,
        player,
        lambda bank: streets.pay_rent(bank, player, street, owner, rent),
        street=street,
    )
    exchange.drop_subject(player)


def pay_for(exchange: Exchange, intent: Intent) -> None:
    street = slots.street(exchange, intent, "ask.street", mover(exchange, intent, on_street=True))
    if exchange.game.owner_of(street):
        pay_rent(exchange, Intent("PayRentOn", intent.slots, intent.unsure))
    else:
        buy(exchange, Intent("Buy", intent.slots, unsure=True))


def collect_rent(exchange: Exchange, intent: Intent) -> None:
    """The owner is speaking, so the payer must be named."""
    exchange.bank.require_playing()
    raise slots.ask_for(exchange, Intent("PayRentOn", intent.slots, intent.unsure), "player", "ask.payer")


def trade(exchange: Exchange, intent: Intent) -> None:
    player = mover(exchange, intent)
    trading.require_trader(exchange.bank, player)
    if "property" not in intent.slots:
        raise slots.ask_for(exchange, intent, "property", "ask.trade_offer")
    street = slots.street(exchange, intent, "ask.trade_offer", player)
    trading.require_offer(exchange.bank, player, street)
    wanted = slots.street(exchange, intent, "ask.trade_wanted", player, "wanted")
    perform(
        exchange,
        intent,
        player,
        lambda bank: trading.trade(bank, player, street, wanted),
        street=street,
        wanted=wanted,
    )


def pass_go(exchange: Exchange, intent: Intent) -> None:
    if exchange.game.phase is Phase.JOINING:
        exchange.say("demo.go", amount=exchange.edition.options.salary)
        return
    player = mover(exchange, intent)
    stated = slots.amount(exchange, intent)
    perform(exchange, intent, player, lambda bank: moving.pass_go(bank, player, stated))


def chance(exchange: Exchange, intent: Intent) -> None:
    if exchange.game.phase is Phase.JOINING:
        deck = exchange.edition.decks[cards.CHANCE]
        exchange.say(f"card.{deck[exchange.head.number % len(deck)].id}")
        exchange.say("demo.chance")
        return
    player = mover(exchange, intent)
    bank = perform(exchange, intent, player, lambda bank: cards.draw(bank, player))
    exchange.drop_subject(player)
    for event in bank.events:
        if isinstance(event, events.SentToStreet):
            exchange.set_subject(player, event.street, landed=True)


def ride_train(exchange: Exchange, intent: Intent) -> None:
    player = mover(exchange, intent)
    bank = perform(exchange, intent, player, lambda bank: moving.ride_train(bank, player))
    ride = next(event for event in bank.events if isinstance(event, events.Rode))
    street_reports.describe_landing(exchange, player, ride.street)


def get_out_of_jail(exchange: Exchange, intent: Intent) -> None:
    player = mover(exchange, intent)
    perform(exchange, intent, player, lambda bank: jail.get_out(bank, player))


def use_jail_card(exchange: Exchange, intent: Intent) -> None:
    player = mover(exchange, intent)
    perform(exchange, intent, player, lambda bank: jail.use_card(bank, player))


def surrender(exchange: Exchange, intent: Intent) -> None:
    debts, last = exchange.game.debts, exchange.head.last
    if not debts:
        raise Refusal("selling.no_gifts")
    player = slots.actor(exchange, intent, debts[0].player)
    creditor = debt.owed_by(exchange.bank, player).creditor
    street = slots.street(exchange, intent, "ask.street", player)
    perform(
        exchange,
        intent,
        player,
        lambda bank: debt.surrender(bank, player, street),
        follows=last is not None and player in last.debtors,
        street=street,
        creditor=creditor,
    )


def sell(exchange: Exchange, intent: Intent) -> None:
    raise Refusal("selling.no_sales")


def pay(exchange: Exchange, intent: Intent) -> None:
    subject = exchange.subject_for(intent.value("player") or exchange.speaker)
    owner = exchange.game.owner_of(subject.street) if subject and subject.landed else None
    if owner is None or owner != intent.value("owner"):
        raise Refusal("selling.no_payments")
    pay_rent(exchange, Intent("PayRentOn", intent.slots, intent.unsure))  # "pay Cat", on having landed on her street


def mover(exchange: Exchange, intent: Intent, on_street: bool = False) -> str:
    """Whose move it is. Nobody is asked anything if no move can be made."""
    bank = exchange.bank
    bank.require_playing()
    bank.require_no_auction()
    subject = slots.subject_of(exchange, intent, None) if on_street else None
    player = slots.actor(exchange, intent, subject.player if subject else None)
    bank.require_free(player)
    return player
