"""Selling streets and buildings back to the bank."""

from typing import Literal

from skill.banker.dialogue import slots
from skill.banker.dialogue.exchange import Exchange
from skill.banker.dialogue.transactions import perform
from skill.banker.handlers.registry import handles
from skill.language.intents import Intent, IntentName
from skill.language.slots import PROPERTY_SLOTS, Mention
from skill.rules import selling
from skill.rules.bank import Bank
from skill.rules.events import Building

# The kind of building that each command names, and how many.
SALES: dict[IntentName, tuple[Building | None, Literal["one", "some", "all"]]] = {
    IntentName.SELL_BUILDING: (None, "one"),
    IntentName.SELL_BUILDINGS: (None, "some"),
    IntentName.SELL_ALL_BUILDINGS: (None, "all"),
    IntentName.SELL_HOUSE: ("house", "one"),
    IntentName.SELL_HOUSES: ("house", "some"),
    IntentName.SELL_ALL_HOUSES: ("house", "all"),
    IntentName.SELL_HOTEL: ("hotel", "one"),
    IntentName.SELL_HOTELS: ("hotel", "some"),
    IntentName.SELL_ALL_HOTELS: ("hotel", "all"),
}


def sell_street(exchange: Exchange, intent: Intent) -> None:
    selling.require_option(exchange.edition.options.sells_streets, "selling.no_streets")
    player = slots.seated_actor(exchange, intent)
    if "property" not in intent.slots and len(owned := exchange.bank.streets_of(player)) == 1:
        intent.settle("property", owned[0])
        intent.unsure = True
    streets = slots.own_streets(exchange, intent, player, "ask.sell")

    def move(bank: Bank) -> None:
        for street in streets:
            selling.sell_street(bank, player, street)

    perform(exchange, intent, player, move, streets=streets)


@handles(*SALES)
def sell_buildings(exchange: Exchange, intent: Intent) -> None:
    if intent.name is IntentName.SELL_ALL_BUILDINGS and exchange.edition.options.sells_streets:  # "sell everything"
        sell_street(exchange, intent.as_a(IntentName.SELL))
        return
    selling.require_option(exchange.edition.options.sells_buildings, "selling.no_buildings")
    player = slots.seated_actor(exchange, intent)
    if "property" not in intent.slots:
        built = {
            exchange.edition.set_of(street)
            for street in exchange.bank.streets_of(player)
            if exchange.bank.level(street)
        }
        if len(built) != 1:
            raise slots.ask_for(exchange, intent, "property", "ask.build")
        intent.slots["property"] = Mention("", built.pop())
    streets = slots.streets(exchange, intent, "ask.build", player)
    colour = exchange.edition.set_of(streets[0])
    if streets != colour:
        named = filter(intent.slots.__contains__, PROPERTY_SLOTS)
        streets = tuple(dict.fromkeys(slots.street(exchange, intent, "ask.build", player, slot) for slot in named))
    kind, how_many = SALES[intent.name]
    count: int | None = 1
    if how_many == "all":
        streets, count = colour, None  # they come down evenly, so all of one street's means all of the set's
        intent.unsure |= len(slots.streets(exchange, intent, "ask.build", player)) < len(colour)
    elif how_many == "some" or "amount" in intent.slots or "property_two" in intent.slots:
        count = slots.amount(exchange, intent) if "amount" in intent.slots else len(streets)

    def move(bank: Bank) -> None:
        selling.sell_buildings(bank, player, streets, count, kind)

    perform(exchange, intent, player, move, streets=streets)
