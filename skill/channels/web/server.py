"""`banker serve`: the application on a WSGI server, and the link that opens the page."""

import contextlib
import os
import signal
import socket
import sys
import threading
import time
import webbrowser
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from cheroot import wsgi
from cheroot.server import HTTPConnection, HTTPRequest
from flask import Flask

from skill.ledger.keys import new_secret

THREADS = 16
BACKLOG = 256
LINGER_SECONDS = 1.0


class _Request(HTTPRequest):
    def send_headers(self) -> None:
        # Otherwise the server would first read all of a body that was turned down unread, however large.
        if getattr(self.rfile, "remaining", 0) or (self.chunked_read and not self.rfile.closed):
            self.close_connection = True
            self.conn.unread = True
        super().send_headers()


class _Connection(HTTPConnection):
    RequestHandlerClass = _Request
    unread = False

    def close(self) -> None:
        # Closing on unread data resets the connection, and the client may then never see why it was refused.
        if self.unread:
            give_up = time.monotonic() + LINGER_SECONDS
            with contextlib.suppress(OSError):
                self.socket.shutdown(socket.SHUT_WR)
                self.socket.settimeout(LINGER_SECONDS)
                while self.socket.recv(65536) and time.monotonic() < give_up:
                    pass
        super().close()


def host_key_in(folder: Path) -> str:
    """Made at first start. It is kept as it is, because every start prints it in the link."""
    path = folder / "host.key"
    if not path.exists() or not path.read_text().strip():
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600), "w") as file:
            file.write(new_secret() + "\n")
    return path.read_text().strip()


def serve(app: Flask, host_key: str, port: int, lan: bool, open_browser: bool, notes: Sequence[str]) -> None:
    address = "0.0.0.0" if lan else "127.0.0.1"
    server = wsgi.Server((address, port), app, numthreads=THREADS, request_queue_size=BACKLOG)
    server.ConnectionClass = _Connection
    server.max_request_header_size = 64 * 1024
    server.keep_alive_conn_limit = 200
    try:
        server.prepare()
    except OSError as error:
        cause = str(error).rpartition("] ")[2].rstrip(")")
        raise OSError(f"Cannot listen on port {port}: {cause}. Choose another with --port.") from error
    # A signal only sets a flag: raised inside the server's own loop, it can leave threads that never stop.
    stopping = threading.Event()
    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop_signal, lambda *_: stopping.set())
    threading.Thread(target=server.serve, daemon=True).start()
    page = f":{server.bind_addr[1]}/#key={quote(host_key)}"
    link = f"http://127.0.0.1{page}"
    print(f"Voice Banker is ready. Open {link}")
    if lan:
        print(f"On another device in your home, open http://{socket.gethostname().split('.')[0]}.local{page}")
    for note in notes:
        print(note)
    print("Press Ctrl+C to stop. The game is saved after every command.", flush=True)
    if open_browser and _has_screen():
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
    while not stopping.wait(0.5):  # Windows delivers Ctrl+C only between waits
        pass
    server.stop()


def _has_screen() -> bool:
    """Without one, `webbrowser` would start a text browser in the server's own terminal."""
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
