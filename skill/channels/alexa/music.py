"""Where table music goes in a response. `docs/alexa.md` cites Amazon's limits.

While a response plays, the session is open and the microphone is shut, so the wake word alone reaches the skill.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from skill.banker.smart_speaker import Replied
from skill.channels.alexa.ssml import MOST_REPROMPT_BYTES, audio, ssml, text
from skill.editions.catalogue import BadChoice

FILE = Path(__file__).with_name("table-music.mp3")  # 88 seconds, since a reprompt may hold 90
ROUTE = f"/alexa/{FILE.name}"
STAND_IN_URL = f"https://banker.example{ROUTE}"  # for simulated requests, whose responses nobody plays
PLAYS_IN_A_REPLY = 2  # a third would pass its 240 seconds
LONGEST_URL = 300


class Voiced(NamedTuple):
    """A response's SSML. The microphone opens only if there is a reprompt, and then both end with a question."""

    speech: str
    reprompt: str | None


def music_url_in(environment: Mapping[str, str], public_url: str | None = None) -> str | None:
    """Where Alexa fetches the music: the address that is set for it, or else this server's own, if it has one."""
    url = environment.get("BANKER_MUSIC_URL", "").strip() or (public_url and public_url + ROUTE)
    if url and not (url.startswith("https://") and len(url) <= LONGEST_URL):
        raise BadChoice(f"BANKER_MUSIC_URL must start with https://, and have at most {LONGEST_URL} characters.")
    return url or None


def voiced(replied: Replied, music_url: str | None) -> Voiced:
    reply = replied.reply
    if not (music_url and replied.has_music):
        reprompt = ssml(reply.prompt, most_bytes=MOST_REPROMPT_BYTES) if reply.prompt else None
        return Voiced(ssml(reply.speech, reply.sound), reprompt)
    music, question = audio(music_url), text(reply.prompt or replied.wording.say("music.next"), MOST_REPROMPT_BYTES)
    waiting = music * PLAYS_IN_A_REPLY + question if replied.may_take_long else ""
    return Voiced(ssml(reply.speech, reply.sound, then=waiting), f"<speak>{music}{question}</speak>")
