"""What a screen shows of a space that was touched: what it has earned, and who can do what there."""

from msgspec import Struct

from skill.banker.dialogue.exchange import Exchange
from skill.banker.requests import BadRequest
from skill.banker.screens.offers import offers_as
from skill.banker.screens.offers.offer import Offer
from skill.editions import schema
from skill.language.intents import IntentName
from skill.ledger import tally

ONE_IS_ENOUGH = (IntentName.AUCTION_OFF, IntentName.TRADE)  # on a deed, whoever starts one


class SeatsOffer(Struct):
    player: str
    offer: Offer


class Deed(Struct):
    earned: int  # in rent, in this game
    moves: list[SeatsOffer]


def deed_of(exchange: Exchange, space: str) -> Deed:
    """A phone gets its own moves. A shared screen gets everyone's, so that nobody has to be picked first."""
    if space not in exchange.edition.places:
        raise BadRequest(f"This board has no space {space[:40]!r}.")
    is_street = space in exchange.edition.streets
    moves: dict[object, SeatsOffer] = {}
    for player in _seats(exchange, space):
        for choice in offers_as(exchange, player):
            offer = choice.offer
            if _belongs(exchange, offer, space):
                is_shared = is_street and offer.intent in ONE_IS_ENOUGH
                key = offer.intent if is_shared else (player, offer.intent, offer.label)
                moves.setdefault(key, SeatsOffer(player, offer))
    seats = list(exchange.game.players)
    earned = tally.rents(exchange.table).get(space, 0) if is_street else 0
    return Deed(earned, sorted(moves.values(), key=lambda move: seats.index(move.player)))


def _seats(exchange: Exchange, space: str) -> list[str]:
    """Those whom the device may act for: first the one that it is acting for, and then the owner."""
    incoming = exchange.incoming
    if incoming.key.invites:
        return []
    if incoming.seat:
        return [incoming.seat]
    likeliest = (incoming.device, exchange.game.owner_of(space))
    return sorted(exchange.game.players, key=lambda player: [player != each for each in likeliest])


def _belongs(exchange: Exchange, offer: Offer, space: str) -> bool:
    edition = exchange.edition
    if offer.intent is IntentName.TRADE:
        is_for_trading = isinstance(edition.spaces[edition.places[space]], schema.Trade)
        return offer.menu != "deal" and (is_for_trading or any(space in field.options for field in offer.fields))
    if offer.intent is IntentName.SELL_ALL_BUILDINGS:
        return space in edition.set_of(str(offer.space))
    return offer.space == space
