"""A game's story and the table's winners, in words."""

from skill.banker.dialogue.exchange import Exchange
from skill.language.replies.wording import Wording
from skill.ledger import story, tally
from skill.ledger.formats import Rent, Wins
from skill.rules import ending


def tell_game(exchange: Exchange) -> list[str]:
    """The biggest rent, the best street and the turning point, as far as the game has had them."""
    noted, rents = tally.story_of(exchange.table), tally.rents(exchange.table)
    if not noted.biggest:
        return []
    biggest, lead = noted.biggest[0], noted.lead
    lines = [tell_rent(exchange, "story.biggest", biggest)]
    best = max(exchange.edition.streets, key=lambda street: rents.get(street, 0))
    if rents.get(best) and (best, rents[best]) != (biggest.street, biggest.amount):
        key = "story.best_too" if best == biggest.street else "story.best"
        lines.append(exchange.word(key, street=best, amount=rents[best]))
    if lead and lead.player in (exchange.game.winners or ending.leaders(exchange.bank)):
        if lead.rent == biggest:
            lines.append(exchange.word("story.turned_on_it", leader=lead.player))
        elif lead.rent:
            lines.append(tell_rent(exchange, "story.turned_on_rent", lead.rent, leader=lead.player))
        elif lead.colour:
            lines.append(exchange.varied.say("story.turned_on_set", leader=lead.player, colour=lead.colour))
        else:
            key = "story.turned" if lead.move > 2 * story.OPENING else "story.turned_early"
            lines.append(exchange.word(key, leader=lead.player, count=lead.move))
        lines += [exchange.word("story.comeback")] if lead.comeback else []
    elif story.is_close(exchange.bank):
        lines.append(exchange.word("story.close" if exchange.game.winners else "story.still_close"))
    return lines


def tell_rent(exchange: Exchange, key: str, rent: Rent, **more: str) -> str:
    return exchange.word(key, player=rent.player, owner=rent.owner, street=rent.street, amount=rent.amount, **more)


def naming(exchange: Exchange, wins: Wins) -> Wording:
    """A wording in which a winner's name stands for itself, and a token for nobody who has it today."""
    names = {name: name for name in wins.counts if name not in exchange.language.names.tokens}
    return Wording(exchange.language, exchange.edition, names)


def last_winners(exchange: Exchange, key: str) -> list[str]:
    wins = tally.wins(exchange.table)
    return [naming(exchange, wins).say(key, winners=wins.last, count=len(wins.last))] if wins.last else []


def newest_win(exchange: Exchange) -> list[str]:
    """What the game that has just ended adds to its winner's record, unless it is the table's first."""
    wins = tally.wins(exchange.table)
    if len(exchange.game.winners) != 1 or sum(wins.counts.values()) < 2:
        return []
    count = wins.counts[wins.last[0]]
    return [exchange.word("wins.another" if count > 1 else "wins.first", player=exchange.game.winners[0], count=count)]
