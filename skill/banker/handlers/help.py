"""Help, the rules in words, and replies to what is no command."""

from skill.banker.dialogue import questions, subjects
from skill.banker.dialogue.exchange import Exchange
from skill.banker.handlers import auction, fairness, music, street_reports
from skill.banker.handlers.registry import handles
from skill.editions.house_rules import house_rules, split_rule
from skill.language.intents import Intent, IntentName
from skill.language.replies import narration
from skill.play import paper_cards, turns
from skill.rules.game import Phase


def rule(exchange: Exchange, topic: str) -> str:
    """The rule book's words on a topic, and any house rule that overrides them."""
    on_topic = [each for each in exchange.edition.house_rules if house_rules()[split_rule(each)[0]].topic == topic]
    items = [narration.describe_rule(each, exchange.wording) for each in on_topic]
    overrides = [exchange.word("setup.rules", items=items, count=len(items))] if items else []
    return " ".join([exchange.word(f"rule.{topic}"), *overrides])


@handles(IntentName.EXPLAIN)
def explain(exchange: Exchange, intent: Intent) -> None:
    exchange.draft.lines.append(
        rule(exchange, next(iter(intent.slots["topic"].ids), "game") if "topic" in intent.slots else "game")
    )


@handles(IntentName.WHO_STARTS)
def who_starts(exchange: Exchange, intent: Intent) -> None:
    exchange.draft.lines.append(rule(exchange, "turns"))


@handles(IntentName.DEMO)
def demo(exchange: Exchange, intent: Intent) -> None:
    exchange.say("demo.on" if exchange.game.phase is Phase.JOINING else "demo.off")


@handles(IntentName.HELP)
def help_now(exchange: Exchange, intent: Intent) -> None:
    """Tell the speaker what can be said at this moment."""
    game = exchange.game
    if game.auction:
        exchange.say("help.auction")
    elif paper_cards.holder(game):
        exchange.say("help.card")
    elif game.to_ask and not exchange.talk.questions:
        exchange.say("setup.help_box" if "box" in game.to_ask else "setup.help_turns")
        exchange.draft.prompt = questions.open_questions(exchange)[0].text
    elif question := questions.own_question(exchange):
        in_debt = question.forced and game.debt_of(question.player or "")
        exchange.say("help.debt" if in_debt else "help.choice" if question.forced else "help.question")
        exchange.draft.prompt = question.text
    elif game.phase is Phase.JOINING:
        exchange.say("help.joining", tokens=exchange.edition.tokens)
    else:
        exchange.say("help.over" if game.phase is Phase.OVER else "help.playing")
        exchange.invite("invite.anything")


@handles(IntentName.WAITING)
def what_is_open(exchange: Exchange, intent: Intent) -> None:
    if exchange.game.auction:
        auction.describe(exchange)
    elif asked := questions.open_questions(exchange):
        for debt in exchange.game.debts:
            exchange.say("report.debt", player=debt.player, creditor=debt.creditor, amount=debt.amount)
        exchange.draft.prompt = (questions.own_question(exchange) or asked[0]).text
    else:
        exchange.say("guide.nothing_open")


@handles(IntentName.WHOSE_TURN)
def whose_turn(exchange: Exchange, intent: Intent) -> None:
    """Also say what holds the turn up, which is usually why a family asks."""
    if not exchange.game.guided:
        exchange.say("guide.no_turns")
        return
    exchange.say("report.turn", player=turns.current(exchange.bank).player)
    if exchange.game.auction or exchange.game.is_waiting:
        what_is_open(exchange, intent)


@handles(IntentName.STOP)
def stop(exchange: Exchange, intent: Intent) -> None:
    exchange.say("guide.goodbye")
    music.interrupt(exchange)
    exchange.draft.closing = True
    exchange.draft.worth_repeating = False


@handles(IntentName.WONDER)
def wonder(exchange: Exchange, intent: Intent) -> None:
    if "wanted" in intent.slots:
        fairness.judge_trade(exchange, intent.as_a(IntentName.JUDGE_TRADE))  # "should I trade Baltic for Boardwalk?"
    elif "property" in intent.slots:
        street_reports.describe(exchange, intent)
    else:
        _not_understood(exchange, intent, "unclear.question")


@handles(IntentName.NEGATION)
def negation(exchange: Exchange, intent: Intent) -> None:
    exchange.say("guide.negation")
    street = intent.value("property")
    if street and street in exchange.bank.streets_of(None) and _could_auction(exchange):
        exchange.say("guide.or_auction", street=street)
        subjects.note(exchange, exchange.presser, street, landed=False)
    elif question := questions.own_question(exchange):
        exchange.draft.prompt = question.text
    elif exchange.head.last:
        exchange.say("guide.or_undo")


def _could_auction(exchange: Exchange) -> bool:
    game = exchange.game
    return game.phase is Phase.PLAYING and exchange.edition.options.auctions and not game.auction


@handles(IntentName.UNCLEAR)
def unclear(exchange: Exchange, intent: Intent) -> None:
    _not_understood(exchange, intent, "unclear.words")


@handles(IntentName.TALK)
def table_talk(exchange: Exchange, intent: Intent) -> None:
    _not_understood(exchange, Intent(IntentName.TALK), "unclear.talk")


def _not_understood(exchange: Exchange, intent: Intent, key: str) -> None:
    exchange.draft.outcome = "not_understood"
    exchange.draft.worth_repeating = False
    street = intent.value("property")
    if street and street in exchange.edition.streets:
        exchange.say("unclear.street", street=street)
    else:
        exchange.say(key)
    if question := questions.own_question(exchange):
        exchange.draft.prompt = question.text
    elif not exchange.incoming.smart_speaker and intent.name is not IntentName.TALK:
        exchange.say("unclear.hint")
