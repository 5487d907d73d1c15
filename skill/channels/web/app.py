"""The Flask application."""

import mimetypes

from flask import Blueprint, Flask, Response

from skill.banker.banker import Banker
from skill.channels.alexa.signature import Verifier
from skill.channels.alice.webhook import Webhook
from skill.channels.web.api.alexa import alexa_routes
from skill.channels.web.api.alice import alice_routes
from skill.channels.web.api.no_speech import no_speech_routes
from skill.channels.web.api.routes import api
from skill.channels.web.http.guard import POLICY, guard
from skill.channels.web.http.problems import answer_with_problems
from skill.channels.web.http.site import Site
from skill.channels.web.page_routes import page_routes
from skill.channels.web.page_routes.console import console_routes

HEADERS = {
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}

# Windows may have been told otherwise, and browsers use a file only under its proper type.
for suffix, kind in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
    mimetypes.add_type(kind, suffix)


def create_app(
    banker: Banker,
    host_key: str,
    verifier: Verifier | None,
    skill_id: str | None = None,
    site: Site | None = None,
    speech: Blueprint | None = None,
    webhook: Webhook | None = None,
    music_url: str | None = None,
) -> Flask:
    app = Flask(__name__)
    app.url_map.merge_slashes = False
    app.register_blueprint(api(banker, host_key))
    app.register_blueprint(speech or no_speech_routes(banker))
    app.register_blueprint(alexa_routes(banker, skill_id, verifier, music_url))
    app.register_blueprint(alice_routes(webhook or Webhook(banker, {})))
    app.register_blueprint(page_routes(banker, host_key, site))
    app.register_blueprint(console_routes(banker, host_key, site))
    app.before_request(lambda: guard(site))
    answer_with_problems(app)

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return app
