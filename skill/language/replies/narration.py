"""Events to words: what the banker announces, and how it explains, recalls and takes back each move."""

import re
from collections.abc import Sequence, Set

from msgspec.structs import asdict

from skill.editions.house_rules import split_rule
from skill.language.replies.wording import Wording
from skill.rules import events
from skill.rules.events import Bundle, Event, RentTerms
from skill.rules.game import BANK, Favour, Game

ENDS_OF_TURN = (events.TurnBegan, events.RollsAgain, events.WentBankrupt, events.Ended)


def count_up(worths: Sequence[tuple[str, int]], wording: Wording) -> str:
    items = [
        wording.say("item.short" if worth < 0 else "item.worth", player=player, worth=abs(worth))
        for player, worth in worths
    ]
    return wording.say("result.worths", items=items)


def announce(happened: Sequence[Event], wording: Wording, counting: str | None = None) -> list[str]:
    """The sentences that announce a move. `counting` is a child who is to work out their own new balance."""
    arranged = any(isinstance(event, events.Started | events.Arranged | events.TakeoverBegan) for event in happened)
    lines: list[str] = []
    balances: dict[str, int] = {}  # for a voice that tells them apart, once a turn

    def tell_balances() -> None:
        lines.extend(
            wording.say("result.balance", player=p, cash=cash) for p, cash in balances.items() if p != counting
        )
        balances.clear()

    for event in sorted(happened, key=lambda event: not isinstance(event, events.Named)):  # greetings first
        if isinstance(event, ENDS_OF_TURN):
            tell_balances()
        match event:
            case events.Paid():
                for account, change in ((event.payer, -event.amount), (event.payee, event.amount)):
                    if account in balances:
                        balances[account] += change
            case events.Joined() if arranged:
                pass  # the start names everyone
            case events.TurnBegan() if event is happened[-2:][0] and isinstance(happened[-1], events.Ended):
                pass  # a turn that never came
            case events.Drew():
                lines.append(wording.say(f"card.{event.card}"))
            case events.Ended():
                lines.append(count_up(event.worths, wording))
                if len(event.worths) > len(event.winners) and event.worths[len(event.winners)][1] == event.worths[0][1]:
                    lines.append(wording.say("result.tie"))
                lines.append(wording.say("result.winners", winners=event.winners, count=len(event.winners)))
            case events.Arranged():
                lines += describe_setup(event, wording)
            case events.RulesChanged():
                lines += [wording.say("event.RulesChanged"), list_rules(event.house_rules, wording)]
            case events.Undone() | events.Redone():
                pass  # its words were made with the move
            case _:
                details = asdict(event)
                hides_cash = counting is not None and details.get("player") == counting
                lines.append(_word(_key("event", event, wording), event, wording, hides_cash))
                if "cash" in details and not isinstance(event, events.Joined | events.Started | events.Owes):
                    balances[details["player"]] = details["cash"]
    tell_balances()
    return [line for line in lines if line]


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


def _word(key: str, event: Event, wording: Wording, hides_cash: bool = False) -> str:
    details = asdict(event)
    if isinstance(event, events.Exchanged):
        details |= {side: describe_bundle(details[side], wording) for side in ("gives", "gets")}
    template = wording.replies[key]
    for balance, rest in wording.language.style.writing.without_balance if hides_cash else ():
        template = re.sub(balance, rest, template)
    return wording.fill(template, details, sentence=True)


def _variant(event: Event) -> str:
    match event:
        case events.Built() | events.Placed():
            return event.building
        case events.RentPaid() | events.NoRent():
            return event.basis
        case events.FellShort():
            return "some" if event.paid else "nothing"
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
