"""Making a move part of the game, announcing it, and taking it back (V6)."""

from skill.banker import slots
from skill.banker.exchange import Exchange, Move
from skill.language import narration
from skill.language.intents import Intent
from skill.language.wording import Detail, Wording
from skill.ledger.formats import Before, Question, Timer, Transaction
from skill.rules import events
from skill.rules.bank import Bank
from skill.rules.game import Game, Phase
from skill.rules.refusal import Refusal


def perform(
    exchange: Exchange, intent: Intent, player: str, move: Move, *, follows: bool = False, **details: Detail
) -> Bank:
    """A player's command: refused, or confirmed if it was in doubt, and then done.

    `details` fill in the confirming question.
    """
    bank = exchange.attempt(move)
    slots.confirm_doubts(exchange, intent, f"confirm.{intent.name}", player=player, **details)
    command = repr((intent.name, player, *details.values()))
    again = not follows and exchange.head.last is not None and exchange.head.last.command == command
    commit(exchange, bank, player, follows=follows, command=command)
    if again and exchange.game.phase is Phase.PLAYING:
        exchange.afterword = exchange.word("note.twice")
    return bank


def commit(exchange: Exchange, bank: Bank, player: str | None, *, follows: bool = False, command: str = "") -> None:
    """`follows` adds the move to the newest transaction, so that one undo takes back both."""
    head, talk, happened = exchange.head, exchange.talk, bank.events
    before, names = head.game, exchange.names
    head.game = bank.game
    wording = Wording(exchange.language, names | exchange.names)  # a player who has just left keeps their name
    lines = narration.announce(happened, wording)
    if not follows:
        _begin(exchange, before, " ".join(lines), narration.take_back(happened, wording), command)
    if head.last:
        if player and player not in head.last.players:
            head.last.players.append(player)
        head.last.debtors += [event.player for event in happened if isinstance(event, events.FellShort)]
    exchange.table.events += happened

    _announce(exchange, lines)
    talk.why = narration.explain(happened, wording) or ""
    if any(isinstance(event, events.Paid) for event in happened):
        exchange.sound = "coins"
    if before.phase is not head.game.phase or before.seed != head.game.seed:
        _start_afresh(exchange)
    if result := narration.recall(happened, wording):
        talk.unheard = "" if exchange.slow else result
    gone = before.players.keys() - head.game.players.keys()
    talk.questions = [q for q in talk.questions if not (_is_about_last_move(q) or q.player in gone)]
    if head.game.phase is not Phase.JOINING:
        talk.timer = Timer(exchange.now, exchange.slow) if head.game.auction else None


def undo_mine(exchange: Exchange, intent: Intent) -> None:
    last, speaker = exchange.head.last, exchange.presser
    undo(exchange, Intent("Undo", unsure=intent.unsure or bool(last and speaker and speaker not in last.players)))


def undo(exchange: Exchange, intent: Intent) -> None:
    head, talk, last = exchange.head, exchange.talk, exchange.head.last
    single = exchange.edition.options.single_undo
    if last is None:
        raise Refusal("undo.only_one" if single and talk.last_change else "undo.nothing")
    if last.players != [exchange.seat]:
        slots.approve_for_seat(exchange, intent, "confirm.Undo", move=last.said)
    slots.confirm_doubts(exchange, intent, "confirm.Undo", move=last.said)

    before, after = exchange.table.before_entry(last.entry), head.game
    head.game, head.last = before.game, None if single else before.last
    exchange.table.events.append(events.Undone(last.entry))
    balances = [
        exchange.word("item.cash", player=token, cash=player.cash)
        for token, player in head.game.players.items()
        if token not in after.players or player.cash != after.players[token].cash
    ]
    _announce(exchange, [last.undone, *([exchange.word("undo.balances", items=balances)] if balances else [])])
    _start_afresh(exchange)
    talk.why = ""
    talk.timer = Timer(exchange.now, exchange.slow) if head.game.auction or last.counting_down else None


def _begin(exchange: Exchange, before: Game, said: str, undone: str, command: str) -> None:
    """Commands given in one breath are one transaction."""
    head = exchange.head
    if exchange.table.before and head.last:
        head.last.said += f" {said}"
        head.last.undone += f" {undone}"
        return
    counting_down = exchange.talk.timer is not None and before.phase is Phase.JOINING
    exchange.table.before = Before(before, head.last)
    head.last = Transaction(head.number + 1, said, undone, command, [], counting_down=counting_down)


def _is_about_last_move(question: Question) -> bool:
    """A yes to such a question would now apply to another move than the one that it was asked about."""
    return question.kind == "approve" or question.intent.name == "Undo"


def _announce(exchange: Exchange, lines: list[str]) -> None:
    exchange.lines += lines
    exchange.outcome = "done"
    exchange.talk.last_change = " ".join(lines)


def _start_afresh(exchange: Exchange) -> None:
    exchange.talk.questions = []
    exchange.talk.subjects = []
    exchange.talk.unheard = ""
