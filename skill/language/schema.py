"""The shapes of a language's files. The files themselves explain each key."""

from functools import cached_property

from msgspec import field

from skill.editions.schema import Data
from skill.language.intents import IntentName


class Writing(Data, frozen=True):
    thousands: str
    plural: str
    lists: dict[str, tuple[str, str, str]]


class Hearing(Data, frozen=True):
    spellings: dict[str, str]
    hesitations: frozenset[str]
    openers: tuple[str, ...]
    closers: tuple[str, ...]
    conjunctions: frozenset[str]
    requests: frozenset[str]
    rule_words: frozenset[str]
    verdicts: frozenset[str]
    orders: frozenset[str]
    denial: str
    possessives: frozenset[str]
    before_streets: frozenset[str]
    fillers: tuple[str, ...]
    repairs: tuple[str, ...]
    corrections: tuple[str, ...]
    second_thoughts: frozenset[str]
    additions: frozenset[str]
    pleas: frozenset[str]
    sound_alikes: dict[str, str]
    suggesting: frozenset[str]
    negations: frozenset[str]
    questions: frozenset[str]
    talk: frozenset[str]
    articles: tuple[str, ...]
    possessive: str
    sounds: tuple[tuple[str, str], ...]
    confused: tuple[str, ...]
    hint: str
    kept_letters: str = ""
    contractions: tuple[tuple[str, str], ...] = ()
    after_no: frozenset[str] = frozenset()
    asides: tuple[str, ...] = ()
    also_names: frozenset[str] = frozenset()
    binding: frozenset[str] = frozenset()
    owner_ending: str = ""
    shorthand: dict[str, str] = field(default_factory=dict)


class Numbers(Data, frozen=True, dict=True):
    values: dict[str, int]
    ordinals: dict[str, int]
    ordinal_endings: frozenset[str]
    one: frozenset[str]
    joiners: frozenset[str]
    units: frozenset[str]
    usual_unit: str
    sound_alikes: dict[str, str]
    idioms: dict[str, int] = field(default_factory=dict)
    multipliers: dict[str, int] = field(default_factory=dict)
    halves: dict[str, float] = field(default_factory=dict)
    and_a_half: str = ""
    point: str = ""
    other_units: frozenset[str] = frozenset()
    percent: frozenset[str] = frozenset()
    spaced_thousands: bool = False

    @cached_property
    def openers(self) -> frozenset[str]:
        """The words that are no number, but can begin one."""
        return self.one | {phrase.split()[0] for phrase in (*self.idioms, *self.halves)}


class Dictionary(Data, frozen=True):
    language: str
    possessive: str
    suffixes: tuple[str, ...]


class Style(Data, frozen=True):
    name: str
    writing: Writing
    hearing: Hearing
    numbers: Numbers
    code_pages: tuple[str, ...]
    signs_of_misreading: tuple[str, ...] = ()
    extends: str | None = None
    serves: tuple[str, ...] = ()
    morphology: Dictionary | None = None


class Name(Data, frozen=True):
    name: str
    also: tuple[str, ...] = ()
    spoken: str | None = None  # within a sentence, where that differs
    preposition: str | None = None  # for being there, where that differs

    @property
    def forms(self) -> tuple[str, ...]:
        return (self.name, *self.also)


class Names(Data, frozen=True):
    others: dict[str, str]
    jail_card: tuple[str, ...]
    me: tuple[str, ...]
    it: tuple[str, ...]
    third_persons: frozenset[str]
    everyday: frozenset[str]
    only_owned: frozenset[str]
    reserved: tuple[str, ...]
    same_person: tuple[tuple[str, ...], ...]
    pet_names: tuple[tuple[str, str], ...]
    elsewhere: tuple[str, ...]
    given: tuple[str, ...]
    not_given: frozenset[str]
    not_given_pattern: str
    token_forms: tuple[str, ...]
    colour_endings: tuple[str, ...]
    street_kinds: dict[str, tuple[str, ...]]
    tokens: dict[str, Name]
    properties: dict[str, Name]
    colours: dict[str, Name]
    spaces: dict[str, Name]
    topics: dict[str, Name]
    boxes: dict[str, Name]
    house_rules: dict[str, Name]
    on_board: dict[str, dict[str, Name]] = field(default_factory=dict)
    preposition: str = ""
    kinds_may_lead: bool = False
    small_kinds: bool = False


class Sentences(Data, frozen=True):
    sure: tuple[str, ...] = ()
    unsure: tuple[str, ...] = ()


class Phrasebook(Data, frozen=True):
    rules: dict[str, str]
    intents: dict[IntentName, Sentences]
