"""What in a move deserves a word from the banker. Each kind of remark grows rarer as the game goes on."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from skill.banker.dialogue.balances import Balance
from skill.banker.dialogue.exchange import Exchange
from skill.language.replies.narration import BIG_RENT
from skill.language.replies.wording import Detail
from skill.ledger import tally
from skill.ledger.formats import Story
from skill.rules import events
from skill.rules.events import Event
from skill.rules.game import Phase

QUIET_MOVES = 8  # after a kind's first remark. Twice as many follow its second, and so on
RECORD_RENT = 3  # salaries, at the least
LAST_COINS = 0.1  # of a salary
JAIL_STAYS = 3


class Reaction(NamedTuple):
    at: int  # the event that it follows
    key: str
    details: dict[str, Detail]


def to_a_blow(
    exchange: Exchange, earlier: Story, happened: Sequence[Event], known: Sequence[Balance]
) -> Reaction | None:
    """One remark at most on a rent, Jail or an empty purse. `known` are the balances that need not be hidden."""
    blows = (*_to_rents(exchange, earlier, happened), *_to_jail(exchange, happened), *_to_purses(exchange, known))
    return next((each for each in blows if _takes_its_turn(exchange, each.key)), None)


def to_the_lead(exchange: Exchange, earlier: Story, happened: Sequence[Event]) -> Reaction | None:
    """It comes after the move's facts, and before the next player is called."""
    lead = tally.story_of(exchange.table).lead
    if lead is None or lead == earlier.lead:
        return None
    key = "react.comeback" if lead.comeback else "react.lead"
    at = len(happened) - (2 if isinstance(happened[-1], events.TurnBegan | events.RollsAgain) else 1)
    return Reaction(at, key, {"player": lead.player}) if _takes_its_turn(exchange, key) else None


def _takes_its_turn(exchange: Exchange, key: str) -> bool:
    """Whether a kind of remark is due. If it is, the story notes that it has been made."""
    head = exchange.head
    if not (head.tally and head.tally.story) or head.brief or head.game.phase is not Phase.PLAYING:
        return False
    story, move = head.tally.story, head.tally.moves
    times, last = story.remarks.get(key, (0, 0))
    if move - last < times * QUIET_MOVES:
        return False
    head.tally = replace(head.tally, story=replace(story, remarks=story.remarks | {key: (times + 1, move)}))
    return True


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


def _to_jail(exchange: Exchange, happened: Sequence[Event]) -> Iterator[Reaction]:
    story = tally.story_of(exchange.table)
    for at, event in enumerate(happened):
        if isinstance(event, events.SentToJail) and story.jailed[event.player] == JAIL_STAYS:
            yield Reaction(at, "react.jail", {"player": event.player})


def _to_purses(exchange: Exchange, known: Sequence[Balance]) -> Iterator[Reaction]:
    little = max(1, LAST_COINS * exchange.edition.options.salary)
    for at, player, cash, has_fallen in known:
        if has_fallen and cash <= little:
            yield Reaction(at, "react.last_coins" if cash else "react.empty", {"player": player, "cash": cash})
