"""The page, and the private routes that only it uses."""

import hmac

import msgspec
from flask import Blueprint, Response, current_app

from skill.banker.banker import HOME_TABLE, Banker, Sight
from skill.banker.requests import Amend, Arrange, BadRequest, Request, Setup
from skill.boards.board_file import Board, board_from, deeds_of, export, read_board
from skill.boards.sheets import LARGEST_FILE, row_of
from skill.channels.alexa.simulator import simulate
from skill.channels.alexa.skill import AlexaSkill, Delivery
from skill.channels.web.bodies import Body, RequestId, Word, Words
from skill.channels.web.edge import bearer, body, json_response, raw_body, require_host
from skill.editions.catalogue import load_edition
from skill.editions.house_rules import house_rules
from skill.language.narration import describe_rule


class AlexaWords(Words):
    new_session: bool = True


class Arrangement(Body):
    id: RequestId
    edition: Word
    guided: bool
    rules: list[Word]


class Deeds(Body):
    deeds: list[dict[str, str]]


def harness(banker: Banker, host_key: str) -> Blueprint:
    routes = Blueprint("harness", __name__)
    skill = AlexaSkill(banker)
    # Derived, so that every visit gets the same key and none has to be stored in the clear.
    home_key = hmac.new(host_key.encode(), HOME_TABLE.encode(), "sha256").hexdigest()

    @routes.get("/")
    def page() -> Response:
        return current_app.send_static_file("index.html")

    @routes.post("/harness/table")
    def open_home() -> Response:
        require_host(host_key)
        banker.open_table(HOME_TABLE, Setup(), home_key)
        return json_response({"id": HOME_TABLE, "key": home_key, **_describe(banker.look(HOME_TABLE))})

    @routes.get("/harness/table")
    def watch_home() -> Response:
        sight = banker.look(HOME_TABLE, bearer())
        return json_response({"reply": sight.reply, "last_said": sight.last_said, "board": sight.edition.key})

    @routes.post("/harness/setup")
    def arrange() -> Response:
        require_host(host_key)
        chosen = body(Arrangement)
        choice = Arrange(chosen.edition, chosen.guided, tuple(chosen.rules))
        return json_response(banker.handle(HOME_TABLE, Request(chosen.id, choice)))

    @routes.get("/harness/board")
    def download_board() -> Response:
        require_host(host_key)
        sight = banker.look(HOME_TABLE)
        # With the byte order mark, Excel reads it as UTF-8.
        return Response(export(sight.edition, sight.wording.language).encode("utf-8-sig"), content_type="text/csv")

    @routes.post("/harness/board")
    def upload_board() -> Response:
        require_host(host_key)
        sight = banker.look(HOME_TABLE)
        return use_board(read_board(raw_body(LARGEST_FILE), sight.wording.language))

    @routes.post("/harness/deeds")
    def correct_deeds() -> Response:
        require_host(host_key)
        sight = banker.look(HOME_TABLE)
        rows = [row_of(number, deed) for number, deed in enumerate(body(Deeds).deeds, 1)]
        return use_board(board_from(rows, load_edition(sight.edition.id), sight.wording.language))

    def use_board(board: Board) -> Response:
        reply = banker.handle(HOME_TABLE, Request(None, Amend(board.edition)))
        return json_response({"reply": reply, "warnings": board.warnings})

    @routes.post("/harness/alexa")
    def as_alexa() -> Response:
        require_host(host_key)
        words = body(AlexaWords)
        vocabulary = banker.vocabulary(HOME_TABLE)
        if words.player not in (None, *vocabulary.language.names.tokens):
            raise BadRequest(f"There is no token {words.player!r}.")
        request = simulate(words.text, vocabulary, words.id, words.player, words.new_session)
        response = skill.respond(msgspec.json.encode(request), Delivery(HOME_TABLE))
        return json_response({"request": request, "response": response})

    return routes


def _describe(sight: Sight) -> dict[str, object]:
    """All that the page needs to draw this edition, and to offer the others."""
    edition, wording = sight.edition, sight.wording
    names = wording.language.names
    boxes = [load_edition(box) for box in names.boxes]
    return {
        "board": edition.key,
        "language": wording.language.code,
        "money": wording.replies["format.money"],
        "welcome": f"{wording.say('hello.welcome')} {wording.say('table.need_more')}",
        "tokens": {token: names.tokens[token].name for token in edition.tokens},
        "spaces": [wording.label(space.id) for space in edition.spaces],
        "streets": {
            street.id: {"name": wording.label(street.id), "colour": street.colour, "price": street.price}
            for street in edition.streets.values()
        },
        "deeds": deeds_of(edition, wording.language),
        "boxes": {box.id: {"name": names.boxes[box.id].name, "allows": box.allows} for box in boxes},
        "rules": {
            name: {
                "name": names.house_rules[name].name,
                "amount": rule.takes_amount,
                "default": rule.default,
                "says": describe_rule(name, wording),
            }
            for name, rule in house_rules().items()
        },
    }
