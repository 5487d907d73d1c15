"""A game under way: taking one over, correcting it, changing its rules and its end, and leaving it."""

import pytest

from skill.banker.banker import HOME_TABLE
from skill.banker.requests import ChooseLanguage, Request
from testkit.alexa import Speaker
from testkit.table import Table
from tests.support.home import HOME, HOST, Home

BROWNS = ["mediterranean-avenue", "baltic-avenue"]


def classic(players="dog,cat", *rules, **setup):
    return Table(players, *rules, edition="classic", **setup)


def taking_over(*statements, **setup):
    return classic(**setup).do("take over our game", *statements)


def at_home(players=("dog", "cat"), **setup):
    home = Home("classic", **setup)
    phones = [home.phone(token) for token in players]
    return home, *phones


# Taking over


def test_a_paper_game_is_taken_over_by_voice_in_any_order():
    table = classic("", guided=True)
    table.talk("""
        take over our game
        dog joins
        Maya is the cat
        there are three houses on Baltic
        < asked: Who owns Baltic Avenue?
        Maya
        < done: That's 3 houses on Baltic Avenue.
        Maya has 850
        Maya owns the browns
        two houses on Mediterranean
        dog: I have 320
        Dog owns Reading Railroad, Boardwalk, Park Place and Oriental
        Boardwalk is mortgaged
        Dog has the get out of jail free card
        Dog is on Chance
        < asked: Which property comes just before it?
        Kentucky
        Maya is in jail
        it's Dog's turn
        dog: buy Vermont
        < refused: I'm still taking over
        play on
        < asked: Dog has $320 and 4 deeds. Dog is on Chance. Maya has $850 and 2 deeds. Maya is in Jail.
        yes
        < done: It's Dog's turn.
    """)
    dog, cat = table.state.players.values()
    assert (dog.cash, dog.position, dog.jail_cards, dog.properties["boardwalk"].mortgaged) == (320, 22, 1, True)
    assert (cat.cash, cat.in_jail, [cat.properties[street].houses for street in BROWNS]) == (850, True, [2, 3])
    table.talk("how many houses are left\n< 27 houses\nI rolled four and one\n< moves to Ventnor")


@pytest.mark.parametrize(
    ("statements", "fault", "remedy"),
    [
        (["Dog has a house on Baltic"], "Dog doesn't own Mediterranean Avenue", "Dog owns Mediterranean"),
        (["Dog owns the browns", "a hotel on Baltic"], "more than one house ahead", "four houses on Mediterranean"),
        (
            ["Dog owns the browns", "a house on Baltic", "Mediterranean is mortgaged"],
            "no mortgage on Mediterranean",
            "unmortgage Mediterranean",
        ),
        (
            [f"Dog has four houses on each of the {colour}" for colour in ("reds", "greens", "yellows")],
            "36 houses on the board, and the bank has only 32",
            "Dog has hotels on the reds",
        ),
    ],
)
def test_play_resumes_only_from_a_position_that_the_rules_allow(statements, fault, remedy):
    taking_over(*statements).talk(f"play on\n< refused: {fault}\n{remedy}\n< done\nplay on\nyes\n< done: play on!")


def test_a_statement_that_could_never_be_true_is_refused_at_once():
    table = taking_over("Dog owns Baltic and Reading Railroad")
    before = table.state
    table.talk("""
        there are five houses on Baltic
        < refused: room for just 4 houses
        there is a hotel on Reading Railroad
        < refused: Nothing can be built
        Racecar has 50
        < refused: isn't in this game
        the pot has 50
        < refused: no pot
    """)
    assert table.state == before


def test_a_statement_is_corrected_by_another_or_by_undo():
    table = taking_over(
        "Dog owns Baltic and Boardwalk", "Cat owns Baltic", "nobody owns Boardwalk", "Dog has 5", "undo"
    )
    assert (table.streets("dog"), table.streets("cat"), table.cash["dog"]) == ([], ["baltic-avenue"], 1500)


def test_a_visitor_to_jail_is_no_prisoner():
    dog = taking_over("Dog is in Jail", "Dog is just visiting", guided=True).state.players["dog"]
    assert (dog.position, dog.in_jail) == (10, False)


def test_buildings_and_mortgages_are_denied_in_plain_words():
    table = taking_over("Dog owns the browns", "there is a hotel on Baltic", "Mediterranean is mortgaged")
    table.do("there are no houses on Baltic", "Mediterranean is not mortgaged")
    deeds = table.state.players["dog"].properties.values()
    assert [(deed.houses, deed.hotel, deed.mortgaged) for deed in deeds] == [(0, False, False)] * 2


def test_a_box_that_counts_in_millions_is_taken_over_and_corrected_in_millions():
    table = classic()
    table.talk("""
        count in millions
        yes
        take over our game
        Dog has 8.5 million
        Cat has 850
        < refused: too little for this box
        play on
        yes
        set Cat's balance to 12 million
        yes
    """)
    assert table.cash == {"dog": 8_500_000, "cat": 12_000_000}


def test_a_change_of_scale_does_not_wipe_what_was_stated():
    table = taking_over("Dog has 850")
    table.talk("count in millions\n< refused: changes the size of all the money")
    assert table.cash["dog"] == 850


@pytest.mark.parametrize("words", ["Dog has 850", "there are three houses on Baltic", "Cat owns Baltic"])
def test_a_bare_statement_counts_only_while_taking_over(words):
    table = classic().own("dog", *BROWNS)
    before = table.state
    assert table.talk(f"{words}\n< nothing has changed").state == before


def test_a_statement_that_leads_up_to_a_move_is_part_of_that_move():
    table = classic().own("dog", "Baltic")
    table.talk("dog: I've got Baltic, Cat owes me rent\n< Baltic")


def test_cash_that_was_stated_beside_deeds_is_not_repeated_for_the_next_player():
    table = taking_over("Dog has 850 and owns Baltic")
    table.say("same for Cat")
    assert table.cash == {"dog": 850, "cat": 1500}


def test_taking_over_asks_before_it_puts_a_game_away():
    table = classic().do("dog: buy Baltic")
    before = table.state
    table.talk("take over our game\n< asked: Put this game away\nyes")
    assert table.streets("dog") == []
    assert table.do("undo").state == before


def test_a_rule_changed_while_taking_over_keeps_what_was_stated():
    table = taking_over("Dog has 850")
    table.talk("play with free parking pot\nyes\nthe pot has 75\nplay on\nyes")
    assert (table.cash["dog"], table.state.pot) == (850, 75)


def test_a_smart_speaker_keeps_listening_while_taking_over():
    Speaker("dog,cat", edition="classic", guided=True).talk(
        "take over our game\ndog has 850\n< What else?\nplay on\nyes\n< What did you roll, Dog?"
    )


def test_taking_over_and_correcting_in_russian():
    table = classic("dog,cat,racecar", language="ru-RU")
    table.talk("""
        прими нашу партию
        dog: у меня 850
        < done: 850 рублей
        dog: у меня есть Житная и Нагатинская
        на Житной стоит дом
        < done: 1 дом на Житной
        cat: у меня Арбат
        Арбат в залоге
        всё записано
        да
        < done: Партия принята
        cat: установи мой баланс 700
        да
        < done: а 700 рублей
        закончим через двадцать минут
        да
        < done: ещё 20 минут
        dog: я ухожу, всё на аукцион
        да
        < done: На аукционе
    """)
    assert table.cash == {"cat": 700, "racecar": 1500}


FORM = {
    "players": {"dog": {"cash": 320, "position": 22}, "cat": {"cash": 850, "in_jail": True, "jail_cards": 1}},
    "deeds": {street: {"owner": "cat", "level": 5} for street in BROWNS},
    "turn": "cat",
}


def test_a_form_is_taken_whole_or_not_at_all():
    home, *_ = at_home(guided=True)
    assert "not taking over" in home.send(f"{HOME}/position", None, **FORM).json["speech"]
    before = home.tap(None, "Take over a paper game").json["state"]
    uneven = FORM | {"deeds": FORM["deeds"] | {"baltic-avenue": {"owner": "cat"}}}
    reply = home.send(f"{HOME}/position", None, **uneven).json
    assert (reply["outcome"], reply["state"]) == ("refused", before)
    state = home.send(f"{HOME}/position", None, **FORM).json["state"]
    cat = state["players"]["cat"]
    assert (state["turn"], cat["cash"], cat["in_jail"], cat["jail_cards"]) == ("cat", 850, True, 1)
    assert cat["properties"]["baltic-avenue"]["hotel"]
    assert home.say("undo")["state"] == before


@pytest.mark.parametrize(
    "fault",
    [
        {"deeds": {"atlantis": {"owner": "cat"}}},
        {"deeds": {"boardwalk": {"owner": "unicorn"}}},
        {"turn": "unicorn"},
        {"players": {"dog": {"cash": 1, "position": 40}, "cat": {"cash": 1}}},
        {"players": {"dog": {"cash": -1}, "cat": {"cash": 1}}},
    ],
)
def test_a_form_that_names_what_is_not_there_is_a_bad_request(fault):
    home, *_ = at_home()
    home.tap(None, "Take over a paper game")
    assert home.send(f"{HOME}/position", None, **FORM | fault).status_code == 400


def test_a_form_from_a_seat_needs_anothers_yes():
    home, dog, cat = at_home()
    home.tap(dog, "Take over a paper game")
    assert home.send(f"{HOME}/position", dog, **FORM).json["outcome"] == "asked"
    assert home.say("yes", key=dog)["outcome"] == "refused"
    assert "play on!" in home.tap(cat, "Yes").json["speech"]


# Corrections


def test_a_balance_is_set_after_a_yes_and_can_be_undone():
    table = classic()
    table.talk("set Cat's balance to 850\n< asked: from $1,500 to $850?\nno")
    assert table.cash["cat"] == 1500
    table.talk("set Cat's balance to 850\nyes\n< done: Outside the rule book")
    assert (table.cash["cat"], table.do("undo").cash["cat"]) == (850, 1500)


def test_from_a_seat_the_yes_comes_from_whom_a_correction_costs():
    home, dog, cat, car = at_home(("dog", "cat", "racecar"))
    home.say("start", "cat buys Baltic")
    home.tap(dog, home.offer(dog, "Correct who owns a deed"), ["dog"], ["baltic-avenue"])
    assert [home.say("yes", key=key)["outcome"] for key in (dog, car, cat)] == ["refused", "refused", "done"]
    home.tap(dog, "Correct a balance", ["dog"], ["9000"])
    assert [home.say("yes", key=key)["outcome"] for key in (dog, car)] == ["refused", "done"]


def test_one_undo_forbids_corrections():
    classic("dog,cat", "one-undo").talk("set Cat's balance to 5\n< refused\ncat: I already own Baltic\n< refused")


def test_whoever_is_being_offered_a_street_that_is_already_owned_pays_its_rent():
    table = classic(guided=True)
    table.talk("I rolled three\ncat: I already own Baltic\n< asked: with nothing paid?\ncat: yes\n< $4 rent")
    assert (table.cash, table.state.turn) == ({"dog": 1496, "cat": 1504}, "cat")


def test_a_correction_does_not_break_up_a_set_with_buildings():
    table = classic().own("dog", *BROWNS).do("dog builds a house on Baltic")
    table.talk("cat: I already own Mediterranean\n< refused: has buildings")


# Changing the rules


def test_a_house_rule_changes_with_no_new_game():
    table = classic().do("dog: buy Baltic")
    table.talk(
        "play with free parking pot\n< asked\nyes\ncat: I landed on Income Tax\nno house rules\nyes\n< $200 in the pot"
    )
    assert (table.state.pot, table.state.rules, table.streets("dog")) == (0, (), ["baltic-avenue"])
    assert table.do("undo").state.pot == 200


@pytest.mark.parametrize(
    ("language", "words", "rule"),
    [
        ("en-US", "turn on the Free Parking pot", "free-parking-pot"),
        ("en-GB", "turn on Income Tax at ten percent", "income-tax-percent"),
        ("en-US", "let's play with one undo", "one-undo"),
        ("ru-RU", "включи деньги на стоянке", "free-parking-pot"),
    ],
)
def test_a_rule_that_is_named_like_a_move_is_not_taken_for_it(language, words, rule):
    go, yes = ("прошёл вперёд", "да") if language == "ru-RU" else ("pass go", "yes")
    table = classic(language=language).do(f"dog: {go}")
    table.talk(f"dog: {words}\n< asked\n{yes}")
    assert (table.state.rules, table.cash["dog"]) == ((rule,), 1700)


def test_the_question_names_only_the_rule_that_changes():
    table = classic("dog,cat", "double-go").do("dog: buy Baltic")
    table.talk("from now on no auctions\n< asked: A new house rule: no auctions. Shall\nyes")
    table.talk("turn off double go\n< asked: drops the house rule: double money for landing on GO. Shall\nyes")
    assert table.state.rules == ("no-auctions",)


def test_a_rule_about_the_start_still_takes_a_new_game():
    classic().do("dog: buy Baltic").talk("everyone starts with 2000\n< asked: That takes a new game")


def test_guided_play_is_turned_on_and_off_with_no_new_game():
    table = classic().do("dog: buy Baltic")
    table.talk("""
        keep the turns
        yes
        < tell me where each token is
        Cat is actually on Mediterranean
        Cat goes first
        double ones
        < Baltic Avenue. Cat pays Dog $4
        we'll keep our own turns
        yes
        cat: pass go
        < done
    """)
    assert (table.state.guided, table.state.turn, table.cash["cat"]) == (False, None, 1696)


def test_guided_play_stays_on_while_a_computer_plays():
    table = classic("dog,cat,racecar", guided=True, computers=["racecar"]).do("I rolled ten")
    table.talk("we'll keep our own turns\n< refused: The computer plays Racecar")


def test_the_rules_and_a_tokens_place_change_by_taps():
    home, dog, cat = at_home()
    home.say("start", "cat buys Baltic")
    for label, entered in [
        ("Add a house rule", [["salary"], ["300"]]),
        ("Add a house rule", [["double-go"], []]),
        ("Drop a house rule", [["double-go"]]),
        ("Let the banker keep the turns", []),
    ]:
        home.tap(dog, label, *entered)
        home.tap(cat, "Yes")
    home.tap(cat, "Correct where a token is", ["cat"], ["boardwalk"])
    state = home.tap(cat, "Choose who rolls first", ["cat"]).json["state"]
    assert (state["rules"], state["turn"], state["players"]["cat"]["position"]) == (["salary=300"], "cat", 39)


# Time


@pytest.mark.parametrize(
    ("words", "minutes"),
    [("in twenty minutes", 20), ("in half an hour", 30), ("in an hour", 60), ("in two hours", 120)],
)
def test_a_time_limit_counts_from_when_it_is_set_in_any_box(words, minutes):
    Table().talk(f"""
        /wait 200
        dog: pass go
        end the game {words}
        < asked: {minutes} more minutes
        yes
        how much time is left
        < {minutes} minutes
    """)


def test_the_game_ends_on_time_unless_the_limit_is_undone_or_dropped():
    for second_thought, over in (("", True), ("undo\n", False), ("turn off the time limit\nyes\n", False)):
        table = classic().do("dog: pass go")
        assert table.talk(f"end the game in two minutes\nyes\n{second_thought}/wait 121").state.over is over


def test_the_clock_stops_while_nobody_plays():
    home, *_ = at_home(rules=["timed-game=3"])
    home.say("start")
    home.now += 60
    home.say("dog passes go")
    home.now += 30
    assert (home.panel()["time_left"], home.panel()["clock_stops_in"]) == (90, 270)
    home.now += 12 * 3600
    assert (home.panel()["time_left"], home.panel()["clock_stops_in"]) == (120, None)
    assert "2 minutes left. The clock stands still" in home.say("how much time is left")["speech"]
    home.say("dog passes go")
    home.now += 120
    assert "Time is up!" in home.say("who's winning")["speech"]


@pytest.mark.parametrize("language", ["en-US", "ru-RU"])
def test_the_lobby_does_not_give_a_timed_game_zero_minutes(language):
    home = Home("classic")
    home.banker.handle(HOME_TABLE, Request("language", ChooseLanguage(language)))
    rule = home.call("/harness/choices", HOST).json["rules"]["timed-game"]
    assert rule["default"] == 60
    assert "0" not in rule["says"]


def test_the_timed_game_chosen_in_the_middle_is_a_limit_for_this_game_only():
    home, dog, cat = at_home()
    home.say("start", "cat buys Baltic")
    home.tap(dog, "Add a house rule", ["timed-game"], ["15"])
    assert home.tap(cat, "Yes").json["state"]["rules"] == []
    assert home.panel()["time_left"] == 15 * 60


def test_undoing_the_end_of_a_game_keeps_its_time():
    classic("dog,cat", "timed-game=10").talk("/wait 240\nend the game\nyes\nundo\nhow much time is left\n< 6 minutes")


# Leaving


def test_a_leavers_things_go_to_one_player():
    table = classic("dog,cat,racecar").own("cat", *BROWNS, "Boardwalk")
    before = table.do("cat builds a house on Baltic", "cat mortgages Boardwalk").state
    table.talk("cat: I'm leaving, give everything to Dog\n< asked\nyes\n< done: Dog gets $1,500 and 3 deeds")
    assert table.cash == {"dog": 3000 - 20, "racecar": 1500}
    assert table.state.players["dog"].properties == before.players["cat"].properties
    assert table.do("undo").state == before
    table.talk("cat: I'm leaving, give everything to Dog\nyes\ncat joins\n< with $0")


def test_an_heir_gets_what_the_leaver_was_owed_after_what_they_owed_is_paid():
    table = classic("dog,cat,racecar,battleship")
    table.talk("""
        Cat lends Racecar 100
        Racecar accepts
        Battleship lends Cat 30
        Cat accepts
        Cat leaves and gives everything to Dog
        yes
        Racecar pays Dog back
        < done
    """)
    assert table.cash == {"dog": 3000, "racecar": 1500, "battleship": 1500}


def test_a_leavers_deeds_go_to_auction_one_by_one():
    table = classic("dog,cat,racecar").own("cat", "Baltic", "Boardwalk")
    table.talk("""
        Cat leaves, auction everything
        yes
        < Baltic Avenue is up for auction
        Dog bids 10
        sold
        < Boardwalk goes under the hammer
        sold
    """)
    assert (table.streets("dog"), table.state.pending) == (["baltic-avenue"], None)


def test_the_computer_takes_a_leavers_seat_even_in_banker_play():
    table = classic().own("cat", "Baltic")
    table.talk("Cat leaves and the computer takes over\n< asked: I must keep the turns\nyes\n< It's Dog's turn")
    table.talk("Cat is actually on Illinois\n< done")
    cat = table.state.players["cat"]
    assert (cat.computer, cat.position, table.streets("cat")) == (True, 24, ["baltic-avenue"])


def test_leaving_to_a_player_by_taps_needs_anothers_yes():
    home, _, cat, car = at_home(("dog", "cat", "racecar"))
    home.say("start")
    assert home.tap(cat, "Leave, and give everything to a player", ["dog"]).json["outcome"] == "asked"
    assert "Yes" not in home.labels(cat)
    assert home.tap(car, "Yes").json["state"]["players"]["dog"]["cash"] == 3000
