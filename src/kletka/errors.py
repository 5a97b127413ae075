"""What can go wrong with a user's request. Each error carries a sentence, shown in the user's language."""

from kletka.messages import Message


class KletkaError(Exception):
    """Raised as `BadInputError("sudoku.no-such-size", size=5, …)`, or with a ready `Message`."""

    def __init__(self, message: Message | str, /, **values: object) -> None:
        self.message = Message(message, **values) if isinstance(message, str) else message
        super().__init__(self.message)

    def describe(self, language: str | None = None) -> str:
        return self.message.describe(language)


class BadInputError(KletkaError, ValueError):
    """The input is malformed or ambiguous, or asks for something that cannot exist."""


class IllegalMoveError(KletkaError, ValueError):
    """The move is well formed but breaks a rule, which the message names."""


class LimitError(KletkaError):
    """The request is past a stated limit, or a bounded search gave up."""


class NotFoundError(KletkaError, LookupError):
    """There is no such saved game or room, or it is somebody else's."""


class ConflictError(KletkaError):
    """Another move was recorded first."""


class BusyError(KletkaError):
    """Too many requests at once; the same one may succeed shortly."""

    #: The seconds to wait. Unless the raiser knows them, they are only advice.
    retry_after = 5


class CancelledError(KletkaError):
    """Whoever asked for the work no longer wants it."""


class StoreError(KletkaError):
    """Saved games cannot be read or written."""
