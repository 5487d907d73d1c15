"""Taking back one older move, by appending its reversal."""

from collections.abc import Callable

from skill.banker.dialogue import approvals, lookup, slots
from skill.banker.dialogue.exchange import Exchange
from skill.banker.dialogue.transactions import commit
from skill.banker.handlers.registry import handles
from skill.banker.handlers.undo import losers, tell_balances, undo
from skill.language.intents import Intent, IntentName
from skill.language.replies import narration
from skill.rules import events, reversal
from skill.rules.refusal import Refusal
from skill.rules.reversal import Posted, RestsOn

# These only tell where another line of their move has left things.
ASIDES = (
    *(events.SetCompleted, events.LoanStands, events.LoanCleared),
    *(events.RentHalved, events.FavourStands, events.FavourUsedUp),
)


@handles(IntentName.REVERSE)
def reverse(exchange: Exchange, intent: Intent) -> None:
    posted, later = _find(exchange, intent)
    if _is_whole_last_move(exchange, posted) and not (intent.confirmed or intent.approved):
        undo(exchange, Intent(IntentName.UNDO, unsure=True))
        return
    # The yes is for this very line, whatever is played meanwhile.
    intent.settle("move", str(posted.move.id))
    intent.settle("line", str(posted.number))
    wording, before = exchange.wording, exchange.game
    told = narration.take_back([posted.line.event], wording)
    try:
        bank = exchange.attempt(lambda bank: reversal.reverse(bank, posted, later, told))
    except RestsOn as rests:
        raise Refusal("undo.rests_on", move=lookup.tell_when(rests.later, wording)) from None
    move = lookup.tell_when(posted, wording)
    approvals.ask_another_seat(exchange, intent, "confirm.reverse", losers(before, bank.game), move=move)
    approvals.ask_the_table(exchange, intent, "confirm.reverse", move=move)
    commit(exchange, bank, None)
    tell_balances(exchange, before)


def is_meant_by(exchange: Exchange, intent: Intent) -> bool:
    """Whether an undo names a street that the last move was not about: "undo Dad buying Tennessee"."""
    street, last = intent.value("property"), exchange.head.last
    if intent.name not in (IntentName.UNDO, IntentName.TAKE_BACK) or not (street and last and last.moves):
        return False
    is_told = street in exchange.edition.streets and exchange.wording.label(street) in last.said
    is_last = is_told or any(move.value("property") == street for move in last.moves)
    return not (is_last or intent.confirmed or intent.approved or exchange.edition.options.single_undo)


def _find(exchange: Exchange, intent: Intent) -> tuple[Posted, list[Posted]]:
    """The newest line that fits, and those after it.

    The player's own move comes first, and then one that they had a part in. With nobody named, anyone's will do.
    """
    exchange.bank.require_playing()
    fits, search = _wanted(exchange, intent), lookup.Search(exchange)
    named = slots.named_player(exchange, intent, "player")
    whose = None if "move" in intent.slots else named or exchange.presser
    seen: list[Posted] = []
    shared: list[int] = []
    others: list[int] = []
    for posted in search:
        if fits(posted):
            line = posted.line
            takes_part = whose in line.accounts
            if whose in (None, line.player) or (takes_part and isinstance(line.event, lookup.KINDS["trading"])):
                return posted, seen
            (shared if takes_part else others).append(len(seen))
        seen.append(posted)
    if fitting := shared or ([] if named else others):
        return seen[fitting[0]], seen[: fitting[0]]
    raise Refusal("undo.too_old" if search.gave_up else "undo.no_such_move", count=search.moves_seen)


def _wanted(exchange: Exchange, intent: Intent) -> Callable[[Posted], bool]:
    if "move" in intent.slots:
        place = (slots.needed_amount(exchange, intent, slot="move"), slots.needed_amount(exchange, intent, slot="line"))
        return lambda posted: (posted.move.id, posted.number) == place
    fits = lookup.described_by(exchange, intent)
    return lambda posted: _changes_hands(posted) and fits(posted.line)


def _changes_hands(posted: Posted) -> bool:
    return bool(posted.line.payments) or isinstance(posted.line.event, reversal.NEW_OWNER + reversal.UNPAID_DEALS)


def _is_whole_last_move(exchange: Exchange, posted: Posted) -> bool:
    """Then a plain undo does it, within the rule book."""
    last = exchange.head.last
    is_alone = sum(not isinstance(line.event, ASIDES) for line in posted.move.lines) == 1
    return last is not None and last.entry == posted.move.entry and is_alone
