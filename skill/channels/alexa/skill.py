"""The Alexa skill. All state is in the ledger and none in the session, so a game outlives its sessions."""

import logging
from typing import Any, NamedTuple

from ask_sdk_core.handler_input import HandlerInput
from ask_sdk_core.skill_builder import SkillBuilder
from ask_sdk_core.utils import is_request_type
from ask_sdk_model import IntentConfirmationStatus, IntentRequest, Response, Slot

from skill.banker.banker import Banker
from skill.banker.pairing import code_in
from skill.banker.requests import Recognised, Request, Setup, SlotValue
from skill.channels.alexa.envelope import BadEnvelope, read_envelope
from skill.channels.alexa.ssml import ssml
from skill.language.pack import load_language
from skill.ledger.errors import IdReused, OutcomeUnknown, StoreUnavailable
from skill.ledger.keys import hash_of

# Our intents that Alexa has names of her own for.
BUILT_IN = {name: f"AMAZON.{name}Intent" for name in ("Help", "Stop", "Cancel", "Repeat", "Yes", "No")}
FALLBACK = "AMAZON.FallbackIntent"
NAVIGATE_HOME = "AMAZON.NavigateHomeIntent"
OUR_NAMES = {theirs: ours for ours, theirs in BUILT_IN.items()} | {NAVIGATE_HOME: "Stop"}

log = logging.getLogger(__name__)


class Delivery(NamedTuple):
    """What the caller knows better than the envelope."""

    table_id: str | None = None
    request_id: str | None = None


class AlexaSkill:
    def __init__(self, banker: Banker, skill_id: str | None = None) -> None:
        self._banker = banker
        self._skill_id = skill_id
        builder = SkillBuilder()
        builder.request_handler(is_request_type("LaunchRequest"))(self._launch)
        builder.request_handler(is_request_type("IntentRequest"))(self._intent)
        builder.request_handler(_is_touch)(self._touch)
        builder.request_handler(lambda _: True)(_silence)
        builder.exception_handler(lambda _, __: True)(_apology)
        self._skill = builder.create()

    def respond(self, body: bytes, delivery: Delivery | None = None) -> dict[str, Any]:
        """The response envelope, as JSON values. Raises `BadEnvelope`."""
        envelope = read_envelope(body)
        if self._skill_id and _system(envelope).application.application_id != self._skill_id:
            raise BadEnvelope("This request is for another skill.")
        response = self._skill.serializer.serialize(self._skill.invoke(envelope, delivery or Delivery()))
        assert isinstance(response, dict)
        return response

    def _launch(self, handler_input: HandlerInput) -> Response:
        return self._converse(handler_input, Recognised("Hello"))

    def _touch(self, handler_input: HandlerInput) -> Response:
        return self._converse(handler_input, Recognised("Unclear"))

    def _intent(self, handler_input: HandlerInput) -> Response:
        request = handler_input.request_envelope.request
        assert isinstance(request, IntentRequest)
        intent: Any = request.intent
        if intent.confirmation_status is IntentConfirmationStatus.DENIED:
            return self._converse(handler_input, Recognised("Negation"))
        slots = {name: value for name, slot in intent.slots.items() if (value := _slot_value(slot))}
        return self._converse(handler_input, code_in(Recognised(OUR_NAMES.get(intent.name, intent.name), slots)))

    def _converse(self, handler_input: HandlerInput, heard: Recognised) -> Response:
        envelope: Any = handler_input.request_envelope
        delivery: Delivery = handler_input.context
        system = _system(envelope)
        request = Request(
            f"alexa-{hash_of(delivery.request_id or envelope.request.request_id)}",
            heard,
            smart_speaker=True,
            voice=system.person.person_id if system.person else None,
        )
        if delivery.table_id:
            reply = self._banker.handle(delivery.table_id, request)
        else:
            reply = self._banker.handle(f"alexa-{hash_of(system.user.user_id)}", request, setup=Setup(ask=True))
        builder = handler_input.response_builder.speak(ssml(reply.speech, reply.sound))
        if reply.prompt:
            return builder.ask(ssml(reply.prompt)).response
        return builder.set_should_end_session(True).response


def _system(envelope: Any) -> Any:
    return envelope.context.system


def _slot_value(slot: Slot) -> SlotValue | None:
    resolutions: Any = slot.resolutions
    ids = tuple(match.value.id for authority in resolutions.resolutions_per_authority for match in authority.values)
    words = (slot.value or "").strip()
    return SlotValue(words, ids) if words or ids else None


def _is_touch(handler_input: HandlerInput) -> bool:
    envelope = handler_input.request_envelope
    return bool(_system(envelope).user and is_request_type("Alexa.Presentation.APL.UserEvent")(handler_input))


def _silence(handler_input: HandlerInput) -> Response:
    """The end of a session, skill events and error reports allow no speech, and other types might not."""
    return handler_input.response_builder.response


def _apology(handler_input: HandlerInput, error: Exception) -> Response:
    if isinstance(error, IdReused):
        key = "fault.id_reused"
    elif isinstance(error, StoreUnavailable):
        key = "fault.unknown" if isinstance(error, OutcomeUnknown) else "fault.store"
        log.error("%s", error)
    else:
        key = "fault.unexpected"
        log.error("An Alexa request failed", exc_info=error)
    speech = ssml(load_language().replies[key])
    return handler_input.response_builder.speak(speech).set_should_end_session(True).response
