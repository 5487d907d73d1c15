"""Fitting an answer to the question that it belongs to."""

from msgspec.structs import replace

from skill.banker.dialogue import approvals, count_along, proposals, questions, subjects
from skill.banker.dialogue.exchange import Exchange
from skill.banker.handlers import auction, dice
from skill.banker.handlers.building import BUILDINGS
from skill.banker.inputs import joined_dice
from skill.language.intents import Intent, IntentName
from skill.language.slots import EVERY_LANDING, SLOTS, Mention
from skill.ledger.formats import Question
from skill.rules.game import Phase
from skill.rules.refusal import Refusal

ORDINALS = {IntentName.FIRST: 0, IntentName.SECOND: 1}
YES = (IntentName.YES, IntentName.ACCEPT)
NO = (IntentName.NO, IntentName.REJECT)


def resume(exchange: Exchange, intent: Intent) -> tuple[Question, Intent] | None:
    """Find the question that these words answer, and give it with its completed command."""
    for question in questions.answerable(exchange):
        if completed := complete(exchange, question, intent):
            if exchange.incoming.doubting and intent.name in NO and (question.forced or question.kind == "offer"):
                return None  # this no could not be taken back, so the question is put again
            return question, replace(
                completed, unsure=True, confirmed=False
            ) if exchange.incoming.doubting else completed
    return None


def fill(question: Question, mention: Mention) -> Intent:
    """The question's command, with the answer in the slot that was asked for."""
    assert question.slot
    narrowed = tuple(choice for choice in question.choices if choice in mention.ids)
    if narrowed and (len(mention.ids) > 1 or mention.fit == "unsure"):
        mention = replace(mention, ids=narrowed)
    intent = question.intent
    # Someone who corrects one word of a confirming question has heard the rest.
    unsure = intent.unsure and question.kind == "slot"
    return replace(intent, slots=intent.slots | {question.slot: mention}, unsure=unsure)


def unprompted(exchange: Exchange, intent: Intent) -> Intent:
    """What an answer's words mean when no question is waiting for them."""
    game, slots = exchange.game, intent.slots
    joining = game.phase is Phase.JOINING
    if intent.name in YES + NO and not intent.unsure:
        if auction.called(exchange) or (intent.name in NO and game.auction and exchange.presser):
            return Intent(IntentName.PASS if intent.name in NO else IntentName.BID, slots)
        if exchange.incoming.smart_speaker and joining and exchange.bank.has_quorum:
            return Intent(IntentName.START)
        if auction.is_on_offer(exchange):
            return Intent(IntentName.PASS) if intent.name in NO else Intent(IntentName.BUY, unsure=True)
    if intent.name is IntentName.NOW_HAVE and game.phase is Phase.TAKING_OVER:
        return intent.as_a(IntentName.HAS_CASH)
    if intent.name in (*YES, *NO, IntentName.DUNNO, IntentName.NOW_HAVE):
        return Intent(IntentName.IDLE)
    if "amount" in slots and game.phase is Phase.PLAYING and (game.auction or game.turn):
        if game.auction:
            return intent.as_a(IntentName.BID)
        return intent.as_a(IntentName.ROLL, unsure=joined_dice.is_beyond_a_total(slots["amount"]))
    if counter := proposals.as_counter_offer(exchange, intent):
        return counter
    if "box" in slots and joining:
        return Intent(IntentName.CHOOSE_BOX, slots, intent.unsure)
    if "space" in slots and not joining:
        return Intent(IntentName.LANDED, slots, unsure=True)
    if "property" in slots and slots["property"].fit in ("sure", "elsewhere"):
        return Intent(IntentName.WHO_OWNS, {"property": slots["property"]})
    if "player" in slots and slots["player"].fit == "sure" and not intent.unsure:
        late = game.phase is not Phase.JOINING and intent.value("player") not in game.players
        return Intent(IntentName.I_AM, slots, unsure=late)
    return Intent(IntentName.UNCLEAR)


def complete(exchange: Exchange, question: Question, answer: Intent) -> Intent | None:
    """The command that an answer makes of a question, or None if it does not answer that one."""
    named = answer.value("player") if answer.name in YES + NO else None
    if named and named != question.player:
        return None
    if question.kind != "slot" and answer.name in YES and not answer.unsure:
        return _agreed(exchange, question, named)
    if question.intent.name is IntentName.RAISE and question.choices and answer.name in YES and not answer.unsure:
        return fill(question, Mention("", question.choices))  # the debtor's last place
    if question.kind == "confirm" and not (question.for_anyone or question.forced):
        if _echoes(question.intent, answer):
            return _agreed(exchange, question, None)
        if (question.intent.name, answer.name) == (IntentName.BUY, IntentName.PASS) and not answer.slots:
            answer = Intent(IntentName.NO)
    if question.kind == "offer" and _is_about_the_offer(exchange, question, answer):
        if answer.name is IntentName.BUY:
            return _agreed(exchange, question, None)
        answer = Intent(IntentName.NO)
    if answer.name in NO and (question.kind != "slot" or not question.forced):
        return Intent(question.otherwise, dict(question.intent.slots), confirmed=question.forced)
    if answer.name == IntentName.DUNNO and question.optional:
        return question.intent
    if question.optional and (amount := answer.slots.get("amount")):
        # "I got four" is a roll, unless it is the very answer.
        right = amount.ids == (str(exchange.bank.cash(str(question.player))),)
        if answer.name == IntentName.NOW_HAVE or (
            answer.name == IntentName.ROLL and right and "player" not in answer.slots
        ):
            return fill(question, amount)
        if count_along.is_a_roll(exchange, question, amount):
            return None
    if question.slot == "roll" and (total := dice.as_total(answer)):
        return fill(question, total)
    if question.slot == "building":
        same_street = answer.name in BUILDINGS and not answer.slots.keys() - {"player"}
        own = answer.value("player") in (None, question.player)
        return Intent(answer.name, question.intent.slots, question.intent.unsure) if same_street and own else None
    if answer.name in ORDINALS and len(question.choices) > ORDINALS[answer.name]:
        choice = question.choices[ORDINALS[answer.name]]
        return fill(question, Mention(choice, (choice,)))
    if (
        answer.name == IntentName.BOTH
        and question.choices
        and question.intent.name in (IntentName.BUILD, IntentName.MORTGAGE, IntentName.UNMORTGAGE, *BUILDINGS)
    ):
        everywhere = replace(question.intent, slots=dict(question.intent.slots))
        everywhere.settle("amount", str(len(question.choices)))
        return everywhere
    if answer.name == IntentName.BOTH and question.slot == "landings":  # "all of them"
        return fill(question, Mention(EVERY_LANDING, (EVERY_LANDING,)))
    if answer.name == IntentName.ME and question.slot == "player" and exchange.presser:
        return fill(question, Mention(exchange.presser, (exchange.presser,)))
    bare = (
        (IntentName.I_AM,) if question.forced or question.slot != "property" else (IntentName.I_AM, IntentName.LANDED)
    )
    if question.slot and (answer.name == IntentName.ANSWER or (answer.name in bare and len(answer.slots) == 1)):
        return _named(exchange, question, answer)
    return None


def _echoes(command: Intent, answer: Intent) -> bool:
    """Whether the answer repeats the command's verb, as "buy it" does, which counts as a yes."""
    same = answer.name == command.name or (
        answer.name == IntentName.PAY_FOR and command.name.startswith(IntentName.PAY)
    )
    return same and not answer.unsure and all(mention.fit == "pronoun" for mention in answer.slots.values())


def _is_about_the_offer(exchange: Exchange, offer: Question, answer: Intent) -> bool:
    """Whether "I'll take it" or "pass" answers a trade offer, as it does unless a street has come up since."""
    if answer.name not in (IntentName.BUY, IntentName.PASS) or answer.unsure or exchange.presser != offer.player:
        return False
    subject = subjects.current(exchange, offer.player)
    has_moved_on = exchange.game.is_waiting or (subject and subject.at >= offer.asked_at)
    return not has_moved_on and all(mention.fit == "pronoun" for mention in answer.slots.values())


def _named(exchange: Exchange, question: Question, answer: Intent) -> Intent | None:
    kind = question.expects
    assert kind
    for slot, mention in reversed(answer.slots.items()):  # in "not Baltic, Oriental" the last one counts
        if SLOTS[slot] != kind:
            # "Virginia" may be a player or a street, and a platform's guess at which knows nothing of the question.
            mention = exchange.vocabulary.written(kind, mention.heard)
            if mention.fit != "sure" or (answer.name == IntentName.I_AM and kind != "player"):
                continue
        elif mention.fit == "pronoun" and not subjects.current(exchange, question.player):
            continue
        return fill(question, replace(mention, fit="unsure") if answer.unsure and mention.fit == "sure" else mention)
    return None


def _agreed(exchange: Exchange, question: Question, named: str | None) -> Intent:
    if refusal := approvals.objection(exchange, question):
        raise refusal
    if question.kind == "offer" and (exchange.incoming.seat or named or exchange.presser) not in (
        None,
        question.player,
    ):
        raise Refusal("trading.not_your_answer", player=str(question.player))
    approved = question.kind == "offer" or (question.for_anyone and not question.forced)
    return replace(question.intent, slots=dict(question.intent.slots), confirmed=True, approved=approved)
