"""The public routes. `openapi.py` describes them."""

from flask import Blueprint, Response

from skill.banker.banker import Banker
from skill.banker.requests import Press, Request, Say, Setup
from skill.channels.web.bodies import ButtonPress, Health, IssuedKey, NewKey, NewTable, TableKey, TableState, Words
from skill.channels.web.edge import bearer, body, json_response, require_host
from skill.channels.web.openapi import description


def api(banker: Banker, host_key: str) -> Blueprint:
    routes = Blueprint("api", __name__)

    @routes.get("/healthz")
    def health() -> Response:
        return json_response(Health("ok"))

    @routes.get("/api/openapi.json")
    def openapi() -> Response:
        return json_response(description())

    @routes.post("/api/tables")
    def create_table() -> Response:
        require_host(host_key)
        setup = Setup(**body(NewTable).model_dump(exclude_none=True))
        return json_response(TableKey(*banker.create_table(setup)), 201)

    @routes.get("/api/tables/<table_id>")
    def table(table_id: str) -> Response:
        reply = banker.look(table_id, bearer()).reply
        return json_response(TableState(reply.version, reply.state))

    @routes.post("/api/tables/<table_id>/say")
    def say(table_id: str) -> Response:
        key, words = bearer(), body(Words)
        return json_response(banker.handle(table_id, Request(words.id, Say(words.text), words.player), key))

    @routes.post("/api/tables/<table_id>/press")
    def press(table_id: str) -> Response:
        key, pressed = bearer(), body(ButtonPress)
        request = Request(pressed.id, Press(str(pressed.button)), age_ms=pressed.age_ms or 0)
        return json_response(banker.handle(table_id, request, key))

    @routes.post("/api/tables/<table_id>/keys")
    def issue_key(table_id: str) -> Response:
        key, wanted = bearer(), body(NewKey)
        return json_response(IssuedKey(banker.issue_key(table_id, key, wanted.player, bool(wanted.press_only))), 201)

    return routes
