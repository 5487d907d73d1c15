"""Buttons for going round the board: the dice, Jail, and in banker play whatever a token has landed on."""

from collections.abc import Callable
from functools import partial

from skill.banker.dialogue import landings, subjects
from skill.banker.handlers.dice import BANKERS_ROLL
from skill.banker.handlers.paper_cards import RAISED_RENTS
from skill.banker.handlers.rent import RENT_FACTORS
from skill.banker.handlers.spaces import DECKS
from skill.banker.screens.offers.offer import Field, Menu, Offers
from skill.editions import schema
from skill.language.intents import IntentName
from skill.play import reported_moves, turns
from skill.rules import favours, jail, rent

FACES = {str(face): str(face) for face in range(1, 7)}
RAISED_BY = {colour: name for name, colour in RAISED_RENTS.items()}


def turn(offers: Offers) -> None:
    player = offers.player
    if not offers.allows(lambda bank: bank.require_free(player)):
        return
    if not offers.bank.game.guided:
        _landings(offers)
        _jail(offers)
    elif offers.allows(lambda bank: turns.require_turn(bank, player)):
        _dice(offers)
        _jail(offers)


def roll_for_rent(offers: Offers, street: str) -> None:
    by_banker = offers.command(IntentName.CHOOSE)
    by_banker.slots["roll"] = BANKERS_ROLL
    offers.add("now", by_banker, offers.word("tap.roll_for_me"))
    offers.add(
        "now", offers.command(IntentName.CHOOSE), offers.word("tap.own_roll"), fields=(_rents_by_roll(offers, street),)
    )


def _dice(offers: Offers) -> None:
    word, game = offers.word, offers.bank.game
    fields: tuple[Field, ...] = (Field(("amount",), word("tap.die"), FACES),)
    if offers.bank.options.dice == 2:
        fields = (Field(("die",), word("tap.first_die"), FACES), Field(("die_two",), word("tap.second_die"), FACES))
    offers.add("now", offers.command(IntentName.ROLL_FOR_ME), word("tap.roll_for_me"), about=game.turn)
    offers.add("now", offers.command(IntentName.ROLL), word("tap.own_roll"), fields=fields, about=game.turn)


def _jail(offers: Offers) -> None:
    bank, player = offers.bank, offers.player
    prisoner = bank.game.players[player]
    if bank.edition.jail is None or (jail.is_tracked(bank) and not prisoner.in_jail):
        return
    # Where the bank is not told who is in Jail, leaving it is listed with the spaces.
    menu: Menu = "now" if prisoner.in_jail else "land"
    command = partial(
        offers.command, **({} if prisoner.in_jail else {"space": bank.edition.spaces[bank.edition.jail].id})
    )
    if prisoner.jail_cards:
        offers.add(menu, command(IntentName.USE_JAIL_CARD), offers.word("tap.jail_card"))
    offers.add_priced(
        menu, command(IntentName.PAY_FINE), offers.word("tap.fine"), partial(jail.pay_fine, player=player)
    )
    if prisoner.in_jail and bank.options.jail_tries and not bank.game.guided:
        offers.add(menu, offers.command(IntentName.ROLLED_DOUBLE), offers.word("tap.double"))


def _landings(offers: Offers) -> None:
    edition, word = offers.bank.edition, offers.word
    subject = subjects.current(offers.exchange, offers.player)
    if subject and subject.landed:
        _street(offers, "now", edition.streets[subject.street])
    offers.add("now", offers.command(IntentName.PASS_GO), word("tap.pass_go"), edition.options.salary or None)
    if bonus := edition.options.snake_eyes:
        offers.add("now", offers.command(IntentName.SNAKE_EYES), word("tap.snake_eyes"), bonus)
    for deck in edition.decks:
        _luck(offers, next(name for name in DECKS if DECKS[name] == deck), deck, word("tap.draw"))
    for space in (edition.spaces[place] for place in sorted(edition.places.values())):
        if isinstance(space, schema.TrainRide):
            _luck(offers, IntentName.TRAIN_RIDE, space.id, word("tap.ride"))
        elif isinstance(space, schema.Street):
            _street(offers, "land", space)
        elif isinstance(space, schema.GoToJail):
            if jail.is_tracked(offers.bank):
                offers.add("land", offers.command(IntentName.LANDED, space=space.id), word("tap.go_to_jail"))
        elif isinstance(space, schema.Go) and not edition.options.double_go:
            salary = edition.options.salary or None
            offers.add("land", offers.command(IntentName.PASS_GO, space=space.id), word("tap.collect"), salary)
        elif isinstance(space, schema.Go | schema.Toll) or (isinstance(space, schema.Pot) and offers.bank.game.pot):
            cash = offers.price(partial(reported_moves.land, player=offers.player, space_id=space.id))
            if cash:
                label = word("tap.pay" if cash < 0 else "tap.collect")
                offers.add("land", offers.command(IntentName.LANDED, space=space.id), label, cash)


def _luck(offers: Offers, name: IntentName, space: str, label: str) -> None:
    """A card or a ride is on its space, except on a smart speaker, which has no board to touch."""
    if offers.exchange.incoming.smart_speaker:
        offers.add("now", offers.command(name), offers.label(space))
    else:
        offers.add("land", offers.command(name, space=space), label)


def _street(offers: Offers, menu: Menu, street: schema.Street) -> None:
    bank, player, word = offers.bank, offers.player, offers.word
    command, owner = partial(offers.command, property=street.id), bank.game.owner_of(street.id)
    if bank.options.must_buy:
        label = word("tap.buy" if owner is None else "tap.mine" if owner == player else "tap.rent", owner=owner or "")
        offers.add_priced(
            menu, command(IntentName.LANDED), label, partial(reported_moves.land, player=player, space_id=street.id)
        )
    elif owner is None:
        offers.add_priced(
            menu, command(IntentName.BUY), word("tap.buy"), partial(reported_moves.buy, player=player, street=street.id)
        )
        call = partial(reported_moves.auction_off, street=street.id, caller=player)
        offers.add_priced(menu, command(IntentName.AUCTION_OFF), word("tap.auction"), call)
    elif not rent.excuse(bank, player, street.id) and favours.is_free(bank, player, street.id):
        offers.add(menu, command(IntentName.PAY_RENT_ON), word("tap.stay_free"))
    elif not rent.excuse(bank, player, street.id):
        label = word("tap.rent", owner=owner)
        if street.rent_by == "dice":
            offers.add(menu, command(IntentName.PAY_RENT_ON), label, fields=(_rents_by_roll(offers, street.id),))
        else:
            offers.add(
                menu, command(IntentName.PAY_RENT_ON), label, -landings.due(offers.exchange, player, street.id) or None
            )
        if menu == "land" and bank.options.paper_cards and street.colour in RAISED_BY:
            _rent_by_card(offers, street)


def _rent_by_card(offers: Offers, street: schema.Street) -> None:
    """Offer the rent that a paper card has raised: double on a railroad, or ten times the roll on a utility."""
    name = RAISED_BY[street.colour]
    command, label = offers.command(name, property=street.id), offers.word(f"tap.raised.{street.colour}")
    by_card = partial(landings.due, offers.exchange, offers.player, street.id, factor=RENT_FACTORS[name])
    if street.rent_by == "dice":
        offers.add("card", command, label, fields=(_by_roll(offers, by_card),))
    else:
        offers.add("card", command, label, -by_card() or None)


def _rents_by_roll(offers: Offers, street: str) -> Field:
    return _by_roll(offers, partial(landings.due, offers.exchange, offers.player, street))


def _by_roll(offers: Offers, due: Callable[[int], int]) -> Field:
    dice = offers.bank.options.dice
    rents = {roll: due(roll) for roll in range(dice, dice * 6 + 1)}
    options = {str(roll): offers.word("tap.roll_rent", count=roll, rent=amount) for roll, amount in rents.items()}
    return Field(("roll",), offers.word("ask.roll"), options)
