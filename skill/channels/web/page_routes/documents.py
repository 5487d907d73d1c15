"""Serves each page as two files: a document with its styles, drawings and words, and one script named by its version.

On AWS every file is a call of a function, and a new account may run only ten at once, Alexa's among them.
"""

import base64
import gzip
import hashlib
import html
import json
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from flask import Blueprint, Response, request

from skill.channels.web.http.guard import POLICY
from skill.channels.web.page_routes.bundling import joined_script, joined_styles
from skill.channels.web.page_routes.languages import browsers_language, page_words
from skill.language.pack import load_language

STATIC = Path(__file__).parent.parent / "static"
STYLE_SHEET = re.compile(r' *<link rel="stylesheet" href="/static/([^"]+)">\n')
SCRIPT = re.compile(r' *<script type="module" src="/static/([^"]+)"></script>\n')
FOR_GOOD = "public, max-age=31536000, immutable"
OLDEST_BROWSERS = {"safari": "16.4", "chrome": "111", "firefox": "121"}  # base.css tells older ones apart


class File(NamedTuple):
    kind: str
    plain: bytes
    packed: bytes
    version: str


def document_routes() -> Blueprint:
    routes = Blueprint("documents", __name__)

    @routes.get("/")
    @routes.get("/seat")
    @routes.get("/static/<any(index, print):page>.html")
    def document(page: str = "index") -> Response:
        file, policy = _document(page, browsers_language())
        response = _sent(file, "no-cache")
        response.vary.add("Accept-Language")
        response.headers["Content-Security-Policy"] = policy
        return response

    @routes.get("/static/joined/<version>/<any(index, print):page>.js")
    def script(version: str, page: str) -> Response:
        file = _script(page)
        return _sent(file, FOR_GOOD if version == file.version else "no-store")  # the banker was updated just now

    return routes


@cache
def _script(page: str) -> File:
    (entry,) = SCRIPT.findall(_read(f"{page}.html"))
    return _file("text/javascript", joined_script(STATIC / entry))


@cache
def _document(page: str, code: str) -> tuple[File, str]:
    """Give the document, and a policy that allows only its own inline style and script."""
    source, loader = _read(f"{page}.html"), _read("js/loader.js")
    styles = "".join(joined_styles(STATIC / path) for path in STYLE_SHEET.findall(source))
    words = json.dumps(page_words(code), ensure_ascii=False).replace("<", "\\u003c")
    icon = base64.b64encode(_read("icon.svg").encode()).decode()
    additions = {
        '<html lang="en">': f'<html lang="{code}">',
        "/static/icon.svg": f"data:image/svg+xml;base64,{icon}",
        "</head>": f'<style>{styles}</style><script type="application/json" id="words">{words}</script></head>',
        "<body>": f"<body>{_unfit_notices(code)}",
        "</body>": (
            f"<div hidden>{_read('art.svg')}</div>"
            f'<script data-script="/static/joined/{_script(page).version}/{page}.js">{loader}</script></body>'
        ),
    }
    bare = SCRIPT.sub("", STYLE_SHEET.sub("", source))
    text = re.sub("|".join(map(re.escape, additions)), lambda found: additions[found[0]], bare)
    policy = (
        f"{POLICY}; script-src 'self' {_allowed(loader)}; style-src 'self' {_allowed(styles)}; img-src 'self' data:"
    )
    return _file("text/html", text), policy


def _unfit_notices(code: str) -> str:
    """Give what a browser shows if it is too old, or runs no scripts."""
    words = load_language(code).page
    too_old, no_scripts = words["page.too_old"].format(**OLDEST_BROWSERS), words["page.no_scripts"]
    return (
        f'<p class="unfit" id="too-old">{html.escape(too_old)}</p>'
        f'<noscript><p class="unfit">{html.escape(no_scripts)}</p></noscript>'
    )


def _sent(file: File, caching: str) -> Response:
    packed = request.accept_encodings["gzip"] > 0
    response = Response(file.packed if packed else file.plain, mimetype=file.kind, headers={"Cache-Control": caching})
    if packed:
        response.content_encoding = "gzip"
    response.vary.add("Accept-Encoding")
    response.set_etag(file.version, weak=True)
    if request.if_none_match.contains_weak(file.version):
        response.status_code = 304
    return response


def _file(kind: str, text: str) -> File:
    plain = text.encode()
    return File(kind, plain, gzip.compress(plain, 6, mtime=0), hashlib.sha256(plain).hexdigest()[:16])


def _read(path: str) -> str:
    return (STATIC / path).read_text("utf-8")


def _allowed(inline: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'"
