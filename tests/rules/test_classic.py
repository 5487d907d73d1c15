"""The rules of docs/classic.md, by number."""

import pytest

from skill.editions.catalogue import load_edition
from testkit.table import Table, table_with_next_card

EDITION = load_edition("classic")
BROWNS = ("Mediterranean", "Baltic")


def classic(*rules, players="dog,cat", **setup):
    return Table(players, *rules, edition="classic", **setup)


def next_card(words, players="dog,cat", **setup):
    return table_with_next_card(words, players, edition="classic", **setup)


def deed(table, token, street):
    found = table.state.players[token].properties[street]
    return found.houses, found.hotel, found.mortgaged


def test_c1_two_to_eight_players_start_with_1500():
    table = classic(players="").do(*(f"/press {seat}" for seat in range(1, 9)))
    assert (table.state.started, list(table.cash.values())) == (True, [1500] * 8)


def test_c2_go_is_paid_before_the_landing_is_settled():
    table = classic("starting-cash=10", guided=True).do("dog: I'm actually on Boardwalk")
    table.talk("I rolled five\n< Income Tax. Passing GO earns $200. Dog pays $200.")


def test_c3_an_auction_takes_any_amount_and_a_press_adds_ten():
    classic().talk("""
        auction off Boardwalk
        dog: bid one
        cat: bid 1
        < refused: at least $2
        cat: 137
        /press dog
        < $147
        /wait 10
        < Dog wins Boardwalk for $147
    """)


@pytest.mark.parametrize(("houses", "rent"), [(0, 100), (2, 200), (4, 600), (6, 1400), (8, 1700)])
def test_c4_a_whole_colour_doubles_bare_rent_and_houses_raise_it(houses, rent):
    table = classic("starting-cash=5000").own("dog", "Boardwalk")
    table.talk("cat: pay rent on Boardwalk\n< $50 rent")
    table.own("dog", "Park Place").say(f"dog: build {houses} houses on the dark blues")
    table.talk(f"cat: pay rent on Boardwalk\n< ${rent:,} ")


def test_c5_railroad_rent_doubles_with_each_one_owned():
    table = classic()
    for name, rent in zip(["Reading RR", "B and O", "Short Line", "Penn Railroad"], [25, 50, 100, 200], strict=True):
        table.do(f"dog: buy {name}").talk(f"cat: pay rent on Reading Rail Road\n< ${rent}")


def test_c6_a_utility_asks_for_the_roll():
    classic().do("dog: buy Water Works").talk("""
        cat: pay rent on Water Works
        < asked: What did you roll?
        thirteen
        < refused: from 2 to 12
        cat: pay rent on Water Works
        a three and a four
        < $28 rent
        dog: buy Electric Co
        cat: I rolled double fives and landed on Water Works, pay rent
        < Cat pays Dog $100
    """)


def test_c7_a_mortgaged_deed_earns_nothing_but_still_counts_toward_its_set():
    classic().own("dog", *BROWNS).do("dog: mortgage Mediterranean").talk("""
        cat: pay rent on Mediterranean
        < refused: is mortgaged
        cat: pay rent on Baltic
        < $8 rent
    """)


def test_c8_taxes_go_to_the_bank_and_free_parking_does_nothing():
    table = classic()
    table.talk(
        "dog: pay income tax\ncat: I landed on tax\n< Income Tax or Luxury Tax?\nluxury tax\ncat: I'm on free parking"
    )
    assert (table.cash, table.state.pot) == ({"dog": 1300, "cat": 1400}, 0)


def test_c9_building_needs_a_whole_unmortgaged_colour():
    classic().own("dog", *BROWNS, "Oriental", "Vermont", "Water Works", "Electric Company").do(
        "dog: mortgage Baltic"
    ).talk("""
        dog: build a house on Oriental
        < refused: Connecticut Avenue too
        dog: build a house on Mediterranean
        < refused: Lift it from Baltic Avenue first
        dog: build a house on Water Works
        < refused: Nothing can be built
    """)


def test_c10_c11_houses_go_up_evenly_and_a_hotel_follows_four_on_each():
    table = classic().own("dog", *BROWNS)
    table.talk("""
        dog: build two houses on Baltic
        < refused: Build on Mediterranean Avenue first
        dog: build three houses on each of the browns
        < 6 houses on Mediterranean Avenue and Baltic Avenue for $300
        dog: build a house on Baltic
        dog: build a hotel on Baltic
        < refused: Build houses on Mediterranean Avenue first
        dog: build a house on Mediterranean
        dog: build a house on Baltic
        < refused: The next step there is a hotel
        dog: build a hotel on Baltic
        < for $50
        cat: pay rent on Baltic
        < $450
        how many houses are left
        < 28 houses and 11 hotels
    """)
    assert deed(table, "dog", "baltic-avenue") == (0, True, False)


def shortage():
    """One house is left. Dog has hotels on the browns, and both players have room."""
    table = classic("starting-cash=20000", players="dog,cat,racecar").own("dog", *BROWNS)
    table.do("dog: build 8 houses on the browns", "dog: build hotels on the browns")
    for token, colour, houses in (("dog", "pink", 12), ("dog", "orange", 10), ("cat", "red", 9)):
        table.own(token, *EDITION.colours[colour]).do(f"{token}: build {houses} houses on the {colour} set")
    return table


def test_c12_in_a_shortage_builders_wait_or_the_last_houses_are_auctioned():
    table = shortage()
    table.talk("""
        cat: build two houses on the reds
        < refused: All 32 houses
        auction the last house
        < A house is up for auction
        racecar: bid 500
        < refused: nowhere to build
        cat: bid 300
        dog: pass
        < Cat, where does it go: Kentucky Avenue, Indiana Avenue, or Illinois Avenue?
        Indiana
        dog: build a house on New York
        < refused: Wait until
    """)
    assert deed(table, "cat", "indiana-avenue") == (4, False, False)
    classic().own("dog", *BROWNS).talk("auction a house\n< refused: only when several players")


def test_c13_buildings_sell_evenly_for_half_and_a_hotel_counts_as_five():
    table = classic().own("dog", *BROWNS).do("dog: build 8 houses on the browns", "dog: build hotels on the browns")
    table.talk("""
        dog: sell a hotel on Baltic
        < for $25
        dog: sell a house on Baltic
        < refused: Sell from Mediterranean Avenue first
        dog: sell 3 buildings on the browns
        < $75
        dog: sell Baltic
        < refused: The bank doesn't buy deeds
    """)
    assert deed(table, "dog", "baltic-avenue") == deed(table, "dog", "mediterranean-avenue") == (3, False, False)
    shortage().talk(
        "dog: sell a hotel on Baltic\n< refused: hasn't enough houses\ndog: sell all the hotels on the browns\n< $250"
    )


@pytest.mark.parametrize(
    ("language", "hotels", "words", "reply"),
    [
        ("en-US", 0, "sell the hotel on Baltic", "Baltic Avenue has 4 houses, and no hotel."),
        ("en-US", 0, "sell the hotel", "has 4 houses, and no hotel."),
        ("en-US", 0, "sell all my hotels", "has 4 houses, and no hotel."),
        ("en-US", 1, "sell 2 hotels on the browns", "has 4 houses, and no hotel."),
        ("en-US", 2, "sell 3 hotels on the browns", "just 2 hotels"),
        ("en-US", 2, "sell a house on Baltic", "Baltic Avenue has a hotel, and no houses."),
        ("en-US", 2, "sell 2 houses on the browns", "has a hotel, and no houses."),
        ("en-US", 1, "sell all my houses", "has a hotel, and no houses."),
        ("ru-RU", 0, "продать отель на Житной", "На Житной улице 4 дома, а отеля нет."),
        ("ru-RU", 0, "продать все отели", "4 дома, а отеля нет."),
        ("ru-RU", 2, "продать дом на Житной", "На Житной улице отель, а домов нет."),
        ("ru-RU", 2, "продать два дома", "отель, а домов нет."),
    ],
)
def test_c13_naming_the_wrong_kind_of_building_sells_nothing(language, hotels, words, reply):
    table = Table(edition="classic", language=language)
    buying, hotel, any_building = {
        "en-US": (("buy Baltic", "buy Mediterranean", "build 8 houses on the browns"), "build {} hotels on the browns", "sell a building"),
        "ru-RU": (("купить Житную", "купить Нагатинскую", "построить 8 домов на коричневых"), "построить {} отеля на коричневых", "продать постройку"),
    }[language]  # fmt: skip
    table.do(*(f"dog: {line}" for line in (*buying, *[hotel.format(hotels)][:hotels])))
    before = table.state
    table.talk(f"dog: {words}\n< refused: {reply}")
    assert table.state == before
    table.do(f"dog: {any_building}")


def test_c14_c15_a_mortgage_brings_half_and_lifting_it_costs_ten_per_cent_more_rounded_up():
    classic().own("dog", *BROWNS, "Water Works", "Park Place").do("dog: build a house on Baltic").talk("""
        dog: mortgage Mediterranean
        < refused: Sell them first
        dog: mortgage Water Works and Park Place
        < $175
        dog: mortgage Water Works
        < refused: already mortgaged
        dog: unmortgage Water Works
        < pays $83
        dog: lift the mortgage on Park Place
        < pays $193
    """)


def test_c16_a_trade_of_deeds_cash_and_cards_waits_for_the_other_players_yes():
    table = classic(players="dog,cat,racecar").own("dog", *BROWNS).own("cat", "Boardwalk")
    before = table.do("cat: I got a get out of jail free card").state.players
    table.talk("dog: trade Baltic, Mediterranean and 100 for Boardwalk and the jail card\n< asked: Do you accept?")
    assert (table.state.pending.kind, table.state.pending.player, table.state.players) == ("offer", "cat", before)
    table.talk("dog: yes\n< refused\nracecar: yes\n< answered\ncat: pass go\ncat: deal\n< done: Deal!")
    assert (table.streets("dog"), table.state.players["dog"].jail_cards) == (["boardwalk"], 1)
    assert table.cash == {"dog": 1300, "cat": 1750, "racecar": 1500}


@pytest.mark.parametrize(
    "offer",
    ["cat: sell Boardwalk to dog for 300", "dog: buy Boardwalk from cat for 300", "dog: offer 300 for Boardwalk"],
)
def test_c16_a_sale_can_be_turned_down_and_is_checked_again_when_it_is_accepted(offer):
    table = classic().own("cat", "Boardwalk")
    table.talk(
        f"{offer}\nno\n< No deal\n{offer}\ndog: pay the bank 1300\nyes\n< refused: Dog has only $200\nundo\n{offer}\nyes"
    )
    assert (table.cash, table.streets("dog")) == ({"dog": 1200, "cat": 1750}, ["boardwalk"])


def test_c16_a_set_with_buildings_cannot_be_traded():
    classic().own("dog", *BROWNS).do("dog: build a house on Baltic").talk(
        "dog: give Mediterranean to cat\n< refused: has a building"
    )


@pytest.mark.parametrize(("between", "cost"), [("who's winning", 200), ("dog: pass go", 220)])
def test_c17_receiving_a_mortgage_costs_ten_per_cent_which_counts_only_if_it_is_lifted_at_once(between, cost):
    table = classic().own("dog", "Boardwalk").do("dog: mortgage Boardwalk")
    table.talk(
        f"dog: give Boardwalk to cat\nyes\n< Cat pays $20 interest\n{between}\ncat: unmortgage Boardwalk\n< pays ${cost}"
    )


def jailed(*rules):
    table = classic(*rules, guided=True).do(
        "cat: I'm actually on Kentucky", "dog: I'm actually on Illinois", "I rolled six"
    )
    return rest(table)


def rest(table):
    """Cat takes a turn that changes nothing."""
    return table.do("cat: I'm actually on States", "cat: I rolled seven")


def test_c18_going_to_jail_earns_no_salary_and_ends_the_turn():
    table = classic(guided=True).do("dog: I'm actually on Illinois", "double threes")
    dog = table.state.players["dog"]
    assert (dog.position, dog.in_jail, dog.cash, table.state.turn) == (10, True, 1500, "cat")


def test_c19_a_double_frees_with_no_further_roll():
    table = jailed().do("double fives")
    assert (table.state.players["dog"].position, table.cash["dog"], table.state.turn) == (20, 1500, "cat")


def test_c19_after_the_third_miss_the_fine_is_due_and_the_player_moves():
    table = jailed()
    for tries in ("2 tries", "1 try"):
        table.talk(f"I rolled seven\n< {tries} left")
        rest(table)
    table.talk("six and four\n< Dog pays $50 to get out of Jail")
    assert (table.state.players["dog"].position, table.state.turn) == (20, "cat")


def test_c19_after_paying_a_double_earns_another_roll():
    jailed().talk("cat: get out of jail\n< refused\ndog: pay fifty\n< out of Jail\ndouble fives\n< Dog rolls again")


def test_c20_a_prisoner_does_business_and_a_card_goes_back_to_its_own_deck():
    table = (
        next_card("warden")
        .own("dog", *BROWNS)
        .do("dog: chance", "dog: I got a get out of jail free card", "dog: go to jail")
    )
    table.do("dog: build a house on Baltic", "cat: pay rent on Baltic")
    table.talk("cat: I got a get out of jail free card\n< refused")
    assert (table.state.players["dog"].in_jail, table.state.players["dog"].jail_cards) == (True, 2)
    table.do("dog: get out of jail", "cat: collect 9000")
    assert not any("warden" in table.say("cat: chance").speech for _ in range(32))
    assert any("birthday cake" in table.say("cat: community chest").speech for _ in range(16))


def test_c21_the_decks_pay_what_they_should():
    table = classic("starting-cash=5000", players="dog,cat,racecar").own("dog", *BROWNS)
    table.do("dog: build 8 houses on the browns", "dog: build a hotel on Baltic")

    def changes(deck):
        for _ in range(16):
            before = table.cash["dog"]
            yield table.do(f"dog: {deck}").cash["dog"] - before

    assert sorted(filter(None, changes("chance"))) == [-200, -100, -15, 50, 150]
    assert sorted(filter(None, changes("community chest"))) == [
        -275,
        -100,
        -50,
        -50,
        10,
        20,
        20,
        25,
        50,
        100,
        100,
        100,
        200,
    ]


def test_c21_the_next_railroad_costs_double_and_the_next_utility_ten_times_a_fresh_roll():
    next_card("first class").own("cat", "Reading").talk(
        "dog: chance\ndog: pay rent on Reading\n< $50\ndog: pay rent on Reading\n< $25"
    )
    table = next_card("read the meter", guided=True).do("dog: I'm actually on go")
    table.talk(
        "double sixes\nyes\nI rolled eleven\nno\nsold\nI rolled seven\n< asked: Cat, roll again for the rent\nfive\n< $50 rent"
    )


def test_c21_a_card_moves_the_token_in_guided_play():
    table = next_card("umbrella", guided=True)
    table.talk("I rolled seven\n< Dog moves to Income Tax. Dog pays $200")
    next_card("steam whistle", guided=True).talk("I rolled seven\n< Dog moves to Reading Railroad. Passing GO earns")


@pytest.mark.parametrize(
    ("words", "changes"),
    [
        ("pay the bank fifty", [-50, 0, 0]),
        ("collect a hundred", [100, 0, 0]),
        ("Dog collects 200 from the bank", [200, 0, 0]),
        ("pay fifty to cat", [-50, 50, 0]),
        ("collect 30 from cat", [30, -30, 0]),
        ("pay each player 50", [-100, 50, 50]),
        ("collect ten from everyone", [20, -10, -10]),
        ("pay 25 per house and 100 per hotel", [-50, 0, 0]),
        ("pay double rent on Reading", [-50, 50, 0]),
        ("pay dog 50", [0, 0, 0]),
        ("collect 0", [0, 0, 0]),
        ("collect 999999999", [0, 0, 0]),
    ],
)
def test_c22_paper_cards_and_payments_between_players(words, changes):
    table = (
        classic(players="dog,cat,racecar")
        .own("dog", *BROWNS)
        .own("cat", "Reading")
        .do("dog: build houses on the browns")
    )
    before = table.cash
    table.say(f"dog: {words}")
    assert [table.cash[token] - before[token] for token in before] == changes


def debtor():
    table = classic(players="dog,cat,racecar").own("cat", *BROWNS, "Boardwalk")
    table.do("cat: build houses on the browns", "cat: I got a get out of jail free card")
    return table.do(f"cat: pay the bank {table.cash['cat'] - 10}")


def test_c23_a_debt_is_taken_as_soon_as_the_money_is_raised():
    table = debtor()
    before = table.state
    table.talk("""
        cat: pay dog 250
        < asked: Cat, you need $240 more.
        cat: I'm bankrupt
        < refused
        cat: give Boardwalk to racecar
        < refused: still couldn't pay
        Boardwalk
        < mortgages Boardwalk for $200. Cat, you need $40 more.
        cat: sell all houses on the browns
        < Cat pays Dog the $250.
    """)
    assert table.do("undo").state == before


def test_c23_a_trade_can_save_a_debtor():
    debtor().talk(
        "cat: pay dog 600\n< offer someone a trade\ncat: sell Boardwalk to racecar for 700\nyes\n< Cat pays Dog the $600"
    )


def test_c23_bankruptcy_to_a_player_hands_over_everything_and_the_game_goes_on():
    table = debtor().do("cat: mortgage Boardwalk")
    table.talk("cat: pay dog 900\ncat: I'm bankrupt\n< Dog pays $20 interest\ncat: pass go\n< refused: out of the game")
    assert (table.cash["dog"], table.state.players["dog"].jail_cards, table.state.over) == (
        1500 + 210 + 50 - 20,
        1,
        False,
    )
    assert (deed(table, "dog", "baltic-avenue"), deed(table, "dog", "boardwalk")) == (
        (0, False, False),
        (0, False, True),
    )


def test_c23_bankruptcy_to_the_bank_auctions_the_deeds_one_by_one():
    table = debtor().do("cat: mortgage Boardwalk")
    table.talk("""
        cat: pay the bank 900
        cat: I'm bankrupt
        < Mediterranean Avenue is up for auction
        /wait 10
        < Baltic Avenue goes under the hammer
        racecar wins it for 5
        < Auction time: Boardwalk
        /press dog
        /wait 10
        < Dog wins Boardwalk for $10
    """)
    assert (deed(table, "dog", "boardwalk"), table.state.pending) == ((0, False, False), None)


def test_c24_the_short_game():
    table = classic("short-game", players="dog,cat,racecar")
    assert ([len(table.streets(token)) for token in table.cash], set(table.cash.values())) == ([3, 3, 3], {1500})
    pair = next(
        pair
        for pair in EDITION.colours.values()
        if not any(table.streets(t).count(s) for t in table.cash for s in pair)
    )
    colour = EDITION.streets[pair[0]].colour
    table.do("dog: collect 5000").own("dog", *pair).do(
        f"dog: build 3 houses on each {colour}", f"dog: build a hotel on {pair[0]}"
    )
    assert table.talk("cat: pay the bank 9000\ncat: I'm bankrupt").state.winners == ["dog"]
    classic("short-game", guided=True).do("dog: I'm actually on Illinois", "I rolled six", "I rolled ten").talk(
        "I rolled ten\n< last try"
    )


def test_c25_the_timed_game():
    table = classic("timed-game=30")
    assert all(table.cash[t] + sum(EDITION.streets[s].price for s in table.streets(t)) == 1500 for t in table.cash)
    assert len(table.streets("dog")) == 2
    five_minutes = "/wait 300\ncat: pass go\n"
    table.talk(f"{five_minutes * 4}how much time is left\n< 10 minutes\n{five_minutes}/wait 300\n< Cat wins!\nundo")
    table.talk(f"{five_minutes * 5}/wait 200")
    assert not table.state.over
    table.session.clock.add(100)
    assert not table.talk("undo\n< Time is up!").state.over


def test_c26_the_last_player_left_wins_and_worth_counts_mortgages_at_half():
    assert classic().talk("cat: pay dog 1501\ncat: I'm bankrupt").state.winners == ["dog"]
    table = (
        classic().own("dog", *BROWNS, "Boardwalk").do("dog: mortgage Boardwalk", "dog: build 8 houses on the browns")
    )
    table.do("dog: build a hotel on Baltic").talk("dog: what am I worth\n< $1,870")


def test_c26_an_open_debt_counts_against_its_debtor():
    assert classic().do("cat: buy Boardwalk").talk("cat: pay dog 1600\nend the game\nyes").state.winners == ["dog"]


@pytest.mark.parametrize(
    ("words", "reply"),
    [
        ("cat pays me 40", "Cat pays Dog $40"),
        ("take 50 from me", "Dog pays the bank $50."),
        ("pay cat 50 for pizza", "Dog pays Cat $50: is that right?"),
        ("give me five", "is that right?"),
        ("my card says collect 20", "Dog collects $20."),
        ("you win a pie contest collect ten dollars", "Dog collects $10"),
        ("take a house off Baltic", "Dog sells a building on Baltic Avenue"),
        ("sell all my houses", "Dog sells 2 buildings"),
        ("mortgage my railroad", "Dog mortgages Reading Railroad"),
        ("Illinois and Reading for Boardwalk", "Illinois Avenue and Reading Railroad for Boardwalk"),
        ("how much to unmortgage Illinois", "brings $120, and costs $132 to lift"),
        ("how much can I raise", "Dog can raise $330"),
        ("auction Atlantic\ncat: a hundred and fifty", "Cat bids $150."),
        ("auction Atlantic\ncat: a hundred", "Cat bids $100."),
        ("pay rent on Water Works\n13\n7", "$28 rent"),
    ],
)
def test_ways_of_speaking(words, reply):
    table = classic().own("dog", *BROWNS, "Reading", "Illinois").own("cat", "Boardwalk", "Water Works")
    table.do("dog: build houses on the browns").talk(f"dog: {words}\n< {reply}")
