"""Putting a language's samples and slot types together as an interaction model."""

import json

from skill.channels.alexa.envelope import Json
from skill.channels.alexa.intents import ALEXA_NAMES, CATCH_ALL, FALLBACK, MODELLED, NAVIGATE_HOME, SLOT_TYPES
from skill.channels.alexa.listing import listing
from skill.language.pack import Language, language_codes, load_language
from skill.language.slots import SLOTS
from training.alexa.catch_all import catch_all_values
from training.alexa.samples import samples_of
from training.alexa.slot_types import name_types
from training.alexa.sources import Sources

GROUP = 5


def generate() -> dict[str, str]:
    """Each model's text, by its path in the skill package. Indentation would add a fifth to its size."""
    files: dict[str, str] = {}
    for language in map(load_language, language_codes()):
        if language.has("alexa.toml"):
            text = json.dumps(_model(language), indent=0, separators=(",", ":"), ensure_ascii=False)
            paths = (f"interactionModels/custom/{locale}.json" for locale in listing(language).locales)
            files |= dict.fromkeys(paths, text + "\n")
    return files


def _model(language: Language) -> Json:
    sources = Sources(language)
    samples = samples_of(sources)
    intents: list[Json] = [
        {
            "name": ALEXA_NAMES.get(intent, intent),
            "slots": [{"name": slot, "type": SLOT_TYPES[SLOTS[slot]]} for slot in slots],
            "samples": samples[intent],
        }
        for intent, slots in MODELLED.items()
    ]
    # A custom slot may stand alone in a sample. Amazon's own type for free text needs a word before it.
    catch_all: Json = {
        "name": CATCH_ALL,
        "slots": [{"name": "words", "type": "SENTENCE"}, {"name": "phrase", "type": "AMAZON.SearchQuery"}],
        "samples": ["{words}", f"{sources.plain.carrier} {{phrase}}"],
    }
    intents += [catch_all, {"name": FALLBACK, "samples": []}, {"name": NAVIGATE_HOME, "samples": []}]
    types = name_types(language)
    types["SENTENCE"] = _in_groups(catch_all_values(sources, samples))
    model = {
        "invocationName": listing(language).invocation,
        "intents": intents,
        "types": [{"name": name, "values": values} for name, values in types.items()],
    }
    return {"interactionModel": {"languageModel": model}}


def _in_groups(sentences: list[str]) -> list[Json]:
    """Amazon's schema wants synonyms for each value, so a few sentences share one. The skill reads no resolution."""
    count = len(sentences) // GROUP
    groups = (sentences[at * len(sentences) // count : (at + 1) * len(sentences) // count] for at in range(count))
    return [{"name": {"value": first, "synonyms": others}} for first, *others in groups]
