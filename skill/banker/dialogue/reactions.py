"""What in a move deserves a word from the banker. Each kind of remark grows rarer as the game goes on."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from skill.banker.dialogue.balances import Balance
from skill.banker.dialogue.exchange import Exchange
from skill.language.replies.wording import Detail
from skill.ledger.formats import Story
from skill.rules import events
from skill.rules.events import Event
from skill.rules.game import Phase

QUIET_MOVES = 8  # after a kind's first remark. Twice as many follow its second, and so on
BIG_RENT, RECORD_RENT = 2, 3  # salaries, at the least
LAST_COINS = 0.1  # of a salary
JAIL_STAYS = 3


class Reaction(NamedTuple):
    at: int  # the event that it follows
    key: str
    details: dict[str, Detail]


def to_move(exchange: Exchange, earlier: Story, happened: Sequence[Event], told: Sequence[Balance]) -> list[Reaction]:
    """At most one to what befell a player, and one to a new leader. `told` are the balances that need not be hidden."""
    tally = exchange.head.tally
    if not (tally and tally.story) or exchange.head.brief or exchange.game.phase is not Phase.PLAYING:
        return []
    story, chosen = tally.story, []
    blows = (*_to_rents(exchange, earlier, happened), *_to_jail(story, happened), *_to_purses(exchange, told))
    for candidates in (blows, _to_lead(earlier, story, happened)):
        for reaction in candidates:
            times, last = story.remarks.get(reaction.key, (0, 0))
            if tally.moves - last >= times * QUIET_MOVES:
                story = replace(story, remarks=story.remarks | {reaction.key: (times + 1, tally.moves)})
                chosen.append(reaction)
                break
    exchange.head.tally = replace(tally, story=story)
    return chosen


def _to_rents(exchange: Exchange, earlier: Story, happened: Sequence[Event]) -> Iterator[Reaction]:
    """A big rent is ruinous if it takes half of the payer's cash, and is otherwise news only as a record."""
    salary, players = exchange.edition.options.salary, exchange.game.players
    record = earlier.biggest[0].amount if earlier.biggest else 0
    for at, event in enumerate(happened):
        match event:
            case events.RentPaid(player=player, owner=owner, rent=amount):
                is_ruinous = amount >= event.cash
            case events.Owes(player, owner, amount) | events.FellShort(player, owner, amount) if owner in players:
                is_ruinous = True
            case _:
                continue
        if amount >= BIG_RENT * salary and not players[player].bankrupt:
            if is_ruinous:
                yield Reaction(at, "react.ruinous", {"player": player, "owner": owner})
            if amount > record and amount >= RECORD_RENT * salary and isinstance(event, events.RentPaid):
                yield Reaction(at, "react.record", {"owner": owner})


def _to_jail(story: Story, happened: Sequence[Event]) -> Iterator[Reaction]:
    for at, event in enumerate(happened):
        if isinstance(event, events.SentToJail) and story.jailed[event.player] == JAIL_STAYS:
            yield Reaction(at, "react.jail", {"player": event.player})


def _to_purses(exchange: Exchange, told: Sequence[Balance]) -> Iterator[Reaction]:
    little = max(1, LAST_COINS * exchange.edition.options.salary)
    for at, player, cash, has_fallen in told:
        if has_fallen and cash <= little:
            yield Reaction(at, "react.last_coins" if cash else "react.empty", {"player": player, "cash": cash})


def _to_lead(earlier: Story, story: Story, happened: Sequence[Event]) -> Iterator[Reaction]:
    if story.lead and story.lead != earlier.lead:
        at = max(
            at for at, event in enumerate(happened) if not isinstance(event, (events.TurnBegan, events.RollsAgain))
        )
        yield Reaction(at, "react.comeback" if story.lead.comeback else "react.lead", {"player": story.lead.player})
