"""Rolls, as players call them or have the banker make them."""

from skill.banker.dialogue import slots
from skill.banker.dialogue.exchange import Exchange
from skill.banker.dialogue.transactions import perform
from skill.banker.handlers.registry import handles
from skill.language.intents import Intent, IntentName, Trait
from skill.language.slots import Mention
from skill.play import choices, reported_moves, turns
from skill.rules import jail, luck, rent
from skill.rules.bank import Bank

BANKERS_ROLL = Mention("", fit="pronoun")


def as_total(intent: Intent) -> Mention | None:
    """The total of a roll, for answering "what did you roll?"."""
    if intent.name == IntentName.ROLL_FOR_ME:
        return BANKERS_ROLL
    called = _called(intent) if intent.name.has(Trait.ROLLS) else None
    doubtful = intent.unsure or any(mention.fit == "unsure" for mention in intent.slots.values())
    return Mention(str(called[0]), (str(called[0]),), "unsure" if doubtful else "sure") if called else None


def earns_bonus(exchange: Exchange, intent: Intent) -> bool:
    """Whether a roll is two ones, and the house rule pays for that."""
    return bool(exchange.edition.options.snake_eyes) and _called(intent) in ((2, True), (2, False))


def total_in(bank: Bank, mention: Mention) -> int:
    return rent.throw(bank) if mention.fit == "pronoun" else int(mention.ids[0])


@handles(*(name for name in IntentName if name.has(Trait.ROLLS)))
def roll(exchange: Exchange, intent: Intent) -> None:
    game = exchange.game
    if not game.guided:
        _roll_unguided(exchange, intent)
        return
    # Whoever was last asked something, a roll is far more likely that of the player whose turn it is.
    exchange.incoming.asked = exchange.incoming.voice = None
    player = slots.actor(exchange, intent, turns.current(exchange.bank).player)
    if choices.is_open(exchange.bank, player, "steps", "step_or_draw") and intent.name == IntentName.ROLL:
        steps = slots.needed_amount(exchange, intent)
        perform(exchange, intent, player, lambda bank: choices.pick_steps(bank, player, steps), count=steps)
        return
    called = _called(intent)
    if called is None and intent.name != IntentName.ROLL_FOR_ME:
        turns.require_turn(exchange.bank, player)
        intent.slots = {slot: mention for slot, mention in intent.slots.items() if slot == "player"}
        raise slots.ask_for(
            exchange, intent, "amount", "ask.double" if intent.name == IntentName.ROLLED_DOUBLE else "ask.roll"
        )

    def move(bank: Bank) -> None:
        if any(choice.kind == "first" for choice in bank.game.choices.values()):
            turns.go_first(bank, player)  # whoever rolls must be the youngest
        turns.roll(bank, player, *(called or luck.throw(bank.game, bank.options.dice)))

    perform(exchange, intent, player, move, count=called[0] if called else 0)


@handles(IntentName.GO_FIRST)
def go_first(exchange: Exchange, intent: Intent) -> None:
    if not exchange.game.guided:
        exchange.say("guide.no_turns")
        return
    player = slots.named_player(exchange, intent, "player") or exchange.presser
    if player is None:
        raise slots.ask_for(exchange, intent, "player", "ask.who")
    perform(exchange, intent, player, lambda bank: turns.go_first(bank, player))


def _roll_unguided(exchange: Exchange, intent: Intent) -> None:
    """Handle a roll in banker play, where only a prisoner's double or a bonus matters to the bank."""
    called = _called(intent)
    if earns_bonus(exchange, intent):
        roller = slots.mover(exchange, intent)
        perform(exchange, intent, roller, lambda bank: reported_moves.snake_eyes(bank, roller), count=2)
        return
    if not (intent.name == IntentName.ROLLED_DOUBLE or (called and called[1])):
        exchange.say("guide.no_turns")
        return
    jailed = [token for token, player in exchange.game.players.items() if player.in_jail]
    if jailed and exchange.edition.options.jail_tries and (player := slots.actor(exchange, intent)) in jailed:
        exchange.bank.require_free(player)
        perform(exchange, intent, player, lambda bank: jail.free(bank, player), count=called[0] if called else 0)
    else:
        exchange.say("rule.doubles")


def _called(intent: Intent) -> tuple[int, bool] | None:
    """The total, and whether it is a double."""
    if intent.name == IntentName.SNAKE_EYES:
        return 2, True
    if "die" in intent.slots:
        first, second = intent.value("die"), intent.value("die_two")
        return (int(first) + int(second), first == second) if first and second else None
    amount = intent.value("amount")
    if amount is None:
        return None
    return (
        (int(amount) * 2, True)
        if intent.name == IntentName.ROLL_DOUBLE
        else (int(amount), intent.name == IntentName.ROLLED_DOUBLE)
    )
