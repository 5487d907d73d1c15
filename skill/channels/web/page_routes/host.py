"""What only the host does: open the home table, and choose the box, the rules and the language."""

import hmac

from flask import Blueprint, Response

from skill.banker.banker import HOME_TABLE, Banker
from skill.banker.requests import Arrange, ChooseLanguage, Request, Setup
from skill.channels.web.http.bodies import Body, RequestId, Word
from skill.channels.web.http.messages import body, json_response, require_host, sending_page
from skill.channels.web.http.site import Site
from skill.channels.web.page_routes.devices import admitting
from skill.channels.web.page_routes.editions import describe_choices
from skill.channels.web.page_routes.languages import browsers_language
from skill.channels.web.page_routes.own_board import own_board_routes


class SetupChoice(Body):
    id: RequestId
    edition: Word
    guided: bool
    rules: list[Word] | None


class LanguageChoice(Body):
    id: RequestId
    language: Word


def host_routes(banker: Banker, host_key: str, site: Site | None) -> Blueprint:
    routes = Blueprint("host", __name__)
    routes.register_blueprint(admitting(banker, HOME_TABLE, site))
    routes.register_blueprint(own_board_routes(banker, host_key))
    # Derived, so that every visit gets the same key and none has to be stored in the clear.
    home_key = hmac.new(host_key.encode(), HOME_TABLE.encode(), "sha256").hexdigest()

    @routes.post("/table")
    def open_home() -> Response:
        require_host(host_key)
        banker.open_table(HOME_TABLE, Setup(language=browsers_language()), home_key)
        return json_response({"id": HOME_TABLE, "key": home_key})

    @routes.get("/choices")
    def choices() -> Response:
        require_host(host_key)
        sight = banker.look(HOME_TABLE)
        return json_response(describe_choices(sight.edition, sight.wording))

    @routes.post("/setup")
    def arrange() -> Response:
        require_host(host_key)
        chosen = body(SetupChoice)
        choice = Arrange(chosen.edition, chosen.guided, None if chosen.rules is None else tuple(chosen.rules))
        return json_response(banker.handle(HOME_TABLE, Request(chosen.id, choice, page=sending_page())))

    @routes.post("/language")
    def choose_language() -> Response:
        require_host(host_key)
        chosen = body(LanguageChoice)
        choice = ChooseLanguage(chosen.language)
        return json_response(banker.handle(HOME_TABLE, Request(chosen.id, choice, page=sending_page())))

    return routes
