"""The bank: a game in the middle of a move, the only way to move its money, and the checks all rules share."""

from skill.editions.schema import Edition
from skill.rules.events import Building, Event, Paid, SetCompleted
from skill.rules.game import BANK, Deed, Game, Phase
from skill.rules.refusal import Refusal


class Bank:
    """A refusal can leave `game` half changed, so the caller hands in a copy that it can drop."""

    __slots__ = ("edition", "events", "game", "options")

    def __init__(self, edition: Edition, game: Game) -> None:
        self.edition = edition
        self.options = edition.options
        self.game = game
        self.events: list[Event] = []

    def record(self, event: Event) -> None:
        self.events.append(event)

    def pay(self, payer: str, payee: str, amount: int) -> None:
        for account, change in ((payer, -amount), (payee, amount)):
            if account == BANK:
                self.game.bank += change
            else:
                self.game.players[account].cash += change
        self.record(Paid(payer, payee, amount))

    def hand_over(self, street: str, player: str) -> None:
        self.game.deeds[street] = Deed(player)
        if all(self.game.owner_of(other) == player for other in self.edition.set_of(street)):
            self.record(SetCompleted(player, self.edition.streets[street].colour))

    def cash(self, player: str) -> int:
        return self.game.players[player].cash

    def streets_of(self, player: str | None) -> tuple[str, ...]:
        """In board order. Nobody's streets are those for sale."""
        return tuple(street for street in self.edition.streets if self.game.owner_of(street) == player)

    def level(self, street: str) -> int:
        deed = self.game.deeds.get(street)
        return deed.level if deed else 0

    def building_on(self, street: str) -> Building:
        level = self.level(street)
        if level == 0:
            return "bare"
        return "hotel" if level == self.edition.streets[street].hotel_level else "house"

    def round_from(self, player: str) -> list[str]:
        """Everyone, going left from `player`, who comes first."""
        tokens = list(self.game.players)
        start = tokens.index(player)
        return tokens[start:] + tokens[:start]

    @property
    def has_quorum(self) -> bool:
        return len(self.game.players) >= self.options.fewest_players

    def require_unfinished(self) -> None:
        if self.game.phase is Phase.OVER:
            raise Refusal("winning.over")

    def require_playing(self) -> None:
        self.require_unfinished()
        if self.game.phase is Phase.JOINING:
            raise Refusal("joining.not_started" if self.has_quorum else "joining.no_game")

    def require_no_auction(self) -> None:
        if self.game.auction:
            raise Refusal("auction.running", street=self.game.auction.street)

    def require_seated(self, player: str) -> None:
        if player not in self.game.players:
            raise Refusal("joining.not_seated", player=player)

    def require_no_debt(self, player: str) -> None:
        if self.game.debt_of(player):
            raise Refusal("debt.unsettled", player=player)

    def require_free(self, player: str) -> None:
        """The player may make a move of their own now."""
        self.require_playing()
        self.require_seated(player)
        self.require_no_auction()
        self.require_no_debt(player)
