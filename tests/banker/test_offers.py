"""The buttons that screens are offered, and the routes that the page uses."""

import random

import pytest

from skill.channels.web.app import create_app
from skill.editions.catalogue import edition_ids, load_edition
from tests.support.home import HOME, HOST, Home


def playing(edition="voice-banking", **setup):
    home = Home(edition, **setup)
    dog, cat = home.phone("dog"), home.phone("cat")
    home.say("start with dog and cat")
    return home, dog, cat


def test_deals_are_made_by_taps_alone():
    home, dog, cat = playing("classic")
    home.say("dog buys Baltic", "cat buys Boardwalk")
    home.tap(dog, "Lend to Cat", ["100"])
    home.tap(cat, "Counter-offer", ["200"])
    home.tap(dog, "Accept")
    home.tap(dog, "Trade with Cat, with free landings or half rent", [], ["10"], [], [], ["TradeForHalfRent"], ["2"])
    home.tap(cat, "Accept")
    assert home.panel(cat)["deals"] == [
        "Cat owes Dog $200.",
        "Cat has promised Dog half rent for 2 landings on any property.",
    ]
    rent = home.offer(dog, "Pay Cat", "boardwalk")
    assert (rent["cash"], home.offer(cat, "Pay Dog back")["cash"]) == (-25, -200)
    home.tap(dog, rent)
    home.tap(cat, "Let Dog off the rent")
    home.tap(dog, "Accept")
    home.tap(cat, "Pay Dog back")
    home.tap(cat, "Pay the bank", ["1200"])
    home.tap(dog, "Pay Cat's debt")
    players = home.tap(cat, "Accept").json["state"]["players"]
    assert (players["dog"]["cash"], players["cat"]["cash"]) == (1440 - 10 - 1200, 1100 + 10)


@pytest.mark.parametrize("line", ["Cat lends Racecar 5", "Cat lets Racecar off", "Cat borrows 5 from Racecar"])
def test_a_phone_offers_no_deal_in_anothers_name(line):
    home, dog, _ = playing("classic")
    home.say("racecar joins", "cat buys Boardwalk")
    assert "Only Cat can do that" in home.say(line, key=dog)["speech"]


def entries_for(offer, chance, cash):
    return [
        chance.sample(sorted(field["options"]), 1 if field["required"] else chance.randint(0, 1))
        if field["options"]
        else [str(chance.randint(1, max(1, cash // 2)))]
        for field in offer["fields"]
    ]


WEIGHTS = {"now": 30, "land": 6, "build": 30, "raise": 1, "lift": 3, "trade": 1, "card": 0.5, "undo": 1, "deal": 0.3}


@pytest.mark.exhaustive
@pytest.mark.parametrize("guided", [False, True])
@pytest.mark.parametrize("edition", edition_ids())
def test_random_taps_end_a_game_and_every_button_works_at_the_price_that_it_shows(edition, guided, monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda length: "a fixed seed")
    chance = random.Random(f"{edition}{guided}")
    poor = {"classic": ["starting-cash=1000", "salary=0"], "voice-banking": ["salary=50"]}.get(edition, ["salary=0"])
    home = Home(edition, guided, poor)
    phones = {token: home.phone(token) for token in load_edition(edition).tokens[:3]}
    state = home.tap(phones[next(iter(phones))], "Start the game").json["state"]
    for _ in range(2500):
        for token in chance.sample(sorted(phones), len(phones)):
            offers = [offer for offer in home.panel(phones[token])["offers"] if offer["menu"] not in ("more", "books")]
            if any(offer["menu"] == "now" for offer in offers):
                break
        else:
            assert state["pending"]["kind"] in ("auction", "debt"), state
            if state["pending"]["kind"] == "auction":
                home.now += 10
                state = home.call("/api/tables/home", home.key).json["state"]
                offers = []
            else:
                token = state["pending"]["player"]
                offers = [offer for offer in home.panel(phones[token])["offers"] if offer["menu"] == "raise"]
                assert offers, state
        if offers:
            (offer,) = chance.choices(offers, [WEIGHTS[offer["menu"]] for offer in offers])
            before = state
            reply = home.tap(phones[token], offer, *entries_for(offer, chance, before["players"][token]["cash"])).json
            state, typed = reply["state"], any(not field["options"] for field in offer["fields"])
            assert reply["outcome"] in ("done", "asked", "answered") or typed, (offer, reply["speech"])
            paid = state["players"][token]["cash"] - before["players"][token]["cash"]
            waits = {each["pending"]["kind"] for each in (before, state) if each["pending"]}
            in_debt = "debt" in waits or ("offer" in waits and offer["intent"] != "Accept")  # which may hide one
            goes_on = guided and (offer["intent"] == "Choose" or state["turn"] != before["turn"])
            if offer["cash"] and not (in_debt or goes_on or state["over"] or offer["intent"] == "Bid"):
                assert paid == offer["cash"] or state["players"][token]["bankrupt"], (offer, reply["speech"])
        if state["over"]:
            break
    assert state["winners"]


def test_a_button_whose_price_has_changed_does_nothing():
    home, dog, cat = playing()
    home.say("cat buys Baltic", "cat buys Mediterranean")
    rent = home.offer(dog, "Pay Cat", "baltic-avenue")
    home.tap(cat, home.offer(cat, "Hotel", "baltic-avenue"))
    reply = home.tap(dog, rent).json
    assert (rent["cash"], reply["outcome"], reply["state"]["players"]["dog"]["cash"]) == (-60, "refused", 1500)
    assert home.offer(dog, "Pay Cat", "baltic-avenue")["cash"] == -240


def test_two_taps_on_undo_take_back_one_move():
    home, dog, _ = playing()
    home.say("dog passes go", "dog buys Baltic")
    undo = home.offer(dog, "Undo")
    assert [home.tap(dog, undo).json["outcome"] for _ in range(2)] == ["done", "refused"]


def test_a_tap_is_applied_once_and_not_at_all_when_it_is_late():
    home, dog, _ = playing()
    salary = home.offer(dog, "Pass GO")
    first, again = (home.tap(dog, salary, id="once", age_ms=age).json for age in (0, 60_000))
    assert (again, home.tap(dog, salary, age_ms=10_001).json["outcome"]) == (first, "refused")
    home.say("auction off Baltic")
    assert [home.tap(dog, "Bid", age_ms=age).json["outcome"] for age in (2001, 2000)] == ["refused", "done"]


def test_no_button_gives_away_a_card_or_a_roll():
    for guided in (False, True):
        home, dog, _ = playing(guided=guided)
        lucky = [each for each in home.panel(dog)["offers"] if each["intent"] in ("Chance", "TrainRide", "RollForMe")]
        assert lucky
        assert {offer["cash"] for offer in lucky} == {None}


def test_a_phone_cannot_use_another_seats_buttons_but_the_host_can():
    home, dog, cat = playing()
    salary = home.offer(cat, "Pass GO")
    assert home.tap(dog, salary).json["outcome"] == "refused"
    assert home.tap(dog, salary, player="cat").status_code == 403
    assert home.panel(dog, "cat")["player"] == "dog"
    assert home.tap(home.key, salary, player="cat").json["speech"].startswith("Cat passes GO")


def test_a_trade_shows_its_interest_and_a_changed_offer_needs_a_new_yes():
    home, dog, cat = playing("classic")
    home.say("dog buys Boardwalk", "dog mortgages Boardwalk")
    home.tap(dog, "Trade with Cat", ["boardwalk"], [], ["100"])
    accept = home.offer(cat, "Accept")
    assert (accept["cash"], home.labels(dog)[0]) == (-120, "Cancel")
    home.tap(dog, "Trade with Cat", ["boardwalk"], [], ["900"])
    assert home.tap(cat, accept).json["outcome"] == "refused"
    assert home.tap(cat, "Accept").json["state"]["players"]["cat"]["cash"] == 1500 - 920


@pytest.mark.parametrize(
    ("entered", "cause"),
    [
        ([], "3 fields"),
        ([["park-place"], [], []], "'park-place' is not on offer"),
        ([["boardwalk"], ["-5"], []], "'-5'"),
        ([["boardwalk"], ["²"], []], "'²'"),
        ([["boardwalk"], ["1", "2"], []], "0 to 1"),
    ],
)
def test_a_form_takes_only_what_it_offered(entered, cause):
    home, dog, _ = playing("classic")
    home.say("dog buys Boardwalk")
    answer = home.tap(dog, "Trade with Cat", *entered)
    assert (answer.status_code, cause in answer.json["detail"]) == (400, True)


def test_ending_the_game_from_a_phone_needs_a_yes_from_someone_else():
    home, dog, cat = playing()
    home.tap(dog, "End the game")
    assert ("Yes" in home.labels(dog), "Yes" in home.labels(home.key)) == (False, True)
    assert home.tap(cat, "Yes").json["state"]["over"]


def test_an_invitation_only_watches_and_takes_a_free_seat():
    home, _, _ = playing()
    home.say("racecar joins", "dog passes go")
    guest = home.invitation
    assert (home.panel(guest)["offers"], home.panel(guest)["open_tokens"]) == ([], ["t-rex"])
    assert home.send("/api/tables/home/say", guest, text="dog passes go").status_code == 403
    assert home.send("/api/tables/home/press", guest, button="x").status_code == 403
    assert home.call("/api/tables/home/keys", guest, {}).status_code == 403
    assert home.call(f"{HOME}/voice", guest, {"page": "a", "wanted": True}).status_code == 403
    assert home.send(f"{HOME}/sit", guest, token="dog", name="Silly").status_code == 403
    for taken in ("dog", "racecar"):
        assert "is taken" in home.send(f"{HOME}/sit", guest, token=taken, key="k" * 32).json["speech"]
    assert home.call(f"{HOME}/panel", "k" * 32).status_code == 401


def test_a_phone_has_one_seat_and_picks_again_when_the_box_has_no_such_token():
    home, dog, _ = playing()
    assert home.send(f"{HOME}/sit", dog, token="t-rex", key=dog).status_code == 403
    assert home.send(f"{HOME}/sit", home.invitation, token="t-rex", key=dog).status_code == 403
    home.arrange("junior-1990")
    first, again = (home.send(f"{HOME}/sit", dog, id="sit", token="red", key=dog).json for _ in range(2))
    assert (first["outcome"], again, home.panel(dog)["player"]) == ("done", first, "red")


@pytest.mark.parametrize(
    ("typed", "name"),
    [("  maya ", "Maya"), ("Will", "Will"), ("Zoë  O'Neil", "Zoë O'Neil"), ("50", None), ("Cat", None), ("", None)],
)
def test_a_name_is_tidied_or_refused(typed, name):
    home = Home()
    players = home.send(f"{HOME}/sit", None, token="dog", name=typed).json["state"]["players"]
    assert ("dog" in players, players.get("dog", {}).get("name")) == (bool(name or not typed), name)


def test_a_seat_handed_to_a_new_phone_shuts_the_old_one_out_and_the_host_can_remove_any():
    home, dog, cat = playing()
    code = home.call("/harness/handover", home.key, {"player": "dog"}).json["code"]
    assert home.call("/harness/handover", cat, {"player": "dog"}).status_code == 403
    new = home.client.post("/api/pair", json={"code": code}).json["key"]
    assert (home.panel(new)["player"], home.call(f"{HOME}/panel", dog).status_code) == ("dog", 401)
    (cats,) = [name for name, key in home.call("/harness/devices", home.key).json.items() if key["player"] == "cat"]
    assert [home.call("/harness/remove", key, {"device": cats}).status_code for key in (new, home.key)] == [403, 200]
    assert home.call(f"{HOME}/panel", cat).status_code == 401


def test_a_new_host_key_ends_the_old_invitation():
    home = Home()
    create_app(home.banker, "new", None).test_client().post("/harness/table", headers={"Authorization": "Bearer new"})
    assert home.call(f"{HOME}/panel", home.invitation).status_code == 401


def test_one_page_is_named_to_speak_each_reply_and_none_when_alexa_does():
    home, dog, cat = playing()

    def speaker(key, page=""):
        body = {"id": next(home.ids), "button": "repeat"}
        return home.call("/api/tables/home/press", key, body, **{"Banker-Page": page}).json["spoken_by"]

    def voice(page, wanted):
        home.call(f"{HOME}/voice", home.key, {"page": page, "wanted": wanted})

    assert [speaker(dog, "dog's"), speaker(cat, "cat's"), speaker(home.key)] == ["dog's", "cat's", "cat's"]
    voice("tv", True)
    voice("an old tab", False)
    assert speaker(dog, "dog's") == "tv"
    number = home.panel()["number"]
    home.send("/harness/alexa", HOST, text="dog passes go")
    events = home.call("/api/tables/home/events", home.key, **{"Last-Event-ID": number}).text
    assert ("Dog passes GO" in events, '"spoken_by":null' in events) == (True, True)
    voice("tv", False)
    assert speaker(dog, "dog's") == "dog's"


@pytest.mark.parametrize("rules", [[], ["one-undo"]])
def test_the_chart_holds_this_games_moves_without_those_that_were_undone(rules):
    home, _, _ = playing(rules=rules)
    home.say("dog passes go", "new game", "yes", "cat passes go", "dog buys Baltic", "dog passes go", "undo")
    home.say("t-rex joins", "what's my balance", "cat pays rent on Baltic")
    assert home.call(f"{HOME}/worths", home.key).json == {
        "dog": [1500, 1500, 1500, 1500, 1560],
        "cat": [1500, 1700, 1700, 1700, 1640],
        "t-rex": [None, None, None, 1500, 1500],
    }


def test_a_long_games_chart_keeps_its_ends():
    home, _, _ = playing()
    home.say(*["dog passes go"] * 300)
    worths = home.call(f"{HOME}/worths", home.key).json["dog"]
    assert (len(worths), worths[0], worths[-1], sorted(worths)) == (76, 1500, 61_500, worths)


def test_each_phone_is_shown_its_own_offer_and_a_mortgage_ends_an_offer_of_that_street():
    home, dog, cat = playing("classic")
    rex = home.phone("t-rex")
    home.say(
        "dog buys Boardwalk", "cat buys Baltic", "dog sells Boardwalk to cat for 5", "cat sells Baltic to t-rex for 9"
    )
    assert ["Boardwalk" in home.panel(cat)["question"], "Baltic" in home.panel(rex)["question"]] == [True, True]
    home.tap(dog, home.offer(dog, "Mortgage", "boardwalk"))
    assert ["Accept" in home.labels(phone) for phone in (cat, rex)] == [False, True]
    assert "Dog's offer is off" in home.panel()["last_said"]
    home.now += 60
    assert "T-Rex didn't answer Cat's offer" in home.call("/api/tables/home/events", rex, **{"Last-Event-ID": "0"}).text


def test_a_box_without_a_players_token_says_so():
    home = Home()
    home.phone("t-rex", "Maya"), home.phone("cat")
    assert "no token for Maya:" in home.arrange("junior-2013")["speech"]


@pytest.mark.parametrize(("words", "seconds"), [("dog buys", 15), ("cat sells Baltic to dog for 100", 60)])
def test_a_panel_counts_down_to_the_moment_that_its_question_lapses(words, seconds):
    home, dog, _ = playing("classic")
    home.say("cat buys Baltic", words)
    home.now += seconds - 1
    panel = home.panel(dog)
    assert (panel["question_ends_in"], panel["question_lasts"]) == (1, seconds)
    home.now += 1
    home.banker.look("home")
    panel = home.panel(dog)
    assert (panel["question"], panel["question_ends_in"]) == (None, None)


def test_a_question_that_the_game_waits_for_has_no_countdown():
    home, dog, _ = playing("classic", guided=True)
    home.say("I rolled 1 and 2")
    panel = home.panel(dog)
    assert ("want to buy Baltic" in panel["question"], panel["question_ends_in"]) == (True, None)


@pytest.mark.parametrize(
    ("label", "entered", "cash", "position"),
    [
        ("Pay the bank", [["15"]], 1485, 7),
        ("My card sends me here", [], 1700, 3),
        ("Go back", [["3"]], 1350, 4),
        ("Advance to the nearest utility", [], 1500, 12),
        ("Go to Jail", [], 1500, 10),
        ("Nothing to do", [], 1500, 7),
    ],
)
def test_a_paper_card_is_picked_from_buttons_in_guided_play(label, entered, cash, position):
    home = Home("classic", guided=True, rules=["paper-cards", "income-tax-percent"])
    dog, _ = home.phone("dog"), home.phone("cat")
    home.say("start", "dog goes first")
    assert home.labels(dog, "card") == []
    home.say("I rolled 7")
    offer = home.offer(dog, label, "baltic-avenue" if "here" in label else None)
    player = home.tap(dog, offer, *entered).json["state"]["players"]["dog"]
    assert (player["cash"], player["position"], home.labels(dog, "card")) == (cash, position, [])


def test_snake_eyes_have_a_button_and_the_first_lap_has_none_for_buying():
    home = Home("classic", rules=["snake-eyes=100", "first-lap"])
    dog, _ = home.phone("dog"), home.phone("cat")
    home.say("start")
    assert home.tap(dog, "I rolled snake eyes").json["state"]["players"]["dog"]["cash"] == 1600
    assert {"Buy", "Auction"}.isdisjoint(home.labels(dog, "land"))
    home.tap(dog, "Pass GO")
    assert {"Buy", "Auction"} <= set(home.labels(dog, "land"))
