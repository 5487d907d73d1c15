"""What a tap on a screen means: one of the buttons that it was offered, or taking a seat."""

from msgspec.structs import replace

from skill.banker import access
from skill.banker.dialogue.exchange import Exchange
from skill.banker.handlers import auction, seating
from skill.banker.inputs import answers, dispatch, presses
from skill.banker.requests import LATEST_PRESS_MS, LATEST_TAP_MS, BadRequest, Sit, Tap
from skill.banker.screens import panel
from skill.banker.screens.offers import offers_for
from skill.banker.screens.offers.offer import Choice
from skill.language.intents import Intent, IntentName
from skill.ledger import keys
from skill.ledger.errors import NotAllowed
from skill.ledger.formats import Key
from skill.rules.refusal import Refusal


def tap(exchange: Exchange, tapped: Tap) -> None:
    """Carry out a tapped button. The offers are worked out afresh, so one that has changed does nothing."""
    with dispatch.outcomes(exchange):
        choice = next((each for each in offers_for(exchange) if each.offer.id == tapped.offer), None)
        if exchange.incoming.request.age_ms > (LATEST_PRESS_MS if exchange.game.auction else LATEST_TAP_MS):
            raise presses.too_late(exchange.incoming.device, choice.offer.label if choice else None)
        if choice is None or tapped.version not in (None, exchange.head.version):
            raise (
                Refusal("buttons.stale_for", player=exchange.incoming.device)
                if exchange.incoming.device
                else Refusal("buttons.stale")
            )
        intent = _filled_in(choice, tapped, exchange.edition.largest_amount)
        if intent.name is IntentName.WAITING:
            auction.wait_for_bid(exchange, str(intent.value("player")))
        elif choice.question is None:
            dispatch.carry_out(exchange, intent)
        else:
            dispatch.carry_on(exchange, choice.question, answers.complete(exchange, choice.question, intent) or intent)


def sit(exchange: Exchange, wish: Sit) -> None:
    access.check_token(exchange.edition, wish.token)
    if exchange.incoming.seat in exchange.game.players:
        raise NotAllowed(f"This key is for {exchange.incoming.seat}, and cannot take another seat.")
    if (wish.phone is None) == (exchange.incoming.key.invites or exchange.incoming.seat is not None):
        raise NotAllowed("A phone takes a seat with a key of its own, and a shared screen without one.")
    holder = exchange.head.keys.get(wish.phone or "")
    if holder and not (holder is exchange.incoming.key and holder.player):
        raise NotAllowed("That key is in use already.")
    exchange.incoming.seat, exchange.incoming.device = None, wish.token
    with dispatch.outcomes(exchange):
        if wish.phone and wish.token not in panel.open_tokens(exchange):
            raise Refusal("joining.seat_taken", token=wish.token)
        intent = Intent(IntentName.JOIN)
        intent.settle("player", wish.token)
        if wish.name.strip():
            if not (name := exchange.vocabulary.any_name(wish.name)):
                raise Refusal("joining.unusable_name")
            intent.settle("name", name)
        if "name" in intent.slots or wish.token not in exchange.game.players:
            seating.join(exchange, intent)
        elif exchange.game.players[wish.token].name and not wish.phone:
            seating.clear_name(exchange, wish.token)
        else:
            exchange.say("table.has_phone" if wish.phone else "refused.joining.already_in", player=wish.token)
            exchange.draft.outcome = "done"
        exchange.draft.afterword = None  # the screens show how to start
        if wish.phone:
            keys.add(exchange.head, wish.phone, Key(player=wish.token, phone=True))


def _filled_in(choice: Choice, tapped: Tap, largest: int) -> Intent:
    intent, fields = replace(choice.intent, slots=dict(choice.intent.slots)), choice.offer.fields
    if len(tapped.entered) != len(fields):
        raise BadRequest(f"This button has {len(fields)} fields.")
    for field, values in zip(fields, tapped.entered, strict=True):
        if not int(field.required) <= len(values) <= len(field.slots):
            raise BadRequest(f"{field.label}: give {int(field.required)} to {len(field.slots)}.")
        for slot, value in zip(field.slots, values, strict=False):
            if not (value in field.options if field.options else _is_amount(value, largest)):
                raise BadRequest(f"{field.label}: {value[:40]!r} is not on offer.")
            intent.settle(slot, value)
    return intent


def _is_amount(value: str, largest: int) -> bool:
    return value.isascii() and value.isdecimal() and len(value) < 10 and int(value) <= largest
