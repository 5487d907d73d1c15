"""The home server in this process, with a clock that moves only when a test moves it."""

from skill.banker.banker import Banker
from skill.channels.web.app import create_app
from skill.channels.web.server.certificate import Certificate
from skill.channels.web.server.connections import Listener
from skill.channels.web.server.home import LOOPBACK, HomeServer, Settings
from skill.store.memory import MemoryStore
from testkit import server


class StillServer(server.Server):
    def __init__(self, folder):
        self.now, self.host_key = 1000.0, server.HOST_KEY
        site = HomeServer(Settings(folder, 0, False, LOOPBACK, None, False))
        app = create_app(Banker(MemoryStore(), lambda: self.now), self.host_key, None, site=site)
        self.listener = Listener(LOOPBACK, 0, app, Certificate(folder / "https.pem", [LOOPBACK]).context)
        self.port = self.listener.bind_addr[1]
        self.url = f"http://{LOOPBACK}:{self.port}"
        self.link = f"{self.url}/#key={self.host_key}"

    def __exit__(self, *error):
        self.listener.stop()
