"""Answers to questions about streets. They change nothing, so a name that is only close needs no confirming."""

from skill.banker import slots
from skill.banker.exchange import Exchange
from skill.language.intents import Intent
from skill.rules import building, streets


def describe(exchange: Exchange, intent: Intent) -> None:
    bank = exchange.bank
    for street in _streets(exchange, intent):
        price, rent = exchange.edition.streets[street].price, streets.rent_of(bank, street)
        if owner := exchange.game.owner_of(street):
            key = f"street.owned.{bank.building_on(street)}"
            exchange.say(key, street=street, owner=owner, price=price, rent=rent)
        else:
            exchange.say("street.for_sale", street=street, price=price, rent=rent)


def rent(exchange: Exchange, intent: Intent) -> None:
    bank = exchange.bank
    for street in _streets(exchange, intent):
        rents = exchange.edition.streets[street].rents
        key = f"street.rent.{bank.building_on(street)}"
        exchange.say(key, street=street, rent=rents[0], house=rents[1], hotel=rents[-1])


def building_cost(exchange: Exchange, intent: Intent) -> None:
    street = exchange.edition.streets[_streets(exchange, intent)[0]]
    hotel = street.hotel_level * street.house_cost
    exchange.say("street.building_cost", street=street.id, house=street.house_cost, hotel=hotel)


def landed(exchange: Exchange, intent: Intent) -> None:
    exchange.bank.require_playing()
    player = slots.named_player(exchange, intent, "player") or exchange.speaker
    street = slots.street(exchange, intent, "ask.street", player)
    describe_landing(exchange, player, street)
    if exchange.game.owner_of(street) != player or player is None:
        exchange.invite("invite.choice")


def describe_landing(exchange: Exchange, player: str | None, street: str) -> None:
    exchange.set_subject(player, street, landed=True)
    owner = exchange.game.owner_of(street)
    if owner is None:
        exchange.say("landing.for_sale", street=street, price=exchange.edition.streets[street].price)
    elif owner == player:
        exchange.say("landing.own", street=street)
    else:
        exchange.say("landing.owned", street=street, owner=owner, rent=streets.rent_of(exchange.bank, street))


def holdings(exchange: Exchange, intent: Intent) -> None:
    player = slots.whom(exchange, intent)
    exchange.bank.require_seated(player)
    _list_holdings(exchange, player)


def all_holdings(exchange: Exchange, intent: Intent) -> None:
    if not exchange.game.deeds:
        exchange.say("street.all_for_sale", count=len(exchange.edition.streets))
        return
    for player in exchange.game.players:
        _list_holdings(exchange, player)


def for_sale(exchange: Exchange, intent: Intent) -> None:
    left = exchange.bank.streets_of(None)
    if not exchange.game.deeds:
        exchange.say("street.all_for_sale", count=len(left))
    else:
        exchange.say("street.left" if left else "street.none_left", streets=left)


def where_to_build(exchange: Exchange, intent: Intent) -> None:
    bank = exchange.bank
    bank.require_playing()
    player = slots.whom(exchange, intent)
    bank.require_seated(player)
    sites = building.sites(bank, player)
    if sites:
        exchange.say("build.sites", player=player, streets=sites)
    else:
        exchange.say("build.nowhere", player=player)
    if sites and not (exchange.game.houses and exchange.game.hotels):
        supply(exchange, intent)


def supply(exchange: Exchange, intent: Intent) -> None:
    exchange.say("build.supply", houses=exchange.game.houses, hotels=exchange.game.hotels)


def _streets(exchange: Exchange, intent: Intent) -> tuple[str, ...]:
    found = slots.streets(exchange, intent, "ask.street", None)
    subject = exchange.subject_for(exchange.presser)
    if len(found) == 1 and not (subject and subject.street == found[0]):
        exchange.set_subject(exchange.presser, found[0], landed=False)
    return found


def _list_holdings(exchange: Exchange, player: str) -> None:
    bank = exchange.bank
    items = [exchange.word(f"item.{bank.building_on(street)}", street=street) for street in bank.streets_of(player)]
    exchange.say("street.holdings" if items else "street.no_holdings", player=player, items=items)
