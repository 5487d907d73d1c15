"""Guided play: whose turn it is, the dice, and rolling out of Jail (V11, V12, V25, J5, J6, J9, J10, C19)."""

from skill.play import movement
from skill.rules import buying, events, jail, luck, payments
from skill.rules.bank import Bank
from skill.rules.game import Choice, Turn
from skill.rules.refusal import Refusal

DOUBLES_TO_JAIL = 3


def begin(bank: Bank) -> None:
    """Finds who starts, where the table has not said."""
    game, rivals = bank.game, bank.remaining
    people = [player for player in rivals if not game.players[player].computer]
    if bank.options.first_player == "youngest":
        game.turn = Turn((people or rivals)[0])
        if len(people) > 1:
            game.choices[people[0]] = Choice("first")
        return
    while len(rivals) > 1:
        rolls = {player: luck.throw(game, bank.options.dice)[0] for player in rivals}
        best = max(rolls.values())
        rivals = [player for player in rivals if rolls[player] == best]
    game.turn = Turn(rivals[0])
    bank.record(events.RolledFirst(rivals[0], best))


def go_first(bank: Bank, player: str) -> None:
    turn = current(bank)
    bank.require_seated(player)
    if turn.number > 1 or turn.roll:
        raise Refusal("turns.begun", player=turn.player)
    bank.game.choices.clear()
    bank.game.turn = Turn(player)


def roll(bank: Bank, player: str, total: int, double: bool) -> None:
    turn = require_turn(bank, player)
    double = require_possible(bank, total, double)
    turn.stage, turn.roll, turn.again = "moved", total, False
    if double and total == 2:
        payments.reward_snake_eyes(bank, player)
    if bank.game.players[player].in_jail:
        _roll_in_jail(bank, turn, double)
        return
    if double:
        turn.doubles += 1
        turn.again = turn.doubles < DOUBLES_TO_JAIL
        if not turn.again:
            bank.record(events.ThirdDouble(player))
            jail.arrest(bank, player)
            return
    movement.walk(bank, player, total, double)


def go_on(bank: Bank, turn: Turn) -> None:
    """The next step of a turn that waits for nobody."""
    player = turn.player
    mover = bank.game.players[player]
    if turn.stage == "starting" and not mover.bankrupt:
        _start(bank, turn)
    elif turn.steps and not mover.bankrupt:
        steps, turn.steps = turn.steps, 0
        movement.walk(bank, player, steps, False)
    elif turn.again and not (mover.in_jail or mover.bankrupt):
        turn.stage, turn.again = "rolling", False
        bank.record(events.RollsAgain(player))
    else:
        bank.game.turn = Turn(bank.left_of(player), turn.number + 1)


def current(bank: Bank) -> Turn:
    turn = bank.game.turn
    if turn is None:
        bank.require_playing()
        raise Refusal("turns.not_kept")
    return turn


def require_turn(bank: Bank, player: str) -> Turn:
    """It is this player's turn to roll, and nothing is waiting."""
    game = bank.game
    turn = game.turn or current(bank)
    if game.choices or game.debts or game.auction:
        bank.require_no_auction()
        for other in (player, *game.players):
            bank.require_no_debt(other)
            bank.require_no_choice(other)
    if turn.player != player:
        bank.require_seated(player)
        raise Refusal("turns.not_yours", player=turn.player)
    return turn


def require_possible(bank: Bank, total: int, double: bool) -> bool:
    """Whether it is a double: the lowest and the highest roll always are."""
    dice = bank.options.dice
    if not dice <= total <= dice * 6 or (double and (dice == 1 or total % 2)):
        raise Refusal("turns.no_such_roll", least=dice, most=dice * 6)
    return double or (dice == 2 and total in (2, 12))


def _start(bank: Bank, turn: Turn) -> None:
    player, mover = turn.player, bank.game.players[turn.player]
    if mover.in_jail and not bank.options.jail_tries:
        bank.record(events.TurnBegan(player, in_jail=False))  # so that the fine is heard as part of this turn
        jail.get_out(bank, player)
        if not (mover.token_card or bank.game.debts):
            turn.stage = "rolling"
    elif mover.token_card and (choices := buying.token_card_streets(bank, player)):
        turn.stage = "moved"
        bank.game.choices[player] = Choice("token_card", choices)
    else:
        turn.stage, mover.token_card = "rolling", False
        bank.record(events.TurnBegan(player, mover.in_jail))


def _roll_in_jail(bank: Bank, turn: Turn, double: bool) -> None:
    player, prisoner = turn.player, bank.game.players[turn.player]
    if double:
        jail.free(bank, player)
    else:
        prisoner.jail_misses += 1
        bank.record(events.Missed(player, max(0, bank.options.jail_tries - prisoner.jail_misses)))
        if prisoner.jail_misses < bank.options.jail_tries:
            return
        jail.get_out(bank, player)
    turn.steps = turn.roll
