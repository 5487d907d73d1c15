"""Random games, by words and presses, against what must always hold."""

import json

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from skill.banker.banker import HOME_TABLE
from skill.editions.catalogue import load_edition
from skill.store.memory import MemoryStore
from tests.speaker import Speaker

EDITION = load_edition()
TOKENS = st.sampled_from(EDITION.tokens)
STREETS = st.sampled_from(list(EDITION.streets))
COMMANDS = st.sampled_from(
    [
        *["{me} buys {street}", "{me} pays rent on {theirs}", "{me} takes a chance card"] * 3,
        *["{me} builds a house on {mine}", "{me} builds a hotel on {mine}", "{me} wins {street} for {amount}"] * 2,
        "{me} trades {mine} for {theirs}", "{me} passes go", "{me} takes a train ride", "{me} gets out of jail",
        "auction off {street}", "{me} bids {amount}", "{me} passes", "{me} gives up {mine}", "sold",
        "buy", "build", "trade", "pay rent", "{street}", "{mine}", "{me}", "{amount}", "yes", "no", "both", "cancel",
        "{me} joins", "{me} leaves the game", "{me} is Maya", "start", "end the game", "new game",
        "help", "why", "repeat", "who's winning", "what do I own", "gibberish",
    ]
)  # fmt: skip


class RandomGame(RuleBasedStateMachine):
    @initialize(
        players=st.lists(TOKENS, min_size=2, unique=True) | st.just([]),
        cash=st.sampled_from([200, 700, 5000]),
        seed=st.integers(0, 99),
    )
    def sit_down(self, players, cash, seed):
        self.store = MemoryStore()
        self.speaker = Speaker(",".join(players), f"starting-cash={cash}", store=self.store, seed=seed)
        self.table = self.speaker.table
        self.version = 0
        self.before_entry = {}
        self.last_game, self.last_number = self.head["game"], self.head["number"]

    @property
    def head(self):
        return json.loads(self.store.load(HOME_TABLE, None).head)

    @rule(
        data=st.data(),
        command=COMMANDS,
        street=STREETS,
        amount=st.sampled_from([50, 100, 150, 650]),
        by_alexa=st.booleans(),
    )
    def say(self, data, command, street, amount, by_alexa):
        players = self.table.state.players
        me = data.draw(st.sampled_from(list(players)) if players and "joins" not in command else TOKENS)
        mine = list(players[me].properties) if me in players else []
        theirs = [deed for token in players if token != me for deed in players[token].properties]
        mine, theirs = (data.draw(st.sampled_from(deeds or [street])) for deeds in (mine, theirs))
        line = command.format(me=me, street=street, mine=mine, theirs=theirs, amount=amount)
        speech = (self.speaker if by_alexa else self.table).say(line).speech
        assert speech
        assert "went wrong" not in speech

    @rule(player=TOKENS, street=STREETS)
    def win_a_set(self, player, street):
        for each in EDITION.set_of(street):
            self.table.say(f"{player} wins {each} for 50")
            self.the_books_balance()

    @rule(button=TOKENS | st.sampled_from(["x", "repeat"]))
    def press(self, button):
        assert self.table.say(f"/press {button}").speech

    @rule(seconds=st.sampled_from([1, 5, 10, 60]))
    def wait(self, seconds):
        self.table.say(f"/wait {seconds}")

    @rule()
    def undo(self):
        could = "last" in self.head
        assert (self.table.say("undo").outcome == "done") == could

    @invariant()
    def the_books_balance(self):
        """Against the ledger's own entries: money moves only by payments, and undo restores exactly."""
        head = self.head
        game, cash = head["game"], self.cash_in(self.last_game)
        for number in range(self.last_number + 1, head["number"] + 1):
            self.before_entry[number] = self.last_game
            for event in json.loads(self.store.entry(HOME_TABLE, number))["events"]:
                if event["event"] == "Paid":
                    assert event["amount"] >= 0
                    cash[event["payer"]] = cash.get(event["payer"], 0) - event["amount"]
                    cash[event["payee"]] = cash.get(event["payee"], 0) + event["amount"]
                elif event["event"] == "Undone":
                    assert game == self.before_entry[event["entry"]]
                    cash = self.cash_in(game)
        assert {account: amount for account, amount in cash.items() if amount} == self.cash_in(game)
        assert sum(cash.values()) == 0
        self.last_game, self.last_number = game, head["number"]

    @staticmethod
    def cash_in(game):
        accounts = {token: player.get("cash") for token, player in game.get("players", {}).items()}
        return {account: amount for account, amount in (accounts | {"bank": game.get("bank")}).items() if amount}

    @invariant()
    def the_state_is_sound(self):
        reply = self.table.session.look().reply
        players = reply.state.players.values()
        deeds = [deed for player in players for deed in player.properties.values()]
        assert reply.version >= self.version
        assert all(player.cash >= 0 for player in players)
        assert sum(player.jail_cards for player in players) <= 1
        game = self.head["game"]
        assert min(game["houses"], game["hotels"]) >= 0
        assert game["houses"] + sum(deed.houses for deed in deeds) == 8
        assert game["hotels"] + sum(deed.hotel for deed in deeds) == 12
        for player in players:
            for street, deed in player.properties.items():
                assert not (deed.houses or deed.hotel) or set(EDITION.set_of(street)) <= player.properties.keys()
        self.version = reply.version

    def teardown(self):
        """Never stuck: from wherever the game is, doing what the banker asks leads to a move."""
        if not hasattr(self, "table"):
            return
        table = self.table
        table.say("/wait 60")
        while (pending := table.state.pending) is not None:
            assert pending.kind == "debt"
            table.do(f"{pending.player}: {table.streets(pending.player)[0]}")
        if table.state.over:
            table.talk("new game\nyes\n< done")
        if not table.state.started:
            table.talk("start a game with dog and cat\n< done")
        table.do(f"{next(iter(table.cash))}: pass go")


RandomGame.TestCase.settings = settings(
    max_examples=120,
    stateful_step_count=80,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
TestRandomGame = RandomGame.TestCase
