"""Which player of this table some words name."""

import re
from collections.abc import Iterable
from functools import cached_property

from skill.language.inflection import NOMINATIVE
from skill.language.names.lexicon import Lexicon
from skill.language.pack import Language
from skill.language.schema import Name
from skill.language.words import Words, sound_of, squash, words_of

Given = tuple[tuple[str, str], ...]  # tokens, and their players' own names


class PlayerNames:
    def __init__(self, language: Language, tokens: tuple[str, ...], given: Given, renamed: Given = ()) -> None:
        """A `renamed` token still answers to its usual name, since it is drawn as ever."""
        usual, own_names = language.names.tokens, dict(renamed)
        self._language = language
        self._given = [(key, Name(own, _other_names(own, given, language))) for key, own in given]
        self._named = named = [
            *(
                (token, Name(own_names[token], usual[token].forms) if token in own_names else usual[token])
                for token in tokens
            ),
            *self._given,
        ]
        self.names = [name for _, name in named]
        self.me = language.forms_of(Name(language.names.me[0], language.names.me[1:]), animate=True)
        # One player's name may be a case of another's, as Александра is. Then it means the one who is called so.
        called = {self._spelling(form) for name in self.names for form in name.forms}
        self.lexicon = Lexicon(
            language,
            (
                (self._spelling(form), token)
                for token, name in named
                for form in language.forms_of(name, animate=True)
                if form in name.forms or self._spelling(form) not in called
            ),
        )

    def may_be_in(self, case: str, readings: Iterable[Words]) -> bool:
        """By the first reading that is a name. One that we do not know may be a subject, and nothing else."""
        known = (self._cases[form] for form in map(squash, readings) if form in self._cases)
        return case in next(known, {NOMINATIVE})

    @cached_property
    def phrases(self) -> set[Words]:
        language = self._language
        return {words_of(form, language) for name in self.names for form in language.forms_of(name, animate=True)}

    @cached_property
    def easily_mistaken(self) -> list[str]:
        """Pet names that sound much like another player's name, as Машенька does like the token Машинка."""
        sounding = Lexicon(
            self._language, ((self._sound(form), token) for token, name in self._named for form in name.forms)
        )
        return [pet for _, name in self._given for pet in name.also if len(sounding.exactly(self._sound(pet))) > 1]

    def cases_of(self, spelling: str) -> set[str]:
        return self._cases.get(spelling, {NOMINATIVE})

    def possessors(self, word: str) -> tuple[str, ...]:
        """The players from whose name this adjective is made, if it is one: папин, Петину."""
        ending = self._language.style.hearing.owner_ending
        found = ending and re.search(ending, word)
        return self._stems.exactly(word[: found.start()]) if found else ()

    @cached_property
    def _stems(self) -> Lexicon:
        spellings = ((self._spelling(form), token) for token, name in self._named for form in name.forms)
        return Lexicon(self._language, ((stem, token) for whole, token in spellings for stem in (whole, whole[:-1])))

    @cached_property
    def _cases(self) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for phrase in (*self._language.names.me, *(form for name in self.names for form in name.forms)):
            for form, cases in self._language.inflector.forms(phrase, animate=True).items():
                found.setdefault(self._spelling(form), set()).update(cases)
        return found

    def _spelling(self, form: str) -> str:
        return squash(words_of(form, self._language))

    def _sound(self, form: str) -> str:
        return sound_of(self._spelling(form), self._language)


def _other_names(own: str, given: Given, language: Language) -> tuple[str, ...]:
    """Mommy and Mum for Mom, and Петька for Петя, but not a name that may as well mean another player."""

    def variants(name: str) -> list[str]:
        family = next((names for names in language.names.same_person if name in names), ())
        pets = (re.sub(pattern, ending, name) for pattern, ending in language.names.pet_names)
        return [name, *(family or pets)]

    theirs = {variant for _, name in given if name != own for variant in variants(name)}
    return tuple(dict.fromkeys(name for name in variants(own) if name != own and name not in theirs))
