"""Choosing the box, the way to play and the house rules. They hold for the next games too."""

from collections.abc import Sequence

from skill.banker.dialogue import approvals, slots
from skill.banker.dialogue.exchange import Exchange
from skill.banker.dialogue.transactions import commit
from skill.banker.handlers import time_limit
from skill.banker.handlers.own_board import try_board
from skill.banker.handlers.registry import handles
from skill.banker.handlers.themes import with_currency, with_token_names
from skill.banker.requests import Amend, Arrange
from skill.editions.catalogue import BadChoice, load_edition
from skill.editions.house_rules import TargetTooLow, house_rules, split_rule, with_house_rules, with_rules_of
from skill.editions.schema import Edition
from skill.language.intents import Intent, IntentName
from skill.language.replies import narration
from skill.rules import rule_changes, setup
from skill.rules.bank import Bank
from skill.rules.events import Arranged
from skill.rules.game import Phase
from skill.rules.refusal import Refusal

RULE_INTENTS = {
    IntentName.STARTING_CASH: "starting-cash",
    IntentName.TIME_LIMIT: "timed-game",
    IntentName.SALARY: "salary",
    IntentName.JAIL_FINE: "jail-fine",
    IntentName.SNAKE_EYES_BONUS: "snake-eyes",
    IntentName.TARGET_WORTH: "target-worth",
}


@handles(IntentName.CHOOSE_BOX)
def choose_box(exchange: Exchange, intent: Intent) -> None:
    box = slots.one_of(exchange, intent, "box", "ask.which_box", "boxes")
    _arrange(exchange, intent, _as_left(exchange, box), exchange.game.guided, answers=["box"])
    if exchange.draft.outcome == "done" and not exchange.edition.names and (note := exchange.word("setup.note")):
        exchange.draft.lines.append(note)


@handles(IntentName.KEEP_TURNS, IntentName.OWN_TURNS)
def choose_turns(exchange: Exchange, intent: Intent) -> None:
    _arrange(exchange, intent, exchange.edition, intent.name == IntentName.KEEP_TURNS, answers=["turns"])


@handles(IntentName.ADD_RULE, *RULE_INTENTS)
def add_rule(exchange: Exchange, intent: Intent) -> None:
    edition = exchange.edition
    name = RULE_INTENTS.get(intent.name) or _rule(exchange, intent)
    if "box" in exchange.game.to_ask:  # each box has house rules of its own, so this one would be lost
        raise Refusal("game.box_first")
    if name == "timed-game" and exchange.game.is_in_progress:
        time_limit.end_in_minutes(exchange, intent)
        return
    label, rule = exchange.language.names.house_rules[name].name, house_rules()[name]
    if name not in load_edition(edition.id).allows:  # a stored edition may be older than the rule
        raise Refusal("game.rule_does_not_fit", name=label, box=edition.id)
    amount = slots.amount(exchange, intent)
    if rule.takes_amount and rule.default is None:
        if "amount" not in intent.slots:
            raise slots.ask_for(exchange, intent, "amount", "ask.rule_amount", name=label)
        amount = slots.needed_amount(exchange, intent)
    try:
        changed = _under(edition, [*edition.house_rules, name if amount is None else f"{name}={amount}"])
    except BadChoice:
        raise Refusal("game.rule_amount", name=label) from None
    _arrange(exchange, intent, changed, exchange.game.guided)


@handles(IntentName.DROP_RULE, IntentName.NO_RULES)
def drop_rule(exchange: Exchange, intent: Intent) -> None:
    edition = exchange.edition
    name = _rule(exchange, intent) if intent.name == IntentName.DROP_RULE else None
    kept = [rule for rule in edition.house_rules if name not in (None, split_rule(rule)[0])]
    if name == "timed-game" and len(kept) == len(edition.house_rules) and exchange.timing.time_left() is not None:
        time_limit.limit(exchange, intent, None)
    else:
        _arrange(exchange, intent, _under(edition, kept), exchange.game.guided)


@handles(IntentName.HOUSE_RULES)
def describe(exchange: Exchange, intent: Intent) -> None:
    edition = exchange.edition
    chosen = Arranged(edition.id, exchange.game.guided, edition.house_rules, "turns" in exchange.game.to_ask)
    exchange.draft.lines += narration.describe_setup(chosen, exchange.wording)
    if not edition.house_rules:
        exchange.say("setup.no_rules")


def from_screen(exchange: Exchange, choice: Arrange | Amend) -> None:
    """Apply the host's choice of box, rules or board from the page. Raises `BadChoice`."""
    intent = Intent(IntentName.CHOOSE_BOX, approved=True)
    if isinstance(choice, Arrange):
        left = _as_left(exchange, choice.edition)
        edition = left if choice.rules is None else with_house_rules(left, choice.rules)
        _arrange(exchange, intent, edition, choice.guided, answers=setup.QUESTIONS)
    elif choice.board.id == exchange.edition.id:
        with_names = with_token_names(exchange, _named_like(choice.board, exchange.edition), choice.tokens)
        board = with_names if choice.currency is None else with_currency(exchange, with_names, choice.currency)
        commit(exchange, try_board(exchange, board), None)
    elif exchange.game.is_in_progress:
        raise Refusal("board.other_box", box=choice.board.id)
    else:
        left = _as_left(exchange, choice.board.id)
        _arrange(exchange, intent, with_rules_of(_named_like(choice.board, left), left), exchange.game.guided)


def _named_like(board: Edition, other: Edition) -> Edition:
    """A board's deeds say nothing of the tokens and the currency, so those keep their names."""
    return board.themed(tokens=other.theme.tokens, currency=other.theme.currency)


def _arrange(exchange: Exchange, intent: Intent, edition: Edition, guided: bool, answers: Sequence[str] = ()) -> None:
    game, by_screen = exchange.game, isinstance(exchange.incoming.request.input, Arrange | Amend)
    same = edition.key == game.edition and guided == game.guided and not game.to_ask
    if same and (game.phase is Phase.JOINING or (game.phase is not Phase.OVER and not by_screen)):
        describe(exchange, intent)
        return
    if exchange.game.is_in_progress and not (by_screen or rule_changes.needs_new_game(exchange.edition, edition)):
        _change_under_way(exchange, intent, edition, guided)
        return
    begin = game.phase in (Phase.PLAYING, Phase.OVER) and not by_screen
    bank = exchange.attempt(lambda bank: setup.arrange(bank, edition, guided, begin=begin, answers=answers))
    chosen = Arranged(edition.id, guided, edition.house_rules, "turns" in bank.game.to_ask)
    terms = " ".join(narration.describe_setup(chosen, exchange.wording))
    if exchange.game.is_in_progress:
        approvals.ask_the_table(exchange, intent, "confirm.rearrange", terms=terms)
    elif game.phase is not Phase.JOINING:
        approvals.ask_another_seat(exchange, intent, "confirm.arrange", terms=terms)
    slots.confirm_doubts(exchange, intent, "confirm.arrange", terms=terms)
    unseated = [token for token, player in game.players.items() if token not in edition.tokens and not player.computer]
    remark = exchange.word("setup.unseated", players=unseated) if unseated else ""
    commit(exchange, bank, exchange.speaker)
    exchange.draft.lines += filter(None, [remark])
    if exchange.game.phase is Phase.JOINING:
        exchange.talk.timer = None


def _change_under_way(exchange: Exchange, intent: Intent, edition: Edition, guided: bool) -> None:
    def move(bank: Bank) -> None:
        if guided == bank.game.guided:
            rule_changes.change_rules(bank, edition, exchange.timing.played())
        elif guided:
            rule_changes.keep_turns(bank, exchange.speaker)
        else:
            rule_changes.hand_back_turns(bank)

    bank = exchange.attempt(move)
    if guided == exchange.game.guided:
        old, new = exchange.edition.house_rules, edition.house_rules
        added, dropped = [rule for rule in new if rule not in old], [rule for rule in old if rule not in new]
        items = [narration.describe_rule(rule, exchange.wording) for rule in added or dropped]
        key = "confirm.add_rule" if added else "confirm.drop_rules"
        approvals.ask_the_table(exchange, intent, key, items=items, count=len(items))
    else:
        approvals.ask_the_table(exchange, intent, "confirm.keep_turns" if guided else "confirm.own_turns")
    commit(exchange, bank, exchange.speaker)


def _under(edition: Edition, rules: list[str]) -> Edition:
    try:
        return with_house_rules(edition, rules)
    except TargetTooLow as fault:
        raise Refusal("game.target_too_low", cash=fault.cash) from None


def _as_left(exchange: Exchange, box: str) -> Edition:
    """A box's edition, with the family's corrections and house rules from the last time that they played it."""
    if box == exchange.edition.id:
        return exchange.edition
    key = exchange.game.boards.get(box)
    return exchange.table.edition_of(key) if key else load_edition(box)


def _rule(exchange: Exchange, intent: Intent) -> str:
    if (rule := intent.value("rule")) is None:
        raise slots.Unclear
    return rule
