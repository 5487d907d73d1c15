"""Whether a trade looks fair. Asking never makes one."""

from typing import NamedTuple

from skill.banker.dialogue import proposals, slots
from skill.banker.dialogue.exchange import Exchange
from skill.banker.handlers import street_reports
from skill.banker.handlers.registry import handles
from skill.language.intents import Intent, IntentName
from skill.language.replies.narration import describe_bundle
from skill.language.slots import JAIL_CARD, PROPERTY_SLOTS, WANTED_SLOTS, Slot
from skill.ledger.history import History
from skill.play import valuation
from skill.rules import events
from skill.rules.bank import Bank
from skill.rules.events import Bundle
from skill.rules.refusal import Refusal

EVEN = 0.75  # the lesser side of a fair trade is worth at least this much of the greater


class Side(NamedTuple):
    gets: Bundle
    player: str | None  # unless the question leaves that open


@handles(IntentName.JUDGE_TRADE)
def judge_trade(exchange: Exchange, intent: Intent) -> None:
    """Judge the trade that is described, or else the open offer, or else a trade that was the last move."""
    if exchange.edition.options.trading == "never":
        raise Refusal("trading.not_here")
    offer = proposals.open_to(exchange, exchange.presser) or proposals.open_to(exchange, None)
    gives, gets = (
        _bundle(exchange, intent, PROPERTY_SLOTS, "amount"),
        _bundle(exchange, intent, WANTED_SLOTS, "amount_two"),
    )
    if Bundle() not in (gives, gets) and (gives.streets or gets.streets):
        _judge(exchange, exchange.bank, *_described(exchange, intent, gives, gets))
    elif offer and offer.terms:
        offer.asked_at = exchange.timing.now  # there is the verdict to think over
        _judge(exchange, exchange.bank, Side(offer.terms[0], offer.player), Side(offer.terms[1], offer.asker))
    elif offer:
        exchange.say("judge.no_trade")
    elif _judged_last_move(exchange):
        return
    elif street := _on_offer_from_the_bank(exchange):  # "should I take it?"
        asking = Intent(IntentName.PRICE)
        asking.settle("property", street)
        street_reports.describe(exchange, asking)
    else:
        exchange.say("judge.nothing")


def _on_offer_from_the_bank(exchange: Exchange) -> str | None:
    return next((choice.streets[0] for choice in exchange.game.choices.values() if choice.kind == "buy"), None)


def _bundle(exchange: Exchange, intent: Intent, names: tuple[Slot, ...], cash: Slot) -> Bundle:
    filled = [slot for slot in names if slot in intent.slots]
    deeds = [slot for slot in filled if intent.value(slot) != JAIL_CARD]
    streets = dict.fromkeys(slots.street(exchange, intent, "ask.street", None, slot) for slot in deeds)
    return Bundle(tuple(streets), slots.amount(exchange, intent, cash) or 0, len(filled) - len(deeds))


def _described(exchange: Exchange, intent: Intent, gives: Bundle, gets: Bundle) -> tuple[Side, Side]:
    """Each side comes from whoever owns its streets. Cash alone comes from another player who was named or speaks."""
    owners = [exchange.game.owner_of(side.streets[0]) if side.streets else None for side in (gives, gets)]
    named = (intent.value("player"), intent.value("owner"), exchange.presser)
    buyer = next((each for each in named if each in exchange.game.players and each not in owners), None)
    giver, getter = (owner if side.streets else buyer for owner, side in zip(owners, (gives, gets), strict=True))
    return (Side(gives, getter), Side(gets, giver)) if giver != getter else (Side(gives, None), Side(gets, None))


def _judged_last_move(exchange: Exchange) -> bool:
    move = exchange.head.last and History(exchange.table).move(exchange.head.last.entry)
    if not move:
        return False
    for event in move.events:
        if isinstance(event, events.Exchanged):
            gives, gets = event.gives, event.gets
        elif isinstance(event, events.Traded):
            gives, gets = Bundle((event.street,)), Bundle((event.wanted,))
        else:
            continue
        _judge(exchange, Bank(exchange.edition, move.before), Side(gives, event.owner), Side(gets, event.player))
        return True
    return False


def _judge(exchange: Exchange, bank: Bank, one: Side, other: Side) -> None:
    """Weigh what each side gets by its price, and a street that completes a set as a computer player would."""
    sides = (one, other)
    prices = [valuation.face_value(bank, side.gets) for side in sides]
    sets = [
        valuation.sets_completed(bank, side.player, side.gets, rival.gets) if side.player else {}
        for side, rival in (sides, sides[::-1])
    ]
    groups = [
        valuation.rents_raised(bank, side.player, side.gets, rival.gets) if side.player else {}
        for side, rival in (sides, sides[::-1])
    ]
    worths = [prices[at] + sum(sets[at].values()) + sum(groups[at].values()) for at in range(len(sides))]
    better = sides[worths.index(max(worths))]
    if min(worths) >= EVEN * max(worths):
        exchange.say("judge.fair")
    elif better.player:
        exchange.say("judge.better", player=better.player)
    else:
        exchange.say("judge.better_side", gets=describe_bundle(better.gets, exchange.wording))
    exchange.say("judge.prices", amount=prices[0], price=prices[1])
    for side, colours, raised in zip(sides, sets, groups, strict=True):
        for colour in colours:
            exchange.say("judge.set", player=str(side.player), colour=colour)
        for streets in raised:
            exchange.say("judge.group", player=str(side.player), streets=streets)
    if one.gets.favour or other.gets.favour:
        exchange.say("judge.favour")
