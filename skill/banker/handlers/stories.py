"""Questions about the game's story, and about who has won at this table."""

from skill.banker.dialogue import slots, storytelling
from skill.banker.dialogue.exchange import Exchange
from skill.banker.handlers.registry import handles
from skill.language.intents import Intent, IntentName
from skill.ledger import story, tally

MOST_WINNERS = 5  # that are read aloud


@handles(IntentName.STORY)
def tell_story(exchange: Exchange, intent: Intent) -> None:
    exchange.draft.lines += storytelling.tell_game(exchange) or [exchange.word("story.none")]


@handles(IntentName.BIGGEST_RENT)
def biggest_rent(exchange: Exchange, intent: Intent) -> None:
    rents = tally.story_of(exchange.table).biggest
    told = storytelling.tell_rent(exchange, "story.biggest", rents[0]) if rents else exchange.word("books.no_rent")
    exchange.draft.lines.append(told)


@handles(IntentName.PAST_WINNERS)
def past_winners(exchange: Exchange, intent: Intent) -> None:
    wins = tally.wins(exchange.table)
    if not wins.counts:
        exchange.say("wins.nobody")
    elif "player" in intent.slots:
        player = slots.whom(exchange, intent)
        exchange.bank.require_seated(player)
        count = wins.counts.get(story.known_as(exchange.game, player), 0)
        exchange.say("wins.some" if count else "wins.none", player=player, count=count)
    else:
        exchange.draft.lines += storytelling.last_winners(exchange, "wins.last")
        if sum(wins.counts.values()) > len(wins.last):
            wording, best = storytelling.naming(exchange, wins), sorted(wins.counts.items(), key=lambda each: -each[1])
            items = [wording.say("item.wins", player=name, count=count) for name, count in best[:MOST_WINNERS]]
            exchange.say("wins.all", items=items)
