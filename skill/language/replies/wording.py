"""Filling in a reply's template. A placeholder's name says what it holds, and so how it is worded."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import cache
from string import Formatter

from skill.editions.schema import Edition
from skill.language.inflection import NOMINATIVE
from skill.language.pack import Language
from skill.language.replies.declension import Noun, agreeing, declined
from skill.language.schema import Names
from skill.rules.luck import shuffled

Detail = str | int | Sequence[str]

PLAYERS = frozenset({"player", "owner", "creditor", "players", "winners", "leader", "either"})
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
SENTENCE_ENDS = (". ", "! ", "? ")


class Wording:
    """A language's replies at one table. A template may also use the edition's options, and examples from its board."""

    def __init__(
        self,
        language: Language,
        edition: Edition,
        players: Mapping[str, str],
        guided: bool = False,
        brief: bool = False,
    ) -> None:
        """`players` holds the given names, by token."""
        self.language = language
        self.replies = language.replies_in((*edition.voices, *("guided",) * guided, *("brief",) * brief))
        self._edition = edition
        self._players = players
        self.brief = brief
        self._times_said: Callable[[str], int] | None = None

    def varying(self, times_said: Callable[[str], int]) -> "Wording":
        """The same, but going through each reply's wordings in turn. A brief one keeps to the first."""
        wording = copy(self)
        wording._times_said = None if self.brief else times_said
        return wording

    def also_naming(self, players: Mapping[str, str]) -> "Wording":
        """The same, with names for tokens that have none here."""
        wording = copy(self)
        wording._players = {**players, **self._players}
        return wording

    def say(self, key: str, /, **details: Detail) -> str:
        return self.fill(self._template(key), details, sentence=not key.startswith("item."))

    def _template(self, key: str) -> str:
        """Each round of a reply's wordings starts with the first. The others come in a new order every time."""
        first, *others = self.replies[key].split("\n")
        if not (others and self._times_said):
            return first
        rounds, place = divmod(self._times_said(key), len(others) + 1)
        order = shuffled("", key, rounds, len(others)) if rounds else range(len(others))
        return others[order[place - 1]] if place else first

    def fill(self, template: str, details: Mapping[str, Detail], sentence: bool = False) -> str:
        """Fill in a template. In a `sentence`, a place such as "the Zoo" gets a capital where it comes first."""
        text = ""
        for literal, field, form in _parts(template):
            text += literal
            if field:
                word = self.word(field, details[field] if field in details else self.background(field), form)
                if sentence and field in PLACES and (not text or text.endswith(SENTENCE_ENDS)):
                    word = word[:1].upper() + word[1:]
                text += word
        return text

    def label(self, place: str) -> str:
        """A space's name, as its deed or the board spells it."""
        names = self.language.names_on(self._edition)
        return self._edition.names.get(place) or (names.properties.get(place) or names.spaces[place]).name

    def token(self, token: str) -> str:
        """A token's name in this box."""
        return self._edition.theme.tokens.get(token) or self.language.names.tokens[token].name

    @property
    def salary(self) -> int:
        return self._edition.options.salary

    @property
    def money_pattern(self) -> str:
        """How a screen shows an amount, with {} for its figures. It has no room for a currency that is a word."""
        own = self._edition.theme.currency
        if not own:
            return self.replies["format.money"]
        return self.replies["format.own_sign"].replace("{sign}", own) if is_sign(own) else "{}"

    def word(self, field: str, detail: Detail, form: str = "") -> str:
        """Word one placeholder's value. `form` is what follows its colon."""
        if isinstance(detail, int):
            return self._count(detail, form) if field in COUNTS else self._money(detail, form)
        if isinstance(detail, str) and not form:
            return self._noun(field, detail).text
        nouns = [self._noun(field, key) for key in ([detail] if isinstance(detail, str) else detail)]
        if "|" in form:
            return agreeing(nouns, form.split("|"), self.language)
        words = [declined(noun, form, self.language) if form else noun.text for noun in nouns]
        return self._list(words, "or" if field in ALTERNATIVES else "and")

    def background(self, field: str) -> Detail:
        if field.startswith("sum_"):
            return int(field.removeprefix("sum_")) * self._edition.theme.scale
        tokens, streets = self._edition.tokens, list(self._edition.streets)
        examples: dict[str, Detail] = {
            "example_token": tokens[3],
            "example_rival": tokens[2],
            "example_street": streets[1],
            "example_wanted": streets[-1],
            "most_players": len(tokens),
        }
        return examples[field] if field in examples else int(getattr(self._edition.options, field))

    def _count(self, number: int, forms: str) -> str:
        """`{count:# house|# houses}` picks the language's plural form, with the number in place of #."""
        form = forms.split("|")[self.language.plural_form(number)] if forms else "#"
        return form.replace("#", str(number))

    def _money(self, amount: int, form: str) -> str:
        figures = f"{amount:,}".replace(",", self.language.style.writing.thousands)
        own = self._edition.theme.currency
        currency = "" if is_sign(own) else own or self.replies["format.currency"]
        if form == "#":
            return figures
        if form == "sign" or not currency:
            return self.money_pattern.format(figures)
        return f"{figures} {self.language.inflector.counted(currency, amount, form or NOMINATIVE)}"

    def _list(self, words: Sequence[str], conjunction: str) -> str:
        if len(words) < 2:
            return "".join(words)
        two, middle, end = self.language.style.writing.lists[conjunction]
        start = words[0]
        for word in words[1:-1]:
            start = middle.format(start, word)
        return (two if len(words) == 2 else end).format(start, words[-1])

    def _noun(self, field: str, key: str) -> Noun:
        names = self.language.names
        if field in PLACES:
            return self._place(key)
        if field in PLAYERS and key in self._players:
            return Noun("", self._players[key], True)
        if field in PLAYERS or field in TOKENS:
            if own := self._edition.theme.tokens.get(key):
                return Noun("", own, True)
            return Noun(key, names.tokens[key].name if key in names.tokens else names.others[key], True)
        if field == "colour":
            return Noun(key, names.colours[key].name)
        if field in ("box", "boxes"):
            return Noun(key, names.boxes[key].spoken or names.boxes[key].name)
        return Noun("", key, fixed=True)

    def _place(self, key: str) -> Noun:
        if own := self._edition.names.get(key):
            return Noun("", _within_a_sentence(own, self.language.names))
        names = self.language.names_on(self._edition)
        place = names.properties.get(key) or names.spaces.get(key)
        if place is None:
            return Noun(key, names.others[key])
        return Noun(key, place.spoken or place.name, preposition=place.preposition)


def is_sign(currency: str) -> bool:
    """Whether a family's currency is written like € or M, and is not a word to be counted."""
    return len(currency) == 1


def _within_a_sentence(own: str, names: Names) -> str:
    """A family's Улица Мира is улица Мира there."""
    kind, _, rest = own.partition(" ")
    return f"{kind.lower()} {rest}" if rest and names.small_kinds and kind.lower() in names.street_kinds else own


@cache
def _parts(template: str) -> tuple[tuple[str, str, str], ...]:
    """Each stretch of plain text, with the name and the form of the placeholder after it."""
    return tuple((literal, field or "", form or "") for literal, field, form, _ in Formatter().parse(template))
