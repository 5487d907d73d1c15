"""The clips that the adapter learns from: synthetic sentences, real words and sentences, and noise."""

import random
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import soundfile
from num2words import num2words

from testkit.sound import recordings, voices
from testkit.sound.samples import RATE, Samples, read, resampled
from training.hearing import rooms
from training.hearing.material import material_of
from training.hearing.sentences import sentences

# Real clips of each word. A word with few is repeated, or it would lose to those that sound like it.
OF_A_WORD = {"yes": 330, "no": 380, "cat": 150, "dog": 150, "go": 220, "down": 170}
OF_ANY_OTHER_WORD = 90
MOST_REPEATS = 7
DIGITS = 900
LONGEST_SECONDS = 8
READ_SENTENCES = {"en-US": 800, "ru-RU": 260}
LEARNERS_SENTENCES = 750
SPEAKERS_OF_A_LONE_WORD = 12
MANY_SPEAKERS = "kokoro"  # the synthesiser whose clips teach the most, and are the slowest to make


class Clip(NamedTuple):
    file: Path
    text: str
    language: str = "en-US"
    names: tuple[str, ...] = ()  # the table's own


def synthetic(language: str, seed: int) -> Iterator[Clip]:
    """Each is spoken when it is first wanted, and then kept."""
    material, chance = material_of(language), random.Random(seed)
    for text, names in islice(sentences(language, random.Random(seed)), material.sentences):
        (voice,) = chance.choices(list(material.voices), list(material.voices.values()))
        said = text if chance.random() < 0.7 else text.replace(",", "")
        for written, spoken in material.written_out.items():
            said = said.replace(written, spoken)
        take = voices.Take(voice, round(chance.uniform(0.8, 1.25), 2))
        clip = Clip(voices.clip_of(said, take), text, language, tuple(names))
        yield from [clip] * (2 if voice.startswith(MANY_SPEAKERS) else 1)


def lone_words(language: str) -> Iterator[Clip]:
    material, chance = material_of(language), random.Random(0)
    speakers = [voice for voice in material.voices if voice.startswith(MANY_SPEAKERS)]
    for text in map(_written, material.lone_words.split() * SPEAKERS_OF_A_LONE_WORD):
        take = voices.Take(chance.choice(speakers), round(chance.uniform(0.75, 1.2), 3))
        yield Clip(voices.clip_of(text, take), text, language)


def real_words(chance: random.Random) -> Iterator[Clip]:
    for word, files in recordings.words("training").items():
        count = min(OF_A_WORD.get(word, OF_ANY_OTHER_WORD), len(files) * MOST_REPEATS)
        yield from (Clip(file, _written(word)) for file in (chance.sample(files, len(files)) * MOST_REPEATS)[:count])
    digits = sorted(recordings.folder("free-spoken-digit-dataset/recordings").glob("[1-9]_*.wav"))
    yield from (Clip(file, _written(num2words(int(file.name[0])))) for file in chance.sample(digits, DIGITS))


def real_sentences(chance: random.Random) -> Iterator[Clip]:
    russian = [*recordings.russian_sentences(held_out=False), *sorted(recordings.folder("sentences/ru").glob("*.wav"))]
    for language, files in (("en-US", recordings.sentences(held_out=False)), ("ru-RU", russian)):
        short = [file for file in files if soundfile.info(file).duration <= LONGEST_SECONDS]
        for file in chance.sample(short * 2, READ_SENTENCES[language]):
            yield Clip(file, _written(file.with_suffix(".txt").read_text("utf-8")), language)
    yield from _learners(chance)
    yield from _numbers()


def noises(chance: random.Random) -> list[Samples]:
    """One that is listed twice is heard twice as often."""
    household = map(read, sorted(recordings.folder("speech-commands/_background_noise_").glob("*.wav")))
    talk = [read(file) for file in chance.sample(recordings.sentences(held_out=False), 120)]
    clatter, din = (
        rooms.one_after_another([read(file) for file in sorted(recordings.folder(name).rglob("*.ogg"))[::step]])
        for name, step in (("household-noises/kenney", 1), ("household-noises/esc-10", 3))
    )
    kitchens = [resampled(recordings.kitchen(held_out=False), RATE * speed) for speed in (0.7, 0.85, 1, 1, 1.15, 1.3)]
    return [*kitchens, *household, rooms.hum(60), *[clatter, din, rooms.babble(talk)] * 2]


def _learners(chance: random.Random) -> Iterator[Clip]:
    """Children and adults who are learning English. All that they read of digits is used."""
    listed = (recordings.folder("speechocean762") / "train" / "text").read_text("utf-8").splitlines()
    texts, files = dict(line.split("\t") for line in listed), recordings.learners_sentences(held_out=False)
    digits = [file for file in files if _is_numbers(texts[file.stem])]
    for file in digits * 2 + chance.sample(files, LEARNERS_SENTENCES):
        if soundfile.info(file).duration <= LONGEST_SECONDS:
            yield Clip(file, _written(texts[file.stem]))


def _numbers() -> Iterator[Clip]:
    folder = recordings.folder("an4")
    files = {file.stem: file for file in (folder / "wav").glob("*/*/*")}
    for text, name in re.findall(r"<s> (.+) </s> \((.+)\)", (folder / "etc" / "an4_train.transcription").read_text()):
        if _is_numbers(text) and name in files:
            yield Clip(files[name], _written(text))


def _is_numbers(text: str) -> bool:
    return set(text.lower().split()) <= {"oh", "yes", "no", "hundred", *map(num2words, range(100))}


def _written(text: str) -> str:
    text = re.sub(r"\bi\b", "I", text.strip().lower() if text.isupper() else text.strip())
    return f"{text[0].upper()}{text[1:]}{'.' if text[-1].isalnum() else ''}"
