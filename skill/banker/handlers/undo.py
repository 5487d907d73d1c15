"""Taking back the last move (V6), and putting it back again."""

from msgspec.structs import replace

from skill.banker.dialogue import approvals, change_language, lookup, questions, slots
from skill.banker.dialogue.exchange import Exchange
from skill.banker.dialogue.transactions import announce, commit, start_afresh, under_settings
from skill.banker.handlers.registry import handles
from skill.editions.house_rules import with_rules_of
from skill.language.intents import Intent, IntentName
from skill.language.replies import narration
from skill.ledger.formats import Redoable, Timer, Transaction
from skill.ledger.history import History
from skill.rules import events, setup
from skill.rules.bank import Bank
from skill.rules.game import Game
from skill.rules.refusal import Refusal


@handles(IntentName.UNDO, IntentName.UNDO_MINE)
def cancel_or_undo(exchange: Exchange, intent: Intent) -> None:
    """While the banker is asking about a command, "undo" means that command, and not the finished move before it."""
    asked = (each for each in questions.not_overtaken(exchange) if each.kind != "offer")
    question = next((each for each in asked if not (each.forced or each.optional or each.quiet)), None)
    is_agreed = intent.confirmed or intent.approved
    if question and question.intent.name is not IntentName.UNDO and not (is_agreed or exchange.incoming.doubting):
        questions.forget(exchange, question)
        exchange.say("cancel.done")
        exchange.draft.outcome = "done"
        return
    last, speaker = exchange.head.last, exchange.presser
    if intent.name is IntentName.UNDO_MINE:
        intent = Intent(IntentName.UNDO, unsure=intent.unsure or bool(last and speaker not in (None, *last.players)))
    undo(exchange, intent)


def undo(exchange: Exchange, intent: Intent) -> None:
    head, talk, table = exchange.head, exchange.talk, exchange.table
    single = exchange.edition.options.single_undo
    if head.last is None:
        raise Refusal("undo.only_one" if single and talk.last_change else "undo.nothing")
    last = _in_todays_words(exchange, History(table).marked(head.last))
    street = intent.value("property")
    intent.unsure |= street is not None and all(move.value("property") != street for move in last.moves)
    before, after = table.before_entry(last.entry), head.game
    if last.players != [exchange.incoming.seat]:
        costs = [*last.players, *losers(after, before.game)]
        approvals.ask_another_seat(exchange, intent, "confirm.Undo", costs, move=last.said)
    slots.confirm_doubts(exchange, intent, "confirm.Undo", move=last.said)

    if exchange.incoming.doubting:
        raise slots.Unclear
    _keep_for_redo(exchange, last, is_lost=before.language is not None or last.entry > head.number)
    table.before = None  # of a deadline's move that this very request settled, and now takes back
    head.game = _with_todays_settings(exchange, before.game) if last.under_settings else before.game
    head.last, head.tally = None if single else _next_to_undo(exchange, last, before.last), before.tally
    if before.language:
        change_language.speak(exchange, before.language)
    table.events.append(events.Undone(last.entry))
    announce(exchange, [last.undone])
    tell_balances(exchange, after)
    if head.game.turn and head.game.turn.stage == "rolling":
        exchange.say("report.turn", player=head.game.turn.player)
    start_afresh(exchange)
    exchange.timing.note_move(after)
    talk.why = ""
    talk.timer = (
        Timer(exchange.timing.now, exchange.incoming.smart_speaker) if head.game.auction or last.counting_down else None
    )


@handles(IntentName.REDO)
def redo(exchange: Exchange, intent: Intent) -> None:
    """Put back what was last undone, just as it was, unless a move has been made since."""
    head, table, now = exchange.head, exchange.table, exchange.game
    kept = None if table.before else table.redoable(head.redo)
    move = History(table).move(kept.last.entry, undone_in=head.redo) if kept else None
    if kept is None or move is None:
        raise Refusal("undo.nothing_to_redo")
    last = kept.last
    costs = [*last.players, *losers(now, kept.game)]
    if not last.players or set(costs) != {exchange.incoming.seat}:
        approvals.ask_another_seat(exchange, intent, "confirm.Redo", costs, move=last.said)
    slots.confirm_doubts(exchange, intent, "confirm.Redo", move=last.said)

    bank = Bank(table.edition_of(kept.game.edition), kept.game)
    bank.events += [events.Redone(move.id), *move.events]
    said = len(exchange.draft.lines)
    commit(exchange, bank, None)
    del exchange.draft.lines[said:]  # an auction's bids need not be heard again
    announce(exchange, [exchange.word("undo.redone", move=lookup.summary(move, exchange.wording))])
    if kept.game.turn and kept.game.turn.stage == "rolling":
        exchange.say("report.turn", player=kept.game.turn.player)
    head.last, head.redo = replace(last, entry=head.number + 1, at=exchange.timing.now), kept.earlier


def tell_balances(exchange: Exchange, then: Game) -> None:
    """Add each balance that has changed to the announcement."""
    changed = {
        token: player.cash
        for token, player in exchange.game.players.items()
        if token not in then.players or player.cash != then.players[token].cash
    }
    if changed:
        items = [exchange.word("item.cash", player=token, cash=cash) for token, cash in changed.items()]
        exchange.say("undo.balances", items=items)
        exchange.talk.balances |= changed
        exchange.talk.last_change += f" {exchange.draft.lines[-1]}"


def losers(now: Game, then: Game) -> list[str]:
    """Those who would have less cash, lose a street, or have a deal changed, if the game became `then`."""
    poorer = [
        token
        for token, player in now.players.items()
        if token not in then.players or then.players[token].cash < player.cash
    ]
    owners = [deed.owner for street, deed in now.deeds.items() if then.owner_of(street) != deed.owner]
    loans = [(loan.player, loan.creditor) for loan in set(now.loans) ^ set(then.loans)]
    favours = [
        (favour.player, favour.owner)
        for favour in now.favours + then.favours
        if now.favours.count(favour) != then.favours.count(favour)
    ]
    return [*poorer, *owners, *(player for pair in sorted(loans + favours) for player in pair if player in now.players)]


def _in_todays_words(exchange: Exchange, last: Transaction) -> Transaction:
    """Its own words tell only how it began, and in the names and the language of that time."""
    move = History(exchange.table).move(last.entry) if last.went_on or last.under_settings else None
    if move is None:
        return last
    undone = narration.take_back(move.events, exchange.wording) if last.under_settings else last.undone
    return replace(last, said=lookup.summary(move, exchange.wording) or last.said, undone=undone)


def _keep_for_redo(exchange: Exchange, last: Transaction, is_lost: bool) -> None:
    """An entry keeps one move. Of several undos in a breath, only the last can be redone."""
    head, table = exchange.head, exchange.table
    table.undone = None if is_lost else Redoable(head.game, last, head.redo if head.redo <= head.number else 0)
    head.redo = 0 if is_lost else head.number + 1


def _next_to_undo(exchange: Exchange, undone: Transaction, earlier: Transaction | None) -> Transaction | None:
    """Once a move has followed a change of the board, a name or the language, undo passes over that change."""
    if earlier and undone.under_settings:
        earlier = replace(earlier, under_settings=True)
    return earlier if undone.is_setting else under_settings(exchange, earlier)


def _with_todays_settings(exchange: Exchange, game: Game) -> Game:
    """An earlier game, with the players' names and the family's boards as they are now."""
    now, edition = exchange.game, exchange.table.edition_of(game.edition)
    boards = now.boards | {exchange.edition.id: now.edition}
    board = exchange.table.edition_of(boards.pop(edition.id, game.edition))
    if board.house_rules != edition.house_rules:
        board = with_rules_of(board, edition)
        exchange.table.keep(board)
    return setup.with_settings(game, now, board, boards)
