"""What is worth telling about a game, noted move by move: its biggest rents, who went ahead, and who has won."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from skill.ledger.formats import Lead, Rent, Story, Wins
from skill.rules import ending, events, journal
from skill.rules.bank import Bank
from skill.rules.events import Event
from skill.rules.game import Game, Phase

MOST_RENTS = 3  # so that one is left if the biggest is taken back
OPENING = 12  # moves, in which a lead means nothing
CLEAR_SALARIES, CLEAR_SHARE = 1.5, 0.12  # a lead counts once it is more than both: of the salary, and of the worth
FAR_BEHIND = 0.55  # of the leader's worth
MOST_WINNERS = 20


def after(story: Story, bank: Bank, happened: Sequence[Event], move: int) -> Story:
    """The story with one more move, which has led to the bank's game."""
    rents: list[Rent] = []
    if any(isinstance(event, (*journal.RENTS, events.Owes)) for event in happened):
        story, rents = _with_rents(story, bank.game, happened)
    if jailed := [event.player for event in happened if isinstance(event, events.SentToJail)]:
        story = replace(story, jailed=dict(Counter(story.jailed) + Counter(jailed)))
    if sets := {event.player: event.colour for event in happened if isinstance(event, events.SetCompleted)}:
        story = replace(story, sets=story.sets | sets)
    has_moved_money = any(isinstance(event, events.Paid | events.WentBankrupt) for event in happened)
    if has_moved_money and move >= OPENING and not bank.game.debts:
        story = _with_lead(story, bank, rents, move)
    return story


def with_result(wins: Wins, game: Game) -> Wins:
    """Count a game, if it is over and was no draw."""
    if game.phase is not Phase.OVER or not 0 < len(game.winners) < len(game.players):
        return wins
    winners = [known_as(game, token) for token in game.winners]
    others = Counter({name: count for name, count in wins.counts.items() if name not in winners})
    counts = dict(others.most_common(MOST_WINNERS)) | {name: wins.counts.get(name, 0) + 1 for name in winners}
    return Wins(counts, winners)


def known_as(game: Game, token: str) -> str:
    """A player's name, which goes with them to another token, or else the token."""
    return game.players[token].name or token


def is_close(bank: Bank) -> bool:
    worths = [worth for _, worth in ending.standings(bank)]
    return len(worths) > 1 and not _is_clear(bank, *worths[:2])


def _is_clear(bank: Bank, worth: int, rivals: int) -> bool:
    return worth - rivals > max(CLEAR_SALARIES * bank.options.salary, CLEAR_SHARE * worth)


def _with_rents(story: Story, game: Game, happened: Sequence[Event]) -> tuple[Story, list[Rent]]:
    """Also gives this move's rents. One that is still owed counts among the biggest, since it may ruin its payer."""
    paid, biggest, rents = dict(story.paid), list(story.biggest), []
    for line in journal.lines_of(happened):
        if line.earners and line.payments:
            street, owner = line.earners
            payer, amount = next(each for each in line.accounts if each != owner), line.change(owner)
            paid[payer] = paid.get(payer, 0) + amount
            rent = Rent(payer, owner, street, abs(amount))
            if rent in biggest and (amount < 0 or isinstance(line.event, events.DebtPaid)):
                biggest.remove(rent)
            rents += [rent] if amount > 0 else []
        elif isinstance(line.event, events.Owes) and (debt := game.debt_of(line.event.player)) and debt.rent_on:
            rents.append(Rent(debt.player, debt.creditor, debt.rent_on, debt.amount))
    biggest = sorted([*biggest, *rents], key=lambda rent: -rent.amount)[:MOST_RENTS]
    return replace(story, paid=paid, biggest=biggest), rents


def _with_lead(story: Story, bank: Bank, rents: list[Rent], move: int) -> Story:
    worths, holder = dict(ending.standings(bank)), story.lead and story.lead.player
    first, best = next(iter(worths.items()), ("", 0))
    trailed = [player for player, worth in worths.items() if player in story.trailed or worth < FAR_BEHIND * best]
    to_beat = worths.get(holder, 0) if holder else max(list(worths.values())[1:], default=0)
    if first == holder or not _is_clear(bank, best, to_beat):
        return replace(story, trailed=trailed)
    big = (rent for rent in rents if rent.amount >= bank.options.salary)
    cause = next((rent for rent in big if rent.owner == first or rent.player == holder), None)
    lead = Lead(first, move, cause, story.sets.get(first, ""), comeback=first in trailed)
    return replace(story, lead=lead, trailed=[player for player in trailed if player != first])
