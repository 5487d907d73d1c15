"""Making a move part of the game, and announcing it. A transaction is what one undo takes back."""

from msgspec.structs import replace

from skill.banker.dialogue import commentary, count_along, game_questions, hands_free, landings, slots, voices
from skill.banker.dialogue.exchange import Exchange
from skill.language.intents import Intent, IntentName, Trait
from skill.language.replies import narration
from skill.language.replies.wording import Detail
from skill.ledger import tally
from skill.ledger.formats import Before, Question, Timer, Transaction
from skill.ledger.history import History
from skill.play.flow import Move
from skill.rules import auction, events
from skill.rules.bank import Bank
from skill.rules.game import Game, Phase

# A question about one of these ends with its auction.
IN_AUCTION = (
    IntentName.BID,
    IntentName.RAISE_BID,
    IntentName.PASS,
    IntentName.WITHDRAW_BID,
    IntentName.CLOSE_AUCTION,
    IntentName.AUCTION_WON,
)


def perform(exchange: Exchange, intent: Intent, player: str, move: Move, **details: Detail) -> Bank:
    """Carry out a player's move: refuse it, or ask first if it is in doubt, or commit it.

    `details` fill in the confirming question.
    """
    assert intent.name.has(Trait.CONFIRMS), intent.name
    bank = exchange.attempt(move)
    slots.confirm_doubts(exchange, intent, f"confirm.{intent.name}", player=player, **details)
    game, last = exchange.game, exchange.head.last
    follows = game.auction is not None or (last is not None and player in last.waiting and player in _awaited(game))
    command = repr((str(intent.name), player, *details.values()))
    commit(exchange, bank, player, follows=follows, command=command, intent=intent)
    # Where the banker keeps the turns, they already show what is a slip.
    if not (follows or game.guided) and last and last.command == command and exchange.game.phase is Phase.PLAYING:
        exchange.draft.afterword = exchange.word("note.twice")
    return bank


def commit(
    exchange: Exchange,
    bank: Bank,
    player: str | None,
    *,
    follows: bool = False,
    command: str = "",
    intent: Intent | None = None,
) -> None:
    """Make a tried move the table's game, and announce it. With `follows`, it joins the newest transaction."""
    if exchange.incoming.doubting:  # for the few moves that have no confirming question
        raise slots.Unclear
    head, talk, happened = exchange.head, exchange.talk, bank.events
    before, names = head.game, exchange.names
    head.game = game = bank.game
    if game.edition != before.edition:
        exchange.table.keep(bank.edition)
    wording = exchange.wording.also_naming(names)  # a player who has just left keeps their name
    exercise = count_along.sum_for(exchange, player, before, happened)
    computers = {token for token, each in game.players.items() if each.computer}
    facts = narration.tell(happened, exchange.varied.also_naming(names), computers)
    is_setting = all(isinstance(event, (*events.SETTINGS, events.Redone)) for event in happened)
    if follows and not is_setting and not exchange.table.before:
        head.last = under_settings(exchange, head.last) or head.last
    opens_move = not (is_setting or ((follows or exchange.table.before) and head.last))
    if not (follows and head.last):
        said = " ".join(line for lines in facts.values() for line in lines)
        _begin(exchange, before, said, narration.take_back(happened, wording), command)
    story = head.tally.story if head.tally else None
    tally.note(exchange.table, before, happened, exchange.table.before if opens_move else None)
    head.redo = 0
    if head.last:
        head.last.is_setting &= is_setting
        if head.last.entry <= head.number:
            head.last.went_on = True
        elif intent:
            head.last.moves.append(Intent(intent.name, dict(intent.slots)))
        head.last.at = exchange.timing.now
        head.last.players = list(dict.fromkeys([*head.last.players, player] if player else head.last.players))
        opened = _awaited(game) - (_awaited(before) - {player or ""})
        head.last.waiting = sorted({*head.last.waiting, *opened})
    exchange.table.events += happened
    landings.follow(exchange, happened)
    game_questions.count_new(exchange, before)

    asides = commentary.asides(exchange, before, story, happened, player if exercise else None)
    announce(exchange, [line for at, lines in facts.items() for line in (*lines, *asides.get(at, ()))])
    talk.why = narration.explain(happened, wording) or ""
    if any(isinstance(event, events.Paid) for event in happened):
        exchange.draft.sound = "coins"
    is_new_game = any(isinstance(event, events.Started | events.Arranged) for event in happened)
    if before.phase is not game.phase or is_new_game:
        start_afresh(exchange)
    exchange.timing.note_move(before, is_new_game)
    voices.forget_stale(exchange, before, is_new_game)
    if result := narration.recall(happened, wording):
        talk.unheard = "" if exchange.incoming.smart_speaker else result
    gone = before.players.keys() - set(bank.remaining)
    for question in talk.questions:
        if question.kind == "approve" and question.asker and _is_about_last_move(question, game):
            exchange.draft.lines.append(wording.say("time.overtaken", player=question.asker))
        elif question.asker and _terms_changed(question, before, game):
            exchange.draft.lines.append(wording.say("time.terms_changed", player=question.asker))
    talk.questions = [
        question
        for question in talk.questions
        if not (_is_about_last_move(question, game) or gone & {question.player, question.asker})
        and not _terms_changed(question, before, game)
        and not (before.auction and not game.auction and question.intent.name in IN_AUCTION)
        and not (question.optional and count_along.is_stale(question, before, game))
    ]
    if exercise:
        count_along.set_sum(exchange, exercise)
    if game.phase is not Phase.JOINING:
        talk.timer = Timer(exchange.timing.now, exchange.incoming.smart_speaker) if game.auction else None
    _see_to_auction(exchange, happened)


def under_settings(exchange: Exchange, last: Transaction | None) -> Transaction | None:
    """Pass over changes of the board, a name or the language, to the move before them."""
    history = History(exchange.table)
    while last and (last := history.marked(last)).is_setting:
        earlier = exchange.table.before_entry(last.entry).last
        last = earlier and replace(earlier, under_settings=True)
    return last


def _awaited(game: Game) -> set[str]:
    return {*game.choices, *(debt.player for debt in game.debts)}


def _see_to_auction(exchange: Exchange, happened: list[events.Event]) -> None:
    if exchange.game.auction is None:
        exchange.talk.typing_bids = {}
        return
    if not exchange.incoming.smart_speaker:
        if any(isinstance(event, events.AuctionOpened) for event in happened):
            how = "auction.press" if exchange.floor else "auction.call"
            exchange.say("hands_free.bid" if hands_free.is_on(exchange) else how)
    elif auction.next_bidder(exchange.bank) is None:  # going round the table, there is nobody left to ask
        commit(exchange, exchange.attempt(auction.close), None, follows=True)


def _begin(exchange: Exchange, before: Game, said: str, undone: str, command: str) -> None:
    """Start a transaction, unless this request already has: commands in one breath are undone together."""
    head = exchange.head
    if exchange.table.before and head.last:
        head.last.said += f" {said}"
        head.last.undone += f" {undone}"
        return
    counting_down = exchange.talk.timer is not None and before.phase is Phase.JOINING
    exchange.table.before = Before(before, head.last, tally=head.tally, earlier_events=len(exchange.table.events))
    head.last = Transaction(head.number + 1, said, undone, command, [], counting_down=counting_down, is_setting=True)


def _is_about_last_move(question: Question, game: Game) -> bool:
    """Whether a yes to this question would, after another move, mean something else than was asked."""
    if question.intent.name is IntentName.COLLECT_FROM_EACH and question.kind == "approve":
        return game.guided  # where the next yes is likely to answer the next turn's question
    return question.kind == "approve" or question.intent.name == IntentName.UNDO


def _terms_changed(question: Question, before: Game, after: Game) -> bool:
    """Whether a street in a trade offer has been mortgaged or lifted since the other side heard the terms."""
    offered = (street for side in question.terms or () for street in side.streets)
    deeds = ((before.deeds.get(street), after.deeds.get(street)) for street in offered)
    return any(old and new and old.mortgaged != new.mortgaged for old, new in deeds)


def announce(exchange: Exchange, lines: list[str]) -> None:
    """They go in as one line, since a reply drops a line that it already has, and two turns may be just alike."""
    exchange.talk.last_change = " ".join(lines)
    exchange.draft.lines += [exchange.talk.last_change] if lines else []
    exchange.draft.outcome = "done"


def start_afresh(exchange: Exchange) -> None:
    exchange.talk.questions = []
    exchange.talk.subjects = []
    exchange.talk.landings = {}
    exchange.talk.unheard = ""
