"""What the banker says in Russian, and that every language's templates can be filled in."""

import re
from fnmatch import fnmatch
from string import Formatter

import pytest

from skill.editions.amending import renamed
from skill.editions.catalogue import edition_ids, load_edition
from skill.language.pack import FOLDER, language_codes, load_language
from skill.language.replies import narration
from skill.language.replies.wording import COUNTS, PLACES, PLAYERS, TOKENS, Wording
from skill.rules import events
from skill.rules.events import Bundle

RUSSIAN = load_language("ru-RU")
LISTS = {"players", "winners", "either", "tokens", "streets", "choices", "boxes", "items"}
PLAIN = {"name", "was", "heard", "to", "items", "gives", "gets", "what", "charge", "terms", "change", "move"}
PLAIN |= {"start", "end"}
CASES = "gent|datv|accs|ablt|loct"


def russian(edition="classic", guided=False, **players):
    return Wording(RUSSIAN, load_edition(edition), players, guided)


def placeholders(template):
    return [(field, form) for _, field, form, _ in Formatter().parse(template) if field]


def sample(field, edition, number):
    if field in PLAYERS | TOKENS:
        choices = list(edition.tokens)
    elif field in PLACES:
        choices = list(edition.streets)
    elif field in ("box", "boxes"):
        choices = list(edition_ids())
    elif field == "colour":
        choices = [street.colour for street in edition.streets.values()]
    elif field in PLAIN:
        choices = ["…"]
    else:
        return number
    return choices[:number] if field in LISTS else choices[number % len(choices)]


def is_background(field, wording):
    try:
        wording.background(field)
    except AttributeError:
        return False
    return True


def fits(field, form, language):
    if field in PLAIN:
        return False
    if field in COUNTS:
        return len(form.split("|")) == len(set(map(language.plural_form, range(200))))
    if field in PLACES:
        return re.fullmatch(f"{CASES}|at|to", form) or len(form.split("|")) == 4
    if field == "colour":
        return re.fullmatch(f"(masc|femn|neut|plur),(nomn|{CASES})", form)
    return re.fullmatch(CASES if field in PLAYERS | TOKENS else "accs|sign|#", form)


@pytest.mark.parametrize("edition", [load_edition(each) for each in edition_ids()], ids=edition_ids())
@pytest.mark.parametrize("language", [load_language(code) for code in language_codes()], ids=language_codes())
def test_every_template_is_filled_in_from_the_details_that_english_gets(language, edition):
    for guided in (False, True):
        wording, english = (Wording(each, edition, {}, guided) for each in (language, load_language()))
        for key, template in wording.replies.items():
            if key == "format.money":
                continue
            given = {
                field for field, _ in placeholders(english.replies.get(key, english.language.replies.get(key, "")))
            }
            if key.startswith(("event.", "then.", "because.", "undone.", "missed.")):
                given |= set(getattr(events, key.split(".")[1]).__struct_fields__)
            for field, form in placeholders(template):
                assert field in given or is_background(field, wording), (key, field)
                assert not form or fits(field, form, language), (key, field, form)
            for number in (1, 2, 5):
                text = wording.say(key, **{field: sample(field, edition, number) for field in given})
                assert not re.search(r"[{}|#]", text), key


def test_russian_has_every_reply_of_english_in_every_voice():
    assert RUSSIAN.replies.keys() == load_language().replies.keys()
    for voice in (FOLDER / "en-US/voices").glob("*.toml"):
        english, ours = (language.replies_in((voice.stem,)) for language in (load_language(), RUSSIAN))
        assert ours.keys() == english.keys()
        reworded = [key for key, text in english.items() if text != load_language().replies.get(key)]
        alike = [key for key in reworded if ours[key] == RUSSIAN.replies.get(key)]
        assert alike == {"classic": ["event.JailCardKept"], "junior": ["item.worth"]}.get(voice.stem, [])


def test_words_for_a_screen_have_no_spoken_amounts():
    screens = [text for key, text in RUSSIAN.replies.items() if fnmatch(key, "tap.*") or fnmatch(key, "screen.*")]
    fields = [(field, form) for text in screens for field, form in placeholders(text)]
    assert {form for field, form in fields if field in ("amount", "cash", "rent", "price")} == {"sign"}
    assert russian().say("screen.pot", amount=1500) == "Котёл: 1500 ₽"
    assert russian("junior-2013").say("screen.money", cash=18) == "18"


@pytest.mark.parametrize(
    ("amount", "roubles", "coins"),
    [
        (0, "0 рублей", "0 монет"),
        (1, "1 рубль", "1 монету"),
        (2, "2 рубля", "2 монеты"),
        (5, "5 рублей", "5 монет"),
        (11, "11 рублей", "11 монет"),
        (21, "21 рубль", "21 монету"),
        (112, "112 рублей", "112 монет"),
        (1434, "1434 рубля", "1434 монеты"),
    ],
)
def test_the_currency_agrees_with_the_amount(amount, roubles, coins):
    assert russian().say("event.BidMade", player="dog", amount=amount) == f"Шарик ставит {roubles}."
    assert russian("junior-2013").say("event.FeePaid", player="dog", amount=amount) == f"Шарик платит {coins}."


@pytest.mark.parametrize(
    ("name", "genitive", "dative", "accusative"),
    [
        ("Маша", "Маши", "Маше", "Машу"),
        ("Саша", "Саши", "Саше", "Сашу"),
        ("Женя", "Жени", "Жене", "Женю"),
        ("Лев", "Льва", "Льву", "Льва"),
        ("Павел", "Павла", "Павлу", "Павла"),
        ("Пётр", "Петра", "Петру", "Петра"),
        ("Любовь", "Любови", "Любови", "Любовь"),
        ("Мария", "Марии", "Марии", "Марию"),
        ("Бабушка", "Бабушки", "Бабушке", "Бабушку"),
        ("Дедушка", "Дедушки", "Дедушке", "Дедушку"),
        ("Дядя Фёдор", "Дяди Фёдора", "Дяде Фёдору", "Дядю Фёдора"),
        ("Maya", "Maya", "Maya", "Maya"),
    ],
)
def test_a_players_own_name_is_declined(name, genitive, dative, accusative):
    say = russian(dog=name).say
    assert say("report.balance", player="dog", cash=21) == f"У {genitive} 21 рубль."
    assert say("tap.rent", owner="dog") == f"Заплатить {dative}"
    assert say("confirm.RollForMe", player="dog") == f"Бросить за {accusative}?"


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("Кленовая улица", "На Кленовой улице строить нельзя."),
        ("Улица Ленина", "На улице Ленина строить нельзя."),
        ("Лесной переулок", "В Лесном переулке строить нельзя."),
        ("Летний сад", "В Летнем саду строить нельзя."),
        ("Чистые пруды", "На Чистых прудах строить нельзя."),
        ("Бабушкина дача", "На Бабушкиной даче строить нельзя."),
        ("Машина улица", "На Машиной улице строить нельзя."),
        ("Воробьёвы горы", "На Воробьёвых горах строить нельзя."),
        ("Дом бабушки", "В Доме бабушки строить нельзя."),
        ("Sesame Street", "На Sesame Street строить нельзя."),
    ],
)
def test_a_familys_own_street_is_declined(name, sentence):
    wording = Wording(RUSSIAN, renamed(load_edition("classic"), "boardwalk", name), {})
    assert wording.say("refused.building.not_a_street", street="boardwalk").startswith(sentence)


SENTENCES = [
    (
        "classic event.RentPaid",
        {"player": "cat", "owner": "rubber-ducky", "street": "mediterranean-avenue", "rent": 2, "cash": 1441},
        "Барсик платит Уточке 2 рубля ренты за Житную улицу.",
    ),
    (
        "voice-banking confirm.BuildHouses",
        {"player": "dog", "count": 2, "streets": ["park-place", "boardwalk"]},
        "Шарик строит 2 дома на Малой Бронной и в Столешниковом переулке, верно?",
    ),
    (
        "classic refused.building.no_set",
        {"player": "dog", "street": "oriental-avenue", "streets": ["vermont-avenue", "connecticut-avenue"]},
        "Чтобы строить на Варшавском шоссе, Шарику не хватает улицы Огарёва и Первой Парковой улицы. "
        "Сначала купи или выменяй их.",
    ),
    (
        "classic refused.trading.built",
        {"street": "illinois-avenue", "colour": "dark-blue"},
        "Площадь Маяковского обменять нельзя: в синей группе есть постройки. Выбери другую улицу.",
    ),
    ("classic landing.own", {"street": "water-works"}, "Водопровод и так твой, платить не нужно."),
    ("classic landing.own", {"street": "pacific-avenue"}, "Улица Щусева и так твоя, платить не нужно."),
    ("classic landing.own", {"street": "new-york-avenue"}, "Рублёвское шоссе и так твоё, платить не нужно."),
    ("junior-1990 landing.own", {"street": "roller-coaster"}, "Американские горки и так твои, платить не нужно."),
    ("classic item.hotel", {"street": "pacific-avenue"}, "улица Щусева с отелем"),
    ("classic event.Unsold", {"lot": "hotel"}, "Ставок нет, и отель остаётся у банка."),
    (
        "classic confirm.Join",
        {"players": ["dog", "battleship", "rubber-ducky"]},
        "Принять в игру Шарика, Корабль и Уточку?",
    ),
    (
        "classic confirm.Pay",
        {"player": "dog", "creditor": "bank", "amount": 50},
        "Шарик платит банку 50 рублей, верно?",
    ),
    (
        "classic confirm.Pay",
        {"player": "dog", "creditor": "pot", "amount": 50},
        "Шарик платит в котёл 50 рублей, верно?",
    ),
    ("classic event.Moved", {"player": "dog", "space": "go"}, "Шарик отправляется на поле Вперёд."),
    ("junior-2013 report.position", {"player": "car", "space": "zoo"}, "Машинка в Зоопарке."),
    (
        "junior-2013 choice.token_card",
        {"player": "car", "choices": ["burger-joint", "ice-cream-parlor", "toy-store"]},
        "Машинка, у тебя карточка с сюрпризом! Куда пойдёшь: в Закусочную, в Кафе-мороженое или в Магазин игрушек?",
    ),
    (
        "junior-2006 event.BoughtFrom",
        {"player": "red", "owner": "blue", "street": "cotton-candy", "price": 1},
        "Красный покупает у Синего Сахарную вату за 1 рубль.",
    ),
    ("classic result.winners", {"winners": ["cat"], "count": 1}, "Побеждает Барсик!"),
    ("classic result.winners", {"winners": ["cat", "dog"], "count": 2}, "Победу делят Барсик и Шарик!"),
    ("classic report.time_left", {"count": 21}, "До конца игры 21 минута."),
]


@pytest.mark.parametrize(("where", "details", "sentence"), SENTENCES, ids=[row[0] for row in SENTENCES])
def test_a_sentence_is_right(where, details, sentence):
    edition, key = where.split()
    assert russian(edition).say(key, **details) == sentence


def test_both_sides_of_a_trade_are_in_the_accusative():
    deal = events.Exchanged("dog", "cat", Bundle(("baltic-avenue",), 21, 1), Bundle(), 100)
    assert narration.announce([deal], russian())[0] == (
        "По рукам! Барсик получает Нагатинскую улицу, карточку освобождения и 21 рубль, а Шарик — только спасибо."
    )
