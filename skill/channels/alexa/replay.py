"""`banker replay`: saved request bodies through the skill, one JSON response a line."""

import json
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from skill.banker.banker import Banker
from skill.channels.alexa.envelope import LARGEST_BODY, BadEnvelope
from skill.channels.alexa.skill import AlexaSkill, Delivery
from skill.ledger.store import Store


def replay(files: Sequence[Path], store: Store) -> bool:
    """Whether every file was a request. One that is not gets a line with `error`, and the rest still run."""
    now = time.time()
    skill = AlexaSkill(Banker(store, lambda: now))
    all_good = True
    for number, file in enumerate(files):
        try:
            response = skill.respond(_body(file), Delivery(request_id=str(number)))
        except (BadEnvelope, OSError, UnicodeError) as error:
            problem = f"{file}: {getattr(error, 'strerror', None) or error}"
            print(f"banker: {problem}", file=sys.stderr)
            response, all_good = {"error": problem}, False
        print(json.dumps(response), flush=True)
    return all_good


def _body(file: Path) -> bytes:
    """As UTF-8, also where an editor saved it with a byte order mark or as UTF-16."""
    with file.open("rb") as stream:
        saved = stream.read(4 * LARGEST_BODY + 8)
    return saved.decode(json.detect_encoding(saved)).encode()
