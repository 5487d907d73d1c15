"""One evening, three ways: a paper classic game is taken over in the middle, and played to a timed finish.

On the way come a loan, a trade with free landings, a mistake that is found ten moves later, and a player who leaves.
The banker runs in this process, so that its clock can be put forward.
"""

import itertools
import threading
from contextlib import closing

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from skill.banker.banker import Banker
from skill.channels.terminal.session import Stopwatch
from skill.channels.web.api.speech import speech_routes
from skill.channels.web.app import create_app
from skill.cli.listen import ProgressBar
from skill.speech.install.models import Models
from skill.speech.service import SpeechService
from skill.store.memory import MemoryStore
from tests.support.browsers import check_accessible, front, hears, qr_link, tap, touch
from tests.support.voices import wav

HOST = "key"
PAUSE = 240  # seconds, which is too short for a break
MOST_QUESTIONS = 2  # in a row: whether it was heard right, and whether the other side agrees
FINAL_CASH = {
    "dog": 850 + 220 - 200 + 250 - 25 + 50 - 220 + 150 + 200,
    "cat": 600 - 250 + 200 - 200 + 25 + 500 - 3,
}

# What is said, and what the banker must say. Its questions get a yes, but for one that is quoted. A number is a pause.
ENGLISH = [
    ("Take over our game.", "I'll take over"),
    ("Dog has eight hundred and fifty.", "Dog has $850"),
    ("Cat has six hundred in cash.", "Cat has $600"),
    ("Racecar has four hundred.", "Racecar has $400"),
    ("Dog owns the oranges.", "the whole orange set"),
    ("Dog owns Park Place.", "Dog owns Park Place"),
    ("There are two houses on New York Avenue.", "2 houses on New York"),
    ("There are two houses on Tennessee Avenue.", "2 houses on Tennessee"),
    ("There are two houses on St. James Place.", "2 houses on St. James"),
    ("Cat owns Boardwalk and Reading Railroad.", "Cat owns Boardwalk and Reading"),
    ("Racecar owns Baltic and Mediterranean.", "Racecar's brown set"),
    ("Baltic Avenue is mortgaged.", "Mortgaged: Baltic"),
    ("Play on.", "I've taken over your game"),
    ("End the game in twenty minutes.", "The game ends after 20 more minutes"),
    ("Racecar pays rent on New York Avenue.", "Racecar pays Dog $220"),
    PAUSE,
    ("Racecar borrows two hundred from Dog.", "Deal! Dog lends Racecar $200"),
    ("Dog trades Park Place to Cat for three hundred and two free landings.", "on any property. Do you accept?"),
    ("Make it two hundred and fifty instead.", "Deal! Cat gives Dog $250 and 2 free landings"),
    PAUSE,
    ("Cat passed Go.", "Cat passes GO"),
    ("Dog pays rent on Boardwalk.", "Dog stays on Boardwalk for free"),
    ("Cat builds a house on Boardwalk.", "Cat builds a house"),
    ("Racecar passed Go.", "Racecar collects $200"),
    PAUSE,
    ("Racecar buys Oriental Avenue.", "Racecar buys Oriental"),
    ("Dog pays rent on Park Place.", "the deal's last landing"),
    ("Dog pays rent on Reading Railroad.", "Dog pays Cat $25"),
    ("Racecar pays Dog back fifty.", "Racecar now owes Dog $150"),
    PAUSE,
    ("Undo the rent on New York Avenue.", "11 moves ago: Racecar pays Dog $220"),
    ("What does Racecar owe?", "Racecar owes Dog $150"),
    ("Racecar leaves and gives everything to Cat.", "Racecar pays Dog back $150"),
    PAUSE - 1,
    ("Dog passed Go.", "Dog: $200"),
    1,
    ("Who is winning?", "Dog is worth $2,435 and Cat is worth $2,212"),
]
RUSSIAN = [
    ("Прими нашу партию.", "Принимаю"),
    ("У Шарика на счету 850.", "У Шарика 850"),
    ("У Барсика на счету 600.", "У Барсика 600"),
    ("У Гонщика на счету 400.", "У Гонщика 400"),
    ("У Шарика есть оранжевые.", "вся оранжевая группа"),
    ("У Шарика есть Малая Бронная.", "Малая Бронная"),
    ("На Рублёвке, Вавилова и Рязанке по два дома.", "по 2 дома"),
    ("У Барсика есть Арбат и Рижская железная дорога.", "У Барсика Арбат и Рижская"),
    ("У Гонщика есть Житная и Нагатинская.", "вся коричневая группа"),
    ("Нагатинская в залоге.", "В залоге"),
    ("Всё записано.", "Партия принята"),
    ("Закончим через двадцать минут.", "а потом побеждает самый богатый"),
    ("Гонщик платит ренту за Рублёвку.", "220 рублей ренты"),
    PAUSE,
    ("Шарик даёт Гонщику в долг 200.", "в долг 200"),
    ("Шарик меняет Барсику Малую Бронную на 300 и две бесплатные остановки.", "По рукам?"),
    ("Встречное предложение 250.", "синюю группу"),
    PAUSE,
    ("Барсик прошёл старт.", "Барсик проходит поле Вперёд"),
    ("Шарик платит ренту за Арбат.", "стоит на Арбате бесплатно"),
    ("Барсик строит дом на Арбате.", "Барсик строит дом"),
    ("Гонщик прошёл старт.", "Гонщик получает 200"),
    PAUSE,
    ("Гонщик покупает Варшавское шоссе.", "Гонщик покупает Варшавское"),
    ("Шарик платит ренту за Малую Бронную.", "бесплатно"),
    ("Шарик платит ренту за Рижскую железную дорогу.", "Шарик платит Барсику 25"),
    ("Гонщик возвращает Шарику 50.", "перед Шариком — 150"),
    PAUSE,
    ("Отмени ренту Гонщика за Рублёвку.", "11 ходов назад"),
    ("Сколько Гонщик должен?", "перед Шариком — 150"),
    ("Гонщик уходит и отдаёт всё Барсику.", "возвращает Шарику 150"),
    PAUSE - 1,
    ("Шарик прошёл старт.", "У Шарика зарплата"),
    1,
    ("Кто выигрывает?", "2435"),
]


def play_by_speech(story, yes, language, send, speech=None):
    """`send` gives the route and the body that carry some words. No line says who is speaking but in its words."""
    clock, ids = Stopwatch(), itertools.count()
    banker = Banker(MemoryStore(), clock)
    client = create_app(banker, HOST, None, speech=speech and speech_routes(banker, HOST, speech)).test_client()
    setup = {"edition": "classic", "players": ["dog", "cat", "racecar"], "language": language}
    table = client.post("/api/tables", json=setup, headers={"Authorization": f"Bearer {HOST}"}).json

    def say(words):
        route, body = send(words, str(next(ids)))
        headers = {"Authorization": f"Bearer {table['key']}"}
        return client.post(f"/api/tables/{table['id']}/{route}", headers=headers, **body).json

    for step in story:
        if isinstance(step, int):
            clock.add(step)
            continue
        words, expected = step
        replies = [say(words)]
        while replies[-1]["outcome"] == "asked" and not (expected[-1] == "?" and expected in replies[-1]["speech"]):
            assert len(replies) <= MOST_QUESTIONS, (words, replies[-1]["speech"])
            replies.append(say(yes))
        assert expected in " ".join(reply["speech"] for reply in replies), words
    state = replies[-1]["state"]
    assert {token: player["cash"] for token, player in state["players"].items()} == FINAL_CASH
    assert (state["over"], state["winners"]) == (True, ["dog"])


@pytest.mark.parametrize(
    ("language", "story", "yes"), [("en-US", ENGLISH, "Yes."), ("ru-RU", RUSSIAN, "Да.")], ids=["en-US", "ru-RU"]
)
def test_by_words_alone(language, story, yes):
    play_by_speech(story, yes, language, lambda words, id: ("say", {"json": {"id": id, "text": words}}))


def test_by_recordings_alone(models, tmp_path):
    with closing(SpeechService(Models(models, "base"), tmp_path / "speech", ProgressBar())) as speech:
        speech.resume()
        play_by_speech(ENGLISH, "Yes.", "en-US", lambda words, id: (f"listen?id={id}", {"data": wav(words)}), speech)


@pytest.fixture
def clock():
    return Stopwatch()


@pytest.fixture
def link(clock):
    server = make_server("127.0.0.1", 0, create_app(Banker(MemoryStore(), clock), HOST, None), threaded=True)
    threading.Thread(target=server.serve_forever).start()
    yield f"http://127.0.0.1:{server.port}/#key={HOST}"
    server.shutdown()
    server.server_close()


def test_by_taps_alone(link, clock, devices):
    screen = devices.open(link)
    screen.get_by_role("radio", name="Classic").check()
    hears(screen, "lassic")
    dog, cat, racecar = phones = [devices.phone(qr_link(screen), name) for name in ("Dog", "Cat", "Racecar")]

    def move(phone, reply, *buttons, space=None):
        if space:
            touch(phone, space)
        tap(phone, *buttons)
        for page in (screen, *phones):
            hears(page, reply)

    def fill(page, label, value):
        front(page).get_by_label(label).fill(value)

    def row(name, label):
        return front(screen).get_by_role("group", name=name, exact=True).get_by_label(label)

    tap(screen, "Take over a paper game")
    for name, cash in (("Dog", "850"), ("Cat", "600"), ("Racecar", "400")):
        row(name, "Cash").fill(cash)
    oranges = ("St. James Place", "Tennessee Avenue", "New York Avenue")
    for name, streets in (
        ("Dog", (*oranges, "Park Place")),
        ("Cat", ("Boardwalk", "Reading Railroad")),
        ("Racecar", ("Baltic Avenue", "Mediterranean Avenue")),
    ):
        for street in streets:
            row(street, "Owner").select_option(name)
    for street in oranges:
        row(street, "Buildings").select_option("2")
    row("Baltic Avenue", "Mortgaged").check()
    move(screen, "I've taken over your game", "Check, and play on")
    tap(dog, "More", "Set a time limit")
    fill(dog, "In how many minutes?", "20")
    move(dog, "End the game after 20", "Done")
    move(cat, "The game ends after 20", "Yes")
    move(racecar, "Racecar pays Dog $220", "Pay Dog −$220", space="new-york-avenue")

    clock.add(PAUSE)
    tap(dog, "Deals", "Lend to Racecar")
    fill(dog, "How much", "200")
    move(dog, "Do you accept?", "Done")
    move(racecar, "Deal! Dog lends Racecar $200", "Accept")
    tap(dog, "Deals", "Trade with Cat, with free landings")
    touch(dog, "park-place")
    front(dog).get_by_label("On any of").select_option("You get free landings")
    front(dog).get_by_label("how many landings").select_option("2")
    fill(dog, "Cash that you get", "300")
    check_accessible(dog)
    move(dog, "Park Place for $300 and 2 free landings", "Make the offer")
    tap(cat, "Counter-offer")
    fill(cat, "how much cash", "250")
    move(cat, "Cat offers you $250", "Done")
    move(dog, "Deal! Cat gives Dog $250 and 2 free landings", "Accept")

    clock.add(PAUSE)
    move(cat, "Cat passes GO", "Pass GO")
    move(dog, "Dog stays on Boardwalk for free", "Stay for free", space="boardwalk")
    move(cat, "Cat builds a house", "House −$200", space="boardwalk")
    move(racecar, "Racecar has $580", "Pass GO")

    clock.add(PAUSE)
    move(racecar, "Oriental Avenue", "Buy −$100", space="oriental-avenue")
    move(dog, "the deal's last landing", "Stay for free", space="park-place")
    move(dog, "Dog pays Cat $25", "Pay Cat −$25", space="reading-railroad")
    tap(racecar, "Deals")
    expect(front(racecar)).to_contain_text("Racecar owes Dog $200")
    tap(racecar, "Pay Dog back in part")
    fill(racecar, "How much", "50")
    move(racecar, "Racecar now owes Dog $150", "Done")

    clock.add(PAUSE)
    move(racecar, "11 moves ago", "The books", "Racecar pays Dog $220 rent")
    move(dog, "Now Dog has $925 and Racecar has $650", "Yes")
    tap(racecar, "More", "Leave, and give everything")
    front(racecar).get_by_role("radio", name="Cat").check()
    move(racecar, "Cat gets everything", "Done")
    tap(dog, "Yes")
    hears(screen, "Racecar pays Dog back $150")

    clock.add(PAUSE - 30)
    tap(dog, "Pass GO")
    expect(screen.locator(".game-clock")).to_contain_text("Time left: 0:")
    for phone, cash in zip(phones, FINAL_CASH.values(), strict=False):
        expect(phone.locator(".purse .cash")).to_have_text(f"${cash:,}")
    clock.add(30)
    hears(screen, "Time is up! Counting cash, streets and buildings: Dog is worth $2,435 and Cat is worth $2,212")
    for page in (screen, dog, cat):
        expect(page.get_by_role("heading", name="Dog wins!")).to_be_visible()
