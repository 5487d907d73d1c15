"""Trains the reader of each language that has examples, or of those named: `make train`."""

import random
import sys
from collections.abc import Iterator

import msgspec

from skill.language.pack import FOLDER, Language, language_codes, load_language
from skill.language.understanding.model import FILE, Model
from training import classifier, examples, network
from training.combining import Combiner
from training.lessons import Lesson, Speaker

# Each example is said as it is written, and once more in another way. These are added, as shares of their number.
MEANT = 0.6
UNMEANT = 0.35
BESIDE_TALK = 0.1
IN_A_ROW = 0.3
UPON_LANDING = 0.05
MISSPOKEN = 0.03
RESTATED = 0.025


def train(language: Language) -> Model:
    lessons = list(filter(None, _lessons(language)))
    words = frozenset(word[0] for lesson in lessons for word in lesson.words if word[0][0] != "@")
    return Model(examples.digest(language), words, network.fit(lessons), classifier.fit(lessons))


def _lessons(language: Language) -> Iterator[Lesson | None]:
    chance = random.Random(1)
    given = [*examples.written(language), *examples.drawn(language, chance)]
    combiner, speaker = Combiner(given, examples.frames(language), language, chance), Speaker(language, chance)
    yield from (speaker.say(example, plainly=True) for example in given)
    yield from map(speaker.say, given)
    yield from map(speaker.say, combiner.meant(round(len(given) * MEANT)))
    yield from map(speaker.say, combiner.unmeant(round(len(given) * UNMEANT)))
    yield from (speaker.say(each, plainly=True) for each in combiner.beside_talk(round(len(given) * BESIDE_TALK)))
    yield from map(speaker.say, combiner.in_a_row(round(len(given) * IN_A_ROW)))
    yield from map(speaker.say, combiner.upon_landing(round(len(given) * UPON_LANDING)))
    yield from map(speaker.say, combiner.misspoken(round(len(given) * MISSPOKEN)))
    yield from map(speaker.say, combiner.restated(round(len(given) * RESTATED)))


def main() -> None:
    for code in sys.argv[1:] or language_codes():
        if (FOLDER / code / "examples").is_dir():
            packed = msgspec.msgpack.encode(train(load_language(code)), order="deterministic")
            (FOLDER / code / FILE).write_bytes(packed)
            print(f"{code}: {len(packed) // 1000} KB")


if __name__ == "__main__":
    main()
