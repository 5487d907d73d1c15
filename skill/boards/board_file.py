"""A board as a table of deeds, one a row."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from skill.boards import naming
from skill.boards.sheets import BadBoard, Row, read_amount, read_rows, write_rows
from skill.editions.amending import amended, amounts_of, renamed
from skill.editions.catalogue import edition_ids, load_edition
from skill.editions.schema import LARGEST_AMOUNT, Edition
from skill.language.pack import Language
from skill.language.wording import Wording

REQUIRED = ("id", "name", "price")
MOST_FAULTS = 20
NAME_FAULTS = {
    "no_words": "cannot be said as a name",
    "long_name": f"is longer than {naming.LONGEST} characters or {naming.MOST_WORDS} words",
    "name_taken": "is also the name in an earlier row",
}


class Board(NamedTuple):
    edition: Edition
    warnings: list[str]


def deeds_of(edition: Edition, language: Language) -> list[dict[str, str]]:
    wording = Wording(language, edition, {})
    return [
        {"id": street.id, "name": wording.label(street.id)}
        | {column: str(amount) for column, amount in amounts_of(edition, street).items()}
        for street in edition.streets.values()
    ]


def export(edition: Edition, language: Language) -> str:
    """The edition comes last, so that a stray comma, which shifts the cells after it, cannot go unseen."""
    deeds = [
        deed | {"colour": edition.streets[deed["id"]].colour, "edition": edition.id}
        for deed in deeds_of(edition, language)
    ]
    header = max((list(deed) for deed in deeds), key=len)
    return write_rows(header, ([deed.get(column, "") for column in header] for deed in deeds))


def read_board(data: bytes, language: Language, expected: str | None = None) -> Board:
    # A row with neither a name nor a price is a note.
    rows = [row for row in read_rows(data, REQUIRED) if row.cells.get("name") or row.cells.get("price")]
    if not rows:
        raise BadBoard("The file has its columns, but no deeds under them.")
    return board_from(rows, _edition_of(rows, expected), language)


def board_from(rows: Iterable[Row], box: Edition, language: Language) -> Board:
    """Raises `BadBoard` with every fault. A column or an amount that is left out keeps the box's value."""
    edition, faults = box, []
    names: dict[str, str] = {}
    numbers: dict[str, int] = {}
    for row in rows:
        street = row.cells.get("id", "").lower()
        try:
            _check_row(row, street, box, numbers)
            numbers[street] = row.number
            edition = amended(edition, street, _amounts(row, amounts_of(box, box.streets[street])))
            names[street] = _name(row, names.values(), language)
        except BadBoard as fault:
            faults.append(f"Row {row.number}: {fault}")
    if not faults and (missing := [street for street in box.streets if street not in numbers]):
        faults.append(f"There is no row for {', '.join(missing)}. Every deed needs one.")
    if faults:
        raise BadBoard(*faults[:MOST_FAULTS])
    usual = Wording(language, box, {})
    for street, name in names.items():
        edition = renamed(edition, street, None if name == usual.label(street) else name)
    warnings = [
        f"Rows {numbers[one]} and {numbers[other]}: {names[one]!r} and {names[other]!r} sound alike,"
        " so the banker may have to ask which."
        for one, other in naming.sound_alikes(names, language)
        if one in edition.names or other in edition.names
    ]
    return Board(edition, warnings)


def _edition_of(rows: list[Row], expected: str | None) -> Edition:
    """The one that most rows name, or else the one whose deeds they are."""
    named = Counter(row.cells.get("edition", "").lower() for row in rows)
    ids = {row.cells.get("id", "").lower() for row in rows}
    known = sorted(
        edition_ids(), key=lambda each: (-named[each], len(ids ^ load_edition(each).streets.keys()), each != expected)
    )
    if expected not in (None, known[0]):
        raise BadBoard(f"This board is for {known[0]}, and not for {expected}.")
    return load_edition(known[0])


def _check_row(row: Row, street: str, box: Edition, numbers: Mapping[str, int]) -> None:
    edition = row.cells.get("edition", "").lower()
    if row.overflow or edition in box.colours:
        raise BadBoard("its cells do not line up with the columns. A name or an amount with a comma needs quotes.")
    if edition not in ("", box.id):
        raise BadBoard(f"its edition is {edition[:40]!r}, but the board is for {box.id}.")
    if street not in box.streets:
        raise BadBoard(f"{box.id} has no deed with the id {street[:60]!r}. Change names and amounts, but not ids.")
    if street in numbers:
        raise BadBoard(f"the id {street} is also in row {numbers[street]}.")


def _amounts(row: Row, usual: Mapping[str, int]) -> dict[str, int]:
    amounts = {}
    for column in usual:
        cell = row.cells.get(column, "")
        if cell or column in REQUIRED:
            amount = read_amount(cell)
            if amount is None or not 0 < amount <= LARGEST_AMOUNT:
                raise BadBoard(f"the {column} {cell[:40]!r} is not a whole amount from 1 to {LARGEST_AMOUNT:,}.")
            amounts[column] = amount
    return amounts


def _name(row: Row, earlier: Iterable[str], language: Language) -> str:
    name = row.cells.get("name", "")
    if fault := naming.name_fault(name, earlier, language):
        raise BadBoard(f"the name {name[:80]!r} {NAME_FAULTS[fault]}." if name else "the name is empty.")
    return name
