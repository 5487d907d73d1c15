"""Loose wordings of a table's choices before a game, found by the cues in each language's `setting_up.toml`.

A cue is a weaker sign than a template. That will do while no money can move, and each choice is read back.
"""

import re
from functools import cache
from typing import Literal

from skill.editions.house_rules import split_rule
from skill.editions.schema import Data
from skill.language.clauses import LIKELY, Clause
from skill.language.intents import Intent, IntentName
from skill.language.names.vocabulary import Vocabulary
from skill.language.pack import Language
from skill.language.slots import PLAYER_SLOTS, Mention
from skill.language.understanding.exact import HEDGES
from skill.language.understanding.matching import by_template
from skill.language.words import Words, without_noises

Asked = Literal["box", "turns", "players"]

# What the reader may have found in the same breath as a box or a rule.
BESIDE = (
    *(IntentName.JOIN, IntentName.I_AM, IntentName.COMPUTER, IntentName.KEEP_TURNS, IntentName.OWN_TURNS),
    *(IntentName.STARTING_CASH, IntentName.START),
)


class Cues(Data, frozen=True):
    """A language's `setting_up.toml`."""

    lead: str
    ours: str
    about: str
    answers: dict[Asked, dict[IntentName, str]]
    boxes: dict[str, str]
    rules: dict[str, str]


@cache
def cues_of(language: Language) -> Cues:
    return language.read("setting_up.toml", Cues)


def with_cues(clauses: list[Clause], text: str, vocabulary: Vocabulary, asked: Asked | None) -> list[Clause]:
    """What the cues find in the words, or else the `clauses` that they were read as."""
    cues, utterance = cues_of(vocabulary.language), without_noises(vocabulary.read(text), vocabulary.language)
    whole = " ".join(utterance.words)
    said = _without_lead(whole, cues)
    for name, pattern in cues.answers[asked].items() if asked else ():
        if re.fullmatch(pattern, said) or re.fullmatch(pattern, whole):
            return [Clause.surely(Intent(name))]
    match = by_template(utterance, vocabulary, "box" if asked == "box" else None)
    is_exact = match and match.is_plain and match.intent.name not in (*HEDGES, IntentName.LANDED)
    if is_exact or re.search(cues.about, said):
        return clauses

    is_ours = _find(cues.ours, whole) is not None
    box = _box_in(said, cues) if is_ours or asked == "box" else ()
    rules, rest = _rules_in(whole, cues)
    if not vocabulary.language.style.hearing.negations.isdisjoint(_without_lead(rest, cues).split()):
        is_one_rule = len(rules) == 1 and not box
        return [Clause.surely(rules[0].as_a(IntentName.DROP_RULE, unsure=True))] if is_one_rule else clauses
    if not (box or rules):
        is_lost = all(_likely(each) in (IntentName.TALK, IntentName.UNCLEAR) for each in clauses)
        return (is_lost and _players_in(utterance.words, vocabulary)) or clauses
    for rule in rules:  # a number that no cue took may be the rule's amount
        rule.unsure = not is_ours or any(map(str.isdecimal, rest.split()))
    boxes = [Intent(IntentName.CHOOSE_BOX, {"box": Mention(text, box)}, asked != "box")] if box else []
    return [*map(Clause.surely, [*boxes, *rules]), *(each for each in clauses if _likely(each) in BESIDE)]


def _box_in(said: str, cues: Cues) -> tuple[str, ...]:
    """The boxes that fit every cue in the words: "Junior, the one with the zoo"."""
    found = [ids.split() for ids, pattern in cues.boxes.items() if _find(pattern, said)]
    return tuple(box for box in found[0] if all(box in ids for ids in found)) if found else ()


def _rules_in(said: str, cues: Cues) -> tuple[list[Intent], str]:
    """The house rules that the words describe, and the other words."""
    rules = []
    for rule, pattern in cues.rules.items():
        if found := _find(pattern, said):
            name, amount = split_rule(rule)
            rules.append(Intent(IntentName.ADD_RULE, {"rule": Mention(found[0], (name,))}))
            if amount is not None:
                rules[-1].settle("amount", str(amount))
            said = said[: found.start()] + said[found.end() :]
    return rules, said


def _players_in(words: Words, vocabulary: Vocabulary) -> list[Clause]:
    """Several tokens among other words, to be asked about: "I'm the dog and my sister is the cat"."""
    named = (vocabulary.exactly("player", (word,)) for word in words)
    tokens = {each.ids: each for each in named if each and each.fit == "sure"}
    if not 1 < len(tokens) <= len(PLAYER_SLOTS):
        return []
    return [Clause.surely(Intent(IntentName.JOIN, dict(zip(PLAYER_SLOTS, tokens.values(), strict=False)), True))]


def _likely(clause: Clause) -> IntentName:
    chance, intent = clause.readings[0]
    return intent.name if chance >= LIKELY else IntentName.UNCLEAR


def _without_lead(said: str, cues: Cues) -> str:
    return re.sub(rf"^(?:(?:{cues.lead}) )+", "", said)


def _find(pattern: str, said: str) -> re.Match[str] | None:
    return re.search(rf"\b(?:{pattern})\b", said)
