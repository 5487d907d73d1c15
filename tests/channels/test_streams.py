"""The real server as screens meet it: events, stalled connections, other sites, the home network and HTTPS."""

import contextlib
import http.client
import json
import socket
import ssl
import time

import pytest

from testkit.server import Stream
from tests.support.forking import Server
from tests.support.tools import banker


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), "--public-url", "https://banker.example.org") as running:
        yield running


def say(server, table, key, text):
    return server.call("POST", f"{table}/say", key, {"id": str(time.monotonic_ns()), "text": text}).json


def eventually(attempt):
    for _ in range(150):
        with contextlib.suppress(AssertionError):
            return attempt()
        time.sleep(0.1)
    return attempt()


@pytest.mark.parametrize("on_dynamodb", [False, pytest.param(True, marks=pytest.mark.dynamodb)])
def test_a_stream_gives_every_reply_and_resumes_after_a_restart(tmp_path, request, on_dynamodb):
    settings = {"BANKER_DYNAMODB_TABLE": request.getfixturevalue("dynamodb")} if on_dynamodb else {}
    with Server(tmp_path, **settings) as server:
        table, key = server.new_table()
        with server.follow(table, key) as stream:
            assert stream.response.headers["Content-Type"] == "text/event-stream"
            assert (first := next(stream))["speech"] == ""
            assert first["state"] == server.call("GET", table, key).json["state"]
            assert say(server, table, key, "dog buys Baltic") == next(stream)
        missed = [say(server, table, key, text) for text in ("cat passes go", "who owns Baltic", "undo")]
    with Server(tmp_path, **settings) as server, server.follow(table, key, stream.last) as resumed:
        assert [next(resumed) for _ in missed] == missed
        assert say(server, table, key, "repeat") == next(resumed)


def test_a_stream_that_resumes_from_an_id_that_the_table_never_had_gets_the_state(server):
    table, key = server.new_table()
    with server.follow(table, key, "9999") as stream:
        assert (next(stream)["state"]["started"], stream.last) == (True, "1")
    with server.follow(table, key, "soon") as stream:
        assert stream.response.status == 400


def test_the_banker_calls_an_auction_with_nobody_asking(server):
    table, key = server.new_table()
    with server.follow(table, key) as one, server.follow(table, key) as other:
        say(server, table, key, "auction off Baltic")
        say(server, table, key, "cat bids 100")
        heard = [[next(stream)["speech"] for _ in range(5)][3:] for stream in (one, other)]
    sold = "Sold! Cat wins Baltic Avenue for $100. Cat has $1,400 left."
    assert heard == [["Going once, going twice, to Cat for $100!", sold]] * 2


def test_a_stream_shows_what_another_process_does_and_ends_with_its_table(tmp_path):
    with Server(tmp_path) as server:
        key = server.call("POST", "/harness/table", server.host_key).json["key"]
        with server.follow("/api/tables/home", key) as stream:
            next(stream)
            banker("play", "--data", tmp_path, stdin="dog joins")
            assert next(stream)["speech"].startswith("Dog is in")
            server.call("DELETE", "/api/tables/home", key)
            assert list(stream) == []


def test_a_buttons_key_reads_its_light_and_nothing_else(server):
    table, key = server.new_table()
    button = server.call("POST", f"{table}/keys", key, {"seat": 2, "press_only": True}).json["key"]
    assert server.call("GET", f"{table}/floor", button).json == {"seat": None, "ends_in": None}
    presses = [{"id": "1", "button": 2}, {"id": "2", "button": 1}, {"id": "3", "button": "dog"}]
    assert [server.call("POST", f"{table}/press", button, press).status for press in presses] == [200, 403, 403]
    assert server.call("GET", f"{table}/floor", button).json["seat"] == 2
    assert [server.call("GET", path, button).status for path in (table, f"{table}/events")] == [403, 403]
    wrong = [{"seat": 2}, {"seat": 5, "press_only": True}, {"seat": 0, "press_only": True}]
    assert [server.call("POST", f"{table}/keys", key, body).status for body in wrong] == [400] * 3


def test_past_the_limit_a_stream_is_refused_and_neither_streams_nor_stalled_connections_block_a_command(tmp_path):
    def refusal(table, key):
        answer = server.call("GET", f"{table}/events", key)
        assert (answer.status, answer.headers["Retry-After"]) == (503, "1")
        return answer.json["detail"]

    def admitted():
        with server.follow(*tables[0]) as stream:
            assert stream.response.status == 200

    with Server(tmp_path) as server, contextlib.ExitStack() as stack:
        tables = [server.new_table() for _ in range(6)]
        streams = [stack.enter_context(server.follow(*table)) for table in tables[:5] for _ in range(40)]
        assert "This table has 40 screens" in refusal(*tables[0])
        assert "This banker has 200 screens" in refusal(*tables[5])
        head = f"POST {tables[0][0]}/say HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {tables[0][1]}\r\n"
        starts = [b"", b"\x16\x03\x01", head.encode(), f"{head}Content-Length: 50\r\n\r\n{{".encode()]
        stalled = [stack.enter_context(socket.create_connection(("127.0.0.1", server.port))) for _ in range(300)]
        for number, connection in enumerate(stalled):
            with contextlib.suppress(OSError):  # the oldest are cut
                connection.sendall(starts[number % 4])
        reply = say(server, *tables[0], "dog passes go")
        for connection in stalled[-4:]:  # the command did not wait for them to time out
            connection.setblocking(False)
            with pytest.raises(BlockingIOError):
                connection.recv(1)
        assert [[next(stream), next(stream)][1] for stream in streams[:40]] == [reply] * 40
        streams[0].__exit__()
        eventually(admitted)
        server.process.terminate()
        assert server.process.wait(20) == 0


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8765"}, 200),
        ({"Host": "192.168.1.20:8765", "Origin": "http://192.168.1.20:8765", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Host": "[::1]:8765"}, 200),
        ({"Host": f"{socket.gethostname().split('.')[0].upper()}.local.:8765"}, 200),
        ({"Host": "banker.example.org", "Origin": "https://banker.example.org"}, 200),
        ({"Origin": "https://banker.example.org"}, 200),
        ({"Host": "evil.example"}, 403),
        ({"Host": "localhost.evil.example"}, 403),
        ({"Host": "evil.example@localhost"}, 403),
        ({"Host": "8.8.8.8"}, 403),
        ({"Host": "["}, 403),
        ({"Origin": "https://evil.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_other_sites_and_foreign_names_are_refused(server, headers, status):
    table, key = server.new_table()
    assert server.call("POST", f"{table}/say", key, {"id": "1", "text": "dog passes go"}, headers).status == status
    assert server.call("GET", table, key).json["version"] == (status == 200)


def test_a_link_from_another_site_opens_the_page_under_a_strict_policy(server):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    connection.request("GET", "/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"})
    with contextlib.closing(connection), connection.getresponse() as page:
        policy = page.headers["Content-Security-Policy"]
        assert (page.status, "default-src 'self'" in policy, "unsafe" in policy) == (200, True, False)


def reachable(port):
    with contextlib.suppress(ConnectionError), socket.create_connection(("127.0.0.2", port)):
        return True
    return False


def door(server, **body):
    key = server.call("POST", "/harness/table", server.host_key).json["key"]
    return server.call("POST", "/harness/door", key, body).json


def test_the_door_for_phones_opens_on_request_stays_open_after_a_restart_and_closes(tmp_path):
    def is_shut():
        assert not reachable(server.port)

    with Server(tmp_path, "--address", "127.0.0.2") as server:
        assert (door(server)["address"], reachable(server.port)) == (None, False)
        assert server.call("POST", "/harness/door", "guess", {"open": True}).status == 401
        opened = door(server, open=True)
        assert (opened["address"], reachable(server.port)) == (f"http://127.0.0.2:{server.port}", True)
    with Server(tmp_path, "--address", "127.0.0.2", port=server.port) as server:
        assert (reachable(server.port), door(server)) == (True, opened)
        assert door(server, open=False)["address"] is None
        eventually(is_shut)
    with Server(tmp_path, "--address", "127.0.0.2", port=server.port):
        is_shut()


@pytest.mark.parametrize("address", ["127.0.0.1", "localhost", "127.0.0.2"])
def test_phones_can_be_let_in_again_and_again_even_at_the_address_that_is_listened_on_already(tmp_path, address):
    with Server(tmp_path, "--address", address) as server:
        url = f"http://{address}:{server.port}"
        assert [door(server, open=wanted)["address"] for wanted in (True, True, False, True)] == [url, url, None, url]
        with socket.create_connection((address, server.port)):
            assert door(server, open=False)["address"] is None


def test_the_door_stays_shut_while_alexa_needs_no_signature(tmp_path):
    with Server(tmp_path, "--address", "127.0.0.2", "--unsigned-alexa") as server:
        assert ("--unsigned-alexa" in door(server, open=True)["detail"], reachable(server.port)) == (True, False)


def test_https_is_on_the_same_port_with_a_certificate_that_is_made_on_first_use_and_kept(tmp_path, capfd):
    file = tmp_path / "https.pem"
    with Server(tmp_path) as server:
        assert not file.exists()
        first = ssl.get_server_certificate(("127.0.0.1", server.port))
        with pytest.raises(ssl.SSLCertVerificationError):
            http.client.HTTPSConnection("127.0.0.1", server.port).connect()
    with Server(tmp_path) as server:
        table, key = server.new_table()
        trusting = ssl.create_default_context(cadata=first)
        trusting.verify_flags &= ~ssl.VERIFY_X509_STRICT
        with contextlib.closing(http.client.HTTPSConnection("127.0.0.1", server.port, context=trusting)) as secure:
            for _ in range(2):
                secure.request("GET", table, headers={"Authorization": f"Bearer {key}"})
                assert json.loads(secure.getresponse().read())["version"] == 0
    file.write_text("damaged")
    with Server(tmp_path) as server:
        assert ssl.get_server_certificate(("127.0.0.1", server.port)) != first
    assert (file.stat().st_mode & 0o077, capfd.readouterr().err) == (0, "")


def test_no_key_appears_in_the_log(tmp_path, capfd):
    with Server(tmp_path) as server:
        table, key = server.new_table()
        for junk in (f"GET /\xff?key={key} HTTP/1.1\r\n\r\n", f"GET / HTTP/1.1\r\n Authorization {key}\r\n\r\n"):
            with socket.create_connection(("127.0.0.1", server.port)) as connection:
                connection.sendall(junk.encode("latin-1"))
                assert connection.recv(100).startswith(b"HTTP/1.1 ")
        with Stream(server.port, table, key):
            server.call("POST", f"{table}/say", key, f'{{"id": "{key}"'.encode())
    log = capfd.readouterr().err
    assert (key in log, server.host_key in log) == (False, False)
