"""A table in another language, on its pages and through the routes that they use."""

import re

import pytest
from babel import Locale
from playwright.sync_api import expect

from skill.language.pack import language_codes, load_language
from tests.support.browsers import PHONE, check_accessible, front, hears, tap, touch
from tests.support.forking import Server
from tests.support.host import Host

# Russian writes these in Latin letters too.
NAMES = r"QR|Wi-Fi|HTTPS|USB|CSV|iPhone|iPad|Chrome|Firefox|https?://\S+"
# A language's own name is marked with `lang`, and a command to type is in `pre`.
ALL_WORDS = """() => {
  const shown = [...document.querySelectorAll("title, body *:not(#too-old, noscript, script, pre, [lang])")];
  const texts = shown.flatMap(each => [...each.childNodes].filter(node => node.nodeType === 3).map(node => node.data));
  const labels = shown.flatMap(each => ["aria-label", "title", "placeholder", "alt"].map(name => each.getAttribute(name)));
  return [...texts, ...labels, ...window.spoken].join(" ");
}"""


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, "--address", "127.0.0.2") as running:
        yield running


def check_russian(*pages):
    for page in pages:
        assert re.findall("[A-Za-z]+", re.sub(NAMES, "", page.evaluate(ALL_WORDS))) == []
        assert page.evaluate("document.documentElement.lang") == "ru-RU"
        check_accessible(page)


def type_in(page, words, reply):
    page.locator(".typing input").fill(words)
    page.keyboard.press("Enter")
    hears(page, reply)


def test_a_russian_family_sees_no_english_from_the_first_page_to_the_last(server, devices):
    stranger = devices.open(server.url, PHONE, locale="ru")
    stranger.get_by_label("Код").fill("1234 5678")
    tap(stranger, "Войти")
    expect(stranger.locator("form")).to_contain_text("не подходят")
    check_russian(stranger)

    screen = devices.open(server.link, locale="ru")
    screen.get_by_text("Домашние правила").click()
    screen.get_by_label("Стартовый капитал").fill("0")
    screen.keyboard.press("Tab")
    expect(screen.get_by_text("нужно целое число от 1")).to_be_visible()
    tap(screen, "Подключить телефоны")
    phone = devices.open(screen.get_by_role("link", name="QR").get_attribute("href"), PHONE, locale="en-US")
    phone.get_by_role("radio", name="Тираннозавр").check()
    check_russian(screen, phone)
    tap(phone, "Войти в игру")
    tap(screen, "Барсик", "Добавить игрока")
    hears(screen, "Барсик")
    tap(phone, "Начать игру")
    touch(phone, "baltic-avenue")
    expect(phone.get_by_role("button", name="Купить")).to_be_visible()
    check_russian(phone)
    tap(phone, "Купить")
    hears(screen, "покупает Нагатинскую улицу")
    type_in(screen, "барсик: заплатить ренту за Нагатинскую", "Барсик платит")
    expect(screen.get_by_role("list", name="Ход игры").get_by_role("listitem").first).to_contain_text("Барсик платит")
    check_russian(screen, phone)

    tap(screen, "Настройки", "Своё поле")
    screen.get_by_label("Житная улица: цена", exact=True).fill("много")
    tap(screen, "Сохранить")
    expect(front(screen)).to_contain_text("Строка 1: в столбце „цена“")
    screen.locator("[type=file]").set_input_files({"name": "поле.csv", "mimeType": "text/csv", "buffer": b"PK\x03\x04"})
    expect(front(screen)).to_contain_text("Сохраните файл как CSV")
    check_russian(screen)
    tap(screen, "Закрыть", "Не сохранять", "Настройки", "Телефоны и кнопки", "Подключить кнопку", "Место 1")
    expect(front(screen)).to_contain_text("make button")
    check_russian(screen)
    tap(screen, "Закрыть", "Закрыть")

    type_in(screen, "закончить игру", "?")
    tap(phone, "Да")
    expect(screen.locator(".chart-labels")).to_be_visible()
    check_russian(screen, phone)
    screen.goto(f"{server.url}/static/print.html")
    expect(screen.get_by_role("button", name="Напечатать")).to_be_visible()
    check_russian(screen)


def test_the_host_changes_the_language_and_every_page_follows(server, devices):
    screen = devices.open(server.link)
    tap(screen, "Let phones in")
    phone = devices.phone(screen.get_by_role("link", name="QR").get_attribute("href"), "Dog", "Майя")
    tap(screen, "Русский")
    expect(phone.get_by_role("button", name="Моя кнопка")).to_be_visible()
    expect(screen.get_by_role("button", name="Майя В игре")).to_be_visible()
    assert "is in" not in screen.evaluate(ALL_WORDS)
    tap(screen, "Настройки", "Язык", "English (UK)")
    expect(phone.locator(".purse")).to_contain_text("Майя£1,500")


def test_while_speech_is_being_set_up_the_page_does_not_call_it_off(server, devices):
    page = devices.open(server.link, locale="ru")
    expect(page.get_by_role("button", name="Голос выключен")).to_be_visible()
    status = {"hears": False, "speaks": False, "lacks": ["extra"], "step": "installing", "done": 0, "total": 0, "problem": ""}  # fmt: skip
    page.route("**/senses", lambda route: route.fulfill(json=status))  # a real installation would change the tests' own
    expect(page.get_by_role("button", name="Голос настраивается")).to_be_visible()
    status |= {"step": "failed", "problem": "Cannot install the speech libraries."}
    expect(page.locator(".speech-settings")).to_contain_text("make install")
    check_russian(page)


def test_a_door_that_stays_shut_says_why_in_russian(tmp_path, devices):
    with Server(tmp_path, "--unsigned-alexa", "--language", "ru") as server:
        page = devices.open(server.link)
        tap(page, "Подключить телефоны")
        expect(page.locator(".invitation")).to_contain_text("неподписанные запросы")


@pytest.mark.parametrize(
    ("asked", "given"),
    [("ru", "ru-RU"), ("uk-UA,ru;q=0.8,en;q=0.5", "ru-RU"), ("en-US,ru;q=0.9", "en-US"), ("en-GB", "en-GB"), ("de, *", "en-US"), ("", "en-US")],
)  # fmt: skip
def test_a_new_table_takes_the_first_of_the_browsers_languages_that_it_can(server, asked, given):
    assert Host(server, asked).get("board")["language"] == given
    assert Host(server, "ru,en-GB").get("board")["language"] == given


def test_another_language_keeps_the_game_and_own_names_and_undo_passes_back_through_it(server):
    host = Host(server)
    for words in ("start with dog and cat", "rename Baltic to Sesame Street", "yes", "dog buys Sesame Street"):
        state = host.say(words)["state"]
    assert host.say("pass go")["outcome"] == "asked"
    changed = host.choose("ru-RU").json
    assert (changed["outcome"], changed["state"]) == ("done", state)
    assert "покупает" in host.get("books")["rows"][0]["text"]
    assert [space["name"] for space in host.get("board")["spaces"] if space.get("colour") == "brown"] == ["Житная улица", "Sesame Street"]  # fmt: skip
    assert host.choose("ru-RU").json["version"] == changed["version"]
    assert host.say("отменить ход")["speech"] == "The table's language is now English (US)."
    assert host.say("undo")["speech"].startswith("Undone: Dog's purchase of Sesame Street")


def test_the_language_waits_for_an_auction_and_is_only_the_hosts_to_change(server):
    host = Host(server)
    assert host.choose("xx").status == 400
    assert server.call("POST", "/harness/language", host.key, {"id": "1", "language": "ru-RU"}).status == 401
    host.say("start with dog and cat")
    host.say("auction off Baltic")
    assert (host.choose("ru-RU").json["outcome"], host.get("board")["language"]) == ("refused", "en-US")


def test_serve_changes_the_language_of_a_kept_game_only_when_told_to(tmp_path):
    for options, language in [(["--language", "en-gb"], "en-GB"), (["--language", "ru"], "ru-RU"), ([], "ru-RU")]:
        with Server(tmp_path, *options) as server:
            host = Host(server, "en-US")
            if language == "en-GB":
                host.say("start with dog and cat")
            assert (host.get("board")["language"], host.get("panel")["reply"]["state"]["started"]) == (language, True)


@pytest.mark.parametrize("code", language_codes())
def test_the_pages_words_have_every_plural_form_and_only_placeholders_that_are_filled(code):
    forms = {"other", *Locale.parse(code, sep="-").plural_form.tags}
    english, words = load_language().page, load_language(code).page
    for key, template in english.items():
        stem = key.removesuffix(".other")
        if not key.endswith(".one"):
            for own in [key] if stem == key else [f"{stem}.{form}" for form in forms]:
                assert set(re.findall(r"{\w+}", words[own])) <= {"{count}" * (stem != key), *re.findall(r"{\w+}", template)}, own  # fmt: skip
