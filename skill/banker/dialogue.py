"""From an intent to its outcome: done, answered, asked about, refused or not understood."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from skill.banker import answers, auctioneer, guide, waiting
from skill.banker.exchange import Exchange
from skill.banker.handlers import ANSWERS, COMMANDS, HANDLERS
from skill.banker.slots import Ask, Unclear
from skill.language.intents import SLOTS, Intent, SlotKind
from skill.ledger.formats import Question
from skill.rules.refusal import Refusal


def hear_all(exchange: Exchange, intent: Intent) -> None:
    """Each sentence of one breath in turn, for as long as each goes through."""
    changed = False
    while True:
        rest, intent.then = intent.then, None
        hear(exchange, intent)
        changed |= exchange.outcome == "done"
        if rest is None:
            break
        if exchange.outcome not in ("done", "answered"):
            exchange.afterword = exchange.word("note.rest")
            break
        if "player" in intent.slots and rest.name not in ("Join", "IAm"):
            rest.slots.setdefault("player", intent.slots["player"])
        if intent.name not in COMMANDS and rest.name in COMMANDS and exchange.lines:
            exchange.lines.pop()  # advice on what to say is moot once it has been said
        intent, exchange.prompt, exchange.outcome = rest, None, "answered"
    if changed and exchange.outcome != "asked":
        exchange.outcome = "done"


def hear(exchange: Exchange, intent: Intent) -> None:
    with outcomes(exchange):
        if answered := answers.resume(exchange, intent):
            _carry_on(exchange, *answered)
            return
        command = answers.unprompted(exchange, intent) if intent.name in ANSWERS else intent
        if command.name in COMMANDS:
            waiting.drop_questions(exchange, exchange.seat or command.value("player") or exchange.speaker)
        HANDLERS[command.name](exchange, command)


def hear_recognised(exchange: Exchange, intent: Intent) -> None:
    """A platform may file a bare answer under any intent that has such a slot."""
    question = _answered_by(exchange, intent)
    if question is None or intent.name == "Answer":
        hear(exchange, intent)
        return
    (mention,) = intent.slots.values()
    answer = answers.fill(question, mention)
    if intent.name in COMMANDS:
        # If the words also make sense as a new command, only the player knows which they were.
        answer.unsure |= intent.name != answer.name and _would_work(exchange, intent)
    else:
        hear(exchange, intent)
        answer.unsure = True
        if answer.name in COMMANDS and not _would_work(exchange, answer):
            return
    with outcomes(exchange):
        _carry_on(exchange, question, answer)


def note_who_was_asked(exchange: Exchange) -> SlotKind | None:
    """Also gives the kind of name that the banker is waiting for."""
    questions = waiting.answerable(exchange)
    insisted = (question.player for question in questions if not question.quiet)
    exchange.asked = next(insisted, None) or auctioneer.called(exchange)
    return SLOTS.get(questions[0].slot or "") if questions else None


@contextmanager
def outcomes(exchange: Exchange) -> Iterator[None]:
    """Words whatever stops a command, and asks about any debt that it ran into."""
    debts = exchange.game.debts
    try:
        yield
    except Ask as ask:
        waiting.ask(exchange, ask.question)
    except Unclear:
        guide.unclear(exchange, Intent("Unclear"))
    except Refusal as refusal:
        exchange.outcome = "refused"
        exchange.say(f"refused.{refusal.reason}", **refusal.details)
        exchange.talk.why = guide.rule(exchange, refusal.topic)
        if refusal.topic in ("debt", "selling"):
            _ask_about_debt(exchange, refusal.reason == "debt.unsettled")
    if exchange.game.debts is not debts and exchange.game.debts != debts:
        _ask_about_debt(exchange, exchange.table.before is not None)


def _carry_on(exchange: Exchange, question: Question, command: Intent) -> None:
    waiting.forget(exchange, question)
    try:
        HANDLERS[command.name](exchange, command)
    except Refusal:
        if question.slot == "wanted":
            # "Pick another street" should not mean starting the trade again.
            exchange.talk.questions.append(replace(question, quiet=True, asked_at=exchange.now))
        raise


def _ask_about_debt(exchange: Exchange, as_outcome: bool) -> None:
    debts = exchange.game.debts
    if debts:
        debt = exchange.game.debt_of(exchange.speaker or "") or debts[0]
        exchange.prompt = waiting.debt_question(exchange, debt).text
        if as_outcome:
            exchange.outcome, exchange.sound = "asked", "ping"


def _answered_by(exchange: Exchange, intent: Intent) -> Question | None:
    """The question that the intent's only slot would answer."""
    if len(intent.slots) != 1 or intent.name in ("Negation", "IAm"):
        return None
    (slot,) = intent.slots
    for question in waiting.answerable(exchange):
        if question.kind == "slot" and not question.quiet and SLOTS.get(question.slot or "") == SLOTS[slot]:
            return question
    return None


def _would_work(exchange: Exchange, intent: Intent) -> bool:
    """A command in doubt is always asked about before it is done, so this changes nothing."""
    said = len(exchange.lines)
    try:
        HANDLERS[intent.name](exchange, replace(intent, slots=dict(intent.slots), unsure=True))
    except Ask as ask:
        return ask.question.kind != "slot"
    except (Refusal, Unclear):
        pass
    del exchange.lines[said:]
    return False
