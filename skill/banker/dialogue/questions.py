"""What the banker is waiting to hear, and from whom."""

from skill.banker.dialogue import game_questions
from skill.banker.dialogue.exchange import Exchange
from skill.ledger.formats import Question, Timer
from skill.rules import auction
from skill.rules.game import Phase


def open_questions(exchange: Exchange) -> list[Question]:
    """Every open question: the banker's, newest first, and then those that the game itself waits on."""
    return [
        *reversed(exchange.talk.questions),
        *game_questions.of_the_game(exchange),
        *game_questions.of_a_new_table(exchange),
    ]


def answerable(exchange: Exchange) -> list[Question]:
    """The open questions that the speaker may answer. If nothing shows who that is, all of them."""
    who = exchange.presser
    return [
        question
        for question in open_questions(exchange)
        if who is None or question.for_anyone or who in (question.player, question.asker) or _is_nobodys(question)
    ]


def not_overtaken(exchange: Exchange) -> list[Question]:
    """The questions that "undo" or "I changed my mind" may be about: none from before the speaker's own last move."""
    last = exchange.head.last
    moved_at = last.at if last and exchange.presser in last.players else 0
    return [question for question in answerable(exchange) if question.asked_at >= moved_at]


def own_question(exchange: Exchange) -> Question | None:
    return next((question for question in answerable(exchange) if not question.quiet), None)


def ask(exchange: Exchange, question: Question) -> None:
    """Put a question to the table, and keep it until it is answered or lapses."""
    if (
        question.kind == "offer"
    ):  # it comes with its two sides, and replaces its maker's last and the one that it counters
        exchange.talk.questions = [
            q
            for q in exchange.talk.questions
            if q.kind != "offer"
            or not (q.asker == question.asker or (q.asker, q.player) == (question.player, question.asker))
        ]
    else:
        question.asker = exchange.presser
        question.player = (question.intent.value("player") if question.slot != "player" else None) or question.asker
        drop_questions(exchange, question.asker or question.player)
    question.asked_at = exchange.timing.now
    question.slow = exchange.incoming.smart_speaker or question.kind in ("approve", "offer")
    exchange.talk.questions.append(question)
    exchange.draft.prompt = question.text
    exchange.draft.outcome = "not_understood" if question.quiet else "asked"
    exchange.draft.sound = "ping"


def drop_questions(exchange: Exchange, player: str | None) -> None:
    """Drop a player's own questions, and any that belongs to nobody. A trade offer stands."""
    exchange.talk.questions = [
        question
        for question in exchange.talk.questions
        if question.kind == "offer"
        or not (_is_nobodys(question) or (player and player in (question.player, question.asker)))
    ]


def forget(exchange: Exchange, question: Question) -> None:
    exchange.talk.questions = [other for other in exchange.talk.questions if other is not question]


def keep_listening(exchange: Exchange) -> None:
    """Ask whatever is still open, since a smart speaker listens only after a question."""
    game, bank = exchange.game, exchange.bank
    asked = [q for q in open_questions(exchange) if not (q.quiet or q.optional or (q.forced and game.auction))]
    if asked:
        exchange.draft.prompt = asked[0].text
    elif game.auction:
        if bidder := auction.next_bidder(bank):
            exchange.draft.prompt = exchange.word("ask.bid", player=bidder, amount=auction.plain_bid(bank, bidder))
            exchange.talk.timer = Timer(exchange.timing.now, slow=True)
    elif game.phase is Phase.JOINING:
        if bank.has_quorum:
            exchange.invite("invite.start")
        else:
            exchange.draft.prompt = exchange.word(
                "ask.more_players" if game.players else "ask.players", either=bank.free_tokens
            )
    elif game.phase is Phase.TAKING_OVER:
        exchange.invite("invite.what_else")
    elif game.turn and exchange.draft.outcome != "not_understood":
        exchange.draft.prompt = exchange.word("ask.roll_now", player=game.turn.player)
    elif exchange.draft.outcome == "not_understood":
        exchange.invite("invite.again")
    elif exchange.draft.lines and exchange.draft.lines[-1].endswith("?"):  # repeated, such as a child's sum
        exchange.draft.prompt = exchange.draft.lines[-1].rpartition(". ")[2]


def _is_nobodys(question: Question) -> bool:
    return question.player is None and question.asker is None
