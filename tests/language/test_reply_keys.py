"""Every reply that the code can ask for is in every language and voice, and no other is."""

import ast
import re
from itertools import product
from typing import Literal, get_args, get_origin, get_type_hints

import pytest

from skill.banker.handlers.own_board import AMOUNTS
from skill.banker.handlers.trading import FAVOURS
from skill.banker.handlers.wishes import WISHES
from skill.banker.screens.offers.deeds import PAPER_CARDS
from skill.boards.naming import NAME_FAULTS
from skill.editions import schema
from skill.editions.house_rules import house_rules
from skill.language.intents import IntentName, Trait
from skill.language.pack import language_codes, load_language
from skill.language.replies import narration
from skill.rules import events
from skill.rules.game import BANK, Choice
from testkit.paths import ROOT
from tests.support.languages import EDITIONS, wordings

SOURCES = [
    path
    for part in ("banker", "channels", "language", "play", "rules")
    for path in (ROOT / "skill" / part).rglob("*.py")
]
REFUSING = ("Refusal", "require_option")  # their strings are keys under "refused."
SECTIONS = {key.partition(".")[0] for key in load_language().replies}
CARDS = [card for edition in EDITIONS for deck in edition.decks.values() for card in deck]
EVENTS = [*events.Plain.__subclasses__(), *(kind for kind in get_args(events.Event) if kind is not events.Plain)]

# Each key that the code builds from parts, and every value of the part that varies. A new one must be listed here.
BUILT = {
    "board.*": AMOUNTS,
    "card.*": [card.id for card in CARDS],
    "choice.*": get_args(get_type_hints(Choice)["kind"]),
    "confirm.*": [name for name in IntentName if name.has(Trait.CONFIRMS)],
    "event.NoRent.*": get_args(events.Excuse),
    "house_rule.*": [],  # tried below
    "item.*": [*get_args(events.Building), "mortgaged"],
    "refused.*": [],  # gathered from the refusals
    "refused.board.*": NAME_FAULTS,
    "refused.rent.*": get_args(events.Excuse),
    "rule.*": load_language().names.topics,
    "street.owned.*": get_args(events.Building),
    "street.rent.*": get_args(events.Building),
    "tap.build.*": ["house", "hotel"],
    "tap.card.*": PAPER_CARDS,
    "tap.favour.*": FAVOURS,
    "tap.raised.*": ["railroad", "utility"],
    "tap.nearest.*": [card.colour for card in CARDS if isinstance(card, schema.MoveToNext)],
    "tap.shortage.*": ["house", "hotel"],
    "wish.*": WISHES,
}


def keys_in(node, prefix=""):
    """Every string under a node that is shaped like a reply's key, with * for a part that varies."""
    if isinstance(node, ast.Constant | ast.JoinedStr):
        parts = node.values if isinstance(node, ast.JoinedStr) else [node]
        text = "".join(str(part.value) if isinstance(part, ast.Constant) else "*" for part in parts)
        is_file = re.search(r"\.(toml|html|json|csv)$", text)
        if re.fullmatch(r"[a-z_]+(\.[\w*]+)+", text) and (prefix or text.partition(".")[0] in SECTIONS) and not is_file:
            yield prefix + text
        for part in parts:
            yield from keys_in(part.value) if isinstance(part, ast.FormattedValue) else ()
        return
    is_refusal = isinstance(node, ast.Call) and ast.unparse(node.func).endswith(REFUSING)
    for child in ast.iter_child_nodes(node):
        names_reason = is_refusal and node.args and child is node.args[-1]
        compares_reason = isinstance(node, ast.Compare) and ast.unparse(node.left) == "refusal.reason"
        yield from keys_in(child, "refused." if names_reason or compares_reason else prefix)


@pytest.fixture(scope="module")
def asked_for():
    keys = {key for path in SOURCES for key in keys_in(ast.parse(path.read_text("utf-8")))}
    assert {key for key in keys if "*" in key} == BUILT.keys()
    built = {pattern.replace("*", part) for pattern, parts in BUILT.items() for part in parts}
    return keys - BUILT.keys() | built


@pytest.fixture(params=language_codes())
def language(request):
    return load_language(request.param)


def test_every_key_in_the_code_has_words_in_every_voice(language, asked_for):
    for wording in wordings(language):
        assert asked_for - wording.replies.keys() == set()


def test_no_reply_is_unused(language, asked_for):
    of_events = {
        (section, kind.__name__) for section in ("event", "then", "because", "undone", "missed") for kind in EVENTS
    }
    of_rules = {("house_rule", name) for name in house_rules()}
    unused = {
        key for key in language.replies.keys() - asked_for if tuple(key.split(".")[:2]) not in of_events | of_rules
    }
    assert unused == set()


def test_every_refusal_has_a_rule_that_answers_why(language):
    assert {key.split(".")[1] for key in language.replies if key.startswith("refused.")} <= language.names.topics.keys()


def test_every_house_rule_is_described_with_and_without_an_amount(language):
    for wording, (name, rule) in product(wordings(language), house_rules().items()):
        for written in (name, f"{name}=5") if rule.takes_amount else (name,):
            assert narration.describe_rule(written, wording)


def examples(kind, edition):
    """Events of one kind, with every value of each field that a language may word apart."""
    token, street = edition.tokens[0], next(iter(edition.streets))
    cards = [card for deck in edition.decks.values() for card in deck]
    by_name = {
        "creditor": [BANK, token],
        "card": [card.id for card in cards],
        "building": ["house", "hotel"],
        "colour": {card.colour for card in cards if isinstance(card, schema.MoveToNext)}
        if kind is events.SentToNext
        else [edition.streets[street].colour],
        "box": [edition.id],
        "house_rules": [()],
        "streets": [(street,)],
        "worths": [((token, 1),)],
        **{name: [street] for name in ("street", "wanted", "space", "lot")},
    }
    by_type = {
        bool: [False, True],
        int: [0, 1],
        str: [token],
        tuple[str, ...]: [(token,)],
        events.Bundle: [events.Bundle(cash=1)],
    }
    choices = [
        by_name[name] if name in by_name else get_args(hint) if get_origin(hint) is Literal else by_type[hint]
        for name, hint in get_type_hints(kind).items()
        if name in kind.__struct_fields__
    ]
    return [kind(*values) for values in product(*choices)]


def test_every_event_is_announced_in_every_variant(language):
    spoken = set()
    for edition, wording in zip([each for each in EDITIONS for _ in range(2)], wordings(language), strict=True):
        for kind in EVENTS:
            for event in examples(kind, edition):
                if narration.announce([event], wording):  # it raises for one that has no template
                    spoken.add(kind)
    assert set(EVENTS) - spoken == {events.Paid, events.Undone, events.Redone}
