"""A new table and its first game."""

import secrets

from skill.banker.requests import Setup
from skill.editions.catalogue import BadChoice, load_edition
from skill.editions.house_rules import with_house_rules
from skill.editions.schema import Edition
from skill.language.pack import load_language
from skill.language.replies import narration
from skill.language.replies.wording import Wording
from skill.ledger.formats import FORMAT, Head, Story, Talk, Tally
from skill.play import flow
from skill.rules import seating
from skill.rules.bank import Bank
from skill.rules.setup import ask_first


def found(setup: Setup, now: int = 0) -> tuple[Head, Edition]:
    """Build a new table's head. Seating that comes with the set-up is no transaction, so undo stops short of it."""
    edition = with_house_rules(setup.board or load_edition(setup.edition), setup.rules)
    language = load_language(setup.language)
    seed = secrets.token_hex(16) if setup.seed is None else str(setup.seed)
    bank = Bank(edition, seating.empty_game(edition, seed, setup.guided))
    if setup.ask:
        ask_first(bank)
    if setup.players or setup.computers:
        players = _tokens(edition, setup)
        seating.seat_and_start(bank, players, _computers(setup, players))
        flow.run_on(bank)
    wording = Wording(language, edition, {}, setup.guided, setup.brief)
    said = [
        *narration.announce(bank.events, wording),
        wording.say("setup.note") if bank.events and not setup.board else "",
    ]
    talk = Talk(last_said=" ".join(said).strip(), started_at=now)
    return Head(FORMAT, language.code, bank.game, talk=talk, tally=Tally(story=Story()), brief=setup.brief), edition


def _computers(setup: Setup, players: list[str]) -> list[str]:
    computers = [token.strip().lower() for token in setup.computers]
    if computers and not setup.guided:
        raise BadChoice("A computer player needs guided play.")
    if not set(computers) < set(players):
        raise BadChoice("The computer players must be among the players, with at least one person.")
    return computers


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
