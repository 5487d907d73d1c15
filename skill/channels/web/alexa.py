"""The endpoint for Alexa's requests."""

from flask import Blueprint, Response, request

from skill.channels.alexa.envelope import BadEnvelope
from skill.channels.alexa.skill import AlexaSkill
from skill.channels.web.edge import json_response, raw_body


def alexa(skill: AlexaSkill, unsigned: bool) -> Blueprint:
    routes = Blueprint("alexa", __name__)

    @routes.post("/alexa")
    def respond() -> Response:
        if not unsigned:
            raise BadEnvelope("This server cannot check Alexa's signature. To test, start it with --unsigned-alexa.")
        if "Origin" in request.headers:
            raise BadEnvelope("This request comes from a web page, and not from Alexa.")
        return json_response(skill.respond(raw_body()))

    return routes
