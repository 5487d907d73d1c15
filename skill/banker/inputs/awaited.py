"""Whether words that do not name the banker are wholly what it waits for: an answer, a bid or a roll."""

from skill.banker.dialogue import hands_free, questions
from skill.banker.dialogue.exchange import Exchange
from skill.banker.dialogue.words import clauses_in
from skill.banker.inputs import answers, dispatch, grounding
from skill.language import address
from skill.language.clauses import Clause
from skill.language.intents import Intent, IntentName, Role, Trait
from skill.rules import auction
from skill.rules.game import Phase
from skill.rules.refusal import Refusal

LEAST_CHANCE = 0.7  # of a clause's readings that fit. No other can then outweigh them enough to be acted on
YES_OR_NO = (*answers.YES, *answers.NO)
BUY_OR_NOT = (IntentName.BUY, IntentName.PASS, IntentName.AUCTION_OFF)
BIDS = (IntentName.BID, IntentName.RAISE_BID, IntentName.PASS)
WAYS_OUT = (IntentName.GET_OUT_OF_JAIL, IntentName.PAY_FINE, IntentName.USE_JAIL_CARD)
PAYING = (IntentName.PAY, IntentName.PAY_FOR)
WAYS_TO_RAISE = (
    IntentName.MORTGAGE,
    IntentName.MORTGAGE_ALL,
    IntentName.SURRENDER,
    *(name for name in IntentName if name.startswith(IntentName.SELL)),
)


def is_awaited(exchange: Exchange, text: str) -> bool:
    """Try the words on a copy of the table. Whatever the banker would have to ask about is not taken."""
    game = exchange.game
    if not (game.turn or game.auction or questions.open_questions(exchange)):
        return False
    words = exchange.vocabulary.read(text)
    if address.is_a_chant(words) or address.eggs_on(words, exchange.language):
        return False
    tried = exchange.rehearsal()
    clauses = clauses_in(tried, text, dispatch.note_who_was_asked(tried))
    likeliest = [clause.readings[0].intent for clause in clauses]
    if _is_chatter(exchange, likeliest, text) or not all(_clause_fits(tried, clause, text) for clause in clauses):
        return False
    fills_a_gap = len(likeliest) == 1 and _fills_a_gap(tried, likeliest[0])
    grounding.hear(tried, clauses)
    return tried.draft.outcome != "not_understood" and (fills_a_gap or not tried.draft.in_doubt)


def _clause_fits(exchange: Exchange, clause: Clause, text: str) -> bool:
    """Its chance may be split between two readings that both fit, as "no, too dear" is between a no and a pass."""
    readings = clause.readings[: 1 if clause.readings[0].chance >= LEAST_CHANCE else 2]
    intents = [intent for _, intent in readings]
    if sum(chance for chance, _ in readings) < LEAST_CHANCE or any(map(hands_free.is_weighty, intents)):
        return False
    return all(_fits(exchange, intent.copy()) and not _is_dice_talk(exchange, intent, text) for intent in intents)


def _fills_a_gap(exchange: Exchange, intent: Intent) -> bool:
    """Whether the words are just the name that was asked for. The request that they complete may still be in doubt."""
    is_clear = intent.name is IntentName.ANSWER and not intent.unsure and "amount" not in intent.slots
    answered = (
        is_clear
        and all(each.fit == "sure" for each in intent.slots.values())
        and answers.resume(exchange, intent.copy())
    )
    return bool(answered and answered[0].kind == "slot")


def _fits(exchange: Exchange, intent: Intent) -> bool:
    """A move that the rules refuse fits only if it was plainly meant. Then it gets their reason."""
    try:
        answered = answers.resume(exchange, intent.copy())
    except Refusal:
        return False
    before, tried = exchange.game, exchange.rehearsal()
    dispatch.hear(tried, intent.copy())
    after, name = tried.game, intent.name
    is_allowed = tried.draft.outcome not in ("refused", "not_understood")
    if answered:
        question = answered[0]
        if hands_free.needs_name(question):
            return name in answers.NO
        return is_allowed or name in YES_OR_NO or (question.kind, question.slot) == ("slot", "player")
    is_number = name is IntentName.ANSWER and intent.slots.keys() - {"player"} == {"amount"}
    if before.auction:
        is_bid = name in BIDS or is_number
        return is_bid and ("player" in intent.slots or (is_allowed and _could_be_bid(exchange, intent)))
    if before.debts and name in WAYS_TO_RAISE:
        return before.debt_of(intent.value("player") or tried.speaker or "") is not None and is_allowed
    if before.choices:
        is_settled = before.choices != after.choices or before.turn != after.turn
        goes_on = name is IntentName.TRADE and any(each.kind == "swap" for each in before.choices.values())
        return name.role is not Role.REMARK and is_allowed and (is_settled or goes_on)
    if before.is_waiting or before.turn is None or before.phase is not Phase.PLAYING:
        return False
    prisoner = before.turn.player
    is_in_jail = before.players[prisoner].in_jail and intent.value("player") in (None, prisoner)
    if is_in_jail and (name in WAYS_OUT or (name in PAYING and not after.players[prisoner].in_jail)):
        return True
    return (is_number or name.has(Trait.ROLLS)) and is_allowed


def _is_chatter(exchange: Exchange, intents: list[Intent], text: str) -> bool:
    """Whether a yes or a no, which could be about anything, says more than an answer does: "no thanks, I'm full"."""
    names = [each.heard for intent in intents for each in intent.slots.values() if each.fit != "pronoun"]
    if any(intent.name not in YES_OR_NO + BUY_OR_NOT or (names and intent.name in BUY_OR_NOT) for intent in intents):
        return False
    return not address.is_only_an_answer(exchange.vocabulary.read(text), exchange.language, names)


def _is_dice_talk(exchange: Exchange, intent: Intent, text: str) -> bool:
    """Whether words that read as a roll are other talk: "roll the dice", "a five, please", "she's only eight"."""
    words, language, game = exchange.vocabulary.read(text), exchange.language, exchange.game
    if intent.name is IntentName.ROLL_FOR_ME:
        return not address.says_for_me(words, language)
    is_roll = intent.name.has(Trait.ROLLS) or (intent.name is IntentName.ANSWER and not game.is_waiting)
    if not is_roll or exchange.talk.questions:
        return False
    names = [each.heard for each in intent.slots.values() if each.fit not in ("pronoun", "third")]
    is_plain = "die_two" in intent.slots or address.is_only_a_roll(words, language, names)
    return not (is_plain and language.style.hearing.pleas.isdisjoint(words.words))


def _could_be_bid(exchange: Exchange, intent: Intent) -> bool:
    """Whether an amount is worth asking whose bid it is."""
    amount, bank = intent.value("amount"), exchange.bank
    if amount is None or intent.name is IntentName.RAISE_BID:
        return True
    return auction.least_bid(bank) <= int(amount) <= max(map(bank.cash, bank.remaining))
