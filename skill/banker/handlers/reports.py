"""Answers to questions about money and the game so far (V5, V9)."""

from skill.banker.dialogue import slots
from skill.banker.dialogue.exchange import Exchange
from skill.banker.handlers import pairing, street_reports
from skill.banker.handlers.registry import handles
from skill.language.intents import Intent, IntentName
from skill.language.replies import narration
from skill.rules import ending, loans, selling
from skill.rules.game import Phase


@handles(IntentName.BALANCE)
def balance(exchange: Exchange, intent: Intent) -> None:
    if not exchange.game.players or (exchange.speaker is None and "player" not in intent.slots):
        balances(exchange, intent)  # quicker than asking who wants to know
        return
    player = slots.whom(exchange, intent)
    exchange.bank.require_seated(player)
    exchange.say("report.balance", player=player, cash=exchange.bank.cash(player))
    exchange.talk.balances[player] = exchange.bank.cash(player)


@handles(IntentName.BALANCES)
def balances(exchange: Exchange, intent: Intent) -> None:
    players = exchange.game.players.items()
    items = [exchange.word("item.cash", player=token, cash=player.cash) for token, player in players]
    exchange.say("report.balances" if items else "report.nobody", items=items)
    exchange.talk.balances |= {token: player.cash for token, player in players}


@handles(IntentName.WORTH)
def worth(exchange: Exchange, intent: Intent) -> None:
    player = slots.whom(exchange, intent)
    bank = exchange.bank
    bank.require_seated(player)
    total = ending.worth(bank, player)
    exchange.say(
        "report.short" if total < 0 else "report.worth", player=player, worth=abs(total), cash=bank.cash(player)
    )
    if lent := loans.net(bank, player):
        exchange.say("deal.with_lent" if lent > 0 else "deal.less_borrowed", amount=abs(lent))


@handles(IntentName.WHO_IS_WINNING)
def who_is_winning(exchange: Exchange, intent: Intent) -> None:
    bank = exchange.bank
    if not bank.game.players:
        exchange.say("report.nobody")
        return
    leaders = bank.game.winners or ending.leaders(bank)
    key = "report.won" if bank.game.phase is Phase.OVER else "report.leading"
    exchange.say(key, winners=leaders, count=len(leaders))
    exchange.draft.lines.append(narration.count_up(ending.standings(bank), exchange.wording))


@handles(IntentName.JAIL_CARD)
def jail_card(exchange: Exchange, intent: Intent) -> None:
    holders = [token for token, player in exchange.game.players.items() if player.jail_cards]
    exchange.say("report.jail_card" if holders else "report.no_jail_card", players=holders, count=len(holders))


@handles(IntentName.MEANS)
def means(exchange: Exchange, intent: Intent) -> None:
    player, bank = slots.whom(exchange, intent), exchange.bank
    bank.require_seated(player)
    exchange.say(
        "report.means", player=player, amount=selling.means(bank, player) - bank.cash(player), cash=bank.cash(player)
    )
    street_reports.holdings(exchange, intent)


@handles(IntentName.WHO_IS_IN_JAIL)
def who_is_in_jail(exchange: Exchange, intent: Intent) -> None:
    jailed = [token for token, player in exchange.game.players.items() if player.in_jail and not player.bankrupt]
    exchange.draft.lines += [exchange.word("report.in_jail", player=token) for token in jailed] or [
        exchange.word("report.nobody_in_jail")
    ]


@handles(IntentName.STAY_IN_JAIL)
def stay_in_jail(exchange: Exchange, intent: Intent) -> None:
    """Only guided play counts the tries, and it needs the dice."""
    game, player = exchange.game, intent.value("player") or exchange.speaker
    if game.turn:
        exchange.draft.prompt = exchange.word("ask.roll_now", player=game.turn.player)
    elif player in game.players and game.players[player].in_jail:
        exchange.say("report.stays_in_jail", player=player)
    else:
        exchange.say("guide.negation")


@handles(IntentName.POT)
def pot(exchange: Exchange, intent: Intent) -> None:
    exchange.say("report.pot" if exchange.game.pot else "report.no_pot", amount=exchange.game.pot)


@handles(IntentName.WHERE_AM_I, IntentName.WHERE_IS_EVERYONE)
def where(exchange: Exchange, intent: Intent) -> None:
    bank = exchange.bank
    if not bank.game.guided:
        exchange.say("guide.no_turns")
        return
    bank.require_playing()
    for token in bank.remaining if intent.name == IntentName.WHERE_IS_EVERYONE else [slots.whom(exchange, intent)]:
        bank.require_seated(token)
        player = bank.game.players[token]
        key = "report.in_jail" if player.in_jail else "report.position"
        exchange.say(key, player=token, space=bank.edition.spaces[player.position].id)


@handles(IntentName.WHAT_HAPPENED)
def what_happened(exchange: Exchange, intent: Intent) -> None:
    exchange.draft.lines.append(exchange.talk.last_change or exchange.word("report.nothing_yet"))


@handles(IntentName.WHY)
def why(exchange: Exchange, intent: Intent) -> None:
    exchange.draft.lines.append(exchange.talk.why or exchange.word("report.no_reason"))


@handles(IntentName.REPEAT)
def repeat(exchange: Exchange, intent: Intent) -> None:
    exchange.draft.worth_repeating = False
    pairing.guard_code(exchange, exchange.talk.last_said)
    exchange.draft.lines.append(exchange.talk.last_said or exchange.word("report.nothing_yet"))


@handles(IntentName.SUM)
def check_sum(exchange: Exchange, intent: Intent) -> None:
    """Check a count-along answer. Any change of balance drops the sum, so the answer is the balance."""
    player, answer = str(intent.value("player")), intent.value("amount")
    cash = exchange.bank.cash(player)
    key = "sum.told" if answer is None else "sum.right" if int(answer) == cash else "sum.wrong"
    exchange.say(key, player=player, cash=cash)
    if exchange.game.turn and not exchange.incoming.smart_speaker:
        exchange.say("report.turn", player=exchange.game.turn.player)
