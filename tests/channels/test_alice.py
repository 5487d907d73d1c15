"""Alice, through her route."""

import json
import logging
import random
import re
from functools import cache
from types import SimpleNamespace

import msgspec
import pytest

from skill.banker.banker import Banker
from skill.banker.requests import Request, Say, Setup
from skill.channels.alice import skill
from skill.channels.alice.response import Response, response
from skill.channels.alice.webhook import Webhook
from skill.channels.alice.words import language, words
from skill.channels.web.app import create_app
from skill.editions.catalogue import edition_ids, load_edition
from skill.language.names.vocabulary import Vocabulary
from skill.language.understanding import understand as understanding
from skill.language.understanding.understand import understand
from skill.ledger import effort
from skill.ledger.formats import Key
from skill.store.memory import MemoryStore
from skill.store.sqlite import SqliteStore
from testkit.alexa import envelope, intent
from testkit.alice import SECRET, SETTINGS, Station, heard_in, utterance
from tests.support.forking import Server
from tests.support.tools import banker, json_lines, public_data

PATH = f"/alice/{SECRET}"
FAULTS = tuple(text for key, text in language().replies.items() if key.startswith(("fault.", "unclear.words")))


class Home:
    def __init__(self, store=None, settings=SETTINGS):
        self.store = store or MemoryStore()
        self.banker = Banker(self.store, lambda: 1000)
        self.client = create_app(self.banker, "host", None, webhook=Webhook(self.banker, settings)).test_client()
        self.alice = self.station()

    def station(self, **who):
        return Station(self.post, **who)

    def post(self, body):
        answer = self.client.post(PATH, json=body)
        assert answer.status_code == 200, answer.json
        return answer.json

    def start(self):
        self.alice.say("играют Барсик и Шарик")
        self.alice.say("начинаем")
        (self.table,) = self.tables
        assert self.state.started

    def join(self, key=None, **setup):
        """A table of the page's, with the speaker brought to it."""
        self.table, self.key = self.banker.create_table(
            Setup(**{"language": "ru-RU", "players": ["cat", "dog"], "seed": 1} | setup)
        )
        return self.alice.say(f"код {self.code(key)}")

    def code(self, key=None):
        return self.banker.devices.issue_code(self.table, self.key, key or Key())

    def type(self, text):
        return self.banker.handle(self.table, Request(None, Say(text)))

    @property
    def tables(self):
        return [table for table, _ in self.store.tables()]

    @property
    def state(self):
        return self.banker.look(self.table).reply.state

    def cash(self, token):
        return self.state.players[token].cash


@pytest.fixture
def home():
    return Home()


@pytest.fixture
def game(home):
    home.start()
    return home


# Who may call


@pytest.mark.parametrize("secret", [SECRET[:-1], SECRET + "x", SECRET.upper(), "секрет", "%00"])
def test_a_wrong_secret_is_turned_away_and_never_repeated(home, secret, caplog):
    with caplog.at_level(logging.DEBUG):
        answer = home.client.post(f"/alice/{secret}", json=home.alice.envelope(utterance("")))
    assert (answer.status_code, answer.content_type, home.tables) == (403, "application/problem+json", [])
    assert SECRET[:-1] not in (answer.text + caplog.text).lower()


def test_another_skill_is_turned_away(home):
    body = home.alice.envelope(utterance(""))
    body["session"]["skill_id"] = "another"
    answer = home.client.post(PATH, json=body)
    assert (answer.status_code, "another skill" in answer.json["detail"], home.tables) == (400, True, [])


@pytest.mark.parametrize("lacking", SETTINGS)
def test_the_route_is_off_until_it_has_both_settings(lacking):
    home = Home(settings=SETTINGS | {lacking: " "})
    answer = home.client.post(PATH, json=home.alice.envelope(utterance("")))
    assert (answer.status_code, lacking in answer.json["detail"], SECRET in answer.text) == (403, True, False)


@pytest.mark.parametrize("secret", ["hunter2", "long-enough/but-with-a-slash"])
def test_a_weak_or_unusable_secret_stops_the_start(secret, tmp_path, monkeypatch):
    monkeypatch.setenv("BANKER_ALICE_SECRET", secret)
    done = banker("serve", "--port", 0, "--data", tmp_path, "--no-browser")
    assert (done.returncode, len(done.stderr.splitlines()), secret in done.stderr + done.stdout) == (2, 1, False)
    assert "BANKER_ALICE_SECRET must be 20 or more" in done.stderr


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b'{"session": {}}',
        b'{"session": {"session_id": "s", "message_id": "one", "skill_id": "k", "user_id": "u"}}',
        b'{"session": {"session_id": "s", "message_id": 1, "skill_id": "k"}}',
        b'{"session": {"session_id": "\xff", "message_id": 1, "skill_id": "k", "user_id": "u"}}',
        b'{"state": ' + b"[" * 50_000,
        json.dumps(envelope(intent("Start"))).encode(),
    ],
    ids=range(9),
)
def test_a_body_that_is_no_request_gets_a_400(home, body):
    answer = home.client.post(PATH, data=body)
    assert (answer.status_code, "not an Alice request" in answer.json["detail"]) == (400, True)


# Requests that are no conversation


@pytest.mark.parametrize("command", ["ping", ""])
def test_a_ping_needs_no_store(tmp_path, command):
    store = SqliteStore(tmp_path / "db")
    store.close()
    assert Home(store).alice.say("ping", command).speech == words().ping


@pytest.mark.parametrize("request_", [{"type": "Show.Pull", "show_type": "MORNING"}, {"type": "Yet.ToCome"}, None])
def test_other_types_of_request_are_answered_and_make_no_table(home, request_):
    body = home.alice.envelope(utterance(""))
    del body["request"]
    heard = home.alice.deliver(body | ({"request": request_} if request_ else {"account_linking_complete_event": {}}))
    assert (heard.speech, home.tables) == (words().unsupported, [])


def test_a_store_that_is_down_is_explained_in_russian(tmp_path):
    store = SqliteStore(tmp_path / "db")
    store.close()
    heard = Home(store).alice.say("Барсик покупает Житную")
    assert (heard.speech, heard.ended) == (language().replies["fault.store"], False)


# Tables and retries


@pytest.mark.parametrize("is_linked", [False, True])
@pytest.mark.parametrize(("seconds", "cash"), [(3, 1700), (5, 1500)])
def test_slow_loading_costs_no_move_unless_alice_has_stopped_waiting(home, monkeypatch, is_linked, seconds, cash):
    home.join() if is_linked else home.start()
    clock = SimpleNamespace(now=0)
    clock.monotonic = lambda: clock.now
    for module in (effort, skill):
        monkeypatch.setattr(module, "time", clock)
    monkeypatch.setattr(understanding, "open_dictionary", cache(lambda _: setattr(clock, "now", seconds)))
    home.alice.say("Барсик проходит Вперёд")
    assert (clock.now, home.cash("cat")) == (seconds, cash)
    home.alice.say("Барсик проходит Вперёд")
    assert home.cash("cat") == cash + 200


def test_an_accounts_devices_share_a_table_that_others_do_not(game):
    game.station(device="phone").say("Барсик покупает Житную")
    game.station(user="neighbours", device="theirs").say("")
    assert (game.cash("cat"), len(game.tables)) == (1440, 2)
    assert all(re.fullmatch("alice-[0-9a-f]{32}", table) for table in game.tables)


def test_signing_in_keeps_the_game_that_the_device_had(home):
    home.alice.user = None
    home.start()
    home.station(user="signed-in").say("Барсик покупает Житную")
    assert (home.cash("cat"), home.tables) == (1440, [home.table])


def test_a_retry_gets_the_first_response_and_changes_nothing(game):
    for request in (utterance("Барсик прошёл Вперёд"), utterance("хватит")):
        body = game.alice.envelope(request)
        assert game.post(body) == game.post(body)
    assert game.cash("cat") == 1700
    heard = game.alice.deliver(body | {"request": utterance("Шарик прошёл Вперёд")})
    assert (heard.speech, game.cash("dog")) == (language().replies["fault.id_reused"], 1500)


# Words


@pytest.mark.parametrize(
    ("is_first", "original", "command"),
    [
        (True, "Алиса, попроси настольного банкира: Барсик покупает Житную", "барсик покупает житную"),
        (True, "скажи нашему банкиру Пете Барсик покупает Житную", "барсик покупает житную"),
        (True, "попроси банкира Петю Барсик покупает Житную", "барсик покупает житную"),
        (False, "Алиса, попроси навык «Настольный банкир» Барсик покупает Житную", None),
        (False, "Алиса, Барсик покупает Житную", "барсик покупает житную"),
        (False, "", "барсик покупает житную"),
    ],
)
def test_a_command_works_with_a_launch_phrase_or_without(game, is_first, original, command):
    if is_first:
        game.alice.hang_up()
    game.alice.say(original, command)
    assert list(game.state.players["cat"].properties) == ["mediterranean-avenue"]


def test_a_launch_greets_and_listens_also_within_a_session(game):
    again = game.alice.say("Алиса, запусти навык настольный банкир")
    game.alice.hang_up()
    anew = game.alice.say("давай поиграем в нашу игру", "")
    assert (again.speech[:11], anew.speech[:7], again.listening, anew.listening) == (
        "Приветствую",
        "И снова",
        True,
        True,
    )


def test_a_one_shot_may_have_its_numbers_in_figures(game):
    game.alice.hang_up()
    game.alice.say("попроси наш банк Шарик покупает первую Парковую", "шарик покупает 1 парковую")
    assert list(game.state.players["dog"].properties) == ["connecticut-avenue"]


@pytest.mark.parametrize("is_first", [True, False])
@pytest.mark.parametrize("original", ["Барсик покупает Житную?", "Барсик платит банку -50"])
def test_what_yandex_strips_from_the_command_still_counts(home, original, is_first):
    home.join(edition="classic")
    if is_first:
        home.alice.hang_up()
    home.alice.say(f"попроси банкира {original}", " ".join(re.findall(r"\w+", original.lower())))
    assert home.cash("cat") == 1500


@pytest.mark.parametrize("asked", ["Помощь", "Алиса, что ты умеешь?"])
def test_a_newcomer_is_told_what_the_skill_is(home, asked):
    heard = home.alice.say(asked)
    assert (heard.speech.startswith(words().about), heard.listening) == (True, True)


def test_the_skills_own_words_and_buttons_are_understood_and_change_nothing():
    told = re.findall("«(.*?)»", words().about + words().unsupported)
    for text in (*told, *words().buttons, *words().buttons_in_play):
        name = understand(text, Vocabulary(language(), load_edition(), {})).name
        assert name in ("Help", "Stop", "WhoIsWinning", "Balances"), text


def test_the_session_stays_open_but_she_listens_only_after_a_question(game):
    asked, done = game.alice.say("купить Житную"), game.alice.say("Барсик")
    assert [(each.listening, each.ended) for each in (asked, done)] == [(True, False), (False, False)]
    assert ("game-ping" in asked.tts, "coin" in done.tts) == (True, True)


@pytest.mark.parametrize("stop", ["хватит", "Алиса, стоп", "выход", "пока"])
def test_a_stop_word_ends_the_session_and_not_the_game(game, stop):
    game.alice.say("купить Житную")
    assert game.alice.say(stop).ended
    game.alice.say("попроси банкира Барсик", "барсик")
    assert game.cash("cat") == 1440


@pytest.mark.parametrize("screen", [True, False])
def test_at_the_third_piece_of_table_talk_she_stops_listening_and_a_speaker_leaves_the_skill(game, screen):
    game.alice.screen = screen
    heard = [game.alice.say("мама а где мой чай") for _ in range(3)]
    assert [(each.listening, each.ended) for each in heard] == [(True, False), (True, False), (False, not screen)]


# The reply's limits


def test_a_players_text_is_never_markup():
    text = 'А+Б sil <[9000]> <speaker audio="alice-sounds-game-win-1.opus"> [[a]] **x**'
    said = response(text).response
    assert (said.text, re.findall(r"[<>\[\]+*]", said.tts), "А плюс Б" in said.tts) == (text, [], True)


@pytest.mark.parametrize(
    "middle", ["Шарик ходит. " * 200, "И " * 900 + "всё. ", "Я" * 2000 + ". ", "А+Б. " * 190], ids=range(4)
)
@pytest.mark.parametrize(
    "prompt", [None, "Барсик, сколько выпало?", "Барсик, " + "Арбат, " * 200 + "что выберешь?"], ids=range(3)
)
def test_a_long_reply_keeps_its_start_its_result_and_its_question(middle, prompt):
    said = response(f"Барсик платит. {middle}Шарик побеждает! {prompt or ''}".strip(), prompt, "coins").response
    assert heard_in(msgspec.to_builtins(Response(said))).listening is bool(prompt)
    assert said.text.startswith("Барсик платит. ")
    assert "Шарик побеждает!" in said.text
    assert said.text.endswith((prompt or "!")[-20:])
    assert words().skipped in said.text


def test_what_was_left_out_is_told_on_request(home):
    tokens = load_edition("classic").tokens
    home.join(edition="classic", players=tokens[:6], computers=tokens[1:6], guided=True)
    heard = home.alice.say("")
    for _ in range(100):
        if words().skipped in heard.speech:
            break
        heard = home.alice.press("")
    whole = home.banker.look(home.table).last_said
    rest = home.alice.say(re.search("«(.*?)»", words().skipped)[1])
    start, _, end = heard.speech.partition(f" {words().skipped} ")
    assert rest.speech.startswith(whole.removeprefix(start).removesuffix(end).strip())
    assert (len(whole) > 1024, rest.speech[-20:], rest.listening) == (True, whole[-20:], True)


# Buttons


def test_a_game_is_set_up_and_played_by_buttons(home):
    alice = home.alice
    alice.say("")
    for title in ("Голосовое", "Нет", "Барсик", "Шарик", "Начать"):
        alice.press(title)
    alice.say("Барсик попал на Нагатинскую")
    assert "Нагатинск" in alice.press("Купить").speech
    alice.say("заплатить ренту за Нагатинскую")
    alice.press("Шарик")
    alice.say("Тверскую на аукцион")
    alice.press("Ставка")
    alice.press("Пас")
    (home.table,) = home.tables
    assert (list(home.state.players["cat"].properties), home.cash("dog")) == (
        ["baltic-avenue", "kentucky-avenue"],
        1440,
    )


def test_a_speaker_without_a_screen_gets_no_buttons(home):
    assert home.station(screen=False).say("").buttons == {}


def test_a_button_moves_nothing_once_the_game_has_moved_on(game):
    shown = game.alice.say("Барсик попал на Нагатинскую")
    game.alice.press("Прохожу")
    for title in ("Прохожу", "Купить", "Отменить"):
        assert not game.alice.press(title, shown).speech.startswith(FAULTS)
    assert (game.cash("cat"), game.state.players["cat"].properties) == (1700, {})


def test_a_button_for_a_token_of_another_box_moves_nothing(home):
    home.join()
    shown = home.alice.say("Барсик попал на Нагатинскую")
    home.join(edition="junior-1990", players=["red", "blue"])
    assert home.alice.press("Купить", shown).speech == language().replies["refused.buttons.stale"]


@pytest.mark.parametrize(
    "payload", [{"tap": 5}, {"tap": {"offer": "old"}, "player": "unicorn"}, {"tap": {"offer": ""}}]
)
def test_an_unreadable_button_of_ours_is_never_taken_by_its_title(game, payload):
    heard = game.alice.send_payload(payload, "Барсик покупает Житную")
    assert (heard.speech, game.cash("cat")) == (language().replies["refused.buttons.stale"], 1500)


@pytest.mark.parametrize("payload", [{}, None, {"theirs": 1}])
def test_any_other_button_counts_as_its_title(game, payload):
    assert "1500" in game.alice.send_payload(payload, "Сколько у всех денег?").speech


@pytest.mark.parametrize("edition", edition_ids())
def test_every_button_that_is_shown_works(edition):
    home, chance = Home(), random.Random(1)
    tokens = load_edition(edition).tokens
    home.join(edition=edition, players=tokens, computers=tokens[2:], guided=True)
    heard = home.alice.say("")
    for _ in range(120):
        titles = [title for title, payload in heard.buttons.items() if payload and not title.startswith("Отменить")]
        if not titles:
            assert home.state.pending, heard.speech  # a trade or an amount, which takes words
            break
        title = chance.choice(titles)
        before, heard = heard, home.alice.send_payload(heard.buttons[title], title)
        assert heard.speech != before.speech or heard.buttons != before.buttons
        assert not heard.speech.startswith((*FAULTS, language().replies["refused.buttons.stale"][:15])), title
        assert heard.listening or home.state.over


# Pairing


def in_pairs(code):
    """As «двенадцать тридцать четыре…» arrives: only `command` has the figures."""
    return "код двенадцать тридцать четыре и так далее", "код " + " ".join(re.findall("..", code))


@pytest.mark.parametrize(
    "spoken",
    [
        lambda code: (f"подключиться к столу код {code}",),
        lambda code: (f"код {code[:4]} {code[4:]}",),
        lambda code: (f"{code[:2]} {code[2:5]} {code[5:]}",),
        lambda code: (f"{code[:4]}-{code[4:]}",),
        lambda code: (" ".join(code),),
        in_pairs,
    ],
)
def test_a_speaker_joins_the_pages_table_however_the_code_arrives(home, spoken):
    home.table, home.key = home.banker.create_table(Setup(language="ru-RU", players=["cat", "dog"]))
    assert home.alice.say("подключиться к столу").listening
    assert home.alice.say(*spoken(home.code())).speech == language().replies["pairing.joined"]
    home.alice.say("Барсик покупает Житную")
    assert home.cash("cat") == 1440


def test_a_linked_speaker_can_go_back_to_its_own_game(game):
    own = game.table
    game.join()
    game.alice.say(re.search("«(.*?)»", game.alice.heard.speech)[1])
    game.alice.say("Барсик покупает Житную")
    assert (game.cash("cat"), game.banker.look(own).reply.state.players["cat"].cash) == (1500, 1440)


def test_a_phone_joins_the_speakers_table(game):
    code = "".join(re.findall(r"\d", game.alice.say("подключить устройство").speech))[:8]
    paired = game.client.post("/api/pair", json={"code": code}).json
    assert paired["id"] == game.table


def test_a_speaker_with_one_seat_has_only_that_seats_buttons(home):
    home.join(Key(player="dog"))
    home.type("Барсик попал на Нагатинскую")
    assert not any("Нагатинск" in title for title in home.alice.say("").buttons)
    home.alice.say("попал на Житную")
    home.alice.press("Купить")
    assert (home.cash("cat"), home.cash("dog")) == (1500, 1440)


def test_a_table_in_english_is_refused_in_russian(home):
    assert home.join(language="en-US").speech == language().replies["refused.pairing.other_language"]
    assert "Добро пожаловать" in home.alice.say("").speech


# Whole


def test_a_whole_game_over_http_from_the_first_launch_to_a_winner(tmp_path, capfd):
    with Server(tmp_path, "--public-url", "https://example.com", **SETTINGS) as server:
        alice = Station(lambda body: server.call("POST", PATH, body=body, headers={"Host": "example.com"}).json)
        dice = random.Random(1)
        alice.say("запусти навык настольный банкир", "")
        alice.press("Джуниор (2013")
        for line in ("да", "стартовый капитал 9", "играют Барсик и Шарик", "начинаем"):
            alice.say(line)
        code = "".join(re.findall(r"\d", alice.say("подключить устройство").speech))[:8]
        page = server.call("POST", "/api/pair", body={"code": code}).json
        alice.say("хватит")
        heard = alice.say("запусти навык настольный банкир", "")
        for _ in range(3000):
            state = server.call("GET", f"/api/tables/{page['id']}", page["key"]).json["state"]
            if state["over"]:
                break
            assert heard.listening
            if state["pending"]:
                heard = alice.press("")
            else:
                rolled = dice.randrange(6)
                number = ("один", "два", "три", "четыре", "пять", "шесть")[rolled]
                heard = alice.say(f"выпало {number}", f"выпало {rolled + 1}")
            assert not heard.speech.startswith(FAULTS)
        assert state["winners"]
        assert language().names.tokens[state["winners"][0]].name in heard.speech
        server.process.terminate()
        printed = server.process.stdout.read() + capfd.readouterr().err
    assert ("https://example.com/alice/" in printed, SECRET in printed) == (True, False)


def test_every_public_request_body_gets_a_valid_and_sensible_response():
    hers = sorted(public_data("requests/alice").glob("*.json"))
    alexas = sorted(public_data("requests/alexa").glob("launch*.json"))
    done = banker("replay", *alexas, *hers, *alexas)
    assert (done.returncode, done.stderr, len(hers) > 5) == (0, "", True)
    responses = json_lines(done.stdout)
    assert "Welcome" in responses[-1]["response"]["outputSpeech"]["ssml"]
    for file, body in zip(hers, responses[len(alexas) : -len(alexas)], strict=True):
        sent, heard = json.loads(file.read_text("utf-8")), heard_in(body)
        if sent["request"].get("original_utterance") == "ping":
            assert heard.speech == words().ping
            continue
        keys = ["hello.welcome"] if sent["request"].get("command") == "" else ["unclear.words", "unclear.talk"]
        assert heard.speech.startswith(tuple(language().replies[key] for key in keys)), file.name
        assert (heard.ended, bool(heard.buttons)) == (False, "interfaces" in sent["meta"])
