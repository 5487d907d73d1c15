"""Two clauses in a row that are one move: "I landed on Income Tax, I pay two hundred"."""

from collections.abc import Iterator

from skill.banker.dialogue import subjects
from skill.banker.dialogue.exchange import Exchange
from skill.banker.handlers import dice
from skill.banker.handlers.paper_cards import RAISED_RENTS
from skill.banker.inputs import dispatch
from skill.language.intents import Intent, Trait
from skill.language.intents import IntentName as Name
from skill.language.slots import PROPERTY_SLOTS, Mention

PAYING = {Name.PAY_FOR, Name.PAY, Name.PAY_FEE}
BARE_PAYMENTS = {Name.COLLECT, Name.PAY, Name.PAY_FEE, Name.TRANSFER}
HOUSES = (Name.BUILD_HOUSE, Name.BUILD_HOUSES)
# Each move, with the vaguer ones that can be the same thing in other words.
VAGUER: dict[Name, set[Name]] = {
    Name.BUY: {Name.LANDED, *PAYING},
    Name.AUCTION_OFF: {Name.LANDED, Name.PASS},
    Name.COLLECT_RENT: {Name.LANDED, Name.TRANSFER, Name.COLLECT},
    Name.PAY_RENT_ON: {Name.LANDED, Name.TRANSFER, Name.COLLECT_RENT, *PAYING},
    Name.PAY_DOUBLE_RENT: {Name.LANDED, Name.PAY_RENT_ON, Name.TRANSFER, *PAYING},
    Name.PAY_TENFOLD_RENT: {Name.LANDED, Name.PAY_RENT_ON, Name.TRANSFER, *PAYING},
    Name.PAY_FOR: {Name.LANDED},
    Name.PAY_PERCENT: {Name.LANDED},
    Name.PASS_GO: {Name.COLLECT},
    **{building: {Name.BUILD} for building in (*HOUSES, Name.BUILD_HOTEL)},
    Name.LANDED: {Name.COLLECT, *PAYING},
    Name.ROLLED_DOUBLE: {Name.GET_OUT_OF_JAIL},
    Name.ROLL_DOUBLE: {Name.GET_OUT_OF_JAIL, Name.ROLLED_DOUBLE},
    Name.ROLL: {Name.ROLLED_DOUBLE},
    Name.USE_JAIL_CARD: {Name.GET_OUT_OF_JAIL},
    Name.PAY_FINE: {Name.GET_OUT_OF_JAIL, *PAYING},
    Name.GET_OUT_OF_JAIL: PAYING,
}
SPACES = {"go": Name.PASS_GO, "chance": Name.CHANCE, "community-chest": Name.COMMUNITY_CHEST}
SPACES |= {"train-ride": Name.TRAIN_RIDE, "go-to-jail": Name.GO_TO_JAIL}
ON_CARDS = {Name.COLLECT, Name.COLLECT_FROM_EACH, Name.PAY_FEE, Name.PAY, Name.PAY_EACH, Name.PAY_REPAIRS}
ON_CARDS |= {Name.GO_TO_JAIL, Name.KEEP_JAIL_CARD, Name.PASS_GO}
# In guided play a roll does these by itself.
AFTER_A_ROLL = {Name.LANDED, Name.PAY_RENT_ON, *SPACES.values()}
HOUSE_SALES = (Name.SELL_HOUSE, Name.SELL_HOUSES)


def as_one(exchange: Exchange, first: Intent, second: Intent) -> Iterator[Intent]:
    """The single moves that the two may be, if the rules then agree with every name and amount in them."""
    one, other = _kind(first), _kind(second)
    if not _are_one_players(first, second, exchange.presser):
        return
    if first.name.has(Trait.ROLLS):
        yield from _after_a_roll(exchange, first, second)
    if one is Name.LANDED and "property" in first.slots and second.name.has(Trait.ROLLS) and not exchange.game.guided:
        yield from _after_a_roll(exchange, second, first)
    if _is_a_flourish(exchange, first, second):
        yield first
    if one in (Name.CHANCE, Name.COMMUNITY_CHEST) and other in ON_CARDS and exchange.edition.options.paper_cards:
        yield _with_player_of(first, second)  # the family has drawn its own card, and reads it out
    if one is Name.GO_TO_NEAREST and other in RAISED_RENTS and exchange.game.guided:
        yield first  # the rest of the card, which guided play charges by itself
    if one in HOUSES and other in HOUSES and "property" in second.slots and "property" not in first.slots:
        yield _with_player_of(first, second)  # "two houses, one on Baltic and…"
    if any({one, other} <= set(kind) for kind in (HOUSES, HOUSE_SALES)) and (
        both := _houses_together(exchange, first, second)
    ):
        yield both
    if other in BARE_PAYMENTS and first.name.is_command and _only_names_its_money(exchange, first, second):
        yield first
    named = {slot: mention for slot, mention in second.slots.items() if mention.ids}
    twice = [(first.slots[slot].ids, named[slot].ids) for slot in named.keys() & first.slots.keys()]
    if any(before and set(before).isdisjoint(now) for before, now in twice):
        return
    slots = second.slots | first.slots | named
    if "space" in slots and "property" in slots:
        return
    if {one, other} == {Name.PAY, Name.TRANSFER} and "owner" in slots:
        other = one
    if one is other or other in VAGUER.get(one, ()):
        is_street = one is Name.LANDED and other is not one and "space" not in slots
        yield Intent(Name.PAY_FOR if is_street else first.name, slots, first.unsure and second.unsure)
    elif one in VAGUER.get(other, ()):
        yield Intent(second.name, slots, second.unsure)
    elif (one, other) == (Name.LANDED, Name.TRANSFER):
        yield Intent(Name.PAY_RENT_ON, slots, second.unsure)


def _is_a_flourish(exchange: Exchange, payment: Intent, second: Intent) -> bool:
    """Whether "take it" or "pay up" is about the money just named, since no street is being spoken of."""
    if second.name not in (Name.BUY, Name.COLLECT_RENT) or any(mention.ids for mention in second.slots.values()):
        return False
    is_paying_in = _kind(payment) is not Name.COLLECT
    return (
        (payment.name in BARE_PAYMENTS or _kind(payment) is Name.COLLECT)
        and is_paying_in == (second.name is Name.BUY)
        and subjects.current(exchange, exchange.speaker) is None
    )


def _only_names_its_money(exchange: Exchange, move: Intent, payment: Intent) -> bool:
    """Whether a payment is just what the move pays anyway: "I passed GO, pay me", "mortgage it, and give me 30"."""
    if not payment.slots.keys() <= {"amount"} or move.name in BARE_PAYMENTS:
        return False
    tried, player = exchange.rehearsal(), move.value("player") or exchange.speaker
    dispatch.in_turn(tried, [Intent(move.name, dict(move.slots))])
    if player not in exchange.game.players or player not in tried.game.players:
        return False
    gain = tried.bank.cash(player) - exchange.bank.cash(player)
    return bool(gain) and payment.value("amount") in (None, str(gain if _kind(payment) is Name.COLLECT else -gain))


def _are_one_players(first: Intent, second: Intent, speaker: str | None) -> bool:
    """A second clause that names nobody goes on about the same player, and an owner may speak of a visitor."""
    if "player" not in second.slots or second.slots["player"].fit == "third" or second.name is Name.COLLECT_RENT:
        return True
    if speaker is None and "player" not in first.slots and first.name is second.name is Name.PASS:
        return True  # "too much for me, Dog's out"
    return (first.value("player") or speaker) == (second.value("player") or speaker)


def _kind(move: Intent) -> Name:
    if move.name is Name.COLLECT_FROM_BANK:
        return Name.COLLECT
    return SPACES.get(move.value("space") or "", move.name) if move.name is Name.LANDED else move.name


def _with_player_of(first: Intent, second: Intent) -> Intent:
    move = Intent(second.name, dict(second.slots), second.unsure)
    if "player" in first.slots and ("player" not in move.slots or move.slots["player"].fit == "third"):
        move.slots["player"] = first.slots["player"]
    return move


def _after_a_roll(exchange: Exchange, roll: Intent, move: Intent) -> Iterator[Intent]:
    if exchange.game.guided:
        if move.name in AFTER_A_ROLL:
            yield roll
    elif "roll" in move.name.slots and not dice.earns_bonus(exchange, roll) and (total := dice.as_total(roll)):
        told = _with_player_of(roll, move)
        told.slots.setdefault("roll", total)  # a utility's rent needs it
        yield told


def _houses_together(exchange: Exchange, first: Intent, second: Intent) -> Intent | None:
    """Houses go up and down evenly, so "three on Boardwalk and two on Park Place" is legal only as one move."""
    earlier = [first.value(slot) or "" for slot in PROPERTY_SLOTS if slot in first.slots]
    street, bank = second.value("property"), exchange.bank
    if not (street and earlier and all(earlier)) or "property_two" in second.slots or street in earlier:
        return None
    counts = [int(first.value("amount") or len(earlier)), int(second.value("amount") or 1)]
    if counts == [1, 1] or len(earlier) == len(PROPERTY_SLOTS) or sum(counts) > bank.options.houses:
        return None
    # For a sale, levels count downward, so that the same sums serve.
    name, sign = (Name.SELL_HOUSES, -1) if first.name in HOUSE_SALES else (Name.BUILD_HOUSES, 1)
    levels = {each: sign * bank.level(each) for each in earlier}
    for _ in range(counts[0]):
        levels[min(levels, key=levels.__getitem__)] += 1
    levels[street] = sign * bank.level(street) + counts[1]
    if max(levels.values()) - min(levels.values()) > 1:
        return None
    both = _with_player_of(first, Intent(name, unsure=first.unsure or second.unsure))
    both.settle("amount", str(sum(counts)))
    highest_first = sorted(levels, key=levels.__getitem__, reverse=True)
    both.slots |= {
        slot: Mention(street, (street,)) for slot, street in zip(PROPERTY_SLOTS, highest_first, strict=False)
    }
    return both
