"""Rent (V19, J2, C4-C7, C29)."""

from skill.rules import debt, favours, luck
from skill.rules.bank import Bank
from skill.rules.events import Basis, Excuse, LandedFree, NoRent, RentHalved, RentPaid, RolledForRent
from skill.rules.refusal import Refusal

Rate = tuple[int, Basis]
NOTHING: Rate = (0, "bare")


def pay(
    bank: Bank,
    player: str,
    street: str,
    roll: int = 0,
    payee: str | None = None,
    stated: int | None = None,
    fixed: Rate | None = None,
) -> None:
    """Pay rent on a player's word. `payee` and `stated` are the owner and the rent that they named, if any.

    `fixed` is the rate when they landed, which holds whatever the owner has built, sold or mortgaged since.
    """
    owner = require_due(bank, player, street, fixed)
    rent, basis = due(bank, player, street, roll, fixed)
    if payee not in (None, owner) or stated not in (
        None,
        rent,
        favours.eased(favours.held(bank, player, street), rent),
    ):
        raise Refusal("rent.misstated", street=street, owner=owner, rent=rent)
    _collect(bank, player, street, rent, basis)


def require_due(bank: Bank, player: str, street: str, fixed: Rate | None = None) -> str:
    """Refuse unless the player owes rent on the street, and give its owner."""
    bank.require_free(player)
    owner = bank.game.owner_of(street)
    if owner is None:
        raise Refusal("rent.unowned", street=street)
    reason = excuse(bank, player, street)
    if reason and (reason == "own" or fixed in (None, NOTHING)):
        raise Refusal(f"rent.{reason}", player=player, street=street, owner=owner)
    if fixed == NOTHING:
        raise Refusal("rent.none_then", player=player, street=street)
    return owner


def charge(bank: Bank, player: str, street: str, roll: int = 0) -> None:
    """Charge whatever landing on an owned street costs, which may be nothing."""
    if reason := excuse(bank, player, street):
        bank.record(NoRent(player, street, reason))
        bank.game.players[player].rent_card = None
    else:
        rent, basis = due(bank, player, street, roll)
        _collect(bank, player, street, rent, basis)


def throw(bank: Bank) -> int:
    """Roll the dice that set a utility's rent, for a player who leaves that to the banker."""
    total = luck.throw(bank.game, bank.options.dice)[0]
    bank.record(RolledForRent(total))
    return total


def excuse(bank: Bank, player: str | None, street: str) -> Excuse | None:
    deed = bank.game.deeds[street]
    if deed.owner == player:
        return "own"
    if deed.mortgaged:
        return "mortgaged"
    return "jailed" if not bank.options.rent_in_jail and bank.game.players[deed.owner].in_jail else None


def due(bank: Bank, player: str, street: str, roll: int, fixed: Rate | None = None, factor: int = 1) -> Rate:
    """The rent for one landing, before any favour. `factor` is that of a card which the bank has not heard of yet."""
    rent, basis = fixed or rate(bank, street)
    card = bank.game.players[player].rent_card
    if factor == 1 and card and card[0] == bank.edition.streets[street].colour:
        factor = card[1]
    if factor > 1:
        return factor * (roll * bank.edition.theme.scale if basis == "dice" else rent), "card"
    return (rent * roll if basis == "dice" else rent), basis


def rate(bank: Bank, street_id: str) -> Rate:
    """The rent as things stand. Where the dice set it, this is what the roll is multiplied by."""
    street, deed = bank.edition.streets[street_id], bank.game.deeds.get(street_id)
    if street.rent_by != "buildings":
        owned = bank.streets_of(deed.owner) if deed else (street_id,)
        count = sum(map(owned.__contains__, bank.edition.colours[street.colour]))
        return street.rents[count - 1], street.rent_by
    if deed is None:
        return street.rents[0], "bare"
    if deed.level:
        return (
            (street.rents[-1], "hotel")
            if deed.level == bank.options.hotel_level
            else (street.rents[deed.level], "house")
        )
    if bank.options.set_doubles_rent and street.colour in bank.holding(deed.owner).sets:
        return street.rents[0] * 2, "set"
    return street.rents[0], "bare"


def _collect(bank: Bank, player: str, street: str, rent: int, basis: Basis) -> None:
    owner = bank.game.deeds[street].owner
    favour = favours.held(bank, player, street) if bank.game.favours else None
    if favour:
        bank.record(RentHalved(player, owner) if favour.half else LandedFree(player, owner, street))
        rent, basis = favours.eased(favour, rent), "half"
    if (not favour or favour.half) and debt.charge(bank, player, owner, rent, rent_on=street):
        bank.record(RentPaid(player, owner, street, basis, rent, bank.cash(player)))
    if favour:
        favours.count_landing(bank, favour)
    bank.game.players[player].rent_card = None
