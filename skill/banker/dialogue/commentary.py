"""What the banker adds to the facts of a move: a balance, a reaction, or at the end the game's story."""

from collections import defaultdict
from collections.abc import Sequence

from skill.banker.dialogue import balances, reactions, storytelling
from skill.banker.dialogue.exchange import Exchange
from skill.ledger.formats import Story
from skill.ledger.history import begins_game
from skill.rules import events
from skill.rules.events import Event
from skill.rules.game import Game


def asides(
    exchange: Exchange, before: Game, earlier: Story | None, happened: list[Event], counting: str | None
) -> dict[int, list[str]]:
    """Sentences, by the event that they follow. `counting` is a child who is to work out their own new balance."""
    if any(isinstance(event, events.Redone) for event in happened):
        return {}
    if begins_game(before, happened):
        exchange.talk.balances = {}
        return _at_the_start(exchange, happened)
    said: dict[int, list[str]] = defaultdict(list)
    told = [each for each in balances.after_each_turn(exchange, before, happened) if each.player != counting]
    remarks = reactions.to_move(exchange, earlier, happened, told) if earlier else []
    for at, key, details in remarks:
        said[at].append(exchange.varied.say(key, **details))
    for balance in told:
        is_told = any(each.at == balance.at and "cash" in each.details for each in remarks)
        if is_told or balances.is_worth_saying(exchange, balance):
            exchange.talk.balances[balance.player] = balance.cash
            if not is_told:
                key = "result.left" if balance.has_fallen else "result.balance"
                said[balance.at].append(exchange.varied.say(key, player=balance.player, cash=balance.cash))
    for at, event in enumerate(happened):
        # A game that began before stories were kept would have to be read through, so it tells its own on request.
        if isinstance(event, events.Ended) and earlier and not exchange.head.brief:
            said[at] += [*storytelling.newest_win(exchange), *storytelling.tell_game(exchange)]
    return said


def _at_the_start(exchange: Exchange, happened: Sequence[Event]) -> dict[int, list[str]]:
    starts = [at for at, event in enumerate(happened) if isinstance(event, events.Started) and not exchange.head.brief]
    return {at: storytelling.last_winners(exchange, "wins.to_beat") for at in starts}
