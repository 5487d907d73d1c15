"""What the board's controls get from the banker: a space's moves, the payments to show, and time to type a bid."""

import pytest

from tests.support.home import HOME, Home


@pytest.fixture
def home():
    home = Home("classic")
    home.dog, home.cat = home.phone("dog"), home.phone("cat")
    home.say("start with dog, cat and racecar")
    return home


def deed(home, key, space):
    return home.call(f"{HOME}/deed?space={space}", key).json


def moves(home, key, space):
    return [(move["player"], move["offer"]["intent"]) for move in deed(home, key, space)["moves"]]


def test_a_shared_screen_gets_everyones_moves_a_phone_its_own_and_a_guest_none(home):
    everyones = [("dog", "Buy"), ("dog", "AuctionOff"), ("cat", "Buy"), ("racecar", "Buy")]
    assert moves(home, home.key, "boardwalk") == everyones
    assert moves(home, home.cat, "boardwalk&player=dog") == [("cat", "Buy"), ("cat", "AuctionOff")]
    assert moves(home, home.invitation, "boardwalk") == []
    assert moves(home, home.cat, "chance") == [("cat", "Chance")]
    assert "no space 'moon'" in deed(home, home.key, "moon")["detail"]


def test_a_deed_has_earned_only_the_rents_that_stand(home):
    home.say("dog buys Boardwalk", "cat pays rent on Boardwalk", "racecar pays rent on Boardwalk", "undo")
    assert (deed(home, home.cat, "boardwalk")["earned"], home.panel()["rents"]) == (50, {"boardwalk": 50})


def test_a_whole_sets_buildings_can_be_sold_from_any_of_its_deeds(home):
    home.say("dog buys Baltic", "dog buys Mediterranean")
    home.say("dog builds a house on Baltic", "dog builds a house on Mediterranean")
    for street in ("baltic-avenue", "mediterranean-avenue"):
        assert ("dog", "SellAllBuildings") in moves(home, home.dog, street)


@pytest.mark.parametrize(
    ("space", "label", "entered", "shown", "rent"),
    [("short-line", "Double, by a card", [], -50, 50), ("water-works", "10 × the roll, by a card", [["7"]], "7: $70", 70)],
)  # fmt: skip
def test_the_rent_that_a_paper_card_raises_has_a_button(home, space, label, entered, shown, rent):
    home.tap(home.dog, home.offer(home.dog, "Buy", space))
    offer = home.offer(home.cat, label, space)
    assert (offer["cash"] or offer["fields"][0]["options"]["7"]) == shown
    payments = home.tap(home.cat, offer, *entered).json["payments"]
    assert payments == [{"payer": "cat", "payee": "dog", "amount": rent, "space": space}]


def test_a_reply_lists_each_payment_and_an_undo_none(home):
    paid = [(each["payer"], each["payee"], each["amount"]) for each in home.say("dog pays everyone 10")["payments"]]
    assert (paid, home.say("undo")["payments"]) == ([("dog", "cat", 10), ("dog", "racecar", 10)], [])


def test_an_auction_waits_for_a_typed_bid_through_others_bids_but_not_after_it(home):
    def seconds_left():
        return home.call("/api/tables/home", home.key).json["state"]["pending"]["ends_in"]

    home.say("auction off Baltic")
    home.tap(home.dog, "Bid another amount")
    home.now += 15
    home.tap(home.cat, "Bid")
    assert seconds_left() == 15
    home.tap(home.dog, "Place bid", ["50"])
    assert seconds_left() == 10
    home.tap(home.cat, "Bid another amount")
    home.now += 30
    assert home.call("/api/tables/home", home.key).json["state"]["players"]["dog"]["cash"] == 1450


def test_an_offer_marks_the_streets_of_both_sides(home):
    home.say("dog buys Boardwalk", "cat buys Baltic", "dog trades Boardwalk to cat for Baltic")
    assert home.panel(home.cat)["offered"] == ["boardwalk", "baltic-avenue"]
    home.tap(home.cat, "Accept")
    assert home.panel(home.cat)["offered"] == []


def test_an_offer_that_cannot_be_accepted_says_why(home):
    home.say("dog buys Boardwalk", "dog buys Park Place", "dog sells Boardwalk to cat for 1400")
    assert (home.panel(home.cat)["obstacle"], "Accept" in home.labels(home.cat)) == (None, True)
    home.say("dog builds a house on Boardwalk")
    assert ("Boardwalk" in home.panel(home.cat)["obstacle"], "Accept" in home.labels(home.cat)) == (True, False)
