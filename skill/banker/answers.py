"""Fitting an answer to the question that it belongs to."""

from msgspec.structs import replace

from skill.banker import auctioneer, waiting
from skill.banker.builders import BUILDINGS
from skill.banker.exchange import Exchange
from skill.language.intents import SLOTS, Intent, Mention
from skill.ledger.formats import Question
from skill.rules.game import Phase
from skill.rules.refusal import Refusal

ORDINALS = {"First": 0, "Second": 1}


def resume(exchange: Exchange, intent: Intent) -> tuple[Question, Intent] | None:
    """The question that these words answer, if any, and its command as they complete it."""
    for question in waiting.answerable(exchange):
        if completed := _complete(exchange, question, intent):
            return question, completed
    return None


def fill(question: Question, mention: Mention) -> Intent:
    narrowed = tuple(choice for choice in question.choices if choice in mention.ids)
    if narrowed and (len(mention.ids) > 1 or mention.fit == "unsure"):
        mention = replace(mention, ids=narrowed)
    intent = question.intent
    # Someone who corrects one word of a confirming question has heard the rest.
    unsure = intent.unsure and question.kind == "slot"
    return replace(intent, slots=intent.slots | {str(question.slot): mention}, unsure=unsure)


def unprompted(exchange: Exchange, intent: Intent) -> Intent:
    """What an answer's words mean when no question is waiting for them."""
    game, slots = exchange.game, intent.slots
    called = auctioneer.called(exchange)
    passing = intent.name == "No" and game.auction and exchange.presser
    if intent.name in ("Yes", "No") and (called or passing) and not intent.unsure:
        return Intent("Pass" if intent.name == "No" else "Bid")
    if intent.name in ("Yes", "No") and exchange.slow and game.phase is Phase.JOINING and exchange.bank.has_quorum:
        return Intent("Start")
    if "amount" in slots and game.auction:
        return Intent("Bid", slots, intent.unsure)
    if "property" in slots and slots["property"].fit in ("sure", "elsewhere"):
        return Intent("WhoOwns", {"property": slots["property"]})
    if "player" in slots and slots["player"].fit == "sure" and not intent.unsure:
        late = game.phase is not Phase.JOINING and intent.value("player") not in game.players
        return Intent("IAm", slots, unsure=late)
    return Intent("Idle" if intent.name in ("Yes", "No") else "Unclear")


def _complete(exchange: Exchange, question: Question, answer: Intent) -> Intent | None:
    if question.kind != "slot" and answer.name == "Yes" and not answer.unsure:
        return _agreed(exchange, question)
    if answer.name == "No" and not question.forced:
        return Intent("Declined")
    if question.slot == "building":
        same_street = answer.name in BUILDINGS and not answer.slots.keys() - {"player"}
        own = answer.value("player") in (None, question.player)
        return Intent(answer.name, question.intent.slots, question.intent.unsure) if same_street and own else None
    if answer.name in ORDINALS and len(question.choices) > ORDINALS[answer.name]:
        choice = question.choices[ORDINALS[answer.name]]
        return fill(question, Mention(choice, (choice,)))
    if answer.name == "Both" and question.choices and question.intent.name in ("Build", *BUILDINGS):
        everywhere = replace(question.intent, slots=dict(question.intent.slots))
        everywhere.settle("amount", str(len(question.choices)))
        return everywhere
    if answer.name == "Me" and question.slot == "player" and exchange.presser:
        return fill(question, Mention(exchange.presser, (exchange.presser,)))
    if question.slot and (answer.name == "Answer" or (answer.name == "IAm" and len(answer.slots) == 1)):
        return _named(exchange, question, answer)
    return None


def _named(exchange: Exchange, question: Question, answer: Intent) -> Intent | None:
    kind = SLOTS[str(question.slot)]
    for slot, mention in reversed(answer.slots.items()):  # in "not Baltic, Oriental" the last one counts
        if SLOTS[slot] != kind:
            # "Virginia" may be a player or a street, and a platform's guess at which knows nothing of the question.
            mention = exchange.vocabulary.written(kind, mention.heard)
            if mention.fit != "sure" or (answer.name == "IAm" and kind != "player"):
                continue
        elif mention.fit == "pronoun" and not exchange.subject_for(question.player):
            continue
        return fill(question, replace(mention, fit="unsure") if answer.unsure and mention.fit == "sure" else mention)
    return None


def _agreed(exchange: Exchange, question: Question) -> Intent:
    if question.kind == "approve" and exchange.seat and exchange.seat == question.asker:
        raise Refusal("buttons.own_approval")
    return replace(question.intent, confirmed=True, approved=question.for_anyone)
