"""From what an utterance may mean to what it does mean at this table.

Each reading of a clause is tried against the game. Readings that come to the same thing add up their chances, and one
that the rules refuse loses most of its own. What is then likely enough is done, or asked about, or left alone.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from skill.banker.dialogue import proposals, questions, words
from skill.banker.dialogue.exchange import Exchange
from skill.banker.handlers import taking_over
from skill.banker.inputs import answers, dispatch, repairs, restatements
from skill.language.clauses import Clause, Reading
from skill.language.intents import Intent, IntentName, Role, Trait
from skill.language.understanding.filling import TWO_PARTIES

# The least chance at which the banker acts, asks, and answers a question. Tuned on sets that are now spent.
ACT = 0.9
ASK = 0.5
ASK_FOR_A_YES = 0.28  # which costs the least: the move is whole and allowed
ANSWER = 0.4
LEFT_OUT = 0.25  # that a clause which is passed over was a move, above which the others are asked about
REPLACES = 0.5  # that a clause takes the place of the one before
SURELY_REPLACES = 0.9
# What is left of a reading's chance if the rules refuse it, or if the banker would have to ask for a part of it.
REFUSED = 0.15
INCOMPLETE = 0.5
OUT_OF_PLACE = 0.02  # or if it is refused and makes no sense now, as a bid with no auction
FITS = 3  # and what it gains if the game allows it with the very streets that were named, or is due a roll
ADDS_UP = 2  # and again if it allows the very amount too
AWAITED = 8  # or if it is what the banker is waiting for: a yes, a bid
PRICED = (IntentName.BUY, IntentName.PAY_RENT_ON, IntentName.COLLECT_RENT, IntentName.PAY_FOR)
PLEASANTRIES = (IntentName.THANKS, IntentName.HELLO, IntentName.GOOD_GAME)
NO_MOVE = (IntentName.TALK, IntentName.UNCLEAR, IntentName.NEGATION, IntentName.WONDER, *PLEASANTRIES)


class _Trial(NamedTuple):
    """What came of rehearsing some moves."""

    result: object  # equal for moves that come to the same thing
    weight: float
    is_clean: bool  # nothing was refused or in doubt
    moves: bool = False  # the game changed


def hear(exchange: Exchange, clauses: Sequence[Clause]) -> None:
    moves = _moves_in(exchange, clauses)
    for move in moves:
        move.unsure |= exchange.incoming.doubting
    dispatch.hear_all(exchange, moves)


def _moves_in(exchange: Exchange, clauses: Sequence[Clause]) -> list[Intent]:
    breath = _Breath(exchange)
    for clause in clauses:
        breath.take(clause)
    moves = breath.finished()
    return _as_a_second_thought(exchange, moves) if clauses and clauses[0].has_second_thoughts else moves


def _as_a_second_thought(exchange: Exchange, moves: list[Intent]) -> list[Intent]:
    """Ask whether a move takes the place of one like it, where the rules allow that: "oops, Dog pays Cat fifteen"."""
    *before, move = moves
    if any(each.name not in answers.NO for each in before):
        return moves
    if move.name in dispatch.CANCELLING and repairs.has_just_undone(exchange):
        return [Intent(IntentName.REDO, unsure=True)]  # "no, put it back"
    is_bare = move.name is IntentName.ANSWER
    instead = repairs.maybe_instead_of_last(exchange, answers.unprompted(exchange, move) if is_bare else move)
    if instead is None:
        return moves
    tried = exchange.rehearsal()
    dispatch.in_turn(tried, [each.copy() for each in instead])
    return moves if tried.draft.outcome in ("refused", "not_understood") else instead


class _Breath:
    def __init__(self, exchange: Exchange) -> None:
        self._exchange = exchange
        self._moves: list[Intent] = []
        self._withdrawn: list[Intent] = []  # by a "scratch that", which a correction may still follow
        self._remark: Intent | None = None
        self._has_gap = False  # a clause was left out, which may have been a move or a condition

    def take(self, clause: Clause) -> None:
        likeliest = clause.readings[0]
        if likeliest.chance >= ACT and not clause.is_ambiguous:
            self._keep(likeliest.intent.copy(), clause)
            return
        tried = [
            (reading, _try(self._exchange, self._with(reading.intent.copy(), clause)))
            for reading in clause.readings
            if not self._is_no_move(reading.intent)
        ]
        shares: dict[object, float] = defaultdict(float)
        for reading, trial in tried:
            shares[trial.result] += reading.chance * trial.weight
        total = 1 - sum(reading.chance * (1 - trial.weight) for reading, trial in tried)
        best: Reading | None = max(tried, key=lambda each: (shares[each[1].result], each[0].chance), default=(None,))[0]
        share = max(shares.values(), default=0) / total
        is_report = best is not None and best.intent.name.role is Role.REMARK
        moves = any(trial.moves for reading, trial in tried if reading is best)
        if best and share >= (ANSWER if is_report else ASK_FOR_A_YES if moves else ASK):
            chosen = best.intent.copy()
            chosen.unsure |= share < ACT and not is_report
            self._keep(chosen, clause)
            commands = sum(reading.chance for reading, _ in tried if reading.intent.name.is_command)
            self._has_gap |= is_report and commands > LEFT_OUT
        else:
            self._keep(clause.otherwise.copy(), clause)
            self._has_gap |= sum(shares.values()) / total > LEFT_OUT

    def finished(self) -> list[Intent]:
        if not self._moves:
            return [Intent(IntentName.DECLINED) if self._withdrawn else self._remark or Intent(IntentName.UNCLEAR)]
        if judging := _only_asking(self._moves):
            return [judging]
        is_weighing = any(move.name is IntentName.JUDGE_TRADE for move in self._moves)
        for move in self._moves:
            move.unsure |= (self._has_gap or is_weighing) and move.name.is_command
        return self._moves

    def _is_no_move(self, intent: Intent) -> bool:
        return intent.name in NO_MOVE or taking_over.is_idle(self._exchange, intent.name)

    def _keep(self, intent: Intent, clause: Clause) -> None:
        if self._is_no_move(intent):
            self._remark = self._remark or intent
            self._has_gap |= intent.name not in PLEASANTRIES
            return
        withdrawn = self._moves[-1:] if intent.name is IntentName.TAKE_BACK else []
        self._moves, self._withdrawn = self._with(intent, clause), withdrawn

    def _with(self, intent: Intent, clause: Clause) -> list[Intent]:
        """The breath's moves so far, as this clause adds to them or changes them."""
        exchange, moves = self._exchange, [move.copy() for move in self._moves]
        takes_last_back = [move.name for move in moves] in ([IntentName.TAKE_BACK], [IntentName.UNDO])
        if intent.name is IntentName.FIX:
            earlier = [*moves, *self._withdrawn]
            if earlier and not takes_last_back:
                # "I'm buying it, sorry, Ben" may well be an apology.
                intent.unsure |= intent.slots.keys() == {"player"} and "player" not in earlier[-1].slots
                return repairs.corrected(earlier, intent, exchange.presser) or [intent]
            if counter := proposals.as_counter_offer(exchange, intent):
                return [counter]
            return repairs.correction_of_last(exchange, intent) or [intent]
        if intent.name is IntentName.LIKEWISE:
            again = repairs.repeated(exchange, moves, intent)
            is_echo = again and moves and repairs.is_same(moves[-1], again, exchange.presser)
            if is_echo and not intent.slots.keys().isdisjoint(("player", "owner")):
                return moves  # "she passed GO, Maya did"
            together = self._merged(moves, again, only_houses=True) if again else None
            return together or [*moves, again or intent]
        if intent.name is IntentName.TAKE_BACK and moves:
            return moves if takes_last_back else moves[:-1]
        if moves and {moves[-1].name, intent.name} <= {*answers.YES, *answers.NO}:
            return [*moves[:-1], intent]  # "no, I mean yes"
        undoes = intent.name in (IntentName.TAKE_BACK, IntentName.UNDO)
        if undoes and takes_last_back:
            return moves
        if clause.replaces >= REPLACES and intent.name.is_command and not (takes_last_back or undoes):
            intent.unsure |= clause.replaces < SURELY_REPLACES
            if self._withdrawn or moves:
                kept = moves if self._withdrawn else moves[:-1]
                return [*kept, repairs.inheriting(intent, (self._withdrawn or moves)[-1])]
            return repairs.instead_of_last(exchange, intent)
        follows_another = clause.is_own and moves and "player" in moves[-1].slots
        if follows_another and "player" in intent.name.slots and intent.name is not IntentName.COLLECT_RENT:
            intent.slots.setdefault("player", repairs.SPEAKER)
        return self._merged(moves, intent) or [*moves, intent]

    def _merged(self, moves: list[Intent], intent: Intent, only_houses: bool = False) -> list[Intent] | None:
        """The moves, if this one only says the last of them again."""
        for merged in restatements.as_one(self._exchange, moves[-1], intent) if moves else ():
            if only_houses and "property_two" not in merged.slots:
                continue
            plainly = Intent(merged.name, dict(merged.slots))
            if merged.name is moves[-1].name is intent.name or _try(self._exchange, [*moves[:-1], plainly]).is_clean:
                return [*moves[:-1], merged]
        return None


def _only_asking(moves: list[Intent]) -> Intent | None:
    """The question, if a breath names a trade and asks whether it is fair: "Baltic for Boardwalk, is that fair?"."""
    question = next((move for move in moves if move.name is IntentName.JUDGE_TRADE), None)
    deal = next(
        (move for move in moves if move.name in (*TWO_PARTIES, IntentName.COUNTER_OFFER) and move.name.is_command), None
    )
    if not (question and deal):
        return None
    is_sale = deal.name in (IntentName.SELL, IntentName.BUY_FROM)
    terms = {"amount_two" if is_sale and slot == "amount" else slot: each for slot, each in deal.slots.items()}
    return Intent(IntentName.JUDGE_TRADE, question.slots | terms)


def _try(exchange: Exchange, moves: list[Intent]) -> _Trial:
    if not moves:
        return _Trial(None, 1, True)
    tried = exchange.rehearsal()
    game = tried.game
    stopped = dispatch.in_turn(tried, [move.copy() for move in moves])
    draft = tried.draft
    if draft.outcome in ("refused", "not_understood"):
        if moves[-1].name in words.unlikely_now(exchange):
            return _Trial(draft.speech(), OUT_OF_PLACE, False)
        return _Trial(draft.speech(), REFUSED if draft.refusal or draft.outcome != "refused" else 1, False)
    if stopped is not None:
        is_slot = tried.talk.questions[-1].kind == "slot"
        return _Trial(draft.prompt, INCOMPLETE if is_slot else 1, is_slot)
    if tried.game is game:
        is_idle = draft.outcome == "answered" and any(move.name.role is not Role.REMARK for move in moves[-1:])
        return _Trial(draft.speech(), INCOMPLETE if is_idle else 1, not draft.in_doubt)
    is_named = any(moves[-1].slots[slot].ids for slot in moves[-1].slots.keys() & {"property", "wanted", "owner"})
    is_named &= all(mention.fit != "third" for mention in moves[-1].slots.values())  # "he" is itself a guess
    is_due_roll = game.guided and moves[0].name.has(Trait.ROLLS)
    weight = AWAITED if _is_awaited(exchange, moves[0].name) else FITS if is_named or is_due_roll else 1
    if is_named and moves[-1].name in PRICED and "amount" in moves[-1].slots:
        weight *= ADDS_UP
    return _Trial(msgspec.msgpack.encode(tried.game), weight, not draft.in_doubt, moves=True)


def _is_awaited(exchange: Exchange, name: IntentName) -> bool:
    if exchange.game.auction:
        return name in (IntentName.BID, IntentName.RAISE_BID, IntentName.PASS)
    if name.has(Trait.STATES):  # at any other time than a takeover, it is not tried
        return True
    return name.role is Role.ANSWER and questions.own_question(exchange) is not None
