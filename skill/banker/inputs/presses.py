"""What a press means: joining, bidding, saying who spoke, or taking the floor (V2, V3, V5, V6, V18)."""

from skill.banker.dialogue import questions
from skill.banker.dialogue.exchange import Exchange
from skill.banker.dialogue.transactions import commit
from skill.banker.handlers.seating import give_floor, next_step
from skill.banker.inputs import dispatch
from skill.banker.requests import LATEST_PRESS_MS, BadRequest
from skill.language.intents import Intent, IntentName
from skill.ledger.errors import NotAllowed
from skill.ledger.formats import Floor, Timer
from skill.rules import seating
from skill.rules.game import Phase
from skill.rules.refusal import Refusal

COMMON_BUTTONS = {"repeat": IntentName.REPEAT, "x": IntentName.X}


def press(exchange: Exchange, button: str) -> None:
    token, seat = (None, None) if button in COMMON_BUTTONS else _whose(exchange, button)
    with dispatch.outcomes(exchange):
        exchange.incoming.device = token or exchange.incoming.device
        if exchange.incoming.request.age_ms > LATEST_PRESS_MS:
            raise too_late(exchange.incoming.device)
        if token is None:
            dispatch.hear(exchange, Intent(COMMON_BUTTONS[button]))
        else:
            _press_token(exchange, token, seat)


def too_late(player: str | None, label: str | None = None) -> Refusal:
    """The refusal of a late press or tap. All the table hears it, so it names whose it was, and the button."""
    if player and label:
        return Refusal("buttons.late_tap", player=player, name=label)
    return Refusal("buttons.late_for", player=player) if player else Refusal("buttons.late")


def _whose(exchange: Exchange, button: str) -> tuple[str, int | None]:
    tokens = exchange.edition.tokens
    seats = [str(seat) for seat in range(1, len(tokens) + 1)]
    if button not in (*tokens, *seats):
        known = ", ".join([*tokens, f"1 to {len(tokens)}", *COMMON_BUTTONS])
        raise BadRequest(f"There is no button {button[:40]!r}. The buttons are: {known}.")
    seat = int(button) if button in seats else None
    token = seating.token_at(exchange.bank, seat) if seat else button
    if exchange.incoming.seat not in (None, token):
        raise NotAllowed(f"This key is for {exchange.incoming.seat}, and cannot press another seat's button.")
    return token, seat


def _press_token(exchange: Exchange, token: str, seat: int | None) -> None:
    game, talk = exchange.game, exchange.talk
    question = questions.own_question(exchange)
    seated = token in game.players
    if question and question.slot == "player" and not game.auction and (seated or "name" in question.intent.slots):
        dispatch.hear(exchange, Intent(IntentName.ME))
    elif not seated:
        _join(exchange, token, seat)
    elif game.auction:
        dispatch.hear(exchange, Intent(IntentName.BID))
    else:
        give_floor(exchange, token)
        exchange.draft.pressed = token
        if talk.timer:
            talk.timer = Timer(exchange.timing.now)
        if question and question.player == token:
            question.asked_at, question.nudged = exchange.timing.now, False
            exchange.draft.prompt = question.text


def _join(exchange: Exchange, token: str, seat: int | None) -> None:
    commit(exchange, exchange.attempt(lambda bank: seating.join(bank, token, seat)), token)
    exchange.talk.floor = Floor(token, exchange.timing.now, by_joining=True)
    if exchange.game.phase is not Phase.JOINING:
        return
    by_phone = exchange.incoming.seat is not None and not exchange.incoming.key.press_only
    exchange.talk.timer = None if by_phone else Timer(exchange.timing.now)
    if by_phone:
        exchange.say(next_step(exchange))
    elif exchange.bank.has_quorum:
        exchange.say("table.countdown", count=exchange.edition.timing.countdown)
