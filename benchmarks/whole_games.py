"""A family that plays a whole game in any language, since it sends intents as a smart speaker's platform would."""

import random
from typing import NamedTuple

from skill.banker.banker import Banker
from skill.banker.requests import Recognised, Request, Setup, SlotValue
from skill.editions import schema
from skill.editions.catalogue import load_edition
from skill.language.pack import load_language
from skill.language.replies.wording import Wording
from skill.ledger.ledger import Ledger
from skill.rules import bankruptcy, building
from skill.rules.bank import Bank
from skill.rules.game import Choice, Game, Phase
from skill.store.memory import MemoryStore

MOST_TURNS = 240  # then it is bedtime, and the richest player wins
MOST_REPLIES = 10 * MOST_TURNS  # past these, the family is going round in circles


class Transcript(NamedTuple):
    replies: list[str]
    turns: int


class Family:
    def __init__(self, setup: Setup) -> None:
        store = MemoryStore()
        self._banker, self._ledger = Banker(store, lambda: 0), Ledger(store)
        self._table, _ = self._banker.create_table(setup)
        self._edition = load_edition(setup.edition)
        wording = Wording(load_language(setup.language), self._edition, {})
        self._names = {space.id: wording.label(space.id) for space in self._edition.spaces}
        self._luck = random.Random(setup.seed)
        self._places = dict.fromkeys(setup.players, 0)
        self._jailed: set[str] = set()
        self._replies: list[str] = []
        self._game = self._look()

    def play(self) -> Transcript:
        turns = 0
        self._settle()
        while self._game.phase is Phase.PLAYING and turns < MOST_TURNS:
            turn, left = self._game.turn, self._bank.remaining
            turns = turn.number if turn else turns + 1
            player = turn.player if turn else left[turns % len(left)]
            self._improve(player)
            dice = [self._luck.randint(1, 6) for _ in range(self._edition.options.dice)]
            if turn is None:
                self._move(player, sum(dice))
            elif len(dice) == 1:
                self._say("Roll", player, amount=dice[0])
            else:
                self._say("Roll", player, die=dice[0], die_two=dice[1])
            self._settle()
        if self._game.phase is Phase.PLAYING:
            self._insist("EndGame", None)
        return Transcript(self._replies, turns)

    @property
    def _bank(self) -> Bank:
        return Bank(self._edition, self._game)

    def _look(self) -> Game:
        return self._ledger.read(self._table, lambda table: table.head.game)

    def _say(self, intent: str, speaker: str | None, **slots: str | int) -> None:
        filled = {slot: SlotValue(self._names.get(str(each), str(each)), (str(each),)) for slot, each in slots.items()}
        reply = self._banker.handle(self._table, Request(None, Recognised(intent, filled), speaker))
        if reply.outcome in ("refused", "not_understood") or len(self._replies) > MOST_REPLIES:
            raise SystemExit(f"{speaker}'s {intent} {slots} was {reply.outcome}: {reply.speech}")
        self._replies.append(reply.speech)
        self._game = self._look()

    def _insist(self, intent: str, speaker: str | None, **slots: str) -> None:
        """Say it, and yes if the banker makes sure."""
        before = self._game
        self._say(intent, speaker, **slots)
        if self._game == before:
            self._say("Yes", speaker)

    def _move(self, player: str, steps: int) -> None:
        """Banker play. On a street, the family says what it wants, or one time in three only where it is."""
        spaces, game = self._edition.spaces, self._game
        if player in self._jailed and self._edition.options.jail_tries:
            self._say("GetOutOfJail", player)
            self._settle()
        self._jailed.discard(player)
        laps, self._places[player] = divmod(self._places[player] + steps, len(spaces))
        space = spaces[self._places[player]]
        if self._game.phase is Phase.OVER or self._game.players[player].bankrupt:
            return
        if laps or isinstance(space, schema.Go):
            self._say("PassGo", player)
        if isinstance(space, schema.GoToJail):
            self._say("GoToJail", player)
            self._jailed.add(player)
            self._places[player] = self._edition.jail or 0
        elif isinstance(space, schema.Draw | schema.Toll | schema.TrainRide):
            self._say("Landed", player, space=space.id)
        elif isinstance(space, schema.Street) and self._edition.options.must_buy:
            self._say("Landed", player, property=space.id)
        elif isinstance(space, schema.Street) and game.owner_of(space.id) != player:
            self._visit(player, space, steps)

    def _visit(self, player: str, street: schema.Street, steps: int) -> None:
        if self._luck.random() < 1 / 3:
            self._say("Landed", player, property=street.id)
        if street.id not in self._game.deeds:
            self._say("Buy" if self._bank.cash(player) >= street.price else "AuctionOff", player, property=street.id)
        elif not self._bank.is_mortgaged(street.id):
            self._say("PayRentOn", player, property=street.id, **({"roll": steps} if street.rent_by == "dice" else {}))

    def _improve(self, player: str) -> None:
        """Build on a whole set, or pay well for the street that completes one."""
        bank, options = self._bank, self._edition.options
        for streets in self._edition.colours.values():
            cost = self._edition.streets[streets[0]].house_cost
            missing = [street for street in streets if self._game.owner_of(street) != player]
            if not cost or any(map(bank.is_mortgaged, streets)):
                continue
            lowest = min(streets, key=bank.level)
            if not missing and bank.cash(player) > 3 * cost and not building.standing(bank, lowest)[1]:
                is_full = bank.level(lowest) == options.houses_per_street
                if self._game.hotels if is_full else self._game.houses:
                    self._say("BuildHotel" if is_full else "BuildHouse", player, property=lowest)
                    return self._improve(player)
            owner = self._game.owner_of(missing[0]) if len(missing) == 1 else None
            price = 2 * self._edition.streets[streets[0]].price
            if owner and options.trading == "offer" and bank.cash(player) > 2 * price:
                self._say("BuyFrom", player, owner=owner, property=missing[0], amount=price)
                self._say("Yes", owner)
                return None
        return None

    def _settle(self) -> None:
        while self._game.is_waiting:
            game = self._game
            if auction := game.auction:
                for bid, bidder in enumerate(auction.order[:2], 1):
                    if self._bank.cash(bidder) >= (amount := bid * self._edition.streets[auction.lot].price // 3):
                        self._say("Bid", bidder, amount=amount)
                self._say("CloseAuction", None)
            elif game.debts:
                self._raise_money(game.debts[0].player)
            else:
                self._choose(*next(iter(game.choices.items())))

    def _raise_money(self, player: str) -> None:
        bank, options = self._bank, self._edition.options
        streets = bank.streets_of(player)
        if options.debt == "surrender" or options.must_buy:
            self._say("Answer", player, property=streets[0])
        elif not bankruptcy.can_cover(bank, player):
            self._insist("Bankrupt", player)
        elif bank.level(highest := max(streets, key=bank.level)):
            self._insist("SellAllBuildings", player, property=highest)
        else:
            self._say("Mortgage", player, property=next(each for each in streets if not bank.is_mortgaged(each)))

    def _choose(self, player: str, choice: Choice) -> None:
        match choice.kind:
            case "buy":
                can_pay = self._bank.cash(player) >= self._edition.streets[choice.streets[0]].price
                self._say("Yes" if can_pay else "No", player)
            case "swap" | "step_or_draw":
                self._say("No", player)
            case "claim" | "token_card" | "site":
                self._say("Answer", player, property=choice.streets[0])
            case "first":
                self._say("GoFirst", player)
            case _:
                self._say("Answer", player, amount=choice.most or 7)
