"""Parsing Alexa's JSON envelope into an `AlexaRequest`, which is all that the rest of the channel reads.

The SDK's own deserialiser is not used: it raises on any request type or screen that is newer than it, and it lets
values of the wrong type through.
"""

import re
from collections.abc import Mapping
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct, field

from skill.banker.requests import SlotValue
from skill.channels.envelopes import BadEnvelope, check_size

OLDEST_APL = (1, 4)  # the version that `screen.json` is written in

Json = dict[str, object]
Id = Annotated[str, Meta(min_length=1, max_length=1024)]


class AlexaRequest(NamedTuple):
    type: str
    id: str
    timestamp: object  # as sent: only the signature check needs it to be valid
    locale: str
    skill_id: str | None
    user_id: str  # empty only in requests that come from no user, such as skill events
    person_id: str | None  # the voice profile that Alexa recognised
    has_session: bool
    has_screen: bool
    intent: str  # Alexa's name for it, or empty
    is_denied: bool  # the user said no when Alexa asked to confirm the intent
    slots: dict[str, SlotValue]  # only those that are filled
    arguments: list[object]  # of a touch on the screen
    has_lost_audio: bool  # the session has ended because Alexa could not play a clip


class Part(Struct, rename="camel"):
    """A part of the envelope as Alexa sends it. Unknown fields are ignored."""


class Value(Part):
    id: str | None = None


class Match(Part):
    value: Value | None = None


class Authority(Part):
    values: list[Match] | None = None


class Resolutions(Part):
    resolutions_per_authority: list[Authority] | None = None


class Slot(Part):
    value: str | None = None
    resolutions: Resolutions | None = None
    slot_value: "Slot | None" = None
    values: "list[Slot] | None" = None

    def simple_values(self) -> "list[Slot]":
        if self.value:
            return [self]
        inner = self.values or ([self.slot_value] if self.slot_value else [])
        return [simple for slot in inner for simple in slot.simple_values()]

    def flattened(self) -> SlotValue | None:
        """Join the words and the resolved ids of all its values. None if the slot is empty."""
        values = self.simple_values()
        words = " ".join(value.value or "" for value in values).strip()
        ids = tuple(
            match.value.id
            for value in values or [self]
            for authority in (value.resolutions and value.resolutions.resolutions_per_authority) or ()
            for match in authority.values or ()
            if match.value and match.value.id
        )
        return SlotValue(words, ids) if words or ids else None


class Intent(Part):
    name: str
    slots: dict[str, Slot | None] | None = None
    confirmation_status: str | None = None


class Request(Part):
    type: str
    request_id: Id
    timestamp: object = None
    locale: str | None = None
    intent: Intent | None = None
    arguments: object = None
    error: object = None

    @property
    def has_lost_audio(self) -> bool:
        message = self.error.get("message") if isinstance(self.error, dict) else None
        return self.type == "SessionEndedRequest" and "audio" in str(message).lower()


class Application(Part):
    application_id: str


class User(Part):
    user_id: Id


class Person(Part):
    person_id: str | None = None


class Runtime(Part):
    max_version: str | None = None


class Screen(Part):
    runtime: Runtime | None = None

    @property
    def is_new_enough(self) -> bool:
        version = re.fullmatch(r"(\d{1,4})\.(\d{1,4})", (self.runtime and self.runtime.max_version) or "")
        return version is None or tuple(map(int, version.groups())) >= OLDEST_APL


class Interfaces(Struct):
    screen: Screen | None = field(default=None, name="Alexa.Presentation.APL")


class Device(Part):
    supported_interfaces: Interfaces | None = None


class Sender(Part):
    """Who sent the request. Both `session` and `context.System` have this shape."""

    application: Application | None = None
    user: User | None = None
    person: Person | None = None
    device: Device | None = None

    @property
    def has_screen(self) -> bool:
        interfaces = self.device and self.device.supported_interfaces
        return bool(interfaces and interfaces.screen and interfaces.screen.is_new_enough)


class Context(Part, rename="pascal"):
    system: Sender | None = None


class Envelope(Part):
    request: Request
    context: Context | None = None
    session: Sender | None = None


def parse_request(body: bytes | Mapping[str, object]) -> AlexaRequest:
    """Parse a JSON body, or one that is already decoded, as Lambda's event is. Raises `BadEnvelope`."""
    try:
        if not isinstance(body, bytes):
            return _flatten(msgspec.convert(body, Envelope))
        check_size(body)
        return _flatten(msgspec.json.decode(body, type=Envelope))
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadEnvelope(f"This is not an Alexa request: {error}") from error


def _flatten(envelope: Envelope) -> AlexaRequest:
    request, session = envelope.request, envelope.session or Sender()
    system = (envelope.context and envelope.context.system) or Sender()
    application, user = system.application or session.application, system.user or session.user
    if request.type == "IntentRequest" and request.intent is None:
        raise BadEnvelope("This is not an Alexa request: an IntentRequest needs an intent.")
    if request.type in ("LaunchRequest", "IntentRequest") and user is None:
        raise BadEnvelope("This is not an Alexa request: it names no user.")
    intent = request.intent or Intent("")
    return AlexaRequest(
        type=request.type,
        id=request.request_id,
        timestamp=request.timestamp,
        locale=request.locale or "",
        skill_id=application.application_id if application else None,
        user_id=user.user_id if user else "",
        person_id=system.person.person_id if system.person else None,
        has_session=envelope.session is not None,
        has_screen=system.has_screen,
        intent=intent.name,
        is_denied=intent.confirmation_status == "DENIED",
        slots={name: value for name, slot in (intent.slots or {}).items() if slot and (value := slot.flattened())},
        arguments=request.arguments if isinstance(request.arguments, list) else [],
        has_lost_audio=request.has_lost_audio,
    )
