"""When a balance is worth saying: once it is no longer near the one that its player last heard."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from skill.banker.dialogue.exchange import Exchange
from skill.rules import events
from skill.rules.events import Event
from skill.rules.game import Game, Phase

FAR = 0.4  # of the greater of the two
ENDS_OF_TURN = (events.TurnBegan, events.RollsAgain, events.WentBankrupt)
SEQUELS = (events.SetCompleted, events.NoRent, events.Rested, events.Claimed)  # a balance does not cut in before one


class Balance(NamedTuple):
    at: int  # the event that it follows
    player: str
    cash: int
    has_fallen: bool


def after_each_turn(exchange: Exchange, before: Game, happened: Sequence[Event]) -> Iterator[Balance]:
    """The balance of each person who has paid or collected. A debtor hears what is missing instead."""
    game = exchange.game
    if game.phase is not Phase.PLAYING:
        return
    cash = {token: player.cash for token, player in before.players.items()}
    at_start, movers = dict(cash), dict[str, int]()
    for at, event in enumerate([*happened, None]):
        if event is None or isinstance(event, ENDS_OF_TURN):
            for token, last in movers.items():
                player = game.players.get(token)
                if player and not (player.computer or player.bankrupt or game.debt_of(token)):
                    yield Balance(last, token, cash[token], cash[token] < at_start[token])
            at_start, movers = dict(cash), {}
        elif isinstance(event, events.Paid):
            for account, change in ((event.payer, -event.amount), (event.payee, event.amount)):
                if account in cash:
                    cash[account] += change
        elif (mover := getattr(event, "player", "")) in cash:
            has_paid = hasattr(event, "cash") and not isinstance(event, events.Owes)
            if has_paid or (isinstance(event, SEQUELS) and mover in movers):
                movers[mover] = at


def is_worth_saying(exchange: Exchange, balance: Balance) -> bool:
    """A brief banker tells only one that is running low."""
    heard, salary = _last_heard(exchange, balance.player), exchange.edition.options.salary
    is_news = heard is None or abs(balance.cash - heard) >= max(FAR * balance.cash, FAR * heard, salary / 2)
    return is_news and (not exchange.head.brief or (balance.has_fallen and balance.cash < salary))


def tell(exchange: Exchange, balance: Balance) -> str:
    """It is "up" or "down" only if that is true both of this move and of the balance that was last heard."""
    heard = _last_heard(exchange, balance.player)
    exchange.talk.balances[balance.player] = balance.cash
    if not balance.cash:
        key = "result.nothing"
    elif heard is not None and (balance.cash < heard) != balance.has_fallen:
        key = "result.now"
    else:
        key = "result.left" if balance.has_fallen else "result.balance"
    return exchange.varied.say(key, player=balance.player, cash=balance.cash)


def _last_heard(exchange: Exchange, player: str) -> int | None:
    at_the_start = exchange.edition.options.starting_cash if exchange.game.guided else None  # only then announced
    return exchange.talk.balances.get(player, at_the_start)
