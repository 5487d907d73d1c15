"""The questions that follow from the game itself: debts, choices, and how a new table wants to play."""

from skill.banker.dialogue.exchange import Exchange
from skill.language.intents import Intent, IntentName
from skill.language.replies.wording import Wording
from skill.language.slots import Slot
from skill.ledger.formats import Question
from skill.rules import bankruptcy
from skill.rules.debt import total_owed
from skill.rules.game import Choice, Debt, Game

# For a choice that takes a yes or a no: the intents that they stand for.
YES_OR_NO = {
    "buy": (IntentName.BUY, IntentName.PASS),
    "swap": (IntentName.TRADE, IntentName.PASS),
    "step_or_draw": (IntentName.CHOOSE, IntentName.DRAW_AGAIN),
}
SLOT_FOR: dict[str, Slot] = {
    "claim": "property",
    "token_card": "property",
    "site": "property",
    "steps": "amount",
    "dice": "roll",
}
MOST_LISTED = 4
MOST_TO_SELL = 2


def of_the_game(exchange: Exchange) -> list[Question]:
    game = exchange.game
    debts = {debt.player: debt for debt in reversed(game.debts)}
    return [
        *(_debt(exchange, debt) for debt in reversed(debts.values())),
        *(_choice(exchange, player, choice) for player, choice in game.choices.items() if player not in debts),
    ]


def recap(exchange: Exchange) -> str:
    """What the game waits for, for a table that comes back to it."""
    debts = [
        exchange.word("report.debt", player=debt.player, creditor=debt.creditor, amount=debt.amount)
        for debt in exchange.game.debts
    ]
    asked = [] if exchange.game.auction else of_the_game(exchange)
    return " ".join([*debts, *(question.text for question in asked[:1])])


def of_a_new_table(exchange: Exchange) -> list[Question]:
    if "box" in exchange.game.to_ask:
        return [
            Question(
                "slot", Intent(IntentName.CHOOSE_BOX), exchange.word("ask.box"), "box", forced=True, for_anyone=True
            )
        ]
    if exchange.game.to_ask:
        text = exchange.word("ask.turns")
        return [
            Question(
                "confirm",
                Intent(IntentName.KEEP_TURNS),
                text,
                otherwise=IntentName.OWN_TURNS,
                forced=True,
                for_anyone=True,
            )
        ]
    return []


def count_new(exchange: Exchange, before: Game) -> None:
    """Count the questions that a move has raised. Each is worded again at every look, and must come out the same."""
    game, times = exchange.game, exchange.talk.times_said
    keys = [f"choice.{choice.kind}" for _, choice in game.choices.items() - before.choices.items()]
    keys += ["ask.debt" if exchange.edition.options.debt == "surrender" else "ask.raise"] if game.debts else []
    for key in keys:
        times[key] = times.get(key, -1) + 1


def _wording(exchange: Exchange) -> Wording:
    return exchange.wording.varying(lambda key: exchange.talk.times_said.get(key, 0))


def _debt(exchange: Exchange, debt: Debt) -> Question:
    bank, player = exchange.bank, debt.player
    if bank.options.debt == "surrender":
        name, key = IntentName.SURRENDER, "ask.debt"
    elif bankruptcy.can_cover(bank, player):
        name, key = IntentName.RAISE, "ask.raise"
    else:
        has_goods = bank.streets_of(player) or bank.game.players[player].jail_cards
        name, key = IntentName.RAISE, "ask.ruin" if has_goods else "ask.rescue"
    short = total_owed(bank, player) - bank.cash(player)
    text = _wording(exchange).say(key, player=player, creditor=debt.creditor, amount=short)
    only: tuple[str, ...] = ()
    if key == "ask.raise" and bank.options.sells_streets and not exchange.head.brief:
        text += f" {_what_to_sell(exchange, player, short)}"
        only = tuple(streets) if len(streets := bank.streets_of(player)) == 1 else ()
    return Question("slot", _for(name, player), text, "property", only, forced=True, player=player)


def _what_to_sell(exchange: Exchange, player: str, short: int) -> str:
    """Suggest the places to sell: the cheapest that would do, or else the dearest."""
    prices = {street: exchange.edition.streets[street].price for street in exchange.bank.streets_of(player)}
    streets = sorted(prices, key=lambda street: (prices[street] < short, abs(prices[street] - short)))
    if len(streets) == 1:
        return exchange.word("ask.sell_last", street=streets[0])
    return exchange.word("ask.sell_which", choices=streets[:MOST_TO_SELL])


def _choice(exchange: Exchange, player: str, choice: Choice) -> Question:
    street = choice.streets[0] if choice.streets else ""
    price = exchange.edition.streets[street].price if street else 0
    key = (
        "choice.many" if len(choice.streets) > MOST_LISTED and choice.kind == "token_card" else f"choice.{choice.kind}"
    )
    text = _wording(exchange).say(
        key, player=player, street=street, price=price, choices=choice.streets, count=choice.most, lot=choice.lot
    )
    if choice.kind == "card":
        return Question("slot", _for(IntentName.LANDED, player), text, "property", forced=True, player=player)
    if choice.kind == "first":
        return Question("slot", Intent(IntentName.GO_FIRST), text, "player", forced=True, for_anyone=True)
    if choice.kind in SLOT_FOR:
        slot = SLOT_FOR[choice.kind]
        return Question("slot", _for(IntentName.CHOOSE, player), text, slot, choice.streets, forced=True, player=player)
    yes, no = YES_OR_NO[choice.kind]
    number: Slot | None = "amount" if choice.kind == "step_or_draw" else None
    return Question("confirm", _for(yes, player), text, number, otherwise=no, forced=True, player=player)


def _for(name: IntentName, player: str) -> Intent:
    intent = Intent(name)
    intent.settle("player", player)
    return intent
