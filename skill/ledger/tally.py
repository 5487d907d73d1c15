"""The running figures of a game, kept move by move so that reading them costs the same however long it is."""

from msgspec.structs import replace

from skill.ledger import story
from skill.ledger.formats import Before, Chart, Story, Tally, Wins
from skill.ledger.history import History, begins_game
from skill.ledger.ledger import Table
from skill.rules import ending, journal
from skill.rules.bank import Bank
from skill.rules.events import Event
from skill.rules.game import Game

MOST_IN_HEAD = 8  # points of the chart. Then they join the others, in an entry
MOST_POINTS = 128  # then every other one is dropped, and they are taken half as often


def note(table: Table, before: Game, happened: list[Event], began: Before | None) -> None:
    """Count what has just happened. `began` is for the entry, if this opens a move."""
    tally = table.head.tally
    if begins_game(before, happened):
        tally = Tally(story=Story(), wins=story.with_result(tally.wins if tally else Wins(), before))
    elif tally and began:
        tally = _with_move(table, tally, began)
    if tally and tally.story:
        bank = Bank(table.edition, table.head.game)
        tally = replace(tally, story=story.after(tally.story, bank, happened, tally.moves))
    table.head.tally = tally and _with_rents(tally, happened)


def rents(table: Table) -> dict[str, int]:
    """The rent paid in this game, by street and by the player who got it."""
    if table.head.tally:
        return table.head.tally.rents
    tally = Tally()
    for move in History(table):
        tally = _with_rents(tally, move.events)
    return tally.rents


def story_of(table: Table) -> Story:
    """A game that began before stories were kept is read through."""
    if table.head.tally and table.head.tally.story:
        return table.head.tally.story
    told, moves = Story(), list(History(table))[::-1]
    games = [*(move.before for move in moves[1:]), table.head.game]
    for number, (move, game) in enumerate(zip(moves, games, strict=False)):
        told = story.after(told, Bank(table.edition_of(game.edition), game), move.events, number)
    return told


def wins(table: Table) -> Wins:
    """Who has won at this table, the game in hand included."""
    return story.with_result(table.head.tally.wins if table.head.tally else Wins(), table.head.game)


def worths(table: Table) -> Chart:
    """Each player's worth from the start of the game to now, at evenly spaced moves."""
    tally, game = table.head.tally, table.head.game
    if tally:
        chart = _joined(_earlier_points(table, tally), tally.points)
    else:
        games = [move.before for move in History(table) if not begins_game(move.before, move.events)][::-1]
        chart = {}
        for each in games[:: len(games) // MOST_POINTS + 1]:
            chart = _joined(chart, _point(table, each))
    chart = _joined(chart, _point(table, game))
    return {player: chart[player] for player in game.players}


def _with_move(table: Table, tally: Tally, began: Before) -> Tally:
    is_due, tally = tally.moves % tally.stride == 0, replace(tally, moves=tally.moves + 1)
    if is_due:
        tally.points = _joined(tally.points, _point(table, began.game))
    if _length(tally.points) < MOST_IN_HEAD:
        return tally
    began.chart = _joined(_earlier_points(table, tally), tally.points)
    if _length(began.chart) >= MOST_POINTS:
        began.chart = {player: points[::2] for player, points in began.chart.items()}
        tally.stride *= 2
    return replace(tally, points={}, chart_entry=table.head.number + 1)


def _with_rents(tally: Tally, happened: list[Event]) -> Tally:
    if not any(isinstance(event, journal.RENTS) for event in happened):
        return tally
    totals = dict(tally.rents)
    for line in journal.lines_of(happened):
        if line.earners:
            street, owner = line.earners
            totals |= {key: totals.get(key, 0) + line.change(owner) for key in (street, owner)}
    return replace(tally, rents=totals)


def _earlier_points(table: Table, tally: Tally) -> Chart:
    return table.before_entry(tally.chart_entry).chart if tally.chart_entry else {}


def _point(table: Table, game: Game) -> Chart:
    bank = Bank(table.edition_of(game.edition), game)
    return {token: [0 if player.bankrupt else ending.worth(bank, token)] for token, player in game.players.items()}


def _joined(first: Chart, second: Chart) -> Chart:
    def points(chart: Chart, player: str) -> list[int | None]:
        return chart.get(player) or [None] * _length(chart)

    return {player: points(first, player) + points(second, player) for player in first | second}


def _length(chart: Chart) -> int:
    return len(next(iter(chart.values()), ()))
