"""The editions that ship with the banker, and the house rules that change them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from skill.editions.schema import Data, Edition

DEFAULT_EDITION = "voice-banking"
LARGEST_AMOUNT = 1_000_000
FOLDER = Path(__file__).parent


class BadChoice(ValueError):
    """A game cannot be set up as asked. The message says why."""


class HouseRule(Data, frozen=True):
    option: str
    takes_amount: bool = False


def edition_ids() -> list[str]:
    return sorted(path.stem for path in (FOLDER / "boxes").glob("*.toml"))


def load_edition(edition_id: str = DEFAULT_EDITION, house_rules: Sequence[str] = ()) -> Edition:
    edition = _box(edition_id)
    for rule in house_rules:
        edition = _with_house_rule(edition, rule)
    return edition


@cache
def _box(edition_id: str) -> Edition:
    if edition_id not in edition_ids():
        raise BadChoice(f"There is no edition {edition_id!r}. Choose from: {', '.join(edition_ids())}.")
    return msgspec.toml.decode((FOLDER / "boxes" / f"{edition_id}.toml").read_bytes(), type=Edition)


@cache
def _house_rules() -> dict[str, HouseRule]:
    return msgspec.toml.decode((FOLDER / "house_rules.toml").read_bytes(), type=dict[str, HouseRule])


def _with_house_rule(edition: Edition, written: str) -> Edition:
    name, equals, amount = (part.strip() for part in written.lower().partition("="))
    rule = _house_rules().get(name)
    if rule is None:
        raise BadChoice(f"There is no house rule {name!r}. Choose from: {', '.join(_house_rules())}.")
    if equals and not rule.takes_amount:
        raise BadChoice(f"The house rule {name} takes no amount.")
    value = _amount(name, amount) if rule.takes_amount else True
    return replace(
        edition,
        options=replace(edition.options, **{rule.option: value}),
        house_rules=(*edition.house_rules, f"{name}={value}" if equals else name),
    )


def _amount(name: str, written: str) -> int:
    digits = written.removeprefix("$").replace(",", "")
    if not (digits.isdecimal() and len(digits) < 10 and 1 <= int(digits) <= LARGEST_AMOUNT):
        raise BadChoice(f"The house rule {name} needs an amount from 1 to {LARGEST_AMOUNT}: {name}=2000.")
    return int(digits)
