"""The banker's character: varied words, balances and reactions when they matter, the story, and shorter answers."""

import re
from itertools import pairwise

import pytest

from skill.editions.catalogue import load_edition
from skill.language.address import calling
from skill.language.pack import language_codes, load_language
from skill.language.replies import narration
from skill.language.replies.wording import Wording
from skill.language.words import words_of
from skill.rules import events
from skill.store.memory import MemoryStore
from testkit.table import Table
from tests.support.languages import wordings

HOTEL = ("cat wins Park Place for 1", "cat wins Boardwalk for 1", *["cat builds houses on the dark blues"] * 3)


def classic(*lines, players="dog,cat", **setup):
    return Table(players, edition="classic", **setup).do(*lines)


def past_the_opening(table):
    """A lead means nothing in the first moves, so these pass a dollar to and fro."""
    return table.do(*["dog pays cat 1", "cat pays dog 1"] * 6)


def finish(table):
    return table.talk("end the game\nyes")


def test_a_move_is_worded_anew_but_always_with_who_what_and_how_much():
    table = classic("dog buys Baltic")
    said = [table.do("dog passes go").say("cat pays rent on Baltic").speech for _ in range(20)]
    facts = [re.split(r"(?<=[.!]) ", speech)[0] for speech in said]
    assert all(word in fact for fact in facts for word in ("Cat", "Dog", "Baltic Avenue", "$4"))
    assert len(set(facts)) > 10
    assert all(one != other for one, other in pairwise(facts))


def test_the_same_seed_gives_the_same_words():
    tables = [Table("dog,cat", edition="junior-2013", guided=True, computers=["cat"]) for _ in "ab"]
    first, second = ([table.say("roll for me").speech for _ in range(10)] for table in tables)
    assert first == second


def test_a_question_of_the_game_keeps_its_words_until_it_is_answered():
    table = classic(guided=True)
    first = table.say("I rolled 3").prompt
    second = table.do("yes").say("I rolled 6").prompt
    assert ("do you want to buy" in first, "do you want to buy" in second) == (True, False)
    assert table.say("what was the question").prompt == second


def test_a_balance_is_said_once_it_is_far_from_the_last_one_heard():
    table = classic()
    assert "$1,440" in table.say("dog buys Baltic").speech
    assert "$1,340" not in table.say("dog buys Oriental").speech
    assert "$640" in table.say("dog pays the bank 700").speech
    assert "$840" not in table.say("dog passes go").speech


def test_a_ruinous_rent_gets_a_word_after_the_facts_and_again_after_an_undo():
    table = classic(*HOTEL, "dog passes go")
    table.talk("""
        dog pays rent on Boardwalk
        < Dog pays Cat $1,400 rent on Boardwalk. Ouch!
        undo
        dog pays rent on Boardwalk
        < Deep breaths, Dog.
    """)


def test_a_reaction_is_not_made_twice_running():
    table = classic(*HOTEL, "dog collects 1300 from the bank")
    assert "Ouch" in table.say("dog pays rent on Boardwalk").speech
    assert "Deep breaths" not in table.do("dog collects 100").say("dog pays rent on Boardwalk").speech


def test_the_last_dollars_are_told_once():
    assert classic().say("dog pays the bank 1490").speech.endswith("$1,490. Dog is down to the last $10!")
    classic().talk("dog pays the bank 1500\n< that empties Dog's pockets")


def test_a_child_who_counts_along_is_not_told_the_answer():
    table = Table("dog,cat", "count-along", edition="junior-2013")
    assert table.say("dog pays 19").speech == "Dog pays 19. Dog, you had 20 and pay 19. How many now?"


def test_a_new_leader_and_a_comeback_are_hailed_and_undone():
    table = past_the_opening(classic())
    assert "lead" not in table.say("cat passes go").speech
    table.talk("""
        cat collects 1500 from the bank
        < And Cat takes the lead!
        dog collects 3000 from the bank
        < What a comeback! Dog
        undo
        dog collects 3000 from the bank
        < From way back to first place: bravo, Dog!
    """)


def test_a_third_stay_in_jail_is_noticed_but_not_one_that_was_undone():
    table = classic("dog goes to jail", "dog goes to jail", "undo")
    assert "three" not in table.say("dog goes to jail").speech
    table.talk("dog goes to jail\n< That's three stays, Dog.")


@pytest.mark.parametrize(
    ("language", "words", "answer"),
    [
        ("en-US", "hello", "Hello there!"),
        ("en-GB", "thank you", "My pleasure."),
        ("en-US", "good game, everyone", "it's not over yet"),
        ("ru-RU", "привет", "Приветствую"),
        ("ru-RU", "спасибо за игру", "она не окончена"),
    ],
)
def test_small_talk_is_answered_and_moves_nothing(language, words, answer):
    table = Table(language=language)
    before = table.state
    table.talk(f"{words}\n< answered: {answer}")
    assert table.state == before


def test_the_story_is_told_on_request_and_at_the_end():
    table = past_the_opening(classic(*HOTEL, "dog buys Baltic", "dog collects 1500 from the bank"))
    table.do("cat pays rent on Baltic", "dog pays rent on Boardwalk")
    story = (
        "The biggest rent was $1,400 on Boardwalk, from Dog to Cat. "
        "And that big rent was the turning point: it put Cat in front."
    )
    assert table.say("tell the story of the game").speech == story
    assert finish(table).speech.endswith(f"Cat wins! {story}")


def test_a_rent_that_is_undone_or_taken_back_leaves_the_story():
    classic(*HOTEL, "dog buys Baltic").talk("""
        tell the story
        < no story yet
        cat pays rent on Baltic
        dog pays rent on Boardwalk
        undo
        what was the biggest rent?
        < $4 on Baltic Avenue
        redo
        cat passes go
        dog: undo my rent on Boardwalk
        yes
        what was the biggest rent?
        < $4 on Baltic Avenue
        how much rent has Dog paid?
        < Dog has paid $0 in rent
    """)


def test_rent_paid_is_not_rent_collected():
    classic("dog buys Baltic", "cat buys Boardwalk", "cat pays rent on Baltic", "dog pays rent on Boardwalk").talk("""
        how much rent has Dog paid?
        < Dog has paid $50 in rent
        how much rent has Dog collected?
        < $4
        who has paid the most rent?
        < Dog has paid $50 and Cat has paid $4
    """)


def test_the_table_remembers_its_winners_by_name_but_not_a_win_that_was_undone():
    store = MemoryStore()
    table = classic("dog: I'm Maya", "dog passes go", store=store)
    table.talk("who won last time?\n< no winner at this table yet")
    finish(table)
    table.talk("new game\nyes\n< Maya won last time, so watch out.\ncat passes go")
    assert "That's Cat's first win at this table!" in finish(table).speech
    table.talk("new game\nyes\nundo\nundo\nhow many games has Cat won?\n< still to come")
    table.do("dog passes go", "dog passes go")
    assert "That makes 2 wins for Maya at this table!" in finish(table).speech
    Table("", store=store).talk("who has won the most?\n< Maya won last time. At this table, Maya has 2 wins.")


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("is Baltic for Boardwalk fair?", "That looks better for Dog. At face value, it's $60 for $400."),
        ("is Baltic and 300 for Boardwalk a good deal", "That looks fair to me."),
        ("should I trade Baltic for Boardwalk", "That looks better for Dog."),
        ("Baltic for Boardwalk, is that fair?", "That looks better for Dog."),
        ("dog: is 60 a fair price for Mediterranean?", "It gives Dog the whole brown set"),
        ("is Oriental for Park Place fair?", "better for whoever gets Park Place."),
        ("is that fair?", "I see no trade to weigh."),
        ("dog: would it be fair if I gave Cat 100 for Boardwalk?", "That looks better for Dog."),
    ],
)
def test_a_trade_is_weighed_and_never_made(question, verdict):
    table = classic().own("dog", "Baltic").own("cat", "Boardwalk", "Mediterranean")
    before = table.state
    table.talk(f"{question}\n< answered: {verdict}")
    assert table.state == before


@pytest.mark.parametrize(
    "words",
    ["trade Baltic for Boardwalk, is that fair?", "I'll trade Baltic and 900 for Boardwalk. Is that a good deal"],
)
def test_a_trade_in_one_breath_with_the_question_is_not_even_offered(words):
    table = classic().own("dog", "Baltic").own("cat", "Boardwalk")
    before = table.state
    assert table.say(f"dog: {words}").state == before


def test_an_open_offer_is_weighed_and_stays_open():
    classic().own("dog", "Baltic").own("cat", "Boardwalk").talk("""
        dog: trade Baltic and 700 for Boardwalk
        cat: is that a good deal?
        < answered: That looks better for Cat. At face value, it's $760 for $400.
        should Cat take it?
        < answered: better for Cat
        cat: yes
        < done
        was that fair?
        < better for Cat
    """)


def test_a_second_utility_counts_in_a_verdict():
    table = classic().own("dog", "Baltic", "Water Works").own("cat", "Mediterranean", "Electric Company")
    table.talk("""
        is Baltic for Electric Company fair?
        < It leaves Dog with Electric Company and Water Works, which earn more together.
        < It gives Cat the whole brown
    """)


def test_should_i_take_it_may_be_about_a_street_for_sale():
    classic(guided=True).talk("I rolled 3\nshould I take it?\n< Nobody owns Baltic Avenue")


def test_a_question_in_russian_gets_a_verdict():
    table = Table(edition="classic", language="ru-RU")
    dog, cat = (load_language("ru-RU").names.tokens[token].name for token in ("dog", "cat"))
    street = load_language("ru-RU").names_on(load_edition("classic")).properties["boardwalk"].name
    table.talk(f"""
        {cat} покупает {street}
        dog: честно ли будет, если я дам 100 за {street}?
        < answered: выгоднее
        cat: продаю {street} {dog}у за 400
        dog: да
        это было честно?
        < answered: обмен честный
    """)


@pytest.mark.parametrize(
    ("language", "end", "again", "yes", "less"),
    [
        ("en-US", "end the game", "can we play again?", "yes", "you talk too much"),
        ("ru-RU", "закончить игру", "можно сыграть ещё раз?", "да", "ты слишком много говоришь"),
    ],
)
def test_a_table_may_ask_to_play_again_and_for_less_talk(language, end, again, yes, less):
    table = Table(language=language)
    assert table.talk(f"{end}\n{yes}").state.over
    assert not table.talk(f"{again}\n< asked\n{yes}").state.over
    assert table.say(less).state.brief


def test_a_balance_is_not_called_down_if_it_is_above_the_last_one_heard():
    table = classic("dog pays the bank 1100", "dog buys Baltic", "cat wins Boardwalk for 1")
    table.do("cat pays dog 1000", "cat pays dog 1")
    assert table.say("dog pays the bank 5").speech.endswith("Dog has $1,336 now.")


def test_a_big_rent_names_its_payer_straight_after_the_roll():
    table = classic(guided=True)
    table.talk("I rolled 3\nyes\ncat pays the bank 1494\nI rolled 3\n< Baltic Avenue. Cat pays Dog $4 rent.")
    table.talk("undo\nI rolled 3\n< $4 from Cat to Dog")


def test_the_bankers_roll_for_a_rent_is_told():
    speech = classic("cat buys Water Works").talk("dog pays rent on Water Works\nroll for me").speech
    roll, rent = map(int, re.findall(r"\d+", speech)[:2])
    assert speech.startswith(f"I roll {roll} for the rent.")
    assert rent == 4 * roll


def test_a_computers_card_that_costs_a_child_money_is_told_even_if_it_cannot_be_paid():
    wording = Wording(load_language(), load_edition("junior-2013"), {}, guided=True)
    for sequel in (events.Owes("dog", "cat", 1, 0), events.CollectedFromEach("cat", 1, 9)):
        told = narration.tell([events.Drew("cat", "puppets"), sequel], wording, {"cat"})
        assert told[0] == ["The card says: everyone pays Cat 1!"]


def test_a_child_in_debt_hears_what_there_is_to_sell():
    Table("dog,cat", "starting-cash=7", edition="junior-2013").talk("""
        dog: I'm on the Zoo
        dog: I'm on the Museum
        dog: I'm on Boardwalk
        dog: which ones can I sell?
        < Dog owns the Museum and the Zoo.
        dog: the Museum
        < Sell the Zoo?
    """)


@pytest.mark.parametrize("code", language_codes())
def test_the_pages_tick_for_shorter_answers_is_understood(code):
    table, page = Table(language=code), load_language(code).page
    assert [table.say(page[f"setup.brief_{each}"]).state.brief for each in ("on", "off")] == [True, False]


def test_shorter_answers_keep_to_the_facts_through_undo_and_a_new_game():
    table = classic(*HOTEL, "shorter answers", "dog passes go", "undo")
    assert table.say("dog pays rent on Boardwalk").speech == "Dog pays Cat $1,400 on Boardwalk. Dog has $100 left."
    assert finish(table).speech.endswith("Cat wins!")
    assert table.talk("new game\nyes").state.brief
    assert not table.do("longer answers").state.brief


def test_only_a_table_with_buttons_is_told_to_press_one():
    assert "Press" not in Table().say("auction off Baltic").speech
    Table().talk("/press dog\nauction off Baltic\n< Press your button to bid.")


@pytest.mark.parametrize("code", language_codes())
def test_no_varied_line_calls_the_banker_by_name(code):
    """An open microphone would take what follows for a request."""
    language = load_language(code)
    varied = {text for wording in wordings(language) for text in wording.replies.values() if "\n" in text}
    assert len(varied) > 100
    assert [text for text in varied if set(words_of(text, language)) & set(calling(language).names)] == []
