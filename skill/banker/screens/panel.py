"""What one screen shows besides the state: whose it is, its buttons, and what the banker is waiting for."""

from typing import Literal

from msgspec import Struct

from skill.banker.dialogue import questions
from skill.banker.dialogue.exchange import Exchange
from skill.banker.reply import Reply
from skill.banker.screens import state
from skill.banker.screens.offers import answers, offers_for
from skill.banker.screens.offers.offer import Offer
from skill.language.replies.narration import describe_deals
from skill.ledger.formats import Key
from skill.rules import ending, rent
from skill.rules.game import Phase

Role = Literal["host", "screen", "phone", "guest"]


class Panel(Struct):
    number: int  # of the newest entry
    reply: Reply
    board: str
    language: str
    role: Role
    player: str | None
    offers: list[Offer]
    question: str | None
    question_ends_in: float | None  # None for one that stays until it is settled
    question_lasts: float | None
    last_said: str
    lot: str | None
    starts_in: float | None
    taking_over: bool
    time_left: float | None  # in a game with a time limit
    clock_stops_in: float | None  # unless someone moves. None while it stands still
    floor_ends_in: float | None
    speaking_page: str | None
    hands_free_page: str | None
    has_speaker: bool  # whether a smart speaker listens after a press, in place of a screen
    phones: list[str]
    open_tokens: list[str]
    deals: list[str]  # the loans and favours that stand, a sentence each
    obstacle: str | None  # why the offer in `question` cannot be accepted as things stand
    offered: list[str]  # the streets on both sides of the offer that is pending
    rents: dict[str, int]  # in force on each street that is owned and not mortgaged
    worths: dict[str, int]  # of those still in the game
    houses: int  # left in the bank
    hotels: int


def panel_of(exchange: Exchange) -> Panel:
    game, head, floor = exchange.game, exchange.head, exchange.floor
    asked = (question for question in questions.open_questions(exchange) if not question.quiet)
    choices = [] if exchange.incoming.key.invites else offers_for(exchange)
    answered = (choice.question for choice in choices if choice.question)
    question = next(answered, None) or questions.own_question(exchange) or next(asked, None)
    if question and question.forced and game.auction:
        question = None
    ends = exchange.timing.question_ends(question) if question and not question.forced else None
    left, bank = exchange.timing.time_left(), exchange.bank
    return Panel(
        number=head.number,
        reply=state.standing(exchange),
        board=game.edition,
        language=head.language,
        role=_role(exchange.incoming.key),
        player=exchange.incoming.device,
        offers=[choice.offer for choice in choices],
        question=question.text if question else None,
        question_ends_in=exchange.timing.seconds_until(ends),
        question_lasts=(ends - question.asked_at) / 1000 if question and ends else None,
        last_said=_last_said(exchange),
        lot=exchange.word("tap.lot", lot=game.auction.lot) if game.auction else None,
        starts_in=None if game.auction else exchange.timing.seconds_until(exchange.timing.timer_ends()),
        taking_over=game.phase is Phase.TAKING_OVER,
        time_left=None if left is None else left / 1000,
        clock_stops_in=exchange.timing.seconds_until(exchange.timing.clock_stops()),
        floor_ends_in=exchange.timing.seconds_until(exchange.timing.floor_ends(floor)) if floor else None,
        speaking_page=exchange.talk.speaking_page,
        hands_free_page=exchange.talk.hands_free_page,
        has_speaker=exchange.talk.has_speaker,
        phones=_with_phones(exchange),
        open_tokens=open_tokens(exchange),
        deals=describe_deals(game, exchange.wording),
        obstacle=answers.obstacle(exchange, question) if question else None,
        offered=state.streets_offered(exchange),
        rents={street: rent.rate(bank, street)[0] for street, deed in game.deeds.items() if not deed.mortgaged},
        worths={player: ending.worth(bank, player) for player in bank.remaining},
        houses=game.houses,
        hotels=game.hotels,
    )


def open_tokens(exchange: Exchange) -> list[str]:
    """The tokens that a phone may pick. Once money has moved, only the host can hand over a taken seat."""
    players, phones = exchange.game.players, _with_phones(exchange)
    return [
        token
        for token in exchange.edition.tokens
        if token not in players or not (exchange.game.under_way or token in phones or players[token].computer)
    ]


def _last_said(exchange: Exchange) -> str:
    """For a phone, the last move stands in for the answer to another player's slip."""
    talk, seat = exchange.talk, exchange.incoming.seat
    return talk.last_change if seat and talk.last_only_for not in (None, seat) else talk.last_said


def _with_phones(exchange: Exchange) -> list[str]:
    return [key.player for key in exchange.head.keys.values() if key.phone and key.player]


def _role(key: Key) -> Role:
    return "host" if key.issues_keys else "guest" if key.invites else "phone" if key.player else "screen"
