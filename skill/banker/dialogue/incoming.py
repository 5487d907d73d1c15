"""What came in: the request, and what is known of who sent it."""

from msgspec import Struct

from skill.banker.requests import Request, Sit, Tap
from skill.ledger.formats import Key


class Incoming(Struct):
    request: Request
    key: Key
    seat: str | None  # the only token that the key may act for. None for the host or a shared screen
    device: str | None  # the token whose phone or button it came from
    voice: str | None  # the hash of a smart speaker's voice profile
    asked: str | None = None  # who was last asked something, as the request came in
    doubting: bool = False  # the words may have been misheard, and so may change nothing
    rehearsing: bool = False  # the exchange is only a try

    @property
    def smart_speaker(self) -> bool:
        return self.request.smart_speaker

    @property
    def from_page(self) -> bool:
        """Whether it is a tap on a page, where the box may still be being chosen, and the game starts by its button."""
        return isinstance(self.request.input, Sit | Tap) and not self.smart_speaker

    @property
    def plays_only(self) -> bool:
        return self.request.plays_only
