"""The banker keeping the turns, computer players, house rules, and setting a game up by voice."""

import json

import pytest

from skill.banker.banker import Banker
from skill.channels.alexa.skill import AlexaSkill
from skill.editions.catalogue import edition_ids, load_edition
from skill.store.memory import MemoryStore
from testkit.alexa import Speaker, envelope, heard_in, intent
from testkit.family import Family
from testkit.table import Table, table_with_next_card


def guided(*rules, players="dog,cat", **setup):
    return Table(players, *rules, guided=True, **setup)


def place(table, token):
    return table.state.players[token].position


def test_v11_the_highest_roll_starts_unless_the_table_names_someone_and_play_goes_left():
    starters = {guided(players="", seed=seed).do("dog and cat are playing", "start").state.turn for seed in range(10)}
    assert starters == {"dog", "cat"}
    table = guided(players="dog,cat,racecar").do("cat goes first")
    assert [table.do("I rolled eight").state.turn for _ in range(3)] == ["racecar", "dog", "cat"]
    table.talk("dog: I rolled eight\n< refused: It's Cat's turn\ndog goes first\n< refused")


def test_v12_a_double_rolls_again_and_the_third_goes_to_jail_unplayed():
    table = guided()
    table.talk("double fours\n< Dog rolls again\nfour and four\n< Once more, Dog\nI rolled twelve\n< third double")
    assert (place(table, "dog"), table.state.players["dog"].in_jail, table.state.turn) == (8, True, "cat")


def test_v13_go_is_paid_once_for_landing_or_passing_and_not_on_request():
    table = guided().do("dog: I'm actually on Pacific", "cat: I'm actually on Pacific", "I rolled seven")
    table.talk("I rolled nine\nno\nsold\ndog: pass go\n< refused")
    assert table.cash == {"dog": 1700, "cat": 1700}


def test_v15_the_train_moves_the_token_forward_and_the_street_is_played():
    table = guided().do("dog: I'm actually on Pacific")
    reply = table.talk("I rolled three\n< The train takes Dog to")
    assert load_edition().spaces[place(table, "dog")].id == reply.state.pending.property
    assert table.cash["dog"] == (1700 if place(table, "dog") < 28 else 1500)


def test_v17_a_street_is_bought_or_auctioned_before_anyone_rolls_on():
    table = guided()
    table.talk("""
        I rolled five
        < asked: Dog, do you want to buy Oriental Avenue for $100?
        cat: I rolled three
        < asked: Dog has a choice to make first
        cat: buy Oriental
        < Cat hasn't just landed on Oriental Avenue
        dog: buy Boardwalk
        < refused
        /wait 600
        buy it
        < done: It's Cat's turn.
        I rolled five
        < Cat pays Dog $100
    """)
    guided("starting-cash=90").talk("I rolled five\n< Dog can't afford it. Oriental Avenue is up for auction")


def test_v22_a_trade_is_offered_only_on_a_trade_space():
    table = guided()
    table.talk("""
        I rolled five, buy it
        I rolled six, buy it
        dog: trade Oriental for Connecticut
        < refused: only on a Trade space
        I rolled ten
        < do you want to swap
        yes
        Oriental
        Connecticut
        < done: Your turn, Cat.
        I rolled nine
        no
        < Dog is next.
    """)
    assert table.streets("dog") == ["connecticut-avenue"]


def test_v25_three_tries_for_a_double_and_then_the_fine():
    table = guided().do("dog: I'm actually on New York", "I rolled ten")
    for _ in range(2):
        table.do("cat: I'm actually on go", "I rolled eight").talk("I rolled five\n< No double")
    table.do("cat: I'm actually on go", "I rolled eight").talk("five and three\n< Dog pays $50")
    assert (place(table, "dog"), table.state.turn) == (16, "cat")


@pytest.mark.parametrize("words", ["I rolled one", "I rolled thirteen", "nine doubles", "double seven"])
def test_an_impossible_roll_is_refused(words):
    table = guided()
    assert (table.say(words).outcome, place(table, "dog")) == ("refused", 0)


@pytest.mark.parametrize(
    ("words", "roll"),
    [
        ("I got two fives", "10, a double"),
        ("two five", "7,"),
        ("6-1", "7,"),
        ("double 4s", "8, a double"),
        ("a nine", "9,"),
    ],
)
def test_a_roll_in_other_words(words, roll):
    guided().talk(f"{words}\n< Dog rolls {roll}")


def test_a_second_thought_about_a_roll_offers_to_change_it_and_is_not_the_next_players_roll():
    guided().talk("I rolled eight\nI actually rolled a nine\n< Did Dog roll 9?\nyes\n< Dog moves 9")


def test_one_undo_takes_back_a_roll_with_its_answer_and_never_rolls_again():
    table = guided(edition="classic")
    before = table.state
    table.talk("I rolled three\nyes")
    assert table.do("undo").state == before
    first = table.say("roll for me").state
    assert table.do("undo").say("roll for me").state == first


def test_a_slip_is_repaired_without_moving_money():
    table = guided(edition="classic")
    table.talk("""
        I rolled five
        no, I'm on Oriental
        < Dog is now on Oriental Avenue. Will you buy Oriental Avenue for $100, Dog?
        yes
        dog: I'm on Oriental
        < answered
        dog: I'm on Income Tax
        < asked: Shall I put Dog on Income Tax?
        yes
        dog: where am I?
        < Dog is on Income Tax.
    """)
    assert table.cash == {"dog": 1400, "cat": 1500}


def test_a_child_may_name_the_space_in_place_of_the_roll():
    guided(edition="junior-2013").talk("I'm on the candy store\n< Dog rolls 4")


def test_a_leavers_turn_passes_on():
    guided(players="dog,cat,racecar").talk("I rolled five\ndog: I'm leaving the game\n< It's Cat's turn.")


def test_on_a_speaker_each_turn_ends_in_a_question():
    Speaker(guided=True).talk(
        "I rolled eight\n< What did you roll, Cat?\nfive\n< buy Oriental Avenue for $100?\nno\n< Cat, $50?"
    )


@pytest.mark.parametrize("edition", edition_ids())
def test_one_child_can_play_against_the_computer(edition):
    me = load_edition(edition).tokens[-1]
    table = Table("", edition=edition).do(f"{me} joins", "add a computer player", "add a computer player")
    table.say("start")
    assert Family(table).play().winners


def test_the_computer_says_its_moves_and_one_undo_takes_them_back():
    table = guided(edition="classic", computers=["cat"])
    before = table.state
    table.talk(
        "I rolled ten\n< Cat rolls 5: Reading Railroad. Cat buys it\ncat: pay the bank 5\n< refused: The computer plays Cat"
    )
    assert table.do("undo").state == before


def test_the_computer_bids_and_weighs_an_offer():
    table = guided(edition="classic", computers=["cat"])
    table.talk("""
        I rolled three
        no
        < Cat bids
        dog: bid 40
        < Cat says $47
        dog: bid 61
        < Sold! Dog wins Baltic Avenue for $61
        dog: sell Baltic to cat for 500
        < refused: says no
        dog: sell Baltic to cat for 50
        < Deal!
    """)


def test_a_computer_needs_guided_play_and_a_person():
    Table().talk("cat is the computer\n< refused: keep the turns")
    guided(computers=["cat"]).talk("dog is the computer\n< refused: must be a person\ncat is a person\n< done")


def test_the_pot_is_seeded_fed_by_fees_and_won_on_free_parking():
    table = Table("dog,cat", "free-parking-pot=500", edition="classic")
    table.do("dog: pay income tax", "dog: get out of jail", "dog: pay the bank 15", "dog: buy Baltic")
    assert table.state.pot == 765
    assert (table.do("cat: I landed on free parking").cash["cat"], table.state.pot) == (2265, 500)


def test_double_go_is_for_landing_exactly():
    table = Table("dog,cat", "double-go").do("dog: I landed on go", "cat: I passed go")
    assert table.cash == {"dog": 1900, "cat": 1700}
    assert (
        table_with_next_card("gust of wind", "dog,cat", "double-go", guided=True).do("I rolled three").cash["dog"]
        == 1900
    )


def test_with_no_auctions_a_declined_street_stays_with_the_bank():
    guided("no-auctions").talk("I rolled five\nno\n< Oriental Avenue stays with the bank. It's Cat's turn.")
    Table("dog,cat", "no-auctions").talk("auction off Baltic\n< refused\ndog wins Baltic for 50\n< refused")


def test_no_rent_in_jail():
    Table("dog,cat", "no-rent-in-jail").do("dog: buy Baltic", "dog: go to jail").talk("""
        cat: pay rent on Baltic
        < refused: Dog is in Jail
        dog: I rolled doubles
        cat: pay rent on Baltic
        < done
    """)


def test_amounts_as_house_rules():
    table = Table("dog,cat", "starting-cash=2,000", "salary=300", "jail-fine=20", "luxury-tax=75", edition="classic")
    assert table.do("dog: pass go", "dog: get out of jail", "dog: pay luxury tax").cash["dog"] == 2205


def test_setting_up_by_voice():
    table = Table("")
    table.talk("""
        dog and cat are playing
        let's play classic
        < We're playing classic Monopoly
        play with a free parking pot of 500
        no auctions
        starting cash
        < asked
        two thousand
        no selling
        < refused: The house rule No selling doesn't fit classic Monopoly
        turn off no auctions
        keep the turns
        start
        what are the rules?
        < I keep the turns. The house rules are: fees go into a pot on Free Parking that starts at $500 and everyone starts with $2,000.
    """)
    assert (table.cash, table.state.pot) == ({"dog": 2000, "cat": 2000}, 500)


def test_a_game_under_way_changes_only_by_a_confirmed_new_game_which_undo_takes_back():
    table = Table().do("play with double go", "dog: buy Baltic")
    before = table.state
    table.talk("switch to junior\n< Which one\nthe zoo\n< asked: That takes a new game\nyes")
    assert (table.state.edition, table.cash) == ("junior-2013", {"dog": 20, "cat": 20})
    assert table.do("undo").state == before
    assert table.talk("new game\nyes").state.rules == ("double-go",)


def test_a_first_launch_on_a_speaker_asks_for_the_box_and_the_turns_once():
    skill = AlexaSkill(Banker(MemoryStore()))
    script = [
        ({"type": "LaunchRequest"}, "Which box do you have"),
        (intent("Answer", box="junior"), "Junior with the Zoo"),
        (intent("Answer", property="the zoo"), "Shall I also keep the turns"),
        (intent("AMAZON.YesIntent"), "Who's playing: Car, Ship, Cat, or Dog?"),
        (intent("Start", player="ship", second="cat"), "What did you roll, Ship?"),
        (intent("NewGame"), "Put this game away"),
        (intent("AMAZON.YesIntent"), "Who is the youngest?"),
        (intent("Answer", player="cat"), "What did you roll, Cat?"),
        ({"type": "LaunchRequest"}, "Hello there! What did you roll, Cat?"),
    ]
    for request, words in script:
        assert words in heard_in(skill.respond(json.dumps(envelope(request)).encode())["response"]).speech
