"""One language's folder of data, read as each file is first needed."""

import gettext
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property, lru_cache, reduce
from itertools import chain
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from skill.editions.catalogue import BadChoice
from skill.editions.schema import Edition
from skill.language.inflection import Inflector, Morphology
from skill.language.schema import Name, Names, Phrasebook, Style

DEFAULT_LANGUAGE = "en-US"
FOLDER = Path(__file__).parent / "packs"

T = TypeVar("T")
Table = dict[str, object]


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        self._voiced: dict[tuple[str, ...], dict[str, str]] = {}

    @property
    def lineage(self) -> list[str]:
        """Its own code, and then those of the languages that it extends."""
        return [folder.name for folder in reversed(self._folders)]

    def has(self, file: str) -> bool:
        return any((folder / file).exists() for folder in self._folders)

    def path_of(self, file: str) -> Path:
        """Its own file, or else that of the language that it extends."""
        return next(
            (folder / file for folder in reversed(self._folders) if (folder / file).exists()), self._folders[-1] / file
        )

    def read(self, file: str, shape: type[T]) -> T:
        return msgspec.convert(self._table(file), shape)

    @cached_property
    def style(self) -> Style:
        return msgspec.convert(self._table("cldr.toml", "language.toml"), Style)

    @cached_property
    def names(self) -> Names:
        return self.read("names.toml", Names)

    def names_on(self, edition: Edition) -> Names:
        """The language's names, with those that this box's streets have instead."""
        return self._names_by_box.get(edition.id, self.names)

    @cached_property
    def _names_by_box(self) -> dict[str, Names]:
        names = self.names
        return {box: replace(names, properties=names.properties | own) for box, own in names.on_board.items()}

    @cached_property
    def inflector(self) -> Inflector:
        dictionary = self.style.morphology
        return (
            Morphology(dictionary.language, dictionary.possessive, dictionary.suffixes) if dictionary else Inflector()
        )

    def forms_of(self, name: Name, animate: bool = False) -> tuple[str, ...]:
        """Every way to say it, in every case. The first is the name itself."""
        return tuple(dict.fromkeys(form for each in name.forms for form in self.inflector.forms(each, animate)))

    @cached_property
    def phrasebook(self) -> Phrasebook:
        return self.read("sentences.toml", Phrasebook)

    @cached_property
    def replies(self) -> dict[str, str]:
        """Templates by dotted key. A reply with several wordings has one on each line."""
        return self._templates("replies.toml")

    @cached_property
    def page(self) -> dict[str, str]:
        """The words on the screens, by file and dotted key."""
        pages = sorted({file.stem for folder in self._folders for file in folder.glob("page/*.toml")})
        return {f"{page}.{key}": text for page in pages for key, text in self._templates(f"page/{page}.toml").items()}

    def replies_in(self, voices: tuple[str, ...]) -> dict[str, str]:
        """The replies, with each voice's file laid over them. A template there replaces all variants of its key."""
        if voices not in self._voiced:
            replies = self.replies
            for voice in voices:
                over = self._templates(f"voices/{voice}.toml")
                replies = {key: text for key, text in replies.items() if key.rpartition(".")[0] not in over} | over
            self._voiced[voices] = replies
        return self._voiced[voices]

    def _templates(self, file: str) -> dict[str, str]:
        return dict(_flatten(self._table(file)))

    @cached_property
    def _folders(self) -> tuple[Path, ...]:
        """That of the language that it extends, and then its own."""
        parent = _heading(self.code).extends
        return (*(_language(parent)._folders if parent else ()), FOLDER / self.code)

    def _table(self, *files: str) -> Table:
        paths = [folder / file for folder in self._folders for file in files]
        present = [path for path in paths if path.exists()] or paths[-1:]
        return reduce(_laid_over, (tomllib.loads(path.read_text("utf-8")) for path in present))

    @cached_property
    def plural_form(self) -> Callable[[int], int]:
        return gettext.c2py(self.style.writing.plural)

    @cached_property
    def contractions(self) -> list[tuple[re.Pattern[str], str]]:
        return [(re.compile(pattern, re.IGNORECASE), words) for pattern, words in self.style.hearing.contractions]

    @cached_property
    def sound_rules(self) -> list[tuple[re.Pattern[str], str]]:
        return [(re.compile(pattern), sound) for pattern, sound in self.style.hearing.sounds]


def language_codes() -> list[str]:
    return sorted(path.parent.name for path in FOLDER.glob("*/language.toml"))


@lru_cache(maxsize=32)  # it reads the disk
def nearest_language(locale: str) -> str:
    """The code for a device's or a browser's locale."""
    wanted, codes = locale.strip().replace("_", "-").lower(), sorted(language_codes(), key=DEFAULT_LANGUAGE.__ne__)
    exact = (code for code in codes if code.lower() == wanted)
    serving = (code for code in codes if wanted in map(str.lower, _heading(code).serves))
    related = (code for code in codes if code.partition("-")[0] == wanted.partition("-")[0])
    return next(chain(exact, serving, related), DEFAULT_LANGUAGE)


def load_language(code: str = DEFAULT_LANGUAGE) -> Language:
    """Give a language by its code. It is always the same object, since much is cached on it."""
    return _language(code)


@cache
def _language(code: str) -> Language:
    if code not in language_codes():
        raise BadChoice(f"There is no language {code!r}. Choose from: {', '.join(language_codes())}.")
    return Language(code)


class _Heading(msgspec.Struct):
    extends: str | None = None
    serves: tuple[str, ...] = ()


@cache
def _heading(code: str) -> _Heading:
    """What stands before the first table of a `language.toml`."""
    return msgspec.toml.decode((FOLDER / code / "language.toml").read_text("utf-8").partition("\n[")[0], type=_Heading)


def _laid_over(under: Table, over: Table) -> Table:
    """Tables are merged. A list, or one name with its forms, is replaced whole."""
    merged = under | over
    for key, value in over.items():
        below = under.get(key)
        if isinstance(value, dict) and isinstance(below, dict) and not ("name" in value and _is_name(below)):
            merged[key] = _laid_over(below, value)
    return merged


def _is_name(table: Table) -> bool:
    return table.keys() <= set(Name.__struct_fields__)


def _flatten(table: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", "\n".join(value) if isinstance(value, list) else str(value)
