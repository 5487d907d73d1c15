"""What every handler works on: one request, the table that it came to, and the reply."""

from msgspec.structs import replace

from skill.banker.dialogue.draft import Draft
from skill.banker.dialogue.incoming import Incoming
from skill.banker.dialogue.timing import Timing
from skill.banker.requests import Request
from skill.editions.schema import Edition
from skill.language.names.vocabulary import Vocabulary
from skill.language.pack import load_language
from skill.language.replies.wording import Detail, Wording
from skill.ledger import keys
from skill.ledger.formats import Floor, Key, Transaction
from skill.ledger.ledger import Table
from skill.play import flow
from skill.play.flow import Move
from skill.rules import seating
from skill.rules.bank import Bank
from skill.rules.game import Game


class Exchange:
    """A request at its table: `incoming` is what came in, `draft` the reply so far, and `timing` the clock."""

    def __init__(self, table: Table, request: Request, key: Key, now: int) -> None:
        self.table = table
        self.head = table.head
        self.talk = table.head.talk
        self.language = load_language(table.head.language)
        seat = seating.token_at(self.bank, key.seat) if key.seat else key.player
        voice = request.voice and keys.hash_of(request.voice)
        self.incoming = Incoming(request, key, seat, request.player or seat, voice)
        self.draft = Draft()
        self.timing = Timing(table, now, request.smart_speaker)

    @property
    def game(self) -> Game:
        return self.head.game

    @property
    def edition(self) -> Edition:
        return self.table.edition

    @property
    def bank(self) -> Bank:
        """The game, for looking at only. Changes go through `attempt`."""
        return Bank(self.edition, self.game)

    @property
    def names(self) -> dict[str, str]:
        return {token: player.name for token, player in self.game.players.items() if player.name}

    @property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.language, self.edition, self.names)

    def attempt(self, move: Move) -> Bank:
        """Try a move on a copy of the game. Nothing changes until `transactions.commit` is given the result."""
        return flow.make_move(self.edition, self.game, move)

    def rehearsal(self) -> "Exchange":
        """A copy of this exchange in which moves can be tried. A doubt is noted in its draft, and not asked about."""
        tried = Exchange(self.table.scratch_copy(), self.incoming.request, self.incoming.key, self.timing.now)
        tried.incoming = replace(self.incoming, doubting=False, rehearsing=True)
        return tried

    def is_recent(self, moment: int) -> bool:
        """Whether "it", "he" or "me too" can still point at what was said then."""
        return 0 <= self.timing.now - moment <= self.edition.timing.subject * 1000

    def comes_straight_after(self, move: Transaction) -> bool:
        """Whether that move was a moment ago, and the last thing that the banker replied to."""
        return move.entry == self.talk.replied_in and self.is_recent(move.at)

    # Speaking

    @property
    def wording(self) -> Wording:
        return Wording(self.language, self.edition, self.names, self.game.guided, self.head.brief)

    @property
    def varied(self) -> Wording:
        """For words that are said once. Those that are shown or told again keep to a reply's first wording."""
        return self.wording.varying(self._count_saying)

    def _count_saying(self, key: str) -> int:
        times = self.talk.times_said.get(key, 0)
        self.talk.times_said[key] = times + 1
        return times

    def word(self, key: str, /, **details: Detail) -> str:
        return self.wording.say(key, **details)

    def say(self, key: str, /, **details: Detail) -> None:
        self.draft.lines.append(self.varied.say(key, **details))

    def invite(self, key: str) -> None:
        """End with a question on a smart speaker, which listens on only after one."""
        if self.incoming.smart_speaker:
            self.draft.prompt = self.word(key)

    @property
    def has_music(self) -> bool:
        """Whether table music will keep this smart speaker's session open."""
        return bool(self.talk.music) and self.incoming.request.music == "ready"

    # Who is speaking

    @property
    def floor(self) -> Floor | None:
        floor = self.talk.floor
        return floor if floor and self.timing.now <= self.timing.floor_ends(floor) else None

    @property
    def presser(self) -> str | None:
        """Who is speaking, as far as a device or a button shows."""
        return self.incoming.device or (self.floor.player if self.floor else None)

    @property
    def speaker(self) -> str | None:
        """The best guess at who is speaking: by device or button, then who was asked, then voice or turn."""
        game, by_voice = self.game, self.talk.voices.get(self.incoming.voice or "")
        by_turn = game.turn.player if game.turn and not game.auction else None
        return self.presser or self.incoming.asked or (by_voice if by_voice in game.players else by_turn)
