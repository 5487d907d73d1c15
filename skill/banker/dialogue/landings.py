"""Where each player has just landed. A reported landing fixes its rent, whatever the owner builds before it is paid."""

from typing import NamedTuple

from skill.banker.dialogue.exchange import Exchange
from skill.ledger.formats import Landing
from skill.rules import events, favours, rent
from skill.rules.rent import Rate

LASTS_MS = 300_000
ANYONE = ""  # the key of a landing whose player nobody has named
# After one of these, a player who is on the same street has landed there anew.
MOVING_ON = (
    events.PassedGo | events.LandedOnGo | events.Rolled | events.Rode | events.Drew | events.SentToJail
    | events.TollPaid | events.Bought | events.RentPaid | events.Owes | events.FellShort | events.LandedFree
)  # fmt: skip


class Bill(NamedTuple):
    street: str
    rent: int
    is_paid: bool


def note(exchange: Exchange, player: str | None, street: str) -> None:
    """Keep the rent as it stands, unless this landing has been told of already."""
    bank = exchange.bank
    if bank.is_for_sale(street):
        exchange.talk.landings.pop(player or ANYONE, None)
    elif rate_for(exchange, player, street) is None:
        rate = rent.NOTHING if rent.excuse(bank, player, street) else rent.rate(bank, street)
        exchange.talk.landings[player or ANYONE] = Landing(street, exchange.timing.now, rate)


def follow(exchange: Exchange, happened: list[events.Event]) -> None:
    """Bring the landings up to date with a move."""
    landings, covered = exchange.talk.landings, ANYONE
    for event in happened:
        if isinstance(event, MOVING_ON):
            landings.pop(event.player, None)
            landings.pop(ANYONE, None)
        if isinstance(event, events.RentPaid):
            landings[event.player] = Landing(event.street, exchange.timing.now, (event.rent, event.basis), event.owner)
        elif isinstance(event, events.RentReturned):
            landings.pop(event.player, None)
        elif isinstance(event, events.Reversed) and event.rent_on:  # or the owner could give that rent back again
            for player in [each for each, at in landings.items() if at.paid_to and at.street == event.rent_on]:
                del landings[player]
        elif isinstance(event, events.RentCovered):
            covered = event.owner
        elif isinstance(event, events.RentWaived):
            landing = last(exchange, event.player)
            if landing and exchange.game.owner_of(landing.street) == event.owner:
                landing.rate = rent.NOTHING
    if covered:  # so that nobody makes good the same rent again
        landings.pop(covered, None)


def last(exchange: Exchange, player: str | None) -> Landing | None:
    landing = exchange.talk.landings.get(player or ANYONE) or exchange.talk.landings.get(ANYONE)
    return landing if landing and exchange.timing.now - landing.at <= LASTS_MS else None


def rate_for(exchange: Exchange, player: str | None, street: str) -> Rate | None:
    """The rent that the player's landing on this street has fixed, if it is still to be paid."""
    landing = last(exchange, player)
    return landing.rate if landing and landing.street == street and not landing.paid_to else None


def due(exchange: Exchange, player: str, street: str, roll: int = 0, factor: int = 1) -> int:
    """What the player would really pay, after any favour. `factor` is that of a paper card."""
    full = rent.due(exchange.bank, player, street, roll, rate_for(exchange, player, street), factor)[0]
    return favours.eased(favours.held(exchange.bank, player, street), full)


def bill(exchange: Exchange, player: str, helper: str) -> Bill | None:
    """The rent that a player has just paid a third player, or is about to."""
    landing = last(exchange, player) if player in exchange.talk.landings else None
    if landing is None or (landing.paid_to or exchange.game.owner_of(landing.street)) in (None, player, helper):
        return None
    if landing.paid_to:
        return Bill(landing.street, landing.rate[0], is_paid=True)
    amount = due(exchange, player, landing.street)
    return Bill(landing.street, amount, is_paid=False) if amount else None
