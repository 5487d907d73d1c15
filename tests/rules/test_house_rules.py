"""The house rules that change buying, building, dice, tax and the end, and counting along in any box."""

import json

import msgspec
import pytest

from skill.editions.catalogue import BadChoice, load_edition
from skill.editions.house_rules import with_house_rules
from skill.editions.schema import Edition
from skill.language.pack import language_codes, load_language
from skill.language.replies.narration import announce
from skill.language.replies.wording import Wording
from skill.play.simulator import play_games
from skill.rules import events
from testkit.alexa import Speaker
from testkit.paths import ROOT
from testkit.table import Table

SETS = ("Baltic", "Mediterranean", "Oriental", "Vermont", "Connecticut", "St. Charles", "States", "Virginia", "Boardwalk", "Park Place")  # fmt: skip


def classic(*rules, players="dog,cat", **setup):
    return Table(players, *rules, edition="classic", **setup)


def with_32_houses(*rules):
    table = classic("starting-cash=20000", *rules).own("dog", *SETS)
    return table.do(
        "dog: build 8 houses on the browns",
        "dog: build 12 houses on the light blues",
        "dog: build 12 houses on the pinks",
    )


@pytest.mark.parametrize(
    ("language", "said", "rule"),
    [
        ("en-US", "play with unlimited houses", "unlimited-buildings"),
        ("en-US", "no buying on the first lap", "first-lap"),
        ("en-US", "snake eyes pay 100", "snake-eyes=100"),
        ("en-US", "play with a snake eyes bonus of 500", "snake-eyes=500"),
        ("en-US", "first to 3000 wins", "target-worth=3000"),
        ("en-US", "play with income tax at 10%", "income-tax-percent"),
        ("en-US", "you get 500 if you roll snake eyes", "snake-eyes=500"),
        ("en-US", "whoever gets to 5000 first wins", "target-worth=5000"),
        ("en-US", "income tax is 10%", "income-tax-percent"),
        ("en-US", "nobody buys on the first lap", "first-lap"),
        ("en-US", "use the box's own cards", "paper-cards"),
        ("en-GB", "income tax at ten per cent", "income-tax-percent"),
        ("en-GB", "let's use our own cards", "paper-cards"),
        ("ru-RU", "включи дома без ограничений", "unlimited-buildings"),
        ("ru-RU", "на первом круге не покупаем", "first-lap"),
        ("ru-RU", "за две единицы дают 100", "snake-eyes=100"),
        ("ru-RU", "кто первым наберёт 3000, тот и победил", "target-worth=3000"),
        ("ru-RU", "покупаем со второго круга", "first-lap"),
        ("ru-RU", "играем до 3000", "target-worth=3000"),
        ("ru-RU", "включи подоходный налог 10%", "income-tax-percent"),
        ("ru-RU", "играем с бумажными карточками", "paper-cards"),
    ],
)
def test_each_rule_is_chosen_by_voice(language, said, rule):
    assert classic(players="", language=language).do(said).state.rules == (rule,)


def test_a_rule_asks_for_its_amount_and_can_be_asked_about_and_dropped():
    table = classic(players="")
    table.talk("""
        play with snake eyes
        < asked: Snake eyes bonus: what amount
        100
        can we have unlimited houses
        are we playing with unlimited houses?
        < answered: houses and hotels never run out
        no more unlimited houses
    """)
    assert table.state.rules == ("snake-eyes=100",)


def test_a_stored_edition_keeps_its_key():
    records = map(json.loads, (ROOT / "tests" / "saved" / "format-2.jsonl").read_text("utf-8").splitlines())
    (stored,) = (record for record in records if record.get("kind") == "edition")
    assert msgspec.convert(stored["body"], Edition, str_keys=True).key == stored["key"]


def test_unlimited_buildings_never_run_out_or_go_to_auction():
    with_32_houses().talk("dog: build a house on Boardwalk\n< refused: All 32 houses")
    with_32_houses("unlimited-buildings").talk("""
        dog: build 8 houses on the dark blues
        < done
        how many houses are left?
        < never runs out
        auction a house
        < refused
        dog: build a hotel on Baltic
        dog: sell a building on Baltic
        < done
        how does building work?
        < The house rule is: houses and hotels never run out.
    """)


def test_on_the_first_lap_nobody_buys_or_bids():
    table = classic("first-lap", players="dog,cat,penguin")
    table.talk("""
        dog: I landed on Baltic
        < can't buy on the first lap
        dog: buy Baltic
        < refused: still on the first lap
        auction off Baltic
        < refused: still on the first lap
        dog wins Baltic for 10
        < refused: still on the first lap
        dog: pass go
        < Dog may buy now
        undo
        dog: buy Baltic
        < refused
        dog: pass go and buy Baltic
        < done
        penguin: collect 200
        < Penguin may buy now
        dog: auction off Boardwalk
        cat bids 50
        < refused: Cat is still on the first lap
        penguin bids 50
        sold
    """)
    assert [table.streets(token) for token in table.cash] == [["baltic-avenue"], [], ["boardwalk"]]


def test_guided_play_offers_no_street_on_the_first_lap():
    table = classic("first-lap", guided=True)
    table.talk("""
        I rolled 3
        < Baltic Avenue stays with the bank. It's Cat's turn.
        cat: I'm actually on Boardwalk
        I rolled 4
        < Cat may buy now! Cat, do you want to buy Baltic Avenue
        no
        dog bids 10
        < refused: Dog is still on the first lap
    """)


def test_snake_eyes_earn_the_bonus_in_either_way_to_play():
    table = classic("snake-eyes=100").do("dog: snake eyes", "cat: go to jail", "cat: I rolled a one and a one")
    assert (table.cash, table.state.players["cat"].in_jail) == ({"dog": 1600, "cat": 1600}, False)
    table.talk("undo\n< Cat's snake eyes\ndog: double threes\n< answered")
    assert table.cash == {"dog": 1600, "cat": 1500}
    Table("dog,cat", "snake-eyes=100", guided=True).talk("I rolled 2\n< Snake eyes! Dog collects $100")
    classic().talk("dog: snake eyes\n< answered")


def test_the_first_to_the_target_worth_wins():
    table = classic("target-worth=1900").do("dog: buy Boardwalk", "dog: pass go", "cat: pass go")
    assert not table.state.over
    table.talk("dog: pass go\n< The target of $1,900 has been reached!")
    assert table.state.winners == ["dog"]
    assert not table.talk("undo").state.over


def test_a_target_must_be_above_the_starting_cash():
    with pytest.raises(BadChoice, match="above the starting cash, which is 1500"):
        with_house_rules(load_edition("classic"), ["target-worth=1500"])
    classic("target-worth=2000", players="").talk("start with 2000\n< refused: more than the starting cash")
    classic("starting-cash=500", "target-worth=1000").talk("turn off starting cash\n< refused: would be $1,500")


def test_a_target_that_is_already_passed_does_not_end_a_game_under_way():
    classic().talk("dog: collect 900\nfirst to 2000 wins\n< refused: Dog is already worth $2,400")


def test_a_bonus_and_a_tax_are_explained_and_can_be_taken_back_later():
    table = classic("snake-eyes=100", "income-tax-percent")
    table.do("dog: snake eyes", "dog: pay 10%", "dog: pay luxury tax", "cat: pass go").talk("""
        how does income tax work?
        < Income Tax is a tenth of your worth
        dog: undo my snake eyes
        yes
        dog: undo my income tax
        yes
    """)
    assert table.cash["dog"] == 1400


def test_a_target_shortens_the_games_of_computers():
    box = load_edition("classic")
    plain, short = (play_games(each, 4, 1000, "a", range(10)) for each in (box, with_house_rules(box, ["target-worth=2200"])))  # fmt: skip
    assert short.median_turns < plain.median_turns


@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("en-US", "pay 10%"),
        ("en-US", "I landed on Income Tax"),
        ("en-US", "I landed on Income Tax, I pay ten percent"),
        ("en-US", "I'm paying the bank 10%"),
        ("en-GB", "pay ten per cent income tax"),
        ("ru-RU", "плачу 10%"),
        ("ru-RU", "плачу подоходный налог десять процентов"),
    ],
)
def test_income_tax_takes_a_tenth_of_worth_rounded_up(language, said):
    table = classic("income-tax-percent", "starting-cash=2501", language=language)
    buy = {"en-US": "buy Boardwalk", "en-GB": "buy Mayfair", "ru-RU": "покупаю Арбат"}[language]
    table.do(f"dog: {buy}", f"dog: {said}")
    assert table.cash["dog"] == 2101 - 251


def test_no_other_percentage_is_paid_and_a_stated_tax_caps_the_tenth():
    table = classic("income-tax-percent", "income-tax=200", "starting-cash=2100")
    table.talk("""
        dog: pay 20%
        < asked: I heard 20%
        dog: pay 10% luxury tax
        < asked: I heard 10%
        dog: pay 10%
        < done: pays $200
        dog: pay 10%
        < done: Dog is worth $1,900, and the tax is a tenth of that. Income Tax costs Dog $190
    """)
    classic("income-tax-percent", guided=True).talk("dog: pay 10%\n< refused\nI rolled 4\n< pays $150")


@pytest.mark.parametrize("edition", ["classic", "voice-banking"])
def test_counting_along_works_with_large_sums(edition):
    table = Table("dog,cat", "count-along", edition=edition)
    reply = table.talk("dog: pass go\n< Dog passes GO and collects $200. Dog, you had $1,500 and get $200.")
    assert "1,700" not in reply.speech
    table.talk("seventeen hundred\n< Well done, Dog!")


def test_a_speaker_listens_again_when_it_repeats_a_sum():
    speaker = Speaker("dog,cat", "count-along", edition="classic")
    speaker.say("dog passes go")
    assert speaker.say("repeat").listening
    speaker.talk("1700\n< Well done")


def test_a_bare_roll_is_no_answer_to_a_large_sum():
    classic("count-along", guided=True).talk("I rolled 4\n< How many now?\nten\n< Cat moves 10")


@pytest.mark.parametrize("code", language_codes())
def test_no_announcement_gives_the_sum_away(code):
    wording = Wording(load_language(code), load_edition("classic"), {})
    samples = {str: "dog", int: 7, events.Bundle: events.Bundle(cash=7), tuple[str, ...]: ("boardwalk",)}
    named = dict.fromkeys(("street", "wanted", "lot", "space"), "boardwalk") | {"cash": 987, "basis": "bare", "building": "house"}  # fmt: skip
    kinds = [kind for kind in (*events.Plain.__subclasses__(), events.RentPaid, events.Built) if "cash" in kind.__struct_fields__]  # fmt: skip
    for kind in set(kinds) - {events.Joined, events.Started, events.Owes}:
        event = kind(*(named.get(field.name) or samples[field.type] for field in msgspec.structs.fields(kind)))
        assert "987" not in " ".join(announce([event], wording)), kind
