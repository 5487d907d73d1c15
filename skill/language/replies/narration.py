"""Events to words: what the banker announces, and how it explains, recalls and takes back each move."""

from collections.abc import Sequence, Set

from msgspec.structs import asdict

from skill.editions.house_rules import split_rule
from skill.language.replies.wording import Wording
from skill.rules import events
from skill.rules.events import Bundle, Event, RentTerms
from skill.rules.game import BANK, Favour, Game

ARRIVALS = (events.Rolled, events.Moved, events.Rode, events.Relocated)
ON_THE_WAY = (events.Paid, events.PassedGo, events.LapDone)
BIG_RENT = 2  # salaries
ROLLS = (events.Rolled, events.Missed, events.Freed, events.ThirdDouble, events.SnakeEyesPaid)


def count_up(worths: Sequence[tuple[str, int]], wording: Wording) -> str:
    items = [
        wording.say("item.short" if worth < 0 else "item.worth", player=player, worth=abs(worth))
        for player, worth in worths
    ]
    return wording.say("result.worths", items=items)


def announce(happened: Sequence[Event], wording: Wording) -> list[str]:
    """The sentences that announce a move."""
    return [line for lines in tell(happened, wording).values() for line in lines]


def tell(happened: Sequence[Event], wording: Wording, computers: Set[str] = frozenset()) -> dict[int, list[str]]:
    """The sentences for each event, by its place in the move and in the order to say them."""
    arranged = any(isinstance(event, events.Started | events.Arranged | events.TakeoverBegan) for event in happened)
    told: dict[int, list[str]] = {}
    arrived = None  # the player whose new space has just been named
    for at, event in sorted(enumerate(happened), key=lambda each: not isinstance(each[1], events.Named)):
        player, following = getattr(event, "player", None), happened[at + 1 :]
        if (arranged and isinstance(event, events.Joined)) or _goes_untold(event, following, player in computers):
            told[at] = []  # the start names everyone
        elif isinstance(event, events.Rolled) and player in computers and not event.double:
            told[at] = [_word("result.computer_roll", event, wording)]
        elif isinstance(event, events.Drew) and player in computers:
            told[at] = _computers_card(event, following, wording)
        elif player == arrived and player not in computers and _is_big_rent(event, wording):
            told[at] = [_word("result.big_rent", event, wording)]
        else:
            is_sent_on = isinstance(event, events.Moved) and isinstance(happened[at - 1], events.Drew)
            follows_on = player is not None and (player == arrived or (is_sent_on and player not in computers))
            told[at] = list(filter(None, _sentences(event, wording, follows_on)))
        if not isinstance(event, ON_THE_WAY):
            arrived = player if told[at] and isinstance(event, ARRIVALS) else None
    return told


def _goes_untold(event: Event, following: Sequence[Event], by_computer: bool) -> bool:
    """Whether the family needs no word of it. Of a computer they hear where its token goes, and what it costs."""
    coming = (each for each in following if not isinstance(each, events.Paid))
    match event:
        case events.TurnBegan() | events.RollsAgain():  # for a roll that has already come, or never will
            return isinstance(next(coming, None), (*ROLLS, events.Ended))
        case events.Rolled(double=False) if by_computer:
            return isinstance(next(coming, None), events.Drew) and isinstance(next(coming, None), events.Moved)
        case events.SetCompleted():  # by the bankruptcy that ends the game
            return any(isinstance(each, events.Ended) for each in following)
        case events.CollectedFromEach() | events.Rested() | events.NoRent(basis="own"):
            return by_computer
        case _:
            return False


def _computers_card(drew: events.Drew, following: Sequence[Event], wording: Wording) -> list[str]:
    """Its card is read out only if it costs the others money, whether or not they have it."""
    match next((each for each in following if not isinstance(each, events.Paid)), None):
        case (
            events.CollectedFromEach(player, amount)
            | events.Owes(creditor=player, amount=amount)
            | events.FellShort(creditor=player, amount=amount)
        ) if player == drew.player:
            return [wording.say("result.computer_card", player=player, amount=amount)]
        case _:
            return []


def _is_big_rent(event: Event, wording: Wording) -> bool:
    """Whether it may decide the game, and so must name its payer."""
    return isinstance(event, events.RentPaid) and event.rent >= min(event.cash, BIG_RENT * wording.salary)


def _sentences(event: Event, wording: Wording, follows_on: bool) -> list[str]:
    match event:
        case events.Paid() | events.Undone() | events.Redone():
            return []  # another event gives a payment's reason, and an undo's words were made with its move
        case events.Drew():
            return [] if wording.brief else [wording.say(f"card.{event.card}")]  # what it does comes next
        case events.Ended():
            worths, count = event.worths, len(event.winners)
            return [
                count_up(worths, wording) if len(worths) > 1 else "",
                wording.say("result.tie") if len(worths) > count and worths[count][1] == worths[0][1] else "",
                wording.say("result.winners", winners=event.winners, count=count),
            ]
        case events.Arranged():
            return describe_setup(event, wording)
        case events.RulesChanged():
            return [wording.say("event.RulesChanged"), list_rules(event.house_rules, wording)]
        case _:
            key = _key("then", event, wording)
            return [
                _word(key if follows_on and key in wording.replies else _key("event", event, wording), event, wording)
            ]


def describe_setup(setup: events.Arranged, wording: Wording) -> list[str]:
    key = "setup.box" if setup.asks_turns else "setup.guided" if setup.guided else "setup.banker"
    return [
        wording.say(key, box=setup.box),
        *([list_rules(setup.house_rules, wording)] if setup.house_rules else []),
    ]


def list_rules(rules: Sequence[str], wording: Wording) -> str:
    items = [describe_rule(rule, wording) for rule in rules]
    return wording.say("setup.rules", items=items, count=len(items)) if items else wording.say("setup.no_rules")


def describe_rule(rule: str, wording: Wording) -> str:
    name, amount = split_rule(rule)
    key = f"house_rule.{name}"
    if key not in wording.replies:
        key += ".plain" if amount is None else ".amount"
    return wording.say(key, amount=amount or 0, count=amount or 0)


def describe_bundle(bundle: Bundle, wording: Wording) -> str:
    items = [wording.say("item.object", street=street) for street in bundle.streets]
    items += [wording.say("item.jail_cards", count=bundle.jail_cards)] if bundle.jail_cards else []
    items += [wording.say("item.amount", amount=bundle.cash)] if bundle.cash else []
    items += [_describe_terms(bundle.favour, wording)] if bundle.favour else []
    return wording.word("items", items or [wording.say("item.nothing")])


def describe_deals(game: Game, wording: Wording, among: Set[str] = frozenset()) -> list[str]:
    """A sentence for each loan and favour that all of these players are party to."""
    return [
        *(
            wording.say("deal.loan", player=loan.player, creditor=loan.creditor, amount=loan.amount)
            for loan in game.loans
            if among <= {loan.player, loan.creditor}
        ),
        *(describe_favour(each, wording) for each in game.favours if among <= {each.player, each.owner}),
    ]


def describe_favour(favour: Favour, wording: Wording) -> str:
    return wording.say("deal.favour", player=favour.player, owner=favour.owner, what=_describe_terms(favour, wording))


def _describe_terms(terms: RentTerms | Favour, wording: Wording) -> str:
    where = wording.say("item.on_streets" if terms.streets else "item.anywhere", streets=terms.streets)
    if terms.landings is None:
        return wording.say("item.half_always" if terms.half else "item.free_always", where=where)
    return wording.say("item.half_rents" if terms.half else "item.free_landings", count=terms.landings, where=where)


def explain(happened: Sequence[Event], wording: Wording) -> str | None:
    """The answer to "why?"."""
    return _first("because", happened[::-1], wording)


def recall(happened: Sequence[Event], wording: Wording) -> str | None:
    """A result worth telling again later, to listeners who missed it."""
    ended = next((event for event in happened if isinstance(event, events.Ended)), None)
    if ended:
        return wording.say("result.missed", winners=ended.winners, count=len(ended.winners))
    return _first("missed", happened, wording)


def take_back(happened: Sequence[Event], wording: Wording) -> str:
    """What to say if this move is undone."""
    told = [event for event in happened if not isinstance(event, events.Paid)]
    if told and all(isinstance(event, events.Joined) for event in told):
        return " ".join(_word(_key("undone", event, wording), event, wording) for event in told)
    return _first("undone", happened, wording) or wording.say("undo.done")


def _first(section: str, happened: Sequence[Event], wording: Wording) -> str | None:
    """The words for the first event that has any in a section where wording is optional."""
    keyed = ((_key(section, event, wording), event) for event in happened)
    return next(filter(None, (_word(key, event, wording) for key, event in keyed if key in wording.replies)), None)


def _key(section: str, event: Event, wording: Wording) -> str:
    """A language words an event once, or once for each of its variants."""
    key = f"{section}.{type(event).__name__}"
    return key if key in wording.replies else f"{key}.{_variant(event)}"


def _word(key: str, event: Event, wording: Wording) -> str:
    details = asdict(event)
    if isinstance(event, events.Exchanged):
        details |= {side: describe_bundle(details[side], wording) for side in ("gives", "gets")}
    return wording.say(key, **details)


def _variant(event: Event) -> str:
    match event:
        case events.Built() | events.Placed():
            return event.building
        case events.RentPaid() | events.NoRent():
            return event.basis
        case events.FellShort():
            return "some" if event.paid else "nothing"
        case events.Owes():
            return "some" if event.cash else "nothing"
        case events.Surrendered() | events.WoundUp():
            return "bank" if event.creditor == BANK else "player"
        case events.Rolled():
            return "double" if event.double else "plain"
        case events.TurnBegan():
            return "jailed" if event.in_jail else "free"
        case events.Missed():
            return "again" if event.count else "last"
        case events.Seated():
            return "computer" if event.computer else "person"
        case events.Dealt():
            return "paid" if event.price else "free"
        case events.SentToNext():
            return event.colour
        case events.Redone() | events.RulesChanged():
            return ""
        case events.Plain() | events.Paid() | events.Arranged() | events.Drew() | events.Ended() | events.Undone():
            return ""
