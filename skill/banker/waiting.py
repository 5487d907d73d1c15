"""What the banker is waiting to hear, and from whom."""

from skill.banker.exchange import Exchange
from skill.language.intents import Intent
from skill.ledger.formats import Question, Timer
from skill.rules import auction
from skill.rules.game import Debt, Phase


def open_questions(exchange: Exchange) -> list[Question]:
    """The newest first, and then the debts, which stay open until they are settled."""
    return [
        *reversed(exchange.talk.questions),
        *(debt_question(exchange, debt) for debt in exchange.game.debts),
    ]


def answerable(exchange: Exchange) -> list[Question]:
    """Those that the speaker may answer. Where no device or button tells who that is, any."""
    who = exchange.presser
    return [
        question
        for question in open_questions(exchange)
        if who is None or question.for_anyone or who in (question.player, question.asker) or _is_nobodys(question)
    ]


def own_question(exchange: Exchange) -> Question | None:
    return next((question for question in answerable(exchange) if not question.quiet), None)


def debt_question(exchange: Exchange, debt: Debt) -> Question:
    intent = Intent("Surrender")
    intent.settle("player", debt.player)
    text = exchange.word("ask.debt", player=debt.player, creditor=debt.creditor)
    return Question("slot", intent, text, "property", forced=True, player=debt.player)


def ask(exchange: Exchange, question: Question) -> None:
    question.player = question.intent.value("player") if question.slot != "player" else None
    question.asker = exchange.presser
    question.player = question.player or question.asker
    question.asked_at = exchange.now
    question.slow = exchange.slow or question.kind == "approve"
    drop_questions(exchange, question.asker or question.player)
    exchange.talk.questions.append(question)
    exchange.prompt = question.text
    exchange.outcome = "not_understood" if question.quiet else "asked"
    exchange.sound = "ping"


def drop_questions(exchange: Exchange, player: str | None) -> None:
    """A new command replaces the player's own question, and one that nobody has owned up to."""
    exchange.talk.questions = [
        question
        for question in exchange.talk.questions
        if not (_is_nobodys(question) or (player and player in (question.player, question.asker)))
    ]


def forget(exchange: Exchange, question: Question) -> None:
    exchange.talk.questions = [other for other in exchange.talk.questions if other is not question]


def keep_listening(exchange: Exchange) -> None:
    """A smart speaker hears only after a question, so it is asked whatever is still open."""
    game, bank = exchange.game, exchange.bank
    asked = [question for question in open_questions(exchange) if not question.quiet]
    if asked:
        exchange.prompt = asked[0].text
    elif game.auction:
        if bidder := auction.next_bidder(bank):
            exchange.prompt = exchange.word("ask.bid", player=bidder, amount=auction.next_bid(bank))
            exchange.talk.timer = Timer(exchange.now, slow=True)
    elif game.phase is Phase.JOINING:
        if bank.has_quorum:
            exchange.invite("invite.start")
        else:
            free = [token for token in exchange.edition.tokens if token not in game.players]
            exchange.prompt = exchange.word("ask.more_players" if game.players else "ask.players", either=free)
    elif exchange.outcome == "not_understood":
        exchange.invite("invite.again")


def _is_nobodys(question: Question) -> bool:
    return question.player is None and question.asker is None
