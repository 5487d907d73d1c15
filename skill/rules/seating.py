"""Joining, names, starting, leaving and starting again (V1, V2, V8, J5, J9, C1, C24, C25)."""

from collections.abc import Sequence

from skill.editions.schema import Edition
from skill.rules import auction, building, debt, ending, favours, loans, luck
from skill.rules.bank import Bank
from skill.rules.events import Dealt, Joined, Left, LeftTo, LeftToAuction, Named, Seated, Started, Unnamed
from skill.rules.game import BANK, POT, Game, Phase, Player, Turn
from skill.rules.refusal import Refusal

LONGEST_NAME = 30


def empty_game(edition: Edition, seed: str, guided: bool) -> Game:
    return Game(edition.key, seed, edition.options.houses, edition.options.hotels, guided)


def join(bank: Bank, player: str, seat: int | None = None, *, wait: bool = False) -> None:
    """Seat a player. A full table starts at once, unless it is to `wait`."""
    _seat(bank, player, seat)
    if bank.game.phase is Phase.JOINING and len(bank.game.players) == len(bank.edition.tokens) and not wait:
        start(bank)


def leave_bench(bank: Bank, token: str) -> None:
    """Forget a benched token, whose player has picked another."""
    bank.game.benched.pop(token, None)


def token_at(bank: Bank, seat: int) -> str:
    """Who sits there, or else the token that its button would join as: the seat's own if that is free."""
    players, tokens = bank.game.players, bank.edition.tokens
    seated = [token for token, player in players.items() if player.seat == seat]
    return (seated or [token for token in (tokens[seat - 1], *tokens) if token not in players])[0]


def name(bank: Bank, player: str, given: str) -> None:
    bank.require_seated(player)
    bank.require_no_auction()
    if len(given) > LONGEST_NAME:
        raise Refusal("joining.long_name", count=LONGEST_NAME)
    bank.game.players[player].name = given
    bank.record(Named(player, given))


def unname(bank: Bank, player: str) -> None:
    """Go back to the token's own name."""
    bank.require_seated(player)
    bank.require_no_auction()
    seated = bank.game.players[player]
    bank.record(Unnamed(player, seated.name or ""))
    seated.name = None


def set_computer(bank: Bank, player: str, computer: bool, *, wait: bool = False) -> None:
    game = bank.game
    bank.require_unfinished()
    bank.require_no_auction()
    if computer and not game.guided:
        raise Refusal("computer.needs_turns")
    if is_new := player not in game.players:
        _seat(bank, player, None)
    bank.require_seated(player)
    game.players[player].computer = computer
    bank.record(Seated(player, computer))
    if game.phase is Phase.PLAYING:
        require_a_person(bank)
    elif is_new and len(game.players) == len(bank.edition.tokens) and not wait:
        start(bank)


def start(bank: Bank, first: str | None = None) -> None:
    game, options = bank.game, bank.options
    if not bank.has_quorum:
        raise Refusal("joining.too_few", count=options.fewest_players)
    require_a_person(bank)
    game.phase, game.benched = Phase.PLAYING, {}
    game.turn = Turn(first) if game.guided and first else None
    bank.record(Started(tuple(game.players), _starting_cash(bank)))
    if options.pot_seed:
        bank.pay(BANK, POT, options.pot_seed)
    if options.dealt_deeds:
        _deal(bank)


def seat_and_start(bank: Bank, players: Sequence[str], computers: Sequence[str] = ()) -> None:
    """Seat these players and start. The first named goes first."""
    for player in players:
        if player not in bank.game.players:
            _seat(bank, player, None)
        bank.game.players[player].computer |= player in computers
    start(bank, players[0] if players else None)


def leave(bank: Bank, player: str, heir: str | None = None) -> None:
    """Take a player out of the game. What they have goes to the heir, or else back to the bank."""
    game = bank.game
    bank.require_unfinished()
    bank.require_seated(player)
    bank.require_no_auction()
    if heir == player:
        raise Refusal("trading.alone")
    if heir:
        bank.require_in_play(heir)
    for owed in game.debts:
        if player in (owed.player, owed.creditor):
            bank.require_no_debt(owed.player)
    loans.repay_from(bank, player, bank.cash(player))
    loans.close(bank, player, heir)
    favours.close(bank, player)
    if heir:
        _bequeath(bank, player, heir)
    if game.phase is Phase.PLAYING:
        game.departed[player] = bank.cash(player)
    if game.turn and game.turn.player == player:
        game.turn = Turn(bank.left_of(player), game.turn.number + 1) if bank.others(player) else None
    bank.pay(player, BANK, bank.cash(player))
    for street in bank.streets_of(player):
        building.clear(bank, street)
        bank.take_back(street)
    game.choices.pop(player, None)
    del game.players[player]
    if not heir:
        bank.record(Left(player))
    if game.phase is Phase.JOINING:
        _even_out_cash(bank)
    elif game.phase is Phase.PLAYING and not bank.has_quorum:
        ending.end(bank)


def leave_to_auction(bank: Bank, player: str) -> None:
    """Leave, and have the bank auction the deeds one by one, with no buildings or mortgages."""
    bank.require_in_play(player)
    auction.require_auctions(bank)
    bank.game.lots += bank.streets_of(player)
    leave(bank, player)
    bank.events[bank.events.index(Left(player))] = LeftToAuction(player)


def renew(bank: Bank, edition: Edition, guided: bool, players: Sequence[str] = (), begin: bool = True) -> None:
    """A new game, for those named or else for everyone whose token is in the box. They keep names and seats.

    The others are benched, and come back if the set-up changes again before the start.
    """
    old = bank.game
    for account, cash in [*((token, player.cash) for token, player in old.players.items()), (POT, old.pot)]:
        bank.pay(account, BANK, cash)
    game = empty_game(edition, luck.next_seed(old.seed) if old.under_way else old.seed, guided)
    game.boards = old.boards | {bank.edition.id: old.edition}
    game.boards.pop(edition.id, None)
    bank.begin(edition, game)
    for token, player in _line_up(old).items():
        if token in (players or edition.tokens) and (guided or not player.computer):
            is_free = all(other.seat != player.seat for other in game.players.values())
            _seat(bank, token, player.seat if is_free and player.seat <= len(edition.tokens) else 0)
            game.players[token].name, game.players[token].computer = player.name, player.computer
        else:
            game.benched[token] = Player(player.seat, name=player.name, computer=player.computer)
    _renumber_seats(bank)
    if players or (begin and bank.has_quorum):
        seat_and_start(bank, players)


def _line_up(game: Game) -> dict[str, Player]:
    """The players, with those on the bench whose token and name nobody has taken meanwhile."""
    names = {player.name for player in game.players.values() if player.name}
    benched = game.benched if game.phase is Phase.JOINING else {}
    back = {token: each for token, each in benched.items() if token not in game.players and each.name not in names}
    return dict(sorted((game.players | back).items(), key=lambda each: each[1].seat)) if back else game.players


def _bequeath(bank: Bank, player: str, heir: str) -> None:
    """Buildings stay, since their whole set changes hands. Mortgages cost their interest, as in a trade."""
    game, streets = bank.game, bank.streets_of(player)
    for chooser in bank.others(player):
        bank.require_no_choice(chooser)
    cash = bank.cash(player)
    bank.pay(player, heir, cash)
    bank.record(LeftTo(player, heir, cash, len(streets)))
    game.players[heir].jail_cards += game.players[player].jail_cards
    for street in streets:
        level = bank.level(street)
        bank.hand_over(street, heir)
        game.deeds[street].level = level
    if len(bank.remaining) > bank.options.fewest_players:
        debt.charge_interest(bank, heir, streets)


def _seat(bank: Bank, player: str, seat: int | None) -> None:
    game = bank.game
    bank.require_unfinished()
    if player in game.players:
        raise Refusal("joining.already_in", player=player)
    bank.require_no_auction()
    game.players[player] = Player(_free_seat(bank) if seat is None else seat, on_first_lap=True)
    game.to_ask = []
    # Leaving and coming back is no way to get fresh money.
    bank.pay(BANK, player, game.departed.pop(player, _starting_cash(bank)))
    bank.record(Joined(player, bank.cash(player)))
    if game.phase is Phase.JOINING:
        _even_out_cash(bank)


def _free_seat(bank: Bank) -> int:
    taken = {player.seat for player in bank.game.players.values()}
    return min(set(range(1, len(taken) + 2)) - taken)


def _renumber_seats(bank: Bank) -> None:
    """Find a seat for each player whose own number a smaller box does not have."""
    for player in bank.game.players.values():
        player.seat = player.seat or _free_seat(bank)


def _starting_cash(bank: Bank) -> int:
    return bank.options.cash_by_players.get(len(bank.game.players), bank.options.starting_cash)


def _even_out_cash(bank: Bank) -> None:
    for token, player in bank.game.players.items():
        if extra := player.cash - _starting_cash(bank):
            bank.pay(*((token, BANK) if extra > 0 else (BANK, token)), abs(extra))


def require_a_person(bank: Bank) -> None:
    if all(bank.game.players[token].computer for token in bank.remaining):
        raise Refusal("computer.needs_a_person")


def _deal(bank: Bank) -> None:
    streets = list(bank.edition.streets.values())
    for player in bank.game.players:
        hand = [streets[luck.deal(bank.game, "deeds", len(streets))] for _ in range(bank.options.dealt_deeds)]
        price = 0 if bank.options.dealt_free else sum(street.price for street in hand)
        bank.record(Dealt(player, tuple(street.id for street in hand), price))
        for street in hand:
            bank.hand_over(street.id, player)
        debt.charge(bank, player, BANK, price)
