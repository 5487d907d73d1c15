"""Words to what they may mean: by an exact template if one fits them all, and otherwise by the learned reader."""

from collections.abc import Collection
from functools import cache

from skill.editions.catalogue import load_edition
from skill.language.clauses import LIKELY, SURE, Clause, Reading
from skill.language.intents import Intent, IntentName
from skill.language.names.vocabulary import Vocabulary
from skill.language.pack import Language
from skill.language.slots import SlotKind
from skill.language.understanding import exact
from skill.language.understanding.grammar import word_like
from skill.language.understanding.matching import by_template
from skill.language.understanding.model import model_of
from skill.language.understanding.reader import Reader
from skill.language.words import Utterance, without_noises

MOST_WORDS = 45
MOST_WORDS_MENDED = 8
UNUSED_NAME = 0.1  # what is left of a reading that has no use for a word which names both a player and a street


def read_clauses(
    text: str, vocabulary: Vocabulary, expecting: SlotKind | None = None, unlikely: Collection[IntentName] = ()
) -> list[Clause]:
    """`expecting` is the kind of name that was asked for. The template of an `unlikely` intent has no last word."""
    utterance = without_noises(vocabulary.read(text), vocabulary.language)
    if not 0 < len(utterance.words) <= MOST_WORDS:
        return [Clause.surely(Intent(IntentName.UNCLEAR))]
    match = by_template(utterance, vocabulary, expecting)
    if match and "?" in text and (doubt := exact.as_a_question(match, utterance, vocabulary.language)):
        return [Clause.surely(doubt)]
    if match and exact.is_only_a_street(match, text):
        return [Clause.surely(match.intent)]
    if not vocabulary.language.style.hearing.rule_words.isdisjoint(utterance.words):
        unlikely = [name for name in unlikely if name is not IntentName.ADD_RULE]
    if match and IntentName.NEGATION not in unlikely and exact.forbids(match, utterance, vocabulary):
        return [Clause.surely(match.intent)]
    if match and IntentName.ANSWER in unlikely and exact.asks_for_the_salary(match, text, vocabulary):
        return [Clause.surely(match.intent.as_a(IntentName.COLLECT))]
    is_ambiguous = any(map(vocabulary.names_player_and_street, utterance.words))
    if match and exact.is_final(match, vocabulary, unlikely, is_ambiguous):
        return [Clause.surely(exact.with_it(match.intent, utterance, vocabulary))]
    if exact.asks_what_may_happen(utterance, vocabulary):
        return [Clause.surely(Intent(IntentName.WONDER))]
    if not (match or is_ambiguous or "?" in text) and (pieces := exact.piece_by_piece(utterance, vocabulary, unlikely)):
        return pieces

    if terms := exact.before_asking_if_fair(utterance, vocabulary):
        return [*_read(terms, vocabulary, is_ambiguous), Clause.surely(Intent(IntentName.JUDGE_TRADE))]

    first, *others = _read(utterance, vocabulary, is_ambiguous)
    is_lost = not (match or any(map(_is_request, (first, *others))))
    if is_lost and IntentName.JOIN not in unlikely and (joining := exact.introduction(utterance, vocabulary)):
        return [joining]
    if is_lost and (undoing := exact.undo_with_a_reason(utterance, vocabulary)):
        return [undoing]
    is_bare = first.readings[0].intent.name is IntentName.ANSWER
    if not others and (is_bare or not _is_request(first)) and len(utterance.words) <= MOST_WORDS_MENDED:
        first = _with_slips_mended(utterance, vocabulary) or first
    if others or not match:
        return [first, *others]
    return [exact.held_to_template(first, match, utterance, vocabulary.language)]


def understand(text: str, vocabulary: Vocabulary, expecting: SlotKind | None = None) -> Intent:
    """The likeliest meaning, for a caller with no game to try the others against. `then` holds any further clause."""
    intents: list[Intent] = []
    for clause in read_clauses(text, vocabulary, expecting):
        chance, intent = clause.readings[0]
        if chance < LIKELY or intent.name is IntentName.TALK:
            intent = Intent(IntentName.UNCLEAR) if clause.otherwise.name is IntentName.TALK else clause.otherwise
        elif chance < SURE:
            intent = intent.doubted()
        if intents:
            intents[-1].then = intent
        intents.append(intent)
    return intents[0]


@cache
def open_dictionary(language: Language) -> None:
    """Load a language that declines its names. That takes a second, and several on a small machine."""
    if language.style.morphology:
        warm_up(Vocabulary(language, load_edition(), {}))


def warm_up(vocabulary: Vocabulary) -> None:
    """Load and build what the first utterances would otherwise wait for."""
    names = vocabulary.language.names
    understand(f"{names.me[0]} {names.given[0]} {names.elsewhere[0]} zyxwv", vocabulary, "property")


def _read(utterance: Utterance, vocabulary: Vocabulary, is_ambiguous: bool) -> list[Clause]:
    read = Reader(utterance, vocabulary).clauses()
    found = [(words, exact.without_denied(words, clause, vocabulary)) for words, clause in read]
    if not found:
        return [Clause.surely(Intent(IntentName.UNCLEAR))]
    if len(found) > 1:
        return [exact.settled_by_template(words, clause, vocabulary) for words, clause in found]
    clause = found[0][1]
    if is_ambiguous and len(other := Reader(utterance, vocabulary, players_first=False).clauses()) == 1:
        both = (*clause.readings, *other[0][1].readings)
        weighed = [Reading(chance * (UNUSED_NAME if intent.unsure else 1), intent) for chance, intent in both]
        whole = max(1, sum(each.chance for each in weighed))
        readings = [Reading(chance / whole, intent) for chance, intent in weighed]
        clause = clause._replace(readings=sorted(readings, key=lambda each: -each.chance), is_ambiguous=True)
    return [clause]


def _is_request(clause: Clause) -> bool:
    chance, intent = clause.readings[0]
    return chance >= LIKELY and intent.name not in (IntentName.TALK, IntentName.UNCLEAR)


def _with_slips_mended(utterance: Utterance, vocabulary: Vocabulary) -> Clause | None:
    """The request that the words make with slips of the finger put right, in doubt: "auciton Baltic"."""
    language = vocabulary.language
    known, alikes = model_of(language).words, language.style.hearing.sound_alikes
    first, *rest = (word if word in known else word_like(word, language) or word for word in utterance.words)
    words = (first if first.isdecimal() else alikes.get(first, first), *rest)
    clauses = _read(utterance._replace(words=words), vocabulary, False) if words != utterance.words else []
    if len(clauses) != 1 or not _is_request(clauses[0]):
        return None
    chance, intent = clauses[0].readings[0]
    return clauses[0]._replace(readings=[Reading(chance, intent.doubted())])
