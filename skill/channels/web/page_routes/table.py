"""The routes for any screen at a table: its board, panel and books, taps, taking a seat and taking the voice."""

import re
from typing import Annotated

import msgspec
from flask import Blueprint, Response, request
from pydantic import Field

from skill.banker.banker import Banker
from skill.banker.requests import BadRequest, Enter, Request, Sit, Tap
from skill.channels.web.http.bodies import Body, RequestId, Word
from skill.channels.web.http.messages import bearer, body, json_response, sending_page
from skill.channels.web.http.site import Site
from skill.channels.web.page_routes.editions import describe_board
from skill.channels.web.page_routes.languages import page_words
from skill.ledger.keys import hash_of


class TapBody(Body):
    id: RequestId
    offer: Word
    player: Word | None = None
    entered: list[Annotated[list[Word], Field(max_length=8)]] = Field([], max_length=8)
    age_ms: int = Field(0, ge=0)


class SitBody(Body):
    id: RequestId
    token: Word
    name: str = Field("", max_length=100)
    key: str | None = Field(None, min_length=32, max_length=64)


class StandingBody(Body):
    cash: int = Field(ge=0)
    position: int = Field(0, ge=0)
    in_jail: bool = False
    jail_cards: int = Field(0, ge=0, le=8)


class DeedBody(Body):
    owner: Word
    level: int = Field(0, ge=0, le=8)
    mortgaged: bool = False


class PositionBody(Body):
    id: RequestId
    players: dict[Word, StandingBody]
    deeds: dict[Word, DeedBody]
    pot: int = Field(0, ge=0)
    turn: Word | None = None


class VoiceBody(Body):
    page: Word
    wanted: bool


def table_routes(banker: Banker, site: Site | None) -> Blueprint:
    routes = Blueprint("table", __name__)

    def described(table_id: str) -> dict[str, object]:
        sight = banker.look(table_id, bearer())
        return describe_board(sight.edition, sight.wording) | {"at_home": site is not None}

    @routes.get("/opening")
    def opening(table_id: str) -> Response:
        """Give all that a page needs to start, in one request. `language` is that of the words that it has."""
        board, panel = described(table_id), banker.watching.panel(table_id, bearer(), None)
        books = banker.watching.books(table_id, bearer()) if panel.role in ("host", "screen") else None
        words = None if panel.language == request.args.get("language") else page_words(panel.language)
        return json_response({"board": board, "panel": panel, "books": books, "words": words})

    @routes.get("/board")
    def board(table_id: str) -> Response:
        return json_response(described(table_id))

    @routes.get("/panel")
    def panel(table_id: str) -> Response:
        return json_response(banker.watching.panel(table_id, bearer(), request.args.get("player")))

    @routes.get("/deed")
    def deed(table_id: str) -> Response:
        space, player = request.args.get("space", ""), request.args.get("player")
        return json_response(banker.watching.deed(table_id, bearer(), space, player))

    @routes.get("/books")
    def books(table_id: str) -> Response:
        player, before = request.args.get("player"), request.args.get("before", "")
        if before and not re.fullmatch(r"[1-9][0-9]{0,11}", before):
            raise BadRequest("`before` must be the `older` of the page before.")
        older, since = int(before) if before else None, request.args.get("since", 0, type=int)
        return json_response(banker.watching.books(table_id, bearer(), player or None, older, since))

    @routes.get("/worths")
    def worths(table_id: str) -> Response:
        return json_response(banker.watching.worths(table_id, bearer()))

    @routes.post("/tap")
    def tap(table_id: str) -> Response:
        key, tapped = bearer(), body(TapBody)
        heard = Tap(tapped.offer, tuple(map(tuple, tapped.entered)))
        command = Request(tapped.id, heard, tapped.player, age_ms=tapped.age_ms, page=sending_page())
        return json_response(banker.handle(table_id, command, key))

    @routes.post("/sit")
    def sit(table_id: str) -> Response:
        key, seat = bearer(), body(SitBody)
        sitting = Sit(seat.token, seat.name, seat.key and hash_of(seat.key))
        return json_response(banker.handle(table_id, Request(seat.id, sitting, page=sending_page()), key))

    @routes.post("/position")
    def position(table_id: str) -> Response:
        key, form = bearer(), body(PositionBody)
        entered = msgspec.convert({"position": form.model_dump()}, Enter)
        return json_response(banker.handle(table_id, Request(form.id, entered, page=sending_page()), key))

    @routes.post("/voice")
    def voice(table_id: str) -> Response:
        key, claim = bearer(), body(VoiceBody)
        banker.devices.give_voice(table_id, key, claim.page, claim.wanted)
        return json_response({})

    return routes
