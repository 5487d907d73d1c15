"""A conversation of the test panel as a folder: the table as it stood before, and then a file for each request."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from skill.channels.alexa.envelope import Json


class SavedConversation(NamedTuple):
    folder: Path

    @classmethod
    def holding(cls, file: Path) -> "SavedConversation | None":
        saved = cls(file.parent.resolve())
        return saved if saved.table.is_file() and _is_numbered(file) and file.is_file() else None

    @property
    def table(self) -> Path:
        """An export, whose seed decides the cards and the dice."""
        return self.folder / "table-before.jsonl"

    def requests(self) -> list[Path]:
        return sorted(filter(_is_numbered, self.folder.iterdir()))

    def add(self, number: int, request: Json, export: Iterable[bytes]) -> None:
        """`export` is read only for the first request, and not again for a retry, which may have changed the table."""
        self.folder.mkdir(parents=True, exist_ok=True)
        if number == 1 and not self.table.exists():
            draft = self.table.with_suffix(".draft")
            with draft.open("wb") as file:
                file.writelines(export)
            draft.replace(self.table)
        (self.folder / f"{number:04}.json").write_text(json.dumps(request, indent=2) + "\n", "ascii")


def _is_numbered(file: Path) -> bool:
    return re.fullmatch(r"\d{4}\.json", file.name) is not None
