"""The rules of docs/voice-banking.md, by number."""

import pytest

from skill.editions.catalogue import load_edition
from skill.language.pack import load_language
from skill.store.memory import MemoryStore
from testkit.table import Table, table_with_next_card

STREETS = list(load_edition().streets)
TOKENS = ["t-rex", "racecar", "cat", "dog"]


def named(speech):
    """The streets in a reply, however it is worded."""
    names = load_language().names.properties
    return [names[street].name for street in load_edition().streets if names[street].name in speech]


def test_v1_each_of_the_four_tokens_has_a_button_and_its_other_names():
    table = Table("").do(*(f"/press {token}" for token in TOKENS))
    assert list(table.cash) == TOKENS
    table.do("Hazel passes go", "Scottie passes go", "the dinosaur passes go", "race car passes go")
    assert set(table.cash.values()) == {1700}


def test_v2_a_lone_player_is_nudged_and_no_game_starts():
    table = Table("")
    table.talk("""
        /press dog
        < done: Dog is in, with $1,500.
        /wait 4
        < Nothing new.
        /wait 1
        < It takes two
        /wait 600
        start
        < refused: at least 2 players
    """)
    assert not table.state.started


def test_v2_the_game_starts_ten_seconds_after_the_last_press():
    table = Table("").do("/press dog", "/press cat")
    table.talk("/wait 9\n/press racecar\n/wait 9\n/press dog\n/wait 9.9")
    assert not table.state.started
    table.talk("/wait 0.1\n< done: Game on for Dog, Cat, and Racecar!")


def test_v2_four_players_start_at_once():
    assert Table("").do(*(f"/press {token}" for token in TOKENS)).state.started


def test_v2_after_a_join_by_voice_someone_says_start():
    Table("").talk("""
        /press dog
        /press racecar
        cat joins
        /wait 600
        dog: buy Baltic
        < refused: Say “start”
        start
        < done: Game on
    """)


def test_v2_players_join_late_and_leave_without_ending_the_game():
    table = Table().do("/press racecar").own("cat", "Baltic", "Mediterranean").do("cat: build a house on Baltic")
    table.talk(
        "cat: I'm leaving\n< done: Cat leaves\nhow many houses are left\n< 8 houses\nracecar: buy Baltic\n< done"
    )
    assert table.cash == {"dog": 1500, "racecar": 1440}
    assert not table.state.over


def test_v2_leaving_and_coming_back_gives_no_fresh_money():
    table = Table("dog,cat,racecar").do("cat: buy Boardwalk", "cat leaves the game", "/press cat")
    assert table.cash["cat"] == 1100


def test_v2_the_last_player_left_wins_after_a_confirmation():
    Table().talk("cat: I quit\n< asked: the game ends\nyes\n< Dog wins!")


@pytest.mark.parametrize(("seconds", "outcome"), [(5, "done"), (5.1, "asked")])
def test_v3_a_press_gives_five_seconds_to_start_a_command(seconds, outcome):
    table = Table()
    assert table.say("/press cat").floor == "cat"
    table.say(f"/wait {seconds}")
    assert table.say("buy Baltic").outcome == outcome
    assert table.streets("cat") == (["baltic-avenue"] if outcome == "done" else [])


def test_v4_a_missing_property_gets_a_ping_then_a_nudge_and_then_lapses():
    table = Table()
    before = table.state
    assert table.say("dog: buy").sound == "ping"
    assert (table.state.pending.kind, table.state.pending.player, table.state.pending.ends_in) == (
        "question",
        "dog",
        15,
    )
    table.talk("""
        /wait 5
        < asked: I'm still listening. Which property
        /wait 9
        < Nothing new.
        /wait 1
        < cancelled
        dog: Baltic
        < answered
    """)
    assert table.state == before


def test_v5_repeat_says_the_last_announcement_again():
    table = Table()
    said = table.say("dog: buy Baltic").speech
    table.say("/press cat")
    assert [table.say(line).speech for line in ("/press repeat", "/press repeat", "say that again")] == [said] * 3
    assert table.cash["dog"] == 1440


def test_v6_x_cancels_a_command_in_progress_and_otherwise_undoes():
    table = Table().do("dog: buy Baltic")
    table.talk("cat: buy\n/press x\n< Cancelled\n/press cat\n/press x\n< Cancelled")
    assert table.streets("dog") == ["baltic-avenue"]
    table.talk("/press x\n< done: Undone: Dog's purchase of Baltic Avenue. Now Dog has $1,500.")


def test_v6_undo_has_no_limit():
    table = Table()
    start = table.state
    table.do(*["dog: pass go"] * 300).do(*["undo"] * 300)
    assert table.state == start
    table.talk("undo\n< refused: nothing to undo")


def test_v6_the_house_rule_one_undo_allows_one_in_a_row():
    table = Table("dog,cat", "one-undo").do("dog: buy Baltic", "cat: pass go", "undo")
    table.talk("undo\n< refused: house rule\ncat: pass go\nundo\n< done")
    assert table.streets("dog") == ["baltic-avenue"]


@pytest.mark.parametrize("command", ["dog: chance", "dog: train ride"])
def test_v6_undo_does_not_roll_again(command):
    table = Table()
    for _ in range(10):
        first = table.say(command)
        table.do("undo")
        again = table.say(command)
        assert (again.state, named(again.speech)) == (first.state, named(first.speech))
        table.do("cat: pass go")


def test_v6_undo_goes_back_past_a_bankruptcy_and_a_new_game():
    table = Table().do("dog: buy Boardwalk").leave_with("cat", 0, "Baltic")
    before = table.state
    table.talk("cat: pay rent on Boardwalk\n< bankrupt\nnew game\nyes\n< done")
    assert table.do("undo").state.over
    assert table.do("undo").state == before


def test_v7_demo_mode_answers_without_a_game():
    table = Table("")
    table.talk("dog: pass go\n< answered: $200\ncat: chance card\n< answered: only practice")
    assert table.state.players == {}


def test_v8_a_game_sleeps_intact_and_a_reset_starts_a_new_one():
    store = MemoryStore()
    table = Table(store=store).do("dog: I'm Maya", "dog: buy Baltic")
    before = table.state
    table.say("/wait 1000000")
    woken = Table(store=store)
    assert woken.state == before
    woken.talk("reset\n< asked\nyes\n< done: Game on for Maya and Cat")
    assert (woken.cash, woken.streets("dog")) == ({"dog": 1500, "cat": 1500}, [])


def test_v9_the_bank_knows_money_deeds_and_the_card_but_not_turns():
    table = table_with_next_card("Jail Free").do("cat: chance", "dog: buy Baltic", "cat: pass go")
    table.talk("""
        everyone's balance
        < Dog has $1,440 and Cat has $1,700.
        who owns Baltic
        < Dog owns Baltic Avenue
        who has the get out of jail free card
        < Cat holds
        who's winning
        < Cat is in the lead.
        whose turn is it
        < your job
    """)
    assert (table.state.turn, table.state.players["dog"].position) == (None, None)


@pytest.mark.parametrize(
    "line",
    [
        "sell Baltic",
        "sell Baltic to cat for 500",
        "mortgage Baltic",
        "pay cat fifty",
        "give 100 to cat",
        "give Baltic to cat",
        "collect 200 from the bank",
        "pay the bank 50",
        "cat buys Baltic from dog",
        "buy Boardwalk for 1",
        "pass go and collect 400",
        "cat pays dog 500 rent on Baltic",
    ],
)
def test_v10_the_bank_cannot_be_cheated(line):
    table = Table().do("dog: buy Baltic")
    before = table.state
    assert table.say(f"dog: {line}").outcome == "refused"
    assert table.state == before


@pytest.mark.parametrize(
    ("line", "words"),
    [
        pytest.param("who goes first?", "highest roll of two dice starts, and play goes to the left", id="v11"),
        pytest.param(
            "I rolled doubles", "another roll. A third double in one turn sends you straight to Jail", id="v12"
        ),
        pytest.param("I landed on free parking", "Nothing happens", id="v14"),
        pytest.param("just visiting", "Nothing happens", id="v14"),
        pytest.param("I landed on go to jail", "straight to Jail, with no GO money", id="v23"),
        pytest.param("I rolled three doubles", "straight to Jail", id="v23"),
        pytest.param("how does jail work?", "up to three turns: it frees you with no extra roll", id="v25"),
    ],
)
def test_v11_v12_v14_v23_v25_are_explained_for_the_players_to_apply(line, words):
    table = Table()
    before = table.state
    table.talk(f"dog: {line}\n< answered: {words}")
    assert table.state == before


def test_v13_passing_go_earns_200_but_a_card_leaves_it_to_the_player():
    table = table_with_next_card("forward to GO")
    table.talk("dog: chance\n< say “pass GO”\ndog: pass go\n< Dog passes GO and collects $200. Dog has $1,700 now.")


def test_v13_going_to_jail_earns_nothing():
    assert table_with_next_card("no GO money").do("dog: chance").cash["dog"] == 1500


def test_v15_the_train_names_any_street_for_the_player_to_act_on():
    table = Table()
    assert len({named(table.say("dog: train ride").speech)[0] for _ in range(200)}) == 16
    stop = named(table.say("cat: train ride").speech)[0]
    table.talk(f"buy it\n< done: Cat buys {stop}")


@pytest.mark.parametrize(
    ("words", "dog", "others"),
    [
        ("lemonade", 50, 0),
        ("talent show", 100, 0),
        ("attic", 150, 0),
        ("window", -50, 0),
        ("bath", -100, 0),
        ("pizza", -100, 50),
        ("magic show", 100, -50),
        ("hailstorm", -150, 0),
        ("limousine", 0, 0),
        ("umbrella", 0, 0),
    ],
)
def test_v16_the_banker_draws_reads_and_applies_a_card(words, dog, others):
    table = table_with_next_card(words, "dog,cat,racecar").own("dog", "Baltic", "Mediterranean")
    before = table.do("dog: build a house on Baltic", "dog: build a hotel on Mediterranean").cash
    table.talk(f"dog: chance card\n< done: {words}")
    assert [table.cash[token] - before[token] for token in before] == [dog, others, others]


def test_v16_all_sixteen_cards_come_before_any_comes_again():
    table = Table()
    assert len({table.say("dog: chance").speech.split("!")[0] for _ in range(16)}) == 16


def test_v17_a_street_is_bought_at_its_price_or_else_auctioned():
    table = Table().leave_with("dog", 400, "Baltic")
    table.talk("""
        dog: buy Boardwalk
        < done: Dog buys Boardwalk for $400.
        dog: buy Oriental
        < refused: Oriental Avenue costs $100, and Dog has only $0. Auction it off instead.
        cat: buy Boardwalk
        < refused: Dog already owns
        cat: auction off Boardwalk
        < refused
        dog: auction off Oriental
        < done
    """)


def test_v18_presses_bid_fifty_more_and_a_quiet_spell_warns_and_sells():
    table = Table()
    table.talk("""
        dog: auction off Boardwalk
        /press dog
        < Dog bids $50.
        /press dog
        < refused: already leads
        /wait 9
        /press cat
        < $100 from Cat!
        /wait 4.9
        < Nothing new.
        /wait 0.1
        < Going once, going twice, to Cat for $100!
    """)
    pending = table.state.pending
    assert (pending.kind, pending.player, pending.property, pending.amount, pending.ends_in) == (
        "auction", "cat", "boardwalk", 100, 5,
    )  # fmt: skip
    table.talk("/wait 5\n< done: Sold! Cat wins Boardwalk for $100. Cat has $1,400 left.")


def test_v18_with_no_bid_the_street_stays_unowned():
    table = Table()
    before = table.state
    table.talk("auction off Baltic\n/wait 10\n< stays with the bank")
    assert table.state == before


def test_v18_bad_bids_are_refused_and_talking_is_no_bid():
    table = Table().leave_with("cat", 120, "Baltic")
    table.talk("""
        auction off Boardwalk
        dog: bid a hundred
        /press cat
        < refused: Cat has only $120
        cat: bid 100
        < refused: at least $150
        cat: bid 160
        < refused: Bids go up $50 at a time
        cat: what's my balance
        dog: buy Park Place
        < refused: Boardwalk is being auctioned
        cat wins it for 100
        < refused: too low
    """)
    assert (table.state.pending.player, table.state.pending.amount) == ("dog", 100)


def test_v18_x_withdraws_the_last_bid_and_undo_takes_back_the_whole_auction():
    table = Table()
    before = table.state
    table.talk("""
        auction off Boardwalk
        /press dog
        /press cat
        /press x
        < Cat's bid of $100 is withdrawn. Dog leads
        /wait 10
        < Dog wins Boardwalk for $50
        undo
        < Undone: the auction of Boardwalk.
    """)
    assert table.state == before


def test_v18_the_sale_comes_at_once_when_all_others_have_passed():
    Table().talk("auction off Baltic\ndog: bid 200\ncat: pass\n< Sold! Dog wins Baltic Avenue for $200")


@pytest.mark.parametrize("street", STREETS)
def test_v19_bare_rent_is_the_price_and_goes_to_the_owner(street):
    table = Table().do(f"dog: buy {street}")
    price = 1500 - table.cash["dog"]
    assert table.do(f"cat: pay rent on {street}").cash == {"dog": 1500, "cat": 1500 - price}


def test_v19_nothing_is_due_on_ones_own_street_or_nobodys_and_a_set_does_not_double():
    Table().own("dog", "Baltic", "Mediterranean").talk("""
        dog: pay rent on Baltic
        < refused: Dog's own
        cat: pay rent on Boardwalk
        < refused: Nobody owns
        dog: go to jail
        cat: pay rent on Baltic
        < Cat pays Dog $60
    """)


def test_v20_a_set_takes_one_house_or_one_hotel_on_each_street():
    table = Table().own("dog", "Boardwalk")
    table.talk("dog: build a house on Boardwalk\n< refused: needs Park Place too")
    table.own("dog", "Park Place").talk("""
        cat: build a house on Boardwalk
        < refused: Cat doesn't own
        dog: build two houses on Boardwalk
        < refused: just one house
        dog: build a house on Boardwalk
        < for $200
        dog: build a house on Boardwalk
        < refused: just one house
        cat: pay rent on Boardwalk
        < $800
        dog: build a hotel on Park Place
        < for $400
        dog: build a hotel on Boardwalk
        < for $200
        dog: build a hotel on Boardwalk
        < refused: already has a hotel
        how many houses are left
        < 8 houses and 10 hotels
    """)
    deed = table.state.players["dog"].properties["boardwalk"]
    assert (deed.houses, deed.hotel) == (0, True)


def test_v20_building_takes_the_cash():
    table = Table().own("dog", "Boardwalk").leave_with("dog", 399, "Park Place")
    table.talk("dog: build a hotel on Boardwalk\n< refused: That costs $400, and Dog has only $399.")


@pytest.mark.parametrize(("kind", "supply"), [("house", 8), ("hotel", 12)])
def test_v21_the_supply_runs_out(kind, supply):
    table = Table("dog,cat", "starting-cash=9000").own("dog", *STREETS)
    table.do(*(f"dog: build a {kind} on {street}" for street in STREETS[:supply]))
    table.talk(f"""
        dog: build a {kind} on Boardwalk
        < refused: All {supply} {kind}s are on the board
        dog: sell a {kind} on Baltic
        < refused
    """)


def test_v22_a_trade_costs_100_and_may_break_a_set():
    table = Table().own("dog", "Baltic").own("cat", "Boardwalk", "Park Place")
    table.talk("dog: trade Baltic for Boardwalk\n< done: Dog pays $100 to trade Baltic Avenue for Cat's Boardwalk")
    assert (table.streets("dog"), table.streets("cat")) == (["boardwalk"], ["baltic-avenue", "park-place"])
    assert table.cash == {"dog": 1350, "cat": 1400}


def test_v22_a_trade_needs_two_owned_streets_in_bare_sets_and_the_fee():
    table = Table().own("dog", "Baltic", "Oriental").own("cat", "Boardwalk", "Park Place", "Pacific")
    table.do("cat: build a house on Park Place").talk("""
        dog: trade Baltic for Boardwalk
        < refused: the dark blue set has a building
        cat: trade Boardwalk for Baltic
        < refused: the dark blue set has a building
        dog: trade Pacific for Boardwalk
        < refused: Dog doesn't own Pacific
        dog: trade Baltic for Oriental
        < refused: Dog already owns
        dog: trade Baltic for Kentucky
        < refused: Nobody owns
    """)
    table.leave_with("dog", 99, "Illinois").talk("dog: trade Baltic for Pacific\n< refused: A trade costs $100")


def test_v24_getting_out_takes_the_card_or_else_fifty():
    table = table_with_next_card("Jail Free").do("dog: chance")
    assert table.state.players["dog"].jail_cards == 1
    table.talk("""
        dog: get out of jail
        < uses the Get Out of Jail Free card
        dog: use my get out of jail free card
        < refused: doesn't hold the card
        dog: get out of jail
        < Dog pays $50 to get out of Jail.
    """)


def test_v26_the_card_is_out_of_the_deck_while_held_and_cannot_be_sold():
    table = table_with_next_card("Jail Free", "dog,cat", "starting-cash=9000").do("dog: chance")
    assert not any("Jail Free" in table.say("cat: chance").speech for _ in range(50))
    table.talk("dog: sell my get out of jail free card to cat\n< refused")
    table.do("dog: get out of jail")
    assert any("Jail Free" in table.say("cat: chance").speech for _ in range(32))


def indebted():
    table = Table().own("dog", "Boardwalk").own("cat", "Baltic", "Mediterranean")
    table.do("cat: build a house on Baltic", "cat: build a hotel on Mediterranean")
    return table.leave_with("cat", 30, "Oriental")


def test_v27_all_the_cash_and_one_street_clear_any_debt():
    table = indebted()
    table.talk("cat: pay rent on Boardwalk\n< asked: Cat, which street will you give Dog")
    pending = table.state.pending
    assert (pending.kind, pending.player, pending.amount) == ("debt", "cat", 370)
    table.talk("""
        dog: Baltic
        < answered
        cat: Boardwalk
        < refused: can give Mediterranean Avenue, Baltic Avenue, or Oriental Avenue
        cat: pass go
        < asked: debt
        /wait 600
        cat: Oriental
        < done: Cat gives Oriental Avenue to Dog, and the debt is cleared.
    """)
    assert (table.cash, table.streets("dog")) == ({"dog": 1480, "cat": 0}, ["oriental-avenue", "boardwalk"])
    assert table.state.pending is None


def test_v27_exactly_enough_is_no_debt():
    table = Table().own("dog", "Boardwalk").leave_with("cat", 400, "Baltic").do("cat: pay rent on Boardwalk")
    assert (table.cash["cat"], table.state.pending, table.state.over) == (0, None, False)


def test_v28_the_buildings_of_the_broken_set_go_back():
    table = indebted()
    before = table.state
    table.talk(
        "cat: pay rent on Boardwalk\nBaltic\n< brown set go back\nhow many hotels are left\n< 8 houses and 12 hotels"
    )
    deeds = [deed for player in table.state.players.values() for deed in player.properties.values()]
    assert not any(deed.houses or deed.hotel for deed in deeds)
    assert table.do("undo").state == before


@pytest.mark.parametrize("streets", [[], ["Baltic"]])
def test_v29_a_debtor_with_one_street_or_none_is_bankrupt_and_the_game_ends(streets):
    table = Table("dog,cat,racecar", "starting-cash=300").own("dog", "Boardwalk").own("cat", *streets)
    table.talk("cat: pay rent on Boardwalk\n< done: Cat is bankrupt\nracecar: pass go\n< refused: The game is over")
    state = table.state
    assert (state.over, state.winners, state.players["cat"].bankrupt, state.players["cat"].cash) == (
        True,
        ["dog"],
        True,
        0,
    )


def test_v30_worth_is_cash_and_prices_and_what_buildings_cost():
    table = Table().own("dog", "Baltic", "Mediterranean")
    table.do("dog: build a house on Baltic", "dog: build a hotel on Mediterranean")
    table.talk("end the game\nyes\n< Dog is worth $1,520 and Cat is worth $1,500. Dog wins!")


def test_v30_a_tie_goes_to_most_streets_and_then_is_shared():
    table = Table("dog,cat,racecar").do("cat: buy Baltic")
    assert table.talk("end the game\nyes").state.winners == ["cat"]
    table.do("undo", "racecar: buy Boardwalk")
    assert table.talk("end the game\nyes\n< Cat and Racecar share the win!").state.winners == ["cat", "racecar"]


def test_v31_a_debt_to_the_bank_makes_the_street_unowned():
    table = indebted()
    table.talk(
        "cat: get out of jail\n< asked: give the bank\ngive up Oriental\n< back to the bank\ndog: buy Oriental\n< done"
    )
    assert table.cash["cat"] == 0


def test_v31_a_fee_can_bankrupt():
    table = table_with_next_card("bath", "dog,cat", "starting-cash=99")
    assert table.say("dog: chance").state.winners == ["cat"]


def test_v31_paying_everyone_costs_at_most_one_street():
    table = (
        table_with_next_card("pizza", "dog,cat,racecar,t-rex").own("dog", "Baltic").leave_with("dog", 70, "Oriental")
    )
    table.talk("dog: chance\n< give Racecar\nBaltic\n< done")
    assert (table.cash, table.state.pending) == ({"dog": 0, "cat": 1550, "racecar": 1520, "t-rex": 1500}, None)


def test_v31_one_card_can_put_several_players_in_debt():
    table = table_with_next_card("magic show", "dog,cat,racecar").own("cat", "Baltic").own("racecar", "Pacific")
    before = table.leave_with("cat", 10, "Oriental").leave_with("racecar", 0, "Kentucky").state
    table.talk("dog: chance\n< asked\nracecar: Pacific\n< Cat, which of your streets\nBaltic\n< done")
    assert table.streets("dog") == ["baltic-avenue", "pacific-avenue"]
    assert table.do("undo").state == before
