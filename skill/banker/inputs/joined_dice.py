"""Two dice that a recogniser has written as one number: "rolled three four" may arrive as 34."""

import re

from skill.banker.dialogue.exchange import Exchange
from skill.language.intents import Intent, IntentName, Trait
from skill.language.slots import Mention, Slot

HIGHEST_TOTAL = 12


def separate(exchange: Exchange, intent: Intent) -> None:
    """Put right a roll that no two dice add up to, if its digits are two dice."""
    if exchange.edition.options.dice != 2:
        return
    if dice := _dice_in(exchange, intent, "roll"):
        intent.slots["roll"] = _number(sum(dice))
    if intent.name is IntentName.ROLL and intent.slots.keys() & {"amount", "die", "die_two"} == {"amount", "die_two"}:
        intent.slots["die"], intent.unsure = intent.slots.pop("amount"), True  # one die was taken for the total
    total, first_die, second_die = intent.value("amount"), intent.value("die"), intent.value("die_two")
    if total and first_die and second_die and int(total) != int(first_die) + int(second_die):
        intent.unsure = True
    if not intent.name.has(Trait.ROLLS) or "die_two" in intent.slots:
        return
    if intent.name is not IntentName.ROLL:  # "double three" as 33
        first, second = _digits(intent.slots.get("amount")) or (0, 1)
        if first == second:
            intent.slots["amount"] = _number(first if intent.name is IntentName.ROLL_DOUBLE else first + second)
    elif dice := _dice_in(exchange, intent, "die") or _dice_in(exchange, intent, "amount"):
        intent.slots.pop("amount", None)
        intent.slots["die"], intent.slots["die_two"] = map(_number, dice)


def is_beyond_a_total(amount: Mention) -> bool:
    return bool(amount.ids) and int(amount.ids[0]) > HIGHEST_TOTAL


def _dice_in(exchange: Exchange, intent: Intent, slot: Slot) -> tuple[int, int] | None:
    dice = _digits(intent.slots.get(slot))
    if dice is None or dice[0] > 1:
        return dice
    # Eleven and twelve are totals. Thirteen may be a slip in adding up, so only a speaker's is even asked about.
    if 10 + dice[1] <= HIGHEST_TOTAL or not exchange.incoming.smart_speaker:
        return None
    intent.unsure = True
    return dice


def _digits(mention: Mention | None) -> tuple[int, int] | None:
    """Only of a number that is written in digits: "thirty-four" is no pair of dice."""
    found = re.fullmatch(r"(?:\D+ )?([1-6])([1-6])", mention.heard) if mention else None
    return (int(found[1]), int(found[2])) if found else None


def _number(value: int) -> Mention:
    return Mention(str(value), (str(value),))
