"""The rules of docs/junior.md, by number."""

import pytest

from skill.editions.catalogue import load_edition
from testkit.table import Table, table_with_next_card

TOWN = list(load_edition("junior-2013").streets)
FAIR = list(load_edition("junior-1990").streets)


def town(*rules, players="dog,cat", **setup):
    return Table(players, *rules, edition="junior-2013", **setup)


def fair(*rules, players="red,blue", edition="junior-1990", **setup):
    return Table(players, *rules, edition=edition, **setup)


def visit(table, player, *places):
    return table.do(*(f"{player}: I'm on {place}" for place in places))


def test_j1_landing_on_an_unowned_property_buys_it():
    table = town()
    table.talk(
        "dog: I'm on the Zoo\n< done: Dog buys the Zoo for 4. Dog has 16.\ndog: auction off the Museum\n< refused"
    )
    assert town(guided=True).do("I rolled one").streets("dog") == ["burger-joint"]


def test_j2_rent_is_the_price_and_double_for_both_of_a_colour():
    visit(town(), "dog", "Zoo").talk("""
        cat: I'm on the Zoo
        < Dog owns the Zoo, so Cat pays 4. Cat has 16 left.
        dog: I'm on the Zoo
        < Dog owns it
        dog: I'm on bowling
        < double rent
        cat: pay rent on the Zoo
        < Cat pays Dog 8
    """)


@pytest.mark.parametrize("words", ["I passed go", "I'm on go"])
def test_j3_go_earns_two(words):
    assert (town().do(f"dog: {words}").cash["dog"], fair().do(f"red: {words}").cash["red"]) == (22, 33)


@pytest.mark.parametrize("words", ["I'm on the Roller Coaster", "I'm on the Ferris Wheel", "pay four"])
def test_j4_a_rent_a_purchase_or_a_fee_that_cannot_be_paid_ends_the_game_and_most_cash_wins(words):
    table = fair("starting-cash=8", players="red,blue,green")
    visit(table, "blue", "Roller Coaster").do("red: pay five").talk(f"red: {words}\n< Red has run out of money")
    assert (table.state.winners, table.state.players["red"].bankrupt) == (["green"], True)
    assert table.cash == {"red": 0, "blue": 6 if "Roller" in words else 3, "green": 8}


def test_j4_a_tie_goes_to_most_properties_and_then_is_shared():
    table = town(players="dog,cat,car").do("cat: I get the Zoo for free")
    assert table.talk("dog: pay 19").state.winners == ["cat"]
    assert table.do("undo", "car: I get the Museum for free").talk("dog: pay 19").state.winners == ["cat", "car"]


@pytest.mark.parametrize(
    ("players", "cash"), [(["car", "ship"], 20), (["car", "ship", "cat"], 18), (["car", "ship", "cat", "dog"], 16)]
)
def test_j5_the_cash_depends_on_the_number_of_players(players, cash):
    assert town(players="").do(*(f"/press {token}" for token in players)).cash == dict.fromkeys(players, cash)


def test_j5_the_youngest_starts():
    table = town(players="", guided=True)
    table.talk("dog and cat are playing\nstart\n< asked: Who is the youngest?\ncat\n< It's Cat's turn.")
    table.talk("undo\nstart\ncat: I rolled one\n< the Burger Joint! Cat buys it")


def test_j6_jail_pays_no_go_money_and_costs_one_or_the_card_at_the_next_turn():
    table = town(guided=True).do("dog: I'm actually on the Pet Store", "I rolled one")
    dog = table.state.players["dog"]
    assert (dog.position, dog.in_jail, dog.cash) == (6, True, 20)
    table.talk("I rolled six\n< Have a rest. Now Dog! Dog pays 1 to get out of Jail.")
    town().do("dog: I got a get out of jail free card", "dog: I'm on go to jail").talk(
        "dog: I'm on the Zoo\n< uses the card"
    )


@pytest.mark.parametrize("space", ["free parking", "just visiting"])
def test_j7_nothing_happens_on_free_parking_or_just_visiting(space):
    table = town().do("cat: pay two")
    before = table.state
    assert table.talk(f"dog: I'm on {space}\n< answered: Nothing happens").state == before


def test_j8_a_child_who_is_short_is_asked_which_to_sell():
    table = visit(town("starting-cash=8"), "dog", "Zoo", "Museum", "Burger Joint")
    table.talk("""
        dog: I'm on Boardwalk
        < asked: Dog, you need 4 more. Maybe sell the Zoo or the Museum?
        the Museum
        < 2 more
        the Zoo
        < done: Dog gets Boardwalk!
        dog: sell the Burger Joint
        < done: 1 to Dog, for the Burger Joint.
        dog: pay nine
        < the game is over
    """)


def test_j8_a_child_in_debt_is_short_and_never_has_less_than_nothing():
    table = visit(town(), "dog", "Boardwalk", "Park Place")
    visit(table, "cat", "the Museum", "the Library", "the Pet Store", "the Toy Store", "the Bowling Alley").talk("""
        cat: I'm on Boardwalk
        < asked: Maybe sell
        who's winning
        < answered: Dog has 10 and Cat is 4 short.
        cat: what am I worth
        < answered: Cat has 6, but is 4 short
    """)


@pytest.mark.parametrize("answer", ["yes", "dog: sell everything\n< asked: the Zoo\nyes"])
def test_j8_a_child_need_not_name_the_only_place_that_is_left(answer):
    table = visit(town("starting-cash=7"), "dog", "Zoo")
    table.talk(f"dog: I'm on Boardwalk\n< asked: Sell the Zoo?\n{answer}\n< done: Dog gets Boardwalk!")


def test_with_no_time_limit_a_child_is_told_what_ends_the_game():
    town().talk("when does the game end?\n< answered: no time limit. When someone can't pay")


def test_j8_no_selling_gives_the_shorter_game():
    visit(town("starting-cash=5", "no-selling"), "dog", "Zoo").talk(
        "dog: sell the Zoo\n< refused\ndog: pay two\n< game is over"
    )


def test_j9_everyone_has_31_and_the_highest_roll_starts():
    table = fair(players="", guided=True)
    reply = table.talk("red and blue and green and yellow\n< I rolled for everyone")
    assert set(table.cash.values()) == {31}
    assert f"{reply.state.turn.title()}'s" in reply.speech.split("everyone")[1].split("highest")[0]


def test_j10_a_railroad_means_roll_again():
    assert fair(guided=True).talk("I rolled five\n< Red rolls again").state.turn == "red"
    fair().talk("red: I'm on a railroad\n< roll again")


def test_j11_j12_the_shows_feed_the_loose_change_and_landing_there_wins_it():
    table = visit(fair(), "red", "the fireworks", "the water show")
    assert table.state.pot == 4
    assert (visit(table, "blue", "loose change").cash, table.state.pot) == ({"red": 27, "blue": 35}, 0)


@pytest.mark.parametrize(
    ("edition", "pot", "place"), [("junior-1990", 3, "the Rest Rooms"), ("junior-2006", 0, "Lunch")]
)
def test_j13_j16_the_way_back_costs_three_and_earns_no_go_money(edition, pot, place):
    table = fair(edition=edition, guided=True).do("red: I'm actually on the Pony Ride")
    table.talk(f"I rolled three\n< straight to {place}")
    assert (table.state.players["red"].position, table.cash["red"], table.state.pot) == (10, 28, pot)
    table.talk("I rolled five\nI rolled five\n< Blue walks 5\nI rolled one\n< the Merry-Go-Round! Red buys it")


def test_j14_a_free_booth_takes_a_vacant_amusement_or_else_anothers_but_never_from_a_pair():
    table = visit(fair(players="red,blue,green"), "blue", "Pony Ride")
    table.talk("""
        red: I get the Pony Ride for free
        < refused: only be used on the Helicopter Ride
        green: I get a free booth on the Helicopter Ride
        < Green puts a booth
        blue: I get the Helicopter Ride for free
        < Blue takes the Helicopter Ride from Green!
        red: I get the Pony Ride for free
        < refused: One player has both
    """)
    assert table.cash == {"red": 31, "blue": 27, "green": 31}


def test_j14_the_bankers_card_is_redrawn_for_a_pair_and_never_moves_the_token():
    table = table_with_next_card("booth", "red,blue", edition="junior-1990")
    (street,) = table.do("red: chance").streets("red")
    visit(table.do("undo"), "blue", *load_edition("junior-1990").set_of(street)).talk("red: chance\n< another card")
    guided = table_with_next_card("booth", "red,blue", edition="junior-1990", guided=True).do("I rolled one")
    assert (guided.state.players["red"].position, len(guided.streets("red"))) == (1, 1)


@pytest.mark.parametrize(
    ("table", "streets", "markers"),
    [(town, TOWN, 12), (fair, FAIR, 12), (lambda rule: fair(rule, players="red,blue,green"), FAIR, 10)],
)
def test_j15_with_no_markers_left_a_player_buys_nothing_and_pays_nothing(table, streets, markers):
    table = table("starting-cash=100")
    player = next(iter(table.cash))
    before = visit(table, player, *streets[:markers]).state
    assert len(table.streets(player)) == markers
    assert table.talk(f"{player}: I'm on {streets[-1]}\n< buys nothing and pays nothing").state == before


def test_a_colour_card_is_free_if_unsold_and_otherwise_costs_the_rent():
    table = table_with_next_card("the Video Game Arcade or the Cinema", edition="junior-2013")
    table.talk("dog: chance\nthe Zoo\n< refused\ndog: I'm on the Cinema\n< Dog gets the Cinema!\nundo")
    visit(table, "cat", "Cinema").talk("dog: chance\nthe movies\n< Dog pays 3")


def test_a_token_card_lets_its_player_buy_anywhere_at_their_next_turn():
    table = table_with_next_card(
        "Next turn, Cat may go anywhere for sale. Here's another card. You tidied",
        edition="junior-2013",
        guided=True,
    )
    table.talk("I rolled three\n< Cat, use your surprise card\nBoardwalk\n< Boardwalk. Cat buys it: 5")
    assert (table.state.players["cat"].position, table.state.turn) == (23, "dog")


def test_a_token_card_buys_from_another_player_once_all_is_sold():
    table = table_with_next_card(
        "Next turn, Cat may go anywhere for sale. Here's another card. You tidied",
        "dog,cat",
        "starting-cash=50",
        edition="junior-2013",
    )
    visit(visit(table, "dog", *TOWN[8:]), "cat", *TOWN[:8])
    table.do("dog: chance").talk(
        "cat: I'm on the Zoo\n< Cat buys the Zoo from Dog for 4.\ncat: I'm on Boardwalk\n< pays 10"
    )


def test_cards_that_leave_the_distance_to_the_child():
    skates = table_with_next_card("roller skates", edition="junior-2013", guided=True)
    skates.talk("I rolled three\n< from 1 to 5?\nsix\n< refused\nI'm on the Museum\n< the Museum. Dog buys it")
    hop = table_with_next_card("Hop, hop", edition="junior-2013", guided=True)
    hop.talk("I rolled three\nyes\n< the Candy Store. Dog buys it\nundo\nI rolled three")
    assert "Hop" not in hop.talk("draw again").speech


def test_the_decks_have_their_sizes():
    assert [len(load_edition(f"junior-{year}").decks["chance"]) for year in (2013, 2006, 1990)] == [20, 24, 24]


def test_count_along_cheers_or_corrects_and_never_holds_up_the_game():
    table = town("count-along")
    reply = table.talk("dog: I'm on the Zoo\n< done: Dog, you had 20 and pay 4. How many now?")
    assert "16" not in reply.speech
    table.talk("""
        sixteen
        < Yes, 16! Well done, Dog!
        cat: I passed go and landed on the Zoo
        cat: I have 17
        < Good try, Cat! It's 18.
        dog: collect two
        I don't know
        < It's 22.
        dog: pay one
        I'm on the Museum
        < Who's that?
        cat
        < Cat gets the Museum
        /wait 100
        < Nothing new.
    """)
    assert table.cash == {"dog": 21, "cat": 16}


def test_count_along_in_guided_play_tells_a_sum_from_a_roll():
    town("count-along", guided=True).talk("""
        I rolled one
        < you had 20 and pay 1
        nineteen
        < Well done, Dog! It's Cat's turn.
        two
        < Cat hops 2
        I rolled four
        < Dog walks 4
    """)


def test_count_along_keeps_each_childs_sum_and_knows_its_answer_from_a_roll():
    town("count-along").talk("dog: I'm on the Zoo\ncat: I'm on the Museum\ndog: sixteen\n< Well done, Dog!")
    town("count-along", "starting-cash=6", guided=True).talk("I rolled 4\nI got four\n< Well done, Dog!")
