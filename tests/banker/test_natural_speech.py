"""What the words mean at a table: the situation, context, repairs and several moves. The lines are model-labelled."""

import pytest

from testkit.table import Table

NAMES = {
    "en-US": ("dog: I'm Maya", "cat: I'm Dad", "racecar: I'm Mom"),
    "ru-RU": ("dog: меня зовут Маша", "cat: меня зовут Папа", "racecar: меня зовут Мама"),
}


def family(*rules, edition="classic", **setup):
    """Maya has the browns, Dad has Boardwalk and Reading Railroad, and Mom has only Kentucky."""
    table = Table("dog,cat,racecar", *rules, edition=edition, **setup).do(*NAMES["en-US"])
    table.own("dog", "Baltic", "Mediterranean").own("cat", "Boardwalk").own("racecar", "Kentucky")
    return table.own("cat", "Reading") if edition == "classic" else table


def russian_family(**setup):
    return Table("dog,cat,racecar", language="ru-RU", **setup).do(*NAMES["ru-RU"])


def after(table, script):
    for line in filter(None, script.split("; ")):
        table.say(line)
    return table.state.players, table.state.pot


AS_PLAINLY = {
    # The situation
    "cat: Maya, you're on my Boardwalk, pay up": "dog: pay rent on Boardwalk",
    "dog: twenty bucks to Mom": "dog: pay racecar 20",
    "dog: two hundred please": "dog: pass go",
    "dog: pay Dad's railroad": "dog: pay rent on Reading",
    "dog: I'm paying for Kentucky, it's Mom's": "dog: pay rent on Kentucky",
    "dog: pay Mom rent": "dog: pay rent on Kentucky",
    "dog: the card says the bank made a mistake, collect 75 dollars": "dog: collect 75",
    "dog: I landed on Boardwalk; dog: yes": "dog: pay rent on Boardwalk",
    "cat: four dollars to Maya for Baltic; cat: yes": "cat: pay rent on Baltic",
    "dog: how much is Vermont?; dog: I'll buy": "dog: buy Vermont",
    # Context
    "dog: pass go; cat: me too": "dog: pass go; cat: pass go",
    "cat: pay rent; dog: pass go; cat: me too": "dog: pass go; cat: pass go",
    "dog: a house on Baltic; dog: and one on Mediterranean": "dog: build houses on the browns",
    "dog: Dad landed on Vermont; dog: he'll buy it": "cat: buy Vermont",
    "cat: sell Boardwalk to Maya for 500; dog: I'll take it": "cat: sell Boardwalk to Maya for 500; dog: yes",
    "cat: sell Boardwalk to Maya for 500; dog: I pass; dog: yes": "",
    "cat: sell Boardwalk to Maya for 500; dog: I'm on Vermont; dog: I'll take it": "dog: buy Vermont",
    "Mom buys Vermont; Dad drew a chance card, bank pays him 50; yes": "racecar: buy Vermont; cat: collect 50",
    "Mom is tired, she is going to bed": "",
    "it's bedtime for Mom; yes": "racecar: I leave the game",
    # Repairs
    "Dad buys Vermont; Mom passed go; undo Dad buying Vermont; yes": "racecar: pass go",
    "Mom buys Vermont; Maya and Mom both passed go maybe; the card Dad drew was 150, not 50": "racecar: buy Vermont",
    "dog: pay Dad 50; dog: sorry, I meant pay the bank 50; dog: yes": "dog: pay the bank 50",
    "dog: buy Vermont; dog: no wait, buy Ventnor; dog: yes": "dog: buy Ventnor",
    "dog: pay Dad 50; dog: oops, pay Dad 15; dog: yes": "dog: pay cat 15",
    "dog: pay Dad 50; dog: pay the bank 50 instead; dog: yes": "dog: pay the bank 50",
    "dog: pay Dad 50; dog: actually, pay Mom 50; dog: no": "dog: pay cat 50",
    "Dad buys Vermont; sorry, Mom buys Vermont; yes": "racecar: buy Vermont",
    "racecar: rent on Baltic; racecar: oh wait, rent on Boardwalk; racecar: yes": "racecar: rent on Boardwalk",
    "Dad buys Vermont; sorry, Mom buys Oriental": "cat: buy Vermont; racecar: buy Oriental",
    "dog: buy Vermont; dog: oops, I passed GO": "dog: buy Vermont; dog: pass go",
    "dog: buy Vermont; dog: no use waiting, buy Oriental": "dog: buy Vermont; dog: buy Oriental",
    "dog: buy Vermont; dog: sorry, rent on Boardwalk": "dog: buy Vermont; dog: rent on Boardwalk",
    "Dad passed GO; oops, Mom passed GO too": "cat: pass go; racecar: pass go",
    "dog: pay Dad 50; dog: sorry, and pay the bank 50": "dog: pay cat 50; dog: pay the bank 50",
    "dog: pay Dad 50; cat: sorry, pay the bank 50": "dog: pay cat 50; cat: pay the bank 50",
    "dog: pass go; dog: buy Vermont; undo; no, put it back; yes": "dog: pass go; dog: buy Vermont",
    "dog: pass go; dog: buy Vermont; undo; no, undo again": "",
    "Maya passed GO; Maya buys Boardwalk; oops, not Maya, Mom": "dog: pass go",
    "dog: buy Pacific, no wait, Ventnor": "dog: buy Ventnor",
    "dog: I passed GO, no, hang on, Dad passed GO; dog: yes": "cat: pass go",
    "dog: I passed GO, sorry, Dad passed GO; dog: yes": "cat: pass go",
    "dog: Dad pays Mom fifty, sorry, and I passed GO": "cat: pay racecar 50; dog: pass go",
    "dog: I didn't pass go, I don't get 200; dog: yes": "",
    "dog: don't buy Vermont, don't pay Dad fifty; dog: yes": "",
    "dog: pay Dad 50; dog: no, fifteen, not fifty": "dog: pay cat 15",
    "dog: buy Vermont; cat: that was me, not Maya": "cat: buy Vermont",
    "dog: pass go; dog: pass go; dog: you gave me that twice": "dog: pass go",
    "dog: buy Vermont; dog: cancel that": "",
    "dog: buy Vermont; dog: undo buying Vermont": "",
    "dog: buy Vermont; dog: pass go; dog: undo buying Vermont": "dog: buy Vermont; dog: pass go",
    "dog: pass go; cat: that two hundred was mine, not Maya's": "cat: pass go",
    "dog: pay Dad 70 er 75; dog: yes": "dog: pay cat 75",
    # Several moves, and one move said twice
    "Maya passed go and bought Vermont": "dog: pass go; dog: buy Vermont",
    "dog: I passed go, and Dad's buying Vermont": "dog: pass go; cat: buy Vermont",
    "dog: pass go and buy; dog: Vermont": "dog: pass go; dog: buy Vermont",
    "cat: I landed on Income Tax, I pay two hundred": "cat: pay income tax",
    "dog: I went around, I get two hundred": "dog: pass go",
    "dog: pay rent on Boardwalk, pay Dad fifty": "dog: pay rent on Boardwalk",
    "dog: two houses, one on Baltic and one on Mediterranean": "dog: build houses on the browns",
    "dog: I owe the bank forty, take it": "dog: pay the bank 40",
    "dog: the bank owes me 45, pay up": "dog: collect 45",
    "cat: buy Water Works; dog: I'm on Water Works and I rolled 8, pay Dad": (
        "cat: buy Water Works; dog: pay rent on Water Works; dog: 8"
    ),
    "dog: income tax two hundred ouch": "dog: pay income tax",
    "dog: a house on Baltic; dog: build up the browns to three houses": "dog: build 6 houses on the browns",
    # Amounts
    "dog: pay Dad a grand": "dog: pay cat 1000",
    "dog: a grand to Dad": "dog: pay cat 1000",
    "dog: half a grand to Dad": "dog: pay cat 500",
    "dog: a couple hundred to Mom": "dog: pay racecar 200",
    "dog: pay Mom two twenties": "dog: pay racecar 40",
    "dog: collect 2k": "dog: collect 2000",
    "dog: collect one and a half thousand": "dog: collect 1500",
    "dog: collect 1.2k": "dog: collect 1200",
    # Which way the money goes
    "dog: go to jail; dog: pay school fees of 50": "dog: go to jail; dog: fine me 50",
    "dog: take 25 off me": "dog: pay the bank 25",
    "dog: subtract 50 from Dad": "cat: pay the bank 50",
    "Maya pays 50 each; yes": "dog: pay each player 50",
    "dog: build houses on the browns; dog: take a house off Baltic": "dog: build houses on the browns; dog: sell a house on Baltic",
}


@pytest.mark.parametrize("said", AS_PLAINLY)
def test_natural_words_do_what_the_plain_commands_do(said):
    expected = after(family(), AS_PLAINLY[said])
    assert (expected != after(family(), "")) == bool(AS_PLAINLY[said])
    assert after(family(), said) == expected


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        ("pay 10%", "asked: I heard 10%"),
        ("charge Dad 50", "asked: Dad pays"),
        ("how many houses are on Baltic", "answered: Maya owns Baltic"),
        ("pay Dad 2 million", "refused: An amount must be"),
        ("borrow 500 from the bank", "refused: say “mortgage”"),
        ("hide the balances", "refused: I can't hide"),
        ("the bank puts 500 in the pot", "refused: I can't put"),
        ("I swap Baltic with Mom", "asked: which one do you want"),
        ("I landed on Boardwalk", "asked: the rent is $50. Maya, shall I pay it?"),
        ("pass go and buy Boardwalk", "refused: done none of that"),
    ],
)
def test_what_cannot_be_done_gets_the_reason_or_a_question(said, reply):
    table = family("free-parking-pot")
    before = after(table, "")
    table.talk(f"dog: {said}\n< {reply}")
    assert after(table, "") == before


@pytest.mark.parametrize(
    "said",
    [
        "let the dog out",
        "let the cat out",
        "get James",
        "I hope I land on Free Parking",
        "please let me land on Free Parking",
        "land on Free Parking, come on",
    ],
)
@pytest.mark.parametrize("speaker", ["dog", "cat"])
def test_talk_that_holds_a_command_moves_nothing(said, speaker):
    table = family("free-parking-pot").do("racecar: pay income tax", "dog: go to jail")
    before = after(table, "")
    assert after(table, f"{speaker}: {said}") == before


def test_envy_of_anothers_move_does_not_correct_it():
    table = family().do("dog: buy Vermont")
    before = after(table, "")
    assert after(table, "cat: oh no, I wanted that one") == before


def test_in_junior_a_landing_is_charged_and_a_wish_for_ice_cream_is_not():
    table = Table(edition="junior-2013").do("cat: I'm on the Zoo")
    table.talk("dog: I'm on the Zoo\n< done: so Dog pays 4\ndog: I want ice cream\n< not_understood")
    table.talk("dog: I'm on ice cream\n< done: gets the Ice Cream Parlor")


def test_a_second_thought_replaces_the_building():
    table = family(edition="voice-banking")
    table.talk("dog: a house on Baltic, actually make that a hotel\n< done: builds a hotel on Baltic")
    assert table.cash["dog"] == 1500 - 100 - 100


def test_a_correction_says_what_changed_and_one_undo_takes_it_back():
    table = family().do("dog: pay Dad 50")
    table.talk("dog: no, fifteen, not fifty\n< Undone: the $50 that Maya paid Dad.\n< Maya hands Dad $15")
    assert after(table, "undo") == after(family(), "")


def test_a_correction_in_doubt_asks_one_question():
    reply = family().do("dog: pay Dad 50").say("racecar: no, fifteen")
    assert reply.speech.endswith("I can change it. Maya pays Dad $15: is that right?")
    assert reply.speech.count("?") == 1


def test_in_russian_a_move_after_an_oops_is_not_added_to_the_one_like_it():
    corrected = after(russian_family(edition="classic"), "dog: заплатить папе 50; dog: ой, заплатить папе 15; dog: да")
    assert corrected == after(russian_family(edition="classic"), "dog: заплатить папе 15")


def test_no_double_after_a_double_is_the_next_roll():
    table = Table(guided=True, edition="classic").do("dog goes first", "I rolled 5 and 5")
    assert table.say("no double three and six").state.players["dog"].position == 19


def test_in_russian_a_possessive_picks_the_owners_street():
    table = russian_family(edition="classic").do("cat: купить Казанскую")
    after(table, "dog: я на папиной железной дороге, плачу; dog: да")
    assert table.cash["dog"] == 1475


def test_a_player_can_join_at_the_end_of_a_greeting():
    assert Table("").say("Hi, we want to play Monopoly, I'm the dog").speech.startswith("Dog is in")


def test_a_missed_double_keeps_a_player_in_jail():
    assert "Maya stays in Jail" in family().do("dog: go to jail").say("dog: didn't get doubles").speech


def test_she_is_the_player_whose_turn_it_is():
    Table("dog,cat,racecar", guided=True).talk("cat: she rolled 8\n< Dog rolls 8")


def test_a_no_with_only_a_name_confirms_nothing():
    table = Table("dog,cat", edition="junior-2013", guided=True).do("dog: I'm Leo")
    assert table.say("Leo is, he's five").outcome != "done"
    before = table.state.players
    assert table.say("no, Leo is the youngest").state.players == before


def test_he_who_rolls_is_the_player_whose_turn_it_is():
    table = Table("dog,cat,racecar", edition="classic", guided=True).do("dog goes first")
    table.say("how much does cat have")
    assert table.say("he rolled a four").speech.startswith("Dog rolls 4")


def test_in_russian_a_landing_and_its_card_are_one_card():
    once = after(russian_family(), "dog: шанс")
    assert after(russian_family(), "dog: попал на шанс, тяну карточку; dog: шанс") != once
    assert after(russian_family(), "dog: попал на шанс, тяну карточку") == once


@pytest.mark.parametrize(
    ("words", "paid"),
    [("fifty, no, sixty", 60), ("two hundred, sorry, I mean one hundred", 100), ("40 no wait 45 dollars", 45), ("one fifty, no, sixty", 0)],
)  # fmt: skip
def test_an_amount_is_put_right_in_the_same_breath_unless_only_a_part_may_be_meant(words, paid):
    table = Table(edition="classic")
    table.say("dog: pay the bank")
    assert table.say(f"dog: {words}").state.players["dog"].cash == 1500 - paid


def test_a_slip_that_starts_with_the_last_roll_is_not_the_next_players_roll():
    table = Table(guided=True, edition="classic").do("dog goes first", "I rolled 4 and 6")
    assert table.say("ten, no, eleven").outcome == "asked"
    table = Table(guided=True, edition="classic").do("dog goes first", "I rolled 4 and 6")
    assert table.say("nine, no, eleven").state.players["cat"].position == 11


@pytest.mark.parametrize("words", ["вернее,", "ой нет,", "я хотела сказать,"])
def test_in_russian_a_correction_takes_the_place_of_the_last_move(words):
    table, plain = (russian_family(edition="classic").do(f"dog: покупаю {street}") for street in ("Полянку", "Арбат"))
    assert table.say(f"dog: {words} покупаю Арбат").outcome == "asked"
    assert table.do("dog: да").streets("dog") == plain.streets("dog")


def test_in_russian_a_corrected_roll_is_the_second():
    russian_family(guided=True).talk("dog: выпало восемь, нет, девять\n< выбрасывает 9")


@pytest.mark.parametrize("name", ["Chance", "Go", "Start", "Bank", "Jail"])
def test_the_games_own_words_name_no_player_and_no_street(name):
    table = Table()
    table.talk(f"dog: call me {name}\n< refused: own words\nrename Baltic to {name}\n< refused: own words")


def test_a_player_may_share_a_streets_name():
    table = Table("dog,cat,racecar", edition="classic").do("cat: call me James", "racecar: call me Virginia")
    table.talk("""
        dog: pay James 50
        < done: Dog pays James $50
        dog: James buys Virginia
        < done: James buys Virginia Avenue
        dog: Virginia buys St. James
        < done: Virginia snaps up St. James Place
        dog: pay Virginia
        < asked
    """)


@pytest.mark.parametrize("words", ["undo", "I changed my mind"])
@pytest.mark.parametrize(("speaker", "streets"), [("dog", []), ("cat", ["baltic-avenue"])])
def test_an_undo_is_about_an_older_question_unless_the_speaker_has_moved_since(words, speaker, streets):
    table = Table()
    assert table.say("cat: end the game").outcome == "asked"
    table.session.clock.add(2)
    assert table.do("dog: buy Baltic", f"{speaker}: {words}").streets("dog") == streets


def test_the_street_that_cleared_a_debt_can_be_changed():
    table = Table().own("cat", "Boardwalk").own("dog", "Baltic", "Oriental").leave_with("dog", 10, "Kentucky")
    table.talk("""
        dog: pay rent on Boardwalk
        dog: Baltic
        dog: no wait, I meant Oriental
        < asked: give Oriental Avenue to Cat?
        dog: yes
    """)
    assert (table.streets("dog"), table.cash["dog"]) == (["baltic-avenue", "kentucky-avenue"], 0)


@pytest.mark.parametrize("words", ["scratch that, she hasn't got there yet", "undo that, he's nowhere near it"])
def test_an_undo_with_its_reason_is_not_talk(words):
    table = Table().do("dog passes GO")
    assert after(table, f"{words}; yes") == after(Table(), "")


@pytest.mark.parametrize("words", ["Can we start with a thousand dollars each?; yes", "make the starting cash 1000"])
def test_the_starting_cash_can_be_asked_for(words):
    table = Table("").do("dog joins", "cat joins")
    after(table, f"{words}; we're all here, let's go")
    assert (table.state.started, table.cash) == (True, {"dog": 1000, "cat": 1000})
