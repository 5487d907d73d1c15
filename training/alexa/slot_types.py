"""The lists of names that Alexa's slots take."""

import re
from collections.abc import Iterable, Iterator

from skill.channels.alexa.envelope import Json
from skill.editions.catalogue import edition_ids, load_edition
from skill.language.pack import Language
from skill.language.schema import Name


def name_types(language: Language) -> dict[str, list[Json]]:
    return {
        "PLAYER": list(_players(language)),
        "PROPERTY": list(_properties(language)),
        "SPACE": list(_listed(language.names.spaces)),
        "BOX": list(_listed(language.names.boxes)),
    }


def _listed(names: dict[str, Name]) -> Iterator[Json]:
    return (_value(key, name.forms) for key, name in names.items())


def _players(language: Language) -> Iterator[Json]:
    for token, name in language.names.tokens.items():
        forms = (*name.forms, *(pattern.format(name.name) for pattern in language.names.token_forms))
        yield _value(token, (*forms, *(form.replace("-", " ") for form in forms)))
    yield _value(None, (*language.names.given, *(f"{name}'s" for name in language.names.given)))


def _properties(language: Language) -> Iterator[Json]:
    """Also colours, "it" and other boards' names. They have no id: the banker matches their words itself."""
    names = language.names
    editions = [load_edition(edition) for edition in edition_ids()]
    for street in dict.fromkeys(street for edition in editions for street in edition.streets):
        name = names.properties[street]
        short, _, kind = name.name.rpartition(" ")
        if kind.lower() in names.street_kinds:
            whole = [f"{form} {kind}" for form in name.also if " " in form and not form.endswith(kind)]
            yield _value(street, (*name.forms, short, *whole))
        else:
            yield _value(street, name.forms)
    for colour in dict.fromkeys(colour for edition in editions for colour in edition.colours):
        yield _value(None, names.colours[colour].forms)
    yield _value(None, names.it)
    yield _value(None, names.jail_card)
    yield _value(None, names.elsewhere)


def _value(value_id: str | None, forms: Iterable[str]) -> Json:
    name, *others = dict.fromkeys(re.sub(r"[(),]", "", form.lower()) for form in forms)
    value: Json = {"name": {"value": name, "synonyms": others}}
    return {"id": value_id} | value if value_id else value
