"""Paying and collecting rent."""

from skill.banker.dialogue import approvals, landings, slots, subjects
from skill.banker.dialogue.exchange import Exchange
from skill.banker.dialogue.slots import mover
from skill.banker.dialogue.transactions import perform
from skill.banker.handlers import dice, helping, street_reports
from skill.banker.handlers.buying import buy
from skill.banker.handlers.jail import leave_jail
from skill.banker.handlers.registry import handles
from skill.language.intents import Intent, IntentName
from skill.language.slots import Mention
from skill.ledger.formats import Question
from skill.play import reported_moves
from skill.rules import favours, loans, rent
from skill.rules.bank import Bank
from skill.rules.refusal import Refusal

RENT_FACTORS = {IntentName.PAY_DOUBLE_RENT: 2, IntentName.PAY_TENFOLD_RENT: 10}  # from a paper card
MOST_LISTED = 4  # streets, in a question


@handles(IntentName.PAY_RENT_ON, IntentName.PAY_DOUBLE_RENT, IntentName.PAY_TENFOLD_RENT)
def pay_rent(exchange: Exchange, intent: Intent) -> None:
    if _may_be_for_another(exchange, intent):
        helping.pay_debt(exchange, intent.as_a(IntentName.PAY_DEBT, unsure=True))
        return
    _let_payer_agree(exchange, intent)
    player = mover(exchange, intent, on_street=True)
    reported_moves.require_own_turns(exchange.bank, player)
    street = _rented_street(exchange, intent, player)
    owner, fixed = intent.value("owner"), landings.rate_for(exchange, player, street)
    stated, factor = slots.amount(exchange, intent), RENT_FACTORS.get(intent.name, 1)
    if intent.name is IntentName.PAY_RENT_ON and _is_another_rent(exchange, player, street, stated):
        del intent.slots["amount"]
        street_reports.describe_landing(exchange, player, street)
        raise slots.Ask(Question("confirm", intent, exchange.word("ask.pay_rent_for", player=player)))
    roll: Mention | None = None
    if exchange.edition.streets[street].rent_by == "dice" and not favours.is_free(exchange.bank, player, street):
        rent.require_due(exchange.bank, player, street, fixed)
        roll = intent.slots.get("roll")
        if roll is None or roll.fit == "unknown":
            raise slots.ask_for(exchange, intent, "roll", "ask.roll")

    def move(bank: Bank) -> None:
        reported_moves.pay_rent(
            bank, player, street, dice.total_in(bank, roll) if roll else None, owner, stated, factor, fixed
        )

    perform(exchange, intent, player, move, street=street)
    subjects.drop(exchange, player)


@handles(IntentName.PAY_FOR)
def pay_for(exchange: Exchange, intent: Intent) -> None:
    player, game = mover(exchange, intent, on_street=True), exchange.game
    is_stuck = game.turn and game.turn.player == player and game.players[player].in_jail and not game.is_waiting
    if is_stuck and not any(mention.ids for slot, mention in intent.slots.items() if slot != "player"):
        leave_jail(exchange, intent.as_a(IntentName.PAY_FINE))  # "I'll pay"
        return
    street = None if "owner" in intent.slots else slots.street(exchange, intent, "ask.street", player)
    if street is None or exchange.game.owner_of(street):
        pay_rent(exchange, intent.as_a(IntentName.PAY_RENT_ON))
    else:
        states_price = intent.value("amount") == str(exchange.edition.streets[street].price)
        buy(exchange, intent.as_a(IntentName.BUY, unsure=not states_price))


@handles(IntentName.COLLECT_RENT)
def collect_rent(exchange: Exchange, intent: Intent) -> None:
    """Take an owner's request for rent. Who pays is whoever was named, or has just landed there."""
    exchange.bank.require_playing()
    street = intent.value("property")
    owner = slots.named_player(exchange, intent, "owner") or exchange.presser
    if owner and not (street and intent.value("player")):
        if street in exchange.edition.streets and exchange.game.owner_of(street) != owner:
            raise Refusal("selling.not_yours", player=owner, street=street)
        intent.settle("owner", owner)
    payment = intent.as_a(IntentName.PAY_RENT_ON)
    if "player" not in intent.slots or intent.slots["player"].fit == "pronoun":
        payer = _visitor(exchange, owner, street)
        if payer is None:
            raise slots.ask_for(exchange, payment, "player", "ask.payer")
        payment.settle("player", payer)
    pay_rent(exchange, payment)


def offer_to_pay(exchange: Exchange, intent: Intent, player: str | None, street: str) -> None:
    """A player is only said to be on another's street. Unless the owner says so, ask whether to pay."""
    payment = intent.as_a(IntentName.PAY_RENT_ON)
    payment.settle("property", street)
    if player:
        payment.settle("player", player)
    by_dice = exchange.edition.streets[street].rent_by == "dice"
    if player and (exchange.presser == exchange.game.owner_of(street) or (by_dice and "roll" in intent.slots)):
        pay_rent(exchange, payment)
    else:
        street_reports.describe_landing(exchange, player, street)
        key = "ask.land_free" if favours.is_free(exchange.bank, player, street) else "ask.pay_rent_for"
        text = exchange.varied.say(key, player=player) if player else exchange.varied.say("ask.pay_rent")
        raise slots.Ask(Question("confirm", payment, text))


def _may_be_for_another(exchange: Exchange, intent: Intent) -> bool:
    """Whether "I'll pay Ben's rent" means the one that Ben has yet to pay a third player."""
    payer, named = intent.value("player") or exchange.speaker, intent.value("owner")
    if not (payer and named and loans.has_deals(exchange.bank)) or intent.slots.keys() - {"player", "owner"}:
        return False
    own, bill = landings.last(exchange, payer), landings.bill(exchange, named, payer)
    if own and not own.paid_to:
        return False
    debt = exchange.game.debt_of(named)
    return debt.creditor != payer if debt else bill is not None and not bill.is_paid


def _is_another_rent(exchange: Exchange, player: str, street: str, stated: int | None) -> bool:
    """Whether an amount is on the deed but not what is due, as when a player forgets that a set doubles it."""
    bank, deed = exchange.bank, exchange.edition.streets[street]
    if stated not in deed.rents or deed.rent_by == "dice" or exchange.game.owner_of(street) is None:
        return False
    full = rent.due(bank, player, street, 0, landings.rate_for(exchange, player, street))[0]
    return not rent.excuse(bank, player, street) and stated not in (full, landings.due(exchange, player, street))


def _visitor(exchange: Exchange, owner: str | None, street: str | None) -> str | None:
    """Who can be on the owner's street: the player who has just landed there, or the only other one."""
    subject = subjects.current(exchange, None)
    if subject and subject.landed and subject.player not in (None, owner):
        is_owners = owner is not None and exchange.game.owner_of(subject.street) == owner
        if subject.street == street if street else is_owners:
            return subject.player
    others = [player for player in exchange.bank.remaining if player != owner]
    return others[0] if len(others) == 1 else None


def _let_payer_agree(exchange: Exchange, intent: Intent) -> None:
    """An owner's own phone cannot take the rent, but it can ask the payer for it."""
    seat, payer, street = exchange.incoming.seat, intent.value("player"), intent.value("property")
    if not (seat and payer and payer != seat and payer in exchange.game.players) or intent.approved:
        return
    if intent.value("owner") == seat or (street and exchange.game.owner_of(street) == seat):
        street = _rented_street(exchange, intent, payer)
        rent.require_due(exchange.bank, payer, street, landings.rate_for(exchange, payer, street))
        landings.note(exchange, payer, street)
        approvals.ask_another_seat(exchange, intent, "confirm.PayRentOn", [payer], player=payer, street=street)


def _rented_street(exchange: Exchange, intent: Intent, player: str) -> str:
    """The street that was named, or else the one that the owner and the amount leave."""
    bank, named = exchange.bank, intent.slots.get("owner")
    if named and named.fit == "third" and (intent.value("property") or subjects.current(exchange, player)):
        del intent.slots["owner"]  # "pay him": the street says who that is
    owner, stated, roll = slots.named_player(exchange, intent, "owner"), intent.value("amount"), intent.value("roll")

    def is_theirs(street: str) -> bool:
        return exchange.game.owner_of(street) not in (None, player) and owner in (None, exchange.game.owner_of(street))

    def costs_that(street: str) -> bool:
        return is_theirs(street) and stated == str(landings.due(exchange, player, street, int(roll or 0)))

    mention, subject = intent.slots.get("property"), subjects.current(exchange, player)
    if mention and mention.fit != "pronoun":
        fits = costs_that if any(map(costs_that, set(mention.ids) & exchange.edition.streets.keys())) else is_theirs
        return slots.street(exchange, intent, "ask.rent", player, fits=fits)
    if subject and (is_theirs(subject.street) or (owner is None and (mention or subject.landed))):
        intent.settle("property", subject.street)
        return subject.street
    theirs = [street for street in exchange.edition.streets if is_theirs(street) and not bank.is_mortgaged(street)]
    left = tuple(filter(costs_that, theirs)) or (tuple(theirs) if owner else ())
    if not 0 < len(left) <= MOST_LISTED:
        raise slots.ask_for(exchange, intent, "property", "ask.rent")
    intent.slots["property"] = Mention("", left, "sure" if owner else "unsure")
    return slots.street(exchange, intent, "ask.rent", player)
