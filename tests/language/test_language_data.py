"""The language folders against the code and the manual."""

import random
import re
from functools import partial
from typing import get_args

import pytest

from skill.banker.handlers.registry import load_handlers
from skill.editions.catalogue import edition_ids, load_edition
from skill.language.cldr import cldr_file
from skill.language.intents import SAYABLE, IntentName, Role
from skill.language.names.vocabulary import Vocabulary
from skill.language.pack import FOLDER, language_codes, load_language
from skill.language.replies.wording import Wording
from skill.language.slots import SLOTS, Slot
from skill.language.understanding.grammar import grammar_of
from skill.language.understanding.matching import by_template
from skill.language.words import read, without_noises
from testkit.paths import ROOT
from tests.support.languages import EDITIONS, QUOTED, is_understood, wordings
from tests.support.phrases import draw, filled


@pytest.fixture(params=language_codes())
def language(request):
    return load_language(request.param)


def test_a_voice_only_rewords_what_the_replies_have(language):
    known = {*language.replies, *(key.rpartition(".")[0] for key in language.replies)}
    assert {key for wording in wordings(language) for key in wording.replies} - known == set()


def test_every_intent_has_a_handler_unless_it_only_answers():
    assert load_handlers().keys() == {name for name in IntentName if name.role is not Role.ANSWER}


def test_every_slot_has_a_kind():
    assert set(get_args(Slot)) == {*SLOTS, "building", "favour", "mistaken", "move", "line"}


def slots_in(templates, rules):
    for template in templates:
        yield from re.findall(r"\{(\w+)", template)
        yield from slots_in([rules[rule] for rule in re.findall(r"<(\w+)>", template)], rules)


def test_a_language_has_sentences_for_every_intent_with_only_its_declared_slots(language):
    book = language.phrasebook
    assert book.intents.keys() == SAYABLE.keys()
    for name, sentences in book.intents.items():
        assert set(slots_in(sentences.sure + sentences.unsure, book.rules)) <= set(name.slots), name


def test_no_sentence_fits_two_intents(language):
    seen, places = set(), [(grammar_of(language), "")]
    while places:
        place, words = places.pop()
        if (key := place.indexes) not in seen:
            seen.add(key)
            assert len({meaning.intent for meaning in place.meanings}) <= 1, words
            places += [(onward, f"{words} {label}") for label, onward in place.ways.items()]


def test_a_language_names_all_that_the_default_one_does(language):
    names, default = language.names, load_language().names
    for kind in ("others", "tokens", "properties", "spaces", "colours", "topics", "boxes", "house_rules"):
        assert getattr(names, kind).keys() == getattr(default, kind).keys(), kind
    for edition in EDITIONS:
        assert set(edition.places) <= names.properties.keys() | names.spaces.keys()


def test_a_language_has_every_reply_of_the_default_one_in_every_voice(language):
    for theirs, ours in zip(wordings(load_language()), wordings(language), strict=True):
        assert theirs.replies.keys() - ours.replies.keys() == set()
        assert {key for key, text in theirs.replies.items() if text and not ours.replies[key]} == set()


def test_the_cldr_data_is_current(language):
    assert (FOLDER / language.code / "cldr.toml").read_text("utf-8") == cldr_file(language.code), "run make generate"


@pytest.mark.parametrize("edition", EDITIONS, ids=edition_ids())
def test_every_name_is_heard_in_every_form(language, edition):
    names, vocabulary = language.names_on(edition), Vocabulary(language, edition, {})
    named = [("player", token, names.tokens[token]) for token in edition.tokens]
    named += [("property", street, names.properties[street]) for street in edition.streets]
    named += [("space", space, names.spaces[space]) for space in edition.places if space not in edition.streets]
    for kind, key, name in named:
        assert vocabulary.written(kind, name.name).ids == (key,), name
        for form in language.forms_of(name, animate=kind == "player"):
            mention = vocabulary.written(kind, form)
            assert (key in mention.ids, mention.fit) == (True, "sure"), form


def filling(language, edition, slot, case):
    names, kind = language.names_on(edition), SLOTS[slot]
    rank = [each for each in SLOTS if SLOTS[each] == kind].index(slot)
    if kind == "player":
        return language.inflector.inflect(names.tokens[edition.tokens[rank]].name, case, animate=True)
    if kind == "property":
        return names.properties[list(edition.streets)[rank * 4]].name
    listed = {"space": names.spaces["free-parking"], "topic": names.topics["auction"], "box": names.boxes["classic"]}
    listed["rule"] = names.house_rules["double-go"]
    plain = {"amount": str(150 + 50 * rank), "die": str(3 + 2 * rank), "code": "12345678", "name": names.given[-1]}
    return listed[kind].name if kind in listed else plain.get(kind, names.given[-2])


@pytest.mark.exhaustive
def test_every_template_reaches_its_intent(language):
    edition, chance, astray = load_edition("classic"), random.Random(1), set()
    vocabulary = Vocabulary(language, edition, {})
    for intent, sentences in language.phrasebook.intents.items():
        assert sentences.sure, intent
        for template in sentences.sure + sentences.unsure:
            for text in {
                filled(draw(template, language, chance), partial(filling, language, edition)) for _ in range(20)
            }:
                match = by_template(without_noises(read(text, language), language), vocabulary, None)
                if (heard := match and match.intent.name) != intent:
                    astray.add((text, intent, heard))
    assert astray == set(), sorted(astray)


@pytest.mark.parametrize("edition", EDITIONS, ids=edition_ids())
def test_whatever_the_banker_tells_players_to_say_is_understood(language, edition):
    vocabulary, examples = Vocabulary(language, edition, {}), set()
    for guided in (False, True):
        wording = Wording(language, edition, {}, guided)
        details = {"player": edition.tokens[0], "street": next(iter(edition.streets))}
        for template in (*wording.replies.values(), *language.page.values()):
            for example in re.findall(QUOTED, template):
                examples.add(wording.fill(example, details))
    assert len(examples) > 30
    assert [example for example in examples if not is_understood(example, vocabulary)] == []


def test_the_scripts_and_the_pages_words_name_the_same_keys(language):
    scripts = "".join(path.read_text() for path in (ROOT / "skill/channels/web/static/js").rglob("*.js"))
    used = set(re.findall(r"""\bt\(\s*"([\w.]+)\"""", scripts))
    used |= {"page.too_old", "page.no_scripts"}  # the server writes these into the document
    assert {re.sub(r"\.(one|few|many|other)$", "", key) for key in language.page} == used
