"""What the adapter learns to write: the reader's examples, said at made-up tables, with numbers in words."""

import random
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from num2words import num2words

from skill.editions.catalogue import edition_ids, load_edition
from skill.language.inflection import NOMINATIVE
from skill.language.intents import IntentName
from skill.language.pack import Language, load_language
from skill.language.schema import Name
from training import examples
from training.hearing.material import material_of
from training.lessons import PLACEHOLDER

MOST_WORDS = 15
FEW_WORDS = 5
SHARES = {"request": 40, "short request": 22, "template": 12, "talk": 14, "answer": 11, "word": 3, "mention": 6}
WITHOUT_NAMES = 0.45  # the share that is kept of such sentences, since names and amounts take the most learning
NAMED_PLAYERS, OWN_STREETS, LARGE_AMOUNTS = 0.6, 0.08, 0.04  # shares of the tables
CLASSIC = 0.45  # the share of tables that play it, apart from its turn among the boxes
ALIKE_AMOUNTS = 0.3  # the share that is drawn from those that sound alike, as fourteen and forty do
PEOPLE = ("player", "owner", "someone", "old_player")
STREETS = ("property", "wanted", "street", "old_property")


class Sentence(NamedTuple):
    text: str
    names: list[str]  # the family's own


def sentences(code: str, chance: random.Random) -> Iterator[Sentence]:
    language, material = load_language(code), material_of(code)
    written = [(each[0].label, " ".join(clause.text for clause in each)) for each in examples.written(language)]
    requests = [text for label, text in written if label != IntentName.TALK]
    talk = [text for label, text in written if label == IntentName.TALK]
    pools = {
        "request": requests,
        "short request": [text for text in requests if text.count(" ") < FEW_WORDS],
        "template": [clause.text for (clause,) in examples.drawn(language, chance)],
        "talk": talk,
        "answer": material.answers,
        "word": [text.split()[-1] for text in talk if "{" not in text],
        "mention": [
            *(talk.replace("{}", name) for talk in material.about_the_banker for name in material.banker_is),
            *material.sound_alikes * len(material.banker_is),
        ],
    }
    while True:
        (kind,) = chance.choices(list(SHARES), list(SHARES.values()))
        pattern = chance.choice(pools[kind])
        while kind not in ("answer", "word", "mention") and "{" not in pattern and chance.random() > WITHOUT_NAMES:
            pattern = chance.choice(pools[kind])
        table = _Table(load_language(chance.choice(material.boards_of)), code, chance)
        text = table.filled(pattern[0].lower() + pattern[1:])
        if text.count(" ") < MOST_WORDS and re.fullmatch(r"(?:[^\W\d]|[ ,.?!'&-])+", text):
            (frame,) = chance.choices(list(material.addressed), list(material.addressed.values()))
            frame = "{}" if kind == "mention" else frame
            words, stop = table.filled(frame.format(text.rstrip(",.?!"))), "?" if text.endswith("?") else "."
            yield Sentence(f"{words[0].upper()}{words[1:]}{stop}", table.own_names)


class _Table:
    def __init__(self, language: Language, code: str, chance: random.Random) -> None:
        self._language, self._chance, self._material = language, chance, material_of(code)
        self._edition = load_edition("classic" if chance.random() < CLASSIC else chance.choice(edition_ids()))
        self._names = language.names_on(self._edition)
        self._counts_large = chance.random() < LARGE_AMOUNTS
        streets = chance.choice([1, 2, 4, 12]) * (chance.random() < OWN_STREETS)
        players = chance.randint(2, 4) * (chance.random() < NAMED_PLAYERS)
        self._streets = [self._title() for _ in range(streets)]
        self._players = list(dict.fromkeys(self._first_name() for _ in range(players)))
        self.own_names = [*self._streets, *self._players]

    def filled(self, pattern: str) -> str:
        def filling(found: re.Match[str]) -> str:
            name, case, words = found.groups()
            return words or self._filling(name, case, ["", *pattern[: found.start()].lower().split()][-1])

        return re.sub(r"\bi\b", "I", " ".join(PLACEHOLDER.sub(filling, pattern).split()))

    def _filling(self, name: str, case: str | None, before: str) -> str:
        chance = self._chance
        if name in PEOPLE:
            return self._person(case or NOMINATIVE)
        if name == "colour" or (name in STREETS and chance.random() < 0.04):
            return self._names.colours[chance.choice(list(self._edition.colours))].name.lower()
        if name in STREETS or name == "title":
            cases = self._material.street_cases
            case = chance.choice(cases.get(before) or cases.get("", [NOMINATIVE]))
            return self._language.inflector.inflect(self._title() if name == "title" else self._street(before), case)
        if name in ("die", "count", "roll") or (name == "number" and chance.random() < 0.5):
            return self._in_words(chance.randint(*{"die": (1, 6), "count": (2, 4)}.get(name, (2, 12))))
        return self._amount()

    def _person(self, case: str) -> str:
        chance = self._chance
        if chance.random() < (0.85 if self._players else 0.1):
            person = chance.choice(self._players or [self._first_name()])
        else:
            person = self._form_of(self._names.tokens[chance.choice(self._edition.tokens)])
        return f"{person[:-1]}ин" if case == "poss" else self._language.inflector.inflect(person, case, animate=True)

    def _street(self, before: str) -> str:
        """A street's name, as often without its kind as with it."""
        chance = self._chance
        if self._streets and chance.random() < 0.8:
            return chance.choice(self._streets)
        name = self._names.properties[chance.choice(list(self._edition.streets))]
        has_article = before in self._language.style.hearing.articles
        said = name.spoken if name.spoken and not has_article and chance.random() < 0.6 else self._form_of(name)
        kinds = "|".join(self._names.street_kinds)
        core = re.sub(f"^({kinds}) | ({kinds})$", "", said, flags=re.IGNORECASE)
        return core if chance.random() < 0.55 else said

    def _form_of(self, name: Name) -> str:
        others = [form for form in name.also if "." not in form]
        return self._chance.choice(others) if others and self._chance.random() < 0.2 else name.name

    def _amount(self) -> str:
        chance = self._chance
        if self._counts_large and chance.random() < 0.7:
            return self.filled(chance.choice(self._material.large_amounts))
        step = chance.choice([1, 1, 2, 5, 10, 10, 10, 50, 50])
        amount = step * chance.randint(1, chance.choice([6, 10, 20, 20, 40]))
        if chance.random() < ALIKE_AMOUNTS:
            amount = chance.choice([0, 0, 0, 100, 200]) + chance.choice([*range(12, 20), *range(20, 100, 10)])
        words = self._in_words(amount)
        if self._language.code.startswith("en"):
            hundreds, rest = divmod(amount, 100)
            casual = [words.replace(" and", ""), re.sub("^one (?=hundred|thousand)", "a ", words)]
            casual += [f"{self._in_words(hundreds)} {self._in_words(rest)}"] if 0 < hundreds < 10 <= rest else []
            casual += [f"{self._in_words(hundreds)} hundred"] if hundreds > 10 and not rest else []
            return chance.choice([words, *casual])
        return words

    def _in_words(self, number: int) -> str:
        return str(num2words(number, lang=self._language.code[:2])).replace(",", "")

    def _first_name(self) -> str:
        return self._chance.choice(self._chance.choice([self._material.family, *[self._language.names.given] * 2]))

    def _title(self) -> str:
        word = self._chance.choice(self._chance.choice([self._language.names.given, _long_words(self._language)]))
        return f"{word.title()} {self._chance.choice(self._material.roads)}".strip()


@cache
def _long_words(language: Language) -> list[str]:
    """Words to make up a street's name from, which the adapter can get right only by reading the table's names."""
    written = examples.written(load_language(language.lineage[-1]))
    talk = " ".join(each[0].text for each in written if each[0].label == IntentName.TALK)
    return sorted(set(re.findall(r"(?<= )[^\W\d_]{6,10}(?= )", talk)))
