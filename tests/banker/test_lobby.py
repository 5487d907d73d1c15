"""Setting up, sitting down and following the game, through the routes that the pages use."""

import pytest

from tests.support.home import HOME, HOST, Home


def sit(home, token, name=""):
    return home.send(f"{HOME}/sit", None, token=token, name=name).json


def look_at(home, box, guided=False):
    return home.send("/harness/setup", HOST, edition=box, guided=guided, rules=None).json["state"]


def playing():
    home = Home("classic")
    dog, cat = home.phone("dog"), home.phone("cat")
    home.say("start with dog and cat")
    return home, dog, cat


def test_looking_at_other_boxes_loses_no_rule_player_name_or_place():
    home = Home("classic", guided=True, rules=["starting-cash=2000"])
    home.phone("top-hat", "Maya")
    sit(home, "dog", "Leo")
    home.tap(None, "Add a computer player")
    before = home.panel()["reply"]["state"]
    assert list(look_at(home, "voice-banking")["players"]) == ["dog"]
    assert (look_at(home, "junior-1990")["players"], home.panel()["reply"]["state"]["rules"]) == ({}, [])
    after = look_at(home, "classic", guided=True)
    assert (after, list(after["players"])) == (before, list(before["players"]))


def test_nobody_comes_back_twice_or_after_leaving_or_once_a_game_has_begun():
    home = Home("classic")
    hat = home.phone("top-hat")
    for token, name in (("penguin", "Leo"), ("dog", ""), ("battleship", "")):
        sit(home, token, name)
    look_at(home, "voice-banking")
    home.send(f"{HOME}/sit", hat, token="cat", key=hat)
    sit(home, "t-rex", "Leo")
    home.say("dog leaves")
    players = look_at(home, "classic")["players"]
    assert (sorted(players), len({each["seat"] for each in players.values()})) == (["battleship", "cat", "t-rex"], 3)
    look_at(home, "voice-banking")
    home.say("start with cat and t-rex")
    assert sorted(look_at(home, "classic")["players"]) == ["cat", "t-rex"]


@pytest.mark.parametrize(
    "fill", [lambda home: home.phone("racecar"), lambda home: sit(home, "racecar"), lambda home: home.tap(None, "Add a computer player")]
)  # fmt: skip
def test_a_table_that_is_filled_on_the_pages_waits_for_its_start(fill):
    home = Home(guided=True)
    for token in ("dog", "cat", "t-rex"):
        sit(home, token)
    fill(home)
    state = home.panel()["reply"]["state"]
    assert (len(state["players"]), state["started"]) == (4, False)
    assert home.tap(None, "Start the game").json["state"]["started"]


def test_an_empty_name_clears_the_old_one_but_a_phone_that_gives_none_keeps_it():
    home = Home()
    sit(home, "dog", "Maya")
    cleared = sit(home, "dog", " ")
    assert (cleared["speech"], cleared["state"]["players"]["dog"]["name"]) == ("Maya is just Dog again.", None)
    assert home.say("undo")["state"]["players"]["dog"]["name"] == "Maya"
    assert home.panel(home.phone("dog"))["reply"]["state"]["players"]["dog"]["name"] == "Maya"


def test_a_slip_is_answered_by_name_and_is_no_news_on_another_phone():
    home, dog, cat = playing()
    bought = home.say("buy Baltic", key=cat)
    late = home.tap(dog, "Pass GO", age_ms=20_000).json
    assert (late["only_for"], "Dog's tap on Pass GO" in late["speech"]) == ("dog", True)
    assert (home.panel(dog)["last_said"], "Baltic" in home.panel(cat)["last_said"]) == (late["speech"], True)
    assert "Cat's press" in home.send("/api/tables/home/press", None, button="cat", age_ms=9000).json["speech"]
    others = [home.say(words, key=dog)["only_for"] for words in ("buy Baltic", "blah blah", "who owns Baltic")]
    assert (bought["only_for"], others) == (None, ["dog", "dog", None])


def test_the_books_bring_a_reader_up_to_date_from_its_newest_move():
    def since(move):
        return [row["move"] for row in home.call(f"{HOME}/books?since={move}", home.key).json["rows"]]

    home, _, _ = playing()
    home.say("dog buys Baltic", "cat buys Oriental", "dog buys Virginia", *["who owns Baltic"] * 70)
    virginia, oriental, *_ = since(0)
    assert since(oriental) == [virginia, oriental]
    home.say("undo")
    assert since(virginia) == [oriental]
