"""The few buttons under a smart speaker's reply. It has no seat of its own, so they are for whoever is waited for."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import NamedTuple

from msgspec.structs import replace

from skill.banker.dialogue import questions, subjects
from skill.banker.dialogue.exchange import Exchange
from skill.banker.handlers import auction
from skill.banker.requests import Tap
from skill.banker.screens.offers import offers_as
from skill.banker.screens.offers.offer import Field, Offer
from skill.language.intents import IntentName

MOST_MOVES = 12  # the options of one count as one, since half a list of rolls is of no use


class Suggestion(NamedTuple):
    """A button under a smart speaker's reply. It cannot be taken off the screen, so any change makes it stale."""

    label: str
    place: str | None
    price: str | None
    tap: Tap
    player: str | None  # to send the tap as


def suggestions_for(exchange: Exchange) -> list[Suggestion]:
    player = None if exchange.incoming.seat else _waited_for(exchange)
    choices = offers_as(exchange, player)
    answers = [choice for choice in choices if choice.question]
    if exchange.incoming.seat is None and answers and answers[0].question and answers[0].question.slot == "player":
        return [*_who(exchange), *_worded(exchange, answers[-1].offer, player)]
    menus = ("now", "raise") if exchange.game.debt_of(exchange.incoming.seat or player or "") else ("now",)
    moves = answers or [choice for choice in choices if choice.offer.menu in menus]
    undo = [] if answers else [choice for choice in choices if choice.offer.menu == "undo"]
    worded = [buttons for choice in moves if (buttons := list(_worded(exchange, choice.offer, player)))]
    shown = sorted(worded[: MOST_MOVES - len(undo)], key=len)  # a list of rolls must not hide the way out of Jail
    shown += [list(_worded(exchange, choice.offer, None)) for choice in undo]
    return [each for buttons in shown for each in buttons]


def _waited_for(exchange: Exchange) -> str | None:
    game, subject = exchange.game, subjects.current(exchange, None)
    asked = (
        q for q in questions.open_questions(exchange) if not (q.quiet or q.optional or (q.forced and game.auction))
    )
    if question := next(asked, None):
        return question.player
    if game.auction:
        return auction.called(exchange)
    return game.turn.player if game.turn else subject.player if subject and subject.landed else None


def _who(exchange: Exchange) -> Iterator[Suggestion]:
    """Each player's own "That's me", under their name."""
    for player in exchange.bank.remaining:
        for choice in offers_as(exchange, player):
            if choice.offer.intent == IntentName.ME:
                tap = Tap(choice.offer.id, version=exchange.head.version)
                yield Suggestion(exchange.word("tap.player", player=player), None, None, tap, player)


def _worded(exchange: Exchange, offer: Offer, player: str | None) -> Iterator[Suggestion]:
    """A button that takes one of a few options becomes a button for each. Any longer form is left to the voice."""
    tap, wording = Tap(offer.id, version=exchange.head.version), exchange.wording
    if not offer.fields:
        place = wording.label(offer.space) if offer.space else None
        price = str(wording.word("amount", abs(offer.cash))) if offer.cash else None
        yield Suggestion(offer.label, place, price, tap, player)
    elif len(offer.fields) == 1:
        for value, label in offer.fields[0].options.items():
            yield Suggestion(label, None, None, replace(tap, entered=((value,),)), player)
    elif offer.intent == IntentName.ROLL:
        for label, (one, other) in _throws(offer.fields[0]).items():
            yield Suggestion(label, None, None, replace(tap, entered=((str(one),), (str(other),))), player)


def _throws(die: Field) -> dict[str, tuple[int, int]]:
    """Two dice, as far as the rules tell them apart: each total, and each double."""
    pairs = sorted(combinations_with_replacement(map(int, die.options), 2), key=sum)
    return {f"{one}+{other}" if one == other else str(one + other): (one, other) for one, other in pairs}
