"""A computer player. It makes the same moves as a person, through the same rules.

It buys what it can, builds while it has cash to spare, leaves Jail at once, and trades to complete a set.
"""

from skill.play import choices, movement, reported_moves, turns, valuation
from skill.rules import auction, bankruptcy, building, debt, jail, loans, luck, mortgages, rent, selling, trading
from skill.rules.bank import Bank
from skill.rules.events import Building, Bundle
from skill.rules.game import Auction, Choice

TURNS_BETWEEN_TRADES = 7  # shares no factor with most numbers of players, so everyone gets to look


def take_turn(bank: Bank, player: str) -> None:
    """Play a computer's turn, up to and including one roll."""
    game = bank.game
    me = game.players[player]
    spare = me.cash - valuation.reserve(bank)
    if spare > 0 and game.turn:
        if game.loans:  # from before it took over the seat
            loans.repay_from(bank, player, spare)
        if game.turn.number % TURNS_BETWEEN_TRADES == 0 and bank.options.trading == "offer":
            _tidy_up(bank, player)
        if (sets := bank.holding(player).sets) and bank.options.houses_per_street:
            _build(bank, player, sets)
    if me.in_jail:
        _leave_jail(bank, player)
    turns.roll(bank, player, *luck.throw(game, bank.options.dice))


def answer(bank: Bank) -> bool:
    """Makes one move that the game is waiting for, if it is a computer's to make."""
    game = bank.game
    if game.auction:
        return _bid(bank, game.auction)
    for owed in game.debts:
        if game.players[owed.player].computer:
            _settle_debt(bank, owed.player)
            return True
    for player, choice in game.choices.items():
        if game.players[player].computer and not game.debts:
            _choose(bank, player, choice)
            return True
    return False


def _choose(bank: Bank, player: str, choice: Choice) -> None:
    match choice.kind:
        case "buy" if bank.cash(player) >= bank.edition.streets[choice.streets[0]].price:
            reported_moves.buy(bank, player, choice.streets[0])
        case "swap" if pair := _best_swap(bank, player):
            choices.swap(bank, player, *pair)
        case "buy" | "swap" | "step_or_draw":
            choices.decline(bank, player)
        case "claim" | "token_card" | "site":
            choices.pick_street(
                bank, player, max(choice.streets, key=lambda street: _appeal(bank, player, street, choice))
            )
        case "steps":
            board, here = bank.edition.spaces, bank.game.players[player].position
            ahead = {steps: board[(here + steps) % len(board)].id for steps in range(1, choice.most + 1)}
            choices.pick_steps(bank, player, max(ahead, key=lambda steps: _appeal(bank, player, ahead[steps], choice)))
        case "card":  # it has taken over the seat of a player who was to draw
            movement.draw(bank, player, choices.take(bank, player, "card").lot)
        case "dice":
            choices.roll_for_rent(bank, player, rent.throw(bank))
        case "first":
            turns.go_first(bank, player)


def _appeal(bank: Bank, player: str, space: str, choice: Choice) -> int:
    street = bank.edition.streets.get(space)
    if street is None:
        return 0
    owner = bank.game.owner_of(space)
    if choice.kind in ("token_card", "steps") and owner != player and bank.cash(player) < street.price:
        return -street.price * 2
    if owner is None or choice.kind in ("token_card", "site") or bank.options.free_claims == "or take":
        return valuation.value(bank, player, space)
    return 0 if owner == player else -rent.rate(bank, space)[0]


def _bid(bank: Bank, running: Auction) -> bool:
    """Bid or pass for the computers. They settle it among themselves in one bid, so nobody hears them count up."""
    players, leader = bank.game.players, running.top.player if running.top else None
    rivals = [player for player in running.order if players[player].computer and player not in running.passed]
    limits = {player: valuation.bid_limit(bank, player, running.lot) for player in rivals}
    if not rivals or rivals == [leader]:
        if auction.next_bidder(bank) is None and (rivals or all(players[p].computer for p in running.order)):
            auction.close(bank)
            return True
        return False
    best, *others = sorted(rivals, key=limits.__getitem__, reverse=True)
    least, step = auction.least_bid(bank), bank.options.bid_step
    if best != leader and limits[best] >= least:
        # A third of the way to its limit, or as far as the next computer would go.
        amount = max([least + (limits[best] - least) // 3, *(limits[other] for other in others)])
        auction.bid(bank, best, amount - (amount - least) % step)
    else:
        auction.drop_out(bank, next(player for player in (*others, best) if player != leader))
    return True


def _leave_jail(bank: Bank, player: str) -> None:
    me, fine = bank.game.players[player], bank.options.jail_fine
    if not me.jail_cards and me.cash < fine <= selling.means(bank, player):
        _raise_money(bank, player, fine)
    if me.jail_cards or me.cash >= fine:
        jail.get_out(bank, player)


def _settle_debt(bank: Bank, player: str) -> None:
    if bank.options.debt == "surrender":
        debt.surrender(bank, player, _least_wanted(bank, player)[0])
    elif bankruptcy.can_cover(bank, player):
        _raise_money(bank, player, debt.total_owed(bank, player))
    else:
        bankruptcy.declare(bank, player)


def _raise_money(bank: Bank, player: str, needed: int) -> None:
    me = bank.game.players[player]
    for street in _least_wanted(bank, player):
        while me.cash < needed and building.built_in_set(bank, street):
            _sell_buildings(bank, player, bank.edition.set_of(street), needed - me.cash)
        if me.cash >= needed:
            return
        (selling.sell_street if bank.options.sells_streets else mortgages.mortgage)(bank, player, street)


def _least_wanted(bank: Bank, player: str) -> list[str]:
    """Its unmortgaged streets, those in a set with buildings last."""
    owned = [street for street in bank.streets_of(player) if not bank.game.deeds[street].mortgaged]
    return sorted(owned, key=lambda s: (bool(building.built_in_set(bank, s)), valuation.value(bank, player, s)))


def _sell_buildings(bank: Bank, player: str, streets: tuple[str, ...], short: int) -> None:
    levels = [bank.level(street) for street in streets]
    count = -(-short // max(1, selling.resale(bank, streets[0], 1)))
    change = min(count, levels.count(bank.options.hotel_level)) * bank.options.houses_per_street
    in_part = count < sum(levels) and change <= building.supply(bank, "house")
    selling.sell_buildings(bank, player, streets, count if in_part else None)


def _build(bank: Bank, player: str, sets: tuple[str, ...]) -> None:
    options, deeds, edition = bank.options, bank.game.deeds, bank.edition
    me, reserve = bank.game.players[player], valuation.reserve(bank)
    for colour in sets:
        streets = edition.colours[colour]
        price = edition.streets[streets[0]].house_cost
        spare = me.cash - reserve
        if not price or spare < price:
            continue
        levels = [deeds[street].level for street in streets]
        lowest = min(levels)
        if lowest > options.houses_per_street:
            continue
        if not lowest and (mortgaged := [street for street in streets if deeds[street].mortgaged]):
            _lift(bank, player, mortgaged)
            continue
        kind: Building = "house" if lowest < options.houses_per_street else "hotel"
        if not (supply := building.supply(bank, kind)):
            continue
        top = options.houses_per_street + (kind == "hotel")
        sites = [street for street in streets if deeds[street].level < top]
        room = sum([top - level for level in levels if level < top])
        if count := min(room, spare // price, supply):
            building.build(bank, player, sites, kind, count)


def _tidy_up(bank: Bank, player: str) -> None:
    _trade_for_a_set(bank, player)
    deeds = bank.game.deeds
    _lift(bank, player, [street for street in bank.streets_of(player) if deeds[street].mortgaged])


def _lift(bank: Bank, player: str, mortgaged: list[str]) -> None:
    for street in mortgaged:
        if bank.cash(player) - valuation.reserve(bank) >= bank.edition.streets[street].price:
            mortgages.unmortgage(bank, player, street)


def _trade_for_a_set(bank: Bank, player: str) -> None:
    """Buy the last street of a set from another computer. People make their own offers."""
    game, edition, mine = bank.game, bank.edition, set(bank.streets_of(player))
    spare = bank.cash(player) - valuation.reserve(bank)
    for streets in edition.building_sets:
        if len(missing := streets - mine) != 1:
            continue
        (wanted,) = missing
        owner = game.owner_of(wanted)
        if owner is None or not game.players[owner].computer:
            continue
        price = valuation.value(bank, owner, wanted)
        if spare >= price + selling.interest(bank, wanted):
            trading.deal(bank, player, owner, Bundle(cash=price), Bundle((wanted,)))
            return


def _best_swap(bank: Bank, player: str) -> tuple[str, str] | None:
    mine, theirs = trading.swaps(bank, player)
    gain, street, wanted = max(
        (
            (valuation.value(bank, player, wanted) - valuation.value(bank, player, street), street, wanted)
            for street in mine
            for wanted in theirs
            if wanted not in bank.edition.set_of(street)
        ),
        default=(0, "", ""),
    )
    return (street, wanted) if gain > bank.options.trade_fee else None
