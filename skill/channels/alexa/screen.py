"""What an Echo Show displays: the data for the APL document in `screen.json`."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from skill.banker.reply import PlayerState, PropertyState
from skill.banker.screens.suggestions import Suggestion
from skill.banker.smart_speaker import Replied
from skill.channels.alexa.envelope import Json
from skill.channels.alexa.touches import argument_for

# As on the page.
COLOURS = {
    "brown": "#85502e",
    "purple": "#6f3fa3",
    "light-blue": "#9fd8f2",
    "pink": "#f08cbf",
    "magenta": "#bf2a82",
    "orange": "#f7952e",
    "red": "#d02f2f",
    "yellow": "#fad93e",
    "green": "#1d8547",
    "dark-blue": "#2350b5",
    "railroad": "#39423f",
    "utility": "#c3cbc4",
}
# The most characters on a button that takes this much of its row.
WIDTHS = ((3, "25%"), (12, "50%"))
# A Text reads tags and entities. Before that, APL evaluates ${…} and looks up @names, also in a list's data.
ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "{": "&#123;", "@": "&#64;"})


class Detail(NamedTuple):
    """The most characters of each kind of text."""

    deed: int
    name: int
    sentence: int


# From the fullest to the barest, where a deed is only its colour.
DETAILS = (Detail(80, 60, 400), Detail(24, 30, 200), Detail(10, 16, 100), Detail(0, 6, 30))


def directive_for(replied: Replied, room: int) -> Json | None:
    """Build the most detailed screen that takes no more than `room` bytes of the response."""
    screen = _Screen(replied)
    for detail in DETAILS:
        directive: Json = {
            "type": "Alexa.Presentation.APL.RenderDocument",
            "token": "table",
            "document": _document(),
            "datasources": {"table": screen.data(detail)},
        }
        if len(json.dumps(directive)) <= room:
            return directive
    return None


class _Screen:
    def __init__(self, replied: Replied) -> None:
        self._reply = replied.reply
        self._edition = replied.edition
        self._wording = replied.wording
        self._suggestions = replied.suggestions()
        # The reply to a request that came twice holds the table as it was, and this as it is.
        self._panel = replied.panel()
        self._state = self._panel.reply.state

    def data(self, detail: Detail) -> Json:
        question = self._reply.prompt or self._panel.question or ""
        news = self._auction() or self._reply.speech.removesuffix(question).strip()
        pot = self._wording.say("screen.pot", amount=self._state.pot) if self._state.pot else ""
        return {
            "news": _text(news, detail.sentence),
            "question": _text(question, detail.sentence),
            "buttons": [self._button(suggestion, detail) for suggestion in self._suggestions],
            "players": [self._player(token, player, detail) for token, player in self._state.players.items()],
            "pot": _text(pot, detail.sentence),
        }

    def _auction(self) -> str:
        """Say what is for sale and who leads, which the speech in a round of bidding leaves out."""
        pending, lot = self._state.pending, self._panel.lot
        if not (pending and lot):
            return ""
        if pending.player is None:
            return self._wording.say("screen.no_bids", name=lot)
        return self._wording.say("screen.top_bid", name=lot, player=pending.player, amount=pending.amount or 0)

    def _button(self, suggestion: Suggestion, detail: Detail) -> Json:
        words = " ".join(_text(part, detail.name) for part in (suggestion.label, suggestion.place) if part)
        label = f"{words} · {suggestion.price}" if suggestion.price else words
        widths = WIDTHS if suggestion.tap.entered else WIDTHS[1:]  # a yes or a no stays large
        width = next((width for most, width in widths if len(label) <= most), "100%")
        return {"label": label, "tap": argument_for(suggestion), "width": width}

    def _player(self, token: str, player: PlayerState, detail: Detail) -> Json:
        say, state = self._wording.say, self._state
        name = say("screen.named" if player.name else "screen.token", token=token, name=player.name or "")
        notes = [say("screen.jail_card")] if player.jail_cards else []
        if player.in_jail:
            notes.insert(0, say("screen.in_jail"))
        elif player.position is not None and state.started and not player.bankrupt:
            notes.insert(0, self._wording.label(self._edition.spaces[player.position].id))
        waited_for = {suggestion.player for suggestion in self._suggestions} - {None}
        return {
            "name": _text(name, detail.name),
            "note": _text(" · ".join(notes), detail.deed),
            "cash": _text(say("screen.bankrupt" if player.bankrupt else "screen.money", cash=player.cash), 20),
            "lit": token in state.winners or waited_for == {token},
            "deeds": [self._deed(street, deed, detail) for street, deed in player.properties.items()],
        }

    def _deed(self, street: str, deed: PropertyState, detail: Detail) -> Json:
        shown: Json = {"colour": COLOURS.get(self._edition.streets[street].colour, "gray")}
        if name := _text(self._wording.label(street), detail.deed):
            shown["name"] = self._wording.say("tap.mortgaged", name=name) if deed.mortgaged else name
        if deed.mortgaged:
            shown["mortgaged"] = True
        if deed.houses or deed.hotel:
            shown["built"] = [1] if deed.hotel else [0] * deed.houses
        return shown


def _text(text: str, most: int) -> str:
    clipped = text if len(text) <= most else f"{text[:most].rstrip()}…" if most else ""
    return clipped.translate(ENTITIES)


@cache
def _document() -> object:
    return json.loads(Path(__file__).with_suffix(".json").read_text("utf-8"))
