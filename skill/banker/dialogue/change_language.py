"""Changing the table's language. The game, the players' names and the family's own street names stay."""

from skill.banker.dialogue.exchange import Exchange
from skill.language.pack import load_language
from skill.ledger.formats import Before, Transaction


def choose_language(exchange: Exchange, code: str) -> None:
    """Switch the table's language. It is a transaction, so that undo switches back before it reaches earlier moves."""
    head, language = exchange.head, load_language(code)
    if language is exchange.language:
        exchange.say("setup.language", name=language.style.name)
        return
    exchange.bank.require_no_auction()
    undone = exchange.word("setup.language", name=exchange.language.style.name)
    counting_down = exchange.talk.timer is not None
    exchange.table.before = Before(
        head.game, head.last, head.language, head.tally, earlier_events=len(exchange.table.events)
    )
    head.game = head.game.copy()  # which raises the version
    speak(exchange, code)
    said = exchange.talk.last_change = exchange.word("setup.language", name=language.style.name)
    head.last = Transaction(head.number + 1, said, undone, "", [], counting_down=counting_down, is_setting=True)
    head.redo = 0
    exchange.draft.lines.append(said)
    exchange.draft.outcome = "done"


def speak(exchange: Exchange, code: str) -> None:
    """Use a language from now on, and drop whatever the conversation holds in the old one."""
    talk = exchange.talk
    exchange.head.language, exchange.language = code, load_language(code)
    talk.questions, talk.aloud, talk.why, talk.unheard = [], [], "", ""
