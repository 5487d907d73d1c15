"""When a template has the last word, and what it still adds when the reader has."""

from collections.abc import Collection

from skill.language.clauses import LIKELY, SURE, Clause, Reading
from skill.language.intents import Intent, IntentName, Role, Trait
from skill.language.names.new_names import is_first_name
from skill.language.names.vocabulary import Vocabulary
from skill.language.pack import Language
from skill.language.slots import SLOTS, Mention
from skill.language.understanding.filling import IT, is_about_it, says_i
from skill.language.understanding.matching import Match, by_template
from skill.language.understanding.model import model_of
from skill.language.words import Utterance, squash, words_of

TALK_OVER_TEMPLATE = 0.9  # the chance of talk above which a loose template is not even asked about
MOST_PIECES = 4
LONGEST_QUESTION = 6  # words, as in "is that a good deal, banker"
# Templates for words that ask for no move, though a family may mean one: "can I buy Baltic?", "I don't want Baltic".
HEDGES = (IntentName.WONDER, IntentName.NEGATION)
INTRODUCTIONS = (IntentName.I_AM, IntentName.JOIN)
UNDOING = (IntentName.UNDO, IntentName.TAKE_BACK)
HAPPENINGS = (IntentName.PASS_GO, IntentName.GO_TO_JAIL, IntentName.LANDED)  # the dice decide, so nobody asks for one
PAYMENTS = {IntentName.PAY, IntentName.TRANSFER, IntentName.PAY_FEE}
DECLINING = (IntentName.PASS, IntentName.NO, IntentName.AUCTION_OFF)


def as_a_question(match: Match, utterance: Utterance, language: Language) -> Intent | None:
    """What a template's words mean with a question mark: "buy Baltic?" buys nothing."""
    intent = match.intent
    is_request = intent.name.has(Trait.SETS_UP) and utterance.words[0] in language.style.hearing.requests
    if is_request or intent.name is IntentName.NEW_GAME:  # "can we start with 1000?", "play again?"
        return intent.doubted()
    if intent.name.is_command and intent.name is not IntentName.UNDO and match.is_plain:
        return Intent(IntentName.WONDER, {slot: each for slot, each in intent.slots.items() if slot == "property"})
    return intent.doubted() if intent.name in (IntentName.ANSWER, IntentName.YES) else None


def asks_what_may_happen(utterance: Utterance, vocabulary: Vocabulary) -> bool:
    """Whether a "can I" is about the rules, as in "can I pass GO", where "can I buy it" is a request."""
    if len(utterance.words) < 3 or utterance.words[0] not in vocabulary.language.style.hearing.requests:
        return False
    match = by_template(utterance.part(1, len(utterance.words)), vocabulary, None)
    return bool(match and match.is_plain and match.intent.name in HAPPENINGS and "amount" not in match.intent.slots)


def before_asking_if_fair(utterance: Utterance, vocabulary: Vocabulary) -> Utterance | None:
    """The words before a closing "is that fair". The reader could pass that over as an aside, and make the trade."""
    size = len(utterance.words)
    if vocabulary.language.style.hearing.verdicts.isdisjoint(utterance.words[-2:]):
        return None
    for start in range(max(1, size - LONGEST_QUESTION), size - 1):
        match = by_template(utterance.part(start, size), vocabulary, None)
        if match and match.intent == Intent(IntentName.JUDGE_TRADE):
            return utterance.part(0, start)
    return None


def is_only_a_street(match: Match, text: str) -> bool:
    """A bare "Baltic" asks about it, where "Baltic, please" may buy it."""
    street = match.intent.slots.get("property")
    return match.intent.name is IntentName.ANSWER and street is not None and street.heard == text.strip(" .!")


def asks_for_the_salary(match: Match, text: str, vocabulary: Vocabulary) -> bool:
    """Whether the words are only the amount for passing GO, and a "please"."""
    is_salary = match.intent.name is IntentName.ANSWER and match.intent.value("amount") == str(vocabulary.salary)
    language = vocabulary.language
    return is_salary and "?" not in text and not language.style.hearing.pleas.isdisjoint(words_of(text, language))


def forbids(match: Match, utterance: Utterance, vocabulary: Vocabulary) -> bool:
    """Whether the words tell someone not to: "don't buy Baltic". Said of oneself, they may pass a street up."""
    is_of_a_player = "player" in match.intent.slots or says_i(utterance.words, vocabulary)
    return match.intent.name is IntentName.NEGATION and match.is_plain and not is_of_a_player


def is_final(match: Match, vocabulary: Vocabulary, unlikely: Collection[IntentName], is_ambiguous: bool) -> bool:
    """Whether a template's reading stands without the reader's."""
    name, street = match.intent.name, match.intent.slots.get("property")
    # However unlikely, a plain statement must not be read as a move: "there are three houses on Baltic".
    if (name in unlikely and not name.has(Trait.STATES)) or name in HEDGES:
        return False
    if name.role is Role.ANSWER or name is IntentName.CALL_ME:
        return True
    if name.has(Trait.SETS_UP):
        return not (match.has_unknown or match.intent.unsure or (street and street.fit == "pronoun"))
    is_in_doubt = (is_ambiguous and match.has_rival) or (street and _says_more(street, vocabulary))
    return match.is_plain and not is_in_doubt


def _says_more(street: Mention, vocabulary: Vocabulary) -> bool:
    """Whether a street's words may be about something else, or say whose it is: «Петину железную дорогу»."""
    if len(street.ids) > 1 and any(map(vocabulary.players.possessors, words_of(street.heard, vocabulary.language)[:1])):
        return True
    return vocabulary.is_everyday(street.heard)


def with_it(intent: Intent, utterance: Utterance, vocabulary: Vocabulary) -> Intent:
    """The intent, pointing at the street just spoken of if it plainly leaves that out."""
    if is_about_it(intent, says_i(utterance.words, vocabulary)):
        intent.slots["property"] = IT
    return intent


def piece_by_piece(utterance: Utterance, vocabulary: Vocabulary, unlikely: Collection[IntentName]) -> list[Clause]:
    """Commands in a row that each fit a template, between pauses or conjunctions. Empty if any does not."""
    words, conjunctions = utterance.words, vocabulary.language.style.hearing.conjunctions
    pieces: list[list[int]] = [[]]
    for at, word in enumerate(words):
        if pieces[-1] and (word in conjunctions or utterance.pauses_before(at)):
            pieces.append([])
        if word not in conjunctions:
            pieces[-1].append(at)
    clauses: list[Clause] = []
    for piece in map(utterance.only, pieces) if 1 < len(pieces) <= MOST_PIECES else ():
        # A later piece that opens with "actually" or "sorry" may replace the one before, which is for the reader.
        match = piece.words and by_template(piece, vocabulary, None, skipping=not clauses)
        if not (match and match.is_plain and is_final(match, vocabulary, unlikely, False)):
            return []
        if not match.intent.name.is_command or match.intent.name in UNDOING:
            return []
        if match.intent.name is IntentName.I_AM and any(
            "property" in each.readings[0].intent.slots for each in clauses
        ):
            return []  # "I'm paying for Baltic, it's Dad's"
        clauses.append(Clause.surely(match.intent)._replace(is_own=says_i(piece.words, vocabulary)))
    # An idle statement beside a move may be part of it: "I've got Baltic, Ben owes me rent".
    return clauses if len({clause.readings[0].intent.name in unlikely for clause in clauses}) == 1 else []


def introduction(utterance: Utterance, vocabulary: Vocabulary) -> Clause | None:
    """A player's joining at the end of other words: "hi, we want to play, I'm the dog"."""
    for at in range(len(utterance.words) - 1, 0, -1):
        match = utterance.pauses_before(at) and by_template(utterance.part(at, len(utterance.words)), vocabulary, None)
        if match and match.is_plain and match.intent.name in INTRODUCTIONS and match.intent.value("player"):
            return Clause.surely(match.intent)
    return None


def undo_with_a_reason(utterance: Utterance, vocabulary: Vocabulary) -> Clause | None:
    """An undo before other words, which are then only asked about: "scratch that, she isn't there yet"."""
    for at in filter(utterance.pauses_before, range(1, len(utterance.words))):
        match = by_template(utterance.part(0, at), vocabulary, None)
        if match and match.is_plain and match.intent.name in UNDOING:
            return Clause.surely(match.intent.doubted())
    return None


def held_to_template(clause: Clause, match: Match, utterance: Utterance, language: Language) -> Clause:
    """The reader's clause, held to what a loose template has seen in the same words."""
    seen = match.intent

    def held(intent: Intent) -> Intent:
        if not intent.name.is_command:
            return seen if intent.name is IntentName.TALK and seen.name in HEDGES else intent
        if seen.name is IntentName.NEGATION:
            return intent.doubted() if intent.name in DECLINING else seen
        if seen.name is IntentName.WONDER:
            return intent if intent.name is IntentName.BUY and match.is_plain else intent.doubted()
        if seen.name is IntentName.ADD_RULE and "amount" not in seen.slots and intent.name is not IntentName.LANDED:
            return seen  # "no auctions"
        if intent.name is not seen.name:
            return intent.doubted() if seen.name.has(Trait.SETS_UP) and match.has_unknown else intent
        return _with_doubts_of(seen, intent, language)

    clause = clause._replace(readings=[Reading(chance, held(intent)) for chance, intent in clause.readings])
    if seen.name is IntentName.UNDO:  # "I actually rolled a nine"
        clause = clause._replace(replaces=max(clause.replaces, LIKELY))
    if seen.name is IntentName.JOIN and match.is_plain and "name" in seen.slots and clause.talk >= TALK_OVER_TEMPLATE:
        return Clause.surely(seen.doubted())  # "the cat is Daddy", in the middle of a game
    if not _is_overruled(match, clause.talk, language):
        return clause._replace(otherwise=seen)
    if seen.name is IntentName.PAY_RENT_ON and seen.value("amount") and seen.value("owner"):  # "pay Dad 50 for pizza"
        seen = Intent(IntentName.TRANSFER, {slot: seen.slots[slot] for slot in seen.slots if slot != "property"})
    elif match.has_unknown or not seen.name.is_command:
        return clause
    if clause.talk < TALK_OVER_TEMPLATE:
        return clause._replace(otherwise=seen.doubted())
    return Clause.surely(seen.doubted()) if _is_an_order(match, utterance, language) else clause


def _is_an_order(match: Match, utterance: Utterance, language: Language) -> bool:
    """Whether the words open with a command's verb and name a player or a street, which is always worth a question."""
    named = (each for slot, each in match.intent.slots.items() if SLOTS[slot] in ("player", "property"))
    has_verb = match.intent.name.is_command and utterance.words[0] in language.style.hearing.orders
    return has_verb and any(each.ids and each.fit in ("sure", "unsure") for each in named)


def settled_by_template(words: Utterance, clause: Clause, vocabulary: Vocabulary) -> Clause:
    """One of several clauses may fit a template, which then settles its kind, though not whether it is talk."""
    if clause.readings[0].chance >= SURE or clause.readings[0].intent.name.leans:
        return clause
    match = by_template(words, vocabulary, None)
    if not (match and match.is_plain) or match.intent.name.role is Role.ANSWER or match.intent.name in HEDGES:
        return clause
    return clause._replace(readings=[Reading(1 - clause.talk, match.intent)]) if clause.talk < LIKELY else clause


def without_denied(words: Utterance, clause: Clause, vocabulary: Vocabulary) -> Clause:
    """A command that stands straight after "not" is not made, whatever the reader thinks: "do not pass GO, do not…"."""
    hearing, size = vocabulary.language.style.hearing, len(words.words)
    if not hearing.suggesting.isdisjoint(words.words):
        return clause
    denied = []
    for at in (at + 1 for at, word in enumerate(words.words[:-1]) if word == hearing.denial):
        end = next((end for end in range(at, size) if words.pauses_before(end)), size)
        match = end > at and by_template(words.part(at, end), vocabulary, None)
        if match and match.is_plain and match.intent.name.is_command:
            denied.append(match.intent)

    def held(intent: Intent) -> Intent:
        same = (each for each in denied if each.name is intent.name or {each.name, intent.name} <= PAYMENTS)
        is_denied = any(all(each.value(slot) == intent.value(slot) for slot in each.slots) for each in same)
        return Intent(IntentName.NEGATION) if is_denied else intent

    return clause._replace(readings=[Reading(chance, held(intent)) for chance, intent in clause.readings])


def _with_doubts_of(seen: Intent, intent: Intent, language: Language) -> Intent:
    """The reader passes over a word that it does not know, where a template has seen that it is a name."""
    used = {word for mention in intent.slots.values() for word in mention.heard.split()}
    for slot, mention in seen.slots.items():
        if slot == "amount" and mention.fit == "unsure":
            return seen
        if not used.issuperset(mention.heard.split()) and _is_strange(mention, language):
            may_be_a_slip = slot == "player" and not is_first_name(mention.heard.lower(), language)
            return intent.doubted() if may_be_a_slip or slot in intent.slots else seen
    return intent


def _is_strange(mention: Mention, language: Language) -> bool:
    """Whether words that name nothing here are a name all the same, and no ordinary words."""
    words = words_of(mention.heard, language)
    is_ordinary = model_of(language).words.issuperset(words) and not is_first_name(squash(words), language)
    return mention.fit == "unknown" and not is_ordinary


def _is_overruled(match: Match, talk: float, language: Language) -> bool:
    """Whether a loose template is not worth asking about, should the reader find no request."""
    name, slots = match.intent.name, match.intent.slots
    if name.has(Trait.SETS_UP):  # which the reader cannot judge
        return slots.get("property") is not None and slots["property"].fit == "pronoun" and talk >= TALK_OVER_TEMPLATE
    has_no_name = match.has_unknown and not any(_is_strange(each, language) for each in slots.values())
    return has_no_name or (name.is_command and talk >= TALK_OVER_TEMPLATE)
