"""A whole game of each kind of box, played by touching the board in a real browser. One has the real firmware too."""

from collections import Counter

from playwright.sync_api import expect

from tests.support.browsers import check_accessible, front, has_cash, invitation, tap, touch
from tests.support.firmware import Buttons
from tests.support.forking import Server
from tests.support.host import Host
from tests.support.still_server import StillServer

AT_HOME = ("--address", "127.0.0.2")
LAPTOP = {"width": 1366, "height": 650}


def has_won(name, *pages):
    for page in pages:
        expect(page.get_by_role("heading", name=f"{name} wins!")).to_be_visible()


def space(page, words):
    return page.locator(".ring").get_by_role("button", name=words)


def test_voice_banking_with_a_screen_three_phones_and_a_button(devices, tmp_path):
    data = tmp_path / "data"
    with Server(data, *AT_HOME) as server:
        screen = devices.open(server.link, LAPTOP)
        link = invitation(screen)
        maya, sam, nana = phones = [devices.phone(link, *who) for who in (("Dog", "<i>Maya"), ("Cat", "Sam"), ("Racecar", "Nana"))]  # fmt: skip
        tap(screen, "Settings", "Phones and buttons", "Connect a button", "Seat 4")
        code = front(screen).locator(".code").inner_text()
        tap(screen, "Close")
        tap(screen, "Close")
        with Buttons(server, code, tmp_path) as board:
            assert board.press(4) == "done"
            expect(maya.get_by_role("button", name="Pass GO")).to_be_visible()
            touch(maya, "boardwalk", "Buy −$400")
            touch(screen, "oriental-avenue", "T-Rex")
            has_cash(screen, dog=1100, t_rex=1400)

            touch(nana, "park-place", "Auction")
            tap(sam, "Bid $50")
            expect(screen.get_by_role("region", name="Auction")).to_contain_text("Sam leads")
            assert board.press(4) == "done"
            tap(maya, "Bid $150")
            for page in (screen, *phones):
                expect(page.get_by_role("region", name="Auction")).to_contain_text("Park Place$150<i>Maya leads")
                expect(page.get_by_role("timer")).to_be_visible()
            has_cash(sam, dog=950)

            touch(sam, "baltic-avenue", "Buy")
            touch(sam, "illinois-avenue", "Buy")
            touch(sam, "trade", "Swap a street")
            touch(sam, "illinois-avenue")
            touch(sam, "oriental-avenue", "Do it, for $100")
            expect(space(screen, "Oriental Avenue, light blue, owned by Sam")).to_be_visible()
            tap(screen, "Undo")
            has_cash(sam, cat=1200)

            server.process.kill()
            server.process.wait()
            for page in (screen, *phones):
                expect(page.get_by_role("alert")).to_contain_text("Offline")
            with Server(data, *AT_HOME, port=server.port):
                touch(maya, "boardwalk", "Hotel −$400")
                expect(space(screen, "Boardwalk, dark blue, owned by <i>Maya, a hotel")).to_be_visible()
                touch(sam, "boardwalk", "Pay <i>Maya −$1,600")
                expect(screen.locator("[data-player=cat]")).to_contain_text("Owes $400")
                check_accessible(sam)
                touch(sam, "baltic-avenue", "Give up")
                expect(space(maya, "Baltic Avenue, brown, owned by <i>Maya")).to_be_visible()
                assert board.press(4) == "answered"
                touch(nana, "boardwalk", "Pay")
                has_won("<i>Maya", screen, nana)
                for page in (screen, nana):
                    expect(page.locator(".chart")).to_contain_text("T-Rex")
                    check_accessible(page)

    assert [phone.evaluate("spoken") for phone in phones] == [[], [], []]
    assert set(Counter(screen.evaluate("spoken")).values()) == {1}


def test_junior_on_the_shared_screen_alone(devices, tmp_path):
    with StillServer(tmp_path) as server:
        host = Host(server).start("junior-2013", {"ship": "", "cat": ""}, "starting-cash=10")
        screen = host.screen(devices, LAPTOP)

        def land(player, place, move):
            touch(screen, place)
            front(screen).get_by_role("group", name=move).get_by_role("button", name=player).click()

        land("Ship", "boardwalk", "Buy −5")
        land("Cat", "zoo", "Buy −4")
        land("Ship", "park-place", "Buy −5")
        touch(screen, "boardwalk", "Cat: Pay Ship −10")
        expect(screen.locator("[data-mark=lit]")).to_have_attribute("data-space", "zoo")
        touch(screen, "zoo", "Cat: Sell +4")
        land("Cat", "go", "Collect +2")
        has_cash(screen, ship=10, cat=2)
        touch(screen, "park-place", "Cat: Pay Ship")
        has_won("Ship", screen)
        tap(screen, "Play again")
        expect(screen.locator(".winner")).to_be_hidden()


def test_classic_on_a_small_phone_and_the_shared_screen(devices, tmp_path):
    with StillServer(tmp_path) as server:
        host = Host(server).start("classic", {"dog": "", "cat": ""}, "starting-cash=600", phones=["dog"])
        screen, phone = host.screen(devices, LAPTOP), host.phone(devices, "dog", {"width": 360, "height": 640})
        touch(screen, "boardwalk", "Cat")
        touch(phone, "baltic-avenue", "Buy −$60")
        touch(screen, "mediterranean-avenue", "Cat")
        touch(phone, "park-place", "Buy −$350")

        touch(phone, "mediterranean-avenue", "Trade")
        touch(phone, "park-place")
        phone.get_by_label("Cash that you get").fill("10")
        touch(phone, "luxury-tax")
        expect(front(phone)).to_contain_text("Luxury Tax cannot be traded")
        check_accessible(phone)
        tap(phone, "Make the offer")
        tap(screen, "Accept −$10")
        has_cash(phone, dog=200, cat=130)

        touch(phone, "baltic-avenue", "House −$50")
        touch(screen, "go", "Cat")
        touch(screen, "boardwalk", "House −$200")
        touch(screen, "baltic-avenue", "Pay Dog −$20")
        touch(screen, "baltic-avenue")
        expect(front(screen)).to_contain_text("DogRent earned: $20")
        expect(front(screen).locator("[aria-current]")).to_have_text("With 1 house$20")
        check_accessible(screen)
        touch(phone, "luxury-tax", "Pay −$100")
        has_cash(phone, dog=70, cat=110)

        touch(phone, "boardwalk", "Pay Cat −$200")
        expect(space(phone, "can be chosen")).to_have_count(1)
        touch(phone, "baltic-avenue", "Sell a building +$25")
        tap(phone, "Declare bankruptcy")
        assert phone.evaluate("scrollY") == 0
        tap(phone, "Yes")
        has_won("Cat", screen, phone)
        for page in (screen, phone):
            expect(page.get_by_role("button", name="Play again")).to_be_in_viewport(ratio=1)
