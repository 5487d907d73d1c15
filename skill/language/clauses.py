"""What the words of an utterance may mean, before the game has had its say."""

from typing import NamedTuple

from skill.language.intents import Intent, IntentName

LIKELY = 0.5
SURE = 0.9


class Reading(NamedTuple):
    chance: float
    intent: Intent


class Clause(NamedTuple):
    """A part of an utterance that asks for one thing."""

    readings: list[Reading]  # the likeliest first
    otherwise: Intent  # what to reply to if none is likely enough
    replaces: float = 0  # the chance that it takes the place of the move before it: "actually, make that a hotel"
    has_second_thoughts: bool = False  # it comes with an "oops" or a "sorry", perhaps about the last move
    is_own: bool = False  # it says "I"
    is_ambiguous: bool = False  # a word in it names both a player and a street

    @property
    def talk(self) -> float:
        """The chance that it asks for nothing."""
        return sum(chance for chance, intent in self.readings if intent.name is IntentName.TALK)

    @classmethod
    def surely(cls, intent: Intent) -> "Clause":
        return cls([Reading(1, intent)], Intent(IntentName.UNCLEAR))
