"""The buttons for just what a player can do now. Each is tried against the rules, which also gives its price."""

from msgspec.structs import replace

from skill.banker.dialogue.exchange import Exchange
from skill.banker.screens.offers import answers, deals, deeds, movement, setup, table, under_way
from skill.banker.screens.offers.offer import Choice, Offers
from skill.rules.game import Phase


def offers_for(exchange: Exchange) -> list[Choice]:
    """The buttons for the seat that the device acts for. Without a seat, only those for the whole table."""
    offers = Offers(exchange)
    player = exchange.game.players.get(offers.player)
    if exchange.incoming.seat is not None and player is None:
        return []
    answers.questions(offers)
    if player and exchange.game.phase is Phase.PLAYING and not (player.bankrupt or player.computer):
        deals.counter_offer(offers)
        answers.auction(offers)
        answers.debt(offers)
        answers.choice(offers)
        movement.turn(offers)
        deeds.deeds(offers)
        deeds.trades(offers)
        deals.deals(offers)
        deeds.payments(offers)
    if exchange.incoming.smart_speaker:
        setup.setting_up(offers)
    table.table(offers)
    under_way.under_way(offers)
    return offers.choices


def offers_as(exchange: Exchange, player: str | None) -> list[Choice]:
    """The buttons that this device would have if it acted for that player."""
    request = replace(exchange.incoming.request, player=player)
    return offers_for(Exchange(exchange.table, request, exchange.incoming.key, exchange.timing.now))
