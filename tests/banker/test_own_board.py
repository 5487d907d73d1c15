"""A family's own names and amounts, by voice and by spreadsheet."""

import csv
import io

import pytest

from skill.boards.board_file import read_board
from skill.boards.exporting import export
from skill.boards.faults import BadBoard
from skill.editions.catalogue import edition_ids, load_edition
from skill.language.pack import load_language
from testkit.alexa import Speaker, intent, resolved
from testkit.table import Table
from tests.support.tools import banker, json_lines

ENGLISH = load_language()
CHANGES = {"baltic-avenue": {"name": "Café Müller, Ltd", "price": "1400"}, "boardwalk": {"name": "=Bikini Bottom"}}


def rows(changes=CHANGES, edition="classic"):
    table = list(csv.DictReader(io.StringIO(export(load_edition(edition), ENGLISH))))
    return [list(table[0]), *(list((row | changes.get(row["id"], {})).values()) for row in table)]


def saved(table, encoding="utf-8", **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(table)
    return out.getvalue().encode(encoding)


def board(changes):
    return read_board(saved(rows(changes)), ENGLISH)


def test_a_correction_by_voice_is_confirmed_applied_at_once_and_kept_for_later_games():
    table = Table()
    table.talk("""
        Baltic costs eighty
        < asked: Baltic Avenue costs $80. Shall I correct the board?
        no
        how much is Baltic
        < $60
        Baltic costs eighty
        yes
        rename Baltic to Sesame Street
        yes
        dog: buy Sesame
        < Dog buys Sesame Street for $80
        cat: pay rent on sesame st
        < $80 rent
        cat: buy Baltic
        < refused: isn't on this board
        let's play classic
        yes
        how much is Baltic
        < $60
        let's play Voice Banking
        how much is Sesame Street
        < $80
        forget our corrections
        yes
        how much is Baltic
        < $60
        undo
        Oriental is called sesame street
        < refused: already called
    """)


def test_rents_and_house_costs_can_be_corrected():
    table = Table(edition="classic").own("dog", "Baltic", "Mediterranean", "Reading", "Short Line")
    for words in ("rent on Baltic with two houses is 77", "a house on Baltic costs 10", "the rent on Reading is 30"):
        table.talk(f"{words}\nyes\n< done")
    table.talk(
        "dog: build 4 houses on the browns\n< for $120\ncat: pay rent on Baltic\n< $77\ncat: pay rent on Reading\n< $60"
    )


def test_a_game_is_set_up_with_a_word_on_whose_amounts_these_are():
    assert "may differ from your deeds" in Table().session.greeting()


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("The Krusty Krab", "crusty crab"),
        ("The Krusty Krab", "krab"),
        ("5th Avenue", "fifth ave"),
        ("Platform 9", "platform nine"),
        ("Bora Bora", "Bora Bora"),
        ("No Man's Land", "no mans land"),
        ("Hogwarts School of Witchcraft and Wizardry", "Hogwarts"),
        ("Улица Арбат", "арбат"),
    ],
)
def test_new_names_are_understood_at_once(name, said):
    table = Table(board=board({"baltic-avenue": {"name": name}}).edition)
    if table.say(f"dog: buy {said}").outcome == "asked":
        table.say("yes")
    assert table.streets("dog") == ["baltic-avenue"]


def test_new_names_are_understood_on_alexa_whatever_her_model_makes_of_them():
    speaker = Speaker(board=board({"baltic-avenue": {"name": "Park Güell & Co"}}).edition)
    assert (
        "buys Park Güell & Co"
        in speaker.send(intent("Buy", player="dog", property=resolved("park guell and co", "park-place"))).speech
    )
    assert "Dog owns Park Güell" in speaker.send(intent("WhoOwns", property=resolved("guell"))).speech


@pytest.mark.parametrize("edition", edition_ids())
def test_an_exported_board_reads_back_as_the_box(edition):
    assert read_board(saved(rows({}, edition)), ENGLISH)[:2] == (load_edition(edition), [])


@pytest.mark.parametrize(
    "data",
    [
        saved(rows(), delimiter=";"),
        saved(rows(), "utf-16", delimiter="\t"),
        saved(rows(), "utf-16-le"),
        saved(rows(), "utf-8-sig", quoting=csv.QUOTE_ALL),
        saved(rows(), "cp1252", lineterminator="\r"),
        b"sep=;\r\n" + saved(rows(), delimiter=";"),
        saved([["Our board", ""], [], [cell.upper().replace("_", " ") for cell in rows()[0]], *rows()[1:]]),
        saved([[*reversed(row), "notes"] for row in rows()]),
        saved([rows()[0], *(line for row in reversed(rows()[1:]) for line in (row, [""] * len(row)))]),
        saved([[f" {cell} " for cell in row[:3]] for row in rows()]),
    ],
    ids=range(10),
)
def test_the_file_as_spreadsheets_save_it_gives_the_same_board(data):
    assert read_board(data, ENGLISH)[:2] == board(CHANGES)[:2]


def test_a_cyrillic_code_page_is_told_from_a_western_one():
    table = rows({"baltic-avenue": {"name": "Нагатинская улица"}})
    assert read_board(saved(table, "cp1251"), ENGLISH).edition.names == {"baltic-avenue": "Нагатинская улица"}


@pytest.mark.parametrize(
    "cell",
    [
        "$1,400",
        "1 400",
        "1\u00a0400 €",
        "1.400",
        "1,400.00",
        "1.400,00",
        "1400.0",
        "£ 1400",
        "M1400",
        "1.40E+03",
        "1'400",
        "1.4k",
        "1 400 руб.",
        "EUR 1.400,-",
    ],
)
def test_an_amount_as_people_write_it(cell):
    assert board({"boardwalk": {"price": cell}}).edition.streets["boardwalk"].price == 1400


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        *(
            ({"price": cell}, "price")
            for cell in ("", "lots", "60.5", "-60", "(60)", "0", "1,40", "1.4M", "10%", "9" * 5000)
        ),
        *(({"price": cell}, "price") for cell in ("14O", "1OO", "l20", ".50", "2 Mio", "0.500", "60 or 80", "1.2345K")),
        ({"rent_hotel": "n/a"}, "rent_hotel"),
        ({"name": ""}, "name is empty"),
        ({"name": "?!"}, "cannot be said"),
        ({"name": "x" * 61}, "longer than"),
        ({"name": "mediterranean  AVENUE"}, "also the name"),
        ({"id": "baltic"}, "no deed with the id 'baltic'"),
        ({"id": "mediterranean-avenue"}, "also in row 2"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_names_its_row_and_cause(change, cause):
    with pytest.raises(BadBoard, match=f"^Row 3: .*{cause}"):
        board({"baltic-avenue": change})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"PK\x03\x04", "cannot be opened as a spreadsheet"),
        (b"street,cost\nOurs,60\nYours,80", "has 2 rows"),
        (saved(rows()[:-1]), "no row for boardwalk"),
        (saved(rows()).replace(b",1400,", b",1,400,"), "Row 3: its cells do not line up"),
        (saved(rows()) + b"\n" * 1024 * 1024, "larger than 1 MB"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_board_says_why(data, cause):
    with pytest.raises(BadBoard, match=cause):
        read_board(data, ENGLISH)


def test_export_check_and_play_from_the_command_line(tmp_path):
    file = tmp_path / "board.csv"
    assert banker("board", "export", "classic").stdout.encode() == saved(rows({}), lineterminator="\n")
    file.write_bytes(saved(rows(CHANGES | {"park-place": {"name": "Bikini Button"}}), "cp1252", delimiter=";"))
    checked = banker("board", "check", file)
    assert (checked.returncode, checked.stderr.count("sound alike")) == (0, 1)
    assert "boardwalk,'=Bikini Bottom,400," in checked.stdout
    file.write_text(checked.stdout, "utf-8")
    assert banker("board", "check", file).stdout == checked.stdout
    (reply,) = json_lines(
        banker("play", "--board", file, "--players", "dog,cat", "--json", stdin="dog: buy Muller").stdout
    )
    assert reply["speech"] == "Dog buys Café Müller, Ltd for $1,400. Dog has $100 left."
    assert banker("play", "--board", file, "--edition", "junior-2013").returncode == 2
    file.write_bytes(saved(rows({"baltic-avenue": {"price": "x"}, "boardwalk": {"name": ""}})))
    faulty = banker("board", "check", file)
    assert (faulty.returncode, faulty.stdout, faulty.stderr.count("\n")) == (1, "", 2)


def test_a_street_named_with_one_of_the_games_own_words_gets_a_longer_name_and_a_warning():
    read = board({"baltic-avenue": {"name": "Bank"}})
    assert read.edition.names == {"baltic-avenue": "Bank Street"}
    assert ["Bank Street" in warning for warning in read.warnings] == [True]
