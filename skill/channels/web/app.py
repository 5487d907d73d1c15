"""The Flask application."""

from flask import Flask, Response

from skill.banker.banker import Banker
from skill.channels.alexa.signature import Verifier
from skill.channels.web.alexa import alexa
from skill.channels.web.api import api
from skill.channels.web.harness import harness
from skill.channels.web.problems import answer_with_problems

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


def create_app(banker: Banker, host_key: str, verifier: Verifier | None, skill_id: str | None = None) -> Flask:
    app = Flask(__name__)
    app.url_map.merge_slashes = False
    app.register_blueprint(api(banker, host_key))
    app.register_blueprint(alexa(banker, skill_id, verifier))
    app.register_blueprint(harness(banker, host_key))
    answer_with_problems(app)

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    return app
