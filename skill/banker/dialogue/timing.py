"""The time of a request, and when each thing that the table waits for runs out. Times are milliseconds since 1970."""

from skill.ledger.formats import Floor, Question
from skill.ledger.ledger import Table
from skill.rules.bank import Bank
from skill.rules.game import Game, Phase, TimeLimit

LARGEST_SKEW = 1000  # between two machines that serve one table
BREAK = 5 * 60_000  # a longer spell with no move is a break, and none of it counts as play
OVER_MUSIC = 6 * 60_000  # outlasts a reply's music and its reprompt's, after each of which the speaker asks again


class Timing:
    """If the clock has been set back, the table's times move back with it, as if none had passed since its last entry.

    That lasts only once it is saved, so `clock_went_back` tells a reader to write.
    """

    def __init__(self, table: Table, now: int, smart_speaker: bool) -> None:
        self.now = now
        self._table = table
        self._smart_speaker = smart_speaker
        head = table.head
        head.talk.played_at = head.talk.played_at or max(head.used_at, head.talk.started_at)  # older formats lack it
        self.clock_went_back = head.used_at - now > LARGEST_SKEW
        if self.clock_went_back:
            head.talk.shift(now - head.used_at)
            head.used_at = now

    def seconds_until(self, moment: int | None) -> float | None:
        return None if moment is None else max(0, moment - self.now) / 1000

    def hushed_for(self) -> float | None:
        """For how many more seconds the pages keep quiet, because somebody is talking into one."""
        return self.seconds_until(max(self._table.head.talk.talkers.values(), default=None)) or None

    def floor_ends(self, floor: Floor) -> int:
        waits = self._table.edition.timing
        ends = floor.at + (waits.speaker_floor if self._smart_speaker else waits.floor) * 1000
        return ends if floor.page is None else max(ends, self._table.head.talk.talkers.get(floor.page, 0))

    def question_ends(self, question: Question) -> int:
        waits = self._table.edition.timing
        if question.slow and not question.quiet:
            return question.asked_at + self._slow_wait()
        return question.asked_at + (waits.speaker_question if question.slow else waits.question) * 1000

    def _slow_wait(self) -> int:
        return OVER_MUSIC if self._table.head.talk.music else self._table.edition.timing.speaker_question * 1000

    # The game's clock

    def clock_stops(self) -> int | None:
        """When a break begins unless someone moves. None while the clock stands still."""
        head = self._table.head
        stops = head.talk.played_at + BREAK
        return stops if head.game.phase is Phase.PLAYING and self.now <= stops else None

    def played(self) -> int:
        """For how long the game has been played."""
        head = self._table.head
        if head.game.phase is Phase.TAKING_OVER:
            return 0
        return (head.talk.played_at if self.clock_stops() is None else self.now) - head.talk.started_at

    def time_left(self) -> int | None:
        limit, phase = self._limit(), self._table.head.game.phase
        if not limit.minutes or phase not in (Phase.PLAYING, Phase.TAKING_OVER):
            return None
        return max(0, limit.from_ms + limit.minutes * 60_000 - self.played())

    def game_ends(self) -> int | None:
        left = self.time_left()
        return None if left is None or self.clock_stops() is None else self.now + left

    def note_move(self, before: Game, is_new_game: bool = False) -> None:
        """Keep the clock running, now that the game has changed from `before`.

        A game that undo brings back has the time that it had left, or if that had run out, its whole limit again.
        """
        talk, phase = self._table.head.talk, self._table.head.game.phase
        if self.now > talk.played_at + BREAK:
            talk.started_at += self.now - talk.played_at
        talk.played_at = self.now
        begins = phase is Phase.PLAYING and before.phase is not Phase.PLAYING
        is_lost = phase is Phase.PLAYING and self.played() < self._limit().from_ms  # to a new game, since undone
        if is_new_game or is_lost or (begins and (before.phase is not Phase.OVER or self.time_left() == 0)):
            talk.started_at = self.now - self._limit().from_ms

    def _limit(self) -> TimeLimit:
        return self._table.head.game.time_limit or TimeLimit(self._table.edition.options.minutes, 0)

    # Auctions and the start

    def timer_ends(self) -> int | None:
        """When the auction closes, or the countdown starts the game."""
        head, edition = self._table.head, self._table.edition
        timer, waits = head.talk.timer, edition.timing
        if timer is None:
            return None
        if auction := head.game.auction:
            typing = [until for player, until in head.talk.typing_bids.items() if player not in auction.passed]
            return max([timer.since + (self._slow_wait() if timer.slow else waits.auction * 1000), *typing])
        return timer.since + waits.countdown * 1000 if Bank(edition, head.game).has_quorum else None
