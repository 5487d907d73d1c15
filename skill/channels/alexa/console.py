"""The page's stand-in for the developer console's Test tab: a typed line through the skill, and what came of it."""

from pathlib import Path
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from skill.banker.banker import HOME_TABLE, Banker
from skill.banker.reply import State
from skill.banker.requests import BadRequest, Setup
from skill.channels.alexa.envelope import AlexaRequest, Json, parse_request
from skill.channels.alexa.intents import CATCH_ALL
from skill.channels.alexa.music import STAND_IN_URL
from skill.channels.alexa.saved import SavedConversation
from skill.channels.alexa.simulator import simulate
from skill.channels.alexa.skill import AlexaSkill, Delivery, table_of
from skill.language.names.vocabulary import Vocabulary
from skill.language.understanding.understand import understand

Note = Literal["catch_all", "no_speaker", "not_saved"]


class Line(NamedTuple):
    """One line of a conversation. A retry has the same values, and so is the same request in the same file."""

    id: str
    text: str | None  # None where nobody answers, and the session lapses
    player: str | None
    conversation: str  # it names the folder of saved requests, and a new user
    number: int
    session: str | None  # the id of the one that is open
    new_user: bool  # at a table of their own, and not at the page's


class Turn(Struct):
    request: Json
    response: Json
    notes: list[Note]  # wherever the request is not simply what was typed
    folder: str | None  # where the request is saved
    game: State


class Console:
    def __init__(self, banker: Banker, folder: Path | None) -> None:
        """Without a folder, as on Lambda, requests are not saved."""
        self._banker = banker
        self._folder = folder
        self._skill = AlexaSkill(banker, music_url=STAND_IN_URL)

    def send(self, line: Line) -> Turn:
        user_id = f"amzn1.ask.account.{line.conversation}"
        table_id, vocabulary = HOME_TABLE, self._banker.vocabulary(HOME_TABLE)
        if not vocabulary.language.has("alexa.toml"):
            raise BadRequest(f"Alexa does not speak this table's language, {vocabulary.language.code}.")
        if line.player not in (None, *vocabulary.language.names.tokens):
            raise BadRequest(f"There is no token {line.player!r}.")
        if line.new_user:  # made now, as their first request would make it, so that it can be saved
            table_id = table_of(user_id)
            self._banker.open_table(table_id, Setup(language=vocabulary.language.code, ask=True))
            vocabulary = self._banker.vocabulary(table_id)
        request = _request(line, user_id, vocabulary)
        parsed = parse_request(request)
        notes = _notes(line, parsed, vocabulary)
        try:
            folder = self._save(line, request, table_id)
        except OSError:
            folder, notes = None, [*notes, "not_saved"]
        response = self._skill.respond(parsed, Delivery(table_id))
        return Turn(request, response, notes, folder, self._banker.look(table_id).reply.state)

    def _save(self, line: Line, request: Json, table_id: str) -> str | None:
        if self._folder is None:
            return None
        saved = SavedConversation(self._folder.absolute() / line.conversation)
        saved.add(line.number, request, self._banker.export_table(table_id))
        return str(saved.folder)


def _request(line: Line, user_id: str, vocabulary: Vocabulary) -> Json:
    request: dict[str, Any] = simulate(line.text or "", vocabulary, line.id, line.player, line.session is None)
    if line.text is None:
        common = {name: request["request"][name] for name in ("requestId", "timestamp", "locale")}
        request["request"] = {"type": "SessionEndedRequest", **common, "reason": "EXCEEDED_MAX_REPROMPTS"}
    session = request["session"]
    session["sessionId"] = f"amzn1.echo-api.session.{line.id}" if session["new"] else line.session
    session["user"] = request["context"]["System"]["user"] = {"userId": user_id}
    return request


def _notes(line: Line, sent: AlexaRequest, vocabulary: Vocabulary) -> list[Note]:
    notes: list[Note] = []
    named = {each for slot in sent.slots.values() for each in slot.ids}
    if sent.intent == CATCH_ALL:
        notes.append("catch_all")
        named = {understand(slot.words, vocabulary).value("player") or "" for slot in sent.slots.values()}
    if line.player and line.player not in named:
        notes.append("no_speaker")
    return notes
