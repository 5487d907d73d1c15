"""The commands to build, which may leave out what to build or name a whole colour."""

from skill.banker import slots
from skill.banker.exchange import Exchange
from skill.banker.moves import mover
from skill.banker.transactions import perform
from skill.language.intents import Intent
from skill.rules import building
from skill.rules.bank import Bank
from skill.rules.events import Building
from skill.rules.refusal import Refusal

BUILDINGS: dict[str, Building] = {
    "BuildHouse": "house",
    "BuildHouses": "house",
    "BuildHotel": "hotel",
    "BuildHotels": "hotel",
}
PLURAL = ("BuildHouses", "BuildHotels")


def build(exchange: Exchange, intent: Intent) -> None:
    kind = BUILDINGS[intent.name]
    player = _builder(exchange, intent)
    count = slots.amount(exchange, intent)
    sites = slots.streets(exchange, intent, "ask.build", player)
    if "wanted" in intent.slots:
        sites = tuple(dict.fromkeys(sites + slots.streets(exchange, intent, "ask.build", player, "wanted")))
    elif not (count == len(sites) or (count is None and intent.name in PLURAL)):
        sites = (slots.street(exchange, intent, "ask.build", player),)
    each = 1 if count is None else count // len(sites)

    def move(bank: Bank) -> None:
        for street in sites:
            building.build(bank, player, street, kind, each)

    perform(exchange, intent, player, move, streets=sites)


def build_something(exchange: Exchange, intent: Intent) -> None:
    player = _builder(exchange, intent)
    sites = slots.streets(exchange, intent, "ask.build", player)
    if slots.amount(exchange, intent) != len(sites):
        sites = (slots.street(exchange, intent, "ask.build", player),)
    bank = exchange.bank
    building.require_site(bank, player, sites[0])
    house, hotel = (building.cost(bank, sites[0], kind) for kind in ("house", "hotel"))
    if not house:
        build(exchange, Intent("BuildHotel", intent.slots, unsure=True))
        return
    raise slots.ask_for(exchange, intent, "building", "ask.building", streets=sites, house=house, hotel=hotel)


def _builder(exchange: Exchange, intent: Intent) -> str:
    player = mover(exchange, intent, on_street=True)
    if "property" not in intent.slots and not building.sites(exchange.bank, player):
        raise Refusal("building.nowhere", player=player)
    return player
