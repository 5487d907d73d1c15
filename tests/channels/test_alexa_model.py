"""The interaction model and our SSML, against Amazon's schema and the public test tools."""

import json
import re
import string

import jsonschema
import pytest

from skill.channels.alexa.intents import CATCH_ALL, MODELLED
from skill.channels.alexa.ssml import SOUNDS, ssml
from skill.editions.catalogue import load_edition
from skill.language.intents import SAYABLE, Role
from skill.language.names.vocabulary import Vocabulary
from skill.language.pack import load_language, nearest_language
from skill.language.slots import SLOTS
from skill.language.understanding.understand import read_clauses
from testkit.alexa import Speaker, heard_in
from testkit.alexa import intent as request_for
from testkit.paths import ROOT
from testkit.routing import Router
from tests.support.forking import Server
from tests.support.languages import all_templates
from tests.support.tools import node_package, run_node
from training.alexa import manifest
from training.alexa import model as models

FOLDER = ROOT / "interaction_model"
MODELS = FOLDER / "interactionModels/custom"
MODEL, BRITISH_MODEL = MODELS / "en-US.json", MODELS / "en-GB.json"


@pytest.fixture(scope="module", params=[MODEL, BRITISH_MODEL], ids=lambda path: path.stem)
def model(request):
    return json.loads(request.param.read_text("utf-8"))["interactionModel"]["languageModel"]


@pytest.mark.exhaustive
def test_the_files_are_what_the_sentences_generate():
    generated = manifest.generate() | models.generate()
    saved = {path.relative_to(FOLDER).as_posix(): path.read_text("utf-8") for path in FOLDER.rglob("*.json")}
    assert [path for path, text in generated.items() if saved.pop(path, None) != text] + list(saved) == [], (
        "run make generate"
    )


def test_each_listed_locale_has_the_model_of_the_language_that_its_tables_get():
    locales = json.loads((FOLDER / "skill.json").read_text("utf-8"))["manifest"]["publishingInformation"]["locales"]
    assert sorted(locales) == ["en-AU", "en-CA", "en-GB", "en-IN", "en-US"]
    for locale in locales:
        assert (MODELS / f"{locale}.json").read_bytes() == (MODELS / f"{nearest_language(locale)}.json").read_bytes()


def test_the_british_model_has_the_london_streets_and_no_dollars():
    text = BRITISH_MODEL.read_text("utf-8")
    types = {kind["name"]: kind["values"] for kind in json.loads(text)["interactionModel"]["languageModel"]["types"]}
    streets = {value.get("id"): value["name"] for value in types["PROPERTY"]}
    assert streets["boardwalk"]["value"] == "mayfair"
    assert {"fenchurch", "fenchurch street"} <= set(streets["b-o-railroad"]["synonyms"])
    assert ("quid" in text, "dollar" in text) == (True, False)


def closed(schema):
    """Amazon's schema lets misspelt keys through."""
    for definition in schema["definitions"].values():
        if "properties" in definition and "discriminator" not in definition:
            definition.setdefault("additionalProperties", False)
    return schema


@pytest.mark.parametrize(
    ("path", "definition"),
    [
        (MODEL, "v1.skill.interactionModel.InteractionModelData"),
        (BRITISH_MODEL, "v1.skill.interactionModel.InteractionModelData"),
        (FOLDER / "skill.json", "v1.skill.Manifest.SkillManifestEnvelope"),
    ],
)
def test_the_files_fit_amazons_schema(path, definition):
    spec = json.loads((node_package("ask-smapi-model") / "spec.json").read_text())
    schema = closed({"$ref": f"#/definitions/{definition}", "definitions": spec["definitions"]})
    validator = jsonschema.Draft4Validator(schema)
    content = json.loads(path.read_text("utf-8"))
    validator.validate(content)
    next(iter(content.values()))["mispelt"] = 1
    assert not validator.is_valid(content)


def test_the_samples_and_slots_keep_amazons_rules(model):
    types = {kind["name"] for kind in model["types"]}
    samples = [sample for intent in model["intents"] for sample in intent["samples"]]
    assert len(samples) == len(set(samples))
    for intent in model["intents"]:
        declared = {slot["name"]: slot["type"] for slot in intent.get("slots", [])}
        assert all(kind in types or kind.startswith("AMAZON.") for kind in declared.values())
        assert (intent["name"].startswith("AMAZON.") and not declared) or intent["samples"]
        for sample in intent["samples"]:
            assert re.fullmatch(r"([a-z._'-]+|\{\w+\})( ([a-z._'-]+|\{\w+\}))*", sample)
            slots = re.findall(r"\{(\w+)\}", sample)
            assert len(slots) == len(set(slots)), sample
            assert set(slots) <= declared.keys()
    for kind in model["types"]:
        names = [value["name"]["value"] for value in kind["values"]]
        assert len(names) == len(set(names))
        assert max(len(form) for value in kind["values"] for form in value["name"]["synonyms"] + names) <= 140


def test_every_locale_is_small_enough_to_build():
    sizes = [len(path.read_text("utf-8")) for path in MODELS.iterdir()]
    assert (len(sizes), max(sizes) < 200_000) == (5, True)


def test_the_intents_are_few_and_balanced(model):
    counts = {intent["name"]: len(intent["samples"]) for intent in model["intents"]}
    assert len(counts) <= 60
    own = {name: count for name, count in counts.items() if not name.startswith(("AMAZON.", CATCH_ALL))}
    assert {name: count for name, count in own.items() if not 10 <= count <= 45} == {}


def test_no_intent_is_named_like_a_slot_or_a_type_and_a_slot_has_one_type(model):
    slots = {(slot["name"], slot["type"]) for intent in model["intents"] for slot in intent.get("slots", [])}
    assert len(slots) == len(dict(slots))
    assert not {intent["name"].lower() for intent in model["intents"]} & {name.lower() for s in slots for name in s}


def test_no_sample_steals_anothers(model):
    owners, bare = {}, set()
    for intent in model["intents"]:
        types = {slot["name"]: slot["type"].replace("AMAZON.FirstName", "PLAYER") for slot in intent.get("slots", [])}
        for sample in intent["samples"]:
            assert owners.setdefault(sample.format_map(types), intent["name"]) == intent["name"], sample
            if all(word[0] == "{" for word in sample.split()):
                bare.add(intent["name"])
    assert bare == {"Answer", CATCH_ALL}  # whose stray words the banker reads for itself


@pytest.mark.exhaustive
def test_every_request_has_an_intent_or_a_sentence_in_the_catch_all():
    types = json.loads(MODEL.read_text("utf-8"))["interactionModel"]["languageModel"]["types"]
    (sentences,) = (kind["values"] for kind in types if kind["name"] == "SENTENCE")
    vocabulary, missing = Vocabulary(load_language(), load_edition("classic"), {}), SAYABLE.keys() - MODELLED.keys()
    for sentence in (each for value in sentences for each in (value["name"]["value"], *value["name"]["synonyms"])):
        missing -= {clause.readings[0].intent.name for clause in read_clauses(sentence, vocabulary)}
        if not missing:
            break
    assert missing == set()


ROUTED = """
    Dog would like to buy Mayfair
    < Dog buys Mayfair
    Cat has to pay the rent on Mayfair
    < Cat pays Dog £50
    cat has just gone past go
    < collects £200
    I hope nobody ever lands on Park Lane
    < othing
    don't let Cat buy Park Lane
    < othing
    Dog passed go and then bought Park Lane
    < Park Lane for £350
    Dog lends Cat 75
    < £75
"""


def test_an_independent_classifier_learns_from_the_model_where_sentences_go():
    router = Router(json.loads(BRITISH_MODEL.read_text("utf-8"))["interactionModel"]["languageModel"])

    class Routed(Speaker):
        def say(self, line):
            name, slots = router.route(line)
            return self.send(request_for(name, **slots) | {"locale": "en-GB"})

    speaker = Routed(edition="classic", language="en-GB")
    speaker.talk(ROUTED)
    assert speaker.streets("dog") == ["park-place", "boardwalk"]


def test_the_fixed_and_the_required_intents_are_there(model):
    slots = {intent["name"]: {slot["name"] for slot in intent.get("slots", [])} for intent in model["intents"]}
    assert model["invocationName"] == "board game banker"
    assert {
        f"AMAZON.{name}Intent" for name in ["Stop", "Cancel", "Help", "NavigateHome", "Fallback", "Repeat", "Yes", "No"]
    } <= slots.keys()
    assert all(
        {"player", "property"} <= slots[name]
        for name in ["Buy", "AuctionOff", "PayRentOn", "Trade", "BuildHouse", "BuildHotel"]
    )
    assert "wanted" in slots["Trade"]
    assert "player" in slots["PassGo"]


def test_every_kind_of_reply_is_valid_ssml():
    node_package("ssml-check-core")
    nasty = 'B&O <Tom> "Q" O\'Neil ]]>'
    speeches = [
        "".join(text + (nasty if field else "") for text, field, _, _ in string.Formatter().parse(template))
        for template in all_templates(load_language())
    ]
    unescaped = f"<speak>{nasty}</speak>"
    faults = run_node(
        "check_ssml.js", [unescaped, *(ssml(speech, sound) for speech in speeches for sound in (None, *SOUNDS))]
    )
    assert [fault["ssml"] for fault in faults] == [unescaped]


GAME = [
    (None, "Which box"),
    ("voice banking", "keep the turns"),
    ("no", "Who's playing"),
    ("dog", "Dog is in"),
    ("maya is the cat", "Hello, Maya!"),
    ("start", "Game on for Dog and Maya"),
    ("dog buys boardwalk", "Dog buys Boardwalk"),
    ("buy baltic avenue", "Who's that?"),
    ("maya", "Maya snaps up Baltic Avenue"),
    ("don't buy oriental", "changed nothing"),
    ("should i buy oriental", "it costs $100"),
    ("maya auctions off park place", "Maya, $50?"),
    ("yes", "Dog, $100?"),
    ("yes", "Maya, $150?"),
    ("no", "Dog wins Park Place for $100"),
    ("auction off oriental", "Oriental Avenue goes under the hammer"),
    ("maya wins it for 150", "Sold to Maya: Oriental Avenue, for $150"),
    ("dog buys kentucky", "Kentucky Avenue goes to Dog"),
    ("maya trades oriental for kentucky", "Maya pays $100 to trade"),
    ("dog builds a house on boardwalk", "a house on Boardwalk"),
    ("dog builds a hotel on boardwalk", "a hotel on Boardwalk"),
    ("maya passes go", "collects $200"),
    ("undo", "Undone"),
    ("dog takes a train ride", "ride forward"),
    ("maya gets out of jail", "pays $50"),
    ("maya pays rent on boardwalk", "which street will you give Dog"),
    ("baltic avenue", "the debt is cleared"),
    ("who's winning", "Dog is in the lead"),
    ("who owns what", "Boardwalk"),
    ("listen so how much money has maya got then", "Maya has"),
    ("maya pays rent on park place", "Dog wins!"),
]


def test_virtual_alexa_plays_over_http_from_joining_to_a_winner(tmp_path):
    node_package("virtual-alexa")
    with Server(tmp_path, "--unsigned-alexa") as server:
        responses = run_node("speak.js", [sentence for sentence, _ in GAME], MODEL, f"{server.url}/alexa")
    for (sentence, words), response in zip(GAME, responses, strict=True):
        assert words in heard_in(response).speech, sentence


EXAMPLES = {
    "player": "dog",
    "property": "baltic",
    "space": "jail",
    "topic": "jail",
    "box": "classic",
    "rule": "double go",
}


def test_every_intent_and_slot_of_a_released_model_is_still_answered():
    """A deployed model may be older than its backend."""
    for line in (ROOT / "tests" / "saved" / "alexa-intents.txt").read_text().splitlines():
        name, *slots = line.split()
        assert set(slots) <= set(SAYABLE[name].slots), name
        filled = {slot: "Sam" if slot in ("name", "title") else EXAMPLES.get(SLOTS[slot], "2") for slot in slots}
        speech = Speaker(edition="classic").send(request_for(name, **filled)).speech
        assert load_language().replies["fault.unexpected"] not in speech, name
        assert SAYABLE[name].role is Role.ANSWER or "didn't understand" not in speech, name
