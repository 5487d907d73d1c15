"""Answering Wyoming's events at the page's table. The open question is in the ledger, so `context` is not needed."""

import msgspec
from msgspec import Struct
from wyoming.error import Error
from wyoming.event import Event, Eventable
from wyoming.handle import Handled, NotHandled
from wyoming.info import Attribution, HandleModel, HandleProgram, Info
from wyoming.ping import Pong

from skill import __version__
from skill.banker.banker import HOME_TABLE, Banker
from skill.banker.requests import LONGEST_UTTERANCE, Request, Say, Setup
from skill.channels.envelopes import excuse_for
from skill.language.pack import language_codes, load_language, nearest_language
from skill.ledger.errors import WrongKey

NAME = "Voice Banker"
DESCRIPTION = "A banker for Monopoly that you talk to"


class _Transcript(Struct):
    """The library's own class checks no types."""

    text: str
    language: str | None = None


class Agent:
    def __init__(self, banker: Banker) -> None:
        self._banker = banker

    def answer(self, event: Event) -> Eventable:
        match event.type:
            case "describe":
                return _info()
            case "ping":
                text = event.data.get("text")
                return Pong(text if isinstance(text, str) and text.isprintable() else None)
            case "transcript":
                return self._hear(event)
            case _:
                why = "The banker takes only describe, ping and transcript. It needs words, not sound."
                return Error(why, "unsupported")

    def _hear(self, event: Event) -> Handled | NotHandled:
        try:
            heard = msgspec.convert(event.data, _Transcript)
            heard.text.encode()
        except msgspec.ValidationError as error:
            return NotHandled(f"That is no transcript: {error}.")
        except UnicodeError:
            return NotHandled("That is no transcript: its text is not valid Unicode.")
        try:
            return self._play(heard)
        except Exception as error:
            return NotHandled(load_language(nearest_language(heard.language or "")).replies[excuse_for(error)])

    def _play(self, heard: _Transcript) -> Handled | NotHandled:
        own = nearest_language(heard.language or "")
        try:
            played = self._banker.vocabulary(HOME_TABLE).language.code
        except WrongKey:  # there is no table yet
            played = own
        if heard.language and _without_region(heard.language) != _without_region(played):
            return NotHandled(load_language(own).replies["fault.other_language"])
        words = Say(heard.text[: LONGEST_UTTERANCE + 1])  # enough to be refused as too long, and no more is stored
        request = Request(None, words, smart_speaker=True, plays_only=True)
        reply = self._banker.handle_speaker([HOME_TABLE], request, Setup(language=own, ask=True)).reply
        # Home Assistant takes `not-handled` for a failure, and it cannot keep the microphone open.
        is_asked_again = reply.prompt and (reply.state.pending or not reply.state.started)
        if reply.outcome == "not_understood" and not is_asked_again:
            return NotHandled(reply.speech)
        return Handled(reply.speech, continue_conversation=reply.prompt is not None)


def _without_region(locale: str) -> str:
    return locale.strip().lower().replace("_", "-").partition("-")[0]


def _info() -> Info:
    maker = Attribution(NAME, "")
    model = HandleModel("banker", maker, True, DESCRIPTION, __version__, list(language_codes()))
    return Info(handle=[HandleProgram(NAME, maker, True, DESCRIPTION, __version__, [model])])
