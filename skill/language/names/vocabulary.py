"""The names in use at one table, and what the words in a slot stand for."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise

from msgspec.structs import replace

from skill.editions.schema import Edition
from skill.language.inflection import NOMINATIVE
from skill.language.names import new_names
from skill.language.names.lexicon import CLOSE, MUFFLED_AMONG_FEW, Lexicon
from skill.language.names.numbers import is_part_of_amount, read_amount, read_code
from skill.language.names.players import PlayerNames
from skill.language.names.streets import StreetNames
from skill.language.pack import Language
from skill.language.schema import Name
from skill.language.slots import Mention, SlotKind
from skill.language.words import Utterance, Words, read, squash, words_of

LISTED = ("space", "topic", "box", "rule")


class Vocabulary:
    def __init__(self, language: Language, edition: Edition, players: Mapping[str, str]) -> None:
        """`players` holds the given names, by token."""
        self.language = language
        self._hearing = language.style.hearing
        self._edition = edition
        self._given = tuple(players.items())
        self._players = _player_names(language, edition.tokens, self._given, tuple(edition.theme.tokens.items()))
        self._identity = language, edition.key, self._given
        self._remembered = _remembering(self)

    def __hash__(self) -> int:
        return hash(self._identity)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Vocabulary) and self._identity == other._identity

    @property
    def _streets(self) -> StreetNames:
        return _street_names(self.language, self._edition)

    @property
    def street_words(self) -> frozenset[str]:
        return self._streets.words

    @property
    def it_words(self) -> frozenset[str]:
        return self._streets.it

    @property
    def players(self) -> PlayerNames:
        return self._players

    @property
    def currency_words(self) -> frozenset[str]:
        """The forms of the family's own word for the money."""
        return _currency_words(self.language, self._edition.theme.currency)

    def read(self, text: str) -> Utterance:
        """Cut text into words. After a number, the family's word for the money becomes the language's usual one."""
        utterance, numbers = read(text, self.language), self.language.style.numbers
        if not (own := self.currency_words):
            return utterance
        words = tuple(
            numbers.usual_unit if word in own and is_part_of_amount(before, numbers) else word
            for before, word in pairwise(("-", *utterance.words))
        )
        return utterance._replace(words=words)

    @property
    def salary(self) -> int:
        return self._edition.options.salary

    def names_player_and_street(self, word: str) -> bool:
        """Whether a player has a street's name, as Virginia or James may."""
        return bool(
            self._given
            and self._players.lexicon.exactly(word)
            and word in self.street_words
            and self._streets.exactly((word,))
        )

    def is_everyday(self, written: str) -> bool:
        """Whether a short name of a street more often means something else, as "ice cream" does."""
        return written.lower() in self.language.names.everyday

    def is_colour(self, mention: Mention) -> bool:
        return len(mention.ids) > 1 and mention.ids in self._edition.colours.values()

    def exactly(self, kind: SlotKind, words: Words) -> Mention | None:
        """What the words stand for, if they are a name as we know it."""
        return self._remembered(kind, words)

    def _look_up(self, kind: SlotKind, words: Words) -> Mention | None:
        if kind == "code":
            return read_code(words, self.language.style.numbers)
        if kind in ("amount", "die"):
            amount = read_amount(words, self.language.style.numbers)
            return amount if kind == "amount" or (amount and 1 <= int(amount.ids[0]) <= 6) else None
        for form in self._bare_forms(words):
            if kind == "property" and (street := self._streets.exactly(form)):
                return street
            if kind == "player" and (ids := self._players.lexicon.exactly(squash(form))):
                return Mention(" ".join(form), ids)
            if kind in LISTED and (ids := _listed(self.language, self._edition, kind).exactly(squash(form))):
                return Mention(" ".join(form), ids)
        if kind == "property" and len(words) > 1 and self._players.possessors(words[0]):
            return self._streets.exactly(words[1:])
        return None

    def may_start(self, kind: SlotKind, words: Words) -> bool:
        """False only if no exact name of this kind starts with these one or two words."""
        first, numbers = words[0], self.language.style.numbers
        if first in self._hearing.articles or first[0].isdecimal() or first in numbers.values:
            return True
        if kind in ("amount", "die", "code"):
            return is_part_of_amount(first, numbers) or first in numbers.openers or first in numbers.sound_alikes
        bare = first.removesuffix(self._hearing.possessive)
        if kind == "property":
            is_known = not self.street_words.isdisjoint((first, bare, squash(words))) or first in numbers.ordinals
            is_pointer = any(each.startswith(first) for each in self.it_words)
            return is_known or is_pointer or bool(self._players.possessors(first))
        if kind in LISTED:
            return _listed(self.language, self._edition, kind).has_prefix(bare)
        return kind == "player" and self._players.lexicon.has_prefix(bare)

    def listed(self, kind: SlotKind, words: Words) -> Mention | None:
        """A space, a topic, a box or a rule, by exactly these words."""
        ids = _listed(self.language, self._edition, kind).exactly(squash(words))
        return Mention(" ".join(words), ids) if ids else None

    def mention(self, kind: SlotKind, words: Words, written: str) -> Mention:
        """What the words stand for, by spelling or by likeness. Any doubt shows in the mention's fit."""
        if kind == "name":
            means_more = self.is_talk(words) or self.exactly("amount", words) or self.exactly("property", words)
            return new_names.player_name(words, written, bool(means_more), self.language)
        if kind == "title":
            return (
                Mention(written, (new_names.tidy(written, self.language),))
                if words
                else Mention(written, fit="unknown")
            )
        found = self.exactly(kind, words)
        if found is None and kind == "player" and self.is_me(words):
            found = Mention(written, fit="pronoun")
        if found is None and words and not self.is_talk(words):
            bare = self._without_articles(words)
            if kind == "property":
                found = self._streets.roughly(bare)
            elif kind == "player" and self.language.names.not_given.isdisjoint(bare):
                likeness, ids = self._players.lexicon.closest(squash(bare))
                found = Mention(written, ids, "unsure") if likeness >= CLOSE else None
        return replace(found, heard=written) if found else Mention(written, fit="unknown")

    def is_me(self, words: Words) -> bool:
        return " ".join(words) in self._players.me

    def may_be_in(self, case: str, words: Words) -> bool:
        """Whether a player's name may be in this grammatical case."""
        return self._players.may_be_in(case, self._bare_forms(words))

    def written(self, kind: SlotKind, text: str) -> Mention:
        """What a slot stands for that comes as text of its own."""
        utterance = self.read(text)
        noises = self._hearing.hesitations | self._hearing.pleas
        words = tuple(word for word in utterance.words if word not in noises)
        return self.mention(kind, words, utterance.text.strip())

    def resolved(self, kind: SlotKind, text: str, ids: tuple[str, ...]) -> Mention:
        """What a slot stands for that a platform has matched to `ids`.

        Its model does not know this table, and it matches loosely, so a name that we know comes first.
        """
        ours = self.written(kind, text)
        known: Container[str] = self._edition.tokens if kind == "player" else ()
        if kind == "property":  # her model knows nothing of a family's own names
            known = self._edition.streets.keys() - self._edition.names.keys()
        elif kind in LISTED:
            known = _names_of(self.language, self._edition, kind)
        theirs = tuple(dict.fromkeys(named for named in ids if named in known))
        if ours.fit in ("sure", "pronoun", "elsewhere") or self.is_talk(words := words_of(text, self.language)):
            return ours
        if not theirs:
            guess = self._muffled(kind, words) if ours.fit == "unknown" else ()
            return Mention(ours.heard, guess, "unsure") if guess else ours
        agreed = ours.fit == "unknown" or ours.ids == theirs
        return Mention(ours.heard, tuple(dict.fromkeys(theirs + ours.ids)), "sure" if agreed else "unsure")

    def hint(self) -> str:
        names, edition = self.language.names_on(self._edition), self._edition
        streets = (edition.names.get(street) or names.properties[street].name for street in edition.streets)
        players = (name.name for name in self._players.names)
        return self._hearing.hint.format(streets=", ".join(streets), players=", ".join(players))

    def own_names(self) -> list[str]:
        """Those that the family has given to streets, tokens and players, and any that a recogniser would mistake."""
        edition, given = self._edition, (name for _, name in self._given)
        return [*edition.names.values(), *edition.theme.tokens.values(), *given, *self._players.easily_mistaken]

    def is_talk(self, words: Iterable[str]) -> bool:
        """Whether any word marks a denial, a question or a remark, none of which is a command."""
        hearing = self._hearing
        return any(word in hearing.negations or word in hearing.questions or word in hearing.talk for word in words)

    def any_name(self, written: str) -> str:
        """Words that are meant as a name, tidied; nothing if they would be taken for talk or for an amount."""
        written = " ".join(written.split())
        if plain := self.written("name", written).ids:
            return plain[0]
        words = words_of(written, self.language)
        usable = 0 < len(words) <= new_names.MOST_WORDS and not (self.is_talk(words) or self.exactly("amount", words))
        return new_names.tidy(written, self.language, animate=True) if usable else ""

    def _muffled(self, kind: SlotKind, words: Words) -> tuple[str, ...]:
        """What a badly misheard name may be. A person's name is left alone: it may be someone who is joining."""
        if kind == "player" and not new_names.is_first_name(squash(words), self.language):
            return self._players.lexicon.muffled(squash(words), MUFFLED_AMONG_FEW)
        return self._streets.muffled(words) if kind == "property" else ()

    def _bare_forms(self, words: Words) -> Iterator[Words]:
        if not words:
            return
        yield words
        bare = self._without_articles(words)
        if bare != words:
            yield bare
        owner = bare[-1].removesuffix(self._hearing.possessive)
        if owner and owner != bare[-1]:
            yield (*bare[:-1], owner)

    def _without_articles(self, words: Words) -> Words:
        return words[1:] if len(words) > 1 and words[0] in self._hearing.articles else words


_street_names = lru_cache(maxsize=32)(StreetNames)
_player_names = lru_cache(maxsize=512)(PlayerNames)


@lru_cache(maxsize=32)
def _remembering(vocabulary: Vocabulary) -> Callable[[SlotKind, Words], Mention | None]:
    """A table says the same few names all evening."""
    return lru_cache(maxsize=512)(vocabulary._look_up)


@lru_cache
def _currency_words(language: Language, currency: str) -> frozenset[str]:
    if len(currency) < 2:
        return frozenset()
    inflector = language.inflector
    forms = (inflector.counted(currency, count, case) for count in (1, 2, 5) for case in (NOMINATIVE, "accs"))
    return frozenset(squash(words_of(form, language)) for form in (currency, *forms))


@lru_cache
def _listed(language: Language, edition: Edition, kind: SlotKind) -> Lexicon:
    named = _names_of(language, edition, kind).items()
    forms = ((form, key) for key, name in named for form in language.forms_of(name))
    return Lexicon(language, ((squash(words_of(form, language)), key) for form, key in forms))


def _names_of(language: Language, edition: Edition, kind: SlotKind) -> dict[str, Name]:
    names = language.names
    if kind == "space":
        return {space: name for space, name in names.spaces.items() if space in edition.places}
    return {"topic": names.topics, "box": names.boxes, "rule": names.house_rules}[kind]
