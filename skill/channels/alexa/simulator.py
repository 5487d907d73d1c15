"""The request that Alexa would send for some words. Our own matcher stands in for her understanding."""

import re
from datetime import UTC, datetime

from skill.channels.alexa.envelope import Json
from skill.channels.alexa.intents import ALEXA_NAMES, CATCH_ALL, MODELLED, SLOT_TYPES
from skill.channels.alexa.listing import listing
from skill.language.intents import Intent, IntentName
from skill.language.names.vocabulary import Vocabulary
from skill.language.pack import Language
from skill.language.slots import SLOTS, Mention, Slot
from skill.language.understanding.matching import by_template
from skill.language.understanding.understand import understand
from skill.language.words import without_noises

SKILL_ID = "amzn1.ask.skill.simulated"
APPLICATION = {"applicationId": SKILL_ID}
USER = {"userId": "amzn1.ask.account.SIMULATED"}
# An Echo keeps its wake word and the skill's name to itself, and hears no punctuation.
WAKE_WORD = r"(?:(?:hey )?alexa\b\W*)?"
INVOKING = r"(?:(?:open|launch|start|tell|ask) (?:the )?{}\b\W*(?:(?:and|to|that) )?)?"
PUNCTUATION = re.compile(r"[,.;:!?…]+(?=\s|$)")


def simulate(text: str, vocabulary: Vocabulary, request_id: str, player: str | None, new_session: bool) -> Json:
    """A speaker has no buttons, so `player` is put into the sentence where it can hold one."""
    language = vocabulary.language
    invocation = listing(language).invocation
    typed, text = text, re.sub(f"^{WAKE_WORD}{INVOKING.format(invocation)}", "", text.strip(), flags=re.IGNORECASE)
    intent = understand(text, vocabulary, "property")
    request: Json = {
        "type": "IntentRequest",
        "requestId": f"amzn1.echo-api.request.{request_id}",
        "timestamp": datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z"),
        "locale": language.code,
    }
    if not text and invocation in typed.lower():
        request["type"], new_session = "LaunchRequest", True
    elif _fits_a_sample(text, intent, vocabulary):
        request["intent"] = _intent(intent, language, player)
    else:
        request["intent"] = _catch_all(text, intent, vocabulary, player)
    session = {"new": new_session, "sessionId": "amzn1.echo-api.session.simulated"}
    device = {"deviceId": "amzn1.ask.device.SIMULATED", "supportedInterfaces": {}}
    return {
        "version": "1.0",
        "session": session | {"application": APPLICATION, "user": USER},
        "context": {"System": {"application": APPLICATION, "user": USER, "device": device}},
        "request": request,
    }


def _fits_a_sample(text: str, intent: Intent, vocabulary: Vocabulary) -> bool:
    """Whether the words are one plain request, which an intent of the model can carry whole."""
    if intent.unsure or intent.then or intent.name not in MODELLED:
        return False
    match = by_template(without_noises(vocabulary.read(text), vocabulary.language), vocabulary, "property")
    return bool(match and match.intent.name is intent.name and intent.slots.keys() <= set(MODELLED[intent.name]))


def _catch_all(text: str, intent: Intent, vocabulary: Vocabulary, player: str | None) -> Json:
    if player and "player" in intent.name.slots and "player" not in intent.slots:
        named = f"{vocabulary.language.names.tokens[player].name} {text}"
        with_name = understand(named, vocabulary, "property")
        if (with_name.name, with_name.value("player")) == (intent.name, player):
            text = named
    slots = {"words": {"name": "words", "confirmationStatus": "NONE", "value": PUNCTUATION.sub("", text).lower()}}
    return {"name": CATCH_ALL, "confirmationStatus": "NONE", "slots": slots}


def _intent(intent: Intent, language: Language, player: str | None) -> Json:
    filled = dict(intent.slots)
    if player and intent.name != IntentName.ANSWER:
        filled.setdefault("player", Mention(language.names.tokens[player].name, (player,)))
    slots = {slot: _slot(slot, filled.get(slot)) for slot in MODELLED[intent.name]}
    return {"name": ALEXA_NAMES.get(intent.name, intent.name), "confirmationStatus": "NONE", "slots": slots}


def _slot(name: Slot, mention: Mention | None) -> Json:
    slot: Json = {"name": name, "confirmationStatus": "NONE"}
    kind = SLOTS[name]
    if mention is None:
        return slot
    if kind in ("amount", "die", "code"):
        return slot | {"value": mention.ids[0] if mention.fit == "sure" else "?"}
    slot["value"] = mention.heard.lower()
    if kind != "name":
        authority: Json = {
            "authority": f"amzn1.er-authority.echo-sdk.{SKILL_ID}.{SLOT_TYPES[kind]}",
            "status": {"code": "ER_SUCCESS_MATCH" if mention.fit == "sure" else "ER_SUCCESS_NO_MATCH"},
        }
        if mention.fit == "sure":
            authority["values"] = [{"value": {"name": mention.heard, "id": named}} for named in mention.ids]
        slot["resolutions"] = {"resolutionsPerAuthority": [authority]}
    return slot
