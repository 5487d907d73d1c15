"""What things are worth to a computer player, and to the banker when it is asked about a trade."""

from skill.rules import selling
from skill.rules.bank import Bank
from skill.rules.events import Bundle

SET_FACTOR = 3  # a street that completes a set, against its price
BLOCK_FACTOR = 2  # one that keeps a set from someone else


def reserve(bank: Bank) -> int:
    """Cash to keep for rents."""
    return bank.options.salary


def value(bank: Bank, player: str, street: str) -> int:
    """What having a street is worth to a player, whoever has it now."""
    deed, deeds = bank.edition.streets[street], bank.game.deeds
    price = _price(bank, street)
    if deed.rent_by != "buildings":
        return price
    owner = None  # of all the rest of its set
    for other in bank.edition.colours[deed.colour]:
        if other != street:
            if other not in deeds or owner not in (None, deeds[other].owner):
                return price
            owner = deeds[other].owner
    return price * (SET_FACTOR if player == owner else BLOCK_FACTOR)


def bid_limit(bank: Bank, player: str, lot: str) -> int:
    if lot not in bank.edition.streets:
        return min(bank.cash(player) - reserve(bank), reserve(bank))
    worth = value(bank, player, lot)
    keep = reserve(bank) // 2 if worth == bank.edition.streets[lot].price else 0
    return min(worth, bank.cash(player) - keep)


def accepts(bank: Bank, player: str, gives: Bundle, gets: Bundle) -> bool:
    """Whether a trade is at least even, and leaves enough cash. A computer gives no favours, and counts none."""

    def total(bundle: Bundle) -> int:
        streets = sum(value(bank, player, street) for street in bundle.streets)
        return streets + bundle.cash + bundle.jail_cards * bank.options.jail_fine

    affordable = gives.cash <= gets.cash or bank.cash(player) - gives.cash >= reserve(bank) // 2
    # A street is valued by its neighbours, so two of a colour cannot be valued on opposite sides.
    colours = [{bank.edition.streets[street].colour for street in side.streets} for side in (gives, gets)]
    return not gives.favour and affordable and colours[0].isdisjoint(colours[1]) and total(gets) >= total(gives)


def face_value(bank: Bank, bundle: Bundle) -> int:
    streets = sum(_price(bank, street) for street in bundle.streets)
    return streets + bundle.cash + bundle.jail_cards * bank.options.jail_fine


def sets_completed(bank: Bank, player: str, gets: Bundle, gives: Bundle) -> dict[str, int]:
    """The colours that a trade would complete for a player, each with what that adds to its streets' face value."""
    held = {*bank.streets_of(player), *gets.streets}.difference(gives.streets)
    added: dict[str, int] = {}
    for deed in map(bank.edition.streets.__getitem__, gets.streets):
        if deed.rent_by == "buildings" and held.issuperset(bank.edition.colours[deed.colour]):
            added[deed.colour] = added.get(deed.colour, 0) + (SET_FACTOR - 1) * _price(bank, deed.id)
    return added


def rents_raised(bank: Bank, player: str, gets: Bundle, gives: Bundle) -> dict[tuple[str, ...], int]:
    """The railroads or utilities that a trade would bring together, with what that adds: the new ones' price again."""
    before = set(bank.streets_of(player))
    after = before.union(gets.streets).difference(gives.streets)
    added = {}
    for group in bank.edition.colours.values():
        held = tuple(filter(after.__contains__, group))
        gained = len(held) - max(1, len(before.intersection(group)))
        if gained > 0 and bank.edition.streets[held[0]].rent_by != "buildings":
            added[held] = sum([_price(bank, street) for street in held if street not in before][:gained])
    return added


def _price(bank: Bank, street: str) -> int:
    return bank.edition.streets[street].price - (
        selling.mortgage_value(bank, street) if bank.is_mortgaged(street) else 0
    )
