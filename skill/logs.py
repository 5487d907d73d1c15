"""Logs as one JSON object a line. They never hold a key or a player's words."""

import json
import logging
import traceback
from datetime import UTC, datetime


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {"time": datetime.fromtimestamp(record.created, UTC).isoformat(), "level": record.levelname}
        line |= {"message": record.getMessage(), **getattr(record, "fields", {})}
        if record.exc_info and record.exc_info[0]:
            # An exception's own message may quote what was said, so only its type and its place are kept.
            frames = traceback.extract_tb(record.exc_info[2])
            line["error"] = record.exc_info[0].__name__
            line["trace"] = " > ".join(f"{frame.filename}:{frame.lineno}" for frame in frames)
        return json.dumps(line)


def log_as_json(level: int) -> None:
    """Other libraries log only warnings, whatever the level: their details include what is sent."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("skill").setLevel(level)
