"""What training knows of a language beyond its pack, from the file named after it in this folder."""

from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct


class Material(Struct, frozen=True):
    """`en-US.toml` explains each key."""

    sentences: int
    voices: dict[str, int]
    boards_of: list[str]
    family: list[str]
    roads: list[str]
    answers: list[str]
    banker_is: list[str]
    about_the_banker: list[str]
    sound_alikes: list[str]
    addressed: dict[str, int]
    large_amounts: list[str]
    lone_words: str = ""
    written_out: dict[str, str] = {}
    street_cases: dict[str, list[str]] = {}


def languages() -> list[str]:
    return sorted(file.stem for file in Path(__file__).parent.glob("*.toml"))


@cache
def material_of(language: str) -> Material:
    return msgspec.toml.decode(Path(__file__).with_name(f"{language}.toml").read_bytes(), type=Material)
