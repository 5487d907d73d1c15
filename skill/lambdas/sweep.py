"""The function that removes idle tables, once a day."""

import logging
import os
import time
from typing import Protocol

from skill.lambdas.startup import start
from skill.ledger.archive import sweep

MARGIN_MS = 60_000

store = start()
log = logging.getLogger(__name__)


class Context(Protocol):
    def get_remaining_time_in_millis(self) -> int: ...


def handler(event: object, context: Context) -> dict[str, int]:
    days = int(os.environ["BANKER_IDLE_DAYS"])
    result = {
        "removed": sweep(store, days, int(time.time()), lambda: context.get_remaining_time_in_millis() > MARGIN_MS)
    }
    log.info("sweep", extra={"fields": result})
    return result
