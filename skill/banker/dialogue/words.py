"""Understanding an utterance at a table, without holding that table's lock."""

from typing import TYPE_CHECKING

from skill.banker.dialogue.exchange import Exchange
from skill.language.clauses import Clause
from skill.language.intents import STATEMENTS, IntentName, Trait
from skill.language.slots import DICE_SLOTS, SlotKind
from skill.rules.game import Phase

if TYPE_CHECKING:
    from skill.language.understanding.setting_up import Asked


def clauses_in(exchange: Exchange, text: str, expecting: SlotKind | None = None) -> list[Clause]:
    """`expecting` is the kind of name that the banker has just asked for. A retry gets the same objects."""
    language, edition, names = exchange.language, exchange.edition, exchange.names
    unlikely, is_setting_up = unlikely_now(exchange), exchange.game.phase is Phase.JOINING
    asked = _asked_before_a_game(exchange, expecting) if is_setting_up else None
    last_numbers = _last_numbers(exchange)

    def work() -> list[Clause]:
        # Imported here: an ordinary request from Alexa does not need the matcher, and Lambda pays for every import.
        from skill.language.understanding.setting_up import with_cues
        from skill.language.understanding.slips import denial_in, has_second_thoughts, slip_in
        from skill.language.understanding.understand import read_clauses

        vocabulary = exchange.vocabulary
        utterance = vocabulary.read(text)
        slip = None if IntentName.ANSWER in unlikely else slip_in(utterance, language)
        meant = slip.meant if slip and slip.mistaken not in last_numbers else text
        clauses = read_clauses(meant, vocabulary, expecting, unlikely)
        denial = denial_in(utterance, language)
        corrects = denial is not None and denial.mistaken in last_numbers
        if denial and corrects and _is_a_roll(undenied := read_clauses(denial.meant, vocabulary, expecting, unlikely)):
            clauses = undenied
        if corrects or (meant == text and has_second_thoughts(utterance, language)):
            clauses = [clauses[0]._replace(has_second_thoughts=True), *clauses[1:]]
        return with_cues(clauses, text, vocabulary, asked) if is_setting_up else clauses

    key = (text, expecting, unlikely, is_setting_up, asked, last_numbers, language, edition.key, *names.items())
    return exchange.table.without_lock(key, work)


def _is_a_roll(clauses: list[Clause]) -> bool:
    return clauses[-1].readings[0].intent.name.has(Trait.ROLLS)


def _last_numbers(exchange: Exchange) -> frozenset[int]:
    """Those of the last move and the open questions, and the sum of any dice. "Seven, no, eight" may correct them."""
    last, found = exchange.head.last, set[int]()
    for move in (*(last.moves if last else ()), *(question.intent for question in exchange.talk.questions)):
        numbers = [int(each) for slot in DICE_SLOTS if (each := move.value(slot)) and each.isdecimal()]
        found |= {*numbers, sum(numbers)}
    return frozenset(found)


def _asked_before_a_game(exchange: Exchange, expecting: SlotKind | None) -> "Asked | None":
    if expecting == "box":
        return "box"
    if exchange.talk.questions:
        return None
    return "turns" if exchange.game.to_ask else "players"


def unlikely_now(exchange: Exchange) -> tuple[IntentName, ...]:
    """The intents that make little sense just now. Words that fit one of their templates may well mean another."""
    game = exchange.game
    is_haggling = any(question.kind == "offer" for question in exchange.talk.questions)
    unlikely = [IntentName.BUY, IntentName.TRADE] if game.auction else []
    unlikely += [] if game.auction or is_haggling else [IntentName.BID, IntentName.RAISE_BID]
    unlikely += [IntentName.THANKS, IntentName.NEGATION] if game.is_waiting or exchange.talk.questions else []
    if game.phase is Phase.PLAYING:
        unlikely += [IntentName.ADD_RULE, IntentName.JOIN] if game.under_way else []
        unlikely += STATEMENTS
        unlikely += [] if game.guided else [IntentName.RELOCATE]
        unlikely += [] if game.is_waiting or exchange.talk.questions or game.turn else [IntentName.ANSWER]
        unlikely += [] if any(each.slot == "player" for each in exchange.talk.questions) else [IntentName.ME]
    return tuple(unlikely)
