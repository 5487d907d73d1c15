"""The page, and the private routes that only it uses."""

import hmac

import msgspec
from flask import Blueprint, Response, current_app

from skill.banker.banker import HOME_TABLE, Banker
from skill.banker.requests import BadRequest, Setup
from skill.channels.alexa.simulator import simulate
from skill.channels.alexa.skill import AlexaSkill, Delivery
from skill.channels.web.bodies import Words
from skill.channels.web.edge import bearer, body, json_response, require_host


class AlexaWords(Words):
    new_session: bool = True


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
        sight = banker.look(HOME_TABLE)
        names, replies = sight.language.names, sight.language.replies
        return json_response(
            {
                "id": HOME_TABLE,
                "key": home_key,
                "language": sight.language.code,
                "money": sight.language.style.writing.money,
                "welcome": f"{replies['hello.welcome']} {replies['table.need_more']}",
                "tokens": {token: names.tokens[token].name for token in sight.edition.tokens},
                "streets": {
                    street.id: {
                        "name": names.properties[street.id].name,
                        "colour": street.colour,
                        "price": street.price,
                    }
                    for street in sight.edition.streets.values()
                },
            }
        )

    @routes.get("/harness/table")
    def watch_home() -> Response:
        sight = banker.look(HOME_TABLE, bearer())
        return json_response({"reply": sight.reply, "last_said": sight.last_said})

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
