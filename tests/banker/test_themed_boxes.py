"""Boxes that count in millions, or have their own tokens and money."""

import msgspec
import pytest

from skill.editions.catalogue import edition_ids, load_edition
from skill.editions.house_rules import house_rules
from skill.editions.scaling import at_scale, in_millions
from skill.editions.schema import Edition
from skill.language.names.vocabulary import Vocabulary
from skill.language.pack import load_language
from testkit.alexa import Speaker, intent
from testkit.table import Table

MILLIONS = in_millions(load_edition("classic"))


def test_a_box_is_set_to_count_in_millions_with_its_house_rules_and_undo_takes_that_back():
    Table("dog,cat", "starting-cash=2000", edition="classic").talk("""
        our box counts in millions
        < asked: Boardwalk costs $4,000,000
        yes
        how much does dog have
        < $20,000,000
        undo
        how much does dog have
        < $2,000
    """)


def test_the_money_cannot_change_its_scale_in_the_middle_of_a_game():
    Table(edition="classic").talk("dog: buy Baltic\nour box counts in millions\n< refused: under way")
    Table(board=MILLIONS).talk("dog: buy Baltic\nforget our corrections\nyes\nhow much is Boardwalk\n< $4,000,000")


def test_salary_taxes_utilities_and_bids_are_in_millions_too():
    Table("dog,cat", "double-go", board=MILLIONS).talk("""
        dog: buy Water Works
        cat: pass go
        < $2,000,000
        cat: pay luxury tax
        < $1,000,000
        cat: pay rent on Water Works, I rolled seven
        < $280,000
        cat: pay ten times the roll on Water Works
        seven
        < $700,000
        cat: pay dog 200
        < refused: Say the whole amount
        cat: pay dog 2.5 million
        < done: $2,500,000
        cat: auction Boardwalk
        < $10,000
    """)


def test_deals_and_corrections_are_in_millions_and_a_bare_small_amount_moves_nothing():
    table = Table(board=MILLIONS).do("dog: buy Baltic")
    table.talk("""
        dog: sell Baltic to cat for 200
        < refused: Say the whole amount
        dog: lend cat 200
        < refused: Say the whole amount
        dog: set my balance to 850
        < refused: Say the whole amount
        dog: lend cat 2.5 million
        cat: yes
        dog: set my balance to 20 million
        yes
    """)
    assert table.cash == {"dog": 20_000_000, "cat": 17_500_000}


def test_the_amounts_that_help_suggests_are_in_the_boxs_money():
    Table(board=MILLIONS).talk("help\n< “pay the bank 500,000”\ndog: pay the bank 500,000\n< done: $14,500,000")


@pytest.mark.parametrize("box", edition_ids())
def test_a_scaled_box_is_stored_whole_and_scales_back_to_the_same_key(box):
    scaled = in_millions(load_edition(box))
    assert msgspec.json.decode(msgspec.json.encode(scaled), type=Edition).key == scaled.key
    assert at_scale(scaled, 1).key == load_edition(box).key


def test_every_house_rules_amount_is_scaled_unless_it_is_a_time():
    assert [name for name, rule in house_rules().items() if rule.takes_amount and not rule.takes_money] == [
        "timed-game"
    ]


@pytest.mark.parametrize(
    ("code", "said", "amount", "fit"),
    [
        ("en-US", "one point two five million", 1_250_000, "sure"),
        ("en-US", "one point twenty five million", 1_250_000, "sure"),
        ("en-US", "one point zero five million", 1_050_000, "sure"),
        ("en-US", "a quarter of a million", 250_000, "sure"),
        ("en-GB", "two million five hundred thousand pounds", 2_500_000, "sure"),
        ("en-US", "one million five", 1_500_000, "unsure"),
        ("ru-RU", "миллион", 1_000_000, "sure"),
        ("ru-RU", "миллион двести тысяч", 1_200_000, "sure"),
        ("ru-RU", "миллион двести", 1_200_000, "unsure"),
        ("ru-RU", "четверть миллиона", 250_000, "sure"),
        ("ru-RU", "250 000", 250_000, "sure"),
    ],
)
def test_large_amounts_as_people_say_them(code, said, amount, fit):
    mention = Vocabulary(load_language(code), MILLIONS, {}).written("amount", said)
    assert (mention.ids, mention.fit) == ((str(amount),), fit)


@pytest.mark.parametrize("language", ["en-US", "en-GB"])
def test_tokens_and_the_money_are_renamed_and_understood(language):
    Table(edition="classic", language=language).talk("""
        the dog token is called Pikachu
        < asked: The token Dog is called Pikachu
        yes
        our money is called galleons
        yes
        cat: pay Pikachu fifty galleons
        < done: Cat pays Pikachu 50 galleons. Cat has 1,450 galleons left
        dog: pay cat one galleon
        < done: Pikachu hands Cat 1 galleon.
        the cat token is called Pikachu
        < refused: Pick another name
        the cat token is called Chance
        < refused: Pick another name
        our money is called million
        < refused: I can't call the money million
        forget our corrections
        yes
        how much does dog have
        < Dog has
    """)


def test_a_tokens_name_loses_its_article_and_the_usual_currency_gets_its_sign_back():
    Table(edition="classic").talk("""
        our box has a wizard instead of the dog
        yes
        change the currency to euros
        yes
        change the currency to dollars
        yes
        cat: pay the wizard 5
        < done: Cat pays Wizard $5.
    """)


def test_in_russian_the_new_names_are_declined():
    Table(edition="classic", language="ru-RU").talk("""
        переименуй фишку Барсик в Гермиону
        да
        наши деньги называются кредиты
        да
        Шарик: заплатить Гермионе 21 кредит
        < done: Шарик платит Гермионе 21 кредит. У Шарика остаётся 1479 кредитов
        поменяй валюту на рубли
        да
        сколько денег у Шарика
        < 1479 рублей
    """)


def test_alexa_takes_a_renamed_token_and_millions():
    speaker = Speaker(board=MILLIONS)
    speaker.send(intent("RenameToken", player="dog", title="pikachu"))
    speaker.say("yes")
    speaker.say("cat pays pikachu one point five million")
    assert speaker.cash == {"dog": 16_500_000, "cat": 13_500_000}
