"""The views around a game, with eight players and in Russian, whose words are the longest, on every screen."""

from playwright.sync_api import expect

from skill.editions.catalogue import load_edition
from tests.support.browsers import front, tap
from tests.support.home import HOME
from tests.support.host import Host
from tests.support.still_server import StillServer

SIZES = [{"width": width, "height": height} for width, height in ((360, 640), (1366, 650), (768, 1024), (1920, 1080))]
STICKING_OUT = """view => [view, ...view.querySelectorAll("*")]
    .filter(each => each.clientWidth > 1 && each.scrollWidth > each.clientWidth + 1 && !each.matches("input, svg *"))
    .map(each => each.outerHTML.slice(0, 80))"""


def check(page, view, button, sizes=SIZES):
    """Nothing is cut off at the side, and the button that the view is for is in sight."""
    for size in sizes:
        page.set_viewport_size(size)
        expect(view.get_by_role("button", name=button).first).to_be_in_viewport(ratio=0.99)
        assert (size, view.evaluate(STICKING_OUT)) == (size, [])


def test_each_view_fits_and_shows_its_main_button(tmp_path, devices):
    with StillServer(tmp_path) as server:
        host = Host(server, "ru")
        host.post("/harness/setup", server.host_key, edition="classic", guided=False, rules=[])
        for token in load_edition("classic").tokens:
            host.post(f"{HOME}/sit", token=token, name="Дедушка Константин" if token == "cat" else "")
        invitation = server.call("POST", "/harness/door", host.key, {}).json["invitation"]
        phone = devices.open(f"{server.url}/seat#join=home.{invitation}")
        check(phone, front(phone), "Войти в игру", SIZES[:1])
        phone.close()

        screen = devices.open(server.link)
        expect(screen.get_by_role("radio", name="Классика")).to_be_checked()
        check(screen, screen.locator(".lobby"), "Начать игру", SIZES[1:])
        screen.set_viewport_size(SIZES[1])
        for part in (".typing input", ".said"):
            expect(screen.locator(part)).to_be_in_viewport(ratio=0.99)
        tap(screen, "Начать игру", "Журнал")
        check(screen, front(screen), "Вся игра")
        tap(screen, "Закрыть", "Настройки")
        check(screen, front(screen), "Язык")
        tap(screen, "Своё поле")
        expect(screen.get_by_label("Житная улица: цена", exact=True)).to_be_visible()
        check(screen, front(screen), "Сохранить названия")
