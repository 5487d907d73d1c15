"""The host of a running server's table, who sets a scene through the page's own routes, in any language."""

import uuid

from tests.support.browsers import PHONE, TV
from tests.support.home import HOME


class Host:
    def __init__(self, server, languages=""):
        self.server = server
        self.key = server.call("POST", "/harness/table", server.host_key, headers={"Accept-Language": languages}).json["key"]  # fmt: skip
        self.phones = {}

    def get(self, route):
        return self.server.call("GET", f"{HOME}/{route}", self.key).json

    def post(self, path, key=None, /, **body):
        return self.server.call("POST", path, key or self.key, {"id": uuid.uuid4().hex, **body})

    def say(self, text):
        return self.post("/api/tables/home/say", text=text).json

    def choose(self, language):
        return self.post("/harness/language", self.server.host_key, language=language)

    @property
    def state(self):
        return self.get("panel")["reply"]["state"]

    def start(self, edition, players, *rules, guided=False, phones=()):
        """Begin a game. `players` gives each token's name, which may be empty."""
        self.post("/harness/setup", self.server.host_key, edition=edition, guided=guided, rules=rules)
        invitation = self.server.call("POST", "/harness/door", self.key, {}).json["invitation"]
        self.phones = {token: uuid.uuid4().hex for token in phones}
        for token, name in players.items():
            own = self.phones.get(token)
            assert self.post(f"{HOME}/sit", own and invitation, token=token, name=name, key=own).json["outcome"] == "done"  # fmt: skip
        if not self.state["started"]:
            self.move("", "Start")
        return self

    def move(self, player, intent, space=None, *entered, partner=None):
        """Tap a player's first button for an intent."""
        offers = self.get(f"panel?player={player}" if player else "panel")["offers"]
        fitting = (each for each in offers if (each["intent"], each["space"]) == (intent, space))
        offer = next(
            each for each in fitting if len(each["fields"]) == len(entered) and partner in (None, each["partner"])
        )
        reply = self.post(f"{HOME}/tap", offer=offer["id"], player=player or None, entered=entered).json
        assert reply["outcome"] in ("done", "asked", "answered"), reply["speech"]
        return reply

    def own(self, player, *streets):
        for street in streets:
            self.move(player, "Buy", street)

    def screen(self, devices, size=TV, **options):
        """The shared screen, past its offer to resume the game."""
        page = devices.open(self.server.link, size, **options)
        page.locator(".space").first.wait_for()
        page.keyboard.press("Escape")
        return page

    def phone(self, devices, token, size=PHONE, **options):
        seat = f"localStorage.seat = JSON.stringify({{id: 'home', key: '{self.phones[token]}'}});"
        page = devices.open(f"{self.server.url}/seat", size, script=seat + options.pop("script", ""), **options)
        page.locator(".space").first.wait_for()
        return page
