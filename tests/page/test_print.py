"""The printable set, and the board and chart that share its drawings, in a real browser."""

import csv
import io
import re
import uuid
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from skill.boards.exporting import export
from skill.editions.catalogue import edition_ids, load_edition
from skill.editions.schema import Street
from skill.language.pack import language_codes, load_language
from skill.language.replies.wording import Wording
from tests.support.browsers import check_accessible
from tests.support.forking import Server

ENGLISH = load_language()
OVERFLOWING = """boxes => boxes.filter(box => {
  const [room, text] = [box, box.firstElementChild].map(each => each.getBoundingClientRect());
  return text.width > room.width + 1 || text.height > room.height + 1;
}).map(box => box.textContent)"""
MISSING_DRAWINGS = """async uses => {
  const sprite = await (await fetch("/static/art.svg")).text();
  return uses.map(use => use.href.baseVal.split("#")[1]).filter(id => !sprite.includes(`id="${id}"`));
}"""
SPACES = """spaces => spaces.map(space => [
  Number(space.style.gridRowStart), Number(space.style.gridColumnStart),
  space.querySelector(".space-title").textContent, space.querySelector(".space-note").textContent,
])"""
DEEDS = """deeds => deeds.map(deed => [
  deed.querySelector("h3").textContent, [...deed.querySelectorAll("dd")].map(amount => amount.textContent),
])"""
SIZES = "boxes => boxes.map(box => parseFloat(getComputedStyle(box).fontSize))"
DRAW_BOARD = """async () => {
  stage.append((window.view = new (await import("/static/js/game/board.js")).BoardView(board)).element);
  for (const frame of [1, 2]) await new Promise(requestAnimationFrame);
}"""
STAGE = """async ([width, height]) => {
  const { call, savedTable } = await import("/static/js/core/api.js");
  window.board = await call(savedTable(), "board");
  window.stage = document.querySelector("main");
  stage.replaceChildren(document.querySelector("h1"));
  stage.firstChild.className = "unseen";
  Object.assign(stage.style, { width: `${width}px`, height: `${height}px` });
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("print")) as server:
        yield server


@pytest.fixture
def page(devices):
    return devices.open("about:blank")


def as_host(server, route, body=None):
    answer = server.call("POST", f"/harness/{route}", server.host_key, body)
    assert answer.status == 200, answer.json


def open_set(page, server, edition, board_file=None):
    as_host(server, "table")
    as_host(server, "setup", {"id": uuid.uuid4().hex, "edition": edition, "guided": True, "rules": []})
    if board_file:
        as_host(server, "board", board_file)
    if not page.url.startswith(server.url):  # the host's page saves the table's key
        with page.expect_response("**/harness/tables/*/opening*"):
            page.goto(server.link)
    page.goto(f"{server.url}/static/print.html")
    expect(page.get_by_role("button")).to_be_visible()


def open_stage(page, server, width, height, style):
    """An empty box of this size, with the classic board's data and the words loaded."""
    open_set(page, server, "classic")
    page.add_style_tag(url=f"/static/css/{style}.css")
    page.evaluate(STAGE, [width, height])


def clockwise(count):
    """The row and column of each space, from the bottom right."""
    last = count // 4 + 1
    row, column = last, last
    for down, right in ((0, -1), (-1, 0), (0, 1), (1, 0)):
        for _ in range(last - 1):
            yield row, column
            row, column = row + down, column + right


def amounts(street, options, money):
    rents = list(street.rents)
    if street.rent_by == "buildings" and options.set_doubles_rent:
        rents.insert(1, 2 * rents[0])
    costs = [street.price, street.house_cost, options.mortgages and street.price // 2]
    per_roll = " × roll" if street.rent_by == "dice" else ""
    return [money(rent) + per_roll for rent in rents] + [money(cost) for cost in costs if cost]


@pytest.mark.parametrize("box", edition_ids())
def test_the_printed_set_matches_the_edition(page, server, box):
    edition = load_edition(box)
    wording = Wording(ENGLISH, edition, {})
    options, label, money = edition.options, wording.label, wording.replies["format.money"].replace("{}", "{:,}").format
    open_set(page, server, box)

    printed = {(row, column): text for row, column, *text in page.locator(".space").evaluate_all(SPACES)}
    assert len(printed) == len(edition.spaces)
    for space, place in zip(edition.spaces, clockwise(len(edition.spaces)), strict=True):
        name, note = printed[place]
        assert name == label(space.id)
        if amount := space.price if isinstance(space, Street) else getattr(space, "amount", 0):
            assert note.endswith(money(amount))

    deeds = [[label(street.id), amounts(street, options, money)] for street in edition.streets.values()]
    assert page.locator(".deed").evaluate_all(DEEDS) == deeds

    markers = max([options.markers or 0, *options.markers_by_players.values()]) * len(edition.tokens)
    pieces = [page.locator(f".piece.{kind}").count() for kind in ("standing", "house", "hotel", "marker")]
    assert pieces == [len(edition.tokens), options.houses, options.hotels, markers]
    assert page.locator("use").evaluate_all(MISSING_DRAWINGS) == []

    sheets = 8 if box == "classic" else 6
    expect(page.get_by_text(f"Print the {sheets} sheets")).to_be_visible()
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == sheets


def test_a_deed_says_what_each_amount_is_for(page, server):
    open_set(page, server, "classic")
    houses = ["With 1 house$200", "With 2 houses$600", "With 3 houses$1,400", "With 4 houses$1,700"]
    rents = ["Rent$50", "With the set$100", *houses, "With a hotel$2,000"]
    costs = ["Price$400", "Each building$200", "Mortgage$200"]
    expect(page.locator(".deed[data-space=boardwalk] dl > div")).to_have_text(rents + costs)
    check_accessible(page)


def test_own_names_stay_text_and_fit_on_paper_even_from_a_phone(page, tmp_path):
    names = ["<i>Sesame & Co", "Grandma's Wonderful Little Seaside Holiday Cottage", "Donaudampfschifffahrtsstrasse"]
    rows = list(csv.reader(io.StringIO(export(load_edition("classic"), ENGLISH))))
    for row, name in zip(rows[1:], names, strict=False):
        row[rows[0].index("name")] = name
    csv.writer(board_file := io.StringIO()).writerows(rows)
    page.set_viewport_size({"width": 360, "height": 740})
    with Server(tmp_path) as server:
        open_set(page, server, "classic", board_file.getvalue().encode())
        for name in names:
            expect(page.get_by_role("heading", name=name)).to_be_visible()
        expect(page.locator(".space[data-space=mediterranean-avenue]")).to_contain_text(names[0])
        assert page.locator("main i").count() == 0
        check_accessible(page)
        page.emulate_media(media="print")
        assert page.locator(".space-title, .deed-name").evaluate_all(OVERFLOWING) == []


@pytest.mark.parametrize("language", language_codes())
def test_every_name_fits_the_screen_and_the_paper_whole_and_legibly(page, tmp_path, language):
    def check(boxes, smallest):
        assert page.locator(boxes).evaluate_all(OVERFLOWING) == []
        expect(page.locator(".breaks")).to_have_count(0)
        assert min(page.locator(boxes).evaluate_all(SIZES)) >= smallest

    with Server(tmp_path, "--language", language) as server:
        for box in edition_ids():
            open_set(page, server, box)
            check(".space-title, .space-note, .deed-name", 10)
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == page.locator(".sheet").count()
            page.add_style_tag(url="/static/css/board.css")
            page.evaluate(STAGE, [800, 640])  # as on a tablet
            page.evaluate(DRAW_BOARD)
            check(".space-title", 9)


def test_a_browser_without_a_table_is_told_what_to_do(page, server):
    page.goto(f"{server.url}/static/print.html")
    expect(page.get_by_role("alert")).to_contain_text("not at a table yet")
    check_accessible(page)


def player(position, name=None, in_jail=False, **properties):
    deeds = {street: {"houses": 0, "hotel": False, "mortgaged": False} | deed for street, deed in properties.items()}
    return {"name": name, "position": position, "in_jail": in_jail, "bankrupt": False, "properties": deeds}


def test_the_board_says_all_that_it_shows_and_follows_the_game(page, server):
    players = {
        "dog": player(39, "<i>Maya", boardwalk={"houses": 3}, **{"short-line": {"mortgaged": True}}),
        "cat": player(10, in_jail=True, **{"park-place": {"hotel": True}}),
        "penguin": player(10),
    }
    pending = {"kind": "auction", "property": "baltic-avenue"}
    state = {"guided": True, "turn": "dog", "pot": 350, "players": players, "pending": pending}
    open_stage(page, server, 700, 600, "board")
    page.evaluate(DRAW_BOARD)
    page.evaluate("state => view.update(state, new Map())", state)
    said = page.get_by_role("list", name="The board").get_by_role("button")
    for index, words in {
        3: "Baltic Avenue, brown, for sale at $60, up for auction",
        10: "Jail, Cat is in Jail, Penguin is just visiting",
        20: "Free Parking, $350 in the pot",
        35: "Short Line, railroad, owned by <i>Maya, mortgaged",
        37: "Park Place, dark blue, owned by Cat, a hotel",
        39: "Boardwalk, dark blue, owned by <i>Maya, 3 houses, <i>Maya (whose turn it is) is here",
    }.items():
        expect(said.nth(index)).to_have_accessible_name(words)
    expect(page.locator("[data-space=boardwalk] .space-houses .icon")).to_have_count(3)
    expect(page.locator(".behind-bars .badge")).to_have_attribute("data-token", "cat")
    check_accessible(page)
    assert page.locator(".space-title").evaluate_all(OVERFLOWING) == []

    for position, motion, animations in ((5, "no-preference", 1), (6, "reduce", 0)):
        page.emulate_media(reduced_motion=motion)
        later = state | {"players": {"dog": player(position)}}
        assert (
            page.evaluate("state => (view.update(state, new Map()), document.getAnimations().length)", later)
            == animations
        )
    expect(said.nth(39)).to_have_accessible_name("Boardwalk, dark blue, for sale at $400")
    expect(page.locator(".badge")).to_have_count(1)
    expect(page.locator("[data-space=oriental-avenue] .badge")).to_be_visible()


@pytest.mark.parametrize("size", [(900, 380), (330, 260)])
def test_the_chart_keeps_eight_equal_players_apart(page, server, size):
    worths = {token: [1500, 2300, 700] for token in load_edition("classic").tokens} | {"dog": [None, -40, 700]}
    open_stage(page, server, *size, "chart")
    draw = (
        "async worths => stage.append((await import('/static/js/game/chart.js')).chart(board, { players: {} }, worths))"
    )
    page.evaluate(draw, worths)
    boxes = [label.bounding_box() for label in page.locator(".chart-labels > div").all()]
    assert len(boxes) == 8
    assert all(upper["y"] + upper["height"] <= lower["y"] for upper, lower in pairwise(boxes))
    expect(page.locator(".chart-axis > span")).to_have_text([re.compile(r"\$(0|[\d,]*[05]00)$")] * 7)
    expect(page.get_by_role("listitem").filter(has_text="Dog")).to_contain_text("ended at $700")
    check_accessible(page)
