"""The skill's entry in Alexa's store, from a language's `alexa.toml`."""

from functools import cache

from skill.editions.schema import Data
from skill.language.pack import Language


class Listing(Data, frozen=True):
    locales: tuple[str, ...]
    invocation: str
    name: str
    summary: str
    description: str
    examples: tuple[str, ...]
    keywords: tuple[str, ...]
    testing: str


@cache
def listing(language: Language) -> Listing:
    return language.read("alexa.toml", Listing)
