"""Questions about what happened, taking back an older move, redo, and what undo leaves alone."""

import io
import json
from itertools import pairwise

import pytest

from skill.banker.banker import HOME_TABLE, Banker
from skill.banker.requests import ChooseLanguage, Request, Say, Setup
from skill.ledger import archive
from skill.store.memory import MemoryStore
from testkit.paths import ROOT
from testkit.table import Table


def classic(*lines, players="dog,cat", rules=(), **setup):
    return Table(players, *rules, edition="classic", **setup).do(*lines)


@pytest.fixture
def evening():
    return classic(
        "cat: buy New York", "dog: pay rent on New York", "dog: pass go", "dog: buy Baltic", "cat: pay Dog 30"
    )


def test_a_player_asks_what_they_paid_and_got(evening):
    evening.talk("""
        dog: did I get my two hundred?
        < answered: 3 moves ago: Dog passes GO and collects $200
        cat: did I get my two hundred?
        < answered: no such payment to Cat
        dog: what did I pay last?
        < 2 moves ago: Dog buys Baltic Avenue
        dog: did I pay the rent on New York?
        < 4 moves ago: Dog pays Cat $16 rent
        dog: did Cat pay me?
        < The last move: Cat pays Dog $30
        undo
        dog: did Cat pay me?
        < no such payment
    """)


def test_the_last_moves_are_told_in_order_without_those_undone(evening):
    evening.do("undo", "cat: pass go")
    assert evening.say("the last three moves").speech == (
        "The last 3 moves, in order: Dog passes GO and collects $200. "
        "Dog buys Baltic Avenue for $60. Cat passes GO and collects $200."
    )
    evening.talk("""
        Cat's last five moves
        < The last 3 moves
        new game
        yes
        dog: what did I pay last?
        < no such payment
    """)


def test_rent_earned_follows_debts_undo_redo_and_reversals():
    table = classic("cat: buy Boardwalk", "dog: pay rent on Boardwalk", "dog: buy Park Place")
    table.leave_with("dog", 10, "Baltic").talk("""
        dog: pay rent on Boardwalk
        dog: mortgage Park Place
        how much rent has Boardwalk earned?
        < comes to $100
        undo
        how much rent has Cat collected?
        < Cat has collected $50
        redo
        undo Dog's rent on Boardwalk
        yes
        which street has earned the most?
        < Boardwalk has earned the most rent: $50.
    """)


def test_an_older_move_is_taken_back_once_and_the_later_ones_stand(evening):
    evening.talk("""
        dog: undo my rent on New York
        < asked: 4 moves ago: Dog pays Cat $16 rent on New York Avenue
        yes
        < done: Undone: Dog's rent on New York Avenue. That's outside the rule book
        dog: undo my rent on New York
        < refused: no such move
    """)
    assert (evening.cash, evening.streets("dog")) == ({"dog": 1670, "cat": 1270}, ["baltic-avenue"])
    assert evening.do("undo").cash == {"dog": 1654, "cat": 1286}


def test_a_reversal_still_names_its_move_after_both_were_undone_and_redone():
    table = classic("dog: pass go", "cat: buy Baltic")
    table.talk("""
        undo Dog's salary
        yes
    """)
    table.do("undo", "undo", "undo", "redo", "redo", "redo").talk("""
        undo Dog's salary
        < refused: no such move
    """)
    assert table.cash == {"dog": 1500, "cat": 1440}


def test_the_later_move_that_rests_on_it_is_named_and_can_go_first(evening):
    evening.talk("""
        cat: undo my purchase of New York
        < refused: would have to be taken back first. 4 moves ago: Dog pays Cat $16 rent
        undo the rent on New York
        yes
        cat: undo my purchase of New York
        yes
        who owns New York
    """)
    assert (evening.cash["cat"], evening.streets("cat")) == (1470, [])


BROWNS = ["dog: buy Baltic", "dog: buy Mediterranean"]
HOUSE = "dog: build a house on Mediterranean"


@pytest.mark.parametrize(
    ("moves", "mistake", "later"),
    [
        ([*BROWNS, HOUSE], "purchase of Baltic", "builds a house"),
        ([*BROWNS, "cat: pay rent on Mediterranean"], "purchase of Baltic", "$4 rent"),
        ([*BROWNS, HOUSE, "dog: sell a house on Mediterranean", "dog: mortgage Baltic"], "sale of Mediterranean", "mortgages"),
        (["dog: pass go", "dog wins Baltic for 1600"], "salary", "wins Baltic"),
        (["dog: pay T-Rex 5", "t-rex leaves the game"], "payment of 5", "leaves the game"),
    ],
)  # fmt: skip
def test_what_rests_on_a_move(moves, mistake, later):
    table = classic(*moves, players="dog,cat,t-rex")
    table.talk(f"dog: undo my {mistake}\n< refused: A later move rests\n< {later}")


@pytest.mark.parametrize(
    ("moves", "mistake"),
    [
        ([HOUSE], "house on Mediterranean"),
        ([HOUSE, "dog: sell a house on Mediterranean"], "sale of Mediterranean"),
        (["dog: mortgage Baltic"], "mortgage on Baltic"),
        (["dog: I landed on Income Tax"], "Income Tax"),
        (["dog: collect 10 from everyone"], "payment of 10"),
        (["dog wins Boardwalk for 70"], "purchase of Boardwalk"),
    ],
)
def test_a_reversal_leaves_the_game_as_if_the_move_had_not_been_made(moves, mistake):
    table = classic(*BROWNS, *moves, "cat: pass go")
    table.talk(f"dog: undo my {mistake}\n< asked: outside the rule book\nyes\n< done")
    assert table.state == classic(*BROWNS, *moves[:-1], "cat: pass go").state


def test_a_trade_is_taken_back():
    table = classic("dog: buy Baltic", "cat: buy Boardwalk")
    before = table.state
    table.talk("""
        dog: trade Baltic and 100 for Boardwalk
        cat: yes
        cat: pass go
        dog: undo my trade with Cat
        yes
        undo Cat's salary
        yes
    """)
    assert table.state == before


def test_my_payment_is_one_that_i_made_though_a_newer_one_came_to_me():
    classic("dog: pay Cat 30", "cat: pay Dog 40", "cat: pass go").talk("""
        dog: undo my payment to Cat
        < asked: Dog pays Cat $30
    """)


@pytest.fixture
def loan():
    table = classic("cat: buy New York", "dog: buy Baltic")
    table.talk("dog: lend Cat 200\ncat: yes\n< done")
    return table


def test_a_loan_is_taken_back_only_after_what_was_repaid_of_it(loan):
    loan.do("cat: pay Dog back 50", "dog: pass go").talk("""
        dog: undo my loan to Cat
        < refused: taken back first. 2 moves ago: Cat pays Dog back $50
        cat: undo my payment to Dog
        yes
        who owes what
        < Cat owes Dog $200
        dog: undo my loan
        yes
        cat: pay Dog back
        < refused
    """)
    assert loan.cash == {"dog": 1640, "cat": 1300}


@pytest.mark.parametrize(("count", "landings"), [(1, "a free landing"), (2, "2 free landings")])
def test_a_free_landing_comes_back_and_then_its_trade_can_go(loan, count, landings):
    loan.talk(f"""
        dog: trade Baltic to Cat for {count} free landings
        cat: yes
        dog: pay rent on New York
        cat: pass go
        dog: undo my trade with Cat
        < refused: A later move rests
        dog: undo my free landing
        yes
        who owes what
        < {landings}
        dog: undo my trade with Cat
        yes
        dog: pay rent on New York
        < Dog pays Cat $16
    """)
    assert loan.streets("dog") == ["baltic-avenue"]


def test_a_rent_is_given_back_only_once():
    table = classic("cat: buy New York", "dog: pay rent on New York")
    table.talk("""
        cat: let Dog off the rent
        dog: yes
        how much rent has New York earned?
        < comes to $0
        dog: undo my rent on New York
        < refused: back from Cat
        dog: pay rent on New York
        cat: pass go
        dog: undo my rent on New York
        yes
        cat: let Dog off the rent
        dog: yes
    """)
    assert table.cash == {"dog": 1500, "cat": 1500}


def test_buildings_beyond_the_banks_stock_do_not_stop_a_reversal():
    table = classic("cat: pass go", rules=["unlimited-buildings", "starting-cash=20000"])
    table.own("dog", "Oriental", "Vermont", "Connecticut", "St. Charles", "States", "Virginia")
    table.own("dog", "St. James", "Tennessee", "New York")
    table.do(*(f"dog: build 12 houses on the {colour}" for colour in ("light blues", "pinks", "oranges")))
    table.talk("undo Cat's salary\nyes\n< done")


def books_in(store, player):
    """A statement, oldest line first, and the chart."""
    banker = Banker(store)
    banker.open_table(HOME_TABLE, Setup(), "key")
    return banker.watching.books(HOME_TABLE, "key", player).rows[::-1], banker.watching.worths(HOME_TABLE, "key")


def test_the_books_and_the_chart_of_a_paper_game_begin_where_it_was_taken_over():
    store = MemoryStore()
    classic("dog: pass go", store=store).talk("""
        take over our game
        yes
        Dog has 850
        play on
        yes
        dog: buy Baltic
    """)
    rows, chart = books_in(store, "dog")
    assert ([(row.change, row.balance) for row in rows], chart["dog"]) == ([(-60, 790)], [850, 850])


def test_a_balance_that_was_set_since_must_be_taken_back_first(evening):
    evening.talk("""
        set Dog's balance to 900
        yes
        cat: pass go
        dog: undo my rent on New York
        < refused: Dog's balance goes from $1,654 to $900
        undo Dog's balance change
        yes
        dog: undo my rent on New York
        yes
    """)
    assert evening.cash == {"dog": 1670, "cat": 1470}


def test_a_corrected_deed_goes_back_to_its_last_owner(evening):
    evening.talk("Cat already owns Baltic\nyes\ncat: pass go\nundo the correction\nyes\n< done")
    assert evening.streets("dog") == ["baltic-avenue"]


def test_an_inheritance_is_a_marked_line_of_its_own_in_the_leavers_name():
    store = MemoryStore()
    moves = ["cat: I'm Maya", "cat: buy Baltic", "dog: pay rent on Baltic", "cat: mortgage Baltic"]
    classic(*moves, players="dog,cat,t-rex", store=store).talk("""
        Maya leaves and gives everything to Dog
        yes
        dog: undo my rent on Baltic
        < refused: Maya leaves the game
    """)
    rows, _ = books_in(store, "dog")
    assert [(row.change, row.outside_rules) for row in rows] == [(-4, False), (1474, True), (-3, False)]
    assert rows[0].text.startswith("Dog pays Maya")


def test_a_change_of_rules_is_redone_and_a_payment_into_its_dropped_pot_stands():
    table = classic("dog: I landed on Income Tax", rules=["free-parking-pot"])
    table.talk("""
        no house rules
        yes
        undo
        redo
        undo Dog's Income Tax
        < refused: in the pot goes back to the bank
    """)
    assert (table.state.pot, table.cash["dog"]) == (0, 1300)


def test_in_guided_play_only_the_money_goes_back_and_the_tokens_stay():
    table = classic("I rolled four", guided=True)
    table.talk("""
        I rolled ten
        undo Dog's Income Tax
        yes
    """)
    assert (table.cash["dog"], table.state.players["dog"].position) == (1500, 4)


def test_one_undo_forbids_a_reversal_but_not_naming_the_last_move():
    classic("dog: pass go", "cat: buy Baltic", rules=["one-undo"]).talk("""
        undo Dog's salary
        < refused: older moves stand
        undo the purchase of Baltic
        < asked: The last move was this
        yes
        < done: Undone: Cat's purchase
    """)


def test_redo_puts_moves_back_in_order_until_another_is_made(evening):
    state = evening.state
    evening.do("undo", "undo").talk("""
        redo
        < done: Put back: Dog buys Baltic
        redo
        < done: Put back: Cat pays Dog $30
        redo
        < refused: nothing to redo
    """)
    assert evening.state == state
    evening.do("undo", "cat: pass go").talk("redo\n< refused: nothing to redo")


def test_the_question_to_undo_an_auction_tells_of_the_sale():
    classic("dog: auction off Baltic", "cat bids 70", "sold").talk("""
        t-rex: undo my move
        < asked: The last move was this. Sold! Cat wins Baltic Avenue for $70
        t-rex: yes
        redo
        < done: Put back: Sold! Cat wins Baltic Avenue for $70
    """)


def test_undo_during_a_question_cancels_only_the_question():
    table = classic("cat: pass go")
    table.talk("""
        dog: end the game
        < asked
        dog: undo
        < done: Cancelled
    """)
    assert (table.cash["cat"], table.state.pending) == (1700, None)


def test_a_board_and_a_name_outlast_the_undoing_of_earlier_moves():
    table = classic("dog: pass go", "dog: buy Oriental")
    table.talk("""
        Baltic costs 75
        yes
        dog: I'm Maya
        cat: pass go
        undo
        undo
        < Undone: Maya's purchase of Oriental
        undo
        redo
        cat: buy Baltic
        < for $75
        cat: I'm Ben
        undo
        < no longer called Ben
    """)
    assert (table.cash, table.state.players["dog"].name) == ({"dog": 1700, "cat": 1425}, "Maya")


def test_the_language_outlasts_the_undoing_of_earlier_moves():
    banker = Banker(MemoryStore())
    table, _ = banker.create_table(Setup(players=["dog", "cat"]))
    for heard in (Say("dog passes go"), ChooseLanguage("ru-RU"), Say("кот проходит вперед"), Say("отменить ход")):
        assert banker.handle(table, Request(None, heard)).outcome == "done"
    assert "возвращает 200" in banker.handle(table, Request(None, Say("отменить ход"))).speech


def test_the_books_in_russian():
    classic("cat: покупаю Арбат", "dog: плачу ренту за Арбат", "dog: прохожу вперед", language="ru-RU").talk("""
        dog: получил ли я свои двести?
        < answered: Последний ход:
        dog: что я платил в последний раз?
        < 2 хода назад:
        последние пять ходов
        < Последние 3 хода, по порядку.
        сколько ренты принес Арбат?
        < 50
        cat: отмени покупку Арбата
        < refused: зависит более поздний
        dog: отмени мою ренту за Арбат
        да
        < done: Это не по правилам игры
        отменить ход
        верни отменённый ход
        < done: Возвращаю ход.
    """)


def test_the_books_on_the_london_board():
    classic("cat: buy Mayfair", "dog: pay rent on Mayfair", language="en-GB").talk("""
        how much rent has Mayfair earned?
        < Mayfair comes to £50
    """)


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_saved_game_has_books_and_redo(version):
    store = MemoryStore()
    archive.import_table(store, io.StringIO((ROOT / f"tests/saved/format-{version}.jsonl").read_text("utf-8")), 0)
    banker = Banker(store)
    banker.open_table(HOME_TABLE, Setup(), "key")

    def say(words):
        return banker.handle(HOME_TABLE, Request(None, Say(words)))

    state = say("who's winning").state
    assert banker.watching.books(HOME_TABLE, "key", "dog").rows[0].balance == state.players["dog"].cash
    assert say("undo").state != state == say("redo").state
    assert "Maya buys Boardwalk" in say("what did Maya pay for Boardwalk").speech


class CountingStore(MemoryStore):
    read = 0

    def entries(self, table, first, last):
        self.read += last - first + 1
        return super().entries(table, first, last)

    def entry(self, table, number):
        self.read += 1
        return super().entry(table, number)


def test_pages_cover_a_long_game_and_each_reads_a_bounded_part_of_it():
    store = CountingStore()
    banker = Banker(store)
    table, key = banker.create_table(Setup("classic", players=["dog", "cat"]))
    for words in ["cat passes go", *["dog passes go", "dog pays 7", "undo", "help"] * 300, "cat passes go"]:
        banker.handle(table, Request(None, Say(words)))
    for player, balances in {"dog": list(range(61_500, 1500, -200)), "cat": [1900, 1700]}.items():
        rows, before = [], None
        while True:
            store.read = 0
            page = banker.watching.books(table, key, player, before)
            assert store.read < 700
            rows, before = rows + page.rows, page.older
            if before is None:
                break
        assert [row.balance for row in rows] == balances
    store.read = 0
    worths = banker.watching.worths(table, key)["dog"]
    assert (store.read, worths[0], worths[-1]) == (1, 1500, 61_500)
    assert {later - earlier for earlier, later in pairwise(worths[1:-1])} == {800}
    assert len(json.dumps(json.loads(store.load(table, None).head)["tally"])) < 300


def test_an_answer_belongs_to_its_move_though_a_name_was_given_in_between():
    table = Table("dog,cat", edition="classic", guided=True)
    table.talk("""
        I rolled 3
        dog: call me Maya
        yes
        undo
        < Undone: Maya's roll of 3
        redo
        < done: Maya buys Baltic Avenue
    """)
    assert table.streets("dog") == ["baltic-avenue"]
