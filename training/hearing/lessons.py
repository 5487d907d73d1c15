"""Turning clips into batches of examples, each in a room of its own."""

import random
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

import numpy as np

from skill.speech.recognition.voice_activity import PEAK
from skill.speech.whisper.runtime import ADAPTED_STRIDE, encoder_inputs
from skill.speech.whisper.tokens import Tokens
from testkit.sound.samples import RATE, Samples, levelled, read
from training.hearing import corpus
from training.hearing.corpus import Clip
from training.hearing.material import languages
from training.hearing.network import Example
from training.hearing.rooms import in_a_room, in_another_accent

AFTER_TALK = 0.03  # the share of clips that follow another, as at an open microphone
ONLY_NOISE = 0.03
OTHER_ACCENT = 0.5
SORTED_TOGETHER = 512  # by length, so that a batch has little padding
LONG_OPENING = 26  # tokens
FRAMES_A_BATCH = 1100
LARGEST_BATCH = 10


def synthetic_clips(earlier_rounds: int) -> dict[str, list[Clip]]:
    """By language. Each round has new sentences, which come up twice as often as those of earlier rounds."""
    seeds = [*range(earlier_rounds), earlier_rounds, earlier_rounds]
    return {
        code: [*corpus.lone_words(code), *(clip for seed in seeds for clip in corpus.synthetic(code, seed))]
        for code in languages()
    }


def batches(synthetic: dict[str, list[Clip]], tokens: Tokens, chance: random.Random) -> Iterator[list[Example]]:
    """There is no last one."""
    examples = _examples(synthetic, tokens, chance)
    while True:
        waiting, cut = sorted(islice(examples, SORTED_TOGETHER), key=_frames), list[list[Example]]()
        for _, alike in groupby(sorted(waiting, key=_has_many_names), _has_many_names):
            cut.append([])
            for example in alike:
                if len(cut[-1]) == LARGEST_BATCH or (len(cut[-1]) + 1) * _frames(example) > FRAMES_A_BATCH:
                    cut.append([])
                cut[-1].append(example)
        yield from chance.sample(cut, len(cut))


def _has_many_names(example: Example) -> bool:
    return len(example.opening) > LONG_OPENING


def _frames(example: Example) -> int:
    return len(example.sound["places"])


def _examples(synthetic: dict[str, list[Clip]], tokens: Tokens, chance: random.Random) -> Iterator[Example]:
    spoken, noises = [clip for clips in synthetic.values() for clip in clips], corpus.noises(chance)
    while True:
        real = [*corpus.real_words(chance), *corpus.real_sentences(chance)]
        clips = spoken + [clip._replace(names=chance.choice(synthetic[clip.language]).names) for clip in real]
        for clip in chance.sample(clips, len(clips)):
            other = chance.choice(synthetic[clip.language])
            samples, text = _heard(clip, other, noises, chance)
            opening = tokens.opening(clip.language, ", ".join(clip.names))
            words = [*tokens.encode(f" {text}".rstrip()), tokens.end]
            sound = encoder_inputs(levelled(samples) * 2 * PEAK, ADAPTED_STRIDE)
            if chance.random() < OTHER_ACCENT:
                sound["spectrogram"] = in_another_accent(sound["spectrogram"], chance)
            yield Example(sound, opening, words)


def _heard(clip: Clip, other: Clip, noises: Sequence[Samples], chance: random.Random) -> tuple[Samples, str]:
    kind = chance.random()
    if kind < ONLY_NOISE:
        noise, length = chance.choice(noises), round(chance.uniform(0.5, 2.2) * RATE)
        start = chance.randrange(len(noise) - length)
        return levelled(noise[start : start + length] + np.float32(1e-6)), ""
    if kind < ONLY_NOISE + AFTER_TALK:
        both = np.concatenate([levelled(read(other.file)), levelled(read(clip.file))])
        return in_a_room(both, noises, chance), f"{other.text} {clip.text}"
    return in_a_room(read(clip.file), noises, chance), clip.text
