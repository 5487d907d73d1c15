"""Questions about what has happened in this game."""

from itertools import islice

from skill.banker.dialogue import lookup, slots
from skill.banker.dialogue.exchange import Exchange
from skill.banker.handlers.registry import handles
from skill.language.intents import Intent, IntentName
from skill.ledger import tally
from skill.ledger.history import History
from skill.rules import reversal

USUAL_MOVES = 3
MOST_MOVES = 10  # that are read aloud


@handles(IntentName.LAST_PAID, IntentName.LAST_RECEIVED)
def last_payment(exchange: Exchange, intent: Intent) -> None:
    """Tell the newest payment by a player, or to them, that fits the words."""
    player, fits = slots.whom(exchange, intent), lookup.described_by(exchange, intent)
    paying, search = intent.name is IntentName.LAST_PAID, lookup.Search(exchange)
    # What was paid "for Baltic" is its price or its rent, unless its houses are named.
    unmeant = (
        reversal.BUILDINGS + reversal.MORTGAGES if "property" in intent.slots and "topic" not in intent.slots else ()
    )
    for posted in search:
        change = posted.line.change(player)
        if (change < 0 if paying else change > 0) and fits(posted.line) and not isinstance(posted.line.event, unmeant):
            exchange.draft.lines.append(lookup.tell_when(posted, exchange.wording))
            return
    exchange.say("books.not_paid" if paying else "books.not_received", player=player)
    if search.gave_up:
        exchange.say("books.looked_back", count=search.moves_seen)


@handles(IntentName.RECENT_MOVES)
def recent_moves(exchange: Exchange, intent: Intent) -> None:
    wanted = slots.amount(exchange, intent) or USUAL_MOVES
    player = slots.whom(exchange, intent) if "player" in intent.slots else None
    moves = History(exchange.table, most_entries=lookup.FURTHEST)
    theirs = (move for move in moves if player is None or any(player in line.accounts for line in move.lines))
    summaries = filter(None, (lookup.summary(move, exchange.wording) for move in theirs))
    told = list(islice(summaries, min(wanted, MOST_MOVES)))[::-1]
    if not told:
        exchange.say("report.nothing_yet")
        return
    exchange.say("books.recent" if told[1:] else "books.latest", count=len(told), move=" ".join(told))
    if wanted > len(told) == MOST_MOVES:
        exchange.say("books.on_the_page")


@handles(IntentName.RENT_EARNED)
def rent_earned(exchange: Exchange, intent: Intent) -> None:
    """Tell what a street, a set or a player has earned, or else which street has earned the most."""
    rents = tally.rents(exchange.table)
    if "property" in intent.slots:
        streets = slots.streets(exchange, intent, "ask.street", None)
        exchange.say("books.street_earned", streets=streets, amount=sum(rents.get(each, 0) for each in streets))
    elif "player" in intent.slots or exchange.presser:
        player = slots.whom(exchange, intent)
        exchange.say("books.player_earned", player=player, amount=rents.get(player, 0))
    else:
        top_earner(exchange, intent)


@handles(IntentName.RENT_PAID)
def rent_paid(exchange: Exchange, intent: Intent) -> None:
    """Tell what a player has paid, or else what everyone has, the most first."""
    paid = tally.story_of(exchange.table).paid
    if "player" in intent.slots:
        player = slots.whom(exchange, intent)
        exchange.say("books.player_paid", player=player, amount=paid.get(player, 0))
        return
    payers = sorted(exchange.game.players, key=lambda player: -paid.get(player, 0))
    items = [exchange.word("item.paid", player=player, amount=paid.get(player, 0)) for player in payers]
    exchange.say("books.all_paid" if any(paid.values()) else "books.no_rent", items=items)


@handles(IntentName.TOP_EARNER)
def top_earner(exchange: Exchange, intent: Intent) -> None:
    rents = tally.rents(exchange.table)
    best = max(exchange.edition.streets, key=lambda street: rents.get(street, 0))
    exchange.say("books.top_earner" if rents.get(best) else "books.no_rent", street=best, amount=rents.get(best, 0))
