"""Speech as SSML. The SDK escapes nothing, and a player may be called "Tom & Jerry"."""

from html import escape

from skill.banker.reply import Sound

SOUNDS: dict[Sound, str] = {
    "ping": "soundbank://soundlibrary/musical/amzn_sfx_bell_short_chime_01",
    "coins": "soundbank://soundlibrary/cloth_leather_paper/money_coins/money_coins_03",
}


def ssml(speech: str, sound: Sound | None = None) -> str:
    audio = f'<audio src="{SOUNDS[sound]}"/>' if sound else ""
    return f"<speak>{audio}{escape(speech, quote=False)}</speak>"
