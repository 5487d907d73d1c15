"""The state that players may see. The seed and the draws stay hidden."""

from skill.banker.exchange import Exchange
from skill.banker.reply import Pending, PlayerState, PropertyState, State
from skill.rules import building
from skill.rules.game import Phase


def state_of(exchange: Exchange) -> State:
    game, bank = exchange.game, exchange.bank
    players = {
        token: PlayerState(player.name, player.cash, None, False, len(player.jail_cards), player.bankrupt, {})
        for token, player in game.players.items()
    }
    for street in exchange.edition.streets:
        if deed := game.deeds.get(street):
            houses, hotels = building.standing(bank, street)
            players[deed.owner].properties[street] = PropertyState(houses, bool(hotels), False)
    return State(
        started=game.phase is not Phase.JOINING,
        over=game.phase is Phase.OVER,
        winners=game.winners,
        pot=0,
        turn=None,
        players=players,
        pending=pending_of(exchange),
    )


def pending_of(exchange: Exchange) -> Pending | None:
    game = exchange.game
    if auction := game.auction:
        leader, amount = (auction.top.player, auction.top.amount) if auction.top else (None, 0)
        return Pending("auction", leader, auction.street, amount, _seconds_until(exchange, exchange.timer_ends()))
    if game.debts:
        return Pending("debt", game.debts[0].player, None, game.debts[0].amount, None)
    for question in reversed(exchange.talk.questions):
        if not question.quiet:
            street = question.intent.value("property")
            ends_in = _seconds_until(exchange, exchange.question_ends(question))
            return Pending("question", question.player, street, None, ends_in)
    return None


def _seconds_until(exchange: Exchange, moment: int | None) -> float | None:
    return None if moment is None else max(0, moment - exchange.now) / 1000
