"""British English: the London board, pounds and spelling, and which language a speaker's table gets."""

import json
import re

import pytest

from skill.banker.banker import Banker
from skill.banker.requests import ChooseLanguage, Request, Setup
from skill.channels.alexa.listing import listing
from skill.channels.alexa.skill import AlexaSkill
from skill.editions.catalogue import edition_ids, load_edition
from skill.language.names.vocabulary import Vocabulary
from skill.language.pack import load_language
from skill.language.replies.wording import Wording
from skill.ledger.formats import Key
from skill.speech.voice.pronouncing import pieces_of
from skill.store.memory import MemoryStore
from testkit.alexa import Speaker, envelope, heard_in, intent, resolved
from testkit.family import Family
from testkit.table import Table

BRITISH, AMERICAN = load_language("en-GB"), load_language("en-US")
AMERICANISM = re.compile(
    r"\$|\b(dollar|buck|railroad|(col|neighb|fav|parl|hon|hum|flav|harb|behavi)or|(cent|theat|kilomet)er|percent|gray"
    r"|(travel|yodel|cancel|label|model)(ed|ing|er)|\w{3,}[iy]z(e|ing|ation)|gotten|math\b|mom\b|candy store|cookie|truck"
    r"|(you|to|we|i) practice|yard sale|home run|luxury tax|rest room|(toy|pet) store|ferris|bumper car|cotton candy)"
    rf"|\b({'|'.join(map(re.escape, BRITISH.names.elsewhere))})",
    re.IGNORECASE,
)


def british(players="dog,cat", *rules, **setup):
    return Table(players, *rules, language="en-GB", **setup)


def all_words(language):
    """Whatever a table can be shown or told, without the placeholders' names."""
    wordings = [Wording(language, load_edition(box), {}, guided) for box in edition_ids() for guided in (False, True)]
    names, entry = language.names, listing(language)
    kinds = (names.tokens, names.properties, names.spaces, names.colours, names.boxes, names.house_rules)
    texts = {
        *(template for wording in wordings for template in wording.replies.values()),
        *language.page.values(),
        *(form for kind in kinds for name in kind.values() for form in (name.name, name.spoken or "")),
        *(entry.summary, entry.description, *entry.examples),
    }
    return sorted(re.sub(r"\{\w*", "", text) for text in texts)


def test_nothing_american_can_reach_a_british_table():
    assert [text for text in all_words(BRITISH) if AMERICANISM.search(text)] == []
    assert len([text for text in all_words(AMERICAN) if AMERICANISM.search(text)]) > 50


class InLondon:
    """The family names a space by its id, which is American. This says the name on the British board instead."""

    def __init__(self, table):
        self.table = table
        places = BRITISH.names.properties | BRITISH.names.spaces
        self.names = {place: name.name for place, name in places.items()}

    def say(self, line):
        reply = self.table.say(" ".join(self.names.get(word, word) for word in line.split()))
        assert not AMERICANISM.search(reply.speech), reply.speech
        assert "isn't on this board" not in reply.speech, line
        return reply

    @property
    def state(self):
        return self.table.state


@pytest.mark.parametrize(("seat", "guided"), [(Table, False), (Speaker, True)], ids=["typed", "alexa-guided"])
@pytest.mark.parametrize("edition", edition_ids())
def test_a_whole_game_is_played_on_the_british_board(edition, seat, guided):
    box = load_edition(edition)
    rules = [f"salary={box.options.salary // 2}"]  # or a game can go on for ever
    table = seat(",".join(box.tokens[:3]), *rules, edition=edition, guided=guided, language="en-GB")
    assert Family(InLondon(table)).play().winners


def test_a_game_in_pounds():
    british("", edition="classic").talk("""
        Nan is the dog
        < Hello, Nan!
        cat and racing car are playing
        start
        < Game on for Nan, Cat and Racing Car!
        Nan buys the Angel
        < Nan buys the Angel Islington for £100. Nan has £1,400 left.
        cat: pay rent on the Angel, Islington
        < Cat pays Nan £6 rent
        cat: I've gone past go
        < collects £200
        cat: auction off Kings Cross
        Nan bids fifty quid
        < Nan bids £50.
        cat: bid £75
        sold
        < Cat wins King's Cross Station for £75
        cat: pay Nan a tenner
        < Cat pays Nan £10
        racecar: I landed on Super Tax
        < Racing Car pays £100 for Super Tax
        what colour is Vine Street
        < it costs £200
        cat: buy Boardwalk
        < refused: Boardwalk isn't on this board
        cat: buy Park Place
        < refused: Park Place isn't on this board
        cat: buy White
        < Which one: Whitechapel Road or Whitehall?
    """)


@pytest.mark.parametrize(
    ("words", "street"),
    [
        ("old kent", "mediterranean-avenue"),
        ("the Old Kent Rd", "mediterranean-avenue"),
        ("white chapel", "baltic-avenue"),
        ("white hall", "states-avenue"),
        ("Houston Road", "vermont-avenue"),
        ("Mary le bone", "pennsylvania-railroad"),
        ("Marlboro Street", "tennessee-avenue"),
        ("Fenchurch St", "b-o-railroad"),
        ("fen church st. station", "b-o-railroad"),
        ("Liverpool Street", "short-line"),
        ("Lester Square", "atlantic-avenue"),
        ("beau street", "st-james-place"),
        ("Bond", "pennsylvania-avenue"),
        ("the strand", "kentucky-avenue"),
        ("Regents Street", "pacific-avenue"),
        ("may fair", "boardwalk"),
    ],
)
def test_a_street_as_it_is_said_or_misspelt(words, street):
    assert british(edition="classic").do(f"dog buys {words}").streets("dog") == [street]


@pytest.mark.parametrize(
    "line", ["buy bone street", "buy a station", "buy parking", "I landed on parking", "that's grand"]
)
def test_words_that_are_only_like_a_street_move_nothing(line):
    table = british(edition="classic").own("cat", "Vine Street")
    before = table.cash
    table.say(f"dog: {line}")
    assert table.cash == before


@pytest.mark.parametrize("edition", edition_ids())
def test_every_form_of_a_name_means_its_street(edition):
    box = load_edition(edition)
    vocabulary = Vocabulary(BRITISH, box, {})
    for street in box.streets:
        name = BRITISH.names.properties[street]
        assert vocabulary.written("property", name.name).ids == (street,)
        assert all(street in vocabulary.written("property", form).ids for form in name.also)


def test_the_bankers_own_voice_reads_pounds_and_streets():
    spoken = " ".join(pieces_of("Dog pays £1, and has £1,440. Fleet St. and St Pancras!", BRITISH))
    assert spoken == "Dog pays 1 pound, and has 1,440 pounds. Fleet Street and Saint Pancras!"


class Echo:
    def __init__(self, store, locale):
        self.skill, self.locale = AlexaSkill(Banker(store)), locale

    def send(self, name, /, **slots):
        body = envelope(intent(name, **slots) | {"locale": self.locale})
        return heard_in(self.skill.respond(json.dumps(body).encode())["response"]).speech


@pytest.mark.parametrize(
    ("locale", "money"),
    [
        *((locale, "£1,500") for locale in ("en-GB", "en-AU", "en-IN", "en-NZ", "en-IE")),
        *((locale, "$1,500") for locale in ("en-US", "en-CA", "de-DE", "", None)),
    ],
)
def test_the_locale_picks_a_new_tables_language(locale, money):
    assert money in Echo(MemoryStore(), locale).send("Join", player="dog")


def test_a_table_keeps_its_language_and_takes_no_street_for_its_twin():
    store = MemoryStore()
    Echo(store, "en-US").send("Start", player="dog", second="cat")
    echo = Echo(store, "en-GB")
    for words, answer in [("mayfair", "Mayfair isn't on this board"), ("the posh one", "I don't know a property")]:
        assert answer in echo.send("Buy", player="dog", property=resolved(words, "boardwalk"))
    assert "Dog buys Boardwalk for $400" in echo.send("Buy", player=resolved("hound", "dog"), property="boardwalk")


def test_an_american_speaker_takes_no_street_for_its_london_twin():
    speaker = Speaker(language="en-GB")
    heard = speaker.send(intent("Buy", player="dog", property=resolved("conn", "connecticut-avenue")))
    assert (speaker.streets("dog"), "Pentonville" in heard.speech) == ([], False)


@pytest.mark.parametrize(("language", "answer"), [("en-US", "has joined"), ("ru-RU", "a language that I can't speak")])
def test_an_echo_joins_only_a_table_whose_language_it_speaks(language, answer):
    store = MemoryStore()
    banker, echo = Banker(store), Echo(store, "en-GB")
    table, key = banker.create_table(Setup(language=language, players=("dog", "cat")))
    assert answer in echo.send("JoinTable", code=banker.devices.issue_code(table, key, Key()))
    assert ("$1,700" in echo.send("PassGo", player="dog")) is (language == "en-US")


def test_an_echo_leaves_a_table_that_is_switched_to_russian():
    store = MemoryStore()
    banker, echo = Banker(store), Echo(store, "en-US")
    table, key = banker.create_table(Setup(players=("dog", "cat")))
    echo.send("JoinTable", code=banker.devices.issue_code(table, key, Key()))
    banker.handle(table, Request(None, ChooseLanguage("ru-RU")), key)
    assert "a language that I can't speak here" in echo.send("PassGo", player="dog")
    assert banker.look(table, key).reply.state.players["dog"].cash == 1500
