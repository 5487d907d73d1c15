"""A new table's first minute at a smart speaker, in a newcomer's own words."""

import pytest

from skill.banker.banker import Banker
from skill.banker.requests import Arrange, Recognised, Request, Say, Setup
from skill.editions.catalogue import edition_ids
from skill.editions.house_rules import house_rules, split_rule
from skill.language.pack import language_codes, load_language
from skill.language.understanding.setting_up import cues_of
from skill.store.memory import MemoryStore

ANSWERS = {"en": ["classic", "no", "dog and cat are playing"], "ru": ["классика", "нет", "играют собака и кошка"]}
BOX, TURNS, WHO, ANYONE_ELSE = range(4)


class NewTable:
    """At one of the banker's first questions, in the language of the line that is to be said there."""

    def __init__(self, question, line=""):
        self.banker, self.language = Banker(MemoryStore()), "en-US" if line.isascii() else "ru-RU"
        self.send(Recognised("Hello"))
        for answer in ANSWERS[self.language[:2]][:question]:
            self.say(answer)

    def send(self, heard):
        request = Request(None, heard, smart_speaker=True)
        return self.banker.handle_speaker(["new"], request, Setup(language=self.language, ask=True)).reply

    def say(self, line):
        return self.send(Say(line))

    @property
    def rules(self):
        return list(self.banker.look("new").edition.house_rules)


def said_at(question, line):
    return NewTable(question, line).say(line)


@pytest.mark.parametrize(
    ("line", "box"),
    [
        ("we have the regular one", "classic"),
        ("um the ordinary one I think", "classic"),
        ("Monopoly Junior, the one with the zoo", "junior-2013"),
        ("ours has the zoo", "junior-2013"),
        ("the one with the talking hat", "voice-banking"),
        ("ну обычная наверное", "classic"),
        ("Монополия Джуниор, та что с зоопарком", "junior-2013"),
        ("в нашей есть обед", "junior-2006"),
    ],
)
def test_the_box_is_found_among_other_words(line, box):
    reply = said_at(BOX, line)
    assert (reply.outcome, reply.state.edition) == ("done", box)


def test_a_cue_for_several_boxes_is_narrowed_by_the_next_answer():
    table = NewTable(BOX)
    assert "Junior with Lunch" in table.say("we've got the kids one").prompt
    assert table.say("there's a zoo on it").state.edition == "junior-2013"


@pytest.mark.parametrize(("line", "claim"), [("classic", "you keep the turns"), ("классика", "следите вы")])
def test_who_keeps_the_turns_is_not_stated_before_it_is_asked(line, claim):
    table = NewTable(BOX, line)
    assert claim not in table.say(line).speech
    assert claim in table.say(ANSWERS[table.language[:2]][TURNS]).speech


@pytest.mark.parametrize(
    ("line", "guided"),
    [("we'll take our own turns", False), ("you do that please", True), ("нет мы сами", False), ("да веди ты", True)],
)
def test_who_keeps_the_turns(line, guided):
    reply = said_at(TURNS, line)
    assert (reply.outcome, reply.state.guided) == ("done", guided)


@pytest.mark.parametrize(("question", "line", "words"), [(BOX, "I don't know", "lid"), (TURNS, "это как", "бросок")])
def test_a_question_is_explained_and_put_again(question, line, words):
    reply = said_at(question, line)
    assert (words in reply.speech, reply.speech[-1]) == (True, "?")


@pytest.mark.parametrize(
    ("line", "rules"),
    [
        ("and we put money on free parking", ["free-parking-pot"]),
        ("can we do the short game", ["short-game"]),
        ("we play that you get double for landing on go", ["double-go"]),
        ("we only have half an hour", ["timed-game=30"]),
        ("we never auction and our fines go in the middle", ["free-parking-pot", "no-auctions"]),
        ("а ещё мы кладём деньги на стоянку", ["free-parking-pot"]),
        ("а можно без аукционов", ["no-auctions"]),
        ("we don't put money on free parking", []),
        ("grandma always put the taxes in the middle", []),
        ("what is the short game", []),
        ("мы не кладём деньги на стоянку", []),
    ],
)
def test_only_a_house_rule_that_the_table_asks_for_is_taken(line, rules):
    table = NewTable(ANYONE_ELSE, line)
    assert len(table.say(line).state.players) == 2
    assert sorted(rule.removesuffix("=0") for rule in table.rules) == rules


def test_a_house_rule_before_the_box_is_not_lost_in_silence():
    table = NewTable(BOX)
    reply = table.say("can we do the short game")
    assert (reply.outcome, "depend on the box" in reply.speech, table.rules) == ("refused", True, [])
    table.say("we have the normal one and we'd like a quick game")
    assert table.rules == ["short-game"]


@pytest.mark.parametrize(
    ("line", "starts"),
    [
        *((line, True) for line in ["no that's everyone", "nope that's it", "no just the two of us", "нет это все"]),
        *((line, False) for line in ["not yet", "hang on", "yes one more", "пока нет", "подожди ещё один"]),
    ],
)
def test_anyone_else_or_shall_we_start(line, starts):
    reply = said_at(ANYONE_ELSE, line)
    assert (reply.state.started, reply.outcome == "not_understood") == (starts, False)
    assert "no question open" not in reply.speech


def test_tokens_among_other_words_are_asked_about():
    table = NewTable(WHO)
    assert table.say("I'm the dog and my sister is the cat").state.players == {}
    assert list(table.say("yes").state.players) == ["dog", "cat"]


def test_what_the_host_chose_on_the_screen_is_not_asked_again():
    table = NewTable(BOX)
    table.banker.handle("new", Request(None, Arrange("classic", True, ())))
    assert "playing" in table.send(Recognised("Hello")).prompt


def test_cues_count_for_nothing_once_the_game_is_on():
    table = NewTable(ANYONE_ELSE)
    table.say("start")
    table.say("we only have half an hour")
    assert table.say("yes").state.started
    assert table.rules == []


@pytest.mark.parametrize("code", language_codes())
def test_every_cue_is_for_a_box_or_a_rule_that_exists(code):
    cues = cues_of(load_language(code))
    assert {box for boxes in cues.boxes for box in boxes.split()} == set(edition_ids())
    assert {split_rule(rule)[0] for rule in cues.rules} <= house_rules().keys()
