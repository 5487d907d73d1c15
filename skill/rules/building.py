"""Houses and hotels (V20, V21). Each level costs one house price, and a hotel is a street's top level."""

from skill.rules.bank import Bank
from skill.rules.events import Building, Built
from skill.rules.game import BANK
from skill.rules.refusal import Refusal


def build(bank: Bank, player: str, street: str, building: Building, count: int = 1) -> None:
    require_site(bank, player, street)
    level = _level_after(bank, street, building)
    if count != 1 or level is None:
        raise Refusal("building.one_each", street=street)
    if building == "hotel" and bank.game.hotels == 0:
        raise Refusal("building.no_hotels", count=bank.options.hotels)
    if building == "house" and bank.game.houses == 0:
        raise Refusal("building.no_houses", count=bank.options.houses)
    price = cost(bank, street, building)
    if bank.cash(player) < price:
        raise Refusal("building.short", player=player, price=price, cash=bank.cash(player))
    bank.pay(player, BANK, price)
    _set_level(bank, street, level)
    rent = bank.edition.streets[street].rents[level]
    bank.record(Built(player, street, building, price, rent, bank.cash(player)))


def cost(bank: Bank, street: str, building: Building) -> int:
    level = _level_after(bank, street, building) or bank.level(street)
    return (level - bank.level(street)) * bank.edition.streets[street].house_cost


def require_site(bank: Bank, player: str, street: str) -> None:
    """The player may build something here, money and supply aside."""
    bank.require_free(player)
    if bank.game.owner_of(street) != player:
        raise Refusal("building.not_yours", player=player, street=street)
    if missing := _missing_from_set(bank, player, street):
        raise Refusal("building.no_set", player=player, street=street, streets=missing)
    if bank.building_on(street) == "hotel":
        raise Refusal("building.full", street=street)


def sites(bank: Bank, player: str) -> tuple[str, ...]:
    return tuple(
        street
        for street in bank.streets_of(player)
        if bank.building_on(street) != "hotel" and not _missing_from_set(bank, player, street)
    )


def standing(bank: Bank, street: str) -> tuple[int, int]:
    """The houses and the hotels on a street."""
    return (0, 1) if bank.building_on(street) == "hotel" else (bank.level(street), 0)


def built_in_set(bank: Bank, street: str) -> list[str]:
    return [other for other in bank.edition.set_of(street) if bank.level(other)]


def clear(bank: Bank, street: str) -> None:
    _set_level(bank, street, 0)


def _missing_from_set(bank: Bank, player: str, street: str) -> tuple[str, ...]:
    return tuple(other for other in bank.edition.set_of(street) if bank.game.owner_of(other) != player)


def _level_after(bank: Bank, street: str, building: Building) -> int | None:
    hotel = bank.edition.streets[street].hotel_level
    if building == "hotel":
        return hotel
    return bank.level(street) + 1 if bank.level(street) + 1 < hotel else None


def _set_level(bank: Bank, street: str, level: int) -> None:
    houses_before, hotels_before = standing(bank, street)
    bank.game.deeds[street].level = level
    houses, hotels = standing(bank, street)
    bank.game.houses += houses_before - houses
    bank.game.hotels += hotels_before - hotels
