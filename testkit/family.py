"""A family that plays a whole game by ear: it does what the banker says, and answers what it asks."""

import random
import re

from skill.banker.reply import Reply, State
from skill.editions import schema
from skill.editions.catalogue import load_edition
from testkit.table import Script


def answer(reply: Reply) -> str | None:
    """Words for whatever the game is waiting for, if anything. They go by the state and the question alone."""
    return _answer(reply.state, reply.speech)


def _answer(state: State, question: str) -> str | None:
    if (pending := state.pending) is None:
        return None
    if pending.kind == "auction":
        return "sold"
    player = pending.player or ""
    if pending.kind == "debt":
        deeds = state.players[player].properties
        if "I'm bankrupt" in question:
            return f"{player} is bankrupt"
        built = [street for street, deed in deeds.items() if deed.houses or deed.hotel]
        if "mortgage" in question:
            free = [street for street, deed in deeds.items() if not deed.mortgaged]
            return (
                f"{player} mortgages {free[0]}"
                if not built
                else f"{player} sells everything on the {colour(state, built[0])}"
            )
        return (
            f"{player} sells {next(iter(deeds))}"
            if "sell" in question.lower()
            else f"{player} gives up {next(iter(deeds))}"
        )
    if pending.kind == "question" and pending.amount:  # the price of a street that is on offer
        return "yes" if state.players[player].cash >= pending.amount else "no"
    if listed := re.search(r"(?:pick:|go to|does it go:) (.*?)(?:,| or |\?)[^.!]*$", question):
        return listed[1]
    if "which place do you want to buy" in question:
        owned = {street for each in state.players.values() for street in each.properties}
        streets = load_edition(state.edition).streets
        unsold = [street for street in streets if street not in owned]
        return (unsold or [street for street in streets if street not in state.players[player].properties])[0]
    known = {"youngest": player, "how many spaces": "two", "for the rent": "roll for me", "Do you want to move": "yes"}
    known["What does it say"] = f"{player} collects 5"
    return next((words for cue, words in known.items() if cue in question), "no")


def colour(state: State, street: str) -> str:
    return load_edition(state.edition).streets[street].colour


class Family:
    """Each line names its player, so it also works on a speaker."""

    def __init__(self, table: Script, seed: int = 0) -> None:
        self.table = table
        self.dice = random.Random(seed)
        self.edition = load_edition(table.state.edition)
        self.positions = dict.fromkeys(table.state.players, 0)
        self.heard = ""

    def say(self, line: str) -> None:
        self.heard = self.table.say(line).speech
        assert not re.search("didn't (understand|catch)|don't know|not one clear|went wrong", self.heard), (
            line,
            self.heard,
        )

    def settle(self) -> None:
        for _ in range(100):
            if (words := _answer(self.table.state, self.heard)) is None:
                return
            self.say(words)
        raise AssertionError(f"stuck at {self.heard!r}")

    def play(self, most_turns: int = 3000) -> State:
        self.say("what was the question")
        self.settle()
        for turn in range(most_turns):
            state = self.table.state
            if state.over:
                return state
            players = [token for token, player in state.players.items() if not player.bankrupt]
            player = state.turn or players[turn % len(players)]
            self.improve(player)
            dice = [self.dice.randint(1, 6) for _ in range(self.edition.options.dice)]
            if state.guided:
                self.say(f"{player} rolled {' and '.join(map(str, dice))}")
            else:
                self.move(player, sum(dice))
            self.settle()
        raise AssertionError("the game did not end")

    def move(self, player: str, steps: int) -> None:
        """Banker play: the family moves the token, and says what the space calls for."""
        edition = self.edition
        laps, self.positions[player] = divmod(self.positions[player] + steps, len(edition.spaces))
        space = edition.spaces[self.positions[player]]
        if laps and not isinstance(space, schema.Go):
            self.say(f"{player} passed go")
        self.say(f"{player} landed on {space.id}")
        state = self.table.state
        is_for_sale = not any(space.id in each.properties for each in state.players.values())
        if isinstance(space, schema.Street) and state.pending and state.pending.kind == "question":
            self.say(f"{player} pays rent")
            if "What did you roll?" in self.heard:
                self.say(f"I rolled {steps}")
        elif isinstance(space, schema.Street) and is_for_sale and not edition.options.must_buy:
            self.say(f"{player} buys it")

    def improve(self, player: str) -> None:
        """Builds where it can. It offers a good price for a street that completes a set, as games go on otherwise."""
        edition, players = self.edition, self.table.state.players
        me = players[player]
        for colour_name, streets in edition.colours.items():
            missing = [street for street in streets if street not in me.properties]
            cost = edition.streets[streets[0]].house_cost
            owner = next((token for token in players if missing and missing[0] in players[token].properties), None)
            if cost and not missing and me.cash > 4 * cost:
                self.say(
                    f"{player} builds {'houses' if edition.options.even_building else 'hotels'} on the {colour_name}"
                )
            elif cost and len(missing) == 1 and owner and edition.options.trading == "offer" and me.cash > 400:
                self.say(f"{player} buys {missing[0]} from {owner} for 300")
                self.say(f"{owner} accepts")
            else:
                continue
            return
