"""Events to words: what the banker announces, and how it explains and takes back each move."""

from collections.abc import Sequence

from msgspec.structs import asdict

from skill.language.wording import Wording
from skill.rules import events
from skill.rules.events import Event
from skill.rules.game import BANK


def announce(happened: Sequence[Event], wording: Wording) -> list[str]:
    started = any(isinstance(event, events.Started) for event in happened)
    lines = []
    for event in sorted(happened, key=lambda event: not isinstance(event, events.Named)):  # greetings first
        match event:
            case events.Paid():
                pass
            case events.Joined() if started:
                pass  # the start names everyone
            case events.Drew():
                lines.append(wording.say(f"card.{event.card}"))
            case events.Ended():
                lines += _result(event, wording)
            case _:
                lines.append(wording.say(_key("event", event, wording), **asdict(event)))
    return lines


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
    return _first("undone", happened, wording) or wording.say("undo.done")


def _first(section: str, happened: Sequence[Event], wording: Wording) -> str | None:
    for event in happened:
        key = _key(section, event, wording)
        if key in wording.language.replies:
            return wording.say(key, **asdict(event))
    return None


def _key(section: str, event: Event, wording: Wording) -> str:
    """A language words an event once, or once for each of its variants."""
    key = f"{section}.{type(event).__name__}"
    if key in wording.language.replies:
        return key
    match event:
        case events.Built() | events.RentPaid():
            return f"{key}.{event.building}"
        case events.FellShort():
            return f"{key}.{'some' if event.paid else 'nothing'}"
        case events.Surrendered():
            return f"{key}.{'bank' if event.creditor == BANK else 'player'}"
    return key


def _result(ended: events.Ended, wording: Wording) -> list[str]:
    worths = [wording.say("item.worth", player=player, worth=worth) for player, worth in ended.worths]
    return [
        wording.say("result.worths", items=worths),
        wording.say("result.winners", winners=ended.winners, count=len(ended.winners)),
    ]
