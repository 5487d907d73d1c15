"""Putting a clause's names and amounts into the slots of an intent that it may be."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from skill.language.clauses import Reading
from skill.language.intents import Intent, IntentName, Trait
from skill.language.names.vocabulary import Vocabulary
from skill.language.slots import PROPERTY_SLOTS, WANTED_SLOTS, Mention, Slot, SlotKind
from skill.language.understanding.layers import Vector
from skill.language.understanding.model import model_of
from skill.language.understanding.spotting import Kind, Token
from skill.language.words import Utterance, Words

ASIDE = "aside"  # the part of a name that has none
MISTAKEN = "mistaken"  # and of one that is taken back: "not Maya"
# The parts that each kind of name can have, and the slots that each part goes into, in turn.
PARTS: dict[Kind, dict[str, tuple[Slot, ...]]] = {
    "player": {"player": ("player",), "owner": ("owner",)},
    "property": {"property": PROPERTY_SLOTS, "wanted": WANTED_SLOTS},
    "amount": {
        "amount": ("amount",),
        "amount_two": ("amount_two",),
        "count": ("amount",),
        "roll": ("roll",),
        "die": ("die", "die_two"),
    },
}
IT = Mention("", fit="pronoun")
FACES = 6  # of a die
MOST_WAYS = 4
LEAST_SHARE = 0.02
SURELY_ASIDE = 0.85
CERTAINLY_ASIDE = 0.98  # enough to pass over even a street or a sum of money
LONGEST_LISTED = 6  # words, in the name of a space or a topic
TRADES = (IntentName.TRADE, IntentName.JUDGE_TRADE, *(name for name in IntentName if "site" in name.slots))
TWO_PARTIES = (IntentName.SELL, IntentName.BUY_FROM, IntentName.SURRENDER, *TRADES)
# Those in which "it" is a street.
POINTING = (
    *(IntentName.BUY, IntentName.AUCTION_OFF, IntentName.MORTGAGE, IntentName.PAY_FOR),
    *(IntentName.BUILD, IntentName.BUILD_HOUSE, IntentName.BUILD_HOTEL),
    *(IntentName.PRICE, IntentName.WHO_OWNS, IntentName.RENT),
)
COUNTED = ("Build", "SellHo", "SellBuilding")  # how the intents start whose `amount` counts buildings


class Role(NamedTuple):
    token: Token
    part: str
    chance: float


def says_i(words: Iterable[str], vocabulary: Vocabulary) -> bool:
    return any(vocabulary.is_me((word,)) or vocabulary.language.inflector.is_first_person(word) for word in words)


def is_about_it(intent: Intent, is_own: bool) -> bool:
    """Whether a street is left out only because it was just spoken of: "how much is Baltic?", "I'll buy"."""
    return is_own and intent.name in (IntentName.BUY, IntentName.AUCTION_OFF) and "property" not in intent.slots


class Filling:
    def __init__(
        self, tokens: Sequence[Token], states: Sequence[Vector], utterance: Utterance, vocabulary: Vocabulary
    ) -> None:
        self._tokens = tokens
        self._words = utterance.words[tokens[0].start : tokens[-1].end]
        self._vocabulary = vocabulary
        self._is_question = _is_question(self._words, utterance.between(tokens[-1].end - 1), vocabulary)
        language = vocabulary.language
        self._states, self._network = states, model_of(language).network
        self.is_own = says_i([token.mark for token in tokens if token.kind is None], vocabulary)

    def readings(self, name: IntentName) -> Iterator[Reading]:
        """The likelier ways to give every name its part, each with its chance."""
        ways: list[tuple[float, tuple[Role, ...]]] = [(1, ())]
        # A name comes before a pronoun that stands for the same player.
        for at, token in sorted(enumerate(self._tokens), key=lambda each: not each[1].is_name):
            if token.kind and (token.mark != "@card" or name in (*TWO_PARTIES, IntentName.HAS_DEEDS)):
                roles = self._roles_of(at, name, token.kind)
                onward = [(chance * role.chance, (*given, role)) for chance, given in ways for role in roles]
                ways = sorted(onward, key=lambda way: -way[0])[: MOST_WAYS if name.is_command else 1]
        for chance, given in ways:
            if intent := self._filled(name, given):
                yield Reading(chance if name.is_command else 1, intent)

    def _filled(self, name: IntentName, roles: Sequence[Role]) -> Intent | None:
        """A name that goes unused puts the intent in doubt."""
        intent = Intent(name)
        unused: list[tuple[Token, float]] = []
        for token, part, chance in _counted_once(name, roles):
            assert token.kind
            assert token.mention
            if part == MISTAKEN:
                intent.slots.setdefault("mistaken", token.mention)
            elif self._is_about_the_owner(token, part, roles):
                continue
            elif token.mark == "@colour" and "site" in name.slots and "site" not in intent.slots:
                intent.slots["site"] = token.mention  # where a favour holds
            elif not _place(intent, token.mention, _slots_for(name, token.kind, part)):
                unused.append((token, chance if part == ASIDE else 0))
        for token, _ in unused:
            if token.mark == "@colour" and token.mention and "property" in intent.slots:
                _place(intent, token.mention, ("property",))
        intent.unsure = name.is_command and not all(self._is_harmless(intent, *each) for each in unused)
        intent.unsure |= name.is_command and self._is_question
        return intent if self._complete(intent) else None

    def _is_about_the_owner(self, token: Token, part: str, roles: Sequence[Role]) -> bool:
        """Whether a pronoun only goes on about the other side: "pay Maya, she needs it"."""
        is_acting_pronoun = part == "player" and not token.is_name
        return is_acting_pronoun and any(each.part == "owner" and each.token.start < token.start for each in roles)

    def remark(self, is_talk: bool) -> Intent:
        """What to reply to if the clause is no request, with the street that it names."""
        hearing = self._vocabulary.language.style.hearing
        streets = [token.mention for token in self._tokens if token.mark == "@street" and token.mention]
        slots: dict[Slot, Mention] = {"property": streets[0]} if len(streets) == 1 and streets[0].fit == "sure" else {}
        if not hearing.negations.isdisjoint(self._words):
            return Intent(IntentName.NEGATION, slots)
        if self._words[0] in hearing.questions:
            return Intent(IntentName.WONDER, slots)
        return Intent(IntentName.TALK if is_talk else IntentName.UNCLEAR, slots)

    def _roles_of(self, at: int, name: IntentName, kind: Kind) -> list[Role]:
        """The parts that a name may have, the likeliest first. Those that come to the same count as one."""
        token = self._tokens[at]
        if token.mark == "@card":
            return [Role(token, "property", 1)]
        chances = self._network.part_of(self._states[at], name)
        parts = sorted((*PARTS[kind], ASIDE, MISTAKEN), key=chances.__getitem__, reverse=True)
        if kind == "amount" and token.mention and token.mention.ids and int(token.mention.ids[0]) > FACES:
            parts.remove("die")
        whole, shares = sum(map(chances.__getitem__, parts)), dict[str, float]()
        for part in parts:
            same = next((other for other in shares if _come_to_the_same(name, kind, part, other)), part)
            shares[same] = shares.get(same, 0) + chances[part] / whole
        return [Role(token, part, share) for part, share in shares.items() if share >= LEAST_SHARE]

    def _is_harmless(self, intent: Intent, token: Token, aside: float) -> bool:
        """Whether a mention that fills no slot can be passed over."""
        assert token.mention
        used = {named for mention in intent.slots.values() for named in mention.ids}
        if not token.is_name or (token.mark == "@one" and aside) or used.intersection(token.mention.ids):
            return True
        if intent.name is IntentName.ROLL_DOUBLE and (die := intent.value("amount")):
            return token.mention.ids in (("2",), (str(2 * int(die)),))  # "two fives, that's ten"
        is_addressed = token.kind == "player" and (self.is_own or "player" in intent.slots)
        return aside >= (SURELY_ASIDE if is_addressed or token.mark in ("@few", "@colour") else CERTAINLY_ASIDE)

    def _complete(self, intent: Intent) -> bool:
        """Add what no name says. False if the words cannot be this intent after all."""
        name, slots = intent.name, intent.slots
        if name is not IntentName.FIX:
            slots.pop("mistaken", None)
        if name.has(Trait.ROLLS):
            _settle_dice(intent)
        if name in TWO_PARTIES and self.is_own and "player" in slots:
            slots.setdefault("owner", Mention("", fit="pronoun"))
        if self.is_own and (name is IntentName.LIKEWISE or (name is IntentName.FIX and not slots)):
            slots.setdefault("player", Mention("", fit="pronoun"))
        says_it = not self._vocabulary.it_words.isdisjoint(self._words)
        if (name in POINTING and "property" not in slots and says_it) or is_about_it(intent, self.is_own):
            slots["property"] = IT
        if "site" in name.slots and says_it:
            slots.setdefault("site", IT)
        if name is IntentName.EXPLAIN and (topics := self._listed("topic")):
            slots["topic"] = topics[0]
        elif "topic" in name.slots and (topics := self._listed("topic")):  # the books know which are kinds of move
            slots["topic"] = replace(topics[0], ids=tuple(topic for each in topics for topic in each.ids))
        if "space" in name.slots and "property" not in slots and (spaces := self._listed("space")):
            slots["space"] = spaces[0]
            intent.unsure |= not name.leans and any(set(each.ids).isdisjoint(spaces[0].ids) for each in spaces)
        if name in (IntentName.LANDED, IntentName.RELOCATE):
            return not slots.keys().isdisjoint(("property", "space", "owner"))
        if name.has(Trait.STATES):  # each is about a sum or a street
            return ("amount" if name is IntentName.HAS_CASH else "property") in slots
        if name is IntentName.GO_FIRST:
            return self.is_own or "player" in slots
        return name is not IntentName.ANSWER or len(slots) == 1

    def _listed(self, kind: SlotKind) -> list[Mention]:
        """The names of this kind among the words, but for any that follows a "not". The one that is meant comes first.

        That is the most exact, and of those the last: "Income Tax, no, Luxury Tax".
        """
        words, denial = self._words, self._vocabulary.language.style.hearing.denial
        found: list[Mention] = []
        at = 0
        while at < len(words):
            ends = range(min(len(words), at + LONGEST_LISTED), at, -1)
            named = ((end, self._vocabulary.listed(kind, words[at:end])) for end in ends)
            end, mention = next((each for each in named if each[1]), (at + 1, None))
            if mention and denial not in words[max(0, at - 2) : at]:
                found.insert(0, mention)
            at = end
        return sorted(found, key=lambda each: (len(each.ids), -min(2, len(each.heard.split()))))


def _is_question(words: Words, written_after: str, vocabulary: Vocabulary) -> bool:
    """Whether a clause is written as a question, and not as a polite request: "can I buy Baltic?"."""
    return "?" in written_after and vocabulary.language.style.hearing.requests.isdisjoint(words)


def _counted_once(name: IntentName, roles: Sequence[Role]) -> Sequence[Role]:
    """Of a total of buildings and its equal shares ("four, two on each"), keep the one that the intent counts."""
    numbers = [role for role in roles if role.token.mark in ("@one", "@few")]
    if name is IntentName.ROLL_DOUBLE and len(numbers) > 1 and numbers[0].token.end == numbers[1].token.start:
        others = (role for role in roles if role not in numbers[:2])  # "two fives"
        return [*others, numbers[1]._replace(part="die"), numbers[0]._replace(part=ASIDE)]
    total, *shares = [int(role.token.mention.ids[0]) for role in numbers if role.token.mention] or [0]
    if not name.startswith(COUNTED) or len(set(shares)) != 1 or total not in (2 * shares[0], 3 * shares[0]):
        return roles
    names_one_street = [role.token.mark for role in roles if role.token.kind == "property"] == ["@street"]
    kept = numbers[1] if name is IntentName.BUILD_EACH or names_one_street else numbers[0]
    if names_one_street and kept.token.start > next(role.token.start for role in roles if role.token.mark == "@street"):
        return roles  # "two houses on Baltic, the brown one"
    return [*(role for role in roles if role not in numbers), kept._replace(part="count")]


def _slots_for(name: IntentName, kind: Kind, part: str) -> tuple[Slot, ...]:
    """The slots of this intent that a part goes into, in turn."""
    if part not in PARTS[kind]:
        return ()
    if name is IntentName.ANSWER:
        return (kind,)
    if name.has(Trait.ROLLS) and kind == "amount" and (part, name) != ("die", IntentName.ROLL):
        return ("roll",) if part == "roll" else ("amount",)
    if name is IntentName.HAS_DEEDS and kind == "property":
        return (*PROPERTY_SLOTS, *WANTED_SLOTS)
    if part == "count" and "landings" in name.slots:
        return ("landings",)
    slots = ("amount_two",) if name.startswith(COUNTED) and part == "amount" else PARTS[kind][part]
    return tuple(slot for slot in slots if slot in name.slots)


def _come_to_the_same(name: IntentName, kind: Kind, part: str, other: str) -> bool:
    """Whether a doubt between two parts makes no difference: their slots are the same, or the game will sort them."""
    slots = _slots_for(name, kind, part)
    is_sorted_later = (name.leans and kind != "player") or (name in TRADES and kind == "property")
    if part == other or (is_sorted_later and part in PARTS[kind] and other in PARTS[kind]):
        return True
    return bool(slots) and slots == _slots_for(name, kind, other)


def _place(intent: Intent, mention: Mention, slots: tuple[Slot, ...]) -> bool:
    """Put a mention into the first of these slots that is free, or that it agrees with. False if there is none."""
    for slot in slots:
        held = intent.slots.get(slot)
        if held is None:
            intent.slots[slot] = mention
            return True
        if "die" not in slots and (shared := tuple(each for each in held.ids if each in mention.ids)):
            intent.slots[slot] = replace(held, ids=shared)  # "the green one, Pennsylvania"
            return True
    return False


def _settle_dice(roll: Intent) -> None:
    """Leave a roll with two dice, or one number. A total that is not their sum puts it in doubt."""
    slots = roll.slots
    total = slots.pop("roll", None)
    if "die" in slots and "die_two" not in slots:
        lone = slots.pop("die")
        roll.unsure |= total is not None
        total = total or lone
    dice = [int(slots[die].ids[0]) for die in ("die", "die_two") if die in slots and slots[die].ids]
    if dice:
        roll.unsure |= total is not None and total.ids != (str(sum(dice)),)
    elif total:
        slots.setdefault("amount", total)
