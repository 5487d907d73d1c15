"""The state that players may see. The seed and the draws stay hidden."""

from typing import Literal

from skill.banker.dialogue import hands_free
from skill.banker.dialogue.exchange import Exchange
from skill.banker.reply import Payment, Pending, PlayerState, PropertyState, Reply, State
from skill.ledger.formats import Question
from skill.rules import building, journal
from skill.rules.game import Phase


def standing(exchange: Exchange) -> Reply:
    """The table as it stands, with nothing said."""
    floor = exchange.floor.player if exchange.floor else None
    return Reply(
        "answered",
        "",
        exchange.head.version,
        state_of(exchange),
        None,
        None,
        floor,
        hushed_for=exchange.timing.hushed_for(),
        answer_for=hands_free.answer_for(exchange),
        called_for=hands_free.called_for(exchange),
    )


def state_of(exchange: Exchange) -> State:
    game, bank = exchange.game, exchange.bank
    players = {
        token: PlayerState(
            name=player.name,
            cash=player.cash,
            position=player.position if game.guided else None,
            in_jail=player.in_jail,
            jail_cards=len(player.jail_cards),
            bankrupt=player.bankrupt,
            computer=player.computer,
            properties={},
            seat=player.seat,
        )
        for token, player in game.players.items()
    }
    for street in exchange.edition.streets:
        if deed := game.deeds.get(street):
            houses, hotels = building.standing(bank, street) if deed.level else (0, 0)
            players[deed.owner].properties[street] = PropertyState(houses, bool(hotels), deed.mortgaged)
    return State(
        edition=exchange.edition.id,
        guided=game.guided,
        rules=exchange.edition.house_rules,
        started=game.phase is not Phase.JOINING,
        over=game.phase is Phase.OVER,
        winners=game.winners,
        pot=game.pot,
        turn=game.turn.player if game.turn else None,
        players=players,
        pending=pending_of(exchange),
        brief=exchange.head.brief,
    )


def payments_of(exchange: Exchange) -> list[Payment]:
    """The money that this request has moved, in order."""
    places = exchange.edition.places
    return [
        Payment(paid.payer, paid.payee, paid.amount, next(filter(places.__contains__, line.places), None))
        for line in journal.lines_of(exchange.table.events)
        for paid in line.payments
        if paid.amount
    ]


def pending_of(exchange: Exchange) -> Pending | None:
    game = exchange.game
    asked = [question for question in exchange.talk.questions if not question.quiet]
    if auction := game.auction:
        leader, amount = (auction.top.player, auction.top.amount) if auction.top else (None, 0)
        street = auction.lot if auction.lot in exchange.edition.streets else None
        return Pending("auction", leader, street, amount, exchange.timing.seconds_until(exchange.timing.timer_ends()))
    if offer := _newest_offer(exchange):
        return _asked(exchange, "offer", offer)
    if game.debts:
        return Pending("debt", game.debts[0].player, game.debts[0].buys, game.debts[0].amount, None)
    for player, choice in game.choices.items():
        street = choice.streets[0] if len(choice.streets) == 1 else None
        price = exchange.edition.streets[street].price if street and choice.kind == "buy" else None
        return Pending("question", player, street, price, None)
    return _asked(exchange, "question", asked[-1]) if asked else None


def streets_offered(exchange: Exchange) -> list[str]:
    offer = None if exchange.game.auction else _newest_offer(exchange)
    return [street for side in offer.terms for street in side.streets] if offer and offer.terms else []


def _newest_offer(exchange: Exchange) -> Question | None:
    return next((each for each in reversed(exchange.talk.questions) if each.kind == "offer" and not each.quiet), None)


def _asked(exchange: Exchange, kind: Literal["question", "offer"], question: Question) -> Pending:
    intent = question.intent
    named = (intent.value("property"), intent.value("wanted"))
    street = next((each for each in named if each in exchange.edition.streets), None)
    amount = intent.value("amount") or intent.value("amount_two") if kind == "offer" else None
    ends_in = exchange.timing.seconds_until(exchange.timing.question_ends(question))
    return Pending(kind, question.player, street, int(amount) if amount else None, ends_in)
