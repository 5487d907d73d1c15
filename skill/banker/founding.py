"""A new table and its first game."""

import secrets

from skill.banker.requests import Setup
from skill.editions.catalogue import BadChoice, load_edition
from skill.editions.schema import Edition
from skill.language import narration
from skill.language.pack import load_language
from skill.language.wording import Wording
from skill.ledger.formats import FORMAT, Head, Talk
from skill.rules import seating
from skill.rules.bank import Bank


def found(setup: Setup) -> tuple[Head, Edition]:
    """Seating that comes with the set-up is no transaction: undo stops short of it."""
    edition = load_edition(setup.edition, setup.rules)
    language = load_language(setup.language)
    seed = secrets.token_hex(16) if setup.seed is None else str(setup.seed)
    bank = Bank(edition, seating.empty_game(edition, edition.key, seed))
    if setup.players:
        seating.seat_and_start(bank, _tokens(edition, setup))
    said = " ".join(narration.announce(bank.events, Wording(language, {})))
    return Head(FORMAT, language.code, bank.game, talk=Talk(last_said=said)), edition


def _tokens(edition: Edition, setup: Setup) -> list[str]:
    tokens = [player.strip().lower() for player in setup.players]
    for token in tokens:
        if token not in edition.tokens:
            raise BadChoice(f"There is no token {token[:40]!r}. Choose from: {', '.join(edition.tokens)}.")
        if tokens.count(token) > 1:
            raise BadChoice(f"The token {token} is named twice. Each player needs their own.")
    if len(tokens) < edition.options.fewest_players:
        raise BadChoice(f"A game needs at least {edition.options.fewest_players} players.")
    return tokens
