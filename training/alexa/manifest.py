"""The skill's manifest, from each language's listing."""

import json

from skill.channels.alexa.envelope import Json
from skill.channels.alexa.listing import listing
from skill.language.pack import Language, language_codes, load_language

# Amazon's viewport profiles that `screen.json` suits: the mode, the shape, and the ranges of width and height.
VIEWPORTS = (
    ("HUB", "ROUND", 100, 599, 100, 599),
    ("HUB", "RECTANGLE", 960, 1279, 100, 599),
    ("HUB", "RECTANGLE", 960, 1279, 600, 959),
    ("HUB", "RECTANGLE", 1280, 1920, 600, 1279),
    ("HUB", "RECTANGLE", 1920, 2560, 960, 1279),
    ("TV", "RECTANGLE", 960, 960, 540, 540),
    ("MOBILE", "RECTANGLE", 600, 959, 320, 1920),
    ("MOBILE", "RECTANGLE", 960, 1279, 320, 1920),
    ("MOBILE", "RECTANGLE", 1280, 1920, 320, 1920),
)


def generate() -> dict[str, str]:
    """The manifest's text, by its path in the skill package."""
    languages = [language for code in language_codes() if (language := load_language(code)).has("alexa.toml")]
    return {"skill.json": json.dumps(_manifest(languages), indent=1, ensure_ascii=False) + "\n"}


def _manifest(languages: list[Language]) -> Json:
    locales = {
        locale: {
            "name": entry.name,
            "summary": entry.summary,
            "description": entry.description,
            "examplePhrases": entry.examples,
            "keywords": entry.keywords,
            "smallIconUri": "file://assets/images/icon-108.png",
            "largeIconUri": "file://assets/images/icon-512.png",
        }
        for entry in map(listing, languages)
        for locale in entry.locales
    }
    keys = ("mode", "shape", "minWidth", "maxWidth", "minHeight", "maxHeight")
    viewports = [dict(zip(keys, viewport, strict=True)) for viewport in VIEWPORTS]
    manifest = {
        "manifestVersion": "1.0",
        "apis": {"custom": {"interfaces": [{"type": "ALEXA_PRESENTATION_APL", "supportedViewports": viewports}]}},
        "permissions": [{"name": "alexa::person_id:read"}],  # without it, no request names a voice profile
        "publishingInformation": {
            "locales": locales,
            "category": "GAME_INFO_AND_ACCESSORY",
            "isAvailableWorldwide": True,
            "distributionCountries": [],
            "testingInstructions": listing(load_language()).testing,
        },
        "privacyAndCompliance": {
            "allowsPurchases": False,
            "containsAds": False,
            "isChildDirected": False,
            "isExportCompliant": True,
            "usesPersonalInfo": True,  # players may give their first names
        },
    }
    return {"manifest": manifest}
