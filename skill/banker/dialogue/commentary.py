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
    known = [each for each in balances.after_each_turn(exchange, before, happened) if each.player != counting]
    blow = earlier and reactions.to_a_blow(exchange, earlier, happened, known)
    if blow:
        said[blow.at].append(exchange.varied.say(blow.key, **blow.details))
    for balance in known:
        if blow and blow.at == balance.at and "cash" in blow.details:  # the reaction has told it
            exchange.talk.balances[balance.player] = balance.cash
        elif balances.is_worth_saying(exchange, balance):
            said[balance.at].append(balances.tell(exchange, balance))
    if lead := earlier and reactions.to_the_lead(exchange, earlier, happened):
        said[lead.at].append(exchange.varied.say(lead.key, **lead.details))
    for at, event in enumerate(happened):
        # A game that began before stories were kept would have to be read through, so it tells its own on request.
        if isinstance(event, events.Ended) and earlier and not exchange.head.brief:
            said[at] += [*storytelling.newest_win(exchange), *storytelling.tell_game(exchange)]
    return said


def _at_the_start(exchange: Exchange, happened: Sequence[Event]) -> dict[int, list[str]]:
    starts = [at for at, event in enumerate(happened) if isinstance(event, events.Started) and not exchange.head.brief]
    return {at: storytelling.last_winners(exchange, "wins.to_beat") for at in starts}
