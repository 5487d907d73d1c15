"""The deals of docs/classic.md, by number."""

import pytest

from testkit.alexa import Speaker
from testkit.table import Table


def classic(players="dog,cat,racecar", **setup):
    return Table(players, edition="classic", **setup)


def deal(table, offer, other="cat"):
    before = table.state.players
    reply = table.say(offer)
    assert (reply.outcome, reply.state.pending.kind, reply.state.players) == ("asked", "offer", before), reply.speech
    return table.do(f"{other}: yes")


@pytest.fixture
def lent():
    return deal(classic(), "dog: lend Cat 200")


@pytest.fixture
def owners():
    return classic().own("dog", "Baltic", "Park Place").own("cat", "Boardwalk", "Reading", "Water Works")


def test_c27_a_loan_is_remembered_until_it_is_paid_back(lent):
    assert lent.cash == {"dog": 1300, "cat": 1700, "racecar": 1500}
    lent.talk("""
        cat: what do I owe Dog?
        < answered: Cat owes Dog $200.
        what does Racecar owe?
        < no such loan
        cat: pay Dog back 500
        < refused: Cat owes Dog only $200
        cat: pay Racecar back
        < refused: Cat has no loan from Racecar
        cat: pay Dog back 50
        < done: Cat now owes Dog $150
        cat: repay my loan
        < done: That clears the loan
        who owes what?
        < no such loan
        undo
        who owes what?
        < Cat owes Dog $150.
    """)


@pytest.mark.parametrize(
    ("offer", "other"),
    [("dog: lend Cat 200", "cat"), ("cat: borrow 200 from Dog", "dog"), ("cat: Dog lends me 200", "dog")],
)
def test_c27_only_the_other_side_accepts_a_loan(offer, other):
    table = classic()
    table.say(offer)
    for token in table.cash.keys() - {other}:
        table.say(f"{token}: yes")
        assert set(table.cash.values()) == {1500}
        table.say(offer)
    assert table.do(f"{other}: yes").cash["cat"] == 1700


@pytest.mark.parametrize(
    ("line", "why"),
    [("lend Cat 2000", "Dog has only $1,500"), ("lend Cat 0", "An amount must be"), ("lend Penguin 5", "isn't in")],
)
def test_c27_a_loan_that_cannot_be_made_is_not_offered(line, why):
    assert classic().talk(f"dog: {line}\n< refused: {why}").state.pending is None


def test_c27_a_plain_payment_is_not_mistaken_for_a_repayment(lent):
    lent.talk("""
        cat: I owe Dog 200
        < asked: Is it a separate payment of $200?
        cat: yes
        < done: The loan of $200 still stands.
        cat: pay Dog 200
        cat: pay Dog back
        < done: That clears the loan
    """)
    assert lent.cash["cat"] == 1300


def test_c27_a_loan_can_be_forgiven(lent):
    deal(lent, "dog: forgive Cat's loan").talk("who owes what\n< no such loan")
    assert lent.cash["cat"] == 1700


def test_c27_a_loan_saves_a_debtor_who_may_not_favour_a_friend(lent):
    lent.talk("cat: pay the bank 1800\ncat: pay Dog back\n< Cat has a debt to settle first")
    assert deal(lent, "cat: borrow 100 from Dog", "dog").cash["cat"] == 0
    lent.talk("who owes what\n< Cat owes Dog $300.")


def test_c28_a_loan_changes_nobodys_worth(lent):
    lent.talk("dog: what am I worth\n< worth $1,500, of which $1,300 is cash. That counts $200 out on loan.")
    assert lent.talk("end the game\nyes").state.winners == ["dog", "cat", "racecar"]


def test_c28_a_bankrupts_loan_is_lost(lent):
    lent.talk("cat: pay Racecar 5000\ncat: I'm bankrupt\n< The $200 that Cat borrowed from Dog is written off")
    lent.talk("dog: what am I worth\n< worth $1,300")


def test_c28_a_bankrupt_lenders_creditor_is_owed_the_loan(lent):
    lent.talk("dog: pay Racecar 5000\ndog: I'm bankrupt\nwho owes what\n< Cat owes Racecar $200.")


def test_c28_a_leaver_pays_back_as_far_as_the_cash_goes(lent):
    lent.do("cat: pay the bank 1550").say("cat leaves the game")
    lent.say("yes")
    assert lent.cash == {"dog": 1450, "racecar": 1500}
    lent.talk("who owes what\n< no such loan")


def test_c28_a_computer_pays_back_the_loan_of_its_seat_and_takes_no_other():
    table = deal(classic("dog,cat", guided=True), "dog: lend Cat 200").do("cat is the computer")
    table.talk("dog: lend Cat 5\n< refused: keeps out of loans\ndog: I rolled four and six\n< Cat pays Dog back $200")


def test_c29_free_landings_are_counted_down(owners):
    deal(owners, "dog: trade Park Place to Cat for 100 and two free landings").talk("""
        dog: I landed on Boardwalk
        < Cat has promised Dog 2 free landings on any property. Dog, shall I count this one as free?
        dog: yes
        < Dog stays on Boardwalk for free. Dog has one more landing like that.
        racecar: pay rent on Boardwalk
        < pays Cat $100
        dog: pay rent on Water Works
        < done: That was the deal's last landing
        undo
        dog: pay rent on Reading
        < for free
        dog: pay rent on Boardwalk
        < pays Cat $100
    """)


def test_c29_half_rent_is_rounded_up_and_lasts(owners):
    deal(owners, "cat: trade Boardwalk and half rent for Baltic", "dog")
    for _ in range(3):
        owners.talk("dog: pay rent on Reading\n< $13 ")
    owners.talk("cat: pay rent on Boardwalk\n< Cat pays Dog $100")


def test_c29_a_favour_holds_only_where_it_was_given_and_while_its_giver_owns_that(owners):
    deal(owners, "dog: trade Baltic for Reading and three free landings on it")
    owners.talk("dog: pay rent on Boardwalk\n< pays Cat $50\ndog: pay rent on Baltic\n< for free")
    deal(owners, "cat: sell Baltic to Racecar for 10", "racecar").talk("dog: pay rent on Baltic\n< pays Racecar $4")


def test_c29_free_landings_need_a_number_or_last_the_game(owners):
    owners.talk("""
        dog: give Cat 100 free landings
        < refused: 1 to 99 landings
        dog: give Cat two free landings on Boardwalk
        < refused: Dog wouldn't own Boardwalk
        dog: give Cat free landings
        < asked: How many free landings?
        dog: all of them
        < free landings on any property for the rest of the game
    """)


def test_c29_cash_and_landings_that_were_heard_as_one_number_are_asked_about(owners):
    owners.talk("""
        dog: trade Baltic to Cat for 302 free landings
        < asked: Baltic Avenue for $300 and 2 free landings on any property: is that right?
    """)


def test_c29_guided_play_keeps_the_deal_by_itself():
    table = classic("dog,cat", guided=True)
    table.talk("dog: I rolled one and two\ndog: yes")
    deal(table, "dog: give Cat one free landing").talk(
        "cat: I rolled one and two\n< Cat stays on Baltic Avenue for free"
    )


def test_c30_a_rent_that_is_due_is_waived(owners):
    before = owners.cash
    owners.say("dog: I landed on Boardwalk")
    deal(owners, "cat: let Dog off the rent", "dog").talk("dog: pay rent on Boardwalk\n< refused: No rent is due")
    assert (owners.cash, owners.state.pending) == (before, None)


def test_c30_a_rent_that_guided_play_has_charged_is_given_back_once():
    table = classic("dog,cat", guided=True)
    table.talk("dog: I rolled one and two\ndog: yes\ncat: I rolled one and two\n< $4 rent")
    assert deal(table, "dog: let Cat off").cash == {"dog": 1440, "cat": 1500}
    table.talk("dog: let Cat off\n< refused: Cat owes Dog no rent")


@pytest.mark.parametrize(
    ("offer", "other"), [("cat: let Dog off", "dog"), ("cat: forgive the debt", "dog"), ("dog: let me off", "cat")]
)
def test_c30_a_rent_that_cannot_be_paid_is_dropped(owners, offer, other):
    owners.leave_with("dog", 10, "Vermont").say("dog: pay rent on Boardwalk")
    assert (deal(owners, offer, other).cash["dog"], owners.state.pending) == (10, None)


def test_c31_a_rent_that_another_covered_is_not_taken_back_as_well(owners):
    deal(owners.do("dog: pay rent on Boardwalk"), "racecar: cover Dog's rent", "dog")
    owners.talk("dog: undo my rent on Boardwalk\n< refused: covers the $50 rent")


def test_c30_a_yes_is_only_for_the_terms_that_were_heard(owners):
    owners.talk("cat: let Dog off\ndog: pay rent on Boardwalk\ndog: yes\n< refused: Things have changed")


def test_c31_another_player_pays_a_debt_or_part_of_it():
    table = classic()
    table.talk("dog: pay Cat's debt\n< refused: Cat isn't in debt\ncat: pay the bank 1300\ncat: pay Racecar 300")
    assert deal(table, "dog: pay Cat's debt").cash == {"dog": 1200, "cat": 200, "racecar": 1800}
    table.talk("undo\ndog: pay 400 of Cat's debt\n< refused: only $300")
    assert deal(table, "dog: pay 100 of Cat's debt").cash == {"dog": 1400, "cat": 0, "racecar": 1800}


def test_c31_one_who_cannot_afford_the_whole_debt_pays_what_is_lacking():
    table = classic()
    table.say("cat: pay Racecar 1600")
    assert deal(table, "dog: pay Cat's debt").cash == {"dog": 1400, "cat": 0, "racecar": 3100}


@pytest.mark.parametrize("landing", ["I landed on Boardwalk", "pay rent on Boardwalk"])
def test_c31_a_rent_is_covered_once_before_or_after_it_is_paid(owners, landing):
    before = owners.cash
    owners.say(f"dog: {landing}")
    deal(owners, "racecar: cover Dog's rent", "dog")
    assert (owners.cash, owners.state.pending) == (before | {"cat": before["cat"] + 50, "racecar": 1450}, None)
    owners.talk("racecar: cover Dog's rent\n< refused: Dog isn't in debt")


def test_c31_paying_anothers_rent_is_told_from_paying_them_rent(owners):
    owners.talk("""
        dog: I landed on Boardwalk
        racecar: I'll pay Dog's rent
        < asked: Racecar covers the $50 rent on Boardwalk for Dog, as a gift: is that right?
        racecar: no
        racecar: I landed on Baltic
        racecar: pay Dog rent
        < done: Racecar pays Dog $4 rent
    """)


def test_c32_a_counter_offer_changes_the_number_of_landings(owners):
    owners.talk("""
        dog: buy Reading from Cat for 100
        cat: make it three free landings
        < refused: no landings to change
        dog: buy Reading from Cat for 100 and a free landing
        < Dog offers you $100 and a free landing on any property for Reading Railroad
        cat: make it three free landings
        < Cat offers you Reading Railroad for $100 and 3 free landings on any property
    """)


@pytest.mark.parametrize("counter", ["counter offer 300", "make it 300", "sell Boardwalk to Dog for 300"])
def test_c32_a_counter_offer_replaces_the_offer(owners, counter):
    cash = owners.cash["cat"]
    owners.talk(f"dog: buy Boardwalk from Cat for 200\ncat: {counter}\n< Dog, Cat offers you Boardwalk for $300")
    assert owners.say("cat: yes").outcome == "refused"
    assert (owners.do("dog: yes").cash["cat"], owners.state.pending) == (cash + 300, None)


def test_c32_a_bare_amount_may_be_a_counter_offer(owners):
    owners.talk("dog: buy Reading from Cat for 100\ncat: 150\n< asked: Reading Railroad for $150: is that right?")


def test_c32_a_counter_offer_keeps_the_other_terms(owners):
    owners.talk("""
        cat: counter offer 5
        < refused: There's no offer
        dog: trade Baltic and 50 for Reading and two free landings on it
        cat: counter offer 80
        < Cat offers you Reading Railroad and 2 free landings on Baltic Avenue for Baltic Avenue and $80
        dog: counter offer Park Place for Reading
        < Cat, Dog offers you Park Place for Reading Railroad.
        dog: borrow 500 from Cat
        cat: how about 100 instead
        < Dog, Cat proposes a deal: Cat lends Dog $100.
    """)


@pytest.mark.parametrize(
    "line",
    [
        "lend Cat 200",
        "borrow 200 from Cat",
        "pay Cat back 50",
        "forgive Cat's loan",
        "let Cat off the rent",
        "pay Cat's debt",
        "trade Baltic and two free landings for Boardwalk",
    ],
)
def test_v10_voice_banking_has_no_deals(line):
    table = Table().own("dog", "Baltic").own("cat", "Boardwalk")
    before = table.state
    assert table.talk(f"dog: {line}\n< refused").state == before


def test_a_loan_through_alexa():
    speaker = Speaker("dog,cat", edition="classic")
    speaker.talk("dog lends cat 200\n< Do you accept?\nyes\nwhat does cat owe dog\n< Cat owes Dog $200.")


def test_deals_in_russian():
    classic("dog,cat", language="ru-RU").talk("""
        dog: покупаю Житную
        cat: покупаю Нагатинскую
        dog: даю Барсику в долг 200
        < asked: Шарик даёт Барсику в долг 200 рублей. По рукам?
        cat: встречное предложение 300
        dog: да
        cat: сколько я должен Шарику
        < Долг Барсика перед Шариком — 300 рублей.
        cat: возвращаю долг
        < Заём погашен.
        dog: меняю Житную на Нагатинскую и две бесплатные остановки
        < 2 бесплатные остановки на любой улице
        cat: по рукам
        dog: плачу ренту за Житную
        < Шарик стоит на Житной улице бесплатно. У Шарика ещё 1 такая остановка.
        cat: плачу ренту за Нагатинскую
        dog: прощаю Барсику ренту
        cat: да
        < Шарик возвращает 4 рубля ренты
        cat: плачу банку 1500
        dog: плачу долг Барсика
        < Шарик вносит за Барсика 60 рублей
    """)
