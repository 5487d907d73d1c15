"""The route behind the host's Alexa panel."""

from flask import Blueprint, Response
from pydantic import Field

from skill.banker.banker import Banker
from skill.banker.requests import LONGEST_UTTERANCE
from skill.channels.alexa.console import Console, Line
from skill.channels.web.http.bodies import Body, RequestId, Word
from skill.channels.web.http.messages import body, json_response, require_host
from skill.channels.web.http.site import Site


class TypedLine(Body):
    id: RequestId
    text: str | None = Field(max_length=LONGEST_UTTERANCE)
    player: Word | None = None
    conversation: str = Field("unnamed", pattern=r"^[0-9a-z-]{7,40}$")  # a folder's name, and nothing more
    number: int = Field(1, ge=1, le=9999)
    session: str | None = Field(None, min_length=1, max_length=256)
    new_user: bool = False


def console_routes(banker: Banker, host_key: str, site: Site | None) -> Blueprint:
    routes = Blueprint("console", __name__)
    console = Console(banker, site.requests_folder if site else None)

    @routes.post("/harness/alexa")
    def send() -> Response:
        require_host(host_key)
        return json_response(console.send(Line(**body(TypedLine).model_dump())))

    return routes
