"""Filling in a reply's template. A placeholder's name says what it holds, and so how it is worded."""

from collections.abc import Callable, Mapping, Sequence

from skill.language.pack import Language

Detail = str | int | Sequence[str]

PLAYERS = frozenset({"player", "owner", "creditor", "players", "winners", "either"})
STREETS = frozenset({"street", "wanted", "streets", "choices"})
COUNTS = frozenset({"count", "houses", "hotels", "fewest_players"})  # any other number is money
ALTERNATIVES = frozenset({"choices", "either"})  # lists joined by "or"


class Count:
    """`{count:# house|# houses}` picks the language's plural form, with the number in place of #."""

    def __init__(self, number: int, plural_form: Callable[[int], int]) -> None:
        self._number = number
        self._plural_form = plural_form

    def __format__(self, forms: str) -> str:
        form = forms.split("|")[self._plural_form(self._number)] if forms else "#"
        return form.replace("#", str(self._number))


class Wording:
    def __init__(self, language: Language, players: Mapping[str, str]) -> None:
        """`players` holds the given names, by token."""
        self.language = language
        self._players = players

    def say(self, key: str, /, **details: Detail) -> str:
        worded = {field: self._word(field, detail) for field, detail in details.items()}
        return self.language.replies[key].format_map(worded)

    def _word(self, field: str, detail: Detail) -> str | Count:
        writing = self.language.style.writing
        if isinstance(detail, int):
            if field not in COUNTS:
                return writing.money.format(f"{detail:,}".replace(",", writing.thousands))
            return Count(detail, self.language.plural_form)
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

    def _name(self, field: str, key: str) -> str:
        names = self.language.names
        if field in PLAYERS:
            return self._players.get(key) or (names.tokens[key].name if key in names.tokens else names.bank)
        if field in ("token", "tokens"):
            return names.tokens[key].name
        if field in STREETS:
            return names.properties[key].name
        if field == "colour":
            return names.colours[key].name
        return key
