class LedgerError(Exception):
    """A request that the ledger turns down. Nothing has changed, and the message says why."""


class WrongKey(LedgerError):
    def __init__(self) -> None:
        # One message for both, so that table ids cannot be found by trying.
        super().__init__("The key is missing or wrong, or there is no such table.")


class NotAllowed(LedgerError):
    pass


class IdReused(LedgerError):
    def __init__(self) -> None:
        super().__init__("This id was already used for another request. Give each request its own.")


class StoreUnavailable(LedgerError):
    pass
