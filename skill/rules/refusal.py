Detail = str | int | tuple[str, ...]


class Refusal(Exception):
    """The rules say no.

    `reason` is "topic.cause". Each language words it, and the topic's rule answers "why?".
    """

    def __init__(self, reason: str, **details: Detail) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details

    @property
    def topic(self) -> str:
        return self.reason.partition(".")[0]
