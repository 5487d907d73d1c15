"""Longer examples, made from shorter ones."""

import random
import re
from collections.abc import Iterator, Mapping, Sequence

from skill.language.intents import IntentName as Name
from skill.language.intents import Trait
from skill.language.pack import Language
from skill.language.understanding.model import SETUP
from training.examples import ASIDE, MEANT, UNMEANT, Clause, Example

SHORT = 7  # words
STANDINGS = 0.02  # the share of pairs that are two statements of how a paper game stands
EARLY_NAME = re.compile(r"((?:[^\s{]+ ){0,2})(\{(player|owner|property|amount)(:\w+)?\})( .+)")
LEANING = (Name.FIX, Name.LIKEWISE, Name.TAKE_BACK)
REPORTS = (Name.BALANCE, Name.WHO_IS_WINNING, Name.HOLDINGS)
ON_LANDING = (Name.BUY, Name.PAY_RENT_ON, Name.AUCTION_OFF, Name.PAY_FOR)
# Two from one group, in a row, are likelier one move than two.
AKIN = (
    {Name.LANDED, Name.COLLECT_RENT, Name.TRANSFER, Name.PAY_FEE, Name.PASS, Name.ROLL, *ON_LANDING},
    {Name.PASS_GO, Name.COLLECT},
    {Name.GET_OUT_OF_JAIL, Name.PAY_FINE, Name.USE_JAIL_CARD, Name.ROLLED_DOUBLE, Name.PAY_FEE},
    {Name.CHANCE, Name.COMMUNITY_CHEST, Name.COLLECT, Name.PAY_FEE},
)


class Combiner:
    def __init__(
        self, examples: Sequence[Example], frames: Mapping[str, list[str]], language: Language, chance: random.Random
    ) -> None:
        self._chance = chance
        self._hearing = language.style.hearing
        self._examples, self._frames = examples, frames
        short = [
            clause for clause, *rest in examples if not rest and clause.text.count(" ") < SHORT and not clause.replaces
        ]
        commands = [each for each in short if each.label == SETUP or Name(each.label).is_command]
        # How things stand is only a remark beside a move, so it is paired with nothing but more of the same.
        moves = [each for each in commands if not _says_how_things_stand(each)]
        self._standings = [each for each in commands if _says_how_things_stand(each) and "," not in each.text]
        self._firsts = [each for each in moves if each.label not in LEANING and "," not in each.text]
        self._seconds = [each for each in moves if "," not in each.text or each.label in LEANING]
        self._talk = [each for each in short if each.label == Name.TALK]
        self._moves = [each for each in moves if each.label not in (*LEANING, SETUP)]
        self._statements = [each for each in self._moves if not re.search("[,.!?] |[?]", each.text)]
        self._reports = [each for each in short if each.label in REPORTS]
        self._landings = [each for each in short if each.label == Name.LANDED and "{property}" in each.text]
        self._upon_landing = [
            each for each in short if each.label in ON_LANDING and "{pro" not in each.text and "{col" not in each.text
        ]

    def meant(self, count: int) -> Iterator[Example]:
        """An example with words around it that change nothing."""
        chance = self._chance
        for _ in range(count):
            if chance.random() < 0.45:
                move = chance.choice(self._statements)
                yield (move._replace(text=_framed(chance.choice(self._frames[MEANT]), move)),)
                continue
            first, *rest = chance.choice(self._examples)
            aside, pause = chance.choice(self._frames[ASIDE]).rstrip(".!?,"), chance.choice(",.")
            if rest or chance.random() < 0.5:
                yield first._replace(text=f"{aside}{pause} {first.text}"), *rest
            else:
                yield (first._replace(text=f"{first.text.rstrip('.,')}{pause} {aside}"),)

    def unmeant(self, count: int) -> Iterator[Example]:
        """A request with words around it that make it talk: "I hope…", "…next turn"."""
        for _ in range(count):
            frame = self._chance.choice(self._frames[UNMEANT])
            yield (Clause(Name.TALK, _framed(frame, self._chance.choice(self._statements))),)

    def beside_talk(self, count: int) -> Iterator[Example]:
        """A sentence of talk, and after it a request, or more talk."""
        for _ in range(count):
            remark = self._chance.choice(self._talk).text.rstrip(".!?,")
            last = self._chance.choice(self._moves if self._chance.random() < 0.6 else self._talk)
            yield (last._replace(text=f"{re.sub(r'[{](colour|property)', '{street', remark)}. {last.text}"),)

    def in_a_row(self, count: int) -> Iterator[Example]:
        """Two requests in one breath, or a request and what replaces it."""
        chance = self._chance
        for _ in range(count):
            first, second = (
                chance.choice(self._firsts),
                chance.choice(self._reports if chance.random() < 0.04 else self._seconds),
            )
            is_akin = first.label == second.label or any({first.label, second.label} <= group for group in AKIN)
            if chance.random() < STANDINGS:
                (first, second), is_akin = chance.sample(self._standings, 2), False
            if is_akin and not all("{property}" in each.text or "{owner" in each.text for each in (first, second)):
                continue
            if second.label in LEANING:
                joint, replaces = "", False
            elif chance.random() < 0.1:
                joint, replaces = chance.choice(self._hearing.repairs), True
            else:
                joint, replaces = chance.choice((*sorted(self._hearing.conjunctions), "")), False
            pause = "," if replaces or not joint or chance.random() < 0.4 else ""
            yield (
                Clause(first.label, first.text.rstrip(".!?") + pause),
                Clause(second.label, f"{joint} {second.text}".strip(), replaces),
            )

    def restated(self, count: int) -> Iterator[Example]:
        """A request that is said all over again, with other names: "Ben passed GO, sorry, Maya passed GO"."""
        chance = self._chance
        named = [each for each in self._statements if EARLY_NAME.match(each.text) or "{player}" in each.text]
        for move in chance.choices(named, k=count):
            first = chance.choice(
                [move, chance.choice([each for each in self._statements if each.label == move.label])]
            )
            repair, pause = chance.choice(self._hearing.repairs), chance.choice(("", ",", ","))
            yield (
                Clause(first.label, first.text.rstrip(".!?") + chance.choice(",,.")),
                Clause(move.label, f"{repair}{pause} {move.text}", replaces=True),
            )

    def upon_landing(self, count: int) -> Iterator[Example]:
        """Where a player is, and then what they do about it, which is one request."""
        chance = self._chance
        for _ in range(count):
            landing, move = chance.choice(self._landings), chance.choice(self._upon_landing)
            where = "{property}" if chance.random() < 0.4 else landing.text.rstrip(".!?")
            if "{player" not in move.text and "{player" not in where:
                yield (Clause(move.label, f"{where}{chance.choice(',.')} {move.text}"),)

    def misspoken(self, count: int) -> Iterator[Example]:
        """A request whose first name or amount is put right before it goes on: "Ben, I mean Maya, passed GO"."""
        chance = self._chance
        fitting = [(each, found) for each in self._statements if (found := EARLY_NAME.match(each.text))]
        for move, found in chance.choices(fitting, k=count):
            before, name, kind, case, after = found.groups("")
            slip = f"{{old_{'player' if kind == 'owner' else kind}{case}}}"
            repair, pause = chance.choice(self._hearing.repairs), chance.choice(("", ","))
            yield (move._replace(text=f"{before}{slip}, {repair}{chance.choice(('', ','))} {name}{pause}{after}"),)


def _says_how_things_stand(clause: Clause) -> bool:
    return clause.label != SETUP and Name(clause.label).has(Trait.STATES)


def _framed(frame: str, clause: Clause) -> str:
    return frame.replace("...", clause.text.rstrip(".!,"), 1)
