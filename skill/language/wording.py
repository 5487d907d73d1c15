"""Filling in a reply's template. A placeholder's name says what it holds, and so how it is worded."""

from collections.abc import Callable, Mapping, Sequence

from skill.editions.schema import Edition
from skill.language.pack import Language

Detail = str | int | Sequence[str]

PLAYERS = frozenset({"player", "owner", "creditor", "players", "winners", "either"})
TOKENS = frozenset({"token", "tokens", "example_token", "example_rival"})
PLACES = frozenset({"street", "wanted", "streets", "choices", "space", "lot", "example_street", "example_wanted"})
ALTERNATIVES = frozenset({"choices", "either", "boxes"})  # lists joined by "or"
# Any other number is money.
COUNTS = frozenset(
    {
        "count",
        "least",
        "most",
        "houses",
        "hotels",
        "fewest_players",
        "most_players",
        "houses_per_street",
        "interest",
        "jail_tries",
        "minutes",
    }
)


class Count:
    """`{count:# house|# houses}` picks the language's plural form, with the number in place of #."""

    def __init__(self, number: int, plural_form: Callable[[int], int]) -> None:
        self._number = number
        self._plural_form = plural_form

    def __format__(self, forms: str) -> str:
        form = forms.split("|")[self._plural_form(self._number)] if forms else "#"
        return form.replace("#", str(self._number))


class Wording:
    """Besides its own details, any template may use the edition's options and some examples from its board."""

    def __init__(self, language: Language, edition: Edition, players: Mapping[str, str], guided: bool = False) -> None:
        """`players` holds the given names, by token."""
        self.language = language
        self.replies = language.replies_in((*edition.voices, "guided") if guided else edition.voices)
        self._edition = edition
        self._players = players

    def say(self, key: str, /, **details: Detail) -> str:
        template = self.replies[key]
        text = template.format_map(_Details(self, details))
        # "the Zoo" may start a sentence, but not an item of a list.
        starts_with_place = template.startswith(("{street", "{space", "{lot")) and not key.startswith("item.")
        return text[:1].upper() + text[1:] if starts_with_place else text

    def label(self, place: str) -> str:
        """As a deed or the board spells it."""
        names = self.language.names
        return self._edition.names.get(place) or (names.properties.get(place) or names.spaces[place]).name

    def word(self, field: str, detail: Detail) -> str | Count:
        writing = self.language.style.writing
        if isinstance(detail, int):
            if field in COUNTS:
                return Count(detail, self.language.plural_form)
            return self.replies["format.money"].format(f"{detail:,}".replace(",", writing.thousands))
        if isinstance(detail, str):
            return self._name(field, detail)
        names = [self._name(field, item) for item in detail]
        two, middle, end = writing.lists["or" if field in ALTERNATIVES else "and"]
        if len(names) < 2:
            return "".join(names)
        start = names[0]
        for name in names[1:-1]:
            start = middle.format(start, name)
        return (two if len(names) == 2 else end).format(start, names[-1])

    def background(self, field: str) -> Detail:
        tokens, streets = self._edition.tokens, list(self._edition.streets)
        examples: dict[str, Detail] = {
            "example_token": tokens[3],
            "example_rival": tokens[2],
            "example_street": streets[1],
            "example_wanted": streets[-1],
            "most_players": len(tokens),
        }
        return examples[field] if field in examples else int(getattr(self._edition.options, field))

    def _name(self, field: str, key: str) -> str:
        names = self.language.names
        if field in PLAYERS:
            return self._players.get(key) or (names.tokens[key].name if key in names.tokens else names.others[key])
        if field in TOKENS:
            return names.tokens[key].name
        if field in PLACES:
            place = names.properties.get(key) or names.spaces.get(key)
            return self._edition.names.get(key) or (place.spoken or place.name if place else names.others[key])
        if field == "colour":
            return names.colours[key].name
        if field in ("box", "boxes"):
            return names.boxes[key].spoken or names.boxes[key].name
        return key


class _Details:
    def __init__(self, wording: Wording, details: Mapping[str, Detail]) -> None:
        self._wording = wording
        self._details = details

    def __getitem__(self, field: str) -> str | Count:
        wording, details = self._wording, self._details
        return wording.word(field, details[field] if field in details else wording.background(field))
